"""Record the README's animation from the cannon game in JupyterLab: python -m tools.record_animation"""

import io
from pathlib import Path

from PIL import Image

from tests.benchmarks.session import lab_and_browser
from tests.browser import lab

SOURCE = "from physlab.widgets import CannonRange\nCannonRange()"
TICKS_PER_PICTURE = 5

with lab_and_browser() as (server, browser):
    page = lab.offline_page(browser, viewport={"width": 840, "height": 800})
    lab.open_notebook(page, server, server.scratch_notebook(SOURCE))
    lab.run_cell(page, 0)
    view, pictures = lab.view(page, SOURCE), []
    lab.readout(view, "Shots").wait_for()
    for aim, holding, watching in ((0.42, 0.72), 13, 26), ((0.5, 0.79), 13, 30):
        page.mouse.move(*lab.stage_point(view, *aim))
        page.mouse.down()
        for picture in range(holding + watching):
            if picture == holding:
                page.mouse.up()
            # Stepping keeps the film at true speed, however long a screenshot takes.
            for _ in range(TICKS_PER_PICTURE):
                page.keyboard.press("s")
            page.wait_for_timeout(120)
            pictures.append(
                Image.open(io.BytesIO(view.screenshot()))
                .convert("RGB")
                .quantize(96, Image.Quantize.FASTOCTREE)
            )
    target = Path(__file__).resolve().parent.parent / "docs/cannon.gif"
    pictures[0].save(target, save_all=True, append_images=pictures[1:], duration=80, loop=0, optimize=True)
