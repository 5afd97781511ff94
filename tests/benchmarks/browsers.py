"""Frames in Firefox and WebKit, against those of a bare canvas of the same size with no physlab in it."""

import os
import tempfile
import time
from pathlib import Path

from tests.browser import other_browsers
from tests.browser.test_other_browsers import LIVE, hand_at, run_notebook

COUNT = f"""const [bare, done] = arguments, canvas = {LIVE}.querySelector("canvas"), pen = canvas.getContext("2d");
const drawn = {LIVE}.frames, start = performance.now();
let offered = 0;
(function frame() {{
    if (bare) pen.fillStyle = `hsl(${{offered}} 50% 50%)`, pen.fillRect(0, 0, canvas.width, canvas.height);
    if (performance.now() - start > 6000) done((bare ? offered : {LIVE}.frames - drawn) / 6);
    else offered++, requestAnimationFrame(frame);
}})();"""


def rows():
    os.environ["SE_OFFLINE"] = "true"
    with tempfile.TemporaryDirectory() as home, other_browsers.jupyterlab(Path(home)) as server:
        for start in other_browsers.firefox, other_browsers.webkit:
            with start() as driver:
                run_notebook(
                    driver,
                    server,
                    server.scratch_notebook("from physlab.widgets import *", "BumperRing()", "#\n" * 30),
                )
                time.sleep(3)
                ours = driver.execute_async_script(COUNT, False)
                hand_at(driver, ".physlab-play").click().perform()
                bare = driver.execute_async_script(COUNT, True)
            yield (
                f"Bumper ring, {start.__name__}",
                f"{ours:.1f} /s",
                f"one rectangle {bare:.1f} /s",
                f"{ours / bare:.0%}",
            )
