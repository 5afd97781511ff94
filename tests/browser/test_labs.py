"""The labs by pointer and keyboard, typed values, and how each view fits the screen."""

from playwright.sync_api import expect

from physlab import launch
from tests.browser import lab
from tests.widgets.test_labs import VIEWS


def number(view, label):
    return view.get_by_role("textbox", name=label)


def type_in(view, label, text):
    number(view, label).click()
    view.page.wait_for_function("getSelection().toString()")
    view.page.keyboard.type(text)


def test_a_typed_value_is_applied_exactly_or_put_back(page, server):
    view = lab.open_view(page, server, "ThrowLab()")
    for label, text, leave, shown, shot in [
        ("Speed", "100", "Tab", "50.0", (50, 45)),
        ("Angle", "34.8", "Enter", "34.8", (50, 34.8)),
        ("Speed", "12,34", None, "12.34", (12.34, 34.8)),
        ("Speed", "fast", "Tab", "12.34", (12.34, 34.8)),
    ]:
        type_in(view, label, text)
        page.keyboard.press(leave) if leave else lab.readout(view, "Range").click()
        expect(number(view, label)).to_have_text(shown)
        expect(lab.readout(view, "Range")).to_have_text(f"{launch(*shot).range:.3f} m")
    view.get_by_role("slider", name="Angle").press("ArrowRight")
    expect(number(view, "Angle")).to_have_text("35.5")


def test_pointer_keyboard_and_sliders_follow_each_other(page, server):
    view = lab.open_view(page, server, "TargetLab(angle_deg=60, hide=['path'])")
    page.mouse.move(*lab.stage_point(view, 25, 6))
    page.mouse.down()
    page.mouse.move(*lab.stage_point(view, 20, 15), steps=5)
    page.mouse.up()
    expect(number(view, "Target x")).to_have_text("20.0")
    expect(lab.readout(view, "Within half a metre?")).to_have_text("?")
    page.keyboard.press("f")
    expect(lab.readout(view, "Within half a metre?")).to_have_text("Hit!")
    page.keyboard.press("n")
    page.keyboard.down("Space")
    for _ in range(5):
        page.keyboard.press("ArrowDown")
    page.keyboard.up("Space")
    expect(number(view, "Angle")).not_to_have_text("60.0")


def test_two_drag_flights_download_under_different_names(page, server):
    view, names = lab.open_view(page, server, "DragLab()"), []
    for body in "baseball", "pumpkin":
        view.get_by_label("Body").select_option(body)
        with page.expect_download() as saving:
            view.get_by_role("button", name="Download CSV").click()
        names.append(saving.value.suggested_filename)
    assert names[0] != names[1] and "pumpkin" in names[1]


SETTLED_SIZE = """async (view) => {
    const size = () => [
        view.scrollWidth - view.clientWidth,
        view.offsetHeight - (view.querySelector(".physlab-below")?.offsetHeight ?? 0),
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
        spill, height = view.evaluate(SETTLED_SIZE)
        assert (
            spill <= 1 and height <= page.locator(".jp-WindowedPanel-outer").first.bounding_box()["height"]
        ), source
        page.set_viewport_size({"width": 400, "height": 720})
        assert view.evaluate(SETTLED_SIZE)[0] <= 1, source
