# The C++ module in mtfeat/metrics/native: BLEU's n-gram counts, and the edit distance that TER uses.

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

def count_bleu(hypotheses: Sequence[str], references: Sequence[str], out: NDArray[np.int32]) -> None: ...
def edit_distance(words: Sequence[int], reference: Sequence[int]) -> tuple[int, str]: ...
