"""Reading English text or CoNLL-U into `CorpusStatistics`, a block at a time on each core."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import itertools
import json
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from mtfeat import __version__, progress
from mtfeat.compounds import conllu
from mtfeat.compounds.corpus_statistics import CorpusStatistics
from mtfeat.compounds.hashed_counts import Counts
from mtfeat.compounds.relations import ADJACENT_WEIGHT
from mtfeat.compounds.tag_relations import relations_from_tags
from mtfeat.errors import InputError
from mtfeat.parallel import map_processes
from mtfeat.text.escapes import unescape
from mtfeat.text.sentences import sentence_blocks
from mtfeat.text.tagging import load_tagger
from mtfeat.textio import StrPath, writing_to

_TOKEN = re.compile(r"\w+(?:[-.]\w+)*|'(?:s|t|re|ve|ll|d|m)\b|\S")
# A stop before a capital, unless it follows an initial or a short abbreviation such as "Mr".
_SENTENCE_END = re.compile(r"([.!?])(?<=[a-z)\" ]{3}.) +(?=[A-Z])")
_MAX_SENTENCE = 150  # words; longer sentences are split
_BLOCK_BYTES = 2 << 20
_FORMAT_BYTES = 4096  # so much of a file tells CoNLL-U from plain text
_MAX_LINKS = 3000  # prepositions and verbs that may be proposed for joining two nouns
_MERGE_AT = 12_000_000  # the blocks' counts are merged once so many wait
_CHECKPOINT_SUFFIX = ".counts.npz"


class _Block(NamedTuple):
    """A worker's share of a corpus. It is `parsed` if it is CoNLL-U."""

    path: StrPath
    line: int
    content: bytes
    parsed: bool


class _BlockCounts(NamedTuple):
    counts: Counts
    association: Counts  # the relation "near"
    links: Counter[str]
    text: bytes  # tokenised and lowercased, for the language model
    words: int
    parsed: bool


def split_sentences(text: str) -> list[list[str]]:
    """Tokenise running text, or keep the tokens of text that has them."""
    text = unicodedata.normalize("NFC", unescape(text)).replace("’", "'")
    sentences = []
    for line in _SENTENCE_END.sub("\\1\n", text).split("\n"):
        tokens = _TOKEN.findall(line)
        for start in range(0, len(tokens), _MAX_SENTENCE):
            sentences.append(tokens[start : start + _MAX_SENTENCE])
    return sentences


def _blocks(path: StrPath, size: int) -> Iterator[_Block]:
    """Yield blocks of whole sentences, which in CoNLL-U end at a blank line."""
    parsed = None
    pending = b""
    line = 1
    for _, block in sentence_blocks(path, size):
        pending += block
        if parsed is None:
            if len(pending) < min(size, _FORMAT_BYTES):
                continue
            parsed = conllu.is_conllu(pending)
        end = pending.rfind(b"\n\n") + 2 if parsed else len(pending)  # 1 if there is no blank line yet
        if end > 1:
            yield _Block(path, line, pending[:end], parsed)
            line += pending.count(b"\n", 0, end)
            pending = pending[end:]
    if pending:
        if parsed is None:
            parsed = conllu.is_conllu(pending)
        yield _Block(path, line, pending, parsed)


def _count_block(block: _Block) -> _BlockCounts:
    """Count one block's relations, from its trees or else from NLTK's tags."""
    if block.parsed:
        trees = list(conllu.parse(block.content.decode(), block.path, block.line))
        sentences = [[node.word for node in tree] for tree in trees]
        relations = conllu.relations_from_trees(trees)
    else:
        sentences = split_sentences(block.content.decode())
        relations = relations_from_tags(sentences, load_tagger().tag(sentences))
    text = "".join([" ".join(sentence) + "\n" for sentence in sentences]).lower().encode()
    words = sum(map(len, sentences))
    return _BlockCounts(relations.counts(), relations.association, relations.links, text, words, block.parsed)


def _count_block_once(checkpoints: Path, block: _Block) -> _BlockCounts:
    """Count a block and keep the result in a folder, unless an interrupted run has left it there."""
    digest = hashlib.sha256(__version__.encode() + block.content).hexdigest()
    path = checkpoints / f"{digest}{_CHECKPOINT_SUFFIX}"
    with contextlib.suppress(OSError, EOFError, ValueError, zipfile.BadZipFile), np.load(path) as kept:
        summary = json.loads(kept["summary"].tobytes())
        counts = Counts(kept["keys"], kept["values"].astype(float))
        association = Counts(kept["near_keys"], kept["near_values"].astype(float))
        links = Counter(summary["links"])
        return _BlockCounts(
            counts, association, links, kept["text"].tobytes(), summary["words"], block.parsed
        )
    found = _count_block(block)
    summary = {"links": found.links, "words": found.words}
    with writing_to(path):  # a file that is cut off is no ZIP file, and so is made again
        checkpoints.mkdir(parents=True, exist_ok=True)
        np.savez(
            path,
            keys=found.counts.keys,
            values=found.counts.values.astype(np.uint32),
            near_keys=found.association.keys,
            near_values=found.association.values.astype(np.uint32),
            text=np.frombuffer(found.text, np.uint8),
            summary=np.frombuffer(json.dumps(summary).encode(), np.uint8),
        )
    return found


def remove_checkpoints(folder: Path) -> None:
    """Remove the counts that `collect_statistics` kept, and their folder if it holds nothing else."""
    for path in folder.glob(f"*{_CHECKPOINT_SUFFIX}"):
        path.unlink()
    with contextlib.suppress(OSError):
        folder.rmdir()


def _add(tables: list[Counts], table: Counts) -> None:
    """Append a table, and merge all of them once those after the first have grown large."""
    tables.append(table)
    if sum(len(pending.keys) for pending in tables[1:]) > max(_MERGE_AT, len(tables[0].keys) // 2):
        tables[:] = [Counts.merge(tables)]


def collect_statistics(
    corpora: Sequence[StrPath],
    tokenised: IO[bytes] | None = None,
    jobs: int | None = None,
    block_bytes: int = _BLOCK_BYTES,
    checkpoints: Path | None = None,
) -> CorpusStatistics:
    """Read plain text or CoNLL-U once. Its lower-cased sentences go to `tokenised`, for a language model.

    With a folder of `checkpoints`, a run goes on from where an earlier one stopped.
    """
    count = functools.partial(_count_block_once, checkpoints) if checkpoints else _count_block
    load_tagger()  # once, for all the workers
    blocks = itertools.chain.from_iterable(_blocks(path, block_bytes) for path in corpora)
    counts: list[Counts] = []
    associations: list[Counts] = []
    links: Counter[str] = Counter()
    words = 0
    parsed_words = 0
    with progress.task("Reading the corpus (words)") as advance:
        for found in map_processes(count, blocks, jobs):
            _add(counts, found.counts)
            _add(associations, found.association)
            links.update(found.links)
            words += found.words
            if found.parsed:
                parsed_words += found.words
            if tokenised is not None:
                tokenised.write(found.text)
            advance(found.words)
    if not links:
        cure = "Give English running text or CoNLL-U, or leave out --corpus."
        raise InputError(f"no noun follows a verb or preposition in the corpus. {cure}", corpora[0])
    # An association no stronger than one adjacent occurrence is noise, and most of the table.
    counts.append(Counts.merge(associations).above(ADJACENT_WEIGHT))
    commonest_links = sorted(links, key=lambda link: (-links[link], link))[:_MAX_LINKS]
    return CorpusStatistics(Counts.merge(counts), commonest_links, words, parsed_words)
