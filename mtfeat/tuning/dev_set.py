"""Reading a dev set: decoder input, with references in files of their own or on the same lines."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace

from mtfeat.config.segments import Segment, read_segments, refuse_references
from mtfeat.errors import InputError
from mtfeat.text.sentences import read_references
from mtfeat.textio import StrPath, require_equal_lengths

logger = logging.getLogger(__name__)

_MAX_BLANK_SHARE = 0.01  # of the references; so few hardly change the tuned length


def _split_references(segments: Sequence[Segment], path: StrPath) -> tuple[list[Segment], list[list[str]]]:
    """Split `source ||| reference ||| reference`, as cdec's tuning scripts take it."""
    sources = []
    rows = []
    count = 0
    for line, segment in enumerate(segments, 1):
        # In a <seg> line the references follow </seg>, and are its trailer.
        source, *references = (segment.trailer or segment.text).split("|||")
        count = count or len(references)
        if segment.text and not references:
            raise InputError("has no reference. Give the references with --ref.", path, line)
        if references and len(references) != count:
            message = f"has {len(references)} references, but earlier lines have {count}. Give each as many."
            raise InputError(message, path, line)
        rows.append([reference.strip() for reference in references])
        text = segment.text if segment.trailer else source.strip()
        sources.append(replace(segment, text=text, trailer=""))
    translations = []
    for index in range(count):
        translations.append([row[index] if row else "" for row in rows])
    return sources, translations


def read_dev_set(path: StrPath, references: Sequence[StrPath]) -> tuple[list[Segment], list[list[str]]]:
    """Read the sentences, and each reference translation as a list of lines."""
    segments = read_segments(path)
    if not any(segment.text for segment in segments):
        raise InputError("has no sentences. Give the source side of the dev set.", path)
    if not references:
        return _split_references(segments, path)
    refuse_references(segments, path, "Remove them, or leave out --ref.")
    translations = read_references(references, path)
    require_equal_lengths([(path, len(segments)), *((file, len(lines)) for file, lines in translations)])
    for reference, lines in translations:
        _check_blank_references(segments, lines, reference)
    return segments, [lines for _, lines in translations]


def _check_blank_references(segments: Sequence[Segment], lines: Sequence[str], path: StrPath) -> None:
    """Refuse more than a few blank references, which would tune the system for short translations."""
    blank = [index + 1 for index, text in enumerate(lines) if segments[index].text and not text.strip()]
    if len(blank) > _MAX_BLANK_SHARE * len(lines):
        fault = f"the reference is blank ({len(blank)} in all), which would favour short translations."
        raise InputError(f"{fault} Fill these lines, or remove them from every file.", path, blank[0])
    if blank:
        logger.warning("%s, line %d: the reference is blank (%d in all).", path, blank[0], len(blank))
