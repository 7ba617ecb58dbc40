"""A shard: consecutive source sentences whose rules are kept in one store."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from mtfeat.cache import Product
from mtfeat.config.segments import Segment
from mtfeat.errors import InputError
from mtfeat.text.source_text import SourceText
from mtfeat.text.spelling import Sentence, Spelling
from mtfeat.text.tagging import iter_tagged
from mtfeat.textio import StrPath


class TaggedLine(NamedTuple):
    """A sentence's part-of-speech tags, and where the user gave them."""

    tags: Sequence[str]
    path: StrPath
    line: int


def read_tags(path: StrPath, sentences: int) -> list[TaggedLine]:
    """Read a text of word#TAG tokens that has this many sentences."""
    lines = [TaggedLine(tags, path, line) for line, (_, tags) in enumerate(iter_tagged(path), 1)]
    if len(lines) != sentences:
        message = f"has {len(lines)} lines, but the source has {sentences}. Give one for each sentence."
        raise InputError(message, path)
    return lines


@dataclass(frozen=True, eq=False)
class Shard:
    """Consecutive source sentences.

    The text is read when first needed, since an experiment may still have to prepare it.
    """

    label: str  # what the log and error messages call it
    lines: Sequence[int]  # its sentences' positions in the whole text, from 0
    read_segments: Callable[[], Sequence[Segment]]
    read_tags: Callable[[], Sequence[TaggedLine] | None]
    read_text: Callable[[], SourceText]  # the whole text, for a sentence's neighbours, document and label
    # These stand in cache keys for the segments, for the part-of-speech tags, and for the whole text.
    inputs: Mapping[str, Any] = field(default_factory=dict)
    tags: Product | None = None
    text_inputs: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        segments: Sequence[Segment],
        tags: Sequence[TaggedLine] | None,
        text: SourceText,
        lines: Sequence[int],
    ) -> Shard:
        """Wrap sentences that are at hand, for use with a temporary cache."""
        return cls("the input", lines, lambda: segments, lambda: tags, lambda: text)

    @cached_property
    def segments(self) -> Sequence[Segment]:
        """The sentences as a decoder sees them."""
        return self.read_segments()

    def sentences(self, spelling: Spelling) -> list[Sentence]:
        """Return the sentences as features see them."""
        text = self.read_text()
        sentences = [
            Sentence(segment.text, spelling, id=segment.id, source=text, position=position)
            for segment, position in zip(self.segments, self.lines, strict=True)
        ]
        for sentence, tagged in zip(sentences, self.read_tags() or (), strict=False):
            if len(tagged.tags) != len(sentence.words):
                counts = f"has {len(tagged.tags)} tags for {len(sentence.words)} words."
                raise InputError(f"{counts} Give one for each whole word.", tagged.path, tagged.line)
            sentence.tags = tagged.tags
        return sentences
