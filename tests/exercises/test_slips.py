"""In a notebook, a slip in typing a formula gets a plain hint."""

import nbformat
import pytest
from nbclient import NotebookClient

SLIPS = {
    "math.sqrt(2 * g * h)": "functions of math cannot take it. Use SymPy's own, such as sp.sqrt",
    "np.sqrt(2 * g * h)": "functions of NumPy cannot take it. Use SymPy's own, such as sp.sqrt",
    "np.arctan(sp.sin(g))": "functions of NumPy",
    "np.hypot(g, h)": "functions of NumPy",
    "g ^ 2 + h": "Write a power with **",
    "(g * h) ^ 0.5": "Write a power with **",
    "round(g / h, 2)": "Leave out round",
}
OTHER_ERRORS = ["np.sqrt(None)", "g.nothing", "len(g)"]


@pytest.mark.slow
def test_a_slip_gets_a_hint_and_other_errors_are_shown_as_ever():
    def cells(formulas):
        return [f"answer = {formula}" for formula in formulas]

    set_up = 'import math, numpy as np, sympy as sp\ng, h = sp.symbols("g h")'
    sources = [set_up, *cells(OTHER_ERRORS), "import physlab.exercises", *cells([*OTHER_ERRORS, *SLIPS])]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, allow_errors=True).execute()
    errors = [output.traceback for cell in notebook.cells for output in cell.outputs]
    count = len(OTHER_ERRORS)
    for before, after in zip(errors[:count], errors[count : 2 * count], strict=True):
        assert len(before) == len(after) and before[-1] == after[-1]
    for (formula, words), (advice, line) in zip(SLIPS.items(), errors[2 * count :], strict=True):
        assert words in advice and line == f"line 1: answer = {formula}"
