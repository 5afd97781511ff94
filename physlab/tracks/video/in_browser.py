"""A film that the browser keeps and decodes. widgets/static/films.js is the other half.

Python has only the film's card, a small file with its times and size. So marks and results need no pictures.
"""

import contextlib
import importlib
import io
import json
from collections.abc import Callable
from typing import IO, Any

import numpy as np

from ... import checks as check
from ...libraries import IN_BROWSER
from . import opening
from .frames import small_size
from .jobs import CANNOT_WAIT, Job, NotYet, Progress, patiently
from .png import png

_CARD_START = b'{"physlab_film": 1,'
_GONE = "The film itself is not kept here. Your marks are: choose the same file again to see it."
_CODECS = {"hevc": "HEVC (H.265)", "avc": "a kind of H.264"}
_FAULTS = {
    "gone": _GONE,
    "insecure": "a browser opens films only on a secure page, and this one is not: use an address that starts "
    "with https://, in a tab of its own",
    "old": "this browser has no video decoder for a page to use: it takes Chrome 112, Safari 16.4, or Firefox 130 "
    "on a computer",
    "offline": "the reader of video files could not be fetched. Check the network, and choose the file again",
    "unreadable": "the browser could not read it. Is it a folder, or still being copied?",
    "empty": opening.EMPTY,
    "avi": "a browser cannot open an AVI file: save it as MP4, or open it where physlab is installed",
    "unknown": "this is not a kind of video that a browser opens (a photo, a sound file or a playlist, say): "
    "give a whole MP4, MOV or WebM file",
    "sound": opening.SOUND,
    "damaged": opening.CUT_OFF,
}


class BrowserFilm:
    def __init__(self, card: IO[bytes]) -> None:
        self.origin: IO[bytes] | str = card
        try:
            facts = json.load(card)
            self.key, self.seconds = str(facts["key"]), check.numbers("seconds", facts["seconds"])
            width, height = (check.count("size", side, 1, opening.MOST_PIXELS) for side in facts["size"])
            self.filmed_rate: float | None = opening.filmed_rate(facts["filmed_rate"])
        except (ValueError, LookupError, TypeError):
            raise ValueError(opening.CUT_OFF) from None
        self.size = width, height

    def full(self, index: int) -> np.ndarray:
        raise RuntimeError(CANNOT_WAIT)

    def small(self, index: int) -> np.ndarray:
        width, height = small_size(self.size)
        pixels = _films().picture(self.key, index, width, height) if IN_BROWSER else "gone"
        if pixels is None:
            raise NotYet
        if isinstance(pixels, str):
            raise ValueError(
                _GONE if pixels == "gone" else f"frame {index} cannot be read; {_FAULTS[pixels]}"
            )
        picture: np.ndarray = np.empty(3 * width * height, np.uint8)
        pixels.assign_to(picture)
        return check.read_only(picture.reshape(height, width, 3))

    def packed(self, picture: np.ndarray) -> bytes:
        return png(picture, effort=0)  # it crosses no network

    def close(self) -> None:
        """The browser lets a decoder go once it is idle."""


def is_a_card(file: IO[bytes]) -> bool:
    file.seek(0)
    start = file.read(len(_CARD_START))
    file.seek(0)
    return start == _CARD_START


def taken_in(source: str | bytes) -> Job[tuple[IO[bytes], bool]]:
    """The card of a film, given its blob's address or its bytes, and whether the browser will keep it."""
    with contextlib.closing(_films().offer(source, opening.MOST_FRAMES)) as film:
        facts = yield from _answer(film.describe(), "Opening the film")
        _check(facts)
        stored = yield from _answer(film.keep(), "Keeping the film in this browser")
    kept = {name: facts[name] for name in ("seconds", "size", "filmed_rate")}
    card = {"physlab_film": 1, "key": stored["key"]} | kept
    return io.BytesIO(json.dumps(card).encode()), stored["isKept"]


def forget(key: str) -> None:
    """Take a film out of the browser's storage."""
    if IN_BROWSER:
        _films().forget(key)


def _check(facts: dict[str, Any]) -> None:
    opening.check_size(*facts["size"])
    opening.check_length(len(facts["seconds"]), max(facts["seconds"], default=0))
    if not facts["canDecode"]:
        raise ValueError(
            f"this browser cannot decode {_CODECS.get(facts['codec'], 'its codec')}. On an iPhone or iPad, "
            "film again with Settings, Camera, Formats set to Most Compatible. Otherwise save it as H.264, "
            "with HDR off, or try another browser"
        )
    is_broken = facts["lacksFrames"] or opening.ends_early(facts["end"], facts["promisedEnd"])
    opening.check_whole(len(facts["seconds"]), is_broken)


def _answer(poll: Callable[[], str | None], doing: str) -> Job[Any]:
    def answered() -> Any:
        if (text := poll()) is None:
            raise NotYet
        return json.loads(text)

    answer = yield from patiently(answered, Progress(doing))
    if "fault" in answer:
        raise ValueError(_FAULTS[answer["fault"]])
    return answer


def _films() -> Any:
    return importlib.import_module("physlab_browser").films
