"""Translating lines of text with an exported system, in batches that grow as more input arrives."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

from mtfeat.backends import decoder_class
from mtfeat.backends.base import DecoderSettings
from mtfeat.cache import temporary_cache
from mtfeat.config.segments import Segment, parse_segment, refuse_overlong
from mtfeat.errors import InputError
from mtfeat.nbest.nbest_list import untranslated
from mtfeat.system.opening import open_folder, read_saved_system
from mtfeat.system.shard import Shard, TaggedLine
from mtfeat.system.system import System
from mtfeat.system.text_pipeline import TextPipeline
from mtfeat.system.translation import Translation, shares_of
from mtfeat.text.glossary import Glossary
from mtfeat.text.labels import Labels, given_labels
from mtfeat.text.sentences import arriving_sources
from mtfeat.text.source_text import SideData, SourceText
from mtfeat.text.tagging import iter_tagged
from mtfeat.text.token_form import RawTextGuard
from mtfeat.textio import StrPath

_BATCH_WORDS = 2000  # a batch's sentences share their extraction, and its rules are all in memory at once
_EXTERNAL_BATCH_WORDS = 15_000  # cdec and Moses load their models again for each batch
_BATCH_GROWTH = 4  # each batch may have this many times the words of the one before


class _InputLine(NamedTuple):
    text: str
    segment: Segment
    tags: TaggedLine | None


class Translator:
    """A system that is ready to translate. Use it from one thread, and as a context manager."""

    def __init__(
        self, system: System, *, needs_tags: bool = False, side_data: Collection[SideData] = ()
    ) -> None:
        """The keywords tell what the features were given in tuning, beside the sentences."""
        self.system = system
        self._needs_tags = needs_tags
        self._side_data = side_data
        self._has_translated = False
        self._unprotected = replace(system.text, protects=False)  # so that the user's tags fit the tokens
        decoder_class(system.decoder_name).check(system.complete_config, system.decoder_settings)

    def translate(self, line: str) -> str:
        return self.explain(line).text

    def explain(self, line: str) -> Translation:
        return next(self.translate_lines([line]))

    def translate_lines(
        self, lines: Iterable[str], tags: StrPath | None = None, *, docs: Labels = None, labels: Labels = None
    ) -> Iterator[Translation]:
        """Yield a translation for each line, in order. Reading ahead makes this quicker than single calls.

        `docs` and `labels` give the features each line's document and label, as a file or a list.
        """
        if isinstance(lines, str):
            raise InputError("give a list of lines, or call translate for one.")
        return self._translate([lines], "<input>", tags, self._empty_text(docs, labels))

    def translate_file(
        self, path: StrPath, tags: StrPath | None = None, *, docs: Labels = None, labels: Labels = None
    ) -> Iterator[Translation]:
        """Yield a translation for each line of a file, or of "-". It reads ahead only what has arrived."""
        is_raw = self.system.text.preparation is not None
        return self._translate(arriving_sources(path, is_raw), path, tags, self._empty_text(docs, labels))

    def _empty_text(self, docs: Labels, labels: Labels) -> SourceText:
        """Start the source text that features see. Its lines are added as they are read."""
        looks_ahead = any(spec.declarations.looks_ahead for spec in self.system.features)
        documents = given_labels(docs, "document")
        line_labels = given_labels(labels, "label")
        return SourceText([], None, documents, line_labels, tuned_with=self._side_data, is_whole=looks_ahead)

    def _translate(
        self, groups: Iterable[Iterable[str]], path: StrPath, tags: StrPath | None, text: SourceText
    ) -> Iterator[Translation]:
        """Translate groups of lines. A group is what could be read without waiting; it ends a batch."""
        if self._needs_tags and tags is None:
            raise InputError(
                "the system's features were tuned on your own tags, and would differ without them. "
                "Give this text as word#TAG tokens with --tags, or to translate_lines as `tags`."
            )
        if tags is not None and self.system.text.glossary is not None:
            raise InputError("a glossary changes the words that the tags are for. Give only one of the two.")
        pipeline = self.system.text if tags is None else self._unprotected
        largest = _BATCH_WORDS if self.system.decoder_name == "builtin" else _EXTERNAL_BATCH_WORDS
        limit = 1  # the first line is answered at once
        for group in self._read(groups, path, tags, pipeline, text):
            batch: list[_InputLine] = []
            words = 0
            for line in group:
                batch.append(line)
                words += len(line.segment.words) + 1
                if words >= limit:
                    yield from self._translate_batch(batch, pipeline, text)
                    limit = min(_BATCH_GROWTH * words, largest)
                    batch = []
                    words = 0
            yield from self._translate_batch(batch, pipeline, text)

    def _read(
        self,
        groups: Iterable[Iterable[str]],
        path: StrPath,
        tags: StrPath | None,
        pipeline: TextPipeline,
        text: SourceText,
    ) -> Iterator[Iterable[_InputLine]]:
        """Prepare each group's lines, and add them to `text`.

        If a feature looks at the next sentence, all the input is read first, as one group.
        """
        tagged_sentences = () if tags is None else iter_tagged(tags)
        tag_rows = (row for _, row in tagged_sentences)
        token_form = self.system.text.token_form
        guard = None if token_form is None else RawTextGuard(token_form, path)

        def prepare(line: str) -> _InputLine:
            number = len(text.lines) + 1
            if guard is not None:
                guard.check(line, number)
            segment = self._segment(line, pipeline, path, number)
            text.lines.append(segment.text)
            text.require_side_data(path)
            tagged = None if tags is None else TaggedLine(next(tag_rows, []), tags, number)
            return _InputLine(line, segment, tagged)

        if text.is_whole:
            yield [prepare(line) for line in itertools.chain.from_iterable(groups)]
        else:
            yield from (map(prepare, lines) for lines in groups)
        text.require_side_data(path, has_ended=True)

    def _segment(self, line: str, pipeline: TextPipeline, path: StrPath, number: int) -> Segment:
        line = line.removesuffix("\n").removesuffix("\r")
        if "\n" in line:
            raise InputError("the text has several lines. Give them to translate_lines.", path, number)
        segment = parse_segment(pipeline.tokens(line), number - 1, path, number)
        segment = replace(segment, id=number - 1, trailer="")
        self.system.source.check_input(segment, path, number)
        refuse_overlong(segment, path, number)
        return self.system.complete_config.read_input([segment])[0]

    def _translate_batch(
        self, batch: Sequence[_InputLine], pipeline: TextPipeline, text: SourceText
    ) -> Iterator[Translation]:
        system = self.system
        decodable = [line for line in batch if line.segment.words]
        lists = {}
        if decodable:
            tags = [line.tags for line in decodable if line.tags is not None]
            sources = [line.segment for line in decodable]
            shard = Shard.of(sources, tags or None, text, [segment.id for segment in sources])
            with temporary_cache() as cache:
                # Where lines come one by one, mapping the models again for each would delay its answer.
                cache.releases_memory = len(decodable) > 1 or not self._has_translated
                self._has_translated = True
                segments = system.rules(shard, cache).segments
                lists = {nbest.id: nbest for nbest in system.decode(segments, derivation=True)}
        for line, segment, _ in batch:
            nbest = lists[segment.id] if segment.id in lists else untranslated(segment.id, segment.text)
            words = pipeline.words(nbest.texts[0])
            yield Translation(
                text=pipeline.text(words, line),
                tokens=words,
                source=segment.text,
                score=float(nbest.scores[0]),
                rules=nbest.derivation or (),
                shares=shares_of(nbest, system.weights),
            )

    def close(self) -> None:
        self.system.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def load_system(
    folder: StrPath,
    *,
    glossary: StrPath | Mapping[str, str] | None = None,
    pop_limit: int | None = None,
    program: str | None = None,
    jobs: int | None = None,
) -> Translator:
    """Open a folder that `export_system` wrote. This runs its features' code, so open only one you trust.

    glossary: terms with the translations that they must get, or a file of source<TAB>target lines.
    program: cdec or Moses, if the system needs it and it is not on PATH.
    """
    if pop_limit is not None and pop_limit < 1:
        raise InputError(f"the pop limit is {pop_limit}. Give 1 or more.")
    terms = None if glossary is None else Glossary(glossary)
    folder = Path(folder).absolute()
    saved = read_saved_system(folder)
    settings = DecoderSettings(pop_limit, jobs=jobs, program=program, decodes_again=False)
    system = open_folder(folder, saved, settings)
    system = replace(system, text=replace(system.text, glossary=terms))
    return Translator(system, needs_tags=saved.tagged, side_data=saved.side_data)
