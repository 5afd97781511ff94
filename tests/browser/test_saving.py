"""Saving, reloading and restarting, as a student does them."""

import re
import time

import nbformat
import pytest
from playwright.sync_api import expect

from physlab import fit_flight, simulated_track
from physlab.kit.mark import marks
from physlab.tracks.fitting import with_error
from tests.browser import lab
from tests.browser.test_files import expect_fit_of, upload
from tests.browser.test_labs import type_in


def saved_with(page, server, *words):
    path = server.folder / page.evaluate(f"{lab.CURRENT}.context.path")
    deadline = time.monotonic() + 20
    while not all(word in path.read_text(encoding="utf-8") for word in words):
        assert time.monotonic() < deadline, words
        page.wait_for_timeout(200)
    return nbformat.read(path, 4)


def restart(page):
    page.evaluate(f"async () => {{ await {lab.CURRENT}.sessionContext.restartKernel() }}")


def reload(page):
    page.reload()
    page.wait_for_function(
        f"window.jupyterapp && {lab.CURRENT}?.sessionContext?.session?.kernel?.status === 'idle'"
    )


@pytest.mark.parametrize("part", ["canvas", "[type=range]", "dd"])
def test_jupyterlabs_keys_work_from_inside_a_view(page, server, part):
    view = lab.open_view(page, server, "view = ThrowLab()\nview", "print('the', 'next')", "")
    page.locator(".jp-Cell").nth(2).locator(".cm-content").click()
    page.keyboard.type("# typed just now")
    view.locator(part).first.click()
    page.keyboard.press("Control+s")
    saved_with(page, server, "typed just now")
    for key in "ArrowDown", "x", "d", "d":
        page.keyboard.press(key)
    page.keyboard.press("Shift+Enter")
    expect(page.get_by_text("the next", exact=True)).to_be_visible()
    assert page.evaluate(f"{lab.CURRENT}.content.model.toJSON().cells.map(cell => cell.execution_count)") == [
        1,
        2,
        None,
    ]


@pytest.mark.parametrize("source", ["ThrowLab()", "OctagonLab()"])
def test_a_view_says_when_its_kernel_is_gone_and_is_saved_as_it_was_left(page, server, source):
    view, caption = lab.open_view(page, server, source), page.locator(".physlab-saved")
    expect(view.locator("dd").first).to_be_visible()
    expect(caption).to_be_hidden()
    expect(page.locator(".jp-RenderedImage")).to_be_hidden()
    first = page.locator(".jp-RenderedImage img").get_attribute("src")
    view.get_by_role("slider").first.press("End")
    expect(page.locator(".jp-RenderedImage img")).not_to_have_attribute("src", first)
    numbers = view.locator("dd").all_text_contents()
    page.keyboard.press("Control+s")
    saved_with(page, server, *numbers)
    restart(page)
    view.get_by_role("slider").first.press("Home")
    expect(view.get_by_text("The kernel is not answering").filter(visible=True)).to_have_count(1)
    expect(view.locator("dl").first).to_have_css("opacity", "0.25")
    reload(page)
    expect(page.locator(".jp-RenderedImage img")).to_be_visible()
    expect(caption).to_contain_text("Run its cell")
    expect(caption).to_contain_text(numbers[-1])
    expect(page.get_by_text("model not found")).to_be_attached()
    expect(page.get_by_text("model not found")).to_be_hidden()


def test_a_view_that_is_running_is_saved_as_it_is_seen(page, server):
    view = lab.open_view(page, server, "CollisionLab(first_velocity=0.5)")
    lab.press(view, "Play")
    expect(view.get_by_text("Hit 1")).to_be_visible()
    first = page.locator(".jp-RenderedImage img").get_attribute("src")
    before = float(lab.readout(view, "Time").text_content().split()[0])
    page.keyboard.press("Control+s")
    _, picture, caption = saved_with(page, server, "<td>After 1").cells[0].outputs
    assert float(re.search(r"Time: <b>(\S+) s", caption.data["text/html"])[1]) >= before > 0
    assert picture.data["image/png"] not in first and "Run its cell" in caption.data["text/html"]
    expect(view.get_by_role("button", name="Pause", exact=True)).to_be_visible()


def test_views_in_a_box_hide_no_other_output(page, server):
    source = "import ipywidgets\ndisplay(ipywidgets.HBox([ThrowLab(), OctagonLab()]), 'first', 'second')"
    lab.open_cells(page, server, f"from physlab.widgets import *\n{source}")
    lab.run_cell(page, 0)
    expect(lab.readout(page, "Worst error")).to_be_visible()
    for text in "'first'", "'second'":
        expect(page.locator(".jp-OutputArea").get_by_text(text)).to_be_visible()
    left, right = (view.bounding_box() for view in page.locator(".physlab").all())
    assert left["x"] + left["width"] < right["x"] and left["width"] == pytest.approx(right["width"], abs=1)


def reopen(page):
    path = page.evaluate(f"{lab.CURRENT}.context.path")
    page.evaluate(f"{lab.CURRENT}.dispose()")
    lab.command(page, "docmanager:open", path=path)


def test_what_is_on_the_screen_is_saved_after_a_reload_and_after_reopening(new_page, server):
    # ipywidgets may miss a view if restoring takes 2 s, as it can with earlier tests' widgets in the kernel.
    page = new_page()
    view = lab.open_view(page, server, "ThrowLab()")
    expect(lab.readout(view, "Range")).to_be_visible()
    lab.command(page, "docmanager:save")
    pictures = [saved_with(page, server, "40.775 m").cells[0].outputs[1].data["image/png"]]
    for come_back, speed in (reload, 30), (reopen, 10):
        come_back(page)
        type_in(page.locator(".physlab"), "Speed", f"{speed}\n")
        expect(page.locator(".physlab-saved")).to_contain_text(reach := f"{speed**2 / 9.81:.3f} m")
        page.keyboard.press("Control+s")
        pictures.append(saved_with(page, server, reach).cells[0].outputs[1].data["image/png"])
    assert len(set(pictures)) == 3
    page.evaluate(
        f"{lab.CURRENT}.content.widgets[0].model.outputs.get(2).setData({{ data: {{ 'text/html': '' }} }})"
    )
    type_in(page.locator(".physlab"), "Speed", "11\n")
    expect(page.get_by_text("Save will not keep a picture")).to_be_visible()


def test_a_students_own_throw_is_what_is_handed_in(page, server):
    view, track = lab.open_view(page, server, "TrackLab()"), simulated_track(7)
    expect(page.locator(".physlab-saved")).to_contain_text("simulated")
    upload(view, "mine.csv", fit_flight(track).to_csv().encode())
    expect_fit_of(view, track)
    view.get_by_role("slider", name="Window end").press("PageDown")
    fit = fit_flight(track.between(0, track.t[round(0.9 * (len(track) - 1))]))
    expect(page.locator(".physlab-saved")).to_contain_text(with_error(fit.gravity, fit.gravity_error))
    page.keyboard.press("Control+s")
    assert "simulated" not in str(
        saved_with(page, server, "mine.csv", with_error(fit.gravity, fit.gravity_error))
    )
    lab.unfold(view)
    restart(page)
    lab.press(view, "Download CSV")
    expect(view.get_by_text("The kernel is not answering")).to_be_in_viewport()


def test_verdicts_saved_by_jupyterlab_are_marked(page, server, tmp_path):
    cells = [
        f'from physlab.exercises import *\nanswer = {answer}\ncheck("{n}", answer)'
        for n, answer in [("1.1", 14.1), ("2.1", 270)]
    ]
    lab.open_cells(page, server, *cells)
    assert lab.run_all(page) == []
    lab.set_source(page, 1, cells[1].replace("270", "90"))
    lab.command(page, "docmanager:save")
    nbformat.write(saved_with(page, server, "answer = 90"), tmp_path / "mine.ipynb")
    assert marks(tmp_path)[0].verdicts == {"1.1": "correct", "2.1": "not run"}
