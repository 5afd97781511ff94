"""The keys that are down, and which of them a game uses: the page leaves those to it, and a phone shows them."""

import difflib
import reprlib
import string
from collections.abc import Callable, Iterable, Iterator
from typing import Any

_WORDS = "left", "up", "down", "right", "space", "enter", "shift"
NAMES = *_WORDS, *string.ascii_lowercase, *string.digits
_ANY = "*"
_OTHER_NAMES = {" ": "space", "return": "enter"}


def _asking(method: Callable[[Any, Any], Any]) -> Callable[["Keys", Any], Any]:
    """A set's method that asks about several keys at once."""

    def ask(keys: "Keys", names: Any) -> Any:
        names = {names} if isinstance(names, str) else set(names)
        keys.asked.update(map(_known, names))
        return method(keys, names)

    return ask


class Keys(set[str]):
    """A set that notes what it is asked, and refuses a question whose answer could only be no."""

    def __init__(self, names: Iterable[str] = (), asked: set[str] | None = None) -> None:
        super().__init__(names)
        self.asked = set() if asked is None else asked

    def __contains__(self, name: object) -> bool:
        self.asked.add(_known(name))
        return super().__contains__(name)

    def __iter__(self) -> Iterator[str]:
        self.asked.add(_ANY)
        return super().__iter__()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str):
            raise TypeError(f"several keys can be down at once, so ask with `in`: {other!r} in screen.keys")
        return super().__eq__(other)

    __and__ = __rand__ = intersection = _asking(set.intersection)  # type: ignore[assignment]
    __ge__ = issuperset = _asking(set.issuperset)
    isdisjoint = _asking(set.isdisjoint)

    def __repr__(self) -> str:
        return repr(set(self))


class Keyboard:
    def __init__(self) -> None:
        self.held: set[str] = set()
        self._asked: set[str] = set()
        self._waiting: set[str] = set()
        self._is_read = False
        self.forget_tick()

    def hear(self, held: Iterable[str], tapped: Iterable[str]) -> None:
        self.held = set(held)
        self._waiting |= set(tapped)

    def tick(self) -> None:
        """A tap lasts for one tick, however short it was, and its release comes in the next."""
        tapped, self._waiting = self._waiting, set()
        stayed_down = self.held - tapped
        self._show(self.held | tapped, tapped, released=set(self.down) - stayed_down)

    def forget_tick(self) -> None:
        self._show((), (), ())

    def _show(self, down: Iterable[str], tapped: Iterable[str], released: Iterable[str]) -> None:
        self.down: Keys = Keys(down, self._asked)
        self.tapped: Keys = Keys(tapped, self._asked)
        self.released: Keys = Keys(released, self._asked)

    def read(self) -> "Keyboard":
        """For a game, which from now on runs only while it has the keys."""
        self._is_read = True
        return self

    def described(self) -> dict[str, Any] | None:
        """For the page: the keys that the game has asked about so far, and whether it may use any other."""
        if not self._is_read:
            return None
        return {
            "names": [name for name in NAMES if name in self._asked],
            "any": _ANY in self._asked or not self._asked,
        }


def key_names(keys: Any) -> frozenset[str]:
    """Those that a program holds down. It may write a letter as a capital."""
    keys = list(keys) if isinstance(keys, Iterable) and not isinstance(keys, str) else [keys]
    return frozenset(_known(key.lower() if isinstance(key, str) and len(key) == 1 else key) for key in keys)


def _known(name: Any) -> str:
    """A name that static/input.js can send."""
    if isinstance(name, str) and (name in _WORDS or (len(name) == 1 and name == name.lower().strip())):
        return name
    plain = str(name)[:40].lower().removeprefix("key").replace("arrow", "").removeprefix("digit")
    close = difflib.get_close_matches(_OTHER_NAMES.get(plain, plain), NAMES, 1, 0.7)
    guess = f" Did you mean {close[0]!r}?" if close else ""
    raise ValueError(
        f"no key is called {reprlib.repr(name)}.{guess} "
        f"The keys are {', '.join(map(repr, _WORDS))}, 'a' to 'z' and '0' to '9'"
    )
