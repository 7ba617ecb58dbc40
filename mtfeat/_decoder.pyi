# The C++ module in decoders/builtin: n-gram models, the other models with target history, and the searches.
# The headers there describe each class. mtfeat/lm and mtfeat/backends/builtin wrap them.

import enum
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mtfeat._rules import Column, RuleList, Table

MAPPED_VERSION: int

class ParseError(ValueError): ...

class LanguageModel:
    def score_phrases(self, phrases: Sequence[Sequence[str]], /) -> list[float]: ...
    def __contains__(self, word: str, /) -> bool: ...

def open_mapped(content: NDArray[np.uint8], /) -> LanguageModel: ...
def open_kenlm(content: NDArray[np.uint8], /) -> LanguageModel: ...

class TableFull(Exception): ...
class ArpaBatch: ...

# Turns ARPA text into a mapped model, the built-in decoder's own binary format.
class ArpaParser:
    def __init__(self, headroom: float, memory_bytes: int, /) -> None: ...
    def split(self, lines: bytes, first_line: int, /) -> list[ArpaBatch]: ...
    def parse(self, batch: ArpaBatch, /) -> None: ...
    def add(self, batch: ArpaBatch, /) -> int: ...
    def finish(self) -> NDArray[np.uint8]: ...
    @property
    def promised(self) -> int: ...

# A model whose score for a word depends on the target words before it.
class HistoryModel: ...

class NgramModel(HistoryModel):
    def __init__(self, tokens: LanguageModel, token: Callable[[str], str] = ..., /) -> None: ...

class BilingualModel(HistoryModel):
    def __init__(self, tokens: LanguageModel, token: Callable[[str, list[str]], str], /) -> None: ...

class WordValues(HistoryModel):
    def __init__(self, value: Callable[[str], float], /) -> None: ...

class JointModel(HistoryModel):
    def __init__(
        self,
        learned: dict[str, Any],
        source_number: Callable[[str], int],
        target_number: Callable[[str], int],
        kernels: Sequence[Sequence[int]],
        /,
    ) -> None: ...

# A table of rules, with each model's estimate of each rule's score out of context.
class EstimatedTable:
    def __init__(self, table: Table, models: Sequence[HistoryModel], /) -> None: ...

class Role(enum.Enum):
    RULES = 0
    GLUE = 1
    PASS_THROUGH = 2

class TableSettings:
    def __init__(
        self,
        role: Role,
        span_limit: int,
        rule_limit: int,
        is_static: bool,
        has_markers: bool,
        dense_names: Sequence[str],
        prefix: str,
        unprefixed: set[str],
        /,
    ) -> None: ...

class Grammar:
    def __init__(
        self, table: EstimatedTable, rules: RuleList, columns: list[Column], settings: TableSettings, /
    ) -> None: ...

class Weights:
    def set(self, name: str, weight: float, /) -> None: ...

class WeightedGrammar:
    def __init__(self, grammar: Grammar, weights: Weights, /, is_for_one_sentence: bool = False) -> None: ...

class ReorderingLines:
    def __init__(self, columns: int, /) -> None: ...
    def add(self, lines: bytes, /) -> None: ...

class ReorderingModel:
    def __init__(
        self,
        table: Table | ReorderingLines,
        by_target: bool,
        backward: Sequence[int],
        forward: Sequence[int],
        names: Sequence[str],
        defaults: Sequence[float],
        /,
    ) -> None: ...

class ScaledFeature:
    def __init__(self, name: str, scale: float, /) -> None: ...

class ModelFeatures:
    def __init__(self, model: HistoryModel, features: Sequence[ScaledFeature], /) -> None: ...

class Search(enum.Enum):
    CHART = 0
    MARKED_CHART = 1
    PHRASES = 2

class SearchSettings:
    def __init__(
        self,
        search: Search,
        counts: Sequence[ScaledFeature],
        models: Sequence[ModelFeatures],
        pop_limit: int,
        goal: str,
        even_pops: bool,
        reordering: Sequence[ReorderingModel],
        distortion_limit: int,
        beam_width: float,
        /,
    ) -> None: ...

class ListedApplication:
    def __init__(
        self, grammar: Grammar | None, rule: int, span: tuple[int, int], gaps: Sequence[tuple[int, int]], /
    ) -> None: ...

def rescore(
    models: Sequence[HistoryModel],
    words: Sequence[str],
    applications: Sequence[ListedApplication],
    uses: NDArray[np.int64],
    starts: NDArray[np.int64],
    /,
) -> NDArray[np.float64]: ...
def lacks_alignment(table: Table, /) -> bool: ...
def translate(
    settings: SearchSettings,
    weights: Weights,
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
