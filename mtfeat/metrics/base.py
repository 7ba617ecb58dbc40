"""What every metric offers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mtfeat import progress
from mtfeat.parallel import map_processes

Array: TypeAlias = NDArray[np.float64]
# Scores from summed counts, for whole arrays: the counts lie along the last axis.
Formula: TypeAlias = Callable[[Array], Array]


def ratio(top: Array, bottom: Array) -> Array:
    return np.divide(top, bottom, out=np.zeros(np.shape(top)), where=bottom > 0)


@dataclass
class Metric:
    label: str
    formula: Formula
    _scorer: Any = field(compare=False, repr=False)  # sacrebleu's, which prepares text and signs
    higher_is_better: bool = True
    signature: str = ""
    decimals: int = 2  # in tables
    chunk: ClassVar[int] = 200  # sentences a task

    @property
    def name(self) -> str:
        return self.label.lower()

    def sign(self, references: int, **notes: str | None) -> None:
        """Set `signature` to sacrebleu's, with `notes` on what was done to the text beforehand."""
        self._scorer.num_refs = references
        signature = self._scorer.get_signature()
        signature.info.update({key: note for key, note in notes.items() if note})
        self.signature = signature.format()

    def scored(self, counts: Array) -> NDArray[np.bool_]:
        """Which sentences have a score."""
        return np.ones(counts.shape[:-1], bool)

    def sentence_scores(self, counts: Array) -> Array:
        return self.formula(counts)

    def doubt(self, outputs: Sequence[Sequence[str]], reference: Sequence[str]) -> str | None:
        """What the user should hear before this text is counted."""
        return None

    def _count_one(self, hypothesis: str, wanted: Any) -> list[float]:
        return self._scorer._compute_segment_statistics(hypothesis, wanted)

    def count(self, hypotheses: Sequence[str], references: Sequence[str]) -> ArrayLike:
        """Hypothesis x statistic, for translations of one sentence."""
        prepare = self._scorer._preprocess_segment
        wanted = self._scorer._extract_reference_info(list(map(prepare, references)))
        # Runs often agree on a sentence, so each wording is counted once.
        counts = {text: self._count_one(prepare(text), wanted) for text in set(hypotheses)}
        return [counts[text] for text in hypotheses]

    def count_texts(
        self, outputs: Sequence[Sequence[str]], references: Sequence[Sequence[str]], jobs: int | None = 1
    ) -> Array:
        """Output x sentence x statistic, for whole translations of a set."""
        rows = list(zip(zip(*outputs, strict=True), zip(*references, strict=True), strict=True))

        def count_chunk(start: int) -> Array:
            return np.array([self.count(*row) for row in rows[start : start + self.chunk]], float)

        starts = range(0, len(rows), self.chunk)
        chunks = []
        with progress.task(f"Scoring {self.label}", len(rows)) as advance:
            for chunk in map_processes(count_chunk, starts, jobs if len(starts) > 2 else 1):
                chunks.append(chunk)
                advance(len(chunk))
        return np.ascontiguousarray(np.concatenate(chunks).swapaxes(0, 1))
