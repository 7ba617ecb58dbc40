"""TER. Its counts are the edits and the mean length of the references."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mtfeat import _metrics
from mtfeat.metrics.base import Array, Metric, ratio
from mtfeat.metrics.spacing import needed_tokenizer

_LONG_LINE = 500  # words; the search for shifts grows with about the square of the length


def ter(counts: Array) -> Array:
    """Return the edits per 100 reference words. Against an empty reference, any edit gives 100."""
    edits = counts[..., 0]
    length = counts[..., 1]
    return 100 * np.where(length > 1e-9, ratio(edits, length), edits > 0)


def _edits(output: Sequence[str], reference: Sequence[str]) -> int:
    """Count edits by sacrebleu's greedy search for shifts. The costly edit distance is in C++."""
    from sacrebleu.metrics import lib_ter

    ids = {word: number for number, word in enumerate(reference)}
    words = [ids.get(word, -1) for word in output]  # words that match nothing need not be told apart
    reference_words = [ids[word] for word in reference]

    def distance(candidate: list[int]) -> tuple[int, str]:
        return _metrics.edit_distance(candidate, reference_words)

    shifts = 0
    tried = 0
    while True:
        gain, shifted, tried = lib_ter._shift(words, reference_words, distance, tried)  # type: ignore[arg-type]
        if gain <= 0 or tried >= lib_ter._MAX_SHIFT_CANDIDATES:
            edits, _ = distance(words)
            return shifts + edits
        words = shifted  # type: ignore[assignment]
        shifts += 1


class Ter(Metric):
    """TER, which with `asian` splits Chinese and Japanese into characters."""

    sentences_per_task = 50

    def __init__(self, asian: bool = False) -> None:
        from sacrebleu.metrics import TER

        super().__init__("TER", ter, TER(normalized=asian, asian_support=asian), higher_is_better=False)

    def _count_one(self, hypothesis: str, reference_info: Any) -> list[float]:
        references = reference_info["ref_words"]
        edits = min(_edits(hypothesis.split(), reference) for reference in references)
        return [edits, sum(map(len, references)) / len(references)]

    def fault(self, outputs: Sequence[Sequence[str]], reference: Sequence[str]) -> str | None:
        if needed_tokenizer(reference, self._scorer._preprocess_segment):
            return (
                "TER counts edits of words, and this text has no spaces between them. Use chrf in its place."
            )
        return None

    def speed_warning(self, outputs: Sequence[Sequence[str]], reference: Sequence[str]) -> str | None:
        long_lines = []
        for line, texts in enumerate(zip(reference, *outputs, strict=True), 1):
            longest = self._scorer._preprocess_segment(max(texts, key=len))
            if len(longest.split()) > _LONG_LINE:
                long_lines.append(line)
        if not long_lines:
            return None
        return (
            f"TER may take seconds for each long line, and {len(long_lines):,} lines have over {_LONG_LINE} "
            f"words (the first is line {long_lines[0]}). To save the wait, score sentences, not paragraphs, "
            "or use chrf."
        )
