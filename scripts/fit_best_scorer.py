"""Fit the best scorer: the weights in mtfeat/composition/mixture.py, and the encoder's probe.

    python scripts/fit_best_scorer.py DATA MODEL [--encoder roberta-base]

Only the idioms training set is used, less Reddy's compounds. --encoder rewrites composition/probe.json.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import roc_auc_score

from mtfeat.composition import datasets
from mtfeat.composition.encoder import PROBE, Encoder, read_layers
from mtfeat.composition.locating import locate
from mtfeat.composition.mixture import WEIGHTS
from mtfeat.composition.model import Model, load_model
from mtfeat.composition.phrase_uses import Use
from mtfeat.composition.phrase_vectors import PhraseVectors, scorable
from mtfeat.textio import write_text

FOLDS, REPEATS = 5, 10
STRENGTH = 0.01  # scikit-learn's C: the uses are many, but the compounds are few
RIDGE = 3.0  # for each dimension of the encoder's states
PROBE_SHARE = 2.0  # the probe's deviation, over that of the rest of the evidence


def examples(data: Path, model: Model) -> tuple[list[PhraseVectors], np.ndarray, np.ndarray]:
    """Each use, its label, and the number of its compound."""
    reddy = [each.phrase.split() for each in datasets.read_compounds(data / "eval/reddy2011/reddy2011.tsv")]
    uses = datasets.read_idioms(data / "eval/idioms/train_zero_shot.csv")
    held = {p for p in {use.phrase for use in uses} if any(locate(compound, p.split()) for compound in reddy)}
    found, labels, names = [], [], []
    for phrase, sentence, label in uses:
        use = Use.of(model, phrase, sentence)
        rows, spans = model.space.vocabulary.rows(use.words), locate(use.phrase, use.words)[:1]
        if phrase not in held and scorable(rows, spans):
            found.append(PhraseVectors(model.space, use.words, rows, model.tags(use.words), spans))
            labels.append(label)
            names.append(phrase.lower())
    return found, np.array(labels), np.unique(names, return_inverse=True)[1]


def fit_weights(evidence: np.ndarray, labels: np.ndarray) -> np.ndarray:
    spreads = evidence.std(axis=0)
    return LogisticRegression(C=STRENGTH).fit(evidence / spreads, labels).coef_[0] / spreads


def fit_probe(states: np.ndarray, labels: np.ndarray, rest: np.ndarray) -> np.ndarray:
    """`states` has each use as written and lowercased, since translation systems are often lowercased."""
    rows = np.vstack(list(states))
    spreads = rows.std(axis=0)
    ridge = Ridge(RIDGE * rows.shape[1] * len(states)).fit(rows / spreads, np.tile(labels, len(states)))
    weights = ridge.coef_ / spreads
    return weights * PROBE_SHARE * rest.std() / (rows @ weights).std()


def held_out_auc(
    evidence: np.ndarray, labels: np.ndarray, compounds: np.ndarray, states: np.ndarray | None = None
) -> str:
    """Cross-validated by compound; with the encoder's states, on each casing."""
    figures = []
    for seed in range(REPEATS):
        folds = np.random.default_rng(seed).permutation(compounds.max() + 1)[compounds] % FOLDS
        scores = np.zeros((1 if states is None else len(states), len(labels)))
        for train in (folds != fold for fold in range(FOLDS)):
            total = (evidence - evidence.mean(axis=0)) @ fit_weights(evidence[train], labels[train])
            if states is not None:
                probe = fit_probe(states[:, train], labels[train], total[train])
                total = total + (states - states.mean(axis=(0, 1))) @ probe
            scores[:, ~train] = total[..., ~train]
        figures.append([roc_auc_score(labels, row) for row in scores])
    return ", lowercased ".join(f"{figure:.3f}" for figure in np.mean(figures, axis=0))


def encode(encoder: Encoder, uses: Sequence[PhraseVectors], casing: Callable[[str], str]) -> list[np.ndarray]:
    states = (encoder.word_states([*map(casing, use.words)]) for use in uses)
    return [words[slice(*use.spans[0])].mean(axis=0) for words, use in zip(states, uses, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("model", type=load_model)
    parser.add_argument("--encoder", help="roberta-base, or a folder with its files")
    arguments = parser.parse_args()
    uses, labels, compounds = examples(arguments.data, arguments.model)
    print(f"{len(labels)} uses of {compounds.max() + 1} compounds")

    found = [arguments.model.mixture.standard_evidence(use) for use in uses]
    evidence = np.array([[each[name][0] for name in WEIGHTS] for each in found])
    print("WEIGHTS =", dict(zip(WEIGHTS, fit_weights(evidence, labels).round(2).tolist(), strict=True)))
    print(f"held-out AUC {held_out_auc(evidence, labels, compounds)}")
    for index, name in enumerate(WEIGHTS):
        print(f"  without {name}: {held_out_auc(np.delete(evidence, index, 1), labels, compounds)}")
    if arguments.encoder:
        layers, checksum = read_layers(arguments.encoder)
        states = np.array([encode(Encoder(layers), uses, casing) for casing in (str, str.lower)])
        print(f"with the encoder: {held_out_auc(evidence, labels, compounds, states)}")
        probe = fit_probe(states, labels, evidence @ list(WEIGHTS.values()))
        write_text(
            PROBE, json.dumps({"checksum": checksum, "weights": probe.astype(float).round(4).tolist()}) + "\n"
        )


if __name__ == "__main__":
    main()
