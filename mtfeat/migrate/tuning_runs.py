"""Finding an experiment's tuning runs and translations among the steps of earlier releases (format 1).

An old step whose recorded inputs match today's is *adopted*: it is renamed to today's key, so that nothing is
tuned or translated again. Two releases wrote format 1, called here the first and the later.
"""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from mtfeat.annotation.spec import FeatureSpec
from mtfeat.cache import digest
from mtfeat.config.cdec_ini import CdecConfig
from mtfeat.config.convert_config import weights_from_cdec
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.segments import read_segments
from mtfeat.experiment.plan import DERIVATIONS, TUNING, Plan, Run
from mtfeat.experiment.settings import DEV
from mtfeat.file_versions import content_hash
from mtfeat.migrate.features import old_feature_key
from mtfeat.migrate.old_steps import OldSteps
from mtfeat.system.rules import Rules
from mtfeat.textio import read_blocks, read_lines, write_lines
from mtfeat.tuning.result import load_result, write_result

_SAMPLED_GRAMMARS = 3  # of the dev set's, which are searched for rules that the first release misread


class OldTuningRuns:
    def __init__(self, plan: Plan, old: OldSteps) -> None:
        self._plan = plan
        self._old = old
        config = plan.base.given_config
        # Where an experiment named the built-in decoder, format 1 converted a chart moses.ini for cdec.
        # Where it named none, format 1 ran Moses, even if today's choice is the built-in decoder.
        self._converted: MosesConfig | None = None
        if isinstance(config, MosesConfig) and config.is_chart and plan.experiment.decoder.name == "builtin":
            self._converted = config

    def adopt(self, feature_set: str) -> None:
        """Adopt a feature set's tuning runs, and their translations."""
        for run in self._plan.runs:
            if run.feature_set == feature_set:
                self._adopt_tuning(run)
                self._adopt_translations(run)

    # Tuning runs

    def _adopt_tuning(self, run: Run) -> None:
        keys = []
        for key, inputs in self._old.of_kind("tune").items():
            is_same_run = self._fits(run, inputs) and self._has_same_features(run, inputs)
            if is_same_run and not self._was_decoded_wrongly(key):
                keys.append(key)
        if keys:
            convert = partial(self._rename_weights, run) if self._converted else None
            self._old.adopt(self._plan.tuning_step(run), keys, convert)

    def _fits(self, run: Run, recorded: Mapping[str, Any]) -> bool:
        """Tell whether an old tuning run had the same inputs, but for its features."""
        today = self._old.keys.translate(self._plan.tuning_inputs(run))
        shards = self._plan.rules(run.feature_set, DEV)
        return (
            recorded["system"] in self._system_keys(today["system"])
            and recorded["rules"] == digest([self._shard_key(rules) for rules in shards])
            and recorded["references"] == today["references"]
            and recorded["settings"].items() <= today["settings"].items()
            and recorded["joined"] == today["joined"]
            and recorded.get("dropped", []) == today["dropped"]
            and "fixed" not in today
            and _are_close(self._with_todays_names(dict(recorded["weights"])), dict(today["weights"]))
        )

    def _system_keys(self, today: Mapping[str, Any]) -> list[str]:
        """Return the hashes that format 1 may have had for the decoder with its config and limits."""
        model = today["language model"]
        if today["config"] is None:
            config = [model, today["made for"]]
        elif model is None:
            config = today["config"]
        else:
            config = [today["config"], model]
        names = [today["decoder"]]
        if today["decoder"] == "builtin" and self._converted is None:
            names.append("builtin for moses")
        return [
            digest([name, today["program"], config, today["pop limit"], today["rule limit"]])
            for name in names
        ]

    def _shard_key(self, rules: Rules) -> str:
        if self._plan.base.given_rules is None:
            return self._old.shard_key(rules)
        inputs = self._old.keys.translate(rules.source_step.inputs)
        if self._converted is not None:
            name = "system" if self._converted.rule_files[0].is_dir() else "system/grammar.gz"
            convert_key = digest(["convert", {"ini": inputs["ini"]}])
            inputs["ini"] = f"{convert_key}/{name}"
        if any(segment.markup for segment in rules.shard.segments):
            inputs["markup"] = True
        return digest(["cut", inputs])

    def _has_same_features(self, run: Run, recorded: Mapping[str, Any]) -> bool:
        """Tell whether a recorded run had this run's features.

        The later release recorded the features' values, and the first their code and settings.
        """
        features = self._plan.features_of(run.feature_set)
        shards = self._plan.rules(run.feature_set, DEV)
        columns = recorded["columns"]
        if not features or not columns:
            return not features and not columns
        if isinstance(columns[0], list):
            return columns == [rules.value_keys for rules in shards]
        tags = shards[0].shard.tags
        has_same_code = columns == [digest(old_feature_key(spec)) for spec in features]
        has_same_tags = recorded["tags"] == (tags and tags.key)
        return has_same_code and has_same_tags and not self._has_edited_data(features)

    def _was_decoded_wrongly(self, key: str) -> bool:
        base = self._plan.base
        if base.decoder_name != "builtin" or not self._old.is_of_first_release("tune", key):
            return False
        config = base.config()
        grammars = [
            path for each in read_segments(self._plan.experiment.dev.source) for path in each.grammars
        ]
        return isinstance(config, CdecConfig) and first_release_misread(config, grammars[:_SAMPLED_GRAMMARS])

    def _has_edited_data(self, features: Sequence[FeatureSpec]) -> bool:
        """Tell whether a feature's data file has changed.

        The later release noted each file that a user's feature read, as it first was.
        """
        codes = [code for spec in features for code in spec.code.values() if code]
        for code in codes:
            code_key = digest([text.hex() for text in code.sources.values()])
            for note_file in (self._plan.cache.folder / ".data" / code_key).glob("[!.]*.json"):
                note = json.loads(note_file.read_bytes())
                path = self._plan.context.file.folder / note["file"]
                if note["hash"] != (content_hash(path) if path.is_file() else None):
                    return True
        return False

    def _with_todays_names(self, weights: dict[str, float]) -> dict[str, float]:
        return weights if self._converted is None else weights_from_cdec(self._converted, weights)

    def _rename_weights(self, run: Run, folder: Path) -> None:
        result = load_result(folder / TUNING)
        iterations = [
            replace(each, weights=self._with_todays_names(each.weights)) for each in result.iterations
        ]
        result = replace(result, iterations=iterations, tuned=list(iterations[0].weights))
        config = replace(self._plan.system(run.feature_set, DEV), weights=result.weights).config_for_stores()
        write_result(folder / TUNING, result, self._plan.tuning_settings(run), config)

    # Translations

    def _adopt_translations(self, run: Run) -> None:
        recorded = self._old.of_kind("decode")
        if not recorded or not self._plan.is_tuned(run):
            return
        old_tuning = self._old.keys.known.get(self._plan.tuning_step(run).key)
        for set_name in self._plan.experiment.held_out:
            for index, rules in enumerate(self._plan.rules(run.feature_set, set_name)):
                keys = list(self._translations_of(rules, old_tuning, recorded))
                if keys:
                    self._old.adopt(
                        self._plan.decoding_step(run, set_name, index), keys, self._convert_derivations
                    )

    def _translations_of(
        self, rules: Rules, old_tuning: str | None, recorded: Mapping[str, Mapping[str, Any]]
    ) -> Iterator[str]:
        tags = rules.shard.tags.key if rules.shard.tags and rules.system.features else None
        for key, inputs in recorded.items():
            if inputs["tuning"] != old_tuning or inputs["rules"] != self._shard_key(rules):
                continue
            if "columns" in inputs:  # the later release recorded the features' values
                if inputs["columns"] == rules.value_keys:
                    yield key
            elif inputs["tags"] == tags:
                yield key

    def _convert_derivations(self, folder: Path) -> None:
        lines = [json.dumps(self._derivation(json.loads(line))) for line in read_lines(folder / DERIVATIONS)]
        write_lines(folder / DERIVATIONS, lines)

    def _derivation(self, saved: Any) -> dict[str, Any]:
        if isinstance(saved, list):  # the first release kept only the spans
            spans = [(span, nonterminals) for span, *nonterminals in saved]
        elif self._converted is not None:  # the rules and the features had cdec's form
            spans = [(span, nonterminals) for span, nonterminals, *_ in saved["rules"]]
        else:
            return saved
        return {"rules": [[span, nonterminals, "", None] for span, nonterminals in spans], "features": {}}


def first_release_misread(config: CdecConfig, grammars: Sequence[Path]) -> bool:
    """Tell whether some rule has the goal symbol, or a value of one of the decoder's own features.

    The first release's decoder differed from cdec on such rules, so its results for them are not kept.
    """
    features = "|".join(map(re.escape, ["WordPenalty", *(model.name for model in config.language_models)]))
    goal = re.escape(config.get("goal") or "S")
    pattern = re.compile(rf"\[{goal}[],]|(?:{features})=".encode())
    return any(
        pattern.search(block) for path in [*config.grammars, *grammars] for _, block in read_blocks(path)
    )


def _are_close(first: Mapping[str, float], second: Mapping[str, float]) -> bool:
    names = {*first, *second}
    return all(
        math.isclose(first.get(name, 0), second.get(name, 0), rel_tol=1e-5, abs_tol=1e-9) for name in names
    )
