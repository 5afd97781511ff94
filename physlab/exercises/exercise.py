"""An exercise's one source: its question, cases, hints, usual mistakes and solution."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import sympy as sp


@dataclass(frozen=True)
class Exercise:
    """With no `inputs` the answer is a number; with them, a SymPy formula, or a function if it is named.

    `solution` is an expression, or the function's body. A mistake is a message, and the (old, new) change to
    the solution that makes it. `special` gives the message for failing only one awkward case.
    """

    question: str
    solution: str
    why: str
    hints: Sequence[str]
    mistakes: Mapping[str, tuple[str, str]]
    inputs: str = ""
    function: str = ""
    cases: Sequence[tuple[float, ...]] = ((),)
    special: Mapping[tuple[float, ...], str] = field(default_factory=dict)
    tolerance: float = 1e-3  # loose enough for a constant typed to four digits
    draw_vectors: bool = False

    @property
    def names(self) -> list[str]:
        return self.inputs.split()

    @property
    def variable(self) -> str:
        return self.function or "answer"

    def code(self, answer: str = "") -> str:
        """Python that defines `variable` with this answer in it, or with a blank."""
        if self.function:
            body = "".join(f"\n    {line}" for line in (answer or "return ...").splitlines())
            return f"def {self.function}({', '.join(self.names)}):{body}\n\n"
        symbols = f'{", ".join(self.names)} = sp.symbols("{self.inputs}")\n' if self.inputs else ""
        return f"{symbols}answer = {answer or '...'}"

    def cell(self, number: str, answer: str = "") -> str:
        """The notebook's cell for this exercise."""
        return f'{self.code(answer)}\ncheck("{number}", {self.variable})'

    def build(self, change: tuple[str, str] = ("", "")) -> Any:
        """The solution, or with a change one of the mistakes. Only our own text is ever run here."""
        names: dict[str, Any] = {"math": math, "sp": sp}
        exec(self.code(self.solution.replace(*change)), names)
        return names[self.variable]
