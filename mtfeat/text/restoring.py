"""Putting the protected spans of a source line, such as URLs and tags, into its translation.

`place_spans` decides where each span goes. The caller recases the `plain_words`, and `assemble` then writes
the line, spacing each span as the source did where it can.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeAlias

from mtfeat.text.detokenizing import written
from mtfeat.text.protected_spans import Kind, ProtectedSpan, text_between

Item: TypeAlias = str | ProtectedSpan  # of a translation: a word or a span


def place_spans(words: Sequence[str], spans: Sequence[ProtectedSpan], source: str) -> list[Item]:
    """Return a translation's words with each span exactly once, where the decoder put its token.

    Tags keep their order, so that they nest as they did, and so do unnamed placeholders. Tags that begin or
    end the source stay there. A span that the decoder dropped goes at the end.
    """
    waiting: dict[str, deque[ProtectedSpan]] = defaultdict(deque)
    for span in spans:
        waiting[span.word].append(span)
    items: list[Item] = []
    for word in words:
        items.append(waiting[word].popleft() if waiting.get(word) else word)
    for dropped in waiting.values():
        items += dropped
    for kind in (Kind.TAG, Kind.UNNAMED):
        in_order = (span for span in spans if span.kind is kind)
        items = [next(in_order) if _is(item, kind) else item for item in items]
    gaps = text_between(source, spans)
    first = _leading_tags(spans, gaps)
    trailing = _leading_tags(spans[::-1], gaps[::-1])
    last = [tag for tag in reversed(trailing) if tag not in first]
    outer = {*first, *last}
    return [*first, *(item for item in items if item not in outer), *last]


def _is(item: Item, kind: Kind) -> bool:
    return isinstance(item, ProtectedSpan) and item.kind is kind


def _leading_tags(spans: Sequence[ProtectedSpan], gaps: Sequence[str]) -> list[ProtectedSpan]:
    """Return the tags that come before any text. `gaps` has the text before each span."""
    tags = []
    for span, gap in zip(spans, gaps, strict=False):
        if gap.strip() or span.kind is not Kind.TAG:
            break
        tags.append(span)
    return tags


def plain_words(items: Sequence[Item]) -> list[str]:
    """Return the words on which case and spaces are decided. Tags are left out, and other spans are words."""
    return [item if isinstance(item, str) else _as_word(item) for item in items if not _is(item, Kind.TAG)]


def _as_word(span: ProtectedSpan) -> str:
    """Make a word that stands in for a span, such as "xxxx".

    A glossary term keeps its first and last letters, since their script decides the spaces around it.
    """
    ends = (span.text[0], span.text[-1]) if span.kind is Kind.TERM else "xx"
    return "xx".join(character if character.isalpha() else "x" for character in ends)


def assemble(
    items: Sequence[Item],
    words: Sequence[str],
    source: str,
    spaces_before: Callable[[Sequence[str]], list[str]],
) -> str:
    """Write a translation. `words` are its `plain_words`, cased and unescaped."""
    spaced_words = zip(spaces_before(words), words, strict=True)
    parts = []
    tags: list[ProtectedSpan] = []
    previous: Item | None = None
    for item in items:
        if isinstance(item, ProtectedSpan) and item.kind is Kind.TAG:
            tags.append(item)
            continue
        space, word = next(spaced_words)
        current = item if isinstance(item, ProtectedSpan) else written(word)
        if tags:
            parts.append(_tags_with_spaces(tags, source, None if previous is None else space))
        elif previous is not None:
            in_source = _space_in_source(previous, current, source)
            parts.append(space if in_source is None else in_source)
        parts.append(current if isinstance(current, str) else current.text)
        tags = []
        previous = current
    if tags:
        parts.append(_tags_with_spaces(tags, source, None))
    return "".join(parts).strip(" ")


def _space_in_source(left: Item, right: Item, source: str) -> str | None:
    """Return the space between a span and its neighbour, if they stand side by side in the source too."""
    if _is(left, Kind.TERM) or _is(right, Kind.TERM):
        return None
    if isinstance(left, ProtectedSpan) and isinstance(right, ProtectedSpan):
        gap = source[left.end : right.start]
        return gap if left.end <= right.start and not gap.strip() else None
    if isinstance(left, ProtectedSpan):
        after = source[left.end :]
        if after.lstrip().lower().startswith(str(right).lower()):
            return " " if after[:1].isspace() else ""
    elif isinstance(right, ProtectedSpan):
        before = source[: right.start]
        if before.rstrip().lower().endswith(left.lower()):
            return " " if before[-1:].isspace() else ""
    return None


def _tags_with_spaces(tags: Sequence[ProtectedSpan], source: str, space: str | None) -> str:
    """Write a run of tags. `space` is what the words around it need, or None at an end of the line."""
    # `gaps` has what stands before each tag, and after the last.
    inner = [_space_in_source(left, right, source) or "" for left, right in pairwise(tags)]
    gaps = ["", *inner, ""]
    if space != "":
        gaps[0] = " " if source[: tags[0].start][-1:].isspace() else ""
        gaps[-1] = " " if source[tags[-1].end :][:1].isspace() else ""
    closing = [tag.text.startswith("</") for tag in tags]
    breaks_the_line = any(tag.text.lower().startswith("<br") for tag in tags)
    are_adjacent = all(left.end == right.start for left, right in pairwise(tags))
    parts_elements = closing[0] and not closing[-1] and are_adjacent  # as </li><li> does
    if space and not any(gaps) and not breaks_the_line and not parts_elements:
        # Two words would run together. Their space goes after the closing tags, and before the opening ones.
        first_opening = closing.index(False) if False in closing else -1
        gaps[first_opening] = space
    return "".join(gap + tag.text for gap, tag in zip(gaps, tags, strict=False)) + gaps[-1]
