"""The base class of metrics, which counts sufficient statistics with sacrebleu's scorers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mtfeat import progress
from mtfeat.parallel import map_processes

Array: TypeAlias = NDArray[np.float64]
# A formula gives scores from summed counts, for whole arrays: the counts lie along the last axis.
Formula: TypeAlias = Callable[[Array], Array]


def ratio(numerator: Array, denominator: Array) -> Array:
    """Divide, giving 0 where the denominator is 0."""
    return np.divide(numerator, denominator, out=np.zeros(np.shape(numerator)), where=denominator > 0)


@dataclass
class Metric:
    """A metric has two steps: counts for each sentence, and a formula over their sums."""

    label: str
    formula: Formula
    _scorer: Any = field(compare=False, repr=False)  # sacrebleu's metric object
    higher_is_better: bool = True
    signature: str = ""
    decimals: int = 2  # in tables
    sentences_per_task: ClassVar[int] = 200  # given to a process at a time

    @property
    def name(self) -> str:
        return self.label.lower()

    @property
    def sign_of_gain(self) -> int:
        """The sign of a difference that is an improvement: 1 or -1."""
        return 1 if self.higher_is_better else -1

    def sign(self, references: int, **notes: str | None) -> None:
        """Set `signature` to sacrebleu's, with `notes` on what was done to the text beforehand."""
        self._scorer.num_refs = references
        signature = self._scorer.get_signature()
        signature.info.update({key: note for key, note in notes.items() if note})
        self.signature = signature.format()

    def scored(self, counts: Array) -> NDArray[np.bool_]:
        """Tell which sentences have a score."""
        return np.ones(counts.shape[:-1], bool)

    def sentence_scores(self, counts: Array) -> Array:
        return self.formula(counts)

    def fault(self, outputs: Sequence[Sequence[str]], reference: Sequence[str]) -> str | None:
        """Say why this metric, as it is set up, would give wrong scores on this text, if it would."""
        return None

    def speed_warning(self, outputs: Sequence[Sequence[str]], reference: Sequence[str]) -> str | None:
        """Say why this text will be slow to score, if it will."""
        return None

    def _count_one(self, hypothesis: str, reference_info: Any) -> list[float]:
        return self._scorer._compute_segment_statistics(hypothesis, reference_info)

    def count(self, hypotheses: Sequence[str], references: Sequence[str]) -> ArrayLike:
        """Return the counts, hypothesis x statistic, of translations of one sentence."""
        prepare = self._scorer._preprocess_segment
        reference_info = self._scorer._extract_reference_info(list(map(prepare, references)))
        # Runs often agree on a sentence, so each distinct hypothesis is counted once.
        counts = {text: self._count_one(prepare(text), reference_info) for text in set(hypotheses)}
        return [counts[text] for text in hypotheses]

    def count_texts(
        self, outputs: Sequence[Sequence[str]], references: Sequence[Sequence[str]], jobs: int | None = 1
    ) -> Array:
        """Return the counts, output x sentence x statistic, of whole translations of a set."""
        hypotheses_by_sentence = zip(*outputs, strict=True)
        references_by_sentence = zip(*references, strict=True)
        rows = list(zip(hypotheses_by_sentence, references_by_sentence, strict=True))

        def count_chunk(start: int) -> Array:
            chunk = rows[start : start + self.sentences_per_task]
            return np.array([self.count(*row) for row in chunk], float)

        starts = range(0, len(rows), self.sentences_per_task)
        if len(starts) <= 2:  # processes would cost more than they save
            jobs = 1
        chunks = []
        with progress.task(f"Scoring {self.label}", len(rows)) as advance:
            for chunk in map_processes(count_chunk, starts, jobs):
                chunks.append(chunk)
                advance(len(chunk))
        return np.ascontiguousarray(np.concatenate(chunks).swapaxes(0, 1))
