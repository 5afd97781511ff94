"""A plain web host on loopback, and a lesson opened from it."""

import contextlib
import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from physlab import cli
from tests.browser import lab
from tests.browser.distribution import distribution

SUB_PATH = "year 10/physics"
START_MS = 180_000  # for Python, on a busy machine


class Handler(SimpleHTTPRequestHandler):
    def end_headers(self):
        # As any host of Pyodide does, so that a page may come from elsewhere. The site has no need of it.
        if self.path.startswith("/runtime/"):
            self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def translate_path(self, path):
        if path.startswith("/runtime/"):
            return str(distribution() / Path(path).name)
        return super().translate_path(path)

    def copyfile(self, source, output):
        self.server.sent.append(Path(getattr(source, "name", "")))
        with contextlib.suppress(ConnectionError):
            super().copyfile(source, output)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def hosting(folder):
    """`sent` lists the files that it has sent, and `runtime` is the address of Pyodide."""
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder)) as host:
        host.folder, host.sent, host.url = folder, [], f"http://127.0.0.1:{host.server_port}"
        host.runtime, host.site = f"{host.url}/runtime/", f"{host.url}/{SUB_PATH}"
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def build_site(host):
    assert cli.main(["site", str(host.folder / SUB_PATH), "--pyodide", str(distribution())]) == 0


def status(page):
    return page.locator("#physlab-bar [role=status]")


def open_lesson(page, host, name):
    page.goto(f"{host.site}/notebooks/index.html?path={name}")
    await_python(page)


def await_python(page):
    expect(status(page)).to_contain_text("is kept in this browser only.", timeout=START_MS)


def without_python(browser, **options):
    """A page on which Python never starts, for a test that has no need of it."""
    page = lab.offline_page(browser, service_workers="block", **options)
    page.context.route("**/comlink.worker*", lambda route: route.fulfill(content_type="text/javascript"))
    return page


def bar_button(page, name):
    return page.locator("#physlab-bar").get_by_role("button", name=name, exact=True)
