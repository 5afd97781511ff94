"""A game's keyboard, sounds and sprites, in JupyterLab in Chromium."""

import nbformat
from playwright.sync_api import expect

from physlab.kit.course import find_lesson
from tests.browser import lab

DUEL = """
def duel(screen):
    taps = []
    while "s" not in screen.keys:
        taps += [key for key in ("d", "r", "enter", "shift") if key in screen.tapped]
        screen.readout("Taps", taps)
        screen.readout("Time", screen.time)
        yield
    screen.readout("Taps", "S won")
play(duel)"""
NOISY = """
def noisy(screen):
    while True:
        screen.camera = 100, 0
        screen.sprite((104, 0), "🟥", 2, angle_deg=45)
        screen.readout("Time", screen.time)
        screen.readout("Pointer", screen.pointer and round(screen.pointer[0]))
        for pitch in range(400, 500):
            screen.sound(pitch + screen.time, 100)
        yield
play(noisy)"""
CHARGE = """
def charge(screen):
    releases = 0
    while True:
        releases += "a" in screen.released
        screen.sound("hit", 0)
        screen.readout("Time", screen.time)
        screen.readout("Down", "a" in screen.keys)
        screen.readout("Releases", releases)
        yield
play(charge)"""
POSTER = """
def poster(screen):
    screen.sprite((4, 6), "L", 4)
    screen.sprite((12, 6), "L", 4, flip=True)
    screen.text((8, 1), "Landed!", "ivory", size=2)
    yield
play(poster)"""


def test_a_game_waits_for_its_keys_and_then_has_them_all(page, server):
    view = lab.open_view(page, server, DUEL, "print(6 * 7)")
    expect(view.get_by_text("Click to play")).to_be_visible()
    page.wait_for_timeout(300)
    expect(lab.readout(view, "Time")).to_have_text("0")
    view.locator("canvas").click()
    expect(view.get_by_text("Click to play")).to_be_hidden()
    for key, taps in ("d", "d"), ("d", "d, d"), ("r", "d, d, r"), ("Enter", "d, d, r, enter"):
        page.keyboard.down(key)
        page.keyboard.down(key)  # as a held key repeats
        page.keyboard.up(key)
        expect(lab.readout(view, "Taps")).to_have_text(taps)
    page.keyboard.press("Shift")
    expect(lab.readout(view, "Taps")).to_contain_text("shift")
    page.keyboard.down("s")
    expect(view.get_by_role("button", name="Play", exact=True)).to_be_visible()
    page.keyboard.down("s")
    page.keyboard.up("s")
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-Cell").nth(1)).to_contain_text("42")
    expect(lab.readout(view, "Taps")).to_have_text("S won")


def test_a_phone_has_buttons_for_the_games_keys(page, server):
    page.set_viewport_size({"width": 400, "height": 800})
    view = lab.open_view(page, server, DUEL)
    view.locator("canvas").tap()
    expect(view.locator(".physlab-keypad button")).to_have_text(["Enter", "Shift", "D", "R", "S"])
    view.get_by_label("Key: d").tap()
    expect(lab.readout(view, "Taps")).to_have_text("d")
    any_key = "def typist(screen):\n    while not screen.tapped:\n        yield\n"
    view = lab.open_view(page, server, any_key + "    screen.readout('Key', *screen.tapped)\nplay(typist)")
    view.locator("canvas").tap()
    view.get_by_text("More keys").tap()
    view.get_by_label("Key: q").tap()
    expect(lab.readout(view, "Key")).to_have_text("q")


def test_sounds_wait_for_a_click_are_capped_and_can_be_muted(page, server):
    page.evaluate("delete window.physlabSpeaker")
    view = lab.open_view(page, server, NOISY)
    expect(lab.readout(view, "Time")).not_to_have_text("0")
    assert page.evaluate("physlabSpeaker.context") is None
    page.mouse.click(*lab.stage_point(view, 12, 4.5))
    expect(lab.readout(view, "Pointer")).to_have_text("104")
    page.wait_for_function("physlabSpeaker.voices.length === 6")
    assert page.evaluate("Math.max(...physlabSpeaker.voices.map(({ gain }) => gain.gain.value))") < 0.121
    lab.press(view, "Mute")
    expect(lab.readout(view, "Time")).not_to_have_text(lab.readout(view, "Time").inner_text())
    assert page.evaluate("physlabSpeaker.voices") == []
    pixel = "(el, x) => el.getContext('2d').getImageData(x * el.width, el.height / 2, 1, 1).data.join()"
    at_sprite, beside = (view.locator("canvas").evaluate(pixel, x) for x in (0.75, 0.25))
    assert at_sprite != beside


def test_mute_leaves_the_game_its_keys_and_even_one_that_is_held(page, server):
    view = lab.open_view(page, server, CHARGE)
    view.locator("canvas").click()
    page.keyboard.down("a")
    expect(lab.readout(view, "Down")).to_have_text("True")
    view.locator(".physlab-mute").click()
    view.locator(".physlab-mute").tap()
    expect(lab.readout(view, "Time")).not_to_have_text(lab.readout(view, "Time").inner_text())
    assert [lab.readout(view, label).inner_text() for label in ("Down", "Releases")] == ["True", "0"]
    page.keyboard.up("a")
    expect(lab.readout(view, "Releases")).to_have_text("1")


def test_a_sprite_flips_and_pale_text_has_a_dark_edge(page, server):
    view = lab.open_view(page, server, POSTER)
    lab.stage_point(view, 0, 0)
    darkness = """(el, [x, y]) => {
        const [left, top, right, bottom] = [el.map.toX(x), el.map.toY(y + 2), el.map.toX(x + 2), el.map.toY(y)];
        const pen = el.querySelector("canvas").getContext("2d");
        const { data } = pen.getImageData(left, top, right - left, bottom - top);
        return data.filter((value) => value < 100).length;
    }"""
    stem, foot, flipped_foot, flipped_stem = (view.evaluate(darkness, [x, 5]) for x in (2, 4, 10, 12))
    assert stem > 2 * foot and flipped_stem > 2 * flipped_foot
    assert view.evaluate(darkness, [7, 0]) > 100


def test_no_game_starts_before_it_is_in_sight(new_page, server):
    page, cells = new_page(viewport={"width": 1366, "height": 768}), nbformat.read(find_lesson("9"), 4).cells
    page.add_init_script(
        """window.seen = new Map();
        addEventListener("drawn", ({ target }) => {
            if (target.frames < 12 || seen.has(target)) return;
            const [box, room] = [target.querySelector("canvas"), target.closest(".jp-WindowedPanel-outer")]
                .map((node) => node.getBoundingClientRect());
            seen.set(target, (Math.min(box.bottom, room.bottom) - Math.max(box.top, room.top)) / box.height);
        }, true);"""
    )
    lab.open_notebook(page, server, "09_your_own_game.ipynb")
    last = max(index for index, cell in enumerate(cells) if "play(ramp" in cell.source)
    page.locator(".jp-Cell").first.click()
    for index, cell in enumerate(cells[: last + 1]):
        page.keyboard.press("Shift+Enter")
        if "\nplay(" in cell.source:
            live = page.locator(f'.jp-Cell[data-windowed-list-index="{index}"] .physlab')
            is_ready = "el => seen.has(el) || !el.querySelector('.physlab-veil').hidden"
            page.wait_for_function(is_ready, arg=live.element_handle())
            expect(live.locator("canvas").first).to_be_in_viewport(ratio=0.95)
    assert min(page.evaluate("[...seen.values()]")) >= 0.95
