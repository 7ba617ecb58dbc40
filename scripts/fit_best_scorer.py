"""Fit the best scorer: the weights in mtfeat/composition/mixture.py, and the encoder's probe.

    python scripts/fit_best_scorer.py DATA MODEL [--encoder roberta-base]

It uses the idioms training set less Reddy's compounds, and each compound of composition/ratings.tsv in a
sentence of DATA/english. --encoder rewrites composition/probe.json.
"""

from __future__ import annotations

import argparse
import json
from collections import Counter
from collections.abc import Iterator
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
LONGEST = 30  # words in a rated compound's sentence
RIDGE, PROBE_RIDGE = 0.05, 0.6  # on standardised columns, against the mean squared error
IDIOMS_SHARE = 0.8  # its labels are by people
PROBE_SHARE = 0.75  # the probe's deviation, over that of the rest of the evidence


@dataclass
class Examples:
    uses: list[PhraseVectors]
    labels: np.ndarray
    compounds: np.ndarray  # numbered
    rated: np.ndarray  # or else from the idioms set
    names: np.ndarray  # written with capitals

    def fit(self, columns: np.ndarray, ridge: float, train: np.ndarray, idioms: float = 0.5) -> np.ndarray:
        """Ridge regression, each set about its own means. `idioms` is that set's share of the loss."""
        rows, labels = columns[train] / columns[train].std(axis=0), self.labels[train]
        weights = np.zeros(len(rows))
        for part, share in ((self.rated[train], 1 - idioms), (~self.rated[train], idioms)):
            rows[part] -= rows[part].mean(axis=0)
            labels[part] = (labels[part] - labels[part].mean()) / labels[part].std()
            weights[part] = share / part.sum()
        return Ridge(ridge, fit_intercept=False).fit(rows, labels, weights).coef_ / columns[train].std(axis=0)

    def fit_weights(self, evidence: np.ndarray, train: np.ndarray) -> np.ndarray:
        """On the mean of a compound's uses with one label, as the noise of one sentence would hide what
        contexts tell. Names are left out: the idioms set calls them literal."""
        senses = np.unique(np.c_[self.compounds, self.labels, self.names], axis=0, return_inverse=True)[1]
        means = np.array([evidence[senses == sense].mean(axis=0) for sense in range(senses.max() + 1)])
        return self.fit(means[senses], RIDGE, train & ~self.names, IDIOMS_SHARE)

    def fit_probe(self, states: np.ndarray, rest: np.ndarray, train: np.ndarray) -> np.ndarray:
        probe = self.fit(states, PROBE_RIDGE, train)
        return probe * PROBE_SHARE * rest[train].std() / (states[train] @ probe).std()

    def held_out(self, evidence: np.ndarray, states: np.ndarray | None = None) -> str:
        """Cross-validated by compound."""
        folds = np.random.default_rng(0).permutation(self.compounds.max() + 1)[self.compounds] % FOLDS
        scores = np.zeros(len(folds))
        for train in (folds != fold for fold in range(FOLDS)):
            total = evidence @ self.fit_weights(evidence, train)
            if states is not None:
                total += states @ self.fit_probe(states, total, train)
            scores[~train] = (total - total[train].mean())[~train]
        spearman = spearmanr(scores[self.rated], self.labels[self.rated]).statistic
        idioms = ~self.rated & ~self.names
        auc = roc_auc_score(self.labels[idioms], scores[idioms])
        return f"ratings, Spearman {spearman:.3f}; idioms, AUC {auc:.3f}"


def idiom_uses(data: Path) -> Iterator[Judgement]:
    reddy = [each.phrase.split() for each in datasets.read_compounds(data / "eval/reddy2011/reddy2011.tsv")]
    uses = datasets.read_idioms(data / "eval/idioms/train_zero_shot.csv")
    held = {p for p in {use.phrase for use in uses} if any(locate(compound, p.split()) for compound in reddy)}
    seen: Counter[str] = Counter()
    for index in np.random.default_rng(0).permutation(len(uses)):
        use = uses[index]
        seen[use.phrase] += 1
        if use.phrase not in held and seen[use.phrase] <= USES:
            yield use


def rated_uses(data: Path) -> Iterator[Judgement]:
    wanted = {tuple(each.phrase.split()): each for each in datasets.read_compounds(RATINGS)}
    for line in (line for path in sorted(data.glob("english/*.txt*")) for line in iter_lines(path)):
        if len(words := line.split()) <= LONGEST:
            for pair in sorted(wanted.keys() & pairwise(words)):
                yield wanted.pop(pair)._replace(sentence=line)


def examples(data: Path, model: Model) -> Examples:
    """Every second use of an idiom is lowercased, as translation systems often are."""
    uses, rows = [], []
    seen: Counter[str] = Counter()
    for rated, judgements in enumerate([idiom_uses(data), rated_uses(data)]):
        for phrase, sentence, label in judgements:
            use = Use.of(model, phrase, sentence)
            name = any(use.words[end - 1][0].isupper() for _, end in locate(use.phrase, use.words)[:1])
            seen[phrase] += 1
            if not rated and seen[phrase] % 2:
                use = Use.of(model, phrase, sentence.lower())
            known, spans = model.space.vocabulary.rows(use.words), locate(use.phrase, use.words)[:1]
            if scorable(known, spans):
                uses.append(PhraseVectors(model.space, use.words, known, model.tags(use.words), spans))
                rows.append((label, phrase.lower(), bool(rated), name))
    labels, phrases, sets, names = map(np.array, zip(*rows, strict=True))
    return Examples(uses, labels, np.unique(phrases, return_inverse=True)[1], sets, names)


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
    parser.add_argument("model", type=load_model)
    parser.add_argument("--encoder", help="roberta-base, or a folder with its files")
    arguments = parser.parse_args()
    found = examples(arguments.data, arguments.model)
    idioms = found.compounds[~found.rated]
    print(
        f"{found.rated.sum()} rated compounds; {len(idioms)} uses of {len(set(idioms))} from the idioms set"
    )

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
