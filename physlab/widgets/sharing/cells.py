"""A game's code from a notebook, in whole cells: the same game, or a ValueError that says what is missing."""

import builtins
from collections.abc import Collection, Sequence

from ..lab_list import LISTED
from .cell import Cell
from .running import Stopped, new_namespace, run, trial

_AGAIN = "Run the game's cell again, and then share it"


def code_of_game(sources: Sequence[str], since: Sequence[str] = (), widgets: Collection[str] = ()) -> str:
    """The last of `sources` is the game's cell. `since` are the cells that were run after it.

    `widgets` are the names of the notebook's views and other widgets, whose state no cell holds.
    """
    *earlier, own = (Cell(source) for source in sources if source.strip())
    imports = {name: each for cell in earlier for name, each in cell.imports.items()}
    if _stands_alone(own, earlier, imports):
        needed = (line for name, (_, line) in imports.items() if name in own.needs or name.endswith("*"))
        cells = [Cell("\n".join(needed)), own]
    else:
        cells = [*_that_run_well(earlier, own), own]
    read = _needed(cells, own.reads_later | (own.needs & {name for cell in earlier for name in cell.makes}))
    if by_hand := sorted(read & set(widgets) - own.makes):
        raise ValueError(
            f"the game uses {by_hand[0]}, and a friend would not get what you have set there by hand. "
            "Type the numbers that it needs into the game's cell"
        )
    variables = (
        read & {name for cell in cells for name in cell.reads_later} - imports.keys() - own.imports.keys()
    )
    if changed := sorted(variables & {name for source in since for name in Cell(source).changes()}):
        raise ValueError(f"a later cell has changed {changed[0]}, which the game uses. {_AGAIN}")
    made = {name for cell in cells for name in cell.makes}
    has_star = any(name.endswith("*") for cell in cells for name in cell.imports)
    if not has_star and (missing := sorted(own.needs - made - set(vars(builtins)) - new_namespace().keys())):
        raise ValueError(
            f"the game uses {missing[0]}, which no cell before it makes. Run the cell that does. {_AGAIN}"
        )
    own_names = {name for cell in cells for name in cell.makes - cell.imports.keys()}
    return "\n\n".join(filter(None, (cell.for_a_friend(own_names) for cell in cells))) + "\n"


def up_to_the_last_view(sources: Sequence[str]) -> Sequence[str]:
    """For a notebook that is not running: as far as the last cell that calls what makes a view."""
    makers, end = {"play", "View", *LISTED}, 0
    for number, cell in enumerate(map(Cell, sources), 1):
        makers |= {name for name, (_, line) in cell.imports.items() if makers & set(line.split())}
        makers |= cell.functions_that_call(makers)
        end = number if cell.runs(makers) else end
    return sources[:end]


def _stands_alone(own: Cell, earlier: Sequence[Cell], imports: dict[str, tuple[str, str]]) -> bool:
    """Does it use nothing that an earlier cell made, and no library that one changed, as by setting a seed?"""
    changed = {name for cell in earlier for name in cell.changes()}
    called = {name for cell in earlier for name in cell.calls()}
    stars = {library for name, (library, _) in imports.items() if name.endswith("*")}
    touched = {imports[name][0] for name in changed & imports.keys()}
    touched |= {imports[name][0] for name in called & imports.keys()} - {"physlab"}
    if (changed | called) - {name for cell in earlier for name in cell.makes} - {"print", "play", *LISTED}:
        touched |= stars
    used = stars | {library for library, _ in own.imports.values()}
    used |= {imports[name][0] for name in own.needs & imports.keys()}
    return not (own.needs & changed or touched & used)


def _that_run_well(earlier: Sequence[Cell], own: Cell) -> list[Cell]:
    """Each is tried. One that stops is left out, unless the game depends on what it did before that."""
    well: list[Cell] = []
    doubts: dict[str, Stopped] = {}
    unmade: dict[str, Stopped] = {}
    own_names = {name for cell in earlier for name in cell.makes - cell.imports.keys()}
    with trial():
        namespace = new_namespace()
        for cell in earlier:
            try:
                run(cell.for_a_friend(own_names), "an earlier cell", namespace)
            except Stopped as error:
                # What stops only on a page has run whole in the notebook.
                doubts |= dict.fromkeys(cell.changes(error.line) if error.line else cell.changes(), error)
                unmade |= dict.fromkeys(cell.makes, error)
            else:
                well.append(cell)
                doubts = {
                    name: error for name, error in doubts.items() if name not in cell.makes - cell.needs
                }
    made = {name for cell in well for name in cell.makes}
    doubts |= {name: error for name, error in unmade.items() if name not in made}
    if lacking := sorted(_needed(well, own.needs) & doubts.keys()):
        raise ValueError(
            f"the game needs {lacking[0]}, and {doubts[lacking[0]]}\nMend that cell. Then restart the kernel, "
            "and run the cells that the game needs"
        )
    return well


def _needed(cells: Sequence[Cell], names: set[str]) -> set[str]:
    """These, and all that goes into them."""
    changes = [(cell.changes(), cell.needs | cell.reads_later) for cell in cells]
    while more := {name for changed, reads in changes if changed & names for name in reads} - names:
        names = names | more
    return names
