"""`mtfeat try`: screening features on the n-best lists of an experiment's tuned baseline.

The features get no tuning run of their own, and no test set is read.
"""

from __future__ import annotations

import functools
import logging
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mtfeat.annotation.checks import check_rule_features
from mtfeat.annotation.feature_code import bound_name
from mtfeat.annotation.registry import Registry, load_feature_file, split_feature_name
from mtfeat.errors import InputError, unknown_name
from mtfeat.experiment.checks import checked_plan
from mtfeat.experiment.experiment_file import ExperimentFile
from mtfeat.experiment.nbest_lists import load_decoded_set
from mtfeat.experiment.plan import Plan, Run
from mtfeat.experiment.run_folder import working_on
from mtfeat.experiment.settings import DEV, SELECT, Experiment, SetSection
from mtfeat.nbest.feature_matrix import FeatureMatrix, hstack
from mtfeat.nbest.nbest_list import TOTAL
from mtfeat.significance.test_sets import overlap_warnings
from mtfeat.text.sentences import read_sentence_file
from mtfeat.textio import StrPath
from mtfeat.tuning.decoded_set import is_hypothesis_feature
from mtfeat.tuning.screening import Proposal, Screener, require_unit
from mtfeat.tuning.trials import Screening

logger = logging.getLogger(__name__)

_TRIED = "--feature"  # the name of a set that holds the features that are tried
_REMEMBERED_FEATURES = 8  # sets often share features, so the latest values are kept


@dataclass(frozen=True)
class _EditedFile(ExperimentFile):
    """The user's file with the tried features added. Errors still point at the lines of its text."""

    experiment: Experiment

    def parse(self) -> Experiment:
        return self.experiment


class BaselineLists(Screener):
    """The screener of a tuned feature set's lists."""

    def __init__(self, plan: Plan, feature_set: str) -> None:
        sets = [load_decoded_set(plan, feature_set, name) for name in (DEV, SELECT) if name in plan.sets]
        super().__init__(sets, plan.tuning(Run(feature_set, 1)).weights, plan.context.jobs)
        # The total is only the weighted sum of the others.
        self.system_features = self.system_features.without([TOTAL])


def _names_and_files(given: str, experiment: Experiment) -> dict[str, str | None]:
    """Return the names of the features that NAME, FILE.py or FILE.py:Class stands for, with their files."""
    file, _ = split_feature_name(given)
    if given in experiment.features or file is None:
        return {given: None}
    names = [bound_name(kind) or kind.__name__ for kind in Registry().classes(given)]
    return dict.fromkeys(names, str(Path(file).absolute()))


def _file_in_experiment(name: str, experiment: Experiment, folder: Path) -> Path | None:
    """Return the file that holds the feature which the experiment means by this name, if it is a user's."""
    section = experiment.features.get(name, {})
    file, class_name = split_feature_name(str(section.get("feature", name)))
    if file is not None:
        return (folder / file).resolve()
    for path in experiment.feature_files:
        if class_name in load_feature_file(path):
            return path.resolve()
    return None


def _with_features(
    experiment: Experiment,
    features: Sequence[str],
    settings: Mapping[str, Mapping[str, Any]],
    folder: Path,
    in_use: Collection[str],
) -> tuple[Experiment, list[str]]:
    """Return the experiment with these features defined, and their names. None may replace one `in_use`."""
    defined = dict(experiment.features)
    names = []
    for given in features:
        for name, file in _names_and_files(str(given), experiment).items():
            if name in names:
                raise InputError(f"two of the features are called {name}. Leave one out, or rename it.")
            section = {**defined.get(name, {}), **settings.get(name, {})}
            if file is not None:
                if name in in_use and _file_in_experiment(name, experiment, folder) != Path(file).resolve():
                    raise InputError(
                        f"the experiment has another feature called {name}. Rename this one.", file
                    )
                section["feature"] = f"{file}:{name}"
            if section:
                defined[name] = section
            names.append(name)
    sets = dict(experiment.sets)
    if names:
        sets[_TRIED] = SetSection(tuple(names))
    return replace(experiment, features=defined, sets=sets), names


class _Comparisons:
    """The comparisons to make: each is a name, the features that it adds to its control, and that control."""

    def __init__(self, plan: Plan, baseline: str) -> None:
        self._plan = plan
        self._sets = plan.experiment.sets
        self._baseline = self._sets[baseline]
        self._wanted: list[tuple[str, list[str], str]] = []

    def _beyond_baseline(self, section: SetSection) -> list[str]:
        """List what a set has that the baseline lacks: what only the baseline drops, and new features."""
        restored = [name for name in self._baseline.drop if name not in section.drop]
        return restored + [name for name in section.names if name not in self._baseline.names]

    def _obstacle(self, section: SetSection, control: SetSection) -> str | None:
        """Return the reason, if there is one, why the baseline's lists cannot compare these two sets."""
        for name in (*self._beyond_baseline(section), *self._beyond_baseline(control)):
            spec = self._plan.features.declared.get(name)
            if spec is not None and spec.adds_rules:
                return f"{name} adds rules, which the baseline's lists lack"
        if not section.lm == control.lm == self._baseline.lm:
            return "the lists were made with another language model"
        dropped_by_set = set(section.drop) - set(control.drop)
        dropped_by_control = set(control.drop) - set(self._baseline.drop)
        dropped = dropped_by_set or dropped_by_control
        if dropped:
            return f"the lists were made with {min(dropped)}, which is dropped"
        return None

    def add(self, name: str, section: SetSection, against: str) -> None:
        """Ask for a comparison. Raise InputError if lists cannot make it."""
        control = self._sets[against]
        obstacle = self._obstacle(section, control)
        if obstacle:
            raise InputError(f"{name} cannot be tried: {obstacle}. Judge it with mtfeat run.")
        new = [each for each in self._beyond_baseline(section) if each not in self._beyond_baseline(control)]
        if not new:
            raise InputError(f"{name} adds nothing to {against}. Try another, or judge it with mtfeat run.")
        extra = [each for each in (*self._baseline.names, *control.names) if each not in section.names]
        if extra:
            logger.warning("%s is tried on top of %s, which a run of it would not have.", name, extra[0])
        self._wanted.append((name, new, against))

    def check(self) -> None:
        """Check the features before the baseline is tuned, which takes minutes."""
        names: set[str] = set()
        for _, new, against in self._wanted:
            names.update(new, self._sets[against].names)
        for name, spec in self._plan.features.declared.items():
            if name not in names or not spec.is_ready:
                continue
            # The baseline is decoded, so it can have only features that a decoder can search by.
            if name in self._baseline.names or not is_hypothesis_feature(spec):
                check_rule_features([spec], (), self._plan.context.file.path)
            elif spec.original is not None:
                raise InputError(
                    f"{spec.original.name} scores whole translations, and a placebo shuffles the values of "
                    "rules. Give it another control."
                )

    def proposals(self, screener: Screener) -> Iterator[Proposal]:
        """Yield each comparison for the screener, with its features' values and its control's."""

        @functools.lru_cache(_REMEMBERED_FEATURES)
        def score(name: str) -> tuple[FeatureMatrix, float | None]:
            """Return a feature's values for all hypotheses, and the share of the rules that it fires on."""
            if name in self._plan.features.declared:
                return screener.score(self._plan.features.supplied(name))
            return screener.system_features.only([name]), None  # the decoder reports it, at weight 0

        @functools.cache
        def control(name: str) -> FeatureMatrix:
            added = [score(each)[0] for each in self._beyond_baseline(self._sets[name])]
            return hstack([screener.system_features.without(self._baseline.drop), *added])

        for name, new, against in self._wanted:
            matrices, shares = zip(*map(score, new), strict=True)
            in_rules = max((share for share in shares if share is not None), default=None)
            yield Proposal(name, hstack(matrices), against, control(against), in_rules)


def _features_of_sets(experiment: Experiment, set_names: Sequence[str]) -> set[str]:
    """Collect the features of these sets and of their controls."""
    controls = [experiment.sets[name].against for name in set_names]
    features: set[str] = set()
    for name, section in experiment.sets.items():
        if name in set_names or name in controls:
            features.update(section.features, section.placebo)
    return features


def _warn_of_overlap(experiment: Experiment) -> None:
    if experiment.select is None:
        return
    dev = read_sentence_file(experiment.dev.references[0], "reference")
    select = read_sentence_file(experiment.select.references[0], "reference")
    for warning in overlap_warnings(dev.lines, (), SELECT, select.lines):
        logger.warning("%s", warning)


def try_features(
    path: StrPath,
    output: StrPath,
    features: Sequence[str] = (),
    *,
    settings: Mapping[str, Mapping[str, Any]] | None = None,
    sets: Sequence[str] = (),
    against: str | None = None,
    baseline: str | None = None,
    jobs: int | None = None,
    unit: str = "block",
) -> Screening:
    """Screen features (NAME, FILE.py or FILE.py:Class) and feature sets; by default, all the sets.

    output: the run folder, in which the baseline is tuned and its lists are kept.
    settings: for any of the features, by its name, as in the experiment's [features.NAME].
    against: the set to improve on, in place of the baseline or of a set's own control.
    baseline: the set whose lists are used, in place of the first.
    unit: what counts as independent evidence: a "block" of consecutive sentences, or each "sentence".
    """
    require_unit(unit)
    file = ExperimentFile.read(path)
    experiment = replace(file.parse(), test={})
    baseline = baseline or next(iter(experiment.sets))
    control = against or baseline
    for name in (*sets, control, baseline):
        if name not in experiment.sets:
            raise file.error(unknown_name("feature set", name, experiment.sets), "sets")
    tries_all_sets = not (features or sets)
    if tries_all_sets:
        sets = [name for name in experiment.sets if name not in (baseline, control)]
    if not (features or sets):
        raise file.error("there is nothing to try. Give --feature, or add a set.", "sets")
    in_use = _features_of_sets(experiment, [*sets, baseline, control])
    experiment, names = _with_features(experiment, features, settings or {}, file.folder, in_use)
    plan = checked_plan(_EditedFile(file.path, file.text, experiment), output, jobs, only_decodes=baseline)

    comparisons = _Comparisons(plan, baseline)
    shared = (*experiment.sets[baseline].names, *experiment.sets[control].features)
    for name in names:
        comparisons.add(name, replace(experiment.sets[control], features=(*shared, name)), control)
    refusals = []
    for name in sets:
        section = experiment.sets[name]
        try:
            comparisons.add(name, section, against or section.against or baseline)
        except InputError as error:
            refusals.append(error)
    # A set that cannot be tried is an error if the user named it, or if no other is left.
    if refusals and (not tries_all_sets or len(refusals) == len(sets)):
        raise refusals[0]
    for refusal in refusals:
        logger.warning("%s", refusal.message)
    comparisons.check()
    _warn_of_overlap(experiment)
    with working_on(plan):
        screener = BaselineLists(plan, baseline)
        return screener.screen(comparisons.proposals(screener), unit)
