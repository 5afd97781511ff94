"""A lesson, a shot and a drag, in Firefox and in WebKit."""

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from physlab import launch
from tests.browser import other_browsers
from tests.browser.lab import CURRENT

LIVE = "document.querySelector('.physlab')"


def wait_for(driver, script):
    return WebDriverWait(driver, 90, 0.2).until(lambda _: driver.execute_script(f"return {script}"), script)


def run_notebook(driver, server, name):
    driver.set_window_size(1280, 900)
    driver.get(f"{server.url}/lab/workspaces/{driver.session_id}/tree/{name}?token={server.token}")
    wait_for(driver, f"window.jupyterapp && {CURRENT}?.sessionContext?.session?.kernel?.status === 'idle'")
    driver.execute_script(
        "jupyterapp.commands.execute('notebook:run-all-cells').then(() => window.ran = true)"
    )
    wait_for(driver, "window.ran")
    settle(driver)


def settle(driver):
    """Outputs that render late move the first view, so wait until it has stood at the top for a second."""
    driver.execute_script("window.stood = 0")
    still = f"Math.abs({LIVE}.getBoundingClientRect().top - 160) < 60"
    scroll = (
        f"{LIVE}.closest('.jp-WindowedPanel-outer').scrollBy(0, {LIVE}.getBoundingClientRect().top - 160)"
    )
    wait_for(driver, f"{LIVE} && ({still} ? ++window.stood > 5 && {LIVE}.map : ({scroll}, window.stood = 0))")


def hand_at(driver, selector, x=5, y=5):
    left, top = driver.execute_script(
        f"const box = {LIVE}.querySelector('{selector}').getBoundingClientRect(); return [box.left, box.top]"
    )
    hand = ActionChains(driver)
    hand.w3c_actions.pointer_action.move_to_location(round(left + x), round(top + y))
    return hand


def readout(label):
    return (
        f"[...{LIVE}.querySelectorAll('dt')].find(dt => dt.textContent === '{label}').nextSibling.textContent"
    )


@pytest.mark.thorough
@pytest.mark.parametrize("start", [other_browsers.firefox, other_browsers.webkit])
def test_a_lesson_a_shot_and_a_drag(tmp_path, start, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with other_browsers.jupyterlab(tmp_path) as server, start() as driver:
        run_notebook(driver, server, "04_kinematics.ipynb")
        cells = f"JSON.stringify({CURRENT}.content.model.toJSON().cells)"  # too long for WebKit's driver to return
        assert not driver.execute_script(f"return {cells}.includes(arguments[0])", '"output_type":"error"')
        hand_at(driver, ".physlab-fire").click().perform()
        wait_for(driver, f"{readout('Range')} === '{launch(20, 45).range:.3f} m'")
        settle(driver)
        canvas = driver.find_element("css selector", ".physlab-stage canvas")
        (x, y), (_, up) = (
            driver.execute_script(f"return [{LIVE}.map.toX(0), {LIVE}.map.toY({height})]")
            for height in (0, 5)
        )
        sky = driver.execute_script(
            f"return [...arguments[0].getContext('2d').getImageData({x}, 20, 1, 1).data]", canvas
        )
        assert sky[3] == 255
        hand_at(driver, "canvas", x, y).click_and_hold().move_by_offset(0, round(up - y)).release().perform()
        wait_for(driver, f"{readout('y')} === '5.000 m'")
