"""The same hierarchical system as a cdec.ini with weights and as a moses.ini."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mtfeat.config.base import Config
from mtfeat.config.cdec_ini import CdecConfig, Option, language_model_option, refuse_computed
from mtfeat.config.moses_features import STATIC_TABLE, FeatureFunction
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.weights import Weights
from mtfeat.errors import InputError
from mtfeat.rules.column import safe_name
from mtfeat.rules.convert_rules import ToCdec
from mtfeat.rules.rule import read_rules
from mtfeat.textio import StrPath, write_lines

TABLE_NAME = "TranslationModel0"

_GLUE_NAME = "TranslationModel1"
_LN10 = math.log(10)
UNKNOWN_COST = -100.0  # Moses's value for each copied word
_FACTORS = {"input-factor": "0", "output-factor": "0"}
_GLUE = (
    "<s> [X] ||| <s> [S] ||| 1 ||| 0-0",
    "[X][S] </s> [X] ||| [X][S] </s> [S] ||| 1 ||| 0-0 1-1",
    "[X][S] [X][X] [X] ||| [X][S] [X][X] [S] ||| 2.718281828 ||| 0-0 1-1",
)
_CDEC_KEYS = (
    *("grammar", "weights", "add_pass_through_rules", "feature_function"),
    *("scfg_max_span_limit", "cubepruning_pop_limit"),
)
# What Moses does in any case.
_CDEC_DEFAULTS = {
    "formalism": "scfg",
    "intersection_strategy": "cube_pruning",
    "goal": "S",
    "scfg_default_nt": "X",
    "add_extra_pass_through_features": "0",
}
_MOSES_SECTIONS = (
    *("input-factors", "mapping", "non-terminals", "search-algorithm", "inputtype", "threads"),
    *("max-chart-span", "cube-pruning-pop-limit"),
)
_COPYING = "Moses copies only the words that have no rule of their own; cdec may copy any word"
_UNASKED_COPYING = "Moses copies unknown words, though the cdec.ini does not"


@dataclass(frozen=True)
class Counterpart:
    """A feature in both decoders: Moses's value is `factor` times cdec's, plus `offset`."""

    cdec: str  # empty for a column that cdec does not use
    moses: str  # a flat name
    factor: float = 1.0
    offset: float = 0.0


@dataclass(frozen=True)
class MosesEquivalent:
    """A cdec system for Moses. Model scores differ by a constant for each sentence."""

    config: MosesConfig  # with every weight 0
    counterparts: tuple[Counterpart, ...]  # any other cdec feature is a sparse one of TABLE_NAME
    notes: tuple[str, ...]  # what cannot be carried

    def moses_weights(self, weights: Weights) -> dict[str, float]:
        """cdec's weights under Moses's flat names, for `config.with_weights`."""
        dense = {
            pair.moses: weights.get(pair.cdec, 0.0) / pair.factor for pair in self.counterparts if pair.cdec
        }
        paired = {pair.cdec for pair in self.counterparts}
        rest = ((f"{TABLE_NAME}_{name}", weight) for name, weight in weights.items() if name not in paired)
        return dense | {self.config.sparse_name(name): weight for name, weight in rest}

    def cdec_values(self, values: Weights) -> dict[str, float]:
        """A translation's feature values, from Moses's flat names and scales to cdec's."""
        rest = dict(values)
        dense: dict[str, float] = {}
        for pair in self.counterparts:
            if pair.moses in rest:  # a rule may carry Glue or PassThrough too
                dense[pair.cdec] = (
                    dense.get(pair.cdec, 0.0) + (rest.pop(pair.moses) - pair.offset) / pair.factor
                )
        dense.pop("", None)
        return dense | {name.removeprefix(f"{TABLE_NAME}_"): value for name, value in rest.items()}


def write_glue(path: StrPath) -> None:
    """Moses's counterpart of the glue rules that cdec makes itself."""
    write_lines(path, _GLUE)


def _is_default(option: Option) -> bool:
    is_label = option.key in ("goal", "scfg_default_nt")
    return _CDEC_DEFAULTS.get(option.key) == (option.value if is_label else option.value.lower())


def lacking_in_moses(cdec: CdecConfig) -> list[str]:
    """The settings that Moses has no counterpart of."""
    functions = (
        value for value in cdec.values("feature_function") if value.split()[:1] != ["KLanguageModel"]
    )
    return [
        *(f"The feature function {name}" for name in functions if name != "WordPenalty"),
        *(f"KLanguageModel {flag}" for model in cdec.language_models for flag in model.flags),
        *(
            f"The option {option.key}" + f"={option.value}" * (option.key in _CDEC_DEFAULTS)
            for option in cdec.options
            if option.key not in _CDEC_KEYS and not _is_default(option)
        ),
    ]


def moses_equivalent(
    cdec: CdecConfig,
    columns: Sequence[str],
    table: StrPath,
    glue: StrPath,
    *,
    per_sentence: bool,
    sparse: Sequence[str] = (),
) -> MosesEquivalent:
    """The moses.ini for rules that `ToMoses(columns)` wrote to `table` (a folder if `per_sentence`)."""
    rules = FeatureFunction(
        STATIC_TABLE, TABLE_NAME, {"num-features": "0", **_FACTORS, "table-limit": str(cdec.rule_limit or 0)}
    )
    joins = FeatureFunction(STATIC_TABLE, _GLUE_NAME, {"num-features": "1", **_FACTORS})
    features = [
        FeatureFunction("UnknownWordPenalty", "UnknownWordPenalty0"),
        rules.with_table(table, per_sentence=per_sentence).with_columns(columns, sparse),
        joins.with_table(glue, per_sentence=False),
    ]
    counterparts = [
        Counterpart("PassThrough", "UnknownWordPenalty0", UNKNOWN_COST),
        Counterpart("Glue", _GLUE_NAME, offset=1),  # Moses also glues the first piece to <s>
    ]
    if "WordPenalty" in cdec.values("feature_function"):
        features.append(FeatureFunction("WordPenalty", "WordPenalty0"))
        counterparts.append(
            Counterpart("WordPenalty", "WordPenalty0", _LN10, offset=-2)
        )  # <s> and </s> count
    for index, model in enumerate(m for m in cdec.language_models if not m.flags and m.key in _CDEC_KEYS):
        arguments = {"factor": "0", "path": str(model.path), "oov-feature": "1"}
        features.append(FeatureFunction("KENLM", f"LM{index}", arguments))
        counterparts.append(Counterpart(model.name, f"LM{index}_0", _LN10))
        counterparts.append(Counterpart(f"{model.name}_OOV", f"LM{index}_1"))
    refuse_computed({f"{model.name}_OOV" for model in cdec.language_models} & {*columns}, cdec.path)
    computed = {pair.cdec for pair in counterparts[2:]}  # a feature function overwrites a rule's value
    counterparts[:0] = [Counterpart("" if name in computed else name, name) for name in columns]
    sections = {
        "input-factors": ("0",),
        "mapping": ("0 T 0", "1 T 1"),
        "search-algorithm": ("3",),
        "inputtype": ("3",),
        "non-terminals": ("X",),
        "max-chart-span": (str(cdec.integer("scfg_max_span_limit", 10)), "1000"),
        "cube-pruning-pop-limit": (str(cdec.integer("cubepruning_pop_limit", 200)),),
    }
    config = MosesConfig(cdec.path, sections, tuple(features))
    config = config.with_weights(dict.fromkeys(config.weights(), 0.0))
    copying = _COPYING if cdec.values("add_pass_through_rules") else _UNASKED_COPYING
    notes = (copying, *(f"{setting} has no counterpart" for setting in lacking_in_moses(cdec)))
    return MosesEquivalent(config, tuple(counterparts), notes)


@dataclass(frozen=True)
class CdecEquivalent:
    """A Moses system for cdec."""

    config: CdecConfig  # names no grammar and no weights yet
    weights: dict[str, float]
    rewrite: ToCdec  # for the table's rules
    notes: tuple[str, ...]  # what cannot be carried


def _glue_weight(table: FeatureFunction, weights: Sequence[float], notes: list[str]) -> float:
    """What one use of the joining rule adds to the model score."""
    rules = list(read_rules(table.arguments["path"]))
    joins = [rule for rule in rules if len(rule.source.gaps) == 2]
    if len(rules) != len(_GLUE) or len(joins) != 1:
        notes.append(f"The glue rules of {table.name} give way to cdec's own, which join only X")
    values = joins[0].scores.values() if joins else ()
    return sum(weight * value for weight, value in zip(weights, values, strict=False))


def _search_options(moses: MosesConfig, table: FeatureFunction, notes: list[str]) -> list[Option]:
    spans = moses.sections.get("max-chart-span", ())
    position = [other.name for other in moses.tables].index(table.name)
    span = spans[position] if position < len(spans) else moses.get("max-phrase-length") or "20"
    if not moses.is_chart:
        notes.append("Phrases cannot be reordered in cdec: it translates from left to right")
    if (limit := table.arguments.get("table-limit", "20")) != "0":
        notes.append(f"Moses keeps {limit} rules for each source side; cdec keeps all")
    notes += [f"[{name}] has no counterpart" for name in moses.sections if name not in _MOSES_SECTIONS]
    return [
        Option("formalism", "scfg"),
        Option("add_pass_through_rules", "true"),
        Option("scfg_max_span_limit", span),
        Option("cubepruning_pop_limit", moses.get("cube-pruning-pop-limit") or "1000"),
    ]


def cdec_equivalent(moses: MosesConfig) -> CdecEquivalent:
    """The cdec.ini and weights for the rules of the main table of a moses.ini."""
    notes, flat, table = [_COPYING], moses.weights(), moses.table
    options = _search_options(moses, table, notes)
    rewrite = ToCdec(table.dense_names, f"{table.name}_", frozenset(table.sparse))
    own = [*table.dense_names, *table.sparse, *(name for name in flat if name.startswith(f"{table.name}_"))]
    weights = {safe_name(name, keep="%"): flat[name] for name in own if name in flat}
    weights |= {"Glue": 0.0, "PassThrough": 0.0}
    for feature in moses.features:
        given = [flat[name] for name in feature.dense_names]
        if feature.kind == "UnknownWordPenalty":
            weights["PassThrough"] += UNKNOWN_COST * given[0]
        elif feature.kind == "WordPenalty":
            options.append(Option("feature_function", "WordPenalty"))
            weights["WordPenalty"] = _LN10 * given[0]
        elif feature.kind == "PhrasePenalty":  # it counts every rule, the decoder's own included
            rewrite = replace(rewrite, constants={feature.name: 1.0})
            weights[feature.name] = given[0]
            weights["PassThrough"] += given[0]
            weights["Glue"] += given[0] if moses.is_chart else 0.0
        elif feature.kind == "KENLM" and feature.path is not None:
            name = feature.name if "LanguageModel" in weights else "LanguageModel"
            options.append(language_model_option(feature.path, name))
            weights |= {name: _LN10 * given[0], f"{name}_OOV": sum(given[1:], 0.0)}
        elif moses.is_chart and feature.is_table and feature.is_glue:
            weights["Glue"] += _glue_weight(feature, given, notes)
        elif feature.name != table.name:
            notes.append(f"The feature {feature.name} ({feature.kind}) has no counterpart")
    return CdecEquivalent(CdecConfig(Path(moses.path), tuple(options)), weights, rewrite, tuple(notes))


def for_decoder(decoder: str, config: Config, weights: Path | None) -> tuple[Config, dict[str, float]]:
    """The config that this back end needs, and the file's or else the config's weights under its names."""
    chosen = config.read_weights(weights)
    if not isinstance(config, MosesConfig) or decoder == "moses":
        return config, chosen
    if not config.is_chart and decoder == "builtin":
        return config, chosen
    if not config.is_chart:
        message = 'cdec decodes no phrase table. Set name = "builtin" or "moses" in [decoder].'
        raise InputError(message, config.path)
    own = {name: chosen.pop(name) for name in config.weights() if name in chosen}
    equivalent = cdec_equivalent(config.with_weights(own))
    return equivalent.config, equivalent.weights | chosen
