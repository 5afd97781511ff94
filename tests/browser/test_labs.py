"""The labs by pointer and keyboard, typed values, and how each view fits the screen."""

import re

import pytest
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
    for key, end in ("End", "2.5"), ("Home", "0.005"):
        view.get_by_role("slider", name="Diameter").press(key)
        expect(number(view, "Diameter")).to_have_value(end)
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
    for key in "nn":  # past the target, to the knob
        page.keyboard.press(key)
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


def test_a_second_click_or_a_tap_in_a_box_replaces_its_number_and_fire_takes_it_at_once(page, server):
    view = lab.open_view(page, server, "ThrowLab(hide=['path'])")
    box = number(view, "Speed")
    for click, text in (box.click, "3"), (box.click, "41"), (box.dblclick, "7"), (box.tap, "9"):
        click()
        page.keyboard.type(text)
        expect(box).to_have_value(text)
    box.dispatch_event("contextmenu", {"bubbles": True})  # as a phone's tap on chosen text does
    expect(page.locator(".lm-Menu")).to_have_count(0)
    view.locator(".physlab-fire").dispatch_event("click")  # with the focus still in the box, as on an iPad
    expect(lab.readout(view, "Range")).to_have_text(f"{launch(9, 45).range:.3f} m")
    type_in(view, "Speed", "6")
    lab.press(view, "Fire")
    expect(lab.readout(view, "Range")).to_have_text(f"{launch(6, 45).range:.3f} m")


def test_time_stays_where_it_is_scrubbed_to_in_flight(new_page, server):
    lab.delay_messages(page := new_page(), 150)
    view = lab.unfold(lab.open_view(page, server, "ThrowLab(speed=50, slow_motion=True)"))
    lab.press(view, "Fire")
    expect(number(view, "Time")).to_have_value(re.compile(r"^[2-9]$"))
    slider = view.get_by_role("slider", name="Time")
    box = slider.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    watch = """async (slider) => {
        const seen = new Set();
        for (let n = 0; n < 60; n++) seen.add(slider.value), await new Promise(requestAnimationFrame);
        return [...seen];
    }"""
    assert slider.evaluate(watch) == ["50"]
    expect(lab.readout(view, "vy")).to_have_text("0.000 m/s")
    expect(view.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_the_page_and_the_models_follow_each_other(page, server):
    source = """import ipywidgets
view, heard, other = ThrowLab(), [], ipywidgets.FloatSlider(max=50)
view.controls["speed"].observe(lambda change: heard.append((change.new, view.readouts["Range"])), "value")
ipywidgets.link((view.controls["speed"], "value"), (other, "value"))
view"""
    view = lab.open_view(page, server, source, "print(heard, other.value)\nother.value = 12.5")
    type_in(view, "Speed", "30\n")
    expect(lab.readout(view, "Range")).to_have_text("91.743 m")
    assert lab.run_cell(page, 1) == "[(30.0, '91.743 m')] 30.0\n"
    expect(number(view, "Speed")).to_have_value("12.5")


def test_kept_shots_download_for_a_spreadsheet(page, server):
    view = lab.open_view(page, server, "ThrowLab()")
    for angle in range(5, 95, 10):
        type_in(view, "Angle", str(angle))
        lab.press(view, "Keep this trail")
    expect(view.locator("tr")).to_have_count(10)
    expect(view.locator("tr").last).to_be_in_viewport()
    with page.expect_download() as saving:
        lab.press(view, "Download table")
    assert (text := saving.value.path().read_text("utf-8")).startswith("\ufeffShot,Speed (m/s),Angle (°),")
    assert float(text.splitlines()[5].split(",")[-3]) == pytest.approx(400 / 9.81)


SETTLED = """async (view) => {
    const size = () => [view.offsetHeight, view.querySelector("canvas").offsetHeight];
    for (let steady = 0, last; steady < 5; last = String(size())) {
        await new Promise(requestAnimationFrame);
        steady = String(size()) === last ? steady + 1 : 0;
    }
    const boxes = (selector) =>
        [...view.querySelectorAll(selector)].map((node) => node.getBoundingClientRect()).filter((box) => box.height);
    const [stage] = boxes("canvas");
    const bottom = (selector) => Math.max(...boxes(selector).map((box) => box.bottom));
    return {
        spill: view.scrollWidth - view.clientWidth,
        room: view.closest(".jp-WindowedPanel-outer").clientHeight,
        whole: view.offsetHeight,
        pictures: view.querySelector(".physlab-panels").offsetHeight,
        stage: stage.height,
        toMain: bottom(":scope > :is(.physlab-bar, .physlab-controls)") - stage.top,
        toAll: bottom(".physlab-bar, .physlab-controls") - view.getBoundingClientRect().top,
        track: Math.min(...boxes("[type=range]").map((box) => box.width), 999),
    };
}"""


def test_each_view_fits_the_screen_with_its_controls(page, server):
    lab.open_cells(page, server, "from physlab.widgets import *", "")
    lab.run_cell(page, 0)
    for source in (f"{make.__name__}()" for make in VIEWS):
        page.set_viewport_size({"width": 1280, "height": 720})
        lab.set_source(page, 1, source)
        assert lab.run_cell(page, 1) == ""
        view = lab.view(page, source)
        expect(view.locator("dd").first).to_be_visible()
        size = view.evaluate(SETTLED)
        assert size["spill"] <= 1 and size["whole"] <= size["room"], source
        assert size["pictures"] >= 2 / 3 * size["whole"] and size["pictures"] > 350, source
        if source not in (
            "ThrowLab()",
            "DragLab()",
            "SpinLab()",
        ):  # whose stages are wide and low, as an arc is
            assert size["stage"] >= 2 / 3 * size["whole"] and size["stage"] > 400, source
        lab.unfold(view)
        for width, height in (1280, 720), (1366, 768), (400, 720):
            page.set_viewport_size({"width": width, "height": height})
            size = view.evaluate(SETTLED)
            assert size["spill"] <= 1 and size["toMain" if width == 400 else "toAll"] <= size["room"], source
            assert size["track"] >= 110 and size["stage"] >= (150 if width == 400 else 280), (source, width)
