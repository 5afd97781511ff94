"""A lab or a game from a link, on a plain host under a sub-path."""

import base64
import zlib
from urllib.parse import quote, urlencode

import pytest
from playwright.sync_api import expect
from selenium.webdriver.support.wait import WebDriverWait

from physlab import launch
from physlab.kit.course import lessons
from physlab.widgets.lab_list import LISTED
from physlab.widgets.sharing.giving import tried
from physlab.widgets.sharing.running import Game
from tests.browser import lab, other_browsers

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("links")]
PATIENCE = 90_000
PHONE = {"viewport": {"width": 400, "height": 800}, "has_touch": True, "is_mobile": True}
COUNTER = """from physlab.widgets import play

def tap_counter(screen, step=1):
    taps = 0
    while True:
        taps += step * screen.clicked
        screen.readout("Taps", taps)
        screen.circle((8, 4), 1, color="tomato")
        yield

play(tap_counter, step=(1, 9))
"""
CURIOUS = """from physlab.widgets import play

def curious(screen):
    yield
    js = __import__("js")
    for label, attempt in [("Read", "indexedDB.open('work')"), ("Change", "indexedDB.deleteDatabase('work')")]:
        try:
            js.eval(attempt)
            screen.readout(label, "allowed")
        except Exception as error:
            screen.readout(label, "refused" if "SecurityError" in str(error) else str(error))
    yield

play(curious)
"""


def link_to(site, code):
    return f"{site}/play.html#{tried(Game(code), 'game').link}"


def colours(canvas):
    pixels = "el.getContext('2d').getImageData(0, 0, el.width, el.height).data.buffer"
    return canvas.evaluate(f"el => new Set(new Uint32Array({pixels})).size")


def test_a_teacher_sets_a_question_and_a_phone_opens_it(visit, site):
    page = visit(f"{site}/")
    expect(page.locator("canvas[width]")).to_have_count(len(LISTED) + 5)
    assert page.locator("li img").count() == len(lessons())
    assert all(colours(canvas) > 5 for canvas in page.locator("canvas").all())
    page.get_by_role("link", name="Throw a ball").click()
    page.get_by_label("Speed (m/s): type a value").fill("12.5", timeout=PATIENCE)
    lab.unfold(page).get_by_label("Gravity (m/s²): type a value").fill("3.25")
    lab.press(page, "Copy link")
    question = "<b>How far</b> & why? #1 = 100%"
    page.get_by_label("A question").fill(question)
    for label in "Flight time", "Gravity (m/s²)":
        page.get_by_role("dialog").get_by_label(label).check()
    page.context.grant_permissions(["clipboard-read"])
    page.get_by_role("button", name="Copy", exact=True).click()
    link = page.evaluate("navigator.clipboard.readText()")
    assert "speed=12.5" in link and "3.25" not in link

    phone = visit(link, **PHONE)
    expect(phone.locator(".question")).to_have_text(question)
    phone.get_by_role("button", name="Fire").tap(timeout=PATIENCE)
    expect(lab.readout(phone, "Range")).to_have_text(f"{12.5**2 / 3.25:.3f} m")
    words = lab.unfold(phone).locator("main").inner_text()
    assert "Flight time" not in words and "Gravity" not in words
    assert phone.evaluate("document.documentElement.scrollWidth") == 400


def test_the_picture_shows_at_once_and_a_failed_download_can_be_tried_again(visit, site, host):
    (host.folder / "school.html").write_text('<iframe width="700" height="500"></iframe>')
    page, held = visit(f"{host.url}/school.html"), []
    page.route("**/pyodide.asm.wasm", lambda route: held.append(route))
    page.locator("iframe").evaluate(
        "(frame, src) => frame.src = src", f"{site}/play.html#lab=throwlab&speed=10"
    )
    frame = page.frame_locator("iframe")
    expect(frame.locator(".loading canvas[width]")).to_be_visible()
    expect(frame.locator(".loading")).to_contain_text("%")
    assert colours(frame.locator(".loading canvas")) > 20
    assert 0 < frame.locator("progress").evaluate("bar => bar.value") < 0.9
    held[0].abort()
    page.unroute("**/pyodide.asm.wasm")
    frame.get_by_role("button", name="Try again").click()
    expect(frame.locator("dd", has_text=f"{launch(10, 45).range:.3f} m")).to_be_visible(timeout=PATIENCE)


def test_a_bad_link_says_what_is_wrong(visit, site):
    game, page = link_to(site, COUNTER).partition("#")[2], visit("about:blank")
    vast = base64.urlsafe_b64encode(zlib.compress(b'{"code": "' + b" " * 10**7 + b'"}')).decode()
    for fields, words in [
        ("", "names no lab"),
        (urlencode({"lab": "<i>Throw"}), "no lab called “<i>Throw”. There are VideoLab, ThrowLab"),
        ("lab=ThrowLab&v=2", "newer physlab"),
        ("lab=ThrowLab&packed=abc", "cut short"),
        (game[:-30], "cut short"),
        (f"game=Vast&code={quote(vast)}", "more than the limit"),
        ("lab=ThrowLab&sped=3", "has no control 'sped'"),
        ("lab=SpinLab", "needs SciPy"),
    ]:
        page.goto("about:blank")
        page.goto(f"{site}/play.html#{fields}")
        expect(page.locator("main")).to_contain_text(words, timeout=PATIENCE)


def test_a_game_plays_by_touch_and_is_passed_on_as_it_is_set(visit, site, host, tmp_path):
    page = visit(link_to(site, COUNTER), **PHONE)
    game = page.frame_locator("iframe")
    game.get_by_label("Step: type a value").fill("4", timeout=PATIENCE)
    game.get_by_text("See the code").tap()
    assert game.locator("body > details code").text_content() == COUNTER and page.title() == "Tap counter"
    game.get_by_role("button", name="Share").tap()
    link = game.get_by_label("The link").input_value(timeout=PATIENCE)
    with page.expect_download() as download:
        game.get_by_role("button", name="Download tap_counter.html").tap()
    assert link.startswith(f"{site}/play.html#game=Tap+counter&")
    download.value.save_as(host.folder / download.value.suggested_filename)
    for friend in (
        visit(link, **PHONE).frame_locator("iframe"),
        visit(f"{host.url}/tap_counter.html", **PHONE),
    ):
        expect(friend.locator("dd")).to_have_text("0", timeout=PATIENCE)
        friend.locator(".physlab-stage canvas").tap()
        expect(friend.locator("dd")).to_have_text("4")


def test_a_game_cannot_read_or_change_the_sites_work(visit, site):
    page = visit(f"{site}/")
    page.evaluate("new Promise(done => indexedDB.open('work').onsuccess = done)")
    page.goto(link_to(site, CURIOUS))
    expect(page.frame_locator("iframe").locator("dd")).to_have_text(["refused"] * 2, timeout=PATIENCE)
    assert page.frames[1].evaluate("origin") == "null"
    assert page.evaluate("indexedDB.databases().then(all => all.map(({name}) => name))") == ["work"]


def test_a_game_in_jupyter_is_shared_by_its_button(page, server, visit, site):
    view = lab.open_view(
        page, server, "import sympy\n" + COUNTER
    )  # which a frame cannot fetch from this host
    lab.press(view, "Share")
    view.get_by_label("address of your class").fill(f"{site}/notebooks/index.html?path=a.ipynb")
    with page.expect_download() as download:
        lab.press(view, "Download tap_counter.html")
    assert download.value.suggested_filename == "tap_counter.html"
    friend = visit(view.get_by_label("The link").input_value())
    lab.press(view, "Close")
    expect(friend.frame_locator("iframe").locator("dd")).to_have_text("0", timeout=PATIENCE)


@pytest.mark.parametrize("start", [other_browsers.firefox, other_browsers.webkit])
def test_both_kinds_of_link_in_other_browsers(start, site, monkeypatch):
    def shows(text):
        script = "return [...document.querySelectorAll('dd')].map(dd => dd.textContent).join()"
        WebDriverWait(driver, 120, 0.3).until(lambda _: text in driver.execute_script(script), text)

    monkeypatch.setenv("SE_OFFLINE", "true")
    with start() as driver:
        driver.get(f"{site}/play.html#lab=ThrowLab&speed=10")
        shows(f"{launch(10, 45).range:.3f} m")
        driver.get(f"{site}/")
        driver.get(link_to(site, CURIOUS))
        frame = WebDriverWait(driver, 60).until(
            lambda _: driver.find_element("css selector", "iframe:not([hidden])")
        )
        driver.switch_to.frame(frame)
        shows("refused,refused")
