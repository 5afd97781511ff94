"""A game on a shared page that flies a new shot through the air, and draws its arc, in every frame."""

import tempfile
from pathlib import Path

from physlab.widgets.sharing.giving import tried
from physlab.widgets.sharing.running import Game
from tests.benchmarks.site import IS_LIVE, VIEWPORT, frame_rate, waiting
from tests.browser import lab, web_host

GAME = """
import math
from physlab import BODIES, Environment, launch
from physlab.widgets import play

def aim(screen):
    while True:
        angle = 45 + 20 * math.sin(screen.time)
        screen.draw(SHOT)
        screen.readout("Clock", screen.time)
        yield

play(aim, size=(80, 45))"""
SHOTS = {
    "in a vacuum": "launch(30, angle, 1)",
    "with drag": 'launch(30, angle, 1, BODIES["baseball"])',
    "with drag and wind": 'launch(30, angle, 10, BODIES["baseball"], Environment(wind=(-5, 1)))',
}


def rows():
    with (
        tempfile.TemporaryDirectory() as folder,
        web_host.hosting(Path(folder)) as host,
        lab.chromium() as browser,
    ):
        for name, shot in SHOTS.items():
            shared = tried(Game(GAME.replace("SHOT", shot)), "aim")
            (host.folder / "aim.html").write_text(shared.file(host.runtime), encoding="utf-8")
            page = lab.offline_page(browser, viewport=VIEWPORT)
            waiting(f"{host.url}/aim.html", IS_LIVE)(page)
            yield f"Aiming {name}, on its page", *frame_rate(page.locator(".physlab"), "aim")
            page.context.close()
