"""The generator: T5 (Raffel et al. 2020), which was pretrained to fill gaps in text, run by CTranslate2."""

from __future__ import annotations

import functools
import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from mtfeat.compounds.t5_conversion import END_OF_FILLING, END_OF_TEXT, GAP, T5, convert
from mtfeat.file_versions import content_hash
from mtfeat.parallel import job_count
from mtfeat.saved import find_manifest, new_folder, read_manifest, write_manifest
from mtfeat.textio import StrPath
from mtfeat.user_cache import cached_form

KIND = "compound generator"
FORMAT = 1

_BEAMS = 10
_MAX_TOKENS = 7  # with the sentinel before the filling, and the one after it
_MAX_THREADS = 4  # one for each of a compound's gaps


class Gap(NamedTuple):
    """A sentence with some words left out between `before` and `after`."""

    before: str
    after: str


class Filling(NamedTuple):
    """The words that T5 puts in a gap."""

    text: str
    probability: float


class Generator:
    """T5, ready to fill gaps. Get one from `load_generator`."""

    def __init__(self, folder: Path, jobs: int | None = None) -> None:
        self._folder = folder
        self._threads = min(job_count(jobs), _MAX_THREADS)
        self._library = T5.library("ctranslate2")
        self._tokenizer = T5.library("tokenizers").Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._translators: dict[int, Any] = {}

    @property
    def _translator(self) -> Any:
        """Return this process's own translator, since a translator's threads do not survive a fork."""
        process = os.getpid()
        if process not in self._translators:
            self._translators[process] = self._library.Translator(
                str(self._folder), compute_type="auto", inter_threads=self._threads, intra_threads=1
            )
        return self._translators[process]

    def _tokens(self, text: str) -> list[str]:
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids
        return [self._tokenizer.id_to_token(each) for each in ids]

    def fill(self, gaps: Sequence[Gap]) -> list[list[Filling]]:
        """Return each gap's likeliest fillings, by beam search."""
        results = self._translator.translate_batch(
            [[*self._tokens(gap.before), GAP, *self._tokens(gap.after), END_OF_TEXT] for gap in gaps],
            target_prefix=[[GAP]] * len(gaps),
            max_batch_size=math.ceil(len(gaps) / self._threads),
            beam_size=_BEAMS,
            num_hypotheses=_BEAMS,
            length_penalty=0,
            max_decoding_length=_MAX_TOKENS,
            end_token=END_OF_FILLING,
            return_end_token=True,
            return_scores=True,
        )
        return [_finished_fillings(result.hypotheses, result.scores) for result in results]


def _finished_fillings(hypotheses: Sequence[Sequence[str]], scores: Sequence[float]) -> list[Filling]:
    fillings = []
    for tokens, score in zip(hypotheses, scores, strict=True):
        if tokens[-1] == END_OF_FILLING:
            text = "".join(tokens[1:-1]).replace("▁", " ")  # SentencePiece's mark for a space
            fillings.append(Filling(text.strip(), math.exp(score)))
    return fillings


def save_generator(files: Sequence[Path], folder: Path) -> None:
    """Convert T5's files into a folder that needs them no longer."""
    with new_folder(folder, KIND) as unfinished:
        convert(files, unfinished)
        write_manifest(unfinished, KIND, FORMAT, {})


def load_generator(source: StrPath, jobs: int | None = None) -> Generator:
    """Load "t5-base" from the hub, or a T5 model from a folder. Its first use converts it into the cache."""
    if find_manifest(source) is not None:  # it comes from `save_generator`
        read_manifest(source, KIND, FORMAT)
        return Generator(Path(source), jobs)
    files = T5.fetch(source)
    config, weights, tokenizer = files
    settings = {"format": FORMAT, "config": content_hash(config), "tokenizer": content_hash(tokenizer)}
    return Generator(cached_form(weights, "generators", settings, functools.partial(convert, files)), jobs)
