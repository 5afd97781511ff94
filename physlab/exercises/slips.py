"""Plain words for the errors that a beginner meets in typing a formula."""

import re
from types import TracebackType
from typing import Any

import sympy as sp
from IPython.core.getipython import get_ipython

from ..student_code import their_line

POWER = "Write a power with **, as in v**2. In Python, ^ means something else."
_SYMPYS_OWN = "Use SymPy's own, such as sp.sqrt, sp.sin, sp.atan and sp.log."
_NUMPYS_COMPLAINT = re.compile(
    r"of type (\w+) which has no callable|'(\w+)' object has no attribute '(?:hypot|arctan2)'"
)


def is_about_a_power(error: str) -> bool:
    return "operand type(s) for ^" in error or "ufunc 'bitwise_xor'" in error


def _advice(error: str) -> str:
    if is_about_a_power(error):
        return POWER
    if "Cannot convert expression to float" in error:
        return f"A symbol is not a number, so the functions of math cannot take it. {_SYMPYS_OWN}"
    if (kind := _NUMPYS_COMPLAINT.search(error)) and hasattr(sp, kind[1] or kind[2]):
        return f"A symbol is not a number, so the functions of NumPy cannot take it. {_SYMPYS_OWN}"
    if "Cannot round symbolic expression" in error:
        return "A symbol is not a number, so a formula cannot be rounded. Leave out round."
    return ""


def explain_in_notebook() -> None:
    """A formula is built before `check` is called, so only the notebook sees its error."""
    shell = get_ipython()
    if shell and not shell.custom_exceptions:  # there is room for one handler, and the user's own comes first
        shell.set_custom_exc((TypeError, AttributeError), _show)


def _show(shell: Any, kind: type, error: Any, traceback: TracebackType, tb_offset: int | None = None) -> None:
    if advice := _advice(str(error)):
        lines = [advice, their_line(error).removeprefix("in <module>, ")]
        error._render_traceback_ = lambda: lines
    shell.showtraceback((kind, error, traceback), tb_offset=tb_offset, running_compiled_code=True)
