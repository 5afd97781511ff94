"""The keys that are down, and which of them a game uses: the page leaves those to it, and a phone shows them."""

import difflib
import functools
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


class _Key(str):
    """A name that a loop is given. It is equal to what any string is, and notes how a game spells it."""

    spellings: set[str]
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        if type(other) is str and _meant(other) == str(self):
            self.spellings.add(other)
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other


class Keys(set[str]):
    """A set that notes what it is asked, and refuses a question whose answer could only be no."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        super().__init__(names)
        self.asked: set[str] = set()
        self.spellings: set[str] = set()

    def __contains__(self, name: object) -> bool:
        self.asked.add(_known(name))
        return super().__contains__(name)

    def __iter__(self) -> Iterator[str]:
        self.asked.add(_ANY)
        return map(self._key, super().__iter__())

    def _key(self, name: str) -> _Key:
        key = _Key(name)
        key.spellings = self.spellings
        return key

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
        self._spellings: set[str] = set()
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
        self.down: Keys = Keys(down)
        self.tapped: Keys = Keys(tapped)
        self.released: Keys = Keys(released)
        for keys in self.down, self.tapped, self.released:
            keys.asked, keys.spellings = self._asked, self._spellings

    def slip(self) -> str:
        """A notice of a key that has met only a wrong name. An error would stop `key in ("W", "w")`, which works."""
        wrong = [name for name in self._spellings if _meant(name) not in self._spellings]
        return f"No key is called {min(wrong)!r}. Did you mean {_meant(min(wrong))!r}?" if wrong else ""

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


@functools.lru_cache(256)
def _meant(name: str) -> str:
    """Our name for a key that is spelt as a browser or a beginner spells it."""
    plain = name.lower().removeprefix("key").replace("arrow", "").removeprefix("digit")
    return _OTHER_NAMES.get(plain, plain)


def _known(name: Any) -> str:
    """A name that static/input.js can send."""
    if isinstance(name, str) and (name in _WORDS or (len(name) == 1 and name == name.lower().strip())):
        return name
    close = difflib.get_close_matches(_meant(str(name)[:40]), NAMES, 1, 0.7)
    guess = f" Did you mean {close[0]!r}?" if close else ""
    raise ValueError(
        f"no key is called {reprlib.repr(name)}.{guess} "
        f"The keys are {', '.join(map(repr, _WORDS))}, 'a' to 'z' and '0' to '9'"
    )
