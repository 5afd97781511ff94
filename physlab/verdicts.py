"""How an exercise's verdict is worded in a saved notebook, so that `physlab mark` can read it back."""

import hashlib
import re

CORRECT, NOT_YET, NOT_RUN, NOT_TRIED = "correct", "not yet", "not run", "not tried"
HEADING = re.compile(rf"Exercise (.+?): ({CORRECT}|{NOT_YET}|{NOT_TRIED})\b")
FINGERPRINT_KEY = "physlab_cell"  # in the metadata of a verdict's output


def heading(name: str, verdict: str) -> str:
    return f"Exercise {name}: {verdict}"


def fingerprint(source: str) -> str:
    """Tells whether a cell was edited after it ran. Comments and spaces do not count."""
    return hashlib.sha256(re.sub(r"#.*|\s", "", source).encode(errors="replace")).hexdigest()[:12]
