"""Each lesson, run in JupyterLab in Chromium with outside requests blocked."""

import re
import urllib.error
import urllib.request

import nbformat
import pytest
from playwright.sync_api import expect

from physlab.kit.course import lessons
from tests.browser import lab

# At every frame, since a race ends on the picture that it began with, and may be over before a slow test looks.
WATCH = """el => {
    const canvas = el.querySelector("canvas"), before = canvas.toDataURL();
    el.addEventListener("drawn", () => (el.hasChanged ||= canvas.toDataURL() !== before));
}"""


def move_a_slider_or_play(view):
    live = view.element_handle()
    view.page.wait_for_function("el => (el.scrollIntoView(), el.map)", arg=live)
    live.evaluate(WATCH)
    buttons = view.locator(".physlab-bar button").all_inner_texts()
    if "Play" in buttons or "Fire" in buttons:
        lab.press(view, "Fire" if "Fire" in buttons else "Play")
    elif "Pause" not in buttons:
        view.get_by_role("slider").first.press("PageUp")
    if view.get_by_text("Click to play").is_visible():
        view.locator("canvas").first.click()
    if "Pause" in buttons:  # a cannon or a cue stands still until it is aimed, and a sling until it is pulled
        view.locator("canvas").first.click(position={"x": 60, "y": 60}, delay=200)
    # Outputs that render late can push the canvas out of sight, where it rightly stops.
    changed = 'el => (el.querySelector("canvas").scrollIntoView({ block: "nearest" }), el.hasChanged)'
    view.page.wait_for_function(changed, arg=live, polling=100)


def check_every_view(page, lesson):
    cells = nbformat.read(lesson, 4).cells
    pictured = [cell for cell in cells if "physlab-saved" in str(cell.get("outputs"))]
    assert pictured
    for cell in (cell for cell in pictured if not re.search("not tried yet", cell.source)):
        view = lab.view(page, cell.source)
        move_a_slider_or_play(view)
        view.evaluate("view => view.classList.add('physlab-open')")
        nameless = r"- (slider|combobox|button|checkbox|textbox|spinbutton|img|application)(?! \")"
        assert not re.search(nameless, view.aria_snapshot()), view.aria_snapshot()
        clipped = (
            "rows => rows.filter(row => row.scrollWidth > row.clientWidth + 1).map(row => row.textContent)"
        )
        assert view.locator(".physlab-controls > *").evaluate_all(clipped) == []
    expect(page.get_by_text("model not found")).to_have_count(0)


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_a_lesson_runs_and_every_view_responds(page, server, lesson):
    lab.open_notebook(page, server, lesson.name)
    expect(page.locator(".jp-RenderedImage img").first).to_be_attached()
    assert lab.run_all(page) == []
    expect(page.locator(".physlab-answer > :not(summary)").filter(visible=True)).to_have_count(0)
    check_every_view(page, lesson)


def test_the_command_opens_the_first_lesson_and_asks_for_its_token(page, server):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{server.url}/api/contents")
    page.goto(f"{server.url}/?token={server.token}")
    expect(page.get_by_role("heading", name="physlab: the physics of 2D games")).to_be_visible()


def test_the_browser_does_not_snap_values_that_other_controls_set(page, server):
    source = "from physlab.widgets import DragLab\nview = DragLab()\nview"
    report = "print(*(view.controls[name].value for name in ('body', 'altitude')))"
    lab.open_cells(page, server, source, report)
    lab.run_cell(page, 0)
    view = lab.view(page, source)
    view.get_by_role("button", name="More controls").press("Enter")
    view.get_by_label("Body").select_option("golf ball")
    expect(lab.readout(view, "Weight")).to_have_text("0.45126 N")
    before = lab.readout(view, "Range in air").inner_text()
    view.get_by_role("slider", name="Altitude (m)").press("ArrowRight")
    expect(lab.readout(view, "Range in air")).not_to_have_text(before)
    page.wait_for_timeout(500)
    assert lab.run_cell(page, 1) == "golf ball 100.0\n"
