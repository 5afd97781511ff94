"""Runs a student's answer on each case, and says what went wrong."""

import base64
import html
import inspect
import reprlib
from dataclasses import dataclass
from typing import Any

import numpy as np
import sympy as sp

from ..widgets.base import palette
from ..widgets.base.figure import Graph, arrow
from .exercise import Exercise

_SHOWN = 3
CORRECT, NOT_YET, NOT_TRIED = "correct", "not yet", "not tried"
_COLORS = {CORRECT: palette.VELOCITY, NOT_YET: palette.FORCE, NOT_TRIED: palette.IDEAL}
Outcome = np.ndarray | str  # numbers, or what came instead


@dataclass(frozen=True, repr=False)
class Feedback:
    """What `check` found."""

    passed: bool
    text: str
    _picture: Graph | None = None
    _tried: bool = True

    @property
    def status(self) -> str:
        if self.passed:
            return CORRECT
        return NOT_YET if self._tried else NOT_TRIED

    def __repr__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        return self.passed

    def _repr_html_(self) -> str:
        color = _COLORS[self.status]
        text = html.escape(self.text).replace("\n", "<br>")
        # As code, so that a student's dollar signs are not taken for maths.
        page = (
            f'<div style="border-left: 4px solid {color}; padding-left: 8px"><code '
            f'style="background: none">{text}</code></div>'
        )
        if self._picture:
            data = base64.b64encode(self._picture._repr_png_()).decode()
            page += f'<img alt="{self._picture!r}" width="600" src="data:image/png;base64,{data}">'
        return page


def mark(number: str, exercise: Exercise, answer: Any) -> Feedback:
    untried = Feedback(
        False, f'Exercise {number}: not tried yet. For help, run hint("{number}").', _tried=False
    )
    if answer is Ellipsis or answer is None:
        return untried
    if problem := _wrong_kind(exercise, answer):
        return Feedback(False, f"Exercise {number}: not yet. {problem}")
    cases = [*exercise.cases, *exercise.special]
    expected, actual = (_outcomes(exercise, given, cases) for given in (exercise.build(), answer))
    if all(isinstance(outcome, str) and outcome == "..." for outcome in actual):
        return untried
    failed = [i for i in range(len(cases)) if not _same(exercise, expected[i], actual[i])]
    if not failed:
        return Feedback(
            True,
            f"Exercise {number}: correct" + (f" on all {len(cases)} inputs." if exercise.inputs else "."),
        )

    count = f" {len(failed)} of {len(cases)} inputs failed." if exercise.inputs else ""
    lines = [f"Exercise {number}: not yet.{count}"]
    lines += _diagnose(exercise, actual, [cases[i] for i in failed])
    for i in failed[:_SHOWN]:
        given = ", ".join(f"{name}={value:g}" for name, value in zip(exercise.names, cases[i], strict=True))
        lines.append(
            f"{given + ': expected' if given else 'Expected'} {_text(expected[i])}, got {_text(actual[i])}"
        )
    return Feedback(
        False,
        "\n".join(lines),
        _picture(expected[failed[0]], actual[failed[0]]) if exercise.draw_vectors else None,
    )


def _unwrapped(formula: Any) -> Any:
    """The formula inside what `sp.solve` and its kin return."""
    if isinstance(formula, dict):
        formula = list(formula.values())
    if isinstance(formula, list | tuple | sp.FiniteSet) and len(formula) == 1:
        return _unwrapped(next(iter(formula)))
    return formula.rhs if isinstance(formula, sp.Eq) else formula


def _wrong_kind(exercise: Exercise, answer: Any) -> str:
    if exercise.function:
        try:
            inspect.signature(answer).bind(*exercise.names)
        except (TypeError, ValueError):
            return f"Pass the function itself, with no brackets after it. It takes ({', '.join(exercise.names)})."
    elif isinstance(answer, str):
        return "Write the answer without quotation marks."
    elif strangers := {str(symbol) for symbol in getattr(_unwrapped(answer), "free_symbols", ())} - set(
        exercise.names
    ):
        return (
            f"The answer should use {', '.join(exercise.names) or 'numbers'} only, but has "
            f"{', '.join(sorted(strangers))}."
        )
    return ""


def _outcomes(exercise: Exercise, answer: Any, cases: list[tuple[float, ...]]) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for case in cases:
        try:
            with np.errstate(all="ignore"):
                value = answer(*case) if exercise.function else _unwrapped(answer)
            if not exercise.function and hasattr(value, "subs"):
                # By name, since symbols with other assumptions are other symbols to SymPy.
                value = value.doit().subs({s: case[exercise.names.index(str(s))] for s in value.free_symbols})
        except Exception as error:  # the student's code may raise anything
            outcomes.append(f"{type(error).__name__}: {error}"[:200])
        else:
            outcomes.append(_as_numbers(value))
    return outcomes


def _as_numbers(value: Any) -> Outcome:
    if value is Ellipsis:
        return "..."
    if value is None:
        return "None (is a return missing?)"
    try:
        return reprlib.repr(value) if isinstance(value, str) else np.array(value, dtype=float).ravel()
    except (TypeError, ValueError, OverflowError):
        return reprlib.repr(value)


def _same(exercise: Exercise, expected: Outcome, actual: Outcome) -> bool:
    if isinstance(expected, str) or isinstance(actual, str):
        return False
    return expected.shape == actual.shape and np.allclose(actual, expected, exercise.tolerance, 1e-9)


def _diagnose(exercise: Exercise, actual: list[Outcome], failed: list[tuple[float, ...]]) -> list[str]:
    if all(case in exercise.special for case in failed):
        return list(dict.fromkeys(exercise.special[case] for case in failed))
    for message, change in exercise.mistakes.items():
        mistaken = _outcomes(exercise, exercise.build(change), list(exercise.cases))
        if all(_same(exercise, theirs, ours) for theirs, ours in zip(mistaken, actual, strict=False)):
            return [message]
    return []


def _text(outcome: Outcome) -> str:
    if isinstance(outcome, str):
        return outcome
    numbers = ", ".join(f"{value:z.5g}" for value in outcome[:6])
    return numbers if outcome.size == 1 else f"({numbers})"


def _picture(expected: Any, actual: Any) -> Graph | None:
    if isinstance(actual, str) or actual.size != 2 or not 0 < np.abs([expected, actual]).max() < 1e100:
        return None
    graph, reach = (
        Graph("The expected vector and yours, for the first failed input.", "x", "y"),
        np.abs([expected, actual]).max(),
    )
    for vector, color, style, label in (
        (expected, palette.IDEAL, "--", "expected"),
        (actual, palette.VELOCITY, "-", "yours"),
    ):
        graph.axes.plot(*arrow((0, 0), vector, reach / 8).T, style, color=color, linewidth=3, label=label)
    graph.axes.set(xlim=(-3.2 * reach, 3.2 * reach), ylim=(-1.1 * reach, 1.1 * reach), aspect="equal")
    return graph
