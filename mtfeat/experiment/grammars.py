"""The stores of the dev and test sets, in shards. Their rules are given, extracted, or cut from a table."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import IO

from mtfeat.annotation.new_rules import RuleSource, filter_from
from mtfeat.config.rule_files import RuleFiles, find_rules
from mtfeat.config.segments import Segment, read_segments, require_grammars
from mtfeat.config.sentence_rules import store_sentences
from mtfeat.corpus.extractors import AnyExtractor, open_extractor
from mtfeat.experiment.config import SentencesSection
from mtfeat.experiment.steps import Product, Step, digest, step_key
from mtfeat.experiment.system import TestedSystem
from mtfeat.experiment.texts import PlanContext, Texts
from mtfeat.rules.store import Store
from mtfeat.rules.table import Layout
from mtfeat.textio import write_bytes

STORE = "store"


@dataclass(frozen=True)
class Shard:
    """Consecutive sentences, and their rules."""

    label: str
    lines: range
    key: str  # of the rules, whatever form holds them
    step: Step
    source: Product  # of the whole set
    tags: Product | None
    read_input: Callable[[Sequence[Segment]], list[Segment]]
    rule_source: RuleSource | None  # for other text than the sentences

    @property
    def rules(self) -> Product:
        return self.step.file(STORE)

    @cached_property
    def store(self) -> Store:
        with self.rules.path.open("rb") as stream:
            return Store(stream, self.label)

    def all_segments(self) -> list[Segment]:
        return self.read_input(_numbered(self.source))


@dataclass(frozen=True)
class SentenceSet:
    source: Product  # as the decoder sees it
    shards: list[Shard]
    references: list[Product]  # as words, prepared like the training text

    @property
    def rules_key(self) -> str:
        return digest([shard.key for shard in self.shards])


def _numbered(source: Product) -> list[Segment]:
    """The set's sentences, with their line numbers from 0 as ids."""
    return [
        Segment(line, s.text, attributes=s.attributes) for line, s in enumerate(read_segments(source.path))
    ]


class Grammars:
    def __init__(self, context: PlanContext, texts: Texts, system: TestedSystem) -> None:
        self._context, self._texts, self._system = context, texts, system
        self._cache = context.cache

    def sentence_set(self, name: str, files: SentencesSection) -> SentenceSet:
        given = read_segments(files.source)
        everything, size = range(len(given)), self._context.experiment.shard_size
        ranges = [everything[start : start + size] for start in everything[::size]]
        tags = None if files.tags is None else self._cache.given(files.tags)
        has_grammars = any(segment.grammars for segment in given)
        source = (
            Product(self._content_key(given), files.source) if has_grammars else self._tokens(files.source)
        )

        def shard(
            verb: str, lines: range, key: str, inputs: Mapping[str, object], fill: Callable[[IO[bytes]], None]
        ) -> Shard:
            def make(folder: Path) -> None:
                with write_bytes(folder / STORE) as stream:
                    fill(stream)

            label = name if lines == everything else f"{name}, lines {lines.start + 1}-{lines.stop}"
            step = self._cache.step("store", f"{verb} for {label}", {"rules": key, **inputs}, make)
            return Shard(label, lines, key, step, source, tags, self._system.read_input, rule_source)

        ini = self._system.tables
        only_grammars = has_grammars if ini is None else self._system.has_only_grammars
        rule_source = None if only_grammars else partial(self._look_up, source)
        shards, inputs = [], dict[str, object](source=source)
        if ini is not None:  # one shard, for one pass over the table
            inputs["ini"], fill = ini, partial(self._cut, ini, source)
            if any(segment.markup for segment in self._system.read_input(given)):
                inputs["markup"] = True  # tables were once cut with the tags as words
            shards.append(shard("Cutting the table", everything, step_key("cut", inputs), inputs, fill))
        elif has_grammars:
            if self._context.experiment.phrase_table:
                message = f"{files.source.name} names grammars. Give plain text, or remove [phrase_table]."
                raise self._context.document.error(message, "phrase_table")
            require_grammars(given, files.source)
            for lines in ranges:
                part = tuple(Segment(line, given[line].text, given[line].grammars) for line in lines)
                fill = partial(
                    store_sentences, RuleFiles(segments=part, layout=Layout()), jobs=self._context.jobs
                )
                shards.append(shard("Reading the grammars", lines, self._content_key(part), {}, fill))
        elif self._context.experiment.train is None:
            message = (
                f'{files.source.name} has no rules. Give <seg grammar="..."> lines, a [decoder] config '
                "that names a table, or [train] text to extract them from."
            )
            raise self._context.document.error(
                message, *["test"] * (name in self._context.experiment.test), name
            )
        else:
            inputs |= {"bitext": self._texts.bitext, "settings": self._context.experiment.extraction}
            for lines in ranges:
                own, fill = (
                    {**inputs, "lines": [lines.start, lines.stop]},
                    partial(self._extract, source, lines),
                )
                shards.append(shard("Extracting grammars", lines, step_key("extract", own), own, fill))
        references = [each for path in files.references for each in self._texts.versions(path, "target")]
        return SentenceSet(source, shards, references)

    def _tokens(self, path: Path) -> Product:
        return self._texts.tokens(self._texts.words(path, "source"), path.name)

    def _content_key(self, segments: Sequence[Segment]) -> str:
        keys = [[s.id, s.text, [self._cache.given(path) for path in s.grammars]] for s in segments]
        others = [(s.id, *pair) for s in segments for pair in s.attributes]
        return digest(
            keys + [[i, n, self._cache.given(v) if isinstance(v, Path) else v] for i, n, v in others]
        )

    def _cut(self, ini: Product, source: Product, stream: IO[bytes]) -> None:
        store_sentences(find_rules(ini.path, source.path), stream, self._context.jobs)

    def _look_up(self, source: Product, stream: IO[bytes], segments: Sequence[Segment]) -> None:
        if (ini := self._system.tables) is None:
            self._extractor.write_store(stream, segments)
        else:
            filter_from(find_rules(ini.path, source.path), stream, segments)

    def _extract(self, source: Product, lines: range, stream: IO[bytes]) -> None:
        self._extractor.write_store(stream, _numbered(source)[lines.start : lines.stop])

    @cached_property
    def _extractor(self) -> AnyExtractor:
        return open_extractor(
            self._texts.bitext.paths, self._context.experiment.extraction, self._context.jobs
        )

    def release_index(self) -> None:
        self.__dict__.pop("_extractor", None)
