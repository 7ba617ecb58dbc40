"""How downloaded files become the files of the data folder."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Mapping, Sequence

from mtfeat.text.prepare import MAX_WORDS, Preparation, line_preparer
from mtfeat.text.sentences import parse_set

_MAX_LENGTH_RATIO = 2.0  # a pair is unbalanced if one side is over twice as long as the other
_MAX_UNBALANCED_SHARE = 0.15  # an article with more such pairs has its lines out of step
_MIN_SENTENCE_WORDS = 4  # shorter lines of Wikipedia are mostly titles and headings
_SENTENCE_BREAK = re.compile(
    r"""
    (?: (?<=[a-z0-9)"][.!?]) | (?<=[.!?]") )  # after a sentence's last mark,
    (?<!\b[A-Z][a-z]\.)                       # but not that of Mr. or St.,
    [ ]+ (?="?[A-Z])                          # spaces before a capital
    """,
    re.VERBOSE,
)


def lines_of(data: bytes) -> list[str]:
    return data.decode().removesuffix("\n").split("\n")


def text_of(lines: Sequence[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def news_test(raw: bytes, language: str) -> bytes:
    prepare = line_preparer(Preparation(language, normalize=False))
    return text_of([prepare(line) for line in lines_of(raw)])


def news_commentary(articles: Mapping[str, bytes], held_out: Sequence[bytes]) -> tuple[bytes, bytes]:
    """Return the English and Spanish training text, lowercased.

    Left out are pairs that are too long, unbalanced or in `held_out`, and articles whose lines are out of
    step.
    """
    prepare = line_preparer(Preparation(normalize=False, tokenize=False))  # the origin is tokenised
    test_sentences: set[str] = set()
    for text in held_out:
        test_sentences.update(line.replace(" ", "") for line in lines_of(text))

    def is_usable(sentence: str) -> bool:
        return sentence.count(" ") < MAX_WORDS and sentence.replace(" ", "") not in test_sentences

    kept: list[tuple[str, str]] = []
    for name in sorted(name for name in articles if name.endswith(".en")):
        english = map(prepare, lines_of(articles[name]))
        spanish = map(prepare, lines_of(articles[name.removesuffix(".en") + ".es"]))
        pairs = list(zip(english, spanish, strict=True))
        balanced = [pair for pair in pairs if _has_balanced_lengths(*pair)]
        if len(balanced) < (1 - _MAX_UNBALANCED_SHARE) * len(pairs):
            continue  # the article's sentences are misaligned
        kept += [pair for pair in balanced if all(map(is_usable, pair))]
    return text_of([source for source, _ in kept]), text_of([target for _, target in kept])


def _has_balanced_lengths(english: str, spanish: str) -> bool:
    short, long = sorted((len(english.split()), len(spanish.split())))
    return short > 0 and long <= _MAX_LENGTH_RATIO * short


def wikipedia_sentences(dump: bytes) -> Iterator[str]:
    """Split WikiExtractor's output into sentences, leaving out tags, titles and headings."""
    for paragraph in lines_of(dump):
        if not paragraph.startswith(("<doc ", "</doc>")):
            sentences = _SENTENCE_BREAK.split(" ".join(paragraph.split()))
            yield from (text for text in sentences if text.count(" ") + 1 >= _MIN_SENTENCE_WORDS)


def ppdb_pairs(splits: Mapping[str, bytes]) -> bytes:
    """Make a table of pairs. The origin has three lines for each: two of word and tag, and the paraphrase."""
    rows = ["split\tword1\ttag1\tword2\ttag2\ttarget"]
    for split, data in splits.items():
        lines = lines_of(data)
        rows += ("\t".join([split, *lines[start : start + 3]]) for start in range(0, len(lines), 3))
    return text_of(rows)


def reddy_with_sentences(ratings: bytes, sentences: bytes, token_ratings: bytes) -> bytes:
    """Join each compound of Reddy et al. (2011) with its three rated sentences from Garcia et al. (2021)."""
    texts = {row[0]: row[1:] for row in csv.reader(lines_of(sentences))}
    # Columns 4 to 6 have the mean rating of the compound in each sentence.
    means = {row[0]: row[3:6] for row in csv.reader(lines_of(token_ratings), delimiter="\t")}
    rows = ["modifier\thead\tmodifier_mean\thead_mean\tcompound_mean\tsentence_no\ttoken_mean\tsentence"]
    for line in lines_of(ratings):
        compound = " ".join(line.split("\t")[:2])
        for number, (mean, text) in enumerate(zip(means[compound], texts[compound], strict=True), 1):
            rows.append(f"{line}\t{number}\t{mean}\t{text}")
    return text_of(rows)


def sgml_segments(document: bytes) -> bytes:
    """Return the segments as they were submitted: an entity such as &amp; stays an entity."""
    return text_of(parse_set("the submission", document.replace(b"&", b"&amp;")).lines)


def sgml_documents(document: bytes) -> bytes:
    """Return a line for each segment, with the name of its document."""
    return text_of([each.document for each in parse_set("the submission", document).ids])
