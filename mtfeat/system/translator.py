"""Translating text with an exported system."""

from __future__ import annotations

import itertools
import logging
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from mtfeat.annotation.sentences import set_tags
from mtfeat.backends import open_decoder
from mtfeat.backends.base import MAX_WORDS, DecoderSettings
from mtfeat.backends.nbest import untranslated
from mtfeat.config.paths import paths_from
from mtfeat.config.rule_files import read_config
from mtfeat.config.segments import Segment, parse_segment
from mtfeat.errors import InputError
from mtfeat.system.explanation import Translation, shares_of
from mtfeat.system.folder import read_contents
from mtfeat.system.pipeline import Pipeline
from mtfeat.system.rules import Rules
from mtfeat.text.spelling import Sentence
from mtfeat.text.tagging import iter_tagged
from mtfeat.text.wmt_sets import arriving_sources
from mtfeat.textio import StrPath

logger = logging.getLogger(__name__)

_BATCH_WORDS = 2000  # sentences in a batch share their extraction, and its rules are in memory at once
_CALL_WORDS = 15_000  # for another program, which loads its models for each batch


class Translator:
    """An exported system, ready to translate. Use it from one thread, and as a context manager."""

    def __init__(self, folder: Path, pop_limit: int | None, program: str | None, jobs: int | None) -> None:
        self._contents = contents = read_contents(folder)
        self._pipeline = Pipeline(folder, contents)
        with paths_from(folder):
            config = read_config(folder / contents.config)
            self._rules = Rules(folder, contents, config, jobs)
        dense = [name for feature in self._rules.features for name in feature.columns]
        known = config.with_rules(None, dense)
        config = config.with_rules(None, dense, [n for n in contents.weights if not known.takes_weight(n)])
        settings = DecoderSettings(
            pop_limit or contents.pop_limit, contents.rule_limit, jobs, program, decodes_again=False
        )
        self._decoder = open_decoder(contents.decoder, config, settings)

    def translate(self, line: str) -> str:
        return self.explain(line).text

    def explain(self, line: str) -> Translation:
        return next(self.translate_lines([line]))

    def translate_lines(self, lines: Iterable[str], tags: StrPath | None = None) -> Iterator[Translation]:
        """One for each line, in order. It reads ahead, which is quicker than a call for each."""
        if isinstance(lines, str):
            raise InputError("give a list of lines, or call translate for one.")
        return self._translate([lines], "<input>", tags)

    def translate_file(self, path: StrPath, tags: StrPath | None = None) -> Iterator[Translation]:
        """The same for a file, or "-". It reads ahead only what has arrived."""
        if self._contents.tagged and tags is None:
            logger.warning("the system was tuned with your own tags. Give them for this text with --tags.")
        return self._translate(arriving_sources(path, self._contents.preparation is not None), path, tags)

    def _translate(
        self, groups: Iterable[Iterable[str]], path: StrPath, tags: StrPath | None
    ) -> Iterator[Translation]:
        numbers, limit = itertools.count(), 1  # the batches grow, so that the first line is answered at once
        most = _BATCH_WORDS if self._decoder.workspace is None else _CALL_WORDS
        rows = (row for _, row in (() if tags is None else iter_tagged(tags)))
        for lines in groups:
            batch, words = [], 0
            for line in lines:
                segment = self._segment(line, next(numbers), path)
                sentence = Sentence(segment.text, self._rules.spelling, id=segment.id)
                if tags is not None:
                    set_tags(sentence, next(rows, []), tags, segment.id + 1)
                batch.append((line, segment, sentence))
                if (words := words + len(sentence.tokens) + 1) >= limit:
                    yield from self._batch(batch)
                    batch, words, limit = [], 0, min(4 * words, most)
            yield from self._batch(batch)

    def _segment(self, line: str, number: int, path: StrPath) -> Segment:
        if "\n" in (line := line.removesuffix("\n").removesuffix("\r")):
            raise InputError("the text has several lines. Give them to translate_lines.", path, number + 1)
        segment = replace(
            parse_segment(self._pipeline.tokens(line), number, path, number + 1), id=number, trailer=""
        )
        if self._contents.rules == "input" and segment.text and not segment.grammars:
            message = 'this system has no rules of its own. Write <seg grammar="FILE"> words </seg>'
            raise InputError(message, path, number + 1)
        if self._contents.rules == "corpus" and segment.grammars:
            raise InputError("this system extracts its own rules. Give the words alone.", path, number + 1)
        if len(segment.words) > MAX_WORDS:
            message = f"the line is over {MAX_WORDS} words long, and is copied. Split it into sentences."
            logger.warning("%s", InputError(message, path, number + 1))
        return self._decoder.config.read_input([segment])[0]

    def _batch(self, batch: Sequence[tuple[str, Segment, Sentence]]) -> Iterator[Translation]:
        weights, lists = self._contents.weights, {}
        if wanted := [each[1:] for each in batch if 0 < len(each[1].words) <= MAX_WORDS]:
            segments, sentences = zip(*wanted, strict=True)
            with tempfile.TemporaryDirectory(prefix="mtfeat-") as work:
                ready = self._rules.attach(segments, sentences, Path(work))
                lists = {kbest.id: kbest for kbest in self._decoder.decode(ready, weights, derivation=True)}
        for line, segment, _ in batch:
            kbest = lists.get(segment.id) or untranslated(segment.id, segment.text)
            words = self._pipeline.words(kbest.texts[0])
            text = self._pipeline.text(words, line)
            score, shares = float(kbest.scores[0]), shares_of(kbest, weights)
            yield Translation(text, words, segment.text, score, kbest.derivation or (), shares)

    def close(self) -> None:
        self._decoder.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def load_system(
    folder: StrPath, *, pop_limit: int | None = None, program: str | None = None, jobs: int | None = None
) -> Translator:
    """Open a folder that `export_system` wrote. This runs its features' code, so open only one you trust.

    program: cdec or Moses, if the system needs it and it is not on PATH.
    """
    if pop_limit is not None and pop_limit < 1:
        raise InputError(f"the pop limit is {pop_limit}. Give 1 or more.")
    return Translator(Path(folder).absolute(), pop_limit, program, jobs)
