from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

class ParseError(ValueError): ...

class LanguageModel:
    def score_phrases(self, phrases: Sequence[Sequence[str]], /) -> list[float]: ...

class ArpaModel(LanguageModel):
    def __init__(self, parsed: NDArray[np.uint8], /) -> None: ...

class ExternalModel(LanguageModel):
    def __init__(
        self, order: int, knows: Callable[[str], bool], score: Callable[[list[str]], tuple[float, int]], /
    ) -> None: ...

class ArpaParser:
    def feed(self, lines: bytes, first_line: int, /) -> None: ...
    def finish(self) -> NDArray[np.uint8]: ...

class GrammarParser:
    def __init__(self, model: LanguageModel, /) -> None: ...
    def feed(self, lines: bytes, first_line: int, /) -> None: ...
    def add_pass_through(self, label: str, word: str, /) -> None: ...
    def finish(self) -> NDArray[np.uint8]: ...

class Weights:
    def __init__(self, weights: dict[str, float], /) -> None: ...

class WeightedGrammar:
    def __init__(self, parsed: NDArray[np.uint8], weights: Weights, glue: bool, /) -> None: ...

class SearchSettings:
    def __init__(
        self, builtin_names: Sequence[str], goal: str, pop_limit: int, span_limit: int, rule_limit: int, /
    ) -> None: ...

def translate(
    settings: SearchSettings,
    weights: Weights,
    model: LanguageModel,
    grammars: Sequence[WeightedGrammar],
    words: Sequence[str],
    k: int,
    unique: bool,
    derivation: bool,
    /,
) -> tuple[
    list[str],
    list[str],
    NDArray[np.float64],
    NDArray[np.float64],
    list[tuple[tuple[int, int], list[tuple[int, int]], str]],
]: ...
