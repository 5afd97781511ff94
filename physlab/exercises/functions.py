"""An answer that is a function."""

import copy
import inspect
import reprlib
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any

from ..widgets.text import plain_source
from .marking import Finding, Marker
from .outcomes import Case

Vector = Annotated[tuple[float, float], "drawn as an arrow when it is wrong"]


class FunctionMarker(Marker):
    to_be_quicker = [
        "Does it call sp.solve? Then it does the algebra afresh for every input.",
        "Solve once, outside the function and with a symbol for each input. Then type that formula after return.",
    ]

    def __init__(
        self, answer: Callable[..., Any], cases: Iterable[Any], mistakes: Mapping[str, Any], tolerance: float
    ) -> None:
        super().__init__(answer, cases, mistakes, tolerance)
        self._signature = inspect.signature(answer)
        self.draws_vectors = self._signature.return_annotation is Vector
        if not all(map(callable, mistakes.values())):
            raise TypeError("mistakes must be functions, as the answer is")

    def named(self, given: list[Any]) -> list[Case]:
        if not given:
            raise ValueError("cases must list the arguments to try the function on, as in [(1, 2), (0, -3)]")
        return [self._named(case) for case in given]

    def _named(self, case: Any) -> Case:
        try:
            if isinstance(case, Mapping):
                return self._signature.bind(**case).arguments
            return self._signature.bind(*(case if isinstance(case, tuple | list) else [case])).arguments
        except TypeError:
            names = ", ".join(self._signature.parameters)
            raise ValueError(f"cases must each be a tuple ({names}), got {reprlib.repr(case)}") from None

    def evaluate(self, answer: Any, case: Case) -> Any:
        call = inspect.BoundArguments(self._signature, copy.deepcopy(case))
        return answer(*call.args, **call.kwargs)

    def fault(self, answer: Any) -> Finding | None:
        takes = f"It takes ({', '.join(self._signature.parameters)})."
        if not callable(answer):
            return Finding([f"Pass the function itself, with no brackets after it. {takes}"])
        try:
            self.evaluate(inspect.signature(answer).bind, self.cases[0])
        except TypeError:
            return Finding([f"The function has the wrong arguments. {takes}"])
        except ValueError:
            pass  # some built-in functions have no signature
        return super().fault(answer)

    def code(self) -> str:
        try:
            return plain_source(self.answer).strip() if self.answer.__name__ != "<lambda>" else ""
        except (AttributeError, OSError, TypeError):  # its source is nowhere to be read
            return ""
