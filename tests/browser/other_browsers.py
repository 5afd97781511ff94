"""Firefox and WebKit under Selenium, with nothing but loopback in reach."""

import contextlib
import glob
import os
import shutil
import subprocess

import pytest
from ephemeral_port_reserve import reserve
from selenium import webdriver

from tests.browser import lab


def jupyterlab(home):
    """With every cell laid out. In JupyterLab's own windowed mode, WebKitGTK 2.50 aborts on a busy machine."""
    settings = home / "settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings"
    settings.parent.mkdir(parents=True)
    settings.write_text('{"windowingMode": "none"}')
    return lab.jupyterlab(home)


def need(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not on PATH")
    return found


@contextlib.contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr", "firefox")
    options.add_argument("--headless")
    # Loopback bypasses a proxy. Everything else goes to a port where nothing listens.
    nowhere = {"type": 1, "socks": "127.0.0.1", "socks_port": reserve(), "socks_remote_dns": True}
    for name, value in nowhere.items():
        options.set_preference(f"network.proxy.{name}", value)
    with webdriver.Firefox(options, webdriver.FirefoxService(need("geckodriver"), port=reserve())) as driver:
        yield driver


@contextlib.contextmanager
def webkit():
    program, options = need("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    options.binary_location = need("MiniBrowser", *glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser"))
    options.add_argument("--automation")
    command = [need("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        nowhere = f"http://127.0.0.1:{reserve()}"
        environment = {
            **os.environ,
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            **dict.fromkeys(["http_proxy", "https_proxy"], nowhere),
            "LC_ALL": "C",  # under C.UTF-8 WebKit gives its language as "C", which JupyterLab refuses
            # With no GPU, WebKit's emulated one is slow.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
            "no_proxy": "127.0.0.1,localhost",
        }
        try:
            service = webdriver.WebKitGTKService(program, port=reserve(), env=environment)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()
