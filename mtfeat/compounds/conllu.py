"""Grammatical relations from CoNLL-U with Universal Dependencies."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from mtfeat.compounds.counts import hashes
from mtfeat.compounds.relations import WINDOW, Relations
from mtfeat.errors import InputError
from mtfeat.text import morphology
from mtfeat.textio import StrPath

_ARTICLES = {"a": "a", "an": "a", "the": "the"}


@dataclass(eq=False)
class Node:
    word: str
    lemma: str
    part: str
    plural: bool
    participle: bool  # a past participle
    relation: str
    parent: Node | None = None
    children: list[Node] = field(default_factory=list)

    def child(self, *relations: str) -> Node | None:
        return next((child for child in self.children if child.relation in relations), None)

    def preposition(self) -> str | None:
        case = self.child("case")
        return case.lemma if case and case.lemma in morphology.PREPOSITIONS else None


def is_conllu(block: bytes) -> bool:
    lines = (line for line in block.split(b"\n", 500)[:500] if line.strip() and not line.startswith(b"#"))
    fields = next(lines, b"").split(b"\t")
    return len(fields) >= 10 and fields[0].split(b"-")[0].isdigit()


def _node(fields: Sequence[str]) -> Node:
    _, word, lemma, part, tag, features, _, relation = fields[:8]
    lower = word.lower()
    plural = tag == "NNS" or "Number=Plur" in features
    if lemma == "_":
        lemma = (
            morphology.verb_lemma(lower)
            if part == "VERB"
            else morphology.singular(lower)
            if plural
            else lower
        )
    participle = tag == "VBN" or ("VerbForm=Part" in features and "Tense=Past" in features)
    return Node(word, lemma.lower(), part, plural, participle, relation)


def _tree(rows: Sequence[tuple[int, list[str]]], path: StrPath) -> list[Node]:
    nodes = {fields[0]: _node(fields) for _, fields in rows}
    for line, fields in rows:
        if fields[6] != "0":
            if fields[6] not in nodes:
                cure = "Parse the text first, or give it as plain text."
                raise InputError(f"the head '{fields[6]}' is no word of this sentence. {cure}", path, line)
            nodes[fields[0]].parent = nodes[fields[6]]
            nodes[fields[6]].children.append(nodes[fields[0]])
    return list(nodes.values())


def parse(text: str, path: StrPath, first_line: int) -> Iterator[list[Node]]:
    rows: list[tuple[int, list[str]]] = []
    for line, row in enumerate([*text.split("\n"), ""], first_line):
        if not row.strip():
            if rows:
                yield _tree(rows, path)
            rows = []
        elif not row.startswith("#"):
            fields = row.strip().split("\t")
            if len(fields) != 10:
                raise InputError(f"CoNLL-U has 10 fields, not {len(fields)}. Correct the line.", path, line)
            if fields[0].isdigit():  # not a multiword token or an empty node
                rows.append((line, fields))


def _noun(node: Node | None) -> str | None:
    return node.lemma if node is not None and node.part == "NOUN" else None


def _add_noun(node: Node, found: Relations) -> None:
    if preposition := node.preposition():
        found.add_link(_noun(node.parent), preposition, node.lemma)
        determiner = node.child("det")
        if node.plural:
            found.add("form", node.lemma, "plural")
        elif not node.child("amod", "compound", "nummod", "nmod:poss"):
            form = _ARTICLES.get(determiner.word.lower()) if determiner else "bare"
            if form:
                found.add("form", node.lemma, form)


def _add_verb(verb: Node, found: Relations) -> None:
    subject = verb.child("nsubj", "nsubj:pass", "nsubjpass")
    reduced = verb.relation == "acl" and subject is None
    relative = verb.relation == "acl:relcl" and subject is not None and subject.word in morphology.RELATIVES
    passive = bool(verb.child("aux:pass", "nsubj:pass", "nsubjpass")) or (reduced and verb.participle)
    noun = _noun(verb.parent if reduced or relative else subject)
    complements = [(None, _noun(child)) for child in verb.children if child.relation in ("obj", "dobj")] + [
        (child.preposition(), _noun(child))
        for child in verb.children
        if child.relation.startswith(("obl", "nmod")) and child.preposition()
    ]
    for preposition, complement in complements or [(None, None)]:
        found.add_clause(noun, verb.lemma, passive, preposition, complement, relative)


def _nearby(start: Node) -> Iterator[tuple[Node, int]]:
    seen, frontier = {start}, [start]
    for distance in range(1, WINDOW + 1):
        frontier = [n for node in frontier for n in (node.parent, *node.children) if n and n not in seen]
        seen.update(frontier)
        yield from ((node, distance) for node in frontier if node.part in ("NOUN", "VERB", "ADJ"))


def relations_from_trees(trees: Sequence[Sequence[Node]]) -> Relations:
    found = Relations()
    near: list[tuple[str, str, int]] = []
    for tree in trees:
        for node in tree:
            if node.part == "VERB":
                _add_verb(node, found)
            elif node.part == "NOUN":
                _add_noun(node, found)
                near += ((node.lemma, other.lemma, distance) for other, distance in _nearby(node))
    if near:
        nouns, words, distances = zip(*near, strict=True)
        found.associate(hashes(nouns), hashes(words), np.array(distances))
    return found
