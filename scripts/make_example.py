"""Build the example corpus and the demo's, with their links, from grammars/phrases.toml.

python scripts/make_example.py grammars
"""

from __future__ import annotations

import argparse
import random
import re
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mtfeat.corpus.alignment_text import Link, format_links
from mtfeat.textio import write_lines

PHRASES = Path(__file__).resolve().parent.parent / "grammars" / "phrases.toml"
SIZES = {"train": 1400, "dev": 60, "test": 60}
# Dev and test sentences have more idioms, so that each set holds enough of them.
IDIOM_RATES = {"train": 0.2, "dev": 0.6, "test": 0.6}
DEMO_SIZES = {"train": 2000, "dev": 120, "test": 250}
DEMO_HEAD_RATE = 0.7
CONTRACTIONS = {("a", "el"): "al"}


@dataclass(frozen=True)
class Pair:
    english: tuple[str, ...] = ()
    spanish: tuple[str, ...] = ()
    links: frozenset[Link] = frozenset()


def unit(english: str, spanish: str) -> Pair:
    """Every word is linked to every other."""
    source, target = tuple(english.split()), tuple(spanish.split())
    return Pair(source, target, frozenset((i, j) for i in range(len(source)) for j in range(len(target))))


def join(first: Pair, second: Pair, swap: bool = False) -> Pair:
    """With `swap`, Spanish has the two in the other order."""
    left, right = (second, first) if swap else (first, second)
    head = left.spanish
    if contraction := CONTRACTIONS.get((*head[-1:], *right.spanish[:1])):  # type: ignore[arg-type]
        head, spanish = head[:-1], (*head[:-1], contraction, *right.spanish[1:])
    else:
        spanish = head + right.spanish
    shifts = (len(head), 0) if swap else (0, len(head))
    links = {(i, j + shifts[0]) for i, j in first.links}
    links |= {(i + len(first.english), j + shifts[1]) for i, j in second.links}
    return Pair(first.english + second.english, spanish, frozenset(links))


class Writer:
    def __init__(self, phrases: dict[str, Any], seed: int, head_rate: float) -> None:
        self.times, self.joins = phrases["times"], phrases["joins"]
        self.heads, self.head_rate = phrases["heads"], head_rate
        self.plurals = dict(entry.split(" = ") for entry in phrases["plurals"])
        self.topics = [topic for topic in phrases.values() if isinstance(topic, dict)]
        self.random = random.Random(seed)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, entries: list[str]) -> tuple[str, str]:
        english, spanish = self.random.choice(entries).split(" = ")
        choices = spanish.split(" | ")
        return english, self.random.choices(choices, [3, 2, 1][: len(choices)])[0]

    def modifier(self, entries: list[str]) -> Pair:
        """A phrase whose last words translate each other, as do those before them."""
        english, spanish = self.pick(entries)
        (before, _, last), (antes, _, ultima) = english.rpartition(" "), spanish.rpartition(" ")
        return (
            join(unit(before, antes), unit(last, ultima))
            if " " in before and antes
            else unit(english, spanish)
        )

    def noun_phrase(self, nouns: list[str], adjectives: list[str], indefinite: bool = False) -> Pair:
        english, spanish = self.pick(nouns)
        article, _, noun = spanish.partition(" ")
        phrase = unit(english, noun)
        if adjectives and self.chance(0.6):
            adjective, translation = self.pick(adjectives)
            ending = "a" if article == "la" else "o"
            phrase = join(unit(adjective, translation.replace("@", ending)), phrase, swap=True)
        if indefinite and phrase.english[-1] not in ("air", "steam", "vapour", "headquarters"):
            a = "an" if phrase.english[0][0] in "aeiou" else "a"
            return join(unit(a, "una" if article == "la" else "un"), phrase)
        return join(unit("the", article), phrase)

    def plural(self, verb: str) -> str:
        """The words of a verb in the third person of the preterite."""
        words = (self.plurals.get(word, word) for word in verb.split())
        return " ".join(re.sub("ó$", "aron", re.sub("ió$", "ieron", word)) for word in words)

    def subject_and_verb(self, topic: dict[str, Any], verbs: list[str]) -> Pair:
        if not (self.head_rate and self.chance(self.head_rate)):
            return join(self.noun_phrase(topic["people"], []), unit(*self.pick(verbs)))
        # The head stands beside its verb in English, and too far off for an n-gram model in Spanish.
        (head, spanish), (verb, verbo) = self.pick(self.heads), self.pick(verbs)
        article, _, noun = spanish.partition(" ")
        body = unit(*self.pick(topic["bodies"]))
        body = replace(
            body, links=frozenset(link for link in body.links if link[1])
        )  # its "de" has no English
        subject = join(unit("the", article), join(body, unit(head, noun), swap=True))
        return join(subject, unit(verb, self.plural(verbo) if article == "los" else verbo))

    def clause(self, topic: dict[str, Any], idiom_rate: float) -> Pair:
        group = self.random.choice(topic["groups"])
        clause = self.subject_and_verb(topic, group["verbs"])
        if "idioms" in group and self.chance(idiom_rate):
            clause = join(clause, self.noun_phrase(group["idioms"], []))
        else:
            clause = join(clause, self.noun_phrase(group["objects"], group["adjectives"], self.chance(0.3)))
        return join(clause, self.modifier(topic["places"])) if self.chance(0.7) else clause

    def sentence(self, idiom_rate: float) -> Pair:
        topic = self.random.choice(self.topics)
        sentence = self.clause(topic, idiom_rate)
        if self.chance(0.4):
            sentence = join(join(sentence, unit(*self.pick(self.joins))), self.clause(topic, idiom_rate))
        elif self.chance(0.4):
            sentence = join(sentence, unit(*self.pick(self.times)), swap=self.chance(0.5))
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
            write_lines(folder / "train.align", (format_links(pair.links) for pair in pairs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    phrases = tomllib.loads(PHRASES.read_text(encoding="utf-8"))
    write_corpus(Writer(phrases, arguments.seed, 0), SIZES, arguments.folder)
    write_corpus(Writer(phrases, arguments.seed, DEMO_HEAD_RATE), DEMO_SIZES, arguments.folder / "demo")


if __name__ == "__main__":
    main()
