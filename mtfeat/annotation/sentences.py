"""The sentences that features see, with the user's part-of-speech tags."""

from __future__ import annotations

from collections.abc import Sequence

from mtfeat.config.segments import Segment
from mtfeat.errors import InputError
from mtfeat.text.spelling import Sentence, Spelling
from mtfeat.text.tagging import iter_tagged
from mtfeat.textio import StrPath


def read_sentences(segments: Sequence[Segment], spelling: Spelling, tags: StrPath | None) -> list[Sentence]:
    """`tags` is the same text as word#TAG tokens, in whole words."""
    sentences = [Sentence(segment.text, spelling, id=segment.id) for segment in segments]
    if tags is None:
        return sentences
    rows = [row for _, row in iter_tagged(tags)]
    if len(rows) != len(sentences):
        message = f"has {len(rows)} lines, but the source has {len(sentences)}. Give one for each sentence."
        raise InputError(message, tags)
    for line, (sentence, row) in enumerate(zip(sentences, rows, strict=True), 1):
        set_tags(sentence, row, tags, line)
    return sentences


def set_tags(sentence: Sentence, row: Sequence[str], path: StrPath, line: int) -> None:
    if len(row) != len(sentence.words):
        message = f"has {len(row)} tags for {len(sentence.words)} words. Give one for each whole word."
        raise InputError(message, path, line)
    sentence.tags = row
