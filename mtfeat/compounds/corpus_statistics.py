"""What a corpus says about nouns and the words that join them."""

from __future__ import annotations

import functools
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from mtfeat import progress
from mtfeat.compounds import conllu
from mtfeat.compounds.counts import ANY, Counts, hashes, join, keys
from mtfeat.compounds.relations import relations_from_tags
from mtfeat.errors import InputError
from mtfeat.parallel import map_processes
from mtfeat.text.escapes import unescape
from mtfeat.text.tagging import load_tagger
from mtfeat.text.wmt_sets import sentence_blocks
from mtfeat.textio import StrPath, write_text

_TOKEN = re.compile(r"\w+(?:[-.]\w+)*|'(?:s|t|re|ve|ll|d|m)\b|\S")
_SENTENCE_END = re.compile(r"([.!?])(?<=[a-z)\" ]{3}.) +(?=[A-Z])")
_MAX_SENTENCE = 150  # longer ones are cut into pieces
_BLOCK_BYTES = 2 << 20
_LINKS = 3000
_MERGE_AT = 12_000_000
_ONCE_ADJACENT = 12  # an association no stronger than this is noise, and most of the table


@dataclass(frozen=True)
class Evidence:
    counts: Counts
    links: list[str]  # the commonest
    words: int
    parsed_words: int

    def count(self, relation: str, noun: str, others: str | Sequence[str] | np.ndarray) -> np.ndarray:
        return self.counts.look_up(keys(relation, noun, others))

    def between(self, left: str, links: Sequence[str] | np.ndarray, right: str) -> np.ndarray:
        """How often each link joins these very nouns."""
        return self.counts.look_up(keys("both", join(hashes(left), hashes(right)), links))

    def _pmi(
        self, relation: str, noun: str, seen: np.ndarray, totals: np.ndarray, prior: float
    ) -> np.ndarray:
        share = self.count(relation, noun, ANY) / max(1.0, self.count(relation, ANY, ANY)[0])
        return np.log((seen + prior) / (share * totals + prior))

    def pmi(self, relation: str, noun: str, others: Sequence[str], prior: float) -> np.ndarray:
        """Pointwise mutual information, drawn to 0 by adding `prior` to the seen and the expected count."""
        coded = hashes(others)
        seen, totals = self.count(relation, noun, coded), self.count(relation, ANY, coded)
        return self._pmi(relation, noun, seen, totals, prior)

    @functools.cached_property
    def link_hashes(self) -> np.ndarray:
        return hashes(self.links)

    @functools.cached_property
    def link_totals(self) -> dict[str, np.ndarray]:
        return {side: self.count(side, ANY, self.link_hashes) for side in ("left", "right")}

    def link_pmi(self, side: str, noun: str, limit: int | None = None) -> np.ndarray:
        """The PMI of the commonest links with a noun on their "left" or "right"."""
        seen = self.count(side, noun, self.link_hashes[:limit])
        return self._pmi(side, noun, seen, self.link_totals[side][:limit], 1.0)

    def save(self, folder: Path) -> None:
        np.save(folder / "evidence-keys.npy", self.counts.keys)
        np.save(folder / "evidence-counts.npy", self.counts.values.astype(np.float32))
        summary = {"words": self.words, "parsed_words": self.parsed_words, "links": self.links}
        write_text(folder / "evidence.json", json.dumps(summary))

    @classmethod
    def load(cls, folder: Path) -> Evidence:
        arrays = [np.load(folder / f"evidence-{name}.npy", mmap_mode="r") for name in ("keys", "counts")]
        summary = json.loads((folder / "evidence.json").read_bytes())
        return cls(Counts(*map(np.asarray, arrays)), **summary)


class _Block(NamedTuple):
    path: StrPath
    line: int
    content: bytes
    parsed: bool


class _Found(NamedTuple):
    counts: Counts
    association: Counts
    links: Counter[str]
    text: bytes
    words: int
    parsed: bool


def split_sentences(text: str) -> list[list[str]]:
    """Tokenise running text, or keep the tokens of text that has them."""
    text = unicodedata.normalize("NFC", unescape(text)).replace("’", "'")
    lines = map(_TOKEN.findall, _SENTENCE_END.sub("\\1\n", text).split("\n"))
    return [line[i : i + _MAX_SENTENCE] for line in lines for i in range(0, len(line), _MAX_SENTENCE)]


def _blocks(path: StrPath, size: int) -> Iterator[_Block]:
    """Blocks of whole sentences, which in CoNLL-U end at a blank line."""
    parsed, rest, line = None, b"", 1
    for _, block in sentence_blocks(path, size):
        rest += block
        parsed = conllu.is_conllu(rest) if parsed is None and len(rest) >= min(size, 4096) else parsed
        end = len(rest) if parsed is False else rest.rfind(b"\n\n") + 2
        if parsed is not None and end > 1:
            yield _Block(path, line, rest[:end], parsed)
            line, rest = line + rest.count(b"\n", 0, end), rest[end:]
    if rest:
        yield _Block(path, line, rest, conllu.is_conllu(rest) if parsed is None else parsed)


def _read_block(block: _Block) -> _Found:
    if block.parsed:
        trees = list(conllu.parse(block.content.decode(), block.path, block.line))
        sentences = [[node.word for node in tree] for tree in trees]
        found = conllu.relations_from_trees(trees)
    else:
        sentences = split_sentences(block.content.decode())
        found = relations_from_tags(sentences, load_tagger().tag(sentences))
    text = "".join([" ".join(sentence) + "\n" for sentence in sentences]).lower().encode()
    return _Found(
        found.counts(), found.association, found.links, text, sum(map(len, sentences)), block.parsed
    )


def _add(tables: list[Counts], table: Counts) -> None:
    tables.append(table)
    if sum(len(pending.keys) for pending in tables[1:]) > max(_MERGE_AT, len(tables[0].keys) // 2):
        tables[:] = [Counts.merge(tables)]


def collect_evidence(
    corpora: Sequence[StrPath],
    tokenised: IO[bytes] | None = None,
    jobs: int | None = None,
    block_bytes: int = _BLOCK_BYTES,
) -> Evidence:
    """Read plain text or CoNLL-U once. Its lower-cased sentences go to `tokenised`, for a language model."""
    load_tagger()  # once, for all the workers
    blocks = (block for path in corpora for block in _blocks(path, block_bytes))
    counts: list[Counts] = []
    associations: list[Counts] = []
    links: Counter[str] = Counter()
    words = parsed_words = 0
    with progress.task("Reading the corpus (words)") as advance:
        for found in map_processes(_read_block, blocks, jobs):
            _add(counts, found.counts)
            _add(associations, found.association)
            links.update(found.links)
            words += found.words
            parsed_words += found.words * found.parsed
            if tokenised is not None:
                tokenised.write(found.text)
            advance(found.words)
    if not links:
        cure = "Give English running text or CoNLL-U, or leave out --corpus."
        raise InputError(f"no noun follows a verb or preposition in the corpus. {cure}", corpora[0])
    table = Counts.merge([*counts, Counts.merge(associations).above(_ONCE_ADJACENT)])
    return Evidence(table, sorted(links, key=lambda link: (-links[link], link))[:_LINKS], words, parsed_words)
