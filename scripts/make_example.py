"""Build the example corpus and the demo's, with their alignments, from grammars/phrases.toml.

python scripts/make_example.py grammars
"""

from __future__ import annotations

import random
import re
import tomllib
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any

from harness import script_parser

from mtfeat.corpus.alignment_text import AlignmentPoint, format_alignment
from mtfeat.textio import write_lines

PHRASES = Path(__file__).resolve().parent.parent / "grammars" / "phrases.toml"
SIZES = {"train": 1400, "dev": 60, "test": 60}
# Dev and test sentences have more idioms, so that each set holds enough of them.
IDIOM_RATES = {"train": 0.2, "dev": 0.6, "test": 0.6}
DEMO_SIZES = {"train": 2000, "dev": 120, "test": 250}
DEMO_HEAD_RATE = 0.7
# The probabilities of the templates' optional parts.
ADJECTIVE_RATE = 0.6
INDEFINITE_RATE = 0.3
LOCATION_RATE = 0.7
SECOND_CLAUSE_RATE = 0.4
TIME_RATE = 0.4
TIME_FIRST_RATE = 0.5
TRANSLATION_WEIGHTS = (3, 2, 1)  # of an entry's alternatives, in their order
CONTRACTIONS = {("a", "el"): "al"}


@dataclass(frozen=True)
class Pair:
    english: tuple[str, ...] = ()
    spanish: tuple[str, ...] = ()
    alignment: frozenset[AlignmentPoint] = frozenset()


def unit(english: str, spanish: str) -> Pair:
    """Make a pair in which every source word is aligned to every target word."""
    source = tuple(english.split())
    target = tuple(spanish.split())
    return Pair(source, target, frozenset(product(range(len(source)), range(len(target)))))


def join(first: Pair, second: Pair, swap: bool = False) -> Pair:
    """Concatenate two pairs. With `swap`, Spanish has them in the other order."""
    left = second.spanish if swap else first.spanish
    right = first.spanish if swap else second.spanish
    contraction = CONTRACTIONS.get((left[-1], right[0])) if left and right else None
    if contraction:
        left = left[:-1]
        right = (contraction, *right[1:])
    first_offset = len(left) if swap else 0
    second_offset = 0 if swap else len(left)
    alignment = {(i, j + first_offset) for i, j in first.alignment}
    alignment |= {(i + len(first.english), j + second_offset) for i, j in second.alignment}
    return Pair(first.english + second.english, left + right, frozenset(alignment))


class Writer:
    def __init__(self, phrases: dict[str, Any], seed: int, head_rate: float) -> None:
        self.times = phrases["times"]
        self.joins = phrases["joins"]
        self.heads = phrases["heads"]
        self.head_rate = head_rate
        self.plurals = dict(entry.split(" = ") for entry in phrases["plurals"])
        self.topics = [topic for topic in phrases.values() if isinstance(topic, dict)]
        self.random = random.Random(seed)

    def bernoulli(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, entries: list[str]) -> tuple[str, str]:
        english, spanish = self.random.choice(entries).split(" = ")
        choices = spanish.split(" | ")
        return english, self.random.choices(choices, TRANSLATION_WEIGHTS[: len(choices)])[0]

    def modifier(self, entries: list[str]) -> Pair:
        """Make a phrase whose last words translate each other, as do the words before them."""
        english, spanish = self.pick(entries)
        english_start, _, english_last = english.rpartition(" ")
        spanish_start, _, spanish_last = spanish.rpartition(" ")
        if " " in english_start and spanish_start:
            return join(unit(english_start, spanish_start), unit(english_last, spanish_last))
        return unit(english, spanish)

    def noun_phrase(self, nouns: list[str], adjectives: list[str], indefinite: bool = False) -> Pair:
        english, spanish = self.pick(nouns)
        article, _, noun = spanish.partition(" ")
        phrase = unit(english, noun)
        if adjectives and self.bernoulli(ADJECTIVE_RATE):
            adjective, translation = self.pick(adjectives)
            ending = "a" if article == "la" else "o"
            phrase = join(unit(adjective, translation.replace("@", ending)), phrase, swap=True)
        if indefinite and phrase.english[-1] not in ("air", "steam", "vapour", "headquarters"):
            a = "an" if phrase.english[0][0] in "aeiou" else "a"
            return join(unit(a, "una" if article == "la" else "un"), phrase)
        return join(unit("the", article), phrase)

    def plural(self, verb: str) -> str:
        """Make a verb in the third person of the preterite plural."""
        words = (self.plurals.get(word, word) for word in verb.split())
        return " ".join(re.sub("ó$", "aron", re.sub("ió$", "ieron", word)) for word in words)

    def subject_and_verb(self, topic: dict[str, Any], verbs: list[str]) -> Pair:
        if not (self.head_rate and self.bernoulli(self.head_rate)):
            return join(self.noun_phrase(topic["people"], []), unit(*self.pick(verbs)))
        # The head stands beside its verb in English, and too far off for an n-gram model in Spanish.
        head, spanish = self.pick(self.heads)
        verb, spanish_verb = self.pick(verbs)
        article, _, noun = spanish.partition(" ")
        body = unit(*self.pick(topic["bodies"]))
        # Its first Spanish word, "de", is unaligned.
        body = replace(body, alignment=frozenset((i, j) for i, j in body.alignment if j > 0))
        subject = join(unit("the", article), join(body, unit(head, noun), swap=True))
        return join(subject, unit(verb, self.plural(spanish_verb) if article == "los" else spanish_verb))

    def clause(self, topic: dict[str, Any], idiom_rate: float) -> Pair:
        group = self.random.choice(topic["groups"])
        clause = self.subject_and_verb(topic, group["verbs"])
        if "idioms" in group and self.bernoulli(idiom_rate):
            clause = join(clause, self.noun_phrase(group["idioms"], []))
        else:
            clause = join(
                clause,
                self.noun_phrase(group["objects"], group["adjectives"], self.bernoulli(INDEFINITE_RATE)),
            )
        return join(clause, self.modifier(topic["places"])) if self.bernoulli(LOCATION_RATE) else clause

    def sentence(self, idiom_rate: float) -> Pair:
        topic = self.random.choice(self.topics)
        sentence = self.clause(topic, idiom_rate)
        if self.bernoulli(SECOND_CLAUSE_RATE):
            sentence = join(join(sentence, unit(*self.pick(self.joins))), self.clause(topic, idiom_rate))
        elif self.bernoulli(TIME_RATE):
            sentence = join(sentence, unit(*self.pick(self.times)), swap=self.bernoulli(TIME_FIRST_RATE))
        return join(sentence, unit(".", "."))


def write_corpus(writer: Writer, sizes: dict[str, int], folder: Path) -> None:
    seen = set()
    for name, size in sizes.items():
        pairs: list[Pair] = []
        while len(pairs) < size:
            pair = writer.sentence(IDIOM_RATES[name])
            if pair.english not in seen:
                seen.add(pair.english)
                pairs.append(pair)
        write_lines(folder / f"{name}.en", (" ".join(pair.english) for pair in pairs))
        write_lines(folder / f"{name}.es", (" ".join(pair.spanish) for pair in pairs))
        if name == "train":
            write_lines(folder / "train.align", (format_alignment(pair.alignment) for pair in pairs))


def main() -> None:
    parser = script_parser(__doc__, "folder")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    phrases = tomllib.loads(PHRASES.read_text(encoding="utf-8"))
    write_corpus(Writer(phrases, arguments.seed, 0), SIZES, arguments.folder)
    write_corpus(Writer(phrases, arguments.seed, DEMO_HEAD_RATE), DEMO_SIZES, arguments.folder / "demo")


if __name__ == "__main__":
    main()
