"""Record the README's pictures in JupyterLab: python -m tools.record_pictures"""

import io
from pathlib import Path
from typing import Any

import nbformat
from PIL import Image

from physlab.kit.course import find_lesson
from tests.benchmarks.session import lab_and_browser
from tests.browser import lab
from tests.browser.test_video import mark

DOCS = Path(__file__).resolve().parent.parent / "docs"
TICKS_PER_PICTURE = 5
DROPS = """import math; random.seed(1); view.reset(); ticks = 0
for _ in range(36):
    view.step(pointer=(x := random.uniform(0, 7), 9), pressed=True)
    view.step(62)"""
FIVE_TICKS = """ticks += 5; x = 3.5 + 3 * math.sin(ticks / 50)
view.step(5, pointer=(x, 9), pressed=ticks % 65 == 5)"""
LABS = [
    "ThrowLab(height=12, angle_deg=40, time_percent=60)",
    "DragLab(time_percent=60)",
    "ContactLab()",
    "VideoLab(strobe=True)",
]


def photo(part: Any) -> Image.Image:
    return Image.open(io.BytesIO(part.screenshot())).convert("RGB")


def record_cannon(view: Any) -> None:
    pictures = []
    for aim, holding, watching in ((25, 7), 13, 26), ((25, 9), 13, 30):
        view.page.mouse.move(*lab.stage_point(view, *aim))
        view.page.mouse.down()
        for picture in range(holding + watching):
            if picture == holding:
                view.page.mouse.up()
            # Stepping keeps the film at true speed, however long a screenshot takes.
            for _ in range(TICKS_PER_PICTURE):
                view.page.keyboard.press("s")
            view.page.wait_for_timeout(120)
            pictures.append(photo(view).quantize(96, Image.Quantize.FASTOCTREE))
    save_film(pictures, "cannon.gif")


def record_fruit(page: Any, server: lab.Server) -> None:
    (game,) = (
        cell.source for cell in nbformat.read(find_lesson("gallery"), 4).cells if "def fruit" in cell.source
    )
    view = lab.open_view(
        page, server, game.replace("\nplay(", "\nview = play(") + "\nview", DROPS, FIVE_TICKS
    )
    lab.press(view, "Pause")
    page.mouse.move(0, 0)
    lab.run_cell(page, 1)
    pictures = []
    for _ in range(65):
        lab.run_cell(page, 2)
        page.wait_for_timeout(60)
        pictures.append(photo(view.locator("canvas")).quantize(96, Image.Quantize.FASTOCTREE))
    save_film(pictures, "fruit.gif")


def save_film(pictures: list[Image.Image], name: str) -> None:
    pictures[0].save(
        DOCS / name, save_all=True, append_images=pictures[1:], duration=80, loop=0, optimize=True
    )


with lab_and_browser() as (server, browser):
    page = lab.offline_page(browser, viewport={"width": 1000, "height": 680})
    record_cannon(lab.open_view(page, server, "CannonRange()"))
    record_fruit(page, server)
    sheet = Image.new("RGB", (1680, 1140), "white")
    for n, source in enumerate(LABS):
        view = lab.open_view(page, server, source)
        if "Video" in source:
            mark(view, 360, (320, 150), (320, 330), (54, 231))
            page.mouse.move(0, 0)
        page.wait_for_timeout(2000)
        sheet.paste(photo(view), (n % 2 * 850, n // 2 * 575))
    sheet.quantize(128, Image.Quantize.FASTOCTREE).save(DOCS / "labs.png", optimize=True)
