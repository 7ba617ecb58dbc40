"""Reading what Context learned in an earlier release. Its folder is left as it is."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from mtfeat.features.word_table import word_table_arrays


def upgrade_vocabulary(learned: Mapping[str, Any], side: str) -> Mapping[str, Any]:
    """Return arrays that hold one language's word table. It was once a list, under the same name."""
    return word_table_arrays(side, learned[side]) if side in learned else learned
