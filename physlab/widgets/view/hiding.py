"""`hide`. What it names is taken off the screen, and whatever would give that away shows "?" or is left out."""

import functools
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
        self._labels = [*labels, *zip(_PARTS, _PARTS, strict=True)]
        self._known, self._is_strict = dict.fromkeys(name for name, _ in self._labels), strict
        self._names = {name for given in wanted for name in self.meant("hide", given)}
        spellings = (text for pair in self._labels if pair[0] in self._names for text in pair)
        self._spellings = set(map(_plain, [*wanted, *spellings]))
        # A lab keeps these two up to date.
        self.revealed: set[str] = set()  # hidden, but by now found out
        self.same_as: dict[str, Sequence[str]] = {}  # for a number, whatever else it just now equals

    def meant(self, parameter: str, given: str) -> set[str]:
        """That very name, or else all that it could be a spelling of."""
        alike = {name for name, label in self._labels if _plain(given) in (_plain(name), _plain(label))}
        if self._is_strict and not alike:
            known = ", ".join(map(repr, self._known))
            raise ValueError(f"{parameter} must list some of {known}; got {given!r}")
        return {given} if given in self._known else alike

    def __contains__(self, name: object) -> bool:
        if name in self._known or not self._spellings:
            return name in self._names
        return _plain(str(name)) in self._spellings

    def allows(self, tells: Iterable[Any]) -> bool:
        """May something be shown that gives these away?"""
        told = (each for name in tells for each in (name, *self.same_as.get(name, ())))
        return not any(name in self and name not in self.revealed for name in told)

    def readouts(
        self, texts: Mapping[str, str], declared: Sequence[Readout] | None
    ) -> list[tuple[str, str, bool]]:
        """The label and text of each that is shown, and whether it waits behind "More controls"."""
        known = {spell(readout.name): readout for spell in (_plain, str) for readout in declared or ()}
        shown = []
        for name in (name for name in texts if name not in self):
            readout = known.get(name) or known.get(_plain(name)) or Readout(name)
            text = texts[name] if self.allows([name, *readout.tells]) else "?"
            shown.append((readout.label or name, text, readout.more))
        return shown

    def columns(self, table: Table) -> Table:
        return table._replace(columns=[column for column in table.columns if self.allows(column.tells)])

    def tables(self, tables: Iterable[Table]) -> list[Table]:
        return [] if "table" in self else [self.columns(table) for table in tables]


@functools.lru_cache(1024)
def _plain(name: str) -> str:
    """Without its letter case, or a unit in brackets at its end."""
    return re.sub(r"\s*\(.*\)$", "", name.strip()).replace("_", " ").casefold()
