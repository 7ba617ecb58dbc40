"""Planning the dev, select and test sets: where each gets its rules, and how it is divided into shards.

The rules come from the table that the user's config names, or from the grammars that the source's <seg> tags
name, or else by extraction from the training corpus.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mtfeat.cache import Product, digest
from mtfeat.config.rule_files import RuleFiles, find_rules
from mtfeat.config.segments import Segment, read_segments, require_grammars
from mtfeat.experiment.base_system import BaseSystem
from mtfeat.experiment.context import PlanContext
from mtfeat.experiment.settings import SentencesSection
from mtfeat.experiment.texts import Texts
from mtfeat.rules.table import Layout
from mtfeat.significance.inputs import read_labels
from mtfeat.system.rule_sources import Extraction, Grammars, RuleSource, Table
from mtfeat.system.shard import Shard, TaggedLine, read_tags
from mtfeat.text.sentences import read_sentence_file
from mtfeat.text.source_text import SourceText


@dataclass(frozen=True)
class SentenceSet:
    source: Product  # as the decoder sees it
    rule_source: RuleSource
    shards: list[Shard]
    references: list[Product]  # as words, prepared like the training text


def plan_sentence_sets(context: PlanContext, texts: Texts, base: BaseSystem) -> dict[str, SentenceSet]:
    """Describe the dev set and the held-out sets, by name. No step runs."""
    planner = _Planner(context, texts, base)
    return {name: planner.plan(name, files) for name, files in context.experiment.sentence_sets.items()}


def read_side_data(files: SentencesSection) -> tuple[list[str] | None, list[str] | None]:
    """Return each sentence's document, and each one's label, as far as they are given."""
    source = read_sentence_file(files.source, "source")
    docs = source.documents if files.docs is None else read_labels(files.docs, source, "document").lines
    labels = None if files.labels is None else read_labels(files.labels, source, "label").lines
    return docs, labels


def _numbered(segments: Sequence[Segment]) -> list[Segment]:
    """Give the sentences their line numbers from 0 as ids."""
    return [replace(segment, id=line, trailer="") for line, segment in enumerate(segments)]


@dataclass
class _Planner:
    context: PlanContext
    texts: Texts
    base: BaseSystem

    def plan(self, name: str, files: SentencesSection) -> SentenceSet:
        given = read_segments(files.source)
        self.base.read_input(given)  # refuses markup that the decoder cannot take
        names_grammars = any(segment.grammars for segment in given)
        if names_grammars:
            source = Product(digest(self._describe(given) + self._attributes(given)), files.source)
        else:
            source = self.texts.source_tokens(name)
        if self.base.given_rules is not None:
            rule_source, shards = self._with_rules_of_config(name, files, source, len(given))
        elif names_grammars:
            rule_source, shards = self._with_own_grammars(name, files, source, given)
        else:
            rule_source, shards = self._with_extraction(name, files, source, len(given))
        references = [text for path in files.references for text in self.texts.versions(path, "target")]
        return SentenceSet(source, rule_source, shards, references)

    def _with_rules_of_config(
        self, name: str, files: SentencesSection, source: Product, count: int
    ) -> tuple[RuleSource, list[Shard]]:
        """Return the config's rules, and the set as one shard, so that one pass over the table serves it."""
        rules = self.base.given_rules
        config = self.base.given_config
        assert rules is not None and config is not None
        kind = Grammars if all(path.is_dir() for path in config.rule_files) else Table
        rule_source = kind(lambda: find_rules(rules.path, source.path), {"ini": rules})

        def read_all() -> list[Segment]:
            return _numbered(rule_source.files.segments or ())

        def inputs(_: range) -> dict[str, Any]:
            return {"source": source}

        return rule_source, self._shards(name, files, source, count, count, read_all, inputs)

    def _with_own_grammars(
        self, name: str, files: SentencesSection, source: Product, given: Sequence[Segment]
    ) -> tuple[RuleSource, list[Shard]]:
        if self.context.experiment.phrase_table:
            message = f"{files.source.name} names grammars. Give plain text, or remove [phrase_table]."
            raise self.context.error(message, "phrase_table")
        require_grammars(given, files.source)
        segments = _numbered(given)

        def inputs(lines: range) -> dict[str, Any]:
            own = segments[lines.start : lines.stop]
            return {"sentences": digest(self._describe(own)), "attributes": digest(self._attributes(own))}

        def read_all() -> list[Segment]:
            return self.base.read_input(segments)

        size = self.context.experiment.shard_size
        shards = self._shards(name, files, source, len(given), size, read_all, inputs)
        return Grammars(lambda: RuleFiles(layout=Layout())), shards

    def _with_extraction(
        self, name: str, files: SentencesSection, source: Product, count: int
    ) -> tuple[RuleSource, list[Shard]]:
        experiment = self.context.experiment
        if experiment.train is None:
            message = (
                f'{files.source.name} has no rules. Give <seg grammar="..."> lines, a [decoder] config '
                "that names a table, or [train] text to extract them from."
            )
            keys = ("test", name) if name in experiment.test else (name,)
            raise self.context.error(message, *keys)

        def read_all() -> list[Segment]:
            return self.base.read_input(_numbered(read_segments(source.path)))

        def inputs(lines: range) -> dict[str, Any]:
            return {"source": source, "lines": [lines.start, lines.stop]}

        shards = self._shards(name, files, source, count, experiment.shard_size, read_all, inputs)
        return self._extraction, shards

    @functools.cached_property
    def _extraction(self) -> Extraction:
        """All sets share it, so that the corpus's flaws are reported once."""
        return Extraction(self.texts.corpus_index(), self.context.experiment.extraction)

    def _shards(
        self,
        name: str,
        files: SentencesSection,
        source: Product,
        count: int,
        size: int,
        read_all: Callable[[], list[Segment]],
        inputs: Callable[[range], dict[str, Any]],
    ) -> list[Shard]:
        """Divide a set of `count` sentences into shards of `size`.

        read_all: returns the whole set's segments. It is called only when a step needs them.
        inputs: returns, for a shard's lines, what goes into the key of its store.
        """
        all_segments = functools.cache(read_all)
        tags = None if files.tags is None else self.context.given(files.tags)

        def segments_of(lines: range) -> list[Segment]:
            return all_segments()[lines.start : lines.stop]

        def tags_of(lines: range) -> list[TaggedLine] | None:
            return None if files.tags is None else read_tags(files.tags, count)[lines.start : lines.stop]

        @functools.cache
        def whole_text() -> SourceText:
            return SourceText([segment.text for segment in all_segments()], name, *read_side_data(files))

        # A WMT set holds its own documents, so the user's file counts as well as its prepared lines.
        side_files = [self.context.given(path) for path in (files.source, files.docs, files.labels) if path]
        text_inputs = {
            "set": name,
            "source": source.key,
            "side data": side_files,
            "labelled": bool(files.labels),
        }
        shards = []
        for start in range(0, count, size):
            lines = range(start, min(start + size, count))
            label = name if len(lines) == count else f"{name}, lines {lines.start + 1}-{lines.stop}"
            segments = functools.partial(segments_of, lines)
            own_tags = functools.partial(tags_of, lines)
            shards.append(
                Shard(label, lines, segments, own_tags, whole_text, inputs(lines), tags, text_inputs)
            )
        return shards

    def _describe(self, segments: Sequence[Segment]) -> list[list[Any]]:
        """List each sentence's id, its words and the content of its grammars."""
        return [[each.id, each.text, list(map(self.context.given, each.grammars))] for each in segments]

    def _attributes(self, segments: Sequence[Segment]) -> list[list[Any]]:
        """List the other attributes of the <seg> tags, with the content of those that name files."""
        rows = []
        for segment in segments:
            for name, value in segment.attributes:
                content = self.context.given(value) if isinstance(value, Path) else value
                rows.append([segment.id, name, content])
        return rows
