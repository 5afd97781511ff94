"""What a lab declares, as plain data: its controls, readouts and buttons.

Whatever has `more=True` waits behind "More controls".
"""

import functools
import math
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, NamedTuple, Self, TypeVar, overload

from ... import checks as check

Value = TypeVar("Value")
CUSTOM = "custom"


@dataclass
class Control(Generic[Value]):
    """As an attribute of a lab's class, it makes that attribute of each lab its own control's value."""

    label: str
    value: Value
    _: KW_ONLY
    more: bool = False
    restarts: bool = False  # the lab, at each change
    disabled: bool = False
    tells: Sequence[str] = ()  # a link that hides any of these hides it too

    def __post_init__(self) -> None:
        self.start = self.value  # to which Reset goes back

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, part: None, owner: type) -> Self: ...
    @overload
    def __get__(self, part: object, owner: type) -> Value: ...
    def __get__(self, part: Any, owner: type) -> Any:
        return self if part is None else part.controls[self._name].value

    def __set__(self, part: Any, value: Value) -> None:
        part.controls[self._name].set(value)

    @property
    def gives_away(self) -> Collection[str]:
        return self.tells

    def set(self, value: Value) -> None:
        """Take the nearest value that it can have."""
        self.value = value

    def checked(self, name: str, value: Any) -> Value:
        """A value that it can have, or else an error."""
        raise NotImplementedError

    def described(self) -> dict[str, Any]:
        """For controls.js."""
        return {"label": self.label, "value": self.value, "more": self.more, "disabled": self.disabled}


@dataclass
class Switch(Control[bool]):
    value: bool = False

    def checked(self, name: str, value: Any) -> bool:
        return check.instance(name, value, bool)

    def described(self) -> dict[str, Any]:
        return super().described() | {"kind": "switch"}


@dataclass
class Slider(Control[float]):
    """Dragging moves it by steps. Any value between its ends may be typed, unless it takes `whole` numbers."""

    low: float
    high: float
    step: float
    _: KW_ONLY
    whole: bool = False
    log: bool = False  # then its step is in powers of ten

    def __post_init__(self) -> None:
        if not (self.low <= self.value <= self.high and self.low < self.high and self.step >= 0):
            raise ValueError(
                f"a slider takes (label, value, low, high, step), with its value from low to high; "
                f"{self.label!r} has value={self.value!r}, low={self.low!r}, high={self.high!r} and step={self.step!r}"
            )
        self.set(self.value)
        super().__post_init__()

    def set(self, value: float) -> None:
        self.value = nearest(self.label, value, self.low, self.high, self.whole)

    def slide(self, value: float) -> None:
        """Move it as a hand would, to the nearest step."""
        self.set(round(self.low + self.step * round((value - self.low) / self.step), 9))

    def checked(self, name: str, value: Any) -> float:
        return check.number(name, value, self.low, self.high)

    def described(self) -> dict[str, Any]:
        ends = {"low": float(self.low), "high": float(self.high), "step": float(self.step), "log": self.log}
        return super().described() | ends | {"kind": "slider", "digits": self.digits}

    @property
    def digits(self) -> int:
        """The decimals that its steps need."""
        return 0 if self.log else _decimals(self.low, self.step)


def nearest(label: str, value: float, low: float, high: float, whole: bool) -> float:
    """Of the values that such a slider can have."""
    value = min(max(check.number(label, float(value), -math.inf, math.inf), low), high)
    return float(round(value) if whole else value)


def number_box(label: str, value: float = 0, *, more: bool = False) -> Slider:
    """With no step, a slider has no track."""
    return Slider(label, value, 0, 1e6, 0, more=more)


@dataclass
class Choice(Control[Any]):
    """With `presets`, an option also sets other controls. If one option is "custom", the choice follows them too."""

    options: Sequence[Any]
    _: KW_ONLY
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if isinstance(self.options, str):
            raise TypeError(
                f"a choice takes (label, value, options); {self.label!r} has options={self.options!r}"
            )
        self.options = tuple(self.options)
        self.checked(self.label, self.value)
        super().__post_init__()

    @property
    def index(self) -> int:
        return self.options.index(self.value)

    @property
    def gives_away(self) -> Collection[str]:
        return [*self.tells, *self.implies(self.value)]

    def implies(self, option: str) -> Collection[str]:
        """The controls whose values are known from this option."""
        return self.presets.get(option, {}) if CUSTOM in self.options else ()

    def set(self, value: Any) -> None:
        """The page sends an option's text, and may still have been showing older ones."""
        self.value = next((option for option in self.options if value in (option, str(option))), self.value)

    def offer(self, options: Iterable[str], index: int = 0) -> None:
        self.options = tuple(options)
        self.value = self.options[index]

    def lead(self, controls: Mapping[str, Control[Any]]) -> None:
        """Set the other controls. The option that it started with brings back the values that they started with."""
        values = self.presets.get(self.value, {})
        if self.value == self.start:
            values = {name: controls[name].start for preset in self.presets.values() for name in preset}
        for name, value in values.items():
            controls[name].set(value)

    def follow(self, name: str, controls: Mapping[str, Control[Any]]) -> None:
        """Another control has changed."""
        if CUSTOM in self.options and any(name in values for values in self.presets.values()):
            matches = (
                option
                for option, values in self.presets.items()
                if all(controls[other].value == value for other, value in values.items())
            )
            self.value = next(matches, CUSTOM)

    def checked(self, name: str, value: Any) -> Any:
        if not isinstance(value, Hashable) or value not in self.options:
            raise ValueError(f"{name} must be one of {', '.join(map(repr, self.options))}, got {value!r}")
        return value

    def described(self) -> dict[str, Any]:
        return super().described() | {
            "kind": "choice",
            "value": str(self.value),
            "options": list(map(str, self.options)),
        }


@dataclass
class Readout:
    """`tells` names whatever else it would give away. While any of that is hidden, it shows "?"."""

    name: str
    _: KW_ONLY
    more: bool = False
    tells: Sequence[str] = ()
    label: str = ""  # on the screen, if that is not its name

    def __post_init__(self) -> None:
        self.tells = [self.tells] if isinstance(self.tells, str) else self.tells


class Button(NamedTuple):
    """It calls the method named `action`, of the lab or of its parts."""

    label: str
    action: str
    key: str = ""
    more: bool = False
    restarts: bool = False  # the lab, after that
    clock: str = ""  # "play" or "pause", if it starts or stops the ticks
    repeats: bool = False  # while its key is held
    asks: str = ""  # a question to which the user must first agree


PLAY = Button("Play", "resume", "p", clock="play")
STEP = Button("Step", "step", "s", clock="pause", repeats=True)
RESET = Button("Reset", "reset", "r", restarts=True)
# A game's Reset leaves its controls alone.
START_AGAIN = Button("Reset", "start_again", "r", restarts=True)
RESET_CONTROLS = Button("Reset controls too", "reset", restarts=True)
GAME_BUTTONS = PLAY, STEP, START_AGAIN, RESET_CONTROLS


@functools.lru_cache(256)
def _decimals(*values: float) -> int:
    return max(len(f"{value:.9f}".partition(".")[2].rstrip("0")) for value in values)
