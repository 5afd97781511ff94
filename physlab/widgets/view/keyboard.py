"""The keys that are down, and which of them a game uses: the page leaves those to it, and a phone shows them."""

import reprlib
import string
from collections.abc import Iterable, Iterator, Set
from typing import Any

_WORDS = "left", "up", "down", "right", "space", "enter", "shift"
NAMES = *_WORDS, *string.ascii_lowercase, *string.digits
_ANY = "*"


class Keys(set[str]):
    """A set that notes what it is asked."""

    def __init__(self, names: Iterable[str] = (), asked: set[Any] | None = None) -> None:
        super().__init__(names)
        self._asked = set() if asked is None else asked

    def __contains__(self, name: object) -> bool:
        self._asked.add(name)
        return super().__contains__(name)

    def __iter__(self) -> Iterator[str]:
        self._asked.add(_ANY)
        return super().__iter__()

    def __and__(self, names: Set[object]) -> set[str]:
        self._asked.update(names)
        return super().__and__(names)

    __rand__ = __and__  # type: ignore[assignment]

    def __repr__(self) -> str:
        return repr(set(self))


class Keyboard:
    def __init__(self) -> None:
        self.held: set[str] = set()
        self._asked: set[Any] = set()
        self._waiting: set[str] = set()
        self._is_read = False
        self.forget_tick()

    def hear(self, held: Iterable[str], tapped: Iterable[str]) -> None:
        self.held = set(held)
        self._waiting |= set(tapped)

    def tick(self) -> None:
        """A tap lasts for one tick, however short it was."""
        self._tapped, self._waiting = Keys(self._waiting, self._asked), set()
        self.down = Keys(self.held | self._tapped, self._asked)

    def forget_tick(self) -> None:
        self.down, self._tapped = Keys((), self._asked), Keys((), self._asked)

    def read(self, tapped: bool) -> Keys:
        self._is_read = True
        return self._tapped if tapped else self.down

    def described(self) -> dict[str, Any] | None:
        """For the page: the keys that the game has asked about so far, and whether it may use any other."""
        if not self._is_read:
            return None
        return {
            "names": [name for name in NAMES if name in self._asked],
            "any": _ANY in self._asked or not self._asked,
        }


def key_names(keys: Any) -> frozenset[str]:
    keys = list(keys) if isinstance(keys, Iterable) and not isinstance(keys, str) else [keys]
    for key in keys:
        if not isinstance(key, str) or not (key in _WORDS or len(key.strip()) == 1):
            raise ValueError(
                f"keys must list {', '.join(_WORDS)}, letters or digits, got {reprlib.repr(key)}"
            )
    return frozenset(key.lower() for key in keys)
