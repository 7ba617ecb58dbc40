"""How downloaded files become the files of the data folder."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Mapping, Sequence

from mtfeat.text.prepare import MAX_WORDS, Preparation, line_preparer
from mtfeat.text.wmt_sets import parse_set

_MAX_LENGTH_RATIO = 2.0
_MAX_UNEVEN_SHARE = 0.15
_MIN_SENTENCE_WORDS = 4
_SENTENCE_BREAK = re.compile(r"(?:(?<=[a-z0-9)\"][.!?])|(?<=[.!?]\"))(?<!\b[A-Z][a-z]\.) +(?=\"?[A-Z])")


def lines_of(data: bytes) -> list[str]:
    return data.decode().removesuffix("\n").split("\n")


def text_of(lines: Sequence[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def news_test(raw: bytes, language: str) -> bytes:
    prepare = line_preparer(Preparation(language, normalize=False))
    return text_of([prepare(line) for line in lines_of(raw)])


def news_commentary(articles: Mapping[str, bytes], held_out: Sequence[bytes]) -> tuple[bytes, bytes]:
    """English and Spanish, lowercased, without the pairs that have a side among the `held_out` texts."""
    prepare = line_preparer(Preparation(normalize=False, tokenize=False))  # the origin is tokenised
    unwanted = {line.replace(" ", "") for text in held_out for line in lines_of(text)}
    kept: list[tuple[str, str]] = []
    for name in sorted(name for name in articles if name.endswith(".en")):
        sides = (map(prepare, lines_of(articles[name.removesuffix("en") + code])) for code in ("en", "es"))
        pairs = list(zip(*sides, strict=True))
        even = [pair for pair in pairs if _even(*pair)]
        if len(even) < (1 - _MAX_UNEVEN_SHARE) * len(pairs):
            continue  # the article's lines are out of step
        kept += (
            pair
            for pair in even
            if all(side.count(" ") < MAX_WORDS and side.replace(" ", "") not in unwanted for side in pair)
        )
    return text_of([english for english, _ in kept]), text_of([spanish for _, spanish in kept])


def _even(english: str, spanish: str) -> bool:
    short, long = sorted((len(english.split()), len(spanish.split())))
    return short > 0 and long <= _MAX_LENGTH_RATIO * short


def wikipedia_sentences(dump: bytes) -> Iterator[str]:
    """From WikiExtractor's output, less tags, titles and headings."""
    for paragraph in lines_of(dump):
        if not paragraph.startswith(("<doc ", "</doc>")):
            sentences = _SENTENCE_BREAK.split(" ".join(paragraph.split()))
            yield from (text for text in sentences if text.count(" ") + 1 >= _MIN_SENTENCE_WORDS)


def ppdb_pairs(splits: Mapping[str, bytes]) -> bytes:
    """The origin has three lines a pair: two of word and tag, and the paraphrase."""
    rows = ["split\tword1\ttag1\tword2\ttag2\ttarget"]
    for split, data in splits.items():
        lines = lines_of(data)
        rows += ("\t".join([split, *lines[start : start + 3]]) for start in range(0, len(lines), 3))
    return text_of(rows)


def reddy_with_sentences(ratings: bytes, sentences: bytes, token_ratings: bytes) -> bytes:
    """Reddy's compounds, each with NCTTI's three sentences and their ratings."""
    texts = {row[0]: row[1:] for row in csv.reader(lines_of(sentences))}
    means = {row[0]: row[3:6] for row in csv.reader(lines_of(token_ratings), delimiter="\t")}
    rows = ["modifier\thead\tmodifier_mean\thead_mean\tcompound_mean\tsentence_no\ttoken_mean\tsentence"]
    for line in lines_of(ratings):
        compound = " ".join(line.split("\t")[:2])
        for number, (mean, text) in enumerate(zip(means[compound], texts[compound], strict=True), 1):
            rows.append(f"{line}\t{number}\t{mean}\t{text}")
    return text_of(rows)


def sgml_segments(document: bytes) -> bytes:
    """As submitted: an entity such as &amp; stays one."""
    return text_of(parse_set("the submission", document.replace(b"&", b"&amp;")).lines)


def sgml_documents(document: bytes) -> bytes:
    """Each segment's document."""
    return text_of([each.document for each in parse_set("the submission", document).ids])
