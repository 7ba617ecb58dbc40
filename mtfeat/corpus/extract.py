"""Writing a folder of extracted grammars for each input text, with the <seg> lines that a decoder reads.

The folder has `grammar.N.gz` for line N of the input, from 0, and `input.sgm`, which names them.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from mtfeat import saved
from mtfeat.config.segments import Segment, read_segments, refuse_overlong, write_input
from mtfeat.corpus.bitext import describe_corpus
from mtfeat.corpus.index import index_of_files
from mtfeat.corpus.preparation_checks import check_corpus, check_vocabulary
from mtfeat.corpus.rule_extractor import ExtractionSettings, Extractor
from mtfeat.errors import InputError
from mtfeat.rules.grammar_files import append_members, gzip_member
from mtfeat.text.parallel_files import check_paths
from mtfeat.textio import StrPath

KIND = "grammar folder"
FORMAT = 1

_REFERENCE_SEPARATOR = re.compile(r"(?:^| )\|\|\|(?: |$)")


@dataclass(frozen=True)
class ExtractionSummary:
    input: Path  # the <seg> lines to give to a decoder
    sentences: int
    rules: int


def extract_grammars(
    source: StrPath,
    target: StrPath,
    alignment: StrPath,
    pairs: Sequence[tuple[StrPath, StrPath]],
    settings: ExtractionSettings | None = None,
    jobs: int | None = None,
    *,
    index_folder: StrPath | None = None,
) -> list[ExtractionSummary]:
    """Index the corpus once, and write a grammar folder for each (input, output) of `pairs`.

    `index_folder` keeps the index for later calls.
    """
    corpus = (source, target, alignment)
    inputs = [input for input, _ in pairs]
    outputs = [output for _, output in pairs]
    check_paths([*corpus, *inputs], outputs)
    for output in outputs:
        saved.require_replaceable(output, KIND)
    texts = [read_input(input) for input in inputs]
    settings = settings or ExtractionSettings()
    index = index_of_files(corpus, settings.max_span, jobs, index_folder, outputs)
    extractor = Extractor(index, settings)
    check_corpus(index.bitext, source, target)
    for input, segments in zip(inputs, texts, strict=True):
        check_vocabulary(index.bitext, source, [segment.words for segment in segments], input)

    summaries = []
    for output, segments in zip(outputs, texts, strict=True):
        with saved.new_folder(output, KIND) as folder:
            earlier_rules = extractor.rules_yielded
            append_members(folder, extractor.grammars(segments, gzip_member))
            rules = extractor.rules_yielded - earlier_rules
            decoder_input = write_input(segments, range(len(segments)), folder, Path(output).resolve())
            content = {
                "corpus": describe_corpus(corpus),
                "settings": asdict(settings),
                "sentences": len(segments),
                "rules": rules,
            }
            saved.write_manifest(folder, KIND, FORMAT, content)
        summaries.append(ExtractionSummary(decoder_input, len(segments), rules))
    return summaries


def read_input(path: StrPath) -> list[Segment]:
    """Read the sentences, numbered from 0. A `||| reference` after one is carried over, as in cdec."""
    segments = []
    for index, given in enumerate(read_segments(path)):
        text = given.text
        trailer = given.trailer
        separator = _REFERENCE_SEPARATOR.search(text)
        if separator:
            reference = text[separator.start() :].lstrip()
            trailer = f" {reference}{trailer}"
            text = text[: separator.start()]
        if "</seg>" in text:
            raise InputError("'</seg>' cannot be a word. Escape the text: mtfeat prepare", path, index + 1)
        segment = Segment(index, text, trailer=trailer)
        refuse_overlong(segment, path, index + 1)
        segments.append(segment)
    if not segments:
        raise InputError("is empty. Give tokenised sentences, one a line.", path)
    return segments
