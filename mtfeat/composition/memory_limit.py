"""The memory that fitting a composition function needs, and the largest dimension that a limit allows.

A function is fitted to each group of paraphrase pairs with the same tags. Throughout, `sizes` counts each
group's pairs, and `norm` is that of the penalty, "l1" or "l2".
"""

from __future__ import annotations

from collections.abc import Sequence

from mtfeat.composition import regression
from mtfeat.composition.functions import feature_count
from mtfeat.errors import InputError
from mtfeat.memory import GIGABYTE, memory_limit

DEFAULT_GIGABYTES = 8


def _gigabytes_needed(function: str, norm: str, dimension: int, sizes: Sequence[int]) -> float:
    """Estimate the memory for the weights of all groups and the fit of the largest."""
    features = feature_count(function, dimension)
    weights = 8 * len(sizes) * features * dimension  # two copies, in float32
    largest_fit = max(regression.memory_needed(rows, features, dimension, norm) for rows in sizes)
    return (weights + largest_fit) / GIGABYTE


def _allowed_gigabytes(gigabytes: float) -> float:
    """Return `gigabytes`, or the memory that this process may use if that is less."""
    return min(gigabytes, memory_limit() / GIGABYTE)


def dimensions_that_fit(
    function: str, norm: str, max_dimension: int, sizes: Sequence[int], gigabytes: float
) -> int | None:
    """Return the largest dimension, up to the maximum, at which groups of these `sizes` fit in memory."""
    limit = _allowed_gigabytes(gigabytes)
    for dimension in range(max_dimension, 1, -1):
        if _gigabytes_needed(function, norm, dimension, sizes) <= limit:
            return dimension
    return None


def require_memory(function: str, norm: str, dimension: int, sizes: Sequence[int], gigabytes: float) -> None:
    """Refuse a fit that needs more memory than it may have, and name the dimension that would do."""
    largest = dimensions_that_fit(function, norm, dimension, sizes, gigabytes)
    if largest == dimension:
        return
    cure = f"Use --dimensions {largest} or fewer" if largest else "Use fewer pairs"
    raise InputError(
        f"{function} at {dimension} dimensions on up to {max(sizes):,} pairs a function needs about "
        f"{_gigabytes_needed(function, norm, dimension, sizes):.3g} GB, and the limit is "
        f"{_allowed_gigabytes(gigabytes):.3g} GB. {cure}, or raise --memory."
    )
