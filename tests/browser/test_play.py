"""A student's own game, in JupyterLab in Chromium."""

import jupyterlab
import pytest
from playwright.sync_api import expect

from tests.browser import lab

INPUT = """
def game(screen, speed=2):
    clicks, keys = [], set()
    while True:
        if screen.clicked:
            clicks.append([round(part) for part in screen.pointer])
            print("<i>click</i>", len(clicks))
        keys |= screen.keys
        screen.readout("Clicks", str(clicks))
        screen.readout("Keys", " ".join(sorted(keys)) + f" / {len(screen.keys)} / {speed}")
        yield
play(game, speed=(1, 5))"""


def test_pointer_touch_keys_print_and_a_slider(page, server):
    view = lab.open_view(page, server, INPUT)
    page.touchscreen.tap(*lab.stage_point(view, 3, 7))
    expect(lab.readout(view, "Clicks")).to_have_text("[[3, 7]]")
    page.mouse.click(*lab.stage_point(view, 12, 2))
    expect(lab.readout(view, "Clicks")).to_have_text("[[3, 7], [12, 2]]")
    expect(view.locator("pre")).to_have_text("<i>click</i> 1\n<i>click</i> 2")
    for key in "ArrowLeft", " ", "s", "D":
        page.keyboard.press(key)
    expect(lab.readout(view, "Keys")).to_have_text("d left s space / 0 / 2")
    view.get_by_role("slider").press("ArrowRight")
    expect(lab.readout(view, "Keys")).to_have_text("/ 0 / 3")
    expect(view.get_by_text("Click to play")).to_be_visible()


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (
            "def game(screen):\n    yield\n    while True: pass\nplay(game)",
            "in game, line 5: while True: pass",
        ),
        (
            "def rule(contact, v, other):\n    while v @ contact.normal < 0: v + contact.normal\nBumperLab(rule)",
            "in rule, line 4: while v @",
        ),
    ],
)
def test_one_interrupt_pauses_an_endless_loop_and_shows_its_line(page, server, source, line):
    view = lab.open_view(page, server, source, "print(6 * 7)")
    expect(view.get_by_role("status")).to_contain_text("not answering")
    lab.command(page, "notebook:interrupt-kernel")
    expect(view.get_by_role("status")).to_contain_text(line)
    if not jupyterlab.__version__.startswith(
        "4.4."
    ):  # where Interrupt does not reach it, and its time runs out
        expect(view.get_by_role("status")).to_contain_text("Paused by Interrupt")
    expect(view.get_by_role("status")).to_be_in_viewport()
    expect(view.get_by_role("button", name="Play", exact=True)).to_be_visible()
    assert lab.run_cell(page, 1) == "42\n"
