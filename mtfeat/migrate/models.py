"""The manifests of composition models that earlier releases saved."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any


def upgrade_composition_manifest(manifest: Mapping[str, Any]) -> dict[str, Any]:
    """Return a composition model's manifest in today's format. Nothing is written to its folder.

    In format 1, the scorer called "best" weighs only the type score, the token score and rarity.
    In format 2, it weighs whichever kinds of evidence the manifest names, so only the number has to change.
    """
    if manifest["format"] == 1:
        return {**manifest, "format": 2}
    return dict(manifest)
