"""The shots that the user has kept: their trails, and their table."""

from typing import Any, NamedTuple

import numpy as np

from ....vectors import as_pairs
from ...view.controls import Choice
from ...view.lab import Lab, Part
from ...view.screen import Screen
from ...view.tables import Column, Table
from .playback import Playback
from .shot import Shot, pair

MOST_SHOTS = 60
# These can be seen on any sky.
_COLORS = "#C27400", "#C8508F", "#8461C9", "#2A8BC4", "#A0685A", "#85851A", "#74808C", "#E0356F"


class Kept(NamedTuple):
    number: int
    shot: Shot
    set_up: dict[str, Any]

    @property
    def color(self) -> str:
        return _COLORS[(self.number - 1) % len(_COLORS)]


class KeptShots(Part):
    def __init__(self, lab: Lab, playback: Playback) -> None:
        self._lab, self._playback = lab, playback
        self._kept: list[Kept] = []
        self._cleared: list[Kept] = []
        self._is_just_cleared = False

    def restart(self, screen: Screen) -> None:
        self.clear()

    def clear(self) -> None:
        if self._kept:
            self._kept, self._cleared, self._is_just_cleared = [], self._kept, True

    def bring_back(self) -> None:
        both = self._cleared + self._kept
        both, self._cleared = both[:MOST_SHOTS], both[MOST_SHOTS:]
        self._kept = [kept._replace(number=n) for n, kept in enumerate(both, 1)]

    def update(self) -> None:
        if self._is_just_cleared:
            self._playback.notice = (
                "The kept shots are cleared. “Bring trails back”, under More controls, undoes that."
            )
        self._is_just_cleared = False

    def keep(self) -> None:
        playback = self._playback
        playback.update()
        if twins := [kept for kept in self._kept if kept.set_up == playback.set_up]:
            playback.notice = f"This shot is kept already, as number {twins[0].number}."
        elif not playback.is_begun:
            playback.notice = "Fire first, and then keep the trail."
        elif len(self._kept) == MOST_SHOTS:
            playback.notice = (
                f"The table is full, with {MOST_SHOTS} shots. Download it, and then clear the trails."
            )
        else:
            self._kept.append(Kept(len(self._kept) + 1, playback.shot, playback.set_up))

    def _known(self) -> list[Kept]:
        """One that is kept on its way counts once it is down."""
        playback = self._playback
        return [kept for kept in self._kept if kept.shot is not playback.shot or not playback.is_secret]

    def _in_scene(self) -> list[Kept]:
        return [
            kept for kept in self._known() if kept.set_up.get("scene") == self._playback.set_up.get("scene")
        ]

    @property
    def shots(self) -> list[Shot]:
        return [kept.shot for kept in self._in_scene()]

    @property
    def paths(self) -> list[np.ndarray]:
        return [shot.path.places for shot in self.shots]

    def draw(self, screen: Screen) -> None:
        if last := self._playback.last_shot:
            screen.line(as_pairs(last.path.places), "#88888877")
        for kept in self._in_scene():
            places = kept.shot.path.places
            screen.line(as_pairs(places[:: len(places) // 40]), kept.color)
        self._number_the_trails(screen)
        if known := self._known():
            screen.tables.append(self._table(known))

    def _number_the_trails(self, screen: Screen) -> None:
        """Under where each lands, in the first of three rows that has room."""
        line = screen.font * screen.pixel
        rows: list[list[float]] = [[], [], []]
        for kept in self._in_scene():
            x, y = pair(kept.shot.path.places[-1])
            for depth, taken in enumerate(rows, 1):
                if all(abs(x - other) > 1.5 * line for other in taken):
                    taken.append(x)
                    screen.text((x, y - depth * line), kept.number, kept.color)
                    break

    def _table(self, known: list[Kept]) -> Table:
        results, shots = self._playback.results, [kept.shot for kept in known]
        heights = *results.height, *["height"] * any(shot.only_falls for shot in shots)
        columns = [
            Column("Shot", [kept.number for kept in known]),
            *(self._setting(name, [kept.set_up for kept in known]) for name in known[0].set_up),
            Column("Range (m)", [shot.range for shot in shots], "z.3f", results.range),
            Column("Highest (m)", [shot.highest for shot in shots], "z.3f", heights),
            Column("Time (s)", [shot.duration for shot in shots], "z.3f", results.time),
        ]
        return Table("Kept shots", columns, "simulated-shots.csv", colors=[kept.color for kept in known])

    def _setting(self, name: str, set_ups: list[dict[str, Any]]) -> Column:
        """The CSV has them all. The screen has the aim, and whatever else tells the shots apart."""
        values, controls = [set_up[name] for set_up in set_ups], self._lab.controls
        is_implied = any(
            all(name in choice.implies(set_up[key]) for set_up in set_ups)
            for key, choice in controls.items()
            if isinstance(choice, Choice)
        )
        is_shown = name in ("speed", "angle_deg") or (len(set(values)) > 1 and not is_implied)
        return Column(controls[name].label, values, "g" * is_shown, [name])
