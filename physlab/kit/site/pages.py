"""The first page, with a card for each lab, game and lesson, and play.html."""

import base64
import html
import json
import string
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qs, quote

from ...widgets.catalogue import opener
from ...widgets.lab_list import LISTED
from ...widgets.sharing.cells import code_of_game
from ...widgets.sharing.giving import tried
from ...widgets.sharing.page import page_text, poster_of
from ...widgets.sharing.running import Game
from ...widgets.view.static import joined
from ..course import UserError, as_text, read_lesson
from .static import static_text

_END_OF_CODE = 12  # characters of a game's link, with its checksum, by which link.js finds its poster


class Card(NamedTuple):
    address: str
    title: str
    about: str = ""
    picture: str = ""  # the name of a file in pictures/

    def as_html(self) -> str:
        address, title, about, picture = map(html.escape, self)
        shown = f'<canvas data-poster="pictures/{picture}"></canvas>'
        if picture.endswith(".png"):
            shown = f'<img src="pictures/{picture}" alt="" loading="lazy">'
        return f'<li><a href="{address}">{shown * bool(picture)}<b>{title}</b><span>{about}</span></a></li>'


def add_pages(site: Path, titles: dict[str, str], notebooks: list[Path], python: dict[str, Any]) -> None:
    (pictures := site / "pictures").mkdir()
    lessons = [_lesson(path, titles, pictures / f"lesson-{n}.png") for n, path in enumerate(notebooks)]
    sections = {
        "Start here": lessons[:1],
        "Labs": [_lab(name, pictures) for name in LISTED],
        "Games": [card for path in notebooks for card in _games(path, pictures)],
        "Lessons": lessons[1:],
    }
    shown = {
        heading: "\n".join(card.as_html() for card in cards) for heading, cards in sections.items() if cards
    }
    index = string.Template(static_text("index.html")).substitute(
        contents=" ".join(f'<a href="#{heading.lower()}">{heading}</a>' for heading in list(shown)[1:]),
        sections="\n".join(
            f'<h2 id="{heading.split()[0].lower()}">{heading}</h2><ul>\n{cards}\n</ul>'
            for heading, cards in shown.items()
        ),
        script=joined(["dom.js", "paint.js", "poster.js"]),
    )
    (site / "index.html").write_text(index, encoding="utf-8")
    labs = {name: listed.title for name, listed in LISTED.items()}
    (site / "play.html").write_text(
        page_text("physlab", python=python, labs=labs, site="."), encoding="utf-8"
    )


def _lab(name: str, pictures: Path) -> Card:
    view = opener(name)(**LISTED[name].on_its_card)
    (pictures / f"{name}.json").write_text(json.dumps(poster_of(view.runner.posed())), encoding="utf-8")
    view.close()
    return Card(f"play.html#lab={name}", LISTED[name].title, LISTED[name].about, f"{name}.json")


def _games(path: Path, pictures: Path) -> Iterator[Card]:
    """Of each cell that is tagged `page`."""
    cells = [cell for cell in read_lesson(path).cells if cell.cell_type == "code"]
    for count, cell in enumerate(cells, 1):
        if "page" in cell.metadata.get("tags", []):
            try:
                game = tried(Game(code_of_game([cell.source for cell in cells[:count]])), as_text(path.name))
            except ValueError as error:
                raise UserError(str(error)) from None
            picture = parse_qs(game.link)["code"][0][-_END_OF_CODE:] + ".json"
            (pictures / picture).write_text(json.dumps(game.poster), encoding="utf-8")
            yield Card(f"play.html#{game.link}", game.title, game.hint, picture)


def _lesson(path: Path, titles: dict[str, str], picture: Path) -> Card:
    """With the fullest picture that it has saved."""
    outputs = (output for cell in read_lesson(path).cells for output in cell.get("outputs", ()))
    saved = max((output.get("data", {}).get("image/png", "") for output in outputs), key=len, default="")
    if saved:
        picture.write_bytes(base64.b64decode(saved))
    name = as_text(path.name)
    return Card(f"notebooks/index.html?path={quote(name)}", titles[name], picture=picture.name * bool(saved))
