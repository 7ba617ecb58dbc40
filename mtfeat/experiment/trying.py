"""Trying features on the lists of an experiment's baseline, with no tuning of their own and no test set."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mtfeat.annotation.annotator import check_features
from mtfeat.errors import InputError, unknown_name
from mtfeat.experiment.columns import NamedFeature
from mtfeat.experiment.config import DEV, SELECT, Experiment, SetSection
from mtfeat.experiment.document import Document, read_document
from mtfeat.experiment.lists import load_lists, tuned_weights
from mtfeat.experiment.plan import Plan
from mtfeat.experiment.runner import KIND, working_on
from mtfeat.features.base import Feature
from mtfeat.features.registry import load_feature_file
from mtfeat.saved import require_replaceable
from mtfeat.screening.given_lists import recipes_of
from mtfeat.screening.trials import Proposal, Screening, screen
from mtfeat.systems.paths import paths_from
from mtfeat.textio import StrPath
from mtfeat.tuning.stack import Stack

logger = logging.getLogger(__name__)

_TRIED = "--feature"  # the name of a set that holds the features that are tried


@dataclass(frozen=True)
class _Edited(Document):
    """An experiment file that reads as if it said something else."""

    experiment: Experiment

    def parse(self) -> Experiment:
        return self.experiment


class BaselineLists:
    """A tuned set's lists of the dev set and then the select set."""

    def __init__(self, plan: Plan, name: str) -> None:
        self._jobs = plan.context.jobs
        sets = [each for each in (DEV, SELECT) if each in plan.sets]
        self._parts = [load_lists(plan, name, each) for each in sets]
        for part in self._parts:
            part.require_derivations()
        self._sentences = [
            [
                (sentence, plan.annotation.extended(shard, plan.columns_of(name)).store, number)
                for shard in plan.sets[each].shards
                for number, sentence in enumerate(plan.annotation.sentences(shard))
            ]
            for each in sets
        ]
        self.stack = Stack.above(*(part.stack for part in self._parts))
        self._weights = tuned_weights(plan, name)

    def score(self, feature: Feature) -> tuple[Stack, float]:
        """The feature's values for each hypothesis, and the share of the dev lists' rules that have one."""
        pairs = zip(self._parts, self._sentences, strict=True)
        stacks, shares = zip(*(part.score(feature, each, self._jobs) for part, each in pairs), strict=True)
        return Stack.above(*stacks), shares[0]

    def screen(self, proposals: Iterator[Proposal]) -> Screening:
        counts = [rows for part in self._parts for rows in part.list_counts()]
        return screen(proposals, counts, self._weights, len(self._sentences[0]))


@dataclass(frozen=True)
class _Question:
    name: str
    features: list[NamedFeature]
    against: str


def _with_features(experiment: Experiment, features: Sequence[str]) -> tuple[Experiment, list[str]]:
    """The experiment with these features defined, and their names in it."""
    for path in experiment.feature_files:
        load_feature_file(path)
    defined, names = dict(experiment.features), []
    for given in features:
        for recipe in [given] if given in defined else [recipe.name for recipe in recipes_of(given)]:
            name = recipe if recipe in defined else recipe.rpartition(":")[2]
            if name in names:
                raise InputError(f"two of the features are called {name}. Leave one out, or rename it.")
            if name != recipe:
                defined[name] = {**defined.get(name, {}), "feature": recipe}
            names.append(name)
    sets = {**experiment.sets, **({_TRIED: SetSection(tuple(names))} if names else {})}
    return replace(experiment, features=defined, sets=sets), names


def _proposals(
    plan: Plan, lists: BaselineLists, baseline: str, questions: list[_Question]
) -> Iterator[Proposal]:
    controls = {baseline: lists.stack}
    for question in questions:
        if question.against not in controls:
            more = [
                each for each in plan.columns_of(question.against) if each not in plan.columns_of(baseline)
            ]
            controls[question.against] = lists.stack.beside(*(lists.score(each.feature)[0] for each in more))
        stacks, shares = zip(*(lists.score(each.feature) for each in question.features), strict=True)
        yield Proposal(
            question.name, Stack.beside(*stacks), question.against, controls[question.against], max(shares)
        )


def try_features(
    path: StrPath,
    output: StrPath,
    features: Sequence[str] = (),
    *,
    sets: Sequence[str] = (),
    against: str | None = None,
    baseline: str | None = None,
    jobs: int | None = None,
) -> Screening:
    """Screen features (NAME, FILE.py or FILE.py:Class) and feature sets; by default, all the sets.

    output: the run folder, in which the baseline is tuned and its lists are kept.
    against: the set to improve on, in place of the baseline or of a set's own control.
    baseline: the set whose lists are used, in place of the first.
    """
    require_replaceable(output, KIND)
    document = read_document(path)
    experiment = document.parse()
    baseline = baseline or next(iter(experiment.sets))
    for name in (*sets, against or baseline, baseline):
        if name not in experiment.sets:
            raise document.error(unknown_name("feature set", name, experiment.sets), "sets")
    if everything := not (features or sets):
        sets = [name for name in experiment.sets if name not in (baseline, against)]
    if not (features or sets):
        raise document.error("there is nothing to try. Give --feature, or add a set.", "sets")
    experiment, names = _with_features(replace(experiment, test={}), [*map(str, features)])
    with paths_from(document.folder):
        plan = Plan(_Edited(document.path, document.text, experiment), Path(output).absolute(), jobs)
    wanted = [(name, [plan.columns[name]]) for name in names] + [
        (name, plan.columns_of(name)) for name in sets
    ]
    questions: list[_Question] = []
    for name, columns in wanted:
        control = against or baseline
        known = [*plan.columns_of(baseline), *plan.columns_of(control)]
        if not (new := [each for each in columns if each not in known]):
            raise InputError(f"{name} adds nothing to {control}. Try another.")
        unseen = [
            each for each in (*new, *known) if each.adds_rules and each not in plan.columns_of(baseline)
        ]
        if unseen:
            message = (
                f"{name} cannot be tried: {unseen[0].name} adds rules, which the lists of {baseline} lack. "
                "Judge it with mtfeat run, or make a set that has it the --baseline."
            )
            if not everything or (name == wanted[-1][0] and not questions):
                raise InputError(message)
            logger.warning("%s", message)
            continue
        questions.append(_Question(name, new, control))
    for named in (named for question in questions for named in question.features if named.is_ready):
        check_features([named.feature], (), path)  # now, and not after minutes of tuning
    with working_on(plan):
        lists = BaselineLists(plan, baseline)
        return lists.screen(_proposals(plan, lists, baseline, questions))
