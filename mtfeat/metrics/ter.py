"""TER. Its counts are the edits and the mean length of the references."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mtfeat import _metrics
from mtfeat.metrics.base import Array, Metric, ratio
from mtfeat.metrics.spacing import needed_tokenizer

_LONG = 500  # words. The search for shifts grows with about the square of the length


def ter(counts: Array) -> Array:
    edits, length = counts[..., 0], counts[..., 1]
    return 100 * np.where(length > 1e-9, ratio(edits, length), edits > 0)


def _edits(output: Sequence[str], reference: Sequence[str]) -> int:
    """sacrebleu's greedy search for shifts, with the edit distance, where its time goes, in C++."""
    from sacrebleu.metrics import lib_ter

    ids = {word: number for number, word in enumerate(reference)}
    words, wanted = ([ids.get(word, -1) for word in text] for text in (output, reference))

    def distance(candidate: list[int]) -> tuple[int, str]:
        return _metrics.edit_distance(candidate, wanted)

    shifts = tried = 0
    while True:
        gain, shifted, tried = lib_ter._shift(words, wanted, distance, tried)  # type: ignore[arg-type]
        if gain <= 0 or tried >= lib_ter._MAX_SHIFT_CANDIDATES:
            return shifts + distance(words)[0]
        words, shifts = shifted, shifts + 1  # type: ignore[assignment]


class Ter(Metric):
    """`asian` splits Chinese and Japanese into characters."""

    chunk = 50

    def __init__(self, asian: bool = False) -> None:
        from sacrebleu.metrics import TER

        super().__init__("TER", ter, TER(normalized=asian, asian_support=asian), higher_is_better=False)

    def _count_one(self, hypothesis: str, wanted: Any) -> list[float]:
        references = wanted["ref_words"]
        edits = min(_edits(hypothesis.split(), reference) for reference in references)
        return [edits, sum(map(len, references)) / len(references)]

    def doubt(self, outputs: Sequence[Sequence[str]], reference: Sequence[str]) -> str | None:
        words = self._scorer._preprocess_segment
        if needed_tokenizer(reference, words):
            return "TER counts edits of words, and this text has no spaces between them. Use chrf."
        lengths = (len(words(max(lines, key=len)).split()) for lines in zip(reference, *outputs, strict=True))
        long = [line for line, length in enumerate(lengths, 1) if length > _LONG]
        if not long:
            return None
        return (
            f"TER may take seconds for each long line, and {len(long):,} lines have over {_LONG} words (the "
            f"first is line {long[0]}). To save the wait, score sentences, not paragraphs, or use chrf."
        )
