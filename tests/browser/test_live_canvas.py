"""The live canvas, with the bumper ring on it."""

from playwright.sync_api import expect

from tests.browser import lab

RING = "from physlab.widgets import BumperRing\nring = BumperRing()\nring"


def open_ring(page, server, *more_cells):
    lab.open_notebook(page, server, server.scratch_notebook(RING, *more_cells))
    lab.run_cell(page, 0)
    view = lab.view(page, RING)
    expect(lab.readout(view, "Tick")).to_be_visible()
    expect(lab.readout(view, "Tick")).not_to_have_text("0")
    return view


def press(view, name):
    view.get_by_role("button", name=name, exact=True).click()


def pause_at_the_start(view):
    press(view, "Pause")
    press(view, "Reset")
    expect(lab.readout(view, "Tick")).to_have_text("0")


def test_pause_step_and_a_pointer_above_the_player_pushes_it_down_the_screen(page, server):
    view = open_ring(page, server, "print(ring.game.velocities[0].round().astype(int).tolist())")
    pause_at_the_start(view)
    press(view, "Step")
    expect(lab.readout(view, "Tick")).to_have_text("1")
    page.mouse.move(*lab.stage_point(view, 246 / 480, 0.5 - 14 / 320))
    view.locator("canvas").first.press("s")
    expect(lab.readout(view, "Tick")).to_have_text("2")
    assert lab.run_cell(page, 1) == "[0, -5]\n"
