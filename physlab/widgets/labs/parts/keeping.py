"""Keeps a measuring lab's work at each change, and brings it back when the lab opens."""

from collections.abc import Mapping
from typing import Any, Protocol

from ...view.lab import Part
from .kept import Kept


class Worker(Protocol):
    @property
    def all_controls(self) -> dict[str, Any]: ...

    def work(self) -> dict[str, Any]:
        """What must be kept, with at least its "source" and "file"."""

    def take_back(self, work: Mapping[str, Any]) -> None:
        """Open the kept file, if there is one, and go back to that work. Its controls are set afterwards."""

    def start_afresh(self) -> None:
        """Go back to how the cell made it."""


class Keeping(Part):
    def __init__(self, lab: Worker, given: str) -> None:
        """`given` says what the cell gave the lab to measure."""
        self._lab, self.kept = lab, Kept(f"{type(lab).__name__} {given}")
        self._last: dict[str, Any] = {}  # the state when it was last kept

    def open(self) -> None:
        self._last = self._state()
        try:
            if state := self.kept.read():
                self._lab.take_back(state)
                for name, value in state["controls"].items():
                    control = self._lab.all_controls[name]
                    control.set(control.checked(name, value))
                self._last = self._state()
        except (OSError, ImportError, ValueError, LookupError, TypeError) as error:
            self.kept.give_up(error)
            self._lab.start_afresh()

    def update(self) -> None:
        if self._last and (state := self._state()) != self._last:
            self._last = state
            self.kept.write(state)

    def _state(self) -> dict[str, Any]:
        controls = self._lab.all_controls
        return {
            "controls": {name: c.value for name, c in controls.items() if c.value != c.start}
        } | self._lab.work()
