"""Train JointLM on a share of a corpus, and measure how much likelier than its priors it finds other pairs.

    python scripts/joint_lm_likelihood.py CORPUS [--every 6] [--epochs N] [--embedding N] [--hidden N]

CORPUS holds train.en, train.es and train.align. The gains are in nats a target word, and exactly normalised:
for a word over the translations that its source word has in training, and for a jump over the sentence.
"""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from harness import scratch_folder, script_parser
from threadpoolctl import threadpool_limits

from mtfeat.features import JointLM, TrainingCorpus
from mtfeat.features.alignment_events import affiliations
from mtfeat.features.convolution import Vectors, forward
from mtfeat.features.joint_lm_corpus import END, MAX_JUMP, START
from mtfeat.features.joint_lm_words import word_numbering
from mtfeat.rules.arrays import Indices, Scores
from mtfeat.textio import read_lines, write_lines

FILES = ("train.en", "train.es", "train.align")
HISTORY = 3
HELD_OUT_EVERY = 240


def select(corpus: Path, lines: slice, folder: Path) -> TrainingCorpus:
    folder.mkdir()
    for name in FILES:
        write_lines(folder / name, read_lines(corpus / name)[lines])
    source, target, alignment = (folder / name for name in FILES)
    return TrainingCorpus(source, target, alignment)


def hidden_states(
    learned: Mapping[str, Any], source: Indices, target: Indices, positions: Indices
) -> Vectors:
    """Compute the hidden layer for each target word after the first `HISTORY`, at each source position."""
    inputs = learned["source embeddings"][learned["source parts"][source]].sum(axis=1)
    here, before = np.hsplit(forward(inputs, learned["layers"]) @ learned["source map"], 2)
    embeddings = learned["target embeddings"][learned["target parts"][target]].sum(axis=1)
    histories = np.arange(HISTORY, len(target))[:, None] - np.arange(1, HISTORY + 1)
    shared = embeddings[histories].reshape(len(histories), -1) @ learned["history map"]
    shared += before[positions[histories[:, 0]]]
    sums = shared[:, None] + here
    for place, vectors in enumerate(np.split(learned["distances"], HISTORY)):
        longest = len(vectors) // 2 - 1
        distances = np.arange(len(source)) - positions[histories[:, place], None]
        sums += vectors[longest + np.clip(distances, -longest, longest)]
    return np.maximum(sums, 0)


def word_gains(learned: Mapping[str, Any], source_word: int, words: Sequence[int], states: Vectors) -> Scores:
    """Score those of some translations of one source word that it also has in training."""
    seen = slice(*learned["translation starts"][source_word : source_word + 2])
    translations = learned["translations"][seen]
    priors = 10 ** learned["translation priors"][seen]
    scores = states @ learned["word outputs"][learned["target parts"][translations, :2]].sum(axis=1).T
    tokens, columns = np.nonzero(np.equal.outer(words, translations))
    return scores[tokens, columns] - np.log(np.exp(scores[tokens]) @ priors / priors.sum())


def mean_gains(learned: Mapping[str, Any], held_out: TrainingCorpus) -> tuple[float, float]:
    """Return the gain of the words, and that of the jumps."""
    source_number = word_numbering(learned, "source")
    target_number = word_numbering(learned, "target")
    jump_gains = []
    by_source_word = defaultdict(list)
    for source_words, target_words, points in held_out:
        if not points:
            continue
        source = np.array([START, *map(source_number, source_words), END])
        target = np.array([*[START] * HISTORY, *map(target_number, target_words), END])
        affiliated = affiliations(np.array(points), np.array([0, len(target_words)])) + 1
        positions = np.r_[[0] * HISTORY, affiliated, len(source) - 1]
        states = hidden_states(learned, source, target, positions)
        truths = (np.arange(len(states)), positions[HISTORY:])

        scores = states @ learned["position output"]
        jumps = np.arange(len(source)) - positions[HISTORY - 1 : -1, None]
        priors = 10 ** learned["jump priors"][MAX_JUMP + np.clip(jumps, -MAX_JUMP, MAX_JUMP)]
        jump_gains.append(scores[truths] - np.log((priors * np.exp(scores))[:, 1:].sum(axis=1)))
        for position, word, state in zip(positions[HISTORY:], target[HISTORY:], states[truths], strict=True):
            by_source_word[source[position]].append((word, state))

    gains = []
    for source_word, tokens in by_source_word.items():
        words, word_states = zip(*tokens, strict=True)
        gains.append(word_gains(learned, source_word, words, np.array(word_states)))
    return np.concatenate(gains).mean(), np.concatenate(jump_gains).mean()


def main() -> None:
    parser = script_parser(__doc__, "corpus")
    parser.add_argument(
        "--every", type=int, default=6, choices=(2, 3, 6, 12, 24, 120), help="train on each n-th pair"
    )
    parser.add_argument("--epochs", type=int)
    parser.add_argument("--embedding", type=int, default=64)
    parser.add_argument("--hidden", type=int, default=128)
    arguments = parser.parse_args()
    feature = JointLM(epochs=arguments.epochs, embedding=arguments.embedding, hidden=arguments.hidden)
    with scratch_folder() as folder, threadpool_limits(1):
        training = select(
            arguments.corpus, slice(arguments.every - 1, None, arguments.every), folder / "training"
        )
        held_out = select(arguments.corpus, slice(0, None, HELD_OUT_EVERY), folder / "held-out")
        start = time.process_time()
        learned = feature.train(training)
        print(f"Training took {time.process_time() - start:.1f} CPU seconds")
        words, jumps = mean_gains(learned, held_out)
    print(f"Gain over the priors, in nats: {words:.4f} for a word, and {jumps:.4f} for a jump")


if __name__ == "__main__":
    main()
