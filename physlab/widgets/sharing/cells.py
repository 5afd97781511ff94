"""A game's code from a notebook, in whole cells: the same game, or a ValueError that says what is missing."""

import builtins
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ..lab_list import LISTED
from .cell import Cell, Imports
from .running import Stopped, new_namespace, run, trial

_AGAIN = "and then the game's own cell"


class Live(NamedTuple):
    """What is known of a notebook that is running."""

    since: Sequence[str] = ()  # the cells that were run after the game's
    widgets: Collection[str] = ()  # the names that hold one, whose state is in no cell
    standing: Collection[str] | None = None  # its cells as they are now, if the page has told


def code_of_game(runs: Sequence[str], live: Live | None = None) -> str:
    """The last of `runs` is the game's cell. What has since been changed or deleted is never shared."""
    live = live or Live()
    *earlier, own = _cells(runs, live.standing)
    imports = {name: each for cell in earlier for name, each in cell.imports.items()}
    if _stands_alone(own, earlier, imports):
        cells = [own.after_imports(imports)]
    else:
        cells = _that_run_well(earlier, own, imports)
    _refuse_what_is_missing(cells, live)
    return "\n\n".join(cell.source for cell in cells if cell.statements or cell is cells[-1]) + "\n"


def up_to_the_last_view(sources: Sequence[str]) -> Sequence[str]:
    """For a notebook that is not running: as far as the last cell that calls what makes a view."""
    makers, end = {"play", "View", *LISTED}, 0
    for number, cell in enumerate(map(Cell, sources), 1):
        makers |= {name for name, (_, line) in cell.imports.items() if makers & set(line.split())}
        makers |= cell.functions_that_call(makers)
        end = number if cell.runs(makers) else end
    return sources[:end]


def _cells(runs: Sequence[str], standing: Iterable[str] | None) -> list[Cell]:
    texts = {text.strip() for text in (runs if standing is None else standing)}
    own_names = {name for cell in map(Cell, runs) for name in cell.makes - cell.imports.keys()}
    return [
        Cell(Cell(text).for_a_friend(own_names), is_gone=text.strip() not in texts)
        for text in runs
        if text.strip()
    ]


def _stands_alone(own: Cell, earlier: Sequence[Cell], imports: Imports) -> bool:
    """Does it use nothing that an earlier cell made, and no library that one changed, as by setting a seed?"""
    if own.needs & {name for cell in earlier for name in cell.makes - cell.imports.keys()}:
        return False
    others = [cell for cell in earlier if not cell.is_gone and cell.source != own.source]
    changed = {name for cell in others for name in cell.changes()}
    called = {name for cell in others for name in cell.calls()}
    stars = {library for name, (library, _) in imports.items() if name.endswith("*")}
    touched = {imports[name][0] for name in changed & imports.keys()}
    touched |= {imports[name][0] for name in called & imports.keys()} - {"physlab"}
    if (changed | called) - {name for cell in earlier for name in cell.makes} - {"print", "play", *LISTED}:
        touched |= stars
    used = stars | {library for library, _ in own.imports.values()}
    used |= {imports[name][0] for name in own.needs & imports.keys()}
    return not touched & used


def _that_run_well(earlier: Sequence[Cell], own: Cell, imports: Imports) -> list[Cell]:
    """Each is tried. One that stops, or is gone, is left out, unless the game depends on what it did."""
    well: list[Cell] = []
    doubts: dict[str, str] = {}  # by name, why its value would not be the same
    with trial():
        namespace = new_namespace()
        for cell in earlier:
            if cell.is_gone:
                why = "the cell that last set it has been changed or deleted."
                doubts |= dict.fromkeys(cell.changes() - imports.keys(), why)
                continue
            whole = cell.after_imports(_not_yet(imports, well))
            try:
                run(whole.source, "an earlier cell", namespace)
            except Stopped as error:
                # With no line, it stops only on a page, and has run whole in the notebook.
                changed = whole.changes(error.line) if error.line else whole.changes()
                doubts |= dict.fromkeys(changed | (cell.makes - _made(well) - imports.keys()), str(error))
            else:
                well.append(whole)
                doubts = {name: why for name, why in doubts.items() if name not in cell.makes - cell.needs}
    if lacking := sorted(_needed(well, own.needs) & doubts.keys()):
        name = lacking[0]
        raise ValueError(
            f"the game needs {name}, and {doubts[name]}\nRun the cell that makes {name}, {_AGAIN}"
        )
    return [*well, own.after_imports(_not_yet(imports, well))]


def _refuse_what_is_missing(cells: Sequence[Cell], live: Live) -> None:
    own, imported = cells[-1], {name for cell in cells for name in cell.imports}
    read = _needed(cells, own.reads_later | own.needs)
    if by_hand := sorted(read & set(live.widgets) - own.makes):
        raise ValueError(
            f"the game uses {by_hand[0]}, and a friend would not get what you have set there by hand. "
            "Type the numbers that it needs into the game's cell"
        )
    variables = read & {name for cell in cells for name in cell.reads_later} - imported
    if changed := sorted(variables & {name for source in live.since for name in Cell(source).changes()}):
        raise ValueError(
            f"a later cell has changed {changed[0]}, which the game uses. Run the game's cell again"
        )
    missing = sorted(own.needs - _made(cells) - vars(builtins).keys() - new_namespace().keys())
    if missing and not any(name.endswith("*") for name in imported):
        raise ValueError(
            f"the game uses {missing[0]}, which no cell before it makes. Run one that does, {_AGAIN}"
        )


def _made(cells: Iterable[Cell]) -> set[str]:
    return {name for cell in cells for name in cell.makes}


def _not_yet(imports: Imports, cells: Sequence[Cell]) -> Imports:
    """Those that stood only in cells that are left out."""
    made = _made(cells) | {name for cell in cells for name in cell.imports}
    return {name: each for name, each in imports.items() if name not in made}


def _needed(cells: Sequence[Cell], names: set[str]) -> set[str]:
    """These, and all that goes into them."""
    changes = [(cell.changes(), cell.needs | cell.reads_later) for cell in cells]
    while more := {name for changed, reads in changes if changed & names for name in reads} - names:
        names = names | more
    return names
