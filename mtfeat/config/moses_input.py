"""How Moses reads its input: which parts are markup, and which features look the source words up."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence

from mtfeat.config.moses_features import OFF, FeatureFunction
from mtfeat.config.segments import Segment

_TREE_TAG = re.compile(r"</?tree[ >]|<\w+ [^<>]*\blabel=")
_DOCUMENT_TAG = re.compile(r"(<dlt [^<>]*/>)")  # document-level markup, which Moses strips from any input
# These change how Moses treats a word that has no rule, which a marked word would seem to be.
_UNKNOWN_WORD_SECTIONS = ("always-create-direct-transopt", "drop-unknown", "mark-unknown", "unknown-lhs")
# The feature functions that never look a source word up.
_BLIND_TO_SOURCE = re.compile(
    "(Word|Phrase|UnknownWord)Penalty|Distortion|(KEN|SRI|IRST)LM"
    "|(PhraseLength|TargetBigram|TargetNgram|TargetWordInsertion)Feature"
)


def reads_xml(sections: Mapping[str, Sequence[str]]) -> bool:
    return any(policy != "pass-through" for policy in sections.get("xml-input", ()))


def reads_trees(sections: Mapping[str, Sequence[str]]) -> bool:
    """Tell whether Moses takes its input as syntax trees, which is [inputtype] 3."""
    return "3" in sections.get("inputtype", ())


def separate_markup(segments: Iterable[Segment], sections: Mapping[str, Sequence[str]]) -> list[Segment]:
    """Move the tags that Moses would parse under these sections out of each segment's words."""
    brackets = " ".join(sections.get("xml-brackets") or ["< >"])
    start, _, end = map(re.escape, brackets.partition(" "))
    any_tag = re.compile(f"({start}(?:(?!{start}).)*?{end})")  # <...> with no other < inside
    separated = []
    for segment in segments:
        has_tags = reads_xml(sections) or (reads_trees(sections) and _TREE_TAG.search(segment.line))
        separated.append(segment.without_markup(any_tag if has_tags else _DOCUMENT_TAG))
    return separated


def source_readers(sections: Mapping[str, Sequence[str]], features: Iterable[FeatureFunction]) -> list[str]:
    """Name the sections and features that would miss a source word that is marked with its position."""
    readers = []
    for name in _UNKNOWN_WORD_SECTIONS:
        if any(line.lower() not in OFF for line in sections.get(name, ())):
            readers.append(f"[{name}]")
    for feature in features:
        if not (_BLIND_TO_SOURCE.fullmatch(feature.kind) or _is_text_reordering(feature) or feature.is_glue):
            readers.append(f"{feature.name} ({feature.kind})")
    return readers


def _is_text_reordering(feature: FeatureFunction) -> bool:
    """Tell whether this is a reordering table whose phrases mtfeat can mark as well."""
    if feature.kind != "LexicalReordering" or feature.path is None:
        return False
    return feature.path.exists() and not any(key.startswith("sparse-") for key in feature.arguments)
