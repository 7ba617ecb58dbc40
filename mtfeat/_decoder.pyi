from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from mtfeat._rules import Column, RuleList, Table

class ParseError(ValueError): ...

class LanguageModel:
    def score_phrases(self, phrases: Sequence[Sequence[str]], /) -> list[float]: ...
    def __contains__(self, word: str, /) -> bool: ...

class ArpaModel(LanguageModel):
    def __init__(self, parsed: NDArray[np.uint8], /) -> None: ...

class ExternalModel(LanguageModel):
    def __init__(
        self, order: int, knows: Callable[[str], bool], score: Callable[[list[str]], tuple[float, int]], /
    ) -> None: ...

class ArpaParser:
    def feed(self, lines: bytes, first_line: int, /) -> None: ...
    def finish(self) -> NDArray[np.uint8]: ...

class EstimatedTable:
    def __init__(self, table: Table, model: LanguageModel, /) -> None: ...

class Grammar:
    def __init__(
        self, table: EstimatedTable, rules: RuleList, columns: list[Column], glue: bool, /
    ) -> None: ...

class Weights:
    def set(self, name: str, weight: float, /) -> None: ...

class WeightedGrammar:
    def __init__(self, grammar: Grammar, weights: Weights, /) -> None: ...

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
    list[tuple[tuple[int, int], list[tuple[int, int]], str, int]],
    list[list[int]],
]: ...
