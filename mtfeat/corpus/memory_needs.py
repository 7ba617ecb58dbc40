"""The memory that work on a whole parallel corpus needs, and refusing a corpus that is too large."""

from __future__ import annotations

from typing import NamedTuple

from mtfeat.memory import GIGABYTE, memory_limit, require_memory


class MemoryNeed(NamedTuple):
    """The peak of some work, as a straight line through its measurements on 251,000 and 2.5M pairs."""

    work: str  # as a message puts it before "1,000 pairs"
    fixed_gigabytes: float
    bytes_per_word: int

    def require(self, pairs: int, words: int) -> None:
        """Refuse the work if it will not fit, and say how many pairs would."""
        fixed = self.fixed_gigabytes * GIGABYTE
        growing = self.bytes_per_word * words
        share = max(memory_limit() - fixed, 0) / max(growing, 1)  # of the corpus that would fit
        cure = f"Train on at most {int(share * pairs):,} pairs, or allow more memory."
        require_memory(f"{self.work} {pairs:,} pairs", fixed + growing, cure)


# For these, the words of both sides count.
ALIGNING = MemoryNeed("aligning", 0.1, 21)
INDEXING = MemoryNeed("indexing", 0.1, 21)
FINDING_IDIOMS = MemoryNeed("finding the idioms of", 0.1, 31)

TRAINING_CONTEXT = MemoryNeed("training Context on", 0.3, 28)  # for each source word
TRAINING_JOINT_LM = MemoryNeed("training JointLM on", 0.15, 14)  # for each target word, at the default sizes
