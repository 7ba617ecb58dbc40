"""The manifests of composition models that earlier releases saved."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any


def upgrade_composition_manifest(manifest: Mapping[str, Any]) -> dict[str, Any]:
    """Return a composition model's manifest in today's format. Nothing is written to its folder.

    The best scorer of format 1 weighs the type score, the token score and rarity alone. In format 2 a
    model weighs whichever kinds of evidence its manifest names, so only the number has to change.
    """
    if manifest["format"] == 1:
        return {**manifest, "format": 2}
    return dict(manifest)
