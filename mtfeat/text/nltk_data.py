"""Finding NLTK's data files: its English tagger, WordNet, and WordNet's information content.

Nothing is downloaded. What is missing is reported with the command that installs it.
"""

from __future__ import annotations

import contextlib
import shlex
import sys
from typing import Any

from mtfeat.errors import InputError
from mtfeat.saved import cache_folder

TAGGER = "taggers/averaged_perceptron_tagger_eng"
WORDNET = "corpora/wordnet"
WORDNET_IC = "corpora/wordnet_ic"


def find_nltk_file(resource: str, name: str = "") -> Any:
    """Return NLTK's pointer to a file of a resource, unpacked or zipped, or None if it is not installed."""
    import nltk

    cached = str(cache_folder() / "nltk_data")  # where mtfeat setup puts it
    if cached not in nltk.data.path:
        nltk.data.path.append(cached)
    for folder in (resource, f"{resource}.zip/{resource.rpartition('/')[2]}"):
        with contextlib.suppress(LookupError):
            return nltk.data.find(f"{folder}/{name}")
    return None


def require_nltk_data(*resources: str) -> None:
    """Fail, with the command that installs them, if any of TAGGER, WORDNET or WORDNET_IC is missing."""
    missing = " ".join(each.rpartition("/")[2] for each in resources if find_nltk_file(each) is None)
    if missing:
        raise InputError(
            "NLTK data is missing. Set NLTK_DATA to the folder that has it, or install it: "
            f"{shlex.quote(sys.executable)} -m nltk.downloader {missing}"
        )


def wordnet_lines(resource: str, name: str) -> list[str]:
    """Return the entries of a file of WORDNET or WORDNET_IC."""
    with find_nltk_file(resource, name).open() as stream:
        lines = stream.read().decode().splitlines()
    return [line for line in lines if line and not line.startswith((" ", "wnver"))]  # licence and version
