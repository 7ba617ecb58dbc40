"""Choosing the hierarchical or the phrase extractor, for callers that only write stores."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from mtfeat.corpus.phrase_extractor import PhraseExtractor, PhraseTableSettings
from mtfeat.corpus.rule_extractor import ExtractionSettings, Extractor
from mtfeat.textio import StrPath

AnyExtractor: TypeAlias = Extractor | PhraseExtractor


def open_extractor(
    corpus: Sequence[StrPath], settings: ExtractionSettings | PhraseTableSettings, jobs: int | None
) -> AnyExtractor:
    """Index the source, the target and their alignment. Either kind has `write_store(stream, segments)`."""
    source, target, alignment = corpus
    if isinstance(settings, PhraseTableSettings):
        return PhraseExtractor(source, target, alignment, settings, jobs)
    return Extractor(source, target, alignment, settings, jobs)
