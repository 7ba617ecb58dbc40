"""The plain per-sentence rules of the dev and test sets, in shards: given, extracted, or cut from a table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from mtfeat.annotation.annotate import annotate
from mtfeat.corpus.extract import Extractor
from mtfeat.experiment.config import DEV, SentencesSection
from mtfeat.experiment.steps import Product, Step, digest
from mtfeat.experiment.system import TestedSystem
from mtfeat.experiment.texts import PlanContext, Texts
from mtfeat.rules.cut import grammar_name
from mtfeat.systems.segments import Segment, format_segment, read_segments, require_grammars
from mtfeat.systems.system import INPUT_NAME
from mtfeat.textio import write_lines

RULES = "rules"  # the folder, in a step, of grammar.N.gz and input.sgm


@dataclass(frozen=True)
class Shard:
    """Consecutive sentences. Their ids are their line numbers in the set, from 0."""

    label: str
    lines: range
    key: str
    step: Step | None  # None for the user's own grammars
    segments: Callable[[], list[Segment]]
    tags: Product | None


@dataclass(frozen=True)
class SentenceSet:
    source: Product  # as the decoder sees it
    shards: list[Shard]
    references: list[Product]  # as words, prepared like the training text

    @property
    def rules_key(self) -> str:
        return digest([shard.key for shard in self.shards])


def read_numbered(path: Path, lines: range) -> list[Segment]:
    return [replace(s, id=line, trailer="") for line, s in zip(lines, read_segments(path), strict=True)]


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
        if self._system.tables is not None:  # one shard, for one pass over the table
            shards = [self._cut(name, self._system.tables, source, everything, tags)]
        elif has_grammars:
            require_grammars(given, files.source)
            numbered = read_numbered(files.source, everything)
            parts = [(lines, numbered[lines.start : lines.stop]) for lines in ranges]
            shards = [
                Shard(_label(name, lines, ranges), lines, self._content_key(part), None, part.copy, tags)
                for lines, part in parts
            ]
        elif self._context.experiment.train is None:
            message = (
                f'{files.source.name} has no rules. Give <seg grammar="..."> lines, a [decoder] config '
                "that names a table, or [train] text to extract them from."
            )
            raise self._context.document.error(message, *(["test", name] if name != DEV else [name]))
        else:
            shards = [self._extract(_label(name, lines, ranges), source, lines, tags) for lines in ranges]
        return SentenceSet(source, shards, [self._texts.words(path, "target") for path in files.references])

    def _tokens(self, path: Path) -> Product:
        return self._texts.tokens(self._texts.words(path, "source"), path.name)

    def _content_key(self, segments: Sequence[Segment]) -> str:
        return digest([[s.id, s.text, [self._cache.given(path) for path in s.grammars]] for s in segments])

    def _cut(self, name: str, ini: Product, source: Product, lines: range, tags: Product | None) -> Shard:
        def make(folder: Path) -> None:
            annotate(ini.path, folder / RULES, [], source=source.path, jobs=self._context.jobs)

        step = self._cache.step("cut", f"Cutting the table for {name}", {"ini": ini, "source": source}, make)
        return _made_shard(name, lines, step, tags)

    def _extract(self, label: str, source: Product, lines: range, tags: Product | None) -> Shard:
        def make(folder: Path) -> None:
            texts = [segment.text for segment in read_segments(source.path)]
            rules = folder / RULES
            rules.mkdir()
            segments = [Segment(line, texts[line], (rules / grammar_name(line),)) for line in lines]
            self._extractor.write_grammars(segments, rules)
            write_lines(rules / INPUT_NAME, map(format_segment, segments))

        inputs = {
            "bitext": self._texts.bitext,
            "settings": self._context.experiment.extract,
            "source": source,
            "lines": [lines.start, lines.stop],
        }
        step = self._cache.step("extract", f"Extracting grammars for {label}", inputs, make)
        return _made_shard(label, lines, step, tags)

    @cached_property
    def _extractor(self) -> Extractor:
        return Extractor(*self._texts.bitext.paths, self._context.experiment.extract, self._context.jobs)

    def release_index(self) -> None:
        self.__dict__.pop("_extractor", None)


def _made_shard(label: str, lines: range, step: Step, tags: Product | None) -> Shard:
    def segments() -> list[Segment]:
        return read_numbered(step.build() / RULES / INPUT_NAME, lines)

    return Shard(label, lines, step.key, step, segments, tags)


def _label(name: str, lines: range, ranges: Sequence[range]) -> str:
    return name if len(ranges) == 1 else f"{name}, lines {lines.start + 1}-{lines.stop}"
