"""From a clip to g, in JupyterLab in Chromium."""

import base64

import pytest
from playwright.sync_api import expect

from physlab import fit_flight, read_video
from tests.browser import lab
from tests.browser.test_files import download
from tests.browser.test_labs import type_in
from tests.browser.test_saving import restart, saved_with
from tests.tracks.video.clips import Studio
from tests.tracks.video.test_following import REAL, needs_real_videos

DROP = """(view, encoded) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(encoded), (c) => c.charCodeAt(0))], "<b>dropped.mp4"));
    const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    view.querySelector("canvas").dispatchEvent(drop);
}"""


def mark(view, height, *pixels, touch=False):
    for column, row in pixels:
        place = lab.stage_point(view, column + 0.5, height - row - 0.5)
        (view.page.touchscreen.tap if touch else view.page.mouse.click)(*place)


def gravity(view):
    return float(lab.readout(view, "Gravity (m/s²)").inner_text().split()[0])


def words(view):
    return view.locator(".physlab-aside")


def test_a_large_clip_and_three_clicks_give_g(page, server, tmp_path):
    studio = Studio((1280, 720), noise=7, shadow=0.3, exposure=1 / 120, hand=(205, 150, 120))
    (path := tmp_path / "throw.mov").write_bytes(studio.clip(1.2, 60, container="mov", options={"crf": "12"}))
    assert path.stat().st_size > 10_000_000
    view = lab.open_view(page, server, "VideoLab()")
    view.get_by_label("choose a video").set_input_files(path)
    expect(view.get_by_role("progressbar")).to_be_visible()
    expect(words(view)).to_contain_text("throw.mov: click one end")
    view.get_by_role("slider", name="Frame").press("End")
    expect(lab.readout(view, "Time")).to_have_text(f"{71 / 60:.3f} s")
    type_in(view, "Frame", "8\n")
    expect(lab.readout(view, "Time")).to_have_text(f"{8 / 60:.3f} s")
    mark(view, 720, *studio.rule, *studio.truth([8 / 60]))
    assert gravity(view) == pytest.approx(9.81, rel=0.01)
    assert fit_flight(download(view)).gravity == pytest.approx(gravity(view), abs=0.01)
    expect(page.locator(".physlab-saved")).to_contain_text("throw.mov: fitting")
    page.keyboard.press("Control+s")
    assert len(str(saved_with(page, server, "throw.mov"))) < 2_000_000
    view.evaluate(DROP, base64.b64encode(path.read_bytes()[:9999]).decode())
    expect(words(view)).to_contain_text("<b>dropped.mp4: the video is cut off")
    measured = gravity(view)
    restart(page)
    page.reload()
    page.wait_for_function(
        f"window.jupyterapp && {lab.CURRENT}?.sessionContext?.session?.kernel?.status === 'idle'"
    )
    assert "Error" not in lab.run_cell(page, 0)
    expect(words(view := lab.view(page, "VideoLab"))).to_contain_text("Your work is back from physlab_work/")
    assert gravity(view) == measured
    expect(page.locator(".physlab-saved")).to_contain_text("throw.mov: fitting")
    lab.press(lab.unfold(view), "Start afresh")
    expect(words(view)).to_contain_text("a simulated clip: click one end")
    view.get_by_label("Measurement").select_option(view.locator("option", has_text="throw.mov").inner_text())
    expect(words(view)).to_contain_text("throw.mov: fitting")
    assert gravity(view) == measured
    page.once("dialog", lambda dialog: dialog.dismiss())
    lab.press(view, "Delete measurement")
    lab.press(view, "Frame ▶")
    expect(lab.readout(view, "Time")).to_have_text(f"{9 / 60:.3f} s")
    assert gravity(view) == measured
    page.once("dialog", lambda dialog: dialog.accept())
    lab.press(view, "Delete measurement")
    expect(words(view)).to_contain_text("That measurement of throw.mov is deleted")


def test_touch_and_keyboard(page, server):
    view = lab.open_view(page, server, "VideoLab()")
    mark(view, 360, (320, 150), (320, 330), (54, 231), touch=True)
    assert gravity(view) == pytest.approx(9.81, rel=0.01)
    view.locator("canvas").first.focus()
    for key in ".", ".", "x":
        page.keyboard.press(key)
    expect(lab.readout(view, "Marks")).to_have_text("3")
    lab.unfold(view).get_by_label("A click").select_option("marks this frame")
    lab.press(view, "Frame ▶")
    view.locator("canvas").first.focus()
    for key in "ArrowUp", "Space":
        page.keyboard.press(key)
    expect(lab.readout(view, "Marks")).to_have_text("4")


def test_four_clicks_measure_a_collision(page, server):
    settings = 'measure="a collision", rule_length=0.2, mass_a=0.007, mass_b=0.005'
    view = lab.open_view(page, server, f"VideoLab(simulated_video('coins'), {settings})")
    mark(view, 360, (200, 330), (440, 330), (60, 162), (300, 148))
    assert float(lab.readout(view, "Restitution").inner_text().split()[0]) == pytest.approx(0.8, abs=0.02)
    lab.press(view, "Undo")
    expect(words(view)).to_contain_text("click on the other, B")


@needs_real_videos
def test_a_real_film(page, server):
    view, path = lab.open_view(page, server, "VideoLab()"), REAL / "ball_toss.mp4"
    view.get_by_label("choose a video").set_input_files(path)
    expect(words(view)).to_contain_text("ball_toss.mp4: click one end")
    type_in(view, "Frame", "11\n")
    expect(lab.readout(view, "Time")).to_have_text("0.367 s")
    mark(view, 480, (286, 28), (286, 429.4), (153, 178))
    assert gravity(view) == pytest.approx(
        fit_flight(read_video(path).follow(11, (153, 178), 1 / 401.4)).gravity, rel=0.005
    )
