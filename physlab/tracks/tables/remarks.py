"""The units that a title, a comment or a footer gives, as in "All lengths in cm"."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from .cells import Row
from .names import ABOUT_THE_TABLE, METRES, ROLES, SECONDS, UNITS, plain

# "in", "foot" and "us" are everyday words too.
_UNIT = "|".join([*sorted(UNITS - {"in", "foot", "us", "frame"}), r"in(?=[)\]])"])
_MENTION = re.compile(rf"(?<![\w'])(?<!hh:)(?:{_UNIT})(?![\w/^]| per\b)")
_NAME = re.compile(r"\bMs\.? [A-Z]|^cm [A-Z]$")  # a teacher, or Tracker's centre of mass
_NUMBER_BEFORE = re.compile(r"\d[ -]?$")
_NUMBER_AFTER = re.compile(r"[)\]]?\s*(?:[:=]\s*-?\d|[,;]?\s*-?\d[\d.,]*$)")
_AXES = {"x": "x", "y": "y", "height": "y", "position": "xy", "distance": "xy"}


class Bearing(IntEnum):
    """How surely a remark speaks of the table's columns."""

    ASIDE = 0  # its unit has a number of its own, as in "30 cm ruler" or "Diameter (mm): 40"
    DOUBTFUL = 1  # "Ball toss (cm)"
    CLEAR = 2  # "All lengths in cm"


class Remark(NamedTuple):
    unit: str
    line: int
    bearing: Bearing


def stated_units(rows: Iterable[Row], earlier: dict[str, Remark]) -> dict[str, Remark]:
    """What rows of words say of t, x and y. The surest remark holds, and of those the latest."""
    remarks = [found for line, cells in rows for found in _remarks(line, " ".join(cells).strip()[:500])]
    return dict(sorted([*earlier.items(), *remarks], key=lambda found: found[1].bearing))


def _remarks(line: int, written: str) -> Iterator[tuple[str, Remark]]:
    text, start = plain(_NAME.sub("", written)), 0
    subject: list[str] = []
    for mention in _MENTION.finditer(text):
        unit, before, after = mention[0], text[start : mention.start()], text[mention.end() :]
        start = mention.end()
        subject = re.findall(r"[^\W\d_]+", re.split(r"[.;] |\d", before)[-1]) or subject
        if _NUMBER_BEFORE.search(before) or _NUMBER_AFTER.match(after):
            bearing = Bearing.ASIDE
        elif subject and all(word in ROLES or word in ABOUT_THE_TABLE for word in subject):
            bearing = Bearing.CLEAR
        else:
            bearing = Bearing.DOUBTFUL
        for axis in _axes(unit, subject, bearing is Bearing.CLEAR):
            yield axis, Remark(unit, line, bearing)


def _axes(unit: str, subject: list[str], is_clear: bool) -> str:
    """Which of t, x and y a unit is for. A doubtful one matters only if it is a likely rival to s or m."""
    roles = {ROLES.get(word, "") for word in subject}
    if "other" in roles and not roles & {"t", *_AXES}:  # as in "error in mm"
        return ""
    if unit in SECONDS or unit == "frames":
        return "t" if is_clear or SECONDS.get(unit) == 1e-3 else ""
    if not is_clear:
        return "" if METRES.get(unit) == 1 else "xy"
    return "".join(_AXES.get(role, "") for role in roles) or "xy"
