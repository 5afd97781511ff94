"""An answer that is a SymPy formula. Formulas are compared by value, so any equivalent form passes."""

import itertools
import random
import re
from collections.abc import Iterable, Mapping
from typing import Any

import sympy as sp

from .marking import Finding, Marker
from .outcomes import Case, Outcome
from .slips import POWER


class FormulaMarker(Marker):
    """Symbols go by name, since with other assumptions they are other symbols to SymPy."""

    def __init__(
        self, answer: Any, cases: Iterable[Any], mistakes: Mapping[str, Any], tolerance: float
    ) -> None:
        super().__init__(
            answer, cases, {text: _as_formula(wrong) for text, wrong in mistakes.items()}, tolerance
        )
        self._symbols = {str(symbol): symbol for symbol in sorted(answer.free_symbols, key=str)}
        if not all(map(_is_formula, self.mistakes.values())):
            raise TypeError("mistakes must be SymPy formulas, as the answer is")

    def named(self, given: list[Any]) -> list[Case]:
        return [self._named(case) for case in given] or self._seeded_cases()

    def _named(self, case: Any) -> Case:
        if isinstance(case, tuple) and len(case) == len(self._symbols):
            case = dict(zip(self._symbols, case, strict=True))
        if not isinstance(case, Mapping) or not set(map(str, case)) >= self._symbols.keys():
            raise ValueError(f"cases must each give a value to {', '.join(self._symbols)}, got {case!r}")
        return {str(name): value for name, value in case.items()}

    def _seeded_cases(self) -> list[Case]:
        """Values of many sizes, wherever the answer is real. A symbol is positive unless it is declared otherwise."""
        chance = random.Random(0)

        def draw(symbol: Any, simple: bool) -> float:
            size = (
                chance.randint(1, 5)
                if simple or symbol.is_integer
                else float(f"{10 ** chance.uniform(-2, 2):.2g}")
            )
            either = symbol.is_real and not symbol.is_nonnegative and chance.random() < 0.5
            return -size if symbol.is_nonpositive or either else size

        def is_real(case: Case) -> bool:
            outcome = Outcome.of(self.evaluate, self.answer, case)
            return outcome.numbers is not None and not outcome.broke

        drawn = ({name: draw(s, n % 4 == 0) for name, s in self._symbols.items()} for n in range(400))
        if not (cases := list(itertools.islice(filter(is_real, drawn), 40))):
            raise ValueError(
                f"cases must be given, since {self.answer} was not a real number for any values tried"
            )
        return cases

    def evaluate(self, answer: Any, case: Case) -> Any:
        formula = sp.sympify(answer, strict=not isinstance(answer, sp.MatrixBase))
        # A symbol that should not be there gets a value too, since it may cancel.
        stray = random.Random(str(case))
        symbols = sorted(formula.free_symbols, key=str)
        values = {s: case.get(str(s), stray.uniform(0.2, 1.4)) for s in symbols}
        _refuse_towers(formula, values)
        return sp.N(formula.subs(values))

    def fault(self, answer: Any) -> Finding | None:
        answer = self._unwrapped(answer)
        if isinstance(self.answer, sp.MatrixBase):
            answer = _as_formula(answer)
        if isinstance(answer, list | tuple | set | sp.FiniteSet):
            return Finding(
                [f"That is {len(answer)} answers. Pick the one that fits, as in roots[0] or roots[1]."]
            )
        if isinstance(answer, sp.Xor):
            return Finding([POWER])
        if not _is_formula(answer):
            return Finding([f"Give a formula in the symbols {', '.join(self.cases[0])}."])
        worked = Outcome.of(answer.doit).value if hasattr(answer, "doit") else None
        fault = super().fault(answer if worked is None else worked)
        strays = {str(symbol) for symbol in getattr(answer, "free_symbols", ())} - self.cases[0].keys()
        if fault and strays and not set(fault.lines) & self.mistakes.keys():
            return Finding(
                [
                    f"The answer should use {', '.join(self.cases[0])} only, but has {', '.join(sorted(strays))}."
                ]
            )
        return fault

    def _unwrapped(self, answer: Any) -> Any:
        """The formula inside an equation, or inside what `sp.solve` and its kin return."""
        if isinstance(answer, dict):
            answer = list(answer.values())
        if isinstance(answer, list | tuple | set | sp.FiniteSet) and len(answer) == 1:
            return self._unwrapped(next(iter(answer)))
        if isinstance(answer, sp.Eq):
            unknowns = [symbol for symbol in answer.free_symbols if str(symbol) not in self.cases[0]]
            if answer.rhs in unknowns or answer.lhs.is_Symbol:
                return answer.lhs if answer.rhs in unknowns and answer.lhs not in unknowns else answer.rhs
            if len(unknowns) == 1 and (roots := Outcome.of(sp.solve, answer, *unknowns).value):
                return self._unwrapped(roots)
        return answer

    def code(self) -> str:
        if not all(name.isidentifier() for name in self._symbols):
            return f"# {self.answer}"
        lines = []
        for assumption, group in itertools.groupby(self._symbols.values(), _assumption):
            names = [str(symbol) for symbol in group]
            lines.append(f'{", ".join(names)} = sp.symbols("{" ".join(names)}"{assumption})')
        formula = re.sub(
            r"\b[A-Za-z_]\w*",
            lambda name: name[0] if name[0] in self._symbols else f"sp.{name[0]}",
            str(self.answer),
        )
        return "\n".join([*lines, f"answer = {formula}"])


def _refuse_towers(formula: Any, values: dict[Any, float]) -> None:
    """SymPy would work out v**v**v**v to its last digit, in one call that nothing can stop."""
    for part in sp.postorder_traversal(formula):
        if isinstance(part, sp.Pow | sp.exp | sp.factorial) and part.args[-1].free_symbols:
            power = part.args[-1].subs(values)
            size = abs(sp.N(power))
            if size.is_Number and size.is_finite and size > (1e6 if power.is_Rational else 1e300):
                raise OverflowError(f"{part} is too large to work out")


def _is_formula(answer: Any) -> bool:
    return isinstance(answer, sp.Expr | sp.MatrixBase) or (
        hasattr(answer, "__float__") and not callable(answer)
    )


def _as_formula(answer: Any) -> Any:
    """A pair of formulas is a vector."""
    return sp.Matrix(answer) if isinstance(answer, list | tuple) and all(map(_is_formula, answer)) else answer


def _assumption(symbol: Any) -> str:
    return next((f", {fact}=True" for fact in ("positive", "real") if symbol.assumptions0.get(fact)), "")
