"""Trying features on the lists of an experiment's baseline, with no tuning of their own and no test set."""

from __future__ import annotations

import functools
import logging
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mtfeat.annotation.annotator import check_features
from mtfeat.annotation.feature import Feature
from mtfeat.annotation.registry import load_feature_file
from mtfeat.config.paths import paths_from
from mtfeat.errors import InputError, unknown_name
from mtfeat.experiment.config import DEV, SELECT, Experiment, SetSection
from mtfeat.experiment.document import Document, read_document
from mtfeat.experiment.nbest_lists import load_lists, tuned_weights
from mtfeat.experiment.plan import Plan
from mtfeat.experiment.runner import KIND, working_on
from mtfeat.saved import require_replaceable
from mtfeat.significance.test_sets import overlap_warnings
from mtfeat.text.wmt_sets import read_sentence_file
from mtfeat.textio import StrPath
from mtfeat.tuning.given_lists import recipes_of
from mtfeat.tuning.stack import Stack
from mtfeat.tuning.trials import Proposal, Screening, screen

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


def _file(recipe: StrPath) -> Path:
    """Of FILE.py or FILE.py:Class."""
    return Path(re.sub(r":\w+$", "", str(recipe))).resolve()


def _with_features(
    experiment: Experiment, features: Sequence[str], folder: Path, in_use: Collection[str]
) -> tuple[Experiment, list[str]]:
    """The experiment with these features defined, and their names in it. None replaces one `in_use`."""
    own = {name: f"{path}:{name}" for path in experiment.feature_files for name in load_feature_file(path)}
    defined, names = dict(experiment.features), []
    for given in features:
        for recipe in [given] if given in defined else [recipe.name for recipe in recipes_of(given)]:
            name = recipe if recipe in defined else recipe.rpartition(":")[2]
            if name in names:
                raise InputError(f"two of the features are called {name}. Leave one out, or rename it.")
            if name != recipe:
                meant = str(defined.get(name, {}).get("feature", name))
                if name in in_use and _file(folder / own.get(meant, meant)) != _file(recipe):
                    raise InputError(
                        f"the experiment has another feature called {name}. Rename this one.", given
                    )
                defined[name] = {**defined.get(name, {}), "feature": recipe}
            names.append(name)
    sets = {**experiment.sets, **({_TRIED: SetSection(tuple(names))} if names else {})}
    return replace(experiment, features=defined, sets=sets), names


class _Questions:
    """Each set as the names of what it has more than the baseline: features, and what the baseline drops."""

    def __init__(self, plan: Plan, baseline: str) -> None:
        self._plan, self._sets, self._baseline = plan, plan.experiment.sets, plan.experiment.sets[baseline]
        self._asked: list[tuple[str, list[str], str]] = []

    def _more(self, section: SetSection) -> list[str]:
        restored = [name for name in self._baseline.drop if name not in section.drop]
        return restored + [name for name in section.names if name not in self._baseline.names]

    def add(self, name: str, section: SetSection, against: str) -> None:
        """Raises InputError if lists cannot answer this question."""
        control, columns = self._sets[against], self._plan.columns
        new = [each for each in self._more(section) if each not in self._more(control)]
        features = [columns[each] for each in (*new, *self._more(control)) if each in columns]
        reason = None
        if adding := [named.name for named in features if named.adds_rules]:
            reason = f"{adding[0]} adds rules, which the baseline's lists lack"
        elif not section.lm == control.lm == self._baseline.lm:
            reason = "the lists were made with another language model"
        elif lost := {*section.drop} - {*control.drop} or {*control.drop} - {*self._baseline.drop}:
            reason = f"the lists were made with {min(lost)}, which is dropped"
        if reason:
            raise InputError(f"{name} cannot be tried: {reason}. Judge it with mtfeat run.")
        if not new:
            raise InputError(f"{name} adds nothing to {against}. Try another, or judge it with mtfeat run.")
        if kept := [each for each in (*self._baseline.names, *control.names) if each not in section.names]:
            logger.warning("%s is tried on top of %s, which a run of it would not have.", name, kept[0])
        self._asked.append((name, new, against))

    def check(self) -> None:
        """Before the baseline is tuned, which takes minutes."""
        for name in {name for _, names, _ in self._asked for name in names} & self._plan.columns.keys():
            if (named := self._plan.columns[name]).is_ready:
                check_features([named.feature], (), self._plan.context.document.path)

    def proposals(self, lists: BaselineLists) -> Iterator[Proposal]:
        @functools.lru_cache(8)  # sets often share features
        def score(name: str) -> tuple[Stack, float | None]:
            named = self._plan.columns.get(name)
            return lists.score(named.feature) if named else (lists.stack.only([name]), None)

        @functools.cache
        def control(name: str) -> Stack:
            more = (score(each)[0] for each in self._more(self._sets[name]))
            return lists.stack.without(self._baseline.drop).beside(*more)

        for name, new, against in self._asked:
            stacks, shares = zip(*map(score, new), strict=True)
            in_rules = max((share for share in shares if share is not None), default=None)
            yield Proposal(name, Stack.beside(*stacks), against, control(against), in_rules)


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
    involved = [*sets, baseline, against, *(experiment.sets[name].against for name in sets)]
    sections = [experiment.sets[name] for name in involved if name and name in experiment.sets]
    in_use = {name for section in sections for name in (*section.features, *section.placebo)}
    experiment, names = _with_features(
        replace(experiment, test={}), [*map(str, features)], document.folder, in_use
    )
    with paths_from(document.folder):
        plan = Plan(_Edited(document.path, document.text, experiment), Path(output).absolute(), jobs)
    questions, refusals = _Questions(plan, baseline), []
    control = experiment.sets[against or baseline]
    for name in names:
        section = replace(control, features=(*experiment.sets[baseline].names, *control.features, name))
        questions.add(name, section, against or baseline)
    for name in sets:
        try:
            questions.add(name, experiment.sets[name], against or experiment.sets[name].against or baseline)
        except InputError as error:
            refusals.append(error)
    if refusals and (not everything or len(refusals) == len(sets)):
        raise refusals[0]
    for refusal in refusals:
        logger.warning("%s", refusal.message)
    questions.check()
    if experiment.select:
        dev, select = (
            read_sentence_file(s.references[0], "reference") for s in (experiment.dev, experiment.select)
        )
        for warning in overlap_warnings(dev.lines, (), SELECT, select.lines):
            logger.warning("%s", warning)
    with working_on(plan):
        lists = BaselineLists(plan, baseline)
        return lists.screen(questions.proposals(lists))
