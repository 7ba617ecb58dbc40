"""The experiment's text at each stage: as given, prepared, split into subwords, and word-aligned.

Here *lines* are the user's sentences, *words* are those after [prepare], and *tokens* are what the decoder
sees: the words, or their subwords.
"""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from mtfeat.cache import Product
from mtfeat.corpus.align import align_words
from mtfeat.corpus.index import CorpusIndex, cached_index
from mtfeat.experiment.context import PlanContext
from mtfeat.experiment.settings import DEV, TrainSection
from mtfeat.lm.truecasing import train_truecaser
from mtfeat.migrate.aligner import default_aligner
from mtfeat.system.text_pipeline import TextPipeline
from mtfeat.text.parallel_files import iter_parallel
from mtfeat.text.prepare import Preparation, prepare_corpus, prepare_text
from mtfeat.text.segmenting import SegmenterName
from mtfeat.text.sentence_file import Role
from mtfeat.text.sentences import is_structured_set, iter_sentences, read_sentence_file
from mtfeat.text.subwords import Subwords, split_text, train_subword_model
from mtfeat.text.tables import find_table
from mtfeat.text.text_file import TextFile
from mtfeat.text.unspaced import is_unsegmented
from mtfeat.textio import is_test_set, read_lines, write_lines, write_together

Side: TypeAlias = Literal["source", "target"]

SIDES: tuple[Side, Side] = ("source", "target")


class Bitext(NamedTuple):
    source: Product
    target: Product
    alignment: Product


def _is_column(path: Path, *, keeps_bars: bool = False) -> bool:
    """Tell whether a name stands for one part of a table or of a test set, and not for a file's lines."""
    if is_test_set(path):
        return True
    file = TextFile(path)
    return file.column is not None or find_table(file, keeps_bars=keeps_bars) is not None


class Texts:
    """An experiment's texts.

    Each method returns the product of a step, which runs only when something opens it.
    """

    def __init__(self, context: PlanContext) -> None:
        self._context = context
        self._experiment = context.experiment
        self._cache = context.cache

    @cached_property
    def pipeline(self) -> TextPipeline:
        """The same stages, for a system that takes text a line at a time."""
        return TextPipeline(
            preparation=self.preparation("source"),
            target_language=self._experiment.target_language,
            subword_model=self.subword_model,
            truecasing_model=self.truecaser(),
            subwords=self._kind_of_pieces(),
            target_segmenter=self._segmenter("target"),
        )

    def _kind_of_pieces(self) -> str:
        """Say how the decoder's tokens are joined into words. With "auto", the tokens themselves tell."""
        if self._experiment.subwords is None:
            return "auto"
        dev = self._experiment.dev
        texts: dict[Side, list[str]] = {
            "source": read_sentence_file(dev.source, "source").lines,
            "target": read_sentence_file(dev.references[0], "reference").lines,
        }
        if any(self._segmenter(side) is None and is_unsegmented(lines) for side, lines in texts.items()):
            return Subwords.UNSEGMENTED
        return Subwords.SENTENCEPIECE

    @property
    def languages(self) -> list[str]:
        """The source and the target language, or neither. They choose among the sides of a TMX file."""
        languages = [language for side in SIDES if (language := self.language(side))]
        return languages if len(languages) == len(SIDES) else []

    def preparation(self, side: Side) -> Preparation | None:
        prepare = self._experiment.prepare
        if prepare is None:
            return None
        language = self.language(side)
        if language is None:
            message = f'[prepare] needs the language. At the top, write, say: {side}_language = "en"'
            raise self._context.error(message, "prepare")
        segmenter = self._segmenter(side)
        return Preparation(
            language,
            prepare.normalize,
            prepare.tokenize,
            prepare.lowercase,
            segmenter,
            prepare.split_final_stop,
        )

    def words(self, path: Path, side: Side) -> Product:
        """Return a user's text, prepared if the experiment asks for that. Every line is kept."""
        return self.versions(path, side)[0]

    def versions(self, path: Path, side: Side) -> list[Product]:
        """Return `words` for each version of the text, since a test set may hold several references."""
        given = self._context.given(path)
        is_decoder_input = side == "source" and self._experiment.prepare is None
        is_set = is_structured_set(path, bare_segs=not is_decoder_input)
        if not is_set and not _is_column(path, keeps_bars=is_decoder_input):
            return [self._prepared(given, path.name, side)]
        role: Role = "source" if side == "source" else "reference"

        def make(folder: Path) -> None:
            for name, lines in read_sentence_file(path, role).versions.items():
                write_lines(folder / (name or "text"), lines)

        step = self._cache.step("sentences", f"Reading {path.name}", {"set": given, "role": role}, make)
        names = read_sentence_file(path, role).versions if is_set else [""]
        return [self._prepared(step.file(name or "text"), path.name, side) for name in names]

    def tokens(self, words: Product, name: str) -> Product:
        """Return what the decoder sees: the words, or their subwords."""
        model = self.subword_model
        if model is None:
            return words

        def make(folder: Path) -> None:
            split_text(words.path, folder / "text", model.path, jobs=self._context.jobs)

        inputs = {"text": words, "model": model}
        return self._cache.step("pieces", f"Splitting {name} into subwords", inputs, make).file("text")

    def pipeline_for(self, set_name: str) -> TextPipeline:
        """Return the pipeline of a set of sentences.

        URLs and tags become protected spans only if the output is restored. Even then they do not in the dev
        set, whose references are plain tokens, or in a set whose own tags must line up with its tokens.
        """
        has_tags = self._experiment.sentence_sets[set_name].tags is not None
        protects = self._experiment.restores_text and set_name != DEV and not has_tags
        return self.pipeline if protects else replace(self.pipeline, protects=False)

    def source_tokens(self, set_name: str) -> Product:
        """Return a set's source as the decoder sees it."""
        path = self._experiment.sentence_sets[set_name].source
        pipeline = self.pipeline_for(set_name)
        tokens = self.tokens(self.words(path, "source"), path.name)
        raw_lines = [] if pipeline.preparation is None else read_sentence_file(path, "source").lines
        if not any(map(pipeline.spans, raw_lines)):
            return tokens

        def make(folder: Path) -> None:
            lines = read_lines(tokens.path)
            for number, raw in enumerate(raw_lines):
                if pipeline.spans(raw):
                    lines[number] = pipeline.tokens(raw)
            write_lines(folder / "text", lines)

        inputs = {"text": self._context.given(path), "tokens": tokens}
        return self._cache.step("protect", f"Protecting the spans of {path.name}", inputs, make).file("text")

    def truecaser(self, more_text: Sequence[Path] = ()) -> Product | None:
        """Return the model that restores the target's case, if that is lowercased."""
        experiment = self._experiment
        preparation = self.preparation("target")
        if preparation is None or not preparation.lowercase:
            return None
        texts = list(map(self._context.given, [*more_text, *experiment.lm.text]))
        if experiment.train and not experiment.train.alignment:  # with one, it has lost its capitals already
            texts.append(self.train_lines[1])
        references = self._context.given(experiment.dev.references[0])

        def make(folder: Path) -> None:
            lines = (line for text in texts for line in iter_sentences(text.path, role="reference"))
            extra_lines = read_sentence_file(references.path, "reference").lines
            train_truecaser(lines, extra_lines, preparation, folder / "forms.txt", self._context.jobs)

        inputs = {"texts": texts, "references": references, "preparation": preparation, "revision": 1}
        return self._cache.step("truecase", "Training the truecaser", inputs, make).file("forms.txt")

    def with_training_text(self, side: Side, paths: Sequence[Path]) -> list[Product]:
        """Return the words of one side of the training text, if there is one, and of more files."""
        training = [self.train_words[SIDES.index(side)]] if self._experiment.train else []
        return [*training, *(self.words(path, side) for path in paths)]

    @cached_property
    def train_lines(self) -> tuple[Product, Product]:
        """The two sides of the training text, each with a sentence a line."""
        paths = [self._train.source, self._train.target]
        source, target = map(self._context.given, paths)
        if not any(map(_is_column, paths)):
            return source, target

        def make(folder: Path) -> None:
            with write_together([folder / side for side in SIDES]) as streams:
                for pair in iter_parallel(paths, self.languages):
                    for stream, line in zip(streams, pair, strict=True):
                        stream.write(f"{line}\n".encode())

        inputs = {"texts": [source, target], "languages": self.languages}
        step = self._cache.step("sentences", "Reading the training text", inputs, make)
        return step.file("source"), step.file("target")

    @cached_property
    def train_words(self) -> tuple[Product, Product]:
        prepare = self._experiment.prepare
        texts = self.train_lines
        if prepare is None or self._train.alignment is not None:  # an alignment counts the tokens as given
            return texts
        preparations = [preparation for side in SIDES if (preparation := self.preparation(side))]

        def make(folder: Path) -> None:
            paths = [text.path for text in texts]
            outputs = [folder / side for side in SIDES]
            prepare_corpus(paths, outputs, preparations, max_words=prepare.max_words, jobs=self._context.jobs)

        inputs = {"texts": texts, "preparations": preparations, "max_words": prepare.max_words}
        step = self._cache.step("prepare", "Preparing the training text", inputs, make)
        return step.file("source"), step.file("target")

    @cached_property
    def kept_lines(self) -> Product | None:
        """The numbers of the training text's lines that preparing it keeps, or None if it is not prepared."""
        preparing = self.train_words[0].step
        if preparing is None or preparing.kind != "prepare":
            return None
        inputs = preparing.inputs

        def make(folder: Path) -> None:
            paths = [text.path for text in inputs["texts"]]
            # The step that prepares the text does not record what it drops, so the text is prepared again.
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                outputs = [Path(scratch, side) for side in SIDES]
                summary = prepare_corpus(
                    paths,
                    outputs,
                    inputs["preparations"],
                    max_words=inputs["max_words"],
                    jobs=self._context.jobs,
                )
            kept = sorted(set(range(1, summary.read + 1)) - set(summary.dropped))
            write_lines(folder / "lines", map(str, kept))

        return self._cache.step("lines", "Numbering the training pairs", inputs, make).file("lines")

    @cached_property
    def bitext(self) -> Bitext:
        """The training tokens and their word alignment."""
        train = self._train
        source = self.tokens(self.train_words[0], train.source.name)
        target = self.tokens(self.train_words[1], train.target.name)
        if train.alignment is not None:
            return Bitext(source, target, self._context.given(train.alignment))

        aligner = train.aligner
        recorded_name = train.aligner  # its name in the step's key
        if aligner == "auto":
            aligner, recorded_name = default_aligner(self._cache)

        def make(folder: Path) -> None:
            align_words(source.path, target.path, folder / "links", aligner, jobs=self._context.jobs)

        inputs = {"texts": [source, target], "aligner": recorded_name}
        return Bitext(source, target, self._cache.step("align", "Aligning", inputs, make).file("links"))

    def corpus_index(self) -> CorpusIndex:
        """Return the suffix array of `bitext`. It is built once, however often this is called."""
        return cached_index(self.bitext, self._experiment.extract.max_span, self._context.jobs, self._cache)

    @cached_property
    def subword_model(self) -> Product | None:
        subwords = self._experiment.subwords
        if subwords is None:
            return None
        if subwords.model is not None:
            return self._context.given(subwords.model)
        texts = self.train_words

        def make(folder: Path) -> None:
            paths = [text.path for text in texts]
            jobs = self._context.jobs
            train_subword_model(
                paths, folder / "model", subwords.size, algorithm=subwords.algorithm, jobs=jobs
            )

        inputs = {"texts": texts, "size": subwords.size, "algorithm": subwords.algorithm}
        return self._cache.step("subwords", "Training SentencePiece", inputs, make).file("model")

    @property
    def _train(self) -> TrainSection:
        if self._experiment.train is None:
            raise self._context.error("there is no training text. Add [train], with source and target.")
        return self._experiment.train

    def language(self, side: Side) -> str | None:
        return self._experiment.source_language if side == "source" else self._experiment.target_language

    def _segmenter(self, side: Side) -> SegmenterName | None:
        prepare = self._experiment.prepare
        if prepare is None:
            return None
        return prepare.source_segmenter if side == "source" else prepare.target_segmenter

    def _prepared(self, text: Product, name: str, side: Side) -> Product:
        preparation = self.preparation(side)
        if preparation is None:
            return text

        def make(folder: Path) -> None:
            prepare_text(text.path, folder / "text", preparation, jobs=self._context.jobs)

        inputs = {"text": text, "preparation": preparation}
        return self._cache.step("prepare", f"Preparing {name}", inputs, make).file("text")
