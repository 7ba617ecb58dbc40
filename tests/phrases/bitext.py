"""A made-up aligned corpus, in which the idioms are known because they were put there."""

import random

from mtfeat.features import TrainingCorpus
from mtfeat.textio import write_lines

FUNCTION_WORDS = {"the": "el", "of": "de", "at": "en", "a": "un"}
FILLERS = {f"w{one}{other}": f"v{one}{other}" for one in "abcd" for other in "abcdef"}
CONTENT_WORDS = {
    "red": "roja",
    "tape": "cinta",
    "take": "tomar",
    "took": "tomó",
    "part": "parte",
    "long": "largo",
    "last": "último",
    "black": "negro",
    "market": "mercado",
    "turn": "girar",
    "blind": "ciego",
    "eye": "ojo",
    "south": "sur",
    "africa": "áfrica",
    "john": "john",
    "paul": "paul",
    **FILLERS,
}
PHRASES = {
    "red tape": "burocracia",
    "take part": "intervenir",
    "took part": "intervino",
    "at long last": "finalmente",
    "turn a blind eye": "ignorar",
    "black market": "mercado negro",
    "black eye": "ojo",
    "south africa": "sudáfrica",
    "john paul": "juan pablo",
    "5 eye": "cinco",
}


def make_pairs(seed=0):
    """Each pair is its source words, its target words and its links."""
    draw = random.Random(seed)
    phrases = [*PHRASES.items()] * 12 + [("red tape", "burocracia"), ("take part", "intervenir")] * 8
    phrases.append(("take part", "tomar parte"))
    pairs = []
    for phrase in [*phrases, *[None] * 200]:
        others = FILLERS if phrase else CONTENT_WORDS
        units = draw.sample(sorted(FUNCTION_WORDS.items()), 2) + draw.sample(sorted(others.items()), 3)
        draw.shuffle(units)
        if phrase:
            units.insert(draw.randrange(len(units)), phrase)
        source, target, links = [], [], []
        for words, translation in ((left.split(), right.split()) for left, right in units):
            links += [
                (len(source) + at, len(target) + (at + 1) % len(translation)) for at in range(len(words))
            ]
            source += words
            target += translation
        pairs.append((source, target, links))
    return pairs


def write_corpus(folder, pairs):
    sources, targets, alignments = zip(*pairs, strict=True)
    write_lines(folder / "source", map(" ".join, sources))
    write_lines(folder / "target", map(" ".join, targets))
    write_lines(folder / "links", (" ".join(f"{i}-{j}" for i, j in links) for links in alignments))
    return TrainingCorpus(folder / "source", folder / "target", folder / "links")


def use_idiom_corpus(project):
    """Train an experiment on this corpus."""
    corpus = write_corpus(project.folder, make_pairs())
    for path, suffix in zip(corpus.paths, ("en", "es", "align"), strict=True):
        path.replace(project.folder / f"train.{suffix}")
    write_lines(project.folder / "dev.en", ["waa of the red tape"])
    write_lines(project.folder / "dev.es", ["vaa de el burocracia"])


def respell(pairs, tokens_of):
    """Write each source word as any number of tokens."""
    respelled = []
    for source, target, links in pairs:
        tokens = [(position, token) for position, word in enumerate(source) for token in tokens_of(word)]
        token_links = [(at, j) for at, (position, _) in enumerate(tokens) for i, j in links if i == position]
        respelled.append(([token for _, token in tokens], target, token_links))
    return respelled
