"""Compare the intervals of `mtfeat try` by block and by sentence, on simulated lists with a known truth.

    python scripts/calibrate_screening_blocks.py DOCUMENTS TEXT [--sentences 500] [--trials 500]

DOCUMENTS names each sentence's document, and TEXT has the sentences, which decide the blocks. A hypothesis's
errors have two causes, of which the baseline knows one. The feature measures the other, with noise.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from mtfeat.metrics.base import Array
from mtfeat.nbest.feature_matrix import FeatureMatrix
from mtfeat.significance.blocks import consecutive_blocks
from mtfeat.text.sentences import read_sentence_file
from mtfeat.text_table import table_lines
from mtfeat.tuning.screening import Proposal, screen

SIZE = 10  # hypotheses in a list
WORDS = 20  # in a hypothesis
NOISE = 1.2  # as large as the standard deviation of a cause


def matrix(name: str, values: Array) -> FeatureMatrix:
    sizes = np.full(len(values) // SIZE, SIZE)
    return FeatureMatrix(sizes, [name], sparse.csr_array(values[:, None], dtype=float))


def is_promising(effects: Array, text: Sequence[str], random: np.random.Generator) -> Iterator[bool]:
    """Try a feature with this effect in each sentence, first by sentence and then by block."""
    rows = len(effects) * SIZE
    known, unknown = random.binomial(6, 0.4, (2, rows))
    totals = np.tile(WORDS - np.arange(4), (rows, 1))
    counts = np.c_[np.full((rows, 2), WORDS), totals - (known + unknown)[:, None], totals]
    values = effects.repeat(SIZE) * unknown + random.normal(0, NOISE, rows)
    proposal = Proposal("New", matrix("New", values), "Old", matrix("Old", known))
    for blocks in (None, consecutive_blocks(len(text), text)):
        screening = screen([proposal], np.split(counts, len(text)), {"Old": -1}, len(text), blocks)
        yield screening.features[0].promising


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("documents")
    parser.add_argument("text")
    parser.add_argument("--sentences", type=int, default=500)
    parser.add_argument("--trials", type=int, default=500)
    parser.add_argument("--effect", type=float, default=0.12, help="Of the useful feature.")
    arguments = parser.parse_args()
    names = read_sentence_file(arguments.documents, "document").lines[: arguments.sentences]
    text = read_sentence_file(arguments.text, "reference").lines[: arguments.sentences]
    _, documents = np.unique(names, return_inverse=True)
    random = np.random.default_rng(1)
    shuffled = random.permutation(text).tolist()
    false_alarms = []
    detections = []
    for _ in range(arguments.trials):
        signs = random.choice([-1.0, 1.0], documents.max() + 1)
        false_alarms.append(list(is_promising(signs[documents], text, random)))
        detections.append(list(is_promising(np.full(len(text), arguments.effect), shuffled, random)))
    rows = [["promising", "by sentence", "by block"]]
    for label, results in (("helps or harms, by document", false_alarms), ("helps all alike", detections)):
        rows.append([label, *(f"{share:.1%}" for share in np.mean(results, axis=0))])
    print("\n".join(table_lines(rows, [0])))


if __name__ == "__main__":
    main()
