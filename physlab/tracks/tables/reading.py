"""`read_track`: choose a run and its columns, and convert them. Whatever is in doubt is asked, not guessed."""

import re
import reprlib
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ... import checks as check
from ...checks import Floats
from ..advice import Advice, Setting
from ..track import Track
from .axes import apparent_gravity
from .cells import cell, number
from .names import METRES, SECONDS
from .remarks import Bearing, Remark
from .runs import POSITIONS, Run, find_runs
from .summaries import summary_lines
from .values import describe, read_values

Column = int | str | None


def read_track(
    source: Any,
    *,
    run: int | str | None = None,
    columns: Sequence[Column] | None = None,
    frame_rate: float | None = None,
    scale: float | None = None,
    y_down: bool = False,
) -> Track:
    """Read a path, an open file, bytes or pasted text. Runs and columns go by name, or by number from 1.

    `columns` is (t, x, y), or (t, y) for a drop; with None for t, each row is a frame. `frame_rate` is the rate
    of filming: it turns frame numbers into times, and rescales the times of slow motion.
    `scale` is metres for each unit of position in the file, whatever its header says.
    """
    runs = find_runs(source)
    names = [found.name for found in runs]
    if run is None and len(runs) > 1:
        raise ValueError(f"the file has {len(runs)} runs; choose one with run=: {_listed(names)}")
    chosen = runs[0 if run is None else _pick("run", run, names)]
    return make_track(chosen, columns, frame_rate, scale, y_down)


def make_track(
    run: Run, columns: Sequence[Column] | None, frame_rate: float | None, scale: float | None, y_down: bool
) -> Track:
    check.instance("y_down", y_down, bool)
    frame_rate = None if frame_rate is None else check.number("frame_rate", frame_rate, check.SMALLEST)
    scale = None if scale is None else check.number("scale", scale, check.SMALLEST)
    roles = _roles(run, columns)
    run = run.without(summary_lines(run.rows, roles))
    values = read_values(run, roles)
    found, skipped = dict(zip(roles, values.table.T, strict=True)), values.skipped
    unit_of = dict(zip(roles, values.units, strict=True))
    units = {METRES.get(unit_of[axis]) for axis in "xy" if axis in roles}
    if scale is None and None in units and units - {None, 1}:
        raise ValueError(
            Advice(
                "only one of x and y has a known unit: put it on both, or give its metres with ",
                Setting("scale"),
            )
        )
    notes = []
    if "t" not in roles:
        if frame_rate is None:
            raise ValueError(
                Advice("with no column of times, each row is a frame: give ", Setting("frame_rate"))
            )
        # By lines, so that a row which was skipped keeps its frame.
        gaps = np.diff([line for line, _ in run.rows]).tolist()
        found["t"] = np.subtract(values.lines, run.rows[0][0]) / min(gaps, default=1) / frame_rate
        notes.append(f"Each row is one frame, at {frame_rate:g} a second.")
    elif np.all(np.diff(found["t"]) < 0):
        found = {role: numbers[::-1] for role, numbers in found.items()}
    for role, column in roles.items():
        if role == "t":
            factor, how = _seconds_per_unit(run, column, unit_of[role], found["t"], frame_rate)
        else:
            factor, how = _metres_per_unit(run, column, unit_of[role], scale)
        if role == "y" and y_down:
            factor, how = -factor, f"{how}, turned to point up"
        found[role] = found[role] * factor
        notes.append(f"{role} is column {describe(run, column)}, {how}.")
    if remarks := {role: run.remarks[role] for role in roles if role in run.remarks and not unit_of[role]}:
        _refuse_doubtful_units(remarks, apparent_gravity(found["t"], found["y"]), frame_rate, scale)
    notes += _notes_on_the_rest(run, roles, skipped)
    left_out = len(skipped) + len(run.summaries)
    return Track(found["t"], found.get("x"), found["y"], run.name, left_out, tuple(notes))


def _notes_on_the_rest(run: Run, roles: dict[str, int], skipped: list[int]) -> Iterator[str]:
    spare = [n for n in range(len(run.titles)) if n not in roles.values()]
    if "x" not in roles:
        yield "There is no x, so this is a plain drop."
        unnamed = (n for n in spare if not run.titles[n])
        if filled := [str(n + 1) for n in unnamed if any(number(cell(row, n)) for row in run.rows[:99])]:
            yield f"Column {_first(10, filled)} has no heading, and was left out."
    axes = [describe(run, n) for n in spare if run.headings[n].role in ("x", "y", "height")]
    if axes and not run.has_neighbours:
        yield f"Column {_first(10, axes)} was left out."
    if run.summaries:
        lines = ", ".join(map(str, sorted(run.summaries)))
        yield f"Rows skipped as sums, means or the like of the others: {len(run.summaries)} (line {lines})."
    if skipped:
        lines = _first(10, [str(line) for line in skipped[:11]])
        yield f"Rows skipped for a missing number or as repeats: {len(skipped)} (line {lines})."


def _refuse_doubtful_units(
    remarks: dict[str, Remark], gravity: float, frame_rate: float | None, scale: float | None
) -> None:
    """A remark such as "Ruler marked in cm" may give the unit of a column that has none, or may not."""
    if 5 < gravity < 15:  # it falls as on Earth, so seconds and metres were right
        return
    for role, remark in remarks.items():
        if remark.bearing is Bearing.ASIDE and (role == "t" or gravity < 25):  # even feet would give 32
            continue
        doubt = f"line {remark.line} mentions {remark.unit!r}, which may be the unit of {role}: "
        if role == "t" and frame_rate is None:
            raise ValueError(Advice(doubt, "put the unit in its heading, or give ", Setting("frame_rate")))
        if role != "t" and scale is None:
            so = Setting("scale", METRES.get(remark.unit))
            raise ValueError(
                Advice(doubt, "if so, read it with ", so, ", or for metres with ", Setting("scale", 1))
            )


def _listed(names: Sequence[str]) -> str:
    return _first(30, [f"{n} {name[:60]!r}" if name else str(n) for n, name in enumerate(names, 1)])


def _first(count: int, texts: list[str]) -> str:
    return ", ".join(texts if len(texts) <= count else [*texts[:count], "..."])


def _pick(parameter: str, wanted: Any, names: Sequence[str]) -> int:
    if isinstance(wanted, str):
        key = wanted.strip().casefold()
        matches = [i for i, name in enumerate(names) if name.casefold() == key]
        # "Time" will do for "Time (s)", and a sheet's name for its only run.
        matches = matches or [
            i for i, name in enumerate(names) if re.split(r" ?[(\[,]", name.casefold())[0] == key
        ]
        if len(matches) == 1:
            return matches[0]
    elif isinstance(wanted, int | np.integer) and not isinstance(wanted, bool) and 1 <= wanted <= len(names):
        return int(wanted) - 1
    raise ValueError(f"{parameter} must pick exactly one of {_listed(names)}; got {reprlib.repr(wanted)}")


def _roles(run: Run, columns: Sequence[Column] | None) -> dict[str, int]:
    if columns is None:
        if run.roles:
            return {role: run.roles[role] for role in "txy" if role in run.roles}
        found = (
            f"the headings {_listed(run.titles)}"
            if any(run.titles)
            else f"no header and {len(run.titles)} columns"
        )
        cause = f"{run.doubt}. The file has {found}" if run.doubt else f"the file has {found}"
        raise ValueError(f"{cause}; say which are time, x and y with columns={_suggestions(run)}")
    if not isinstance(columns, tuple | list) or len(columns) not in (2, 3):
        raise ValueError(f"columns must be (t, x, y) or (t, y), got {reprlib.repr(columns)}")
    given = zip("txy" if len(columns) == 3 else "ty", columns, strict=True)
    roles = {
        role: _pick("columns", name, run.titles) for role, name in given if name is not None or role == "y"
    }
    if len(set(roles.values())) < len(roles):
        raise ValueError(f"columns must all differ, got {columns!r}")
    return roles


def _suggestions(run: Run) -> str:
    """Each known heading keeps its meaning, and the others fill the gaps in order."""

    def numbers(*roles: str | None) -> list[int]:
        return [n for role in roles for n, heading in enumerate(run.headings, 1) if heading.role == role]

    def filled(*meanings: tuple[str, ...]) -> tuple[int | None, ...]:
        named = [next(iter(numbers(*roles)), None) for roles in meanings]
        spare = (n for n in numbers(None, "position", "distance") if n not in named)
        return tuple(n or next(spare, None) for n in named)

    t, x, y = ("t", "frame"), ("x",), POSITIONS[1:3]
    choices = {f", such as columns={filled(t, x, y)}": filled(t, x, y)}
    choices[f", or columns={filled(t, y)} for a drop"] = filled(t, y)
    if not numbers(*t):
        choices[f". If there are no times, give columns={(None, *filled(x, y))} and frame_rate="] = filled(
            x, y
        )
    return "".join(text for text, columns in choices.items() if None not in columns)


def _seconds_per_unit(
    run: Run, column: int, unit: str, times: Floats, frame_rate: float | None
) -> tuple[float, str]:
    role = run.headings[column].role
    whole = len(times) > 1 and bool(np.all(times == times.round()))
    if role == "frame" or unit in ("frame", "frames") or (whole and not unit):
        if frame_rate is None:
            raise ValueError(
                Advice(
                    f"column {describe(run, column)} seems to count frames: give the video's frames a second with ",
                    Setting("frame_rate"),
                    " (1 if they are seconds, 1000 if milliseconds)",
                )
            )
        return 1 / frame_rate, f"in frames at {frame_rate:g} a second"
    if frame_rate is not None and len(times) > 1 and (gaps := np.diff(times)).min() > 0:
        one_frame = (
            gaps.sum()
            / np.round(gaps / np.median(gaps[gaps < 1.6 * np.quantile(gaps, 0.1, method="lower")])).sum()
        )
        how = f"rescaled so that its usual step, {one_frame:.4g}, is one frame at {frame_rate:g} a second"
        return 1 / (frame_rate * one_frame), how
    if unit and unit not in SECONDS:
        raise ValueError(f"column {describe(run, column)} is in {unit!r}, not a unit of time such as s or ms")
    return SECONDS.get(unit, 1), f"in {unit}" if unit else "with no unit, taken as seconds"


def _metres_per_unit(run: Run, column: int, unit: str, scale: float | None) -> tuple[float, str]:
    if scale is not None:
        return scale, f"at {scale:g} m to the unit"
    if unit in SECONDS or re.search(r"/|\d$", unit):
        raise ValueError(f"column {describe(run, column)} is not a length: x and y must be positions")
    if unit and unit not in METRES:
        raise ValueError(
            Advice(
                f"column {describe(run, column)} is in {unit!r}: give the metres in one of those with ",
                Setting("scale"),
                ", and with ",
                Setting("y_down", True),
                " if y counts down the picture",
            )
        )
    return METRES.get(unit, 1), f"in {unit}" if unit else "with no unit, taken as metres"
