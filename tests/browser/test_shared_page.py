"""A game on a page of its own."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from physlab.kit.course import lessons
from tests.browser import lab

pytestmark = pytest.mark.thorough
GAME = '''from physlab.widgets import play


def catch(screen, speed=3, ball="red", wild=False):
    """</script><b>Catch</b> it: $script 🙂"""
    keys, clicks = set(), 0
    while True:
        keys, clicks = keys | screen.keys, clicks + screen.clicked
        screen.readout("Settings", (speed, ball, wild))
        screen.readout("Input", f"{sorted(keys)} {clicks}")
        if "x" in screen.keys:
            print("about to fail")
            speed / 0
        while "z" in screen.keys:
            pass
        yield


view = play(catch, speed=(1, 9), ball=["red", "<i>blue"], wild=False)
'''


@pytest.fixture
def opened(browser, tmp_path):
    pages = []

    def open_page(game, where, **options):
        if isinstance(game, str):
            (tmp_path / "game.py").write_text(game, encoding="utf-8")
            game = tmp_path / "game.py"
        command = ["share", game, tmp_path / "game.html", "--pyodide", where]
        subprocess.run([sys.executable, "-m", "physlab", *command], check=True)
        pages.append(lab.offline_page(browser, **options))
        pages[-1].goto((tmp_path / "game.html").as_uri())
        return pages[-1]

    yield open_page
    for page in pages:
        assert page.outside == page.errors == []
        page.context.close()


def test_a_game_opened_from_a_file_plays_by_keys_mouse_touch_and_controls(opened, host):
    page = opened(GAME, host.runtime, has_touch=True)
    expect(page.locator("progress")).to_be_visible()
    expect(lab.readout(page, "Settings")).to_have_text("3, red, False")
    expect(page.locator(".physlab-bar").first).to_contain_text("</script><b>Catch</b> it: $script 🙂")
    stage = page.locator(".physlab-stage canvas")
    assert stage.bounding_box()["width"] > 1000
    stage.click()
    expect(lab.readout(page, "Input")).to_have_text("[] 1")
    stage.tap()
    page.keyboard.press("ArrowLeft")
    expect(lab.readout(page, "Input")).to_have_text("['left'] 2")

    page.get_by_label("Speed: type a value").click()
    page.keyboard.type("7\n")
    expect(lab.readout(page, "Settings")).to_have_text("7, red, False")
    page.get_by_role("slider").press("End")
    page.get_by_role("combobox").select_option("<i>blue")
    page.get_by_role("checkbox").check()
    expect(lab.readout(page, "Settings")).to_have_text("9, <i>blue, True")
    lab.press(page, "Reset controls too")
    expect(page.get_by_role("slider")).to_have_value("3")

    stage.press("x")
    expect(page.locator("main")).to_contain_text(
        "ZeroDivisionError: division by zero\nin catch, line 13: speed / 0"
    )
    expect(page.locator(".physlab-printed")).to_have_text("about to fail")
    lab.press(page, "Play")
    stage.press("z")
    expect(page.locator("main")).to_contain_text("a frame that took 10 s")
    page.get_by_text("See the code").click()
    assert page.locator("details code").text_content() == GAME


def test_a_lessons_last_lab_plays_on_a_phone_and_downloads_its_table(opened, host):
    page = opened(lessons()[0], host.runtime, viewport={"width": 400, "height": 800})
    expect(page.get_by_role("button", name="Fire")).to_be_visible(timeout=90_000)
    before = page.locator("dd").first.inner_text()
    page.get_by_role("slider").first.press("End")
    expect(page.locator("dd").first).not_to_have_text(before)
    lab.unfold(page)
    with page.expect_download() as download:
        lab.press(page, "Download CSV")
    assert download.value.suggested_filename.endswith(".csv")
    assert page.evaluate("document.documentElement.scrollWidth") == 400


def test_with_no_network_it_shows_its_picture_and_says_so(opened, host):
    page = opened("from physlab.widgets import *\nCannonRange()", f"{host.url}/nowhere")
    expect(page.locator("main")).to_contain_text("Check that you are online")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    colours = "new Set(new Uint32Array(el.getContext('2d').getImageData(0, 0, el.width, el.height).data.buffer)).size"
    assert page.locator("canvas").evaluate(f"el => {colours}") > 20
