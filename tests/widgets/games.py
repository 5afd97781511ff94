"""Finds and starts the games that the lessons, the gallery and docs/games.md show."""

import re
from pathlib import Path

import nbformat

from physlab.exercises.course import EXERCISES
from physlab.kit.course import lessons
from physlab.widgets.sharing.cells import code_of_game

PAGE = Path(__file__).resolve().parents[2] / "docs/games.md"
CELLS = {
    path.stem.partition("_")[0]: [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    for path in lessons()
}
SOURCES = {place: [cell.source for cell in cells] for place, cells in CELLS.items()}
SOURCES["docs"] = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)
_STARTS_A_GAME = re.compile(r"^(?:view = )?(?:play\((\w+)|((?:Bumper|Cannon|Target)\w+\(.*))", re.MULTILINE)

# By a name such as "09 breakout", the code of the game's cell and of all before it.
GAMES = {
    f"{place} {found[1] or found[2]}": sources[: number + 1]
    for place, sources in SOURCES.items()
    for number, source in enumerate(sources)
    for found in _STARTS_A_GAME.finditer(source)
}


def start(game, change=str):
    """Its view, with the lesson's exercises answered, and after any change to its code."""
    code = _STARTS_A_GAME.sub(r"view = \g<0>", change(code_of_game(GAMES[game])))
    exec(compile(code, game, "exec"), names := {})
    for number, exercise in EXERCISES.items():
        answer = exercise._marker.answer
        if number.partition(".")[0].zfill(2) == game.split()[0] and callable(answer):
            names[answer.__name__] = answer
    names["view"].reset()
    return names["view"]
