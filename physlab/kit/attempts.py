"""The verdicts that stand in one saved notebook. It is never run."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..exercises.working import holds
from ..verdicts import FINGERPRINT_KEY, HEADING, NOT_RUN, NOT_TRIED, NOT_YET, calls, fingerprint

_BLANK = re.compile(r"(?m)(?:^(\w+) *=|\breturn)[ \t]*\.\.\.[ \t]*(?:#.*)?$(?![\s\S]*^\1 *=)")
# A line of code such as moon.check(answer), and no sentence that mentions one.
_CHECK_LINE = re.compile(r"""(?m)^(?:\w+ *= *|print\()?(?:[\w.\[\]"']+\.)?check\(.*[(),][ \t]*(?:#.*)?$""")


class Attempt(NamedTuple):
    called: str  # what the cell's source calls the exercise, if it is there
    name: str  # what its output does
    verdict: str


def attempts(cells: list[dict[str, Any]]) -> Iterator[Attempt]:
    code = ["".join(cell["source"]) if cell["cell_type"] == "code" else "" for cell in cells]
    for end, cell in enumerate(cells, 1):
        yield from _in_code(cell, code[:end], code[end:]) if cell["cell_type"] == "code" else _in_text(cell)


def _in_text(cell: dict[str, Any]) -> Iterator[Attempt]:
    """One stray key turns an exercise's cell into Markdown, and its verdict is then lost."""
    source = re.sub(r"(?s)(```|~~~).*?\1", "", "".join(cell["source"]))  # a teacher's example
    source = re.sub(r"\A#+ ", "", source)  # the keys 1 to 6 also make its first line a heading
    for called in _checked("\n".join(_CHECK_LINE.findall(source))):
        yield Attempt(called, "", NOT_TRIED if _BLANK.search(source) else NOT_RUN)


def _in_code(cell: dict[str, Any], down_to_it: list[str], below: list[str]) -> Iterator[Attempt]:
    source, outputs = "".join(cell["source"]), cell.get("outputs", [])
    checks = _checked(source)
    is_blank, unanswered = bool(_BLANK.search(source)), list(checks)
    # A student may have put a call for help in place of the check, and left their answer above it.
    is_answered = not is_blank and re.search(r"(?m)^(?:def |\w+ *=)", source)
    for call in calls(source):
        if (called := call.number or call.owner) not in checks:
            yield Attempt(called, "", NOT_RUN if is_answered else NOT_TRIED)
    for name, verdict, record in _saved_verdicts(outputs):
        if record.get(FINGERPRINT_KEY):
            is_stale = not holds(record, down_to_it, below)
        else:  # only an answer that has replaced the blank since is seen to be new
            is_stale = verdict == NOT_TRIED and not is_blank
        if is_stale:
            verdict = NOT_TRIED if is_blank else NOT_RUN
        called = name if name in unanswered else unanswered[0] if len(checks) == len(unanswered) == 1 else ""
        unanswered = [call for call in unanswered if call != called] if called else []
        yield Attempt(called, name, verdict)
    errors = [output for output in outputs if output["output_type"] == "error"]
    verdict = NOT_YET if errors and not _is_edited_since(errors[0], source) else NOT_RUN
    for called in unanswered:
        if is_blank or errors or cell.get("execution_count") is None or called[0].isdigit():
            yield Attempt(called, "", NOT_TRIED if is_blank else verdict)


def _checked(source: str) -> list[str]:
    return list(dict.fromkeys(call.number or call.owner for call in calls(source) if call.method == "check"))


def _saved_verdicts(outputs: list[dict[str, Any]]) -> list[tuple[str, str, dict[str, Any]]]:
    """Each one's exercise, verdict and record. A printed one has no record, so it gives way to one that has."""
    found = []
    for output in outputs:
        texts = "".join(output.get("text", "")).splitlines()
        texts.append("".join(output.get("data", {}).get("text/plain", "")))
        headings = filter(None, map(HEADING.match, texts))
        found += [(heading[1], heading[2], output.get("metadata", {})) for heading in headings]
    recorded = {name for name, _, record in found if FINGERPRINT_KEY in record}
    return [
        (name, verdict, record)
        for name, verdict, record in found
        if FINGERPRINT_KEY in record or name not in recorded
    ]


def _is_edited_since(error: dict[str, Any], source: str) -> bool:
    """An error has no fingerprint, but its traceback quotes the cell's lines, with their numbers."""
    parts = [re.sub(r"\x1b\[[\d;]*m", "", part) for part in error.get("traceback", [])]
    ours = [part for part in parts if re.match(r"\s*Cell In\[", part)]
    ours = [part for part in ours if part.partition("]")[0] == ours[0].partition("]")[0]]
    quoted = re.findall(r"(?m)^[ >-]*(\d{1,9}) (.*)", "\n".join(ours))
    quoted = quoted or re.findall(r", line (\d{1,9})\n(.*)", "".join(ours))  # a SyntaxError's form
    lines = dict(enumerate(re.sub(r"\A\s*\n", "", source).split("\n"), 1))
    return any(
        fingerprint(text) != fingerprint(lines.get(int(number), ""))
        for number, text in quoted
        if "get_ipython()" not in text  # IPython's own wording of a line with % or !
    )
