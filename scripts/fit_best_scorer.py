"""Fit the weights of the best scorer, which mtfeat/composition/evidence.py holds.

    python scripts/fit_best_scorer.py DATA MODEL

MODEL must have been trained with --corpus. Only the idioms training set is used, less Reddy's compounds.
"""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from mtfeat.composition import datasets
from mtfeat.composition.lines import Use
from mtfeat.composition.model import Model, load_model
from mtfeat.composition.space import Phrases, scorable
from mtfeat.composition.text import locate

WITHOUT_CORPUS = ("type", "token", "rarity")
WITH_CORPUS = ("type", "token", "phrase_vector", "substitutes", "association")
FOLDS, REPEATS = 5, 10
STRENGTH = 0.01  # scikit-learn's C: the uses are many, but the compounds are few


def examples(data: Path, model: Model) -> tuple[dict[str, np.ndarray], np.ndarray, np.ndarray]:
    """The evidence for each use, its label, and the number of its compound."""
    reddy = [
        compound.phrase.split() for compound in datasets.read_compounds(data / "eval/reddy2011/reddy2011.tsv")
    ]
    uses = datasets.read_idioms(data / "eval/idioms/train_zero_shot.csv")
    held = {p for p in {use.phrase for use in uses} if any(locate(compound, p.split()) for compound in reddy)}
    found, labels, names = [], [], []
    for phrase, sentence, label in uses:
        use = Use.of(model, phrase, sentence)
        rows, spans = model.space.vocabulary.rows(use.words), locate(use.phrase, use.words)[:1]
        if phrase not in held and scorable(rows, spans):
            phrases = Phrases(model.space, rows, model.tags(use.words), spans)
            found.append(model.mixture.standard_evidence(phrases, model.bigrams))
            labels.append(label)
            names.append(phrase.lower())
    columns = {name: np.hstack([entry[name] for entry in found]) for name in found[0]}
    return columns, np.array(labels), np.unique(names, return_inverse=True)[1]


def fit(inputs: np.ndarray, labels: np.ndarray) -> np.ndarray:
    spreads = inputs.std(axis=0)
    return LogisticRegression(C=STRENGTH).fit(inputs / spreads, labels).coef_[0] / spreads


def held_out_auc(inputs: np.ndarray, labels: np.ndarray, compounds: np.ndarray) -> float:
    """Cross-validated by compound."""
    figures = []
    for seed in range(REPEATS):
        folds = np.random.default_rng(seed).permutation(compounds.max() + 1)[compounds] % FOLDS
        scores = np.zeros(len(labels))
        for fold in range(FOLDS):
            weights = fit(inputs[folds != fold], labels[folds != fold])
            scores[folds == fold] = (inputs[folds == fold] - inputs.mean(axis=0)) @ weights
        figures.append(roc_auc_score(labels, scores))
    return float(np.mean(figures))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("model", type=load_model)
    arguments = parser.parse_args()
    if arguments.model.bigrams is None:
        parser.error("the model was trained without --corpus")
    columns, labels, compounds = examples(arguments.data, arguments.model)
    print(f"{len(labels)} uses of {compounds.max() + 1} compounds")

    def table(names: Sequence[str]) -> np.ndarray:
        return np.column_stack([columns[name] for name in names])

    fits = []
    for names in (WITHOUT_CORPUS, WITH_CORPUS):
        fits.append(dict(zip(names, fit(table(names), labels).round(2).tolist(), strict=True)))
        print(f"\n{fits[-1]}: held-out AUC {held_out_auc(table(names), labels, compounds):.3f}")
        for name in names:
            without = held_out_auc(table([other for other in names if other != name]), labels, compounds)
            print(f"  {name}: alone {roc_auc_score(labels, columns[name]):.3f}; without it {without:.3f}")
    # So few compounds cannot settle the corpus weights, so they are shrunk halfway to the simpler fit.
    mean = {name: round(sum(weights.get(name, 0) for weights in fits) / 2, 3) for name in columns}
    print(f"\nWEIGHTS = {fits[0]}\nCORPUS_WEIGHTS = {mean}")


if __name__ == "__main__":
    main()
