"""The labs by pointer and keyboard, typed values, and how each view fits the screen."""

from playwright.sync_api import expect

from physlab import launch
from tests.browser import lab
from tests.widgets.test_labs import VIEWS


def number(view, label):
    return view.get_by_role("textbox", name=label)


def type_in(view, label, text):
    number(view, label).click()
    view.page.keyboard.type(text)


def test_a_typed_value_is_applied_exactly_or_its_fault_is_said(page, server):
    view = lab.open_view(page, server, "ThrowLab()")
    for label, text, leave, shown, shot, complaint in [
        ("Speed", "100", "Tab", "50.0", (50, 45), "Speed (m/s) goes from 1 to 50."),
        ("Angle", "30\n34.8", "Enter", "34.8", (50, 34.8), None),
        ("Speed", "12,34", None, "12.34", (12.34, 34.8), None),
        ("Speed", "fast", "Tab", "12.34", (12.34, 34.8), "“fast” is not a number."),
        ("Speed", "0.40.3", "Enter", "12.34", (12.34, 34.8), "“0.40.3” is not a number."),
    ]:
        type_in(view, label, text)
        page.keyboard.press(leave) if leave else lab.readout(view, "Range").click()
        expect(number(view, label)).to_have_value(shown)
        expect(lab.readout(view, "Range")).to_have_text(f"{launch(*shot).range:.3f} m")
        expect(view.locator(".physlab-complaint:not(:empty)")).to_have_text([complaint] if complaint else [])
    view.get_by_role("slider", name="Angle").press("ArrowRight")
    expect(number(view, "Angle")).to_have_value("35.5")


def test_a_box_and_a_logarithmic_slider_take_a_decimal_comma(page, server):
    source, report = "views = VideoLab(), DragLab()\ndisplay(views[0])", "display(views[1])"
    values = "print(views[0].controls['rule_length'].value, round(views[1].controls['mass'].value, 6))"
    type_in(lab.open_view(page, server, source, report, values), "Rule's length", "0,5\n")
    lab.run_cell(page, 1)
    type_in(view := lab.unfold(lab.view(page, report)), "Mass", "2,5\n")
    expect(lab.readout(view, "Weight")).to_have_text("24.525 N")
    assert lab.run_cell(page, 2) == "0.5 2.5\n"


def test_a_view_that_was_just_run_comes_into_sight_before_it_moves(page, server):
    source = "from physlab.widgets import BumperRing\n" + "#\n" * 38 + "BumperRing()"
    lab.open_cells(page, server, source, "'the next'")
    page.locator(".jp-Cell .cm-line").first.click()
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".physlab")).to_be_in_viewport(ratio=0.99)
    expect(lab.readout(page, "Tick")).not_to_have_text("0")


def test_pointer_keyboard_and_sliders_follow_each_other(page, server):
    view = lab.open_view(page, server, "TargetLab(angle_deg=60, hide=['path'])")
    lab.unfold(view).locator("canvas").first.scroll_into_view_if_needed()
    page.mouse.move(*lab.stage_point(view, 25, 6))
    page.mouse.down()
    page.mouse.move(*lab.stage_point(view, 20, 15), steps=5)
    page.mouse.up()
    expect(number(view, "Target x")).to_have_value("20.0")
    expect(lab.readout(view, "Within half a metre?")).to_have_text("?")
    page.keyboard.press("f")
    expect(lab.readout(view, "Within half a metre?")).to_have_text("Hit!")
    page.keyboard.press("n")
    page.keyboard.down("Space")
    for _ in range(5):
        page.keyboard.press("ArrowDown")
    page.keyboard.up("Space")
    expect(number(view, "Angle")).not_to_have_value("60.0")


def test_two_drag_flights_download_under_different_names(page, server):
    view, names = lab.unfold(lab.open_view(page, server, "DragLab()")), []
    for body in "baseball", "pumpkin":
        view.get_by_label("Body").select_option(body)
        with page.expect_download() as saving:
            view.get_by_role("button", name="Download CSV").click()
        names.append(saving.value.suggested_filename)
    assert names[0] != names[1] and "pumpkin" in names[1]


SETTLED_SIZE = """async (view) => {
    const size = () => [
        view.scrollWidth - view.clientWidth,
        view.offsetHeight,
        view.querySelector("canvas").offsetHeight,
    ];
    for (let steady = 0, last; steady < 5; last = String(size())) {
        await new Promise(requestAnimationFrame);
        steady = String(size()) === last ? steady + 1 : 0;
    }
    return size();
}"""


def test_each_view_fits_the_screen(page, server):
    lab.open_cells(page, server, "from physlab.widgets import *", "")
    lab.run_cell(page, 0)
    for source in (f"{make.__name__}()" for make in VIEWS):
        page.set_viewport_size({"width": 1280, "height": 720})
        lab.set_source(page, 1, source)
        assert lab.run_cell(page, 1) == ""
        view = lab.view(page, source)
        expect(view.locator("dd").first).to_be_visible()
        spill, height, stage = view.evaluate(SETTLED_SIZE)
        assert (
            spill <= 1 and height <= page.locator(".jp-WindowedPanel-outer").first.bounding_box()["height"]
        ), source
        assert stage >= 2 / 3 * height and stage > 400, source
        page.set_viewport_size({"width": 400, "height": 720})
        assert lab.unfold(view).evaluate(SETTLED_SIZE)[0] <= 1, source
