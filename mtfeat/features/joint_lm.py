"""JointLM: a neural model of each target word, given the words before it and the source around it.

It follows the joint model of Devlin et al. (2014), but predicts where in the source a word comes from too.
A target word's *affiliation* is the source word that it is aligned to, and a *jump* is the distance from one
target word's affiliation to the next's. The network reads seven source words round a word's affiliation,
seven round the previous word's, the three previous target words, and the distances to their affiliations.

joint_lm_training.py has the network, and decoders/builtin/history/joint_model.cpp runs it in the search.
"""

from typing import Any

import numpy as np

from mtfeat import _decoder
from mtfeat.annotation.history import CompiledModel
from mtfeat.errors import InputError
from mtfeat.features import Feature, TrainingCorpus
from mtfeat.features.convolution import KERNELS
from mtfeat.features.joint_lm_corpus import JointCorpus
from mtfeat.features.joint_lm_training import Sizes, train_joint_model
from mtfeat.features.joint_lm_words import word_numbering
from mtfeat.features.row_file import row_files

_WIDTH_STEP = 16  # the C++ loops take this many numbers at a time
# These are added to each count, and to a source word's total, so that nothing is impossible.
_EXTRA_COUNT = 0.1
_EXTRA_TOTAL = 0.5


class JointLM(Feature):
    """A neural joint model of each target word and its place in the source, given the words around both.

    Its values are sums, in log10, over the target words and the sentence's end.
    """

    descriptions = {
        "JointLM": "how much likelier the network finds each word than its relative frequency does",
        "JointLMPrior": "each word's relative frequency among the translations of its source word",
        "JointLMJump": "how much likelier the network finds each jump than its relative frequency does",
        "JointLMJumpPrior": "the relative frequency of the jump from one word's source word to the next's",
    }
    names = tuple(descriptions)
    needs_corpus = True

    def __init__(
        self, seed: int = 0, epochs: int | None = None, embedding: int = 64, hidden: int = 128
    ) -> None:
        """By default there are two epochs, or one on a corpus of 20 million target words or more."""
        if seed < 0:
            raise InputError(f"the setting seed of JointLM is {seed}. Give a whole number from 0.")
        if epochs is not None and epochs < 1:
            raise InputError(f"the setting epochs of JointLM is {epochs}. Give 1 or more.")
        for name, width in {"embedding": embedding, "hidden": hidden}.items():
            if width < 1 or width % _WIDTH_STEP:
                raise InputError(
                    f"the setting {name} of JointLM is {width}. Give a positive multiple of {_WIDTH_STEP}."
                )
        self.seed = seed
        self.sizes = Sizes(embedding, hidden, epochs)

    def train(self, corpus: TrainingCorpus) -> dict[str, Any]:
        with row_files(2) as (sources, targets):
            pairs = JointCorpus(corpus, sources, targets)
            network = train_joint_model(pairs, self.sizes, self.seed, corpus.jobs)
        return network | _priors(pairs, len(network["source parts"]))

    def history_models(self) -> list[CompiledModel]:
        return [CompiledModel(self.names, self._native_model, needs_alignment=True)]

    def _native_model(self) -> _decoder.JointModel:
        source_number = word_numbering(self.learned, "source")
        target_number = word_numbering(self.learned, "target")
        return _decoder.JointModel(self.learned, source_number, target_number, KERNELS)


def _priors(corpus: JointCorpus, source_words: int) -> dict[str, Any]:
    """Turn the counts of translations and of jumps into log10 relative frequencies."""
    sources, targets, counts = corpus.translations
    totals = np.bincount(sources, counts, minlength=source_words) + _EXTRA_TOTAL
    frequencies = (counts + _EXTRA_COUNT) / totals[sources]
    jumps = corpus.jumps + _EXTRA_COUNT
    return {
        # Source word s has the entries from starts[s] to starts[s + 1] of the next two arrays.
        "translation starts": np.searchsorted(sources, np.arange(source_words + 1)).astype(np.int32),
        "translations": targets,
        "translation priors": np.log10(frequencies).astype(np.float32),
        "unseen priors": np.log10(_EXTRA_COUNT / totals).astype(np.float32),
        "jump priors": np.log10(jumps / jumps.sum()).astype(np.float32),
    }
