"""Reading a reranker that an earlier release saved (format 1). Its folder is left as it is."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import Any

from mtfeat.annotation.registry import Registry
from mtfeat.annotation.saved_feature import SavedFeature, fingerprint
from mtfeat.migrate.features import old_feature_key


def upgrade_reranker(manifest: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Return the manifest in today's format.

    Format 1 had `recipes`, each feature's name and settings, and `keys`, the hashes of their code. A feature
    that no longer matches its key gets a fingerprint that nothing matches, so that its change is still
    noticed.
    """
    if manifest["format"] != 1:
        return manifest
    content = dict(manifest["reranker"])
    recipes = content.pop("recipes")
    keys = content.pop("keys")
    content["features"] = []
    content["fingerprints"] = []
    registry = Registry(folder)
    for number, (recipe, key) in enumerate(zip(recipes, keys, strict=True)):
        spec = SavedFeature(recipe["name"], "", recipe["settings"]).describe(folder, registry)
        learned = f"learned.{number}" if spec.is_trained else None
        entry = SavedFeature(recipe["name"], spec.code_key, recipe["settings"], learned=learned)
        content["features"].append(asdict(entry))
        content["fingerprints"].append(fingerprint(spec) if old_feature_key(spec) == key else "changed")
    return {**manifest, "reranker": content}
