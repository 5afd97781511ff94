"""How an exercise's calls and verdicts are worded in a saved notebook, so that the commands can read them."""

import hashlib
import re
from typing import NamedTuple

CORRECT, NOT_YET, NOT_RUN, NOT_TRIED = "correct", "not yet", "not run", "not tried"
# The verdict is the last of these words on its line, since a name may hold them too.
HEADING = re.compile(rf"Exercise (.+): ({CORRECT}|{NOT_YET}|{NOT_TRIED})\b")
# In the metadata of a verdict's output: the fingerprints of its cell, and of the code that its answer came from.
FINGERPRINT_KEY, WORKING_KEY = "physlab_cell", "physlab_working"
# check("1.3", answer) for the course's, and moon.check(answer) for a teacher's.
_CALL = re.compile(
    r"""(?<![\w.])(?:(?P<owner>\w[\w.\[\]"']{0,200})\.)?(?P<method>check|hint|solution)\("""
    r"""\s*(?:["']?(?P<number>\d+\.\d+)["']?\s*(?P<end>[,)]))?\s*(?:(?P<given>[A-Za-z_]\w*)\s*\))?"""
)


class Call(NamedTuple):
    method: str
    number: str  # of one of the course's exercises, or else ""
    owner: str  # the variable that holds a teacher's exercise
    given: str  # the answer's name, if it has one


def calls(source: str) -> list[Call]:
    """Each call of check, hint or solution in a cell, comments aside."""
    found = []
    for call in _CALL.finditer(re.sub("#.*", "", source)):
        is_an_answer = call["method"] == "check" and call["end"] == ")"  # as in moon.check(1.62)
        number = "" if is_an_answer else call["number"] or ""
        if number or call["owner"]:
            found.append(Call(call["method"], number, call["owner"] or "", call["given"] or ""))
    return found


def heading(name: str, verdict: str) -> str:
    return f"Exercise {name}: {verdict}"


def fingerprint(source: str) -> str:
    """Tells whether a cell was edited after it ran. Comments and spaces do not count."""
    return hashlib.sha256(re.sub(r"#.*|\s", "", source).encode(errors="replace")).hexdigest()[:12]
