"""`hide`. What it names is taken off the screen, and whatever would give that away shows "?" or is left out."""

import re
import reprlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from .controls import Readout
from .tables import Table

_PARTS = "path", "graphs", "table"  # what may be hidden, besides controls and readouts


class Hidden:
    def __init__(
        self, wanted: Any = (), labels: Iterable[tuple[str, str]] = (), *, strict: bool = True
    ) -> None:
        """`labels` has the name and the label of all that can be hidden. Unless `strict`, more may come."""
        wanted = [wanted] if isinstance(wanted, str) else wanted
        if not isinstance(wanted, Collection) or not all(isinstance(name, str) for name in wanted):
            raise TypeError(f"hide must be a list of names, got {reprlib.repr(wanted)}")
        labels = [*labels, *zip(_PARTS, _PARTS, strict=True)]
        names = dict.fromkeys(name for name, _ in labels)
        self._names: set[str] = set()
        self._still_to_come: set[str] = set()
        for given in wanted:
            alike = {name for name, label in labels if _plain(given) in (_plain(name), _plain(label))}
            if strict and not alike:
                raise ValueError(f"hide must list some of {', '.join(map(repr, names))}; got {given!r}")
            self._names |= {given} if given in names else alike
            self._still_to_come |= set() if alike else {_plain(given)}

    def __contains__(self, name: object) -> bool:
        return name in self._names or bool(self._still_to_come and _plain(str(name)) in self._still_to_come)

    def allows(self, tells: Iterable[Any], revealed: Collection[str] = ()) -> bool:
        """May something be shown that gives these away?"""
        return not any(name in self and name not in revealed for name in tells)

    def readouts(
        self, texts: Mapping[str, str], declared: Sequence[Readout] | None, revealed: Collection[str]
    ) -> list[tuple[str, str, bool]]:
        """The label and text of each that is shown, and whether it waits behind "More controls"."""
        known = {readout.name: readout for readout in declared or ()}
        shown = (known.get(name) or Readout(name) for name in texts if name not in self)
        return [
            (
                each.label or each.name,
                texts[each.name] if self.allows(each.tells, revealed) else "?",
                each.more,
            )
            for each in shown
        ]

    def columns(self, table: Table) -> Table:
        return table._replace(columns=[column for column in table.columns if self.allows(column.tells)])

    def tables(self, tables: Iterable[Table]) -> list[Table]:
        return [] if "table" in self else [self.columns(table) for table in tables]


def _plain(name: str) -> str:
    """Without its letter case, or a unit in brackets at its end."""
    return re.sub(r"\s*\(.*\)$", "", name.strip()).replace("_", " ").casefold()
