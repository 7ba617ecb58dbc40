"""A tuned feature set's n-best lists, with their derivations, for `mtfeat try` and the report."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from mtfeat.cache import Step
from mtfeat.experiment.plan import Plan, Run
from mtfeat.experiment.settings import DEV
from mtfeat.metrics.bleu import Bleu
from mtfeat.nbest import saved_lists
from mtfeat.nbest.list_files import with_whole_words
from mtfeat.nbest.nbest_list import KBest
from mtfeat.textio import read_lines
from mtfeat.tuning.decoded_set import DecodedSet

_LISTS = "lists"


def lists_step(plan: Plan, feature_set: str, set_name: str = DEV) -> Step:
    """Return the step that decodes a set of sentences into lists, under the first run's weights."""
    run = Run(feature_set, 1)
    sentences = plan.sets[set_name]
    settings = plan.tuning_settings(run)
    shards = plan.rules(feature_set, set_name)

    def counted_lists() -> Iterator[KBest]:
        """Yield the lists, with subwords joined and with each hypothesis's BLEU statistics."""
        metric = Bleu(settings.tokenize, settings.lowercase)
        references = [read_lines(reference.path) for reference in sentences.references]
        lists = plan.translate(run, set_name, range(len(shards)), settings.k)
        for number, nbest in enumerate(lists):
            texts = list(map(plan.texts.pipeline.words, nbest.texts))
            counts = metric.count(texts, [lines[number] for lines in references])
            yield replace(nbest, texts=texts, metric_counts=counts)

    def make(folder: Path) -> None:
        saved_lists.save_lists(counted_lists(), folder / _LISTS)

    inputs = {
        "tuning": plan.tuning_step(run),
        "rules": [rules.source_step for rules in shards],
        "values": [rules.value_keys for rules in shards],
        "references": sentences.references,
        "saved as": [saved_lists.KIND, saved_lists.FORMAT],
    }
    return plan.cache.step("lists", f"Making n-best lists of {set_name} with {run}", inputs, make)


def load_lists(
    plan: Plan, feature_set: str, set_name: str = DEV, *, derivations: bool = False
) -> list[KBest]:
    """Return the lists of `lists_step`, which are made if need be."""
    plan.tuning_step(Run(feature_set, 1)).build()
    folder = lists_step(plan, feature_set, set_name).build()
    return saved_lists.load_lists(folder / _LISTS, derivations=derivations)


def load_decoded_set(plan: Plan, feature_set: str, set_name: str) -> DecodedSet:
    """Return the lists with all that a feature may ask about: their sources and their rules."""
    lists = with_whole_words(load_lists(plan, feature_set, set_name, derivations=True))
    shards = plan.rules(feature_set, set_name)
    sources = [sentence for rules in shards for sentence in rules.sentences]
    return DecodedSet([nbest.with_total() for nbest in lists], sources, shards)
