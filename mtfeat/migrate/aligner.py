"""Keeping the aligner of a run folder that an earlier release began.

The default, aligner = "auto", then meant "builtin" (fast_align's model). Today it means "hmm".
"""

from __future__ import annotations

from mtfeat.cache import Cache
from mtfeat.corpus.align import DEFAULT_ALIGNER, Aligner


def default_aligner(cache: Cache) -> tuple[Aligner, Aligner]:
    """Return the aligner that "auto" means in a run folder, and the name that its step records.

    Only earlier releases recorded "auto" as such. Another alignment would call for tuning every set again.
    """
    if any(manifest["inputs"]["aligner"] == "auto" for _, manifest in cache.finished("align")):
        return "builtin", "auto"
    return DEFAULT_ALIGNER, DEFAULT_ALIGNER
