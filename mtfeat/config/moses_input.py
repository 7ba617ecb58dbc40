"""How Moses reads its input: which parts are markup, and which features look the source words up."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence

from mtfeat.config.moses_features import FeatureFunction
from mtfeat.config.segments import Segment

_TREE_TAG = re.compile(r"</?tree[ >]|<\w+ [^<>]*\blabel=")
_DOCUMENT_TAG = re.compile(r"(<dlt [^<>]*/>)")  # Moses takes it from any input
_UNKNOWN_WORD_SECTIONS = ("always-create-direct-transopt", "drop-unknown", "mark-unknown", "unknown-lhs")
_BLIND_TO_SOURCE = re.compile(
    "(Word|Phrase|UnknownWord)Penalty|Distortion|(KEN|SRI|IRST)LM"
    "|(PhraseLength|TargetBigram|TargetNgram|TargetWordInsertion)Feature"
)


def separate_markup(segments: Iterable[Segment], sections: Mapping[str, Sequence[str]]) -> list[Segment]:
    """Move the tags that Moses would parse under these sections out of each segment's words."""
    brackets = " ".join(sections.get("xml-brackets") or ["< >"])
    start, _, end = map(re.escape, brackets.partition(" "))
    any_tag = re.compile(f"({start}(?:(?!{start}).)*?{end})")
    reads_xml = any(policy != "pass-through" for policy in sections.get("xml-input", ()))
    reads_trees = "3" in sections.get("inputtype", ())
    separated = []
    for segment in segments:
        has_tags = reads_xml or (reads_trees and _TREE_TAG.search(segment.line))
        separated.append(segment.without_markup(any_tag if has_tags else _DOCUMENT_TAG))
    return separated


def source_readers(sections: Mapping[str, Sequence[str]], features: Iterable[FeatureFunction]) -> list[str]:
    """Name the sections and features that would miss a source word that is marked with its position."""
    readers = [f"[{name}]" for name in _UNKNOWN_WORD_SECTIONS if sections.get(name)]
    for feature in features:
        if not (_BLIND_TO_SOURCE.fullmatch(feature.kind) or _is_text_reordering(feature) or feature.is_glue):
            readers.append(f"{feature.name} ({feature.kind})")
    return readers


def _is_text_reordering(feature: FeatureFunction) -> bool:
    """Tell whether this is a reordering table whose phrases mtfeat can mark as well."""
    if feature.kind != "LexicalReordering" or feature.path is None:
        return False
    return feature.path.exists() and not any(key.startswith("sparse-") for key in feature.arguments)
