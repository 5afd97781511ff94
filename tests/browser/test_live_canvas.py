"""The live canvas, with the bumper ring on it."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser import lab
from tests.browser.lab import press

RING = "from physlab.widgets import BumperRing\nring = BumperRing()\nring"
LAB = "from physlab.widgets import CollisionLab\nlab = CollisionLab()\nlab"
COUNT_REQUESTS = "requests = []\nring._line.on_msg(lambda *message: requests.append(message[1]))"


def open_ring(page, server, *more_cells):
    lab.open_cells(page, server, RING, *more_cells)
    lab.run_cell(page, 0)
    view = lab.view(page, RING)
    expect(lab.readout(view, "Tick")).to_be_visible()
    expect(lab.readout(view, "Tick")).not_to_have_text("0")
    return view


def pause_at_the_start(view):
    press(view, "Pause")
    press(view, "Reset")
    expect(lab.readout(view, "Tick")).to_have_text("0")


def test_pause_step_and_a_pointer_above_the_player_pushes_it_down_the_screen(page, server):
    view = open_ring(page, server, "print(ring.game.velocities[0].round().astype(int).tolist())")
    pause_at_the_start(view)
    press(view, "Step")
    expect(lab.readout(view, "Tick")).to_have_text("1")
    page.mouse.move(*lab.stage_point(view, 246, 162 + 13))
    view.locator("canvas").first.press("s")
    expect(lab.readout(view, "Tick")).to_have_text("2")
    assert lab.run_cell(page, 1) == "[0, -5]\n"


def requests_in_a_second(page):
    """Needs COUNT_REQUESTS in cell 1, and a cell 2 that prints the count."""
    page.wait_for_timeout(700)
    before = int(lab.run_cell(page, 2))
    page.wait_for_timeout(1000)
    return int(lab.run_cell(page, 2)) - before


def test_other_cells_run_and_pausing_scrolling_away_or_rerunning_stops_all_requests(page, server):
    view = open_ring(page, server, COUNT_REQUESTS, "print(len(requests))", "#\n" * 150 + "# the end")
    lab.run_cell(page, 1)
    assert requests_in_a_second(page) > 0
    press(view, "Pause")
    assert requests_in_a_second(page) == 0
    press(view, "Play")
    page.locator(".jp-WindowedPanel-outer").evaluate("panel => panel.scrollTo(0, 1800)")
    assert requests_in_a_second(page) == 0
    lab.view(page, RING)
    assert requests_in_a_second(page) > 0
    lab.run_cell(page, 0)
    expect(lab.readout(lab.view(page, RING), "Tick")).not_to_have_text("0")
    assert requests_in_a_second(page) == 0


def test_closing_the_tab_leaves_the_kernel_idle(new_page, server):
    open_ring(page := new_page(), server)
    page.close()

    def kernel():
        time.sleep(1.5)
        (session,) = json.loads(server.api("sessions"))
        return session["kernel"]["execution_state"], session["kernel"]["last_activity"]

    first = kernel()
    assert first[0] == "idle" and kernel() == first


def test_a_canvas_left_alone_pauses(page, server):
    view = open_ring(page, server)
    page.evaluate("const now = performance.now.bind(performance); performance.now = () => now() + 130000; 0")
    expect(view.get_by_role("status")).to_contain_text("left alone")
    page.evaluate("delete performance.now")


def test_game_time_follows_the_browsers_clock(new_page, server):
    lab.delay_messages(page := new_page(), 0)
    report = """
played = [request for request in requests if request["action"] in ("press", "sync", "advance")]
due = sum(min(b["clock"] - a["clock"], 1) for a, b in zip(played, played[1:]) if b["action"] == "advance")
print(ring.game.ticks, 60 * due)"""
    unhurried = "\nimport physlab.widgets.view.runner\nphyslab.widgets.view.runner._WORK_PER_FRAME = 60"
    view = open_ring(page, server, COUNT_REQUESTS + unhurried, "requests.clear()", report)
    lab.run_cell(page, 1)
    slow_frames = (
        "delay = 0; requestAnimationFrame = (call) => setTimeout(() => call(performance.now()), 125)"
    )
    press(view, "Pause")
    for hindrance in "", "delay = 200", slow_frames:
        page.evaluate(f"() => {{ {hindrance} }}")
        press(view, "Reset")
        expect(lab.readout(view, "Tick")).to_have_text("0")
        lab.run_cell(page, 2)
        press(view, "Play")
        tick = lab.readout(view, "Tick").element_handle()
        page.wait_for_function("tick => Number(tick.textContent) > 120", arg=tick)
        press(view, "Pause")
        ticks, due = map(float, lab.run_cell(page, 3).split())
        assert ticks == pytest.approx(due, abs=1.01), hindrance


def test_a_dead_kernel_gives_a_message(new_page, server):
    view = open_ring(new_page(), server)
    (session,) = json.loads(server.api("sessions"))
    server.api(f"kernels/{session['kernel']['id']}", "DELETE")
    expect(view.get_by_role("status")).to_contain_text("kernel is not answering")


def test_a_response_that_raises_pauses_the_game_and_shows_the_error_as_text(page, server):
    source = """from physlab.widgets import BumperLab
def mine(contact, player, bumper):
    raise ValueError("<b>oops</b>")
BumperLab(mine)"""
    lab.open_cells(page, server, source)
    lab.run_cell(page, 0)
    view = lab.view(page, source)
    expect(view.get_by_role("status")).to_contain_text("ValueError: <b>oops</b>\nin mine, line 3")
    view.get_by_label("Response to a hit").select_option("true impulses")
    expect(view.get_by_role("status")).to_be_empty()
    expect(lab.readout(view, "Hits")).not_to_have_text("0")


def open_lab(page, server):
    lab.open_cells(page, server, LAB)
    lab.run_cell(page, 0)
    view = lab.view(page, LAB)
    expect(lab.unfold(view).locator("td").first).to_be_visible()
    view.locator("canvas").first.scroll_into_view_if_needed()
    return view


def cell_of(view, ball, column):
    row = view.locator("tr", has_text=f"Ball {ball}")
    return row.locator("td").nth(["x", "y", "m", "vx", "vy"].index(column) + 1)


def test_the_mouse_drags_a_velocity_and_the_keyboard_drags_a_ball(page, server):
    view = open_lab(page, server)
    canvas = view.locator("canvas").first
    canvas.focus()
    for key in "nnn":  # to ball 1, its knob, and ball 2
        page.keyboard.press(key)
    page.keyboard.down(" ")
    for _ in range(4):
        page.keyboard.press("ArrowUp")
    page.keyboard.up(" ")
    expect(cell_of(view, 2, "y")).to_have_text(re.compile(r"1\.45[78]"))
    page.mouse.move(*lab.stage_point(view, 1.3, 1.25))
    page.mouse.down()
    page.mouse.move(*lab.stage_point(view, 1.7, 1.25), steps=3)
    page.mouse.up()
    expect(cell_of(view, 1, "vx")).to_have_text(re.compile(r"2\.0[01]|1\.99"))


def test_a_heavy_ball_keeps_its_momentum_through_a_light_cradle(page, server):
    source = LAB.replace("Lab()", 'Lab(scene="cradle", restitution=0.5, first_mass=10, other_mass=0.1)')
    lab.open_cells(page, server, source, "lab.step(120)")
    lab.run_cell(page, 0)
    view = lab.view(page, source)
    expect(lab.readout(view, "Time")).to_have_text("0.000 s")
    lab.run_cell(page, 1)
    expect(lab.readout(view, "Time")).to_have_text("2.000 s")
    expect(lab.readout(view, "Momentum x, y (kg·m/s)")).to_have_text("10.000, 0.000")


def test_arrow_keys_push_the_player(page, server):
    view = open_ring(page, server, "print(ring.game.velocities[0].tolist())")
    pause_at_the_start(view)
    view.locator("canvas").first.focus()
    page.keyboard.down("ArrowLeft")
    expect(lab.readout(view, "Tick")).not_to_have_text("0")
    page.keyboard.press("p")
    page.keyboard.press("r")
    expect(lab.readout(view, "Tick")).to_have_text("0")
    page.keyboard.press("s")
    expect(lab.readout(view, "Tick")).to_have_text("1")
    assert json.loads(lab.run_cell(page, 1)) == pytest.approx([-5, 0])


def test_a_phone_gets_a_sharp_canvas_that_fits_and_takes_a_finger(new_page, server):
    page = new_page(viewport={"width": 400, "height": 800}, device_scale_factor=3, has_touch=True)
    view = open_lab(page, server)
    for canvas in view.locator("canvas").all():
        box = canvas.bounding_box()
        assert box["width"] > 250 and box["x"] + box["width"] <= 400
        assert canvas.evaluate("canvas => canvas.width") == pytest.approx(3 * box["width"], abs=3)
    assert view.evaluate("view => view.scrollWidth <= view.clientWidth")
    view.locator("canvas").first.scroll_into_view_if_needed()
    touch = page.context.new_cdp_session(page)
    for kind, y in ("touchStart", 1.25), ("touchMove", 1.5), ("touchMove", 2), ("touchEnd", None):
        fingers = [dict(zip("xy", lab.stage_point(view, 2, y), strict=True))] if y else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(cell_of(view, 2, "y")).to_have_text(re.compile(r"2\.0[01]|1\.99"))


def test_a_paused_canvas_repaints_its_text_for_the_dark_theme(page, server):
    canvas = open_lab(page, server).locator("canvas").last.element_handle()
    has_white = """canvas => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return data.some((red, i) => i % 4 === 0 && red > 240 && data[i + 1] > 240 && data[i + 3] > 120);
    }"""
    assert not canvas.evaluate(has_white)
    try:
        lab.command(page, "apputils:change-theme", theme="JupyterLab Dark")
        page.wait_for_function(has_white, arg=canvas)
    finally:
        lab.command(page, "apputils:change-theme", theme="JupyterLab Light")


def test_holding_and_letting_go_fires_the_cannon(page, server):
    source = "from physlab.widgets import CannonRange\nCannonRange()"
    lab.open_cells(page, server, source)
    lab.run_cell(page, 0)
    view = lab.view(page, source)
    expect(lab.readout(view, "Shots")).to_have_text("0")
    page.mouse.move(*lab.stage_point(view, 30, 7))
    page.mouse.down()
    expect(lab.readout(view, "Charge")).to_have_text("100%")
    page.mouse.up()
    expect(lab.readout(view, "Knocked down")).to_have_text(re.compile("[1-9] of 9"))
