"""Fit the best scorer: the weights in mtfeat/composition/mixture.py, and the encoder's probe.

    python scripts/fit_best_scorer.py DATA NCTTI MODEL [--encoder roberta-base]

It learns from three sets: the English compounds of NCTTI, a copy of github.com/marcospln/nctti; the idioms
training set; and the compounds of composition/ratings.tsv. A compound without a sentence gets one from
DATA/english. None of Reddy's compounds or of the idioms dev set's is used. --encoder rewrites
composition/probe.json.
"""

from __future__ import annotations

import argparse
import csv
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr
from sklearn.linear_model import Ridge
from sklearn.metrics import roc_auc_score

from mtfeat.composition import datasets
from mtfeat.composition.datasets import Judgement
from mtfeat.composition.encoder import PROBE, Encoder, read_layers
from mtfeat.composition.locating import locate
from mtfeat.composition.mixture import WEIGHTS
from mtfeat.composition.model import Model, load_model
from mtfeat.composition.phrase_uses import Use
from mtfeat.composition.phrase_vectors import PhraseVectors, scorable
from mtfeat.composition.ratings import RATINGS, held_out_ratings
from mtfeat.textio import iter_lines, write_text

FOLDS = 5
USES = 8  # of each idiom
LONGEST = 30  # words in a sentence from the corpus
RIDGE, PROBE_RIDGE = 0.15, 0.6  # on standardised columns, against the mean squared error
NCTTI, IDIOMS, LABELLED = range(3)
SHARES, PROBE_SHARES = (0.5, 0.2, 0.3), (0.2, 0.4, 0.4)  # of the loss, for each of these sets
PROBE_DEVIATION = 1.0  # over that of the rest of the evidence


def group_means(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """In place of each row, the mean of those with the same row of `groups`."""
    numbers = np.unique(groups, axis=0, return_inverse=True)[1]
    return np.array([values[numbers == each].mean(axis=0) for each in range(numbers.max() + 1)])[numbers]


@dataclass
class Examples:
    uses: list[PhraseVectors]
    labels: np.ndarray
    compounds: np.ndarray  # numbered
    sets: np.ndarray
    names: np.ndarray  # written with capitals

    def fit(
        self, columns: np.ndarray, ridge: float, train: np.ndarray, shares: Iterable[float]
    ) -> np.ndarray:
        """Ridge regression, each set about its own means."""
        rows, labels = columns[train] / columns[train].std(axis=0), self.labels[train]
        weights = np.zeros(len(rows))
        for number, share in enumerate(shares):
            part = self.sets[train] == number
            rows[part] -= rows[part].mean(axis=0)
            labels[part] = (labels[part] - labels[part].mean()) / labels[part].std()
            weights[part] = share / part.sum()
        return Ridge(ridge, fit_intercept=False).fit(rows, labels, weights).coef_ / columns[train].std(axis=0)

    def fit_weights(self, evidence: np.ndarray, train: np.ndarray) -> np.ndarray:
        """On the mean of a compound's uses with one label, as the noise of one sentence would hide what
        contexts tell. Names are left out: the idioms set calls them literal."""
        means = group_means(evidence, np.c_[self.sets, self.compounds, self.labels, self.names])
        return self.fit(means, RIDGE, train & ~self.names, SHARES)

    def fit_probe(self, states: np.ndarray, rest: np.ndarray, train: np.ndarray) -> np.ndarray:
        probe = self.fit(states, PROBE_RIDGE, train, PROBE_SHARES)
        return probe * PROBE_DEVIATION * rest[train].std() / (states[train] @ probe).std()

    def held_out(self, evidence: np.ndarray, states: np.ndarray | None = None) -> str:
        """Cross-validated by compound."""
        folds = np.random.default_rng(0).permutation(self.compounds.max() + 1)[self.compounds] % FOLDS
        scores = np.zeros(len(folds))
        for train in (folds != fold for fold in range(FOLDS)):
            total = evidence @ self.fit_weights(evidence, train)
            if states is not None:
                total += states @ self.fit_probe(states, total, train)
            scores[~train] = (total - total[train].mean())[~train]
        idioms = (self.sets == IDIOMS) & ~self.names
        auc = roc_auc_score(self.labels[idioms], scores[idioms])
        nctti, labelled = (self.spearman(scores, self.sets == each) for each in (NCTTI, LABELLED))
        return f"Spearman {nctti:.3f} on NCTTI, {labelled:.3f} on the model-labelled; idioms, AUC {auc:.3f}"

    def spearman(self, scores: np.ndarray, part: np.ndarray) -> float:
        """Of each compound's mean score."""
        firsts = np.unique(self.compounds[part], return_index=True)[1]
        means = group_means(scores[part], self.compounds[part])
        return spearmanr(means[firsts], self.labels[part][firsts]).statistic


def unjudged(data: Path, uses: Sequence[Judgement]) -> list[Judgement]:
    """Less the compounds of the two sets that judge the scorer."""
    judged = datasets.read_compounds(data / "eval/reddy2011/reddy2011.tsv")
    judged += datasets.read_idioms(data / "eval/idioms/dev.csv")
    held = {tuple(each.phrase.lower().split()) for each in judged}
    phrases = {use.phrase for use in uses}
    kept = {p for p in phrases if not any(locate(h, p.split()) or locate(p.split(), h) for h in held)}
    return [use for use in uses if use.phrase in kept]


def idiom_uses(data: Path) -> Iterator[Judgement]:
    uses = datasets.read_idioms(data / "eval/idioms/train_zero_shot.csv")
    seen: Counter[str] = Counter()
    for use in unjudged(data, [uses[index] for index in np.random.default_rng(0).permutation(len(uses))]):
        seen[use.phrase] += 1
        if seen[use.phrase] <= USES:
            yield use


def corpus_uses(data: Path, compounds: Iterable[Judgement]) -> Iterator[Judgement]:
    wanted = {tuple(each.phrase.split()): each for each in compounds}
    for line in (line for path in sorted(data.glob("english/*.txt*")) for line in iter_lines(path)):
        if len(words := line.split()) <= LONGEST:
            for pair in sorted(wanted.keys() & pairwise(words)):
                yield wanted.pop(pair)._replace(sentence=line)


def nctti_uses(data: Path, folder: Path) -> list[Judgement]:
    """Cordeiro et al.'s (2019) ratings, in those of Garcia et al.'s (2021) sentences that are published."""
    rows = csv.DictReader(iter_lines(folder / "data/data_en.tsv"), delimiter="\t")
    ratings = {row["compound"].lower(): float(row["CompType"]) for row in rows if row["CompType"]}
    uses = [
        Judgement(phrase.lower(), sentence, ratings[phrase.lower()])
        for phrase, *sentences in csv.reader(iter_lines(folder / "data/sentids_en.csv"))
        for sentence in sentences
        if phrase.lower() in ratings and not re.match(r"sent\d", sentence)
    ]
    bare = sorted(ratings.keys() - {use.phrase for use in uses})
    uses += corpus_uses(data, (Judgement(phrase, "", ratings[phrase]) for phrase in bare))
    return unjudged(data, uses)


def examples(data: Path, nctti: Path, model: Model) -> Examples:
    """Every second use of an idiom is lowercased, as translation systems often are."""
    uses, rows = [], []
    seen: Counter[str] = Counter()
    sets = nctti_uses(data, nctti), idiom_uses(data), corpus_uses(data, datasets.read_compounds(RATINGS))
    for number, judgements in enumerate(sets):
        for phrase, sentence, label in judgements:
            use = Use.of(model, phrase, sentence)
            name = any(use.words[end - 1][0].isupper() for _, end in locate(use.phrase, use.words)[:1])
            seen[phrase] += number == IDIOMS
            if number == IDIOMS and seen[phrase] % 2:
                use = Use.of(model, phrase, sentence.lower())
            known, spans = model.space.vocabulary.rows(use.words), locate(use.phrase, use.words)[:1]
            if scorable(known, spans):
                uses.append(PhraseVectors(model.space, use.words, known, model.tags(use.words), spans))
                rows.append((label, phrase.lower(), number, name))
    labels, phrases, numbers, names = map(np.array, zip(*rows, strict=True))
    return Examples(uses, labels, np.unique(phrases, return_inverse=True)[1], numbers, names)


def gather(model: Model, uses: list[PhraseVectors]) -> np.ndarray:
    """The evidence, in which no compound's own rating has a part."""
    held_out, rows = held_out_ratings(model.space), []
    for use in uses:
        found = {name: values[0] for name, values in model.mixture.standard_evidence(use).items()}
        found["rating"] = held_out.get(tuple(use.rows[slice(*use.spans[0])].tolist()), found["rating"])
        rows.append([found[name] for name in WEIGHTS])
    return np.array(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("nctti", type=Path)
    parser.add_argument("model", type=load_model)
    parser.add_argument("--encoder", help="roberta-base, or a folder with its files")
    arguments = parser.parse_args()
    found = examples(arguments.data, arguments.nctti, arguments.model)
    for number, name in enumerate(["NCTTI", "idioms", "model-labelled"]):
        compounds = found.compounds[found.sets == number]
        print(f"{name}: {len(compounds)} uses of {len(set(compounds))} compounds")

    evidence, everything = gather(arguments.model, found.uses), np.ones(len(found.uses), bool)
    weights = found.fit_weights(evidence, everything)
    print("WEIGHTS =", dict(zip(WEIGHTS, weights.round(2).tolist(), strict=True)))
    print(f"held out: {found.held_out(evidence)}")
    for index, name in enumerate(WEIGHTS):
        print(f"  without {name}: {found.held_out(np.delete(evidence, index, 1))}")
    for count in (3, 4, 5):
        print(f"  only {', '.join(list(WEIGHTS)[:count])}: {found.held_out(evidence[:, :count])}", flush=True)
    if arguments.encoder:
        layers, checksum = read_layers(arguments.encoder)
        encoder = Encoder(layers)
        states = np.array([encoder.word_states(u.words)[slice(*u.spans[0])].mean(axis=0) for u in found.uses])
        print(f"with the encoder: {found.held_out(evidence, states)}")
        probe = found.fit_probe(states, evidence @ weights, everything).astype(float).round(5)
        write_text(PROBE, json.dumps({"checksum": checksum, "weights": probe.tolist()}) + "\n")


if __name__ == "__main__":
    main()
