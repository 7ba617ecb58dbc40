"""Trying features on the lists of an experiment's baseline, with no tuning of their own and no test set."""

from __future__ import annotations

import functools
import logging
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mtfeat.annotation.annotator import check_features
from mtfeat.annotation.registry import load_feature_file
from mtfeat.config.paths import paths_from
from mtfeat.errors import InputError, unknown_name
from mtfeat.experiment.config import DEV, SELECT, Experiment, SetSection
from mtfeat.experiment.document import Document, read_document
from mtfeat.experiment.nbest_lists import load_decoded_set, tuned_weights
from mtfeat.experiment.plan import Plan
from mtfeat.experiment.runner import KIND, working_on
from mtfeat.nbest.feature_matrix import FeatureMatrix, hstack
from mtfeat.nbest.nbest_list import TOTAL
from mtfeat.saved import require_replaceable
from mtfeat.significance.test_sets import overlap_warnings
from mtfeat.text.wmt_sets import read_sentence_file
from mtfeat.textio import StrPath
from mtfeat.tuning.decoded_set import is_hypothesis_feature
from mtfeat.tuning.recipes import Recipe, recipes_of
from mtfeat.tuning.screening import Proposal, Screener, require_unit
from mtfeat.tuning.trials import Screening

logger = logging.getLogger(__name__)

_TRIED = "--feature"  # the name of a set that holds the features that are tried
_REMEMBERED_FEATURES = 8  # sets often share features, so the latest values are kept


@dataclass(frozen=True)
class _EditedDocument(Document):
    """An experiment file that parses to a changed experiment."""

    experiment: Experiment

    def parse(self) -> Experiment:
        return self.experiment


class BaselineLists(Screener):
    """The screener of a tuned feature set's lists."""

    def __init__(self, plan: Plan, feature_set: str) -> None:
        sets = [load_decoded_set(plan, feature_set, name) for name in (DEV, SELECT) if name in plan.sets]
        super().__init__(sets, tuned_weights(plan, feature_set), plan.context.jobs)
        self.stack = self.stack.without([TOTAL])  # it is only the weighted sum of the others


def _feature_file(reference: StrPath) -> Path:
    """Return the file of FILE.py or FILE.py:Class."""
    return Path(re.sub(r":\w+$", "", str(reference))).resolve()


def _with_features(
    experiment: Experiment, features: Sequence[str | Recipe], folder: Path, in_use: Collection[str]
) -> tuple[Experiment, list[str]]:
    """Return the experiment with these features defined, and their names. None may replace one `in_use`."""
    # The files are loaded first, so that their features can be given by name.
    in_feature_files: dict[str, str] = {}
    for path in experiment.feature_files:
        in_feature_files |= {name: f"{path}:{name}" for name in load_feature_file(path)}
    recipes: list[Recipe] = []
    for given in features:
        if isinstance(given, Recipe):
            recipes.append(given)
        else:
            recipes += [Recipe(given)] if given in experiment.features else recipes_of(str(given))
    defined = dict(experiment.features)
    names = []
    for recipe in recipes:
        name = recipe.name if recipe.name in defined else recipe.name.rpartition(":")[2]
        if name in names:
            raise InputError(f"two of the features are called {name}. Leave one out, or rename it.")
        settings = {**defined.get(name, {}), **recipe.settings}
        if name != recipe.name:
            meant = str(settings.get("feature", name))
            meant_file = _feature_file(folder / in_feature_files.get(meant, meant))
            if name in in_use and meant_file != _feature_file(recipe.name):
                message = f"the experiment has another feature called {name}. Rename this one."
                raise InputError(message, recipe.name)
            settings["feature"] = recipe.name
        if settings:
            defined[name] = settings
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
            named = self._plan.columns.get(name)
            if named and named.adds_rules:
                return f"{name} adds rules, which the baseline's lists lack"
        if not section.lm == control.lm == self._baseline.lm:
            return "the lists were made with another language model"
        dropped = (set(section.drop) - set(control.drop)) or (set(control.drop) - set(self._baseline.drop))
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
        for name, named in self._plan.columns.items():
            if name not in names or not named.is_ready:
                continue
            # The baseline is decoded, so it can have only features that a decoder can search by.
            if name in self._baseline.names or not is_hypothesis_feature(named.feature):
                check_features([named.feature], (), self._plan.context.document.path)
            elif named.original is not None:
                raise InputError(
                    f"{named.original.name} scores whole translations, and a placebo shuffles the values of "
                    "rules. Give it another control."
                )

    def proposals(self, screener: Screener) -> Iterator[Proposal]:
        @functools.lru_cache(_REMEMBERED_FEATURES)
        def score(name: str) -> tuple[FeatureMatrix, float | None]:
            if name in self._plan.columns:
                return screener.score(self._plan.columns[name].feature)
            return screener.stack.only([name]), None  # the decoder reports it, at weight 0

        @functools.cache
        def control(name: str) -> FeatureMatrix:
            added = [score(each)[0] for each in self._beyond_baseline(self._sets[name])]
            return hstack([screener.stack.without(self._baseline.drop), *added])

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
    features: Sequence[str | Recipe] = (),
    *,
    sets: Sequence[str] = (),
    against: str | None = None,
    baseline: str | None = None,
    jobs: int | None = None,
    unit: str = "block",
) -> Screening:
    """Screen features (NAME, FILE.py or FILE.py:Class) and feature sets; by default, all the sets.

    output: the run folder, in which the baseline is tuned and its lists are kept.
    against: the set to improve on, in place of the baseline or of a set's own control.
    baseline: the set whose lists are used, in place of the first.
    unit: what counts as independent evidence: a "block" of consecutive sentences, or each "sentence".
    """
    require_unit(unit)
    require_replaceable(output, KIND)
    document = read_document(path)
    experiment = replace(document.parse(), test={})
    baseline = baseline or next(iter(experiment.sets))
    control = against or baseline
    for name in (*sets, control, baseline):
        if name not in experiment.sets:
            raise document.error(unknown_name("feature set", name, experiment.sets), "sets")
    tries_all_sets = not (features or sets)
    if tries_all_sets:
        sets = [name for name in experiment.sets if name not in (baseline, control)]
    if not (features or sets):
        raise document.error("there is nothing to try. Give --feature, or add a set.", "sets")
    in_use = _features_of_sets(experiment, [*sets, baseline, control])
    experiment, names = _with_features(experiment, features, document.folder, in_use)
    with paths_from(document.folder):
        plan = Plan(_EditedDocument(document.path, document.text, experiment), Path(output).absolute(), jobs)

    comparisons = _Comparisons(plan, baseline)
    shared = (*experiment.sets[baseline].names, *experiment.sets[control].features)
    for name in names:
        comparisons.add(name, replace(experiment.sets[control], features=(*shared, name)), control)
    refusals = []
    for name in sets:
        try:
            comparisons.add(name, experiment.sets[name], against or experiment.sets[name].against or baseline)
        except InputError as error:
            refusals.append(error)
    if refusals and (not tries_all_sets or len(refusals) == len(sets)):
        raise refusals[0]
    for refusal in refusals:
        logger.warning("%s", refusal.message)
    comparisons.check()
    _warn_of_overlap(experiment)
    with working_on(plan):
        screener = BaselineLists(plan, baseline)
        return screener.screen(comparisons.proposals(screener), unit)
