"""Fit the best scorer: the weights in mtfeat/composition/mixture.py, and the encoder's probe.

    python scripts/fit_best_scorer.py DATA NCTTI MODEL [--encoder roberta-base]

It learns from three sets: the English compounds of NCTTI, a copy of github.com/marcospln/nctti; the idioms
training set; and the compounds of composition/ratings.tsv. A compound without a sentence gets one from
DATA/english. None of Reddy's compounds or of the idioms dev set's is used. --encoder rewrites
composition/probe.json.
"""

from __future__ import annotations

import csv
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from harness import script_parser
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
MAX_IDIOM_USES = 8  # of each idiom
MAX_SENTENCE_WORDS = 30  # in a sentence from the corpus
NCTTI, IDIOMS, LABELLED = range(3)
# The L2 penalties are on standardised columns, against the mean squared error.
L2_PENALTY = 0.15
PROBE_L2_PENALTY = 0.6
# Each of the three sets has this share of the loss.
LOSS_SHARES = (0.5, 0.2, 0.3)
PROBE_LOSS_SHARES = (0.2, 0.4, 0.4)
PROBE_DEVIATION = 1.0  # relative to that of the rest of the evidence


def group_means(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Replace each row by the mean of those with the same row of `groups`."""
    numbers = np.unique(groups, axis=0, return_inverse=True)[1]
    means = [values[numbers == number].mean(axis=0) for number in range(numbers.max() + 1)]
    return np.array(means)[numbers]


@dataclass
class Examples:
    uses: list[PhraseVectors]
    labels: np.ndarray
    compounds: np.ndarray  # numbered
    sets: np.ndarray
    is_name: np.ndarray  # written with capitals

    def fit(
        self, columns: np.ndarray, penalty: float, train: np.ndarray, shares: Iterable[float]
    ) -> np.ndarray:
        """Fit a ridge regression, with each set centred on its own means."""
        deviations = columns[train].std(axis=0)
        rows = columns[train] / deviations
        labels = self.labels[train]
        weights = np.zeros(len(rows))
        for number, share in enumerate(shares):
            part = self.sets[train] == number
            rows[part] -= rows[part].mean(axis=0)
            labels[part] = (labels[part] - labels[part].mean()) / labels[part].std()
            weights[part] = share / part.sum()
        return Ridge(penalty, fit_intercept=False).fit(rows, labels, weights).coef_ / deviations

    def fit_weights(self, evidence: np.ndarray, train: np.ndarray) -> np.ndarray:
        """Fit to the mean of a compound's uses with one label, as the noise of one sentence would hide
        what contexts tell. Names are left out: the idioms set calls them literal."""
        means = group_means(evidence, np.c_[self.sets, self.compounds, self.labels, self.is_name])
        return self.fit(means, L2_PENALTY, train & ~self.is_name, LOSS_SHARES)

    def fit_probe(self, states: np.ndarray, rest: np.ndarray, train: np.ndarray) -> np.ndarray:
        probe = self.fit(states, PROBE_L2_PENALTY, train, PROBE_LOSS_SHARES)
        return probe * PROBE_DEVIATION * rest[train].std() / (states[train] @ probe).std()

    def held_out(self, evidence: np.ndarray, states: np.ndarray | None = None) -> str:
        """Describe the accuracy in cross-validation by compound."""
        folds = np.random.default_rng(0).permutation(self.compounds.max() + 1)[self.compounds] % FOLDS
        scores = np.zeros(len(folds))
        for fold in range(FOLDS):
            train = folds != fold
            total = evidence @ self.fit_weights(evidence, train)
            if states is not None:
                total += states @ self.fit_probe(states, total, train)
            scores[~train] = (total - total[train].mean())[~train]
        idioms = (self.sets == IDIOMS) & ~self.is_name
        auc = roc_auc_score(self.labels[idioms], scores[idioms])
        nctti = self.spearman(scores, self.sets == NCTTI)
        labelled = self.spearman(scores, self.sets == LABELLED)
        return f"Spearman {nctti:.3f} on NCTTI, {labelled:.3f} on the model-labelled; idioms, AUC {auc:.3f}"

    def spearman(self, scores: np.ndarray, part: np.ndarray) -> float:
        """Correlate each compound's mean score with its label."""
        firsts = np.unique(self.compounds[part], return_index=True)[1]
        means = group_means(scores[part], self.compounds[part])
        return spearmanr(means[firsts], self.labels[part][firsts]).statistic


def without_test_compounds(data: Path, uses: Sequence[Judgement]) -> list[Judgement]:
    """Leave out the compounds of the two sets on which the scorer is evaluated."""
    judged = datasets.read_compounds(data / "eval/reddy2011/reddy2011.tsv")
    judged += datasets.read_idioms(data / "eval/idioms/dev.csv")
    test_phrases = {tuple(each.phrase.lower().split()) for each in judged}

    def overlaps_test(words: list[str]) -> bool:
        return any(locate(test, words) or locate(words, test) for test in test_phrases)

    phrases = {use.phrase for use in uses}
    kept = {phrase for phrase in phrases if not overlaps_test(phrase.split())}
    return [use for use in uses if use.phrase in kept]


def idiom_uses(data: Path) -> Iterator[Judgement]:
    uses = datasets.read_idioms(data / "eval/idioms/train_zero_shot.csv")
    seen: Counter[str] = Counter()
    shuffled = [uses[index] for index in np.random.default_rng(0).permutation(len(uses))]
    for use in without_test_compounds(data, shuffled):
        seen[use.phrase] += 1
        if seen[use.phrase] <= MAX_IDIOM_USES:
            yield use


def corpus_uses(data: Path, compounds: Iterable[Judgement]) -> Iterator[Judgement]:
    """Give each compound the first short sentence of the corpus that holds it."""
    wanted = {tuple(each.phrase.split()): each for each in compounds}
    for path in sorted(data.glob("english/*.txt*")):
        for line in iter_lines(path):
            words = line.split()
            if len(words) <= MAX_SENTENCE_WORDS:
                for pair in sorted(wanted.keys() & pairwise(words)):
                    yield wanted.pop(pair)._replace(sentence=line)


def nctti_uses(data: Path, folder: Path) -> list[Judgement]:
    """Join Cordeiro et al.'s (2019) ratings with the published sentences of Garcia et al. (2021)."""
    rows = csv.DictReader(iter_lines(folder / "data/data_en.tsv"), delimiter="\t")
    ratings = {row["compound"].lower(): float(row["CompType"]) for row in rows if row["CompType"]}
    uses = []
    for phrase, *sentences in csv.reader(iter_lines(folder / "data/sentids_en.csv")):
        for sentence in sentences:
            is_published = not re.match(r"sent\d", sentence)
            if is_published and phrase.lower() in ratings:
                uses.append(Judgement(phrase.lower(), sentence, ratings[phrase.lower()]))
    without_sentence = sorted(ratings.keys() - {use.phrase for use in uses})
    uses += corpus_uses(data, (Judgement(phrase, "", ratings[phrase]) for phrase in without_sentence))
    return without_test_compounds(data, uses)


def examples(data: Path, nctti: Path, model: Model) -> Examples:
    """Every second use of an idiom is lowercased, as translation systems often are."""
    uses = []
    rows = []
    seen: Counter[str] = Counter()
    sets = nctti_uses(data, nctti), idiom_uses(data), corpus_uses(data, datasets.read_compounds(RATINGS))
    for number, judgements in enumerate(sets):
        for phrase, sentence, label in judgements:
            use = Use.of(model, phrase, sentence)
            first_match = locate(use.phrase, use.words)[:1]
            is_name = any(use.words[end - 1][0].isupper() for _, end in first_match)
            if number == IDIOMS:
                seen[phrase] += 1
                if seen[phrase] % 2:
                    use = Use.of(model, phrase, sentence.lower())
            known = model.space.vocabulary.rows(use.words)
            spans = locate(use.phrase, use.words)[:1]
            if scorable(known, spans):
                uses.append(PhraseVectors(model.space, use.words, known, model.tags(use.words), spans))
                rows.append((label, phrase.lower(), number, is_name))
    labels, phrases, numbers, names = map(np.array, zip(*rows, strict=True))
    return Examples(uses, labels, np.unique(phrases, return_inverse=True)[1], numbers, names)


def gather(model: Model, uses: list[PhraseVectors]) -> np.ndarray:
    """Return the evidence for each use, in which no compound's own rating has a part."""
    held_out = held_out_ratings(model.space)
    rows = []
    for use in uses:
        found = {name: values[0] for name, values in model.mixture.standard_evidence(use).items()}
        found["rating"] = held_out.get(tuple(use.rows[slice(*use.spans[0])].tolist()), found["rating"])
        rows.append([found[name] for name in WEIGHTS])
    return np.array(rows)


def main() -> None:
    parser = script_parser(__doc__, "data", "nctti")
    parser.add_argument("model", type=load_model)
    parser.add_argument("--encoder", help="roberta-base, or a folder with its files")
    arguments = parser.parse_args()
    found = examples(arguments.data, arguments.nctti, arguments.model)
    for number, name in enumerate(["NCTTI", "idioms", "model-labelled"]):
        compounds = found.compounds[found.sets == number]
        print(f"{name}: {len(compounds)} uses of {len(set(compounds))} compounds")

    evidence = gather(arguments.model, found.uses)
    everything = np.ones(len(found.uses), bool)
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
