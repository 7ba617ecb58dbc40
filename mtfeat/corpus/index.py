"""The index of a word-aligned corpus, which extraction and counting share: built in memory, or mapped."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from mtfeat import _corpus, mapped_files, progress
from mtfeat.cache import Cache, Product
from mtfeat.corpus.bitext import FIRST_WORD, read_bitext
from mtfeat.corpus.memory_needs import INDEXING
from mtfeat.corpus.work_splitting import word_groups
from mtfeat.errors import InputError
from mtfeat.parallel import job_count, map_threads
from mtfeat.saved import remembered_hash
from mtfeat.textio import StrPath, is_stream
from mtfeat.textio.huge_pages import copy_in_huge_pages, write_in_huge_pages

# Each part is an attribute of CorpusIndex, and a file of a saved index. The lexicon has the word translation
# probabilities, and the codes are the source text in two bytes a word, which is quicker to scan.
Part: TypeAlias = Literal["bitext", "lexicon", "source_codes", "source_suffixes", "target_suffixes"]

PARTS: tuple[Part, ...] = get_args(Part)

_KIND = "corpus index"
_FORMAT = 2  # raise it when the arrays of a part change


class CorpusIndex:
    """A corpus's text and alignment as arrays, with its suffix arrays and its lexicon.

    Each part is built when it is first asked for. If the index has been saved, the part is mapped instead,
    which takes no longer for a large corpus than for a small one, and lets processes share the memory.
    """

    def __init__(
        self, paths: Sequence[StrPath], max_span: int, jobs: int | None = None, folder: StrPath | None = None
    ) -> None:
        """`paths` are the source, the target and their alignment. `folder` has what `save` wrote for them.

        `max_span` limits hierarchical rules. Phrase pairs of any length come from the same index.
        """
        self.paths = paths
        self.max_span = max_span
        self.jobs = job_count(jobs)
        self.folder = folder

    @cached_property
    def bitext(self) -> _corpus.Bitext:
        if self.folder is not None:
            return _corpus.Bitext.mapped(self._map("bitext"))
        bitext = read_bitext([Path(path) for path in self.paths], self.max_span, self.jobs)
        words = len(bitext.source.ids()) + len(bitext.target.ids())
        INDEXING.require(bitext.source.sentences, words)
        return bitext

    @cached_property
    def lexicon(self) -> _corpus.Lexicon:
        if self.folder is not None:
            return _corpus.Lexicon.mapped(self._map("lexicon"))
        return _corpus.Lexicon.of(self.bitext)

    @cached_property
    def source_codes(self) -> _corpus.WordCodes:
        if self.folder is not None:
            return _corpus.WordCodes.mapped(self._map("source_codes"))
        return _corpus.WordCodes.of(self.bitext.source)

    @cached_property
    def source_suffixes(self) -> _corpus.SuffixArray:
        return self._suffix_array(self.bitext.source, "source_suffixes")

    @cached_property
    def target_suffixes(self) -> _corpus.SuffixArray:
        return self._suffix_array(self.bitext.target, "target_suffixes")

    def load(self, *parts: Part) -> None:
        """Build or map these parts now, in parallel."""
        self.bitext  # noqa: B018 - the other parts are made from it
        with progress.task("Indexing the corpus"):
            list(map_threads(lambda part: getattr(self, part), parts, self.jobs))

    def release(self) -> None:
        """Let go of all parts. They are built or mapped again when they are next asked for."""
        for part in PARTS:
            vars(self).pop(part, None)

    def save(self, folder: Path) -> None:
        """Write a file for each part. Mapping checks little, so a manifest must hold their checksums."""
        folder.mkdir(parents=True, exist_ok=True)
        if self.folder is not None:
            for part in PARTS:
                copy_in_huge_pages(Path(self.folder, part), folder / part)
            return

        def write(part: Part) -> None:
            built = getattr(self, part)
            with write_in_huge_pages(folder / part) as stream:
                mapped_files.write_header(stream, _KIND, _FORMAT, {})
                built.save(stream.write)
            if part != "bitext":
                del vars(self)[part]  # so that only a few parts are in memory at once

        self.load()
        with progress.task("Indexing the corpus", len(PARTS)) as advance:
            for _ in map_threads(write, PARTS, self.jobs):
                advance(1)

    def _map(self, part: Part) -> NDArray[np.uint8]:
        assert self.folder is not None
        with Path(self.folder, part).open("rb") as stream:
            _, _, data = mapped_files.map_file(stream, _KIND, _FORMAT)
        return data

    def _suffix_array(self, text: _corpus.FinishedText, part: Part) -> _corpus.SuffixArray:
        if self.folder is not None:
            return _corpus.SuffixArray.mapped(text, self._map(part))
        suffixes = _corpus.SuffixArray.of(text)
        groups = word_groups(range(FIRST_WORD, text.vocabulary_size), self.jobs)
        list(map_threads(suffixes.sort, groups, self.jobs))
        return suffixes


def index_of_files(
    paths: Sequence[StrPath],
    max_span: int,
    jobs: int | None,
    folder: StrPath | None,
    outputs: Sequence[StrPath],
) -> CorpusIndex:
    """Return the index of a user's files. A `folder` keeps it for later commands, by the files' content.

    `outputs` are the folders that the command will replace.
    """
    if folder is None:
        return CorpusIndex(paths, max_span, jobs)
    if any(Path(folder).resolve().is_relative_to(Path(output).resolve()) for output in outputs):
        raise InputError("the index cannot be kept in an output folder. Give --index another.", folder)
    if Path(folder).exists() and not Path(folder).is_dir():
        raise InputError("is a file. Give --index a folder, which need not exist yet.", folder)
    for path in filter(is_stream, paths):
        raise InputError("the index of a pipe cannot be kept. Give a file, or leave out --index.", path)
    cache = Cache(Path(folder), is_verbose=True, hash_file=remembered_hash)
    return cached_index([cache.given(Path(path)) for path in paths], max_span, jobs, cache)


def cached_index(paths: Sequence[Product], max_span: int, jobs: int | None, cache: Cache) -> CorpusIndex:
    """Return an index that a step of the cache saves, once some part of it is asked for."""

    def make(folder: Path) -> None:
        CorpusIndex(paths, max_span, jobs).save(folder / "index")

    inputs = {"bitext": paths, "span": max_span, "format": _FORMAT}
    step = cache.step("index", "Indexing the corpus", inputs, make)
    return CorpusIndex(paths, max_span, jobs, step.file("index"))
