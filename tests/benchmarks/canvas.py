"""New frames drawn, against the page's own animation frames."""

import numpy as np

from tests.benchmarks.session import lab_and_browser
from tests.browser import lab

COUNT = """async (canvas) => {
    const drawn = canvas.frames, start = performance.now();
    let offered = 0;
    while (performance.now() - start < 8000) offered += Boolean(await new Promise(requestAnimationFrame));
    return [(canvas.frames - drawn) / 8, offered / 8];
}"""


PEGS = """
import numpy as np
def board(screen):
    pegs = [Wall((0.6 + 0.75 * c + 0.375 * (r % 2), 2.5 + r), radius=0.12) for r in range(5) for c in range(20)]
    start = [(0.4 + 0.3 * (i % 50), 7.3 + 0.35 * (i // 50)) for i in range(DISCS)]
    world = World(start, np.random.default_rng(0).normal(0, 1, (DISCS, 2)), 0.12, 1, 0.7, 9.81, (16, 9), walls=pegs)
    while True:
        world.step(screen.dt)
        fallen = world.positions[:, 1] < 1  # these go round again, so that they keep falling through the pegs
        world.positions[fallen, 1], world.velocities[fallen] = 8.7, world.velocities[fallen] / 5
        screen.draw(world)
        yield
view = play(board)"""
CIRCLES = """
import math
def swarm(screen):
    while True:
        for i in range(500):
            screen.circle((8 + i / 120 * math.cos(i + screen.time), 4.5 + i / 120 * math.sin(i + screen.time)), 0.1)
        yield
view = play(swarm)"""
CASES = [
    ("Bumper ring", "view = BumperRing()", (0, 100)),
    ("`ThrowLab` in flight", "view = ThrowLab(slow_motion=True, speed=30)", (0, 100)),
    ("`DragLab` in flight", "view = DragLab(slow_motion=True)", (0, 100)),
    ("`SpinLab` in flight", "view = SpinLab(slow_motion=True)", (0, 100)),
    ("`TargetLab` in flight", "view = TargetLab(slow_motion=True, speed=30)", (0, 100)),
    ("Peg board, 50 discs and 100 pegs", PEGS.replace("DISCS", "50"), (0,)),
    ("Peg board, 200 discs and 100 pegs", PEGS.replace("DISCS", "200"), (0,)),
    ("500 circles, one call each", CIRCLES, (0,)),
]
CLOCKS = "import time; print(time.perf_counter(), view.runner.ticks / 60)"


def rows():
    with lab_and_browser() as (server, browser):
        for name, source, delays in CASES:
            for delay in delays:
                page = lab.offline_page(browser, viewport={"width": 1280, "height": 720})
                if delay:
                    lab.delay_messages(page, delay)
                view = lab.open_view(page, server, f"{source}\nview", CLOCKS)
                if view.get_by_role("button", name="Fire").count():
                    lab.press(view, "Fire")
                page.wait_for_timeout(3000)
                before = np.array(lab.run_cell(page, 1).split(), dtype=float)
                drawn, offered = view.evaluate(COUNT)
                real, game = np.array(lab.run_cell(page, 1).split(), dtype=float) - before
                ours = f"{drawn:.1f} /s, at {game / real:.0%} of real time"
                yield (
                    name + (f", {delay} ms added" if delay else ""),
                    ours,
                    f"page {offered:.1f} /s",
                    f"{drawn / offered:.0%}",
                )
                page.context.close()
                server.end_sessions()
