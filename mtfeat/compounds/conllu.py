"""Reading the grammatical relations that the paraphraser counts from Universal Dependencies trees.

`relations` lists them. A *link* is the preposition or verb that joins two nouns.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from mtfeat.compounds.hashed_counts import hashes
from mtfeat.compounds.relations import ARTICLE_FORMS, WINDOW, Relations
from mtfeat.errors import InputError
from mtfeat.text import morphology
from mtfeat.textio import StrPath

_FIELDS = 10
_LINES_CHECKED = 500


@dataclass(eq=False)
class Node:
    """A word of a dependency tree."""

    word: str
    lemma: str
    upos: str  # the universal part of speech
    plural: bool
    participle: bool  # a past participle
    relation: str
    parent: Node | None = None
    children: list[Node] = field(default_factory=list)

    def child(self, *relations: str) -> Node | None:
        """Return the first dependent that has one of these relations."""
        return next((child for child in self.children if child.relation in relations), None)

    def preposition(self) -> str | None:
        """Return the preposition that governs this noun."""
        case = self.child("case")
        return case.lemma if case and case.lemma in morphology.PREPOSITIONS else None


def is_conllu(block: bytes) -> bool:
    """Tell whether the first line that is no comment is a row of CoNLL-U."""
    for line in block.split(b"\n", _LINES_CHECKED)[:_LINES_CHECKED]:
        if line.strip() and not line.startswith(b"#"):
            fields = line.split(b"\t")
            return len(fields) >= _FIELDS and fields[0].split(b"-")[0].isdigit()
    return False


def _node(fields: Sequence[str]) -> Node:
    _, word, lemma, upos, tag, features, _, relation = fields[:8]
    lower = word.lower()
    plural = tag == "NNS" or "Number=Plur" in features
    if lemma == "_" and upos == "VERB":
        lemma = morphology.verb_lemma(lower)
    elif lemma == "_":
        lemma = morphology.singular(lower) if plural else lower
    participle = tag == "VBN" or ("VerbForm=Part" in features and "Tense=Past" in features)
    return Node(word, lemma.lower(), upos, plural, participle, relation)


def _tree(rows: Sequence[tuple[int, list[str]]], path: StrPath) -> list[Node]:
    """Build a sentence's tree from its rows, each with its line number."""
    nodes = {fields[0]: _node(fields) for _, fields in rows}
    for line, fields in rows:
        node = nodes[fields[0]]
        head = fields[6]
        if head == "0":  # the root
            continue
        if head not in nodes:
            cure = "Parse the text first, or give it as plain text."
            raise InputError(f"the head '{head}' is no word of this sentence. {cure}", path, line)
        node.parent = nodes[head]
        node.parent.children.append(node)
    return list(nodes.values())


def parse(text: str, path: StrPath, first_line: int) -> Iterator[list[Node]]:
    """Yield the nodes of each sentence of a block of CoNLL-U."""
    rows: list[tuple[int, list[str]]] = []
    for line, row in enumerate([*text.split("\n"), ""], first_line):
        if not row.strip():
            if rows:
                yield _tree(rows, path)
            rows = []
        elif not row.startswith("#"):
            fields = row.strip().split("\t")
            if len(fields) != _FIELDS:
                raise InputError(f"CoNLL-U has 10 fields, not {len(fields)}. Correct the line.", path, line)
            if fields[0].isdigit():  # not a multiword token or an empty node
                rows.append((line, fields))


def _noun(node: Node | None) -> str | None:
    """Return the node's lemma if it is a common noun."""
    return node.lemma if node is not None and node.upos == "NOUN" else None


def _add_noun(node: Node, relations: Relations) -> None:
    """Record the link of a noun that follows a preposition, and its article or number there."""
    preposition = node.preposition()
    if not preposition:
        return
    relations.add_link(_noun(node.parent), preposition, node.lemma)
    if node.plural:
        relations.add("form", node.lemma, "plural")
    elif not node.child("amod", "compound", "nummod", "nmod:poss"):
        determiner = node.child("det")
        form = ARTICLE_FORMS.get(determiner.word.lower()) if determiner else "bare"
        if form:
            relations.add("form", node.lemma, form)


def _add_verb(verb: Node, relations: Relations) -> None:
    """Record a verb's clause once for each object or prepositional phrase, or once if it has none."""
    subject = verb.child("nsubj", "nsubj:pass", "nsubjpass")
    reduced = verb.relation == "acl" and subject is None  # a reduced relative clause: "bar serving wine"
    relative = verb.relation == "acl:relcl" and subject is not None and subject.word in morphology.RELATIVES
    passive = bool(verb.child("aux:pass", "nsubj:pass", "nsubjpass")) or (reduced and verb.participle)
    noun = _noun(verb.parent if reduced or relative else subject)
    complements: list[tuple[str | None, str | None]] = []
    for child in verb.children:
        if child.relation in ("obj", "dobj"):
            complements.append((None, _noun(child)))
        elif child.relation.startswith(("obl", "nmod")) and child.preposition():
            complements.append((child.preposition(), _noun(child)))
    for preposition, complement in complements or [(None, None)]:
        relations.add_clause(noun, verb.lemma, passive, preposition, complement, relative)


def _nearby(start: Node) -> Iterator[tuple[Node, int]]:
    """Yield the content words within WINDOW edges of a node, each with its distance."""
    seen = {start}
    frontier = [start]
    for distance in range(1, WINDOW + 1):
        reached = []
        for node in frontier:
            reached += [other for other in (node.parent, *node.children) if other and other not in seen]
        seen.update(reached)
        frontier = reached
        yield from ((node, distance) for node in reached if node.upos in ("NOUN", "VERB", "ADJ"))


def relations_from_trees(trees: Sequence[Sequence[Node]]) -> Relations:
    """Collect the relations of parsed sentences."""
    relations = Relations()
    near: list[tuple[str, str, int]] = []
    for tree in trees:
        for node in tree:
            if node.upos == "VERB":
                _add_verb(node, relations)
            elif node.upos == "NOUN":
                _add_noun(node, relations)
                near += ((node.lemma, other.lemma, distance) for other, distance in _nearby(node))
    if near:
        nouns, words, distances = zip(*near, strict=True)
        relations.associate(hashes(nouns), hashes(words), np.array(distances))
    return relations
