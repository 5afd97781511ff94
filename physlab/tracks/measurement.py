"""A measurement is a value: a clip or a table, its marks and its settings. Every result is computed from those."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from ..flight.bodies import EARTH
from .bounces import Bounce
from .collision import CollisionFit, fit_collision
from .first_flight import first_flight
from .fitting import Fit, fit_flight
from .tables.reading import make_track
from .tables.runs import Run
from .track import Track
from .video.marking import Marking
from .video.timing import Timing
from .video.video import Video

ONE_BALL, A_BOUNCE, A_COLLISION = "one ball", "a bounce", "a collision"
_SHORTEST_RULE = 10  # pixels


class Outcome(NamedTuple):
    """As far as it gets."""

    whole_tracks: Sequence[Track] = ()
    tracks: Sequence[Track] = ()  # within the window
    fit: Fit | CollisionFit | None = None
    missing: str = ""  # for a fit


@dataclass(frozen=True)
class Measurement:
    """Its settings have the names of the labs' controls. A number that is 0 has not been given."""

    name: str
    _: KW_ONLY
    start_percent: float = 0
    end_percent: float = 100
    first_flight: bool = True
    hold_gravity: bool = False
    lift: bool = False
    mass: float = 0
    diameter: float = 0
    frame_rate: float = 0

    @cached_property
    def outcome(self) -> Outcome:
        outcome = Outcome()
        try:
            outcome = Outcome(self._read())
            outcome = outcome._replace(tracks=self._in_window(outcome.whole_tracks))
            return outcome._replace(fit=self._fit(outcome.tracks))
        except ValueError as error:
            return outcome._replace(missing=error.args[0] if len(error.args) == 1 else str(error))

    @cached_property
    def bounces(self) -> list[Bounce]:
        return self.outcome.whole_tracks[0].bounces() if self.outcome.whole_tracks else []

    def _read(self) -> list[Track]:
        """A ValueError says what is missing."""
        raise NotImplementedError

    def _in_window(self, tracks: Sequence[Track]) -> list[Track]:
        if self.end_percent < self.start_percent:
            raise ValueError(
                f"the window ends at {self.end_percent:g}%, before it starts at {self.start_percent:g}%"
            )
        times = sorted({time for track in tracks for time in track.t.tolist()})
        ends = (self.start_percent, self.end_percent)
        start, end = (times[round(percent / 100 * (len(times) - 1))] for percent in ends)
        return [track.between(start, end) for track in tracks]

    def _fit(self, tracks: Sequence[Track]) -> Fit | CollisionFit:
        flight = first_flight(tracks[0]) if self.first_flight else tracks[0]
        ball = {"mass": self.mass, "diameter": self.diameter} if self.mass and self.diameter else {}
        return fit_flight(flight, EARTH.gravity if self.hold_gravity else None, lift=self.lift, **ball)


@dataclass(frozen=True)
class TableMeasurement(Measurement):
    runs: Sequence[Run] = field(repr=False)
    _: KW_ONLY
    run: int | None = 0  # from 0
    columns: Sequence[int | None] = (1, 2, 3)  # for t, x and y, from 1
    y_down: bool = False
    scale: float = 0

    def _read(self) -> list[Track]:
        if self.run is None:
            raise ValueError(f"it has {len(self.runs)} runs. Choose one under Run")
        run = self.runs[self.run]
        if self.columns[2] is None:
            cause = run.doubt or "its headings do not say which columns to use"
            raise ValueError(f"{cause}. Choose the columns for t, x and y below")
        return [make_track(run, self.columns, self.frame_rate or None, self.scale or None, self.y_down)]


@dataclass(frozen=True)
class ClipMeasurement(Measurement):
    """Its marking is of the clip as it came, so that no setting changes a mark."""

    clip: Video
    marking: Marking = field(repr=False)
    _: KW_ONLY
    measure: str = ONE_BALL
    rule_length: float = 1
    turn_deg: float = 0
    mass_a: float = 0
    mass_b: float = 0

    @property
    def is_collision(self) -> bool:
        return self.measure == A_COLLISION

    @property
    def quarters(self) -> int:
        return round(self.turn_deg / 90)

    @cached_property
    def video(self) -> Video:
        """The clip as it is shown."""
        return self.clip.turned(self.quarters)

    @cached_property
    def shown_marking(self) -> Marking:
        return self.marking.turned(self.quarters, self.clip.size)

    @cached_property
    def timing(self) -> Timing:
        timing = self.clip.timing
        return replace(timing, given_rate=self.frame_rate or timing.given_rate)

    @property
    def scale(self) -> float:
        """Metres a pixel. A ValueError says what is still to do."""
        rule = self.marking.rule
        if len(rule) < 2:
            raise ValueError(f"click {'the other' if rule else 'one'} end of the rule")
        if math.dist(*rule) < _SHORTEST_RULE:
            raise ValueError("drag the rule's ends apart")
        if not self.rule_length:
            raise ValueError("type the rule's length")
        return self.rule_length / math.dist(*rule)

    @cached_property
    def in_pixels(self) -> Track | None:
        """The ball's track, for what needs no rule."""
        return self._track(0, 1) if self.marking.things[0].marks and not self.is_collision else None

    @cached_property
    def bounces(self) -> list[Bounce]:
        return self.in_pixels.bounces() if self.in_pixels else []

    def _read(self) -> list[Track]:
        asks = {
            ONE_BALL: ["choose a frame in which the ball has left the hand, and click on the ball"],
            A_BOUNCE: ["choose a frame before the bounce, and click on the ball"],
            A_COLLISION: [
                f"choose a frame before they meet, and click on {name}"
                for name in ("one thing, A", "the other, B")
            ],
        }[self.measure]
        unmarked = [ask for ask, thing in zip(asks, self.marking.things, strict=False) if not thing.marks]
        if unmarked and self.measure == A_BOUNCE:
            raise ValueError(unmarked[0])
        scale = self.scale
        if unmarked:
            raise ValueError(unmarked[0])
        return [self._track(number, scale) for number in range(len(asks))]

    def _track(self, number: int, scale: float) -> Track:
        thing, height = self.shown_marking.things[number], self.video.size[1]
        return self.timing.track(thing.marks, height, scale, thing.notes, is_thrown=not self.is_collision)

    def _fit(self, tracks: Sequence[Track]) -> Fit | CollisionFit:
        if not self.is_collision:
            return super()._fit(tracks)
        if not (self.mass_a and self.mass_b):
            raise ValueError("type both masses")
        return fit_collision(tracks[0], tracks[1], self.mass_a, self.mass_b)
