"""The English models that commands use when they are given none, kept in the user's cache."""

from __future__ import annotations

from pathlib import Path

from mtfeat.errors import InputError
from mtfeat.saved import cache_folder, find_manifest

PARAPHRASER = "paraphraser"
COMPOSITION = "composition"
GENERATOR = "generator"  # the pretrained T5 that proposes paraphrases to the paraphraser


def model_folder(name: str) -> Path:
    """Return the place of a default model, whether or not it has been built."""
    return cache_folder() / "models" / name


def built_model(name: str) -> Path | None:
    """Return the folder of a default model, or None if it has not been built."""
    folder = model_folder(name)
    return None if find_manifest(folder) is None else folder


def default_model(name: str) -> Path:
    """Return the folder of a default model, or raise an error with the command that builds it."""
    folder = built_model(name)
    if folder is None:
        raise InputError(
            f"there is no default {name} model yet. Give --model, or build it once from a folder that "
            f"`mtfeat data` has filled: mtfeat setup {name} --data FOLDER\n"
            f"To download the data as well: mtfeat setup {name} --download"
        )
    return folder
