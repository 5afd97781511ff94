"""A notebook for reading: pictures in place of views, and its questions blank or solved."""

import html
import re
from itertools import pairwise
from typing import Any

import nbformat
from nbformat.v4 import new_markdown_cell, new_output

from ..exercises.course import EXERCISES, answer_key
from ..verdicts import Call, calls
from ..widgets.view.saved import WIDGET_TYPE, in_print
from .trust import shipped_lessons

_FOLD = re.compile(r"(?s)<details[^>]*>\s*<summary>Show the (?:answer|result)</summary>.*?</details>")
_RECAP = re.compile(r"(?m)^#+ Recap\n+(?:- .*\n*)+")
_LEFT_OUT = "<p><em>Run this cell to see its result.</em></p>"
_SET_UP = re.compile(r"(?m)^(?:import .*|from \S+ import [^(\n]*|[\w, ]+ = (?:\w+\.)?[sS]ymbols?\(.*\))$")


def for_reading(notebook: Any, solutions: bool) -> Any:
    cells, answers = [], ["progress"]
    for cell in notebook.cells if solutions else _unanswered(notebook.cells):
        if cell.cell_type != "code":
            cells.append(cell)
        elif checks := [call for call in calls(cell.source) if call.method == "check"]:
            answers += re.findall(r"(?m)^def (\w+)", cell.source)
            for name in (call.given for call in checks if call.given and not solutions):
                defines = re.compile(rf"(?m)^(?:def {name}\(|{name} *=(?!=))").search
                earlier = [each for each in cells if each.cell_type == "code" and defines(each.source)]
                if earlier and not defines(cell.source):  # the answer stands in a cell of its own
                    earlier[-1].source, earlier[-1].outputs = (
                        "\n".join(_SET_UP.findall(earlier[-1].source)),
                        [],
                    )
            cells += _exercise(cell, checks, solutions)
        elif not re.search(r"\b(?:hint|solution)\(", cell.source):
            gives_away = any(re.search(rf"\b{name}\b", cell.source) for name in answers)
            outputs = _left_out(cell) if gives_away else cell.outputs
            cell.outputs = list(filter(None, map(_still, outputs)))
            cells.append(cell)
    notebook.cells, notebook.metadata = cells, {k: v for k, v in notebook.metadata.items() if k != "widgets"}
    return notebook


def _unanswered(cells: list[Any]) -> list[Any]:
    """Without the Predicts' answers, or the recap that repeats them. All the code stays, since cells may need it."""
    untouched = {
        (question.source, lab.source): lab.outputs
        for lesson in shipped_lessons()
        for question, lab in _predictions(nbformat.reads(lesson.decode(), 4).cells)
    }
    # A lab is saved as it was left, so the picture of one that was tried would tell.
    for question, lab in (predictions := _predictions(cells)):
        lab.outputs = untouched.get((question.source, lab.source), lab.outputs)
    for cell in cells:
        is_answer = "answer" in cell.metadata.get("tags", [])
        if cell.cell_type != "code":
            cell.source = "" if is_answer else _FOLD.sub("", cell.source)
            cell.source = _RECAP.sub("", cell.source) if predictions else cell.source
        elif is_answer:
            cell.outputs = _left_out(cell)
        elif any(map(_is_folded, cell.outputs)):
            cell.outputs = [output for output in cell.outputs if not _is_folded(output)] + _left_out(cell)
    return [cell for cell in cells if cell.source.strip()]


def _left_out(cell: Any) -> list[Any]:
    """What stands in for its result, so that the code does not seem to do nothing."""
    return [new_output("display_data", {"text/html": _LEFT_OUT})] if cell.outputs else []


def _predictions(cells: list[Any]) -> list[tuple[Any, Any]]:
    """Each Predict, with the code cell that tries it."""
    return [(ask, cell) for ask, cell in pairwise(cells) if "**Predict" in ask.source and "outputs" in cell]


def _is_folded(output: Any) -> bool:
    return bool(_FOLD.search(output.get("data", {}).get("text/markdown", "")))


def _exercise(cell: Any, checks: list[Call], solutions: bool) -> list[Any]:
    """Built afresh, so that nothing that was typed into the cell survives but its imports and symbols."""
    if solutions and not all(call.number in EXERCISES for call in checks):
        return [cell]  # a teacher's own, as they solved it
    lines, reasons, cell.outputs = [] if solutions else _SET_UP.findall(cell.source), [], []
    for _, number, owner, given in checks:
        code, verdict, why = answer_key(number) if number in EXERCISES else ("", "", "")
        name = given or "answer"
        heading = re.match(r"def (\w+)\(.*:", code) or re.search(
            rf"(?m)^def ({name})\([^)]*\)[^:\n]*:", cell.source
        )
        name = heading[1] if heading else "answer" if code else name
        lines.append(
            code if solutions else f"{heading[0]}\n    return ...\n\n" if heading else f"{name} = ..."
        )
        lines.append(f'check("{number}", {name})' if number else f"{owner}.check({name})")
        if solutions:
            cell.outputs.append(new_output("stream", text=verdict))
            reasons.append(new_markdown_cell(f"**Why.** {why}"))
    cell.source = "\n".join(lines)
    return [cell, *reasons]


def _still(output: Any) -> Any:
    data = output.get("data", {})
    if data.pop(WIDGET_TYPE, None) and "image/png" not in data:
        return None
    if "image/png" in data:
        picture, about = html.escape(data.pop("image/png")), html.escape(data.get("text/plain", ""))
        data["text/html"] = f'<img alt="{about}" src="data:image/png;base64,{picture}">'
    if "text/html" in data:
        data["text/html"] = in_print(data)
    return output
