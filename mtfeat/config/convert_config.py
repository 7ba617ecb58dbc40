"""Converting a hierarchical system's config and weights between cdec and Moses.

The decoders compute the same features on different scales, so weights are rescaled to keep the ranking:

    cdec             Moses                 Moses's value
    LanguageModel    KENLM                 cdec's times ln 10
    WordPenalty      WordPenalty           cdec's times ln 10, less 2 for <s> and </s>
    Glue             the glue table        cdec's plus 1
    PassThrough      UnknownWordPenalty    cdec's times -100

Moses's PhrasePenalty becomes a feature of every cdec rule, and its weight is added to Glue and PassThrough. A
*flat name* is mtfeat's name for one value of a Moses feature, such as TranslationModel0_2.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mtfeat.config.base import Config
from mtfeat.config.cdec_ini import CdecConfig, refuse_overwritten_features
from mtfeat.config.cdec_syntax import Option, language_model_option
from mtfeat.config.describe_cdec import DEFAULT_GOAL, DEFAULT_LABEL
from mtfeat.config.describe_moses import LOG_ZERO
from mtfeat.config.description import (
    Counted,
    FeatureDescription,
    LanguageModel,
    Penalty,
    Reordering,
    RuleTable,
    UnknownSetting,
    UnknownWords,
)
from mtfeat.config.moses_features import STATIC_TABLE, FeatureFunction
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.weights import Weights
from mtfeat.errors import InputError
from mtfeat.rules.column import safe_name
from mtfeat.rules.convert_rules import ToCdec
from mtfeat.rules.rule import read_rules
from mtfeat.textio import StrPath, write_lines

TABLE_NAME = "TranslationModel0"
UNKNOWN_COST = LOG_ZERO  # Moses's value for each pass-through word

_GLUE_NAME = "TranslationModel1"
_LN10 = math.log(10)
_LARGE_LIMIT = 1000  # stands for no limit, where a decoder needs a number
_FACTORS = {"input-factor": "0", "output-factor": "0"}
# Moses's standard glue grammar. Moses takes the logarithm of a score, so the last rule has the value 1.
_GLUE_RULES = (
    "<s> [X] ||| <s> [S] ||| 1 ||| 0-0",
    "[X][S] </s> [X] ||| [X][S] </s> [S] ||| 1 ||| 0-0 1-1",
    "[X][S] [X][X] [X] ||| [X][S] [X][X] [S] ||| 2.718281828 ||| 0-0 1-1",
)
_PASS_THROUGH_DIFFERS = "Moses passes through only words that have no rule; cdec may pass any through"
_PASS_THROUGH_ADDED = "Moses passes unknown words through, though the cdec.ini does not"


def refuse_losses(config: Config, losses: Iterable[UnknownSetting], decoder: str) -> None:
    """Refuse a config that is at fault, or that would lose one of these settings in the other decoder."""
    for fault in config.description.faults:
        if fault.fatal:
            raise fault.error()
    lost = next(iter(losses), None)
    if lost is not None:
        message = f"{lost.name} has no counterpart in {decoder}. {lost.cure}, or choose another decoder."
        raise InputError(message, config.path, lost.line)


def _notes_of(losses: Iterable[UnknownSetting]) -> list[str]:
    return [f"{lost.name} has no counterpart" for lost in losses]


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
    notes: tuple[str, ...]  # what cannot be carried over

    def moses_weights(self, weights: Weights) -> dict[str, float]:
        """Put cdec's weights under Moses's flat names, for `config.with_weights`."""
        dense = {
            pair.moses: weights.get(pair.cdec, 0.0) / pair.factor for pair in self.counterparts if pair.cdec
        }
        paired = {pair.cdec for pair in self.counterparts}
        rest = ((f"{TABLE_NAME}_{name}", weight) for name, weight in weights.items() if name not in paired)
        return dense | {self.config.sparse_name(name): weight for name, weight in rest}

    def cdec_values(self, values: Weights) -> dict[str, float]:
        """Convert a translation's feature values from Moses's flat names and scales to cdec's."""
        rest = dict(values)
        dense: dict[str, float] = {}
        for pair in self.counterparts:
            if pair.moses in rest:
                value = (rest.pop(pair.moses) - pair.offset) / pair.factor
                # Values add up, since a rule may have Glue or PassThrough among its own features.
                dense[pair.cdec] = dense.get(pair.cdec, 0.0) + value
        dense.pop("", None)
        return dense | {name.removeprefix(f"{TABLE_NAME}_"): value for name, value in rest.items()}


def write_glue(path: StrPath) -> None:
    """Write Moses's counterpart of the glue rules that cdec makes itself."""
    write_lines(path, _GLUE_RULES)


def lacking_in_moses(cdec: CdecConfig) -> list[UnknownSetting]:
    """List the settings that Moses has no counterpart of."""
    description = cdec.description
    lacking = list(description.unknown)
    penalties = [each for each in description.features if isinstance(each, Penalty)]
    kinds = {penalty.kind for penalty in penalties if penalty.counted is not Counted.TARGET_WORDS}
    for kind in sorted(kinds):
        lacking.append(UnknownSetting(kind, f"the feature function {kind}", is_feature=True))
    if description.goal != DEFAULT_GOAL:
        lacking.append(UnknownSetting("goal", f"goal={description.goal}"))
    if description.default_label != DEFAULT_LABEL:
        lacking.append(UnknownSetting("scfg_default_nt", f"scfg_default_nt={description.default_label}"))
    return lacking


def moses_equivalent(
    cdec: CdecConfig,
    columns: Sequence[str],
    table: StrPath,
    glue: StrPath,
    *,
    per_sentence: bool,
    sparse: Sequence[str] = (),
) -> MosesEquivalent:
    """Make the moses.ini for rules that `ToMoses(columns)` wrote to `table` (a folder if `per_sentence`)."""
    description = cdec.description
    losses = lacking_in_moses(cdec)
    refuse_losses(cdec, (lost for lost in losses if lost.is_feature), "Moses")
    table_arguments = {"num-features": "0", **_FACTORS, "table-limit": str(cdec.rule_limit or 0)}
    rules = FeatureFunction(STATIC_TABLE, TABLE_NAME, table_arguments)
    glue_rules = FeatureFunction(STATIC_TABLE, _GLUE_NAME, {"num-features": "1", **_FACTORS})
    features = [
        FeatureFunction("UnknownWordPenalty", "UnknownWordPenalty0"),
        rules.with_table(table, per_sentence=per_sentence).with_columns(columns, sparse),
        glue_rules.with_table(glue, per_sentence=False),
    ]
    computed = []
    if Counted.TARGET_WORDS in description.penalties:
        features.append(FeatureFunction("WordPenalty", "WordPenalty0"))
        computed.append(Counterpart("WordPenalty", "WordPenalty0", _LN10, offset=-2))  # <s> and </s> count
    for index, model in enumerate(description.language_models):
        arguments = {"factor": "0", "path": str(model.path), "oov-feature": "1"}
        features.append(FeatureFunction("KENLM", f"LM{index}", arguments))
        computed.append(Counterpart(model.log_probability.name, f"LM{index}_0", _LN10))
        computed.append(Counterpart(model.unknown_words.name, f"LM{index}_1"))
    oov_names = {model.unknown_words.name for model in description.language_models}
    refuse_overwritten_features(oov_names.intersection(columns), cdec.path)
    overwritten = {pair.cdec for pair in computed}  # a feature function overwrites a rule's value
    counterparts = (
        *(Counterpart("" if name in overwritten else name, name) for name in columns),
        Counterpart("PassThrough", "UnknownWordPenalty0", UNKNOWN_COST),
        Counterpart("Glue", _GLUE_NAME, offset=1),  # Moses also glues the first piece to <s>
        *computed,
    )
    sections = {
        "input-factors": ("0",),
        "mapping": ("0 T 0", "1 T 1"),
        "search-algorithm": ("3",),  # the chart search
        "inputtype": ("3",),  # trees, which plain text is read as too
        "non-terminals": ("X",),
        "max-chart-span": (str(cdec.span_limit), str(_LARGE_LIMIT)),
        "cube-pruning-pop-limit": (str(description.limits.pop_limit),),
    }
    config = MosesConfig(cdec.path, sections, tuple(features))
    config = config.with_weights(dict.fromkeys(config.weights(), 0.0))
    has_pass_through = description.unknown_words is not UnknownWords.NO_PARSE
    pass_through_note = _PASS_THROUGH_DIFFERS if has_pass_through else _PASS_THROUGH_ADDED
    return MosesEquivalent(config, counterparts, (pass_through_note, *_notes_of(losses)))


@dataclass(frozen=True)
class CdecEquivalent:
    """A Moses system for cdec."""

    config: CdecConfig  # names no grammar and no weights yet
    weights: dict[str, float]
    rewrite: ToCdec  # for the table's rules
    notes: tuple[str, ...]  # what cannot be carried over


def _used_features(moses: MosesConfig) -> list[FeatureDescription]:
    """List the features other than the main table, less the tables that [mapping] leaves out."""
    description = moses.description
    used = set(description.decoding_paths) - {moses.table.name}
    return [each for each in description.features if not isinstance(each, RuleTable) or each.name in used]


def lacking_in_cdec(moses: MosesConfig) -> list[UnknownSetting]:
    """List the settings that cdec has no counterpart of."""
    description = moses.description
    lacking = list(description.unknown)
    names = []
    for each in _used_features(moses):
        if isinstance(each, Reordering) or (isinstance(each, RuleTable) and not each.is_glue):
            names.append(each.name)
    if Counted.DISTORTION in description.penalties and description.limits.distortion_limit != 0:
        names.append(description.penalties[Counted.DISTORTION].name)
    for function in map(moses.feature, names):
        name = f"the feature {function.name} ({function.kind})"
        lacking.append(UnknownSetting(function.kind, name, function.line, is_feature=True))
    if description.unknown_words is UnknownWords.DROP:
        lacking.append(UnknownSetting("drop-unknown", "[drop-unknown]"))
    return lacking


def _joining_values(glue: FeatureFunction) -> tuple[list[float], bool]:
    """Return the values of the glue rule that joins two pieces, and whether the glue is the standard one."""
    rules = list(read_rules(glue.arguments["path"]))
    joins = [rule for rule in rules if len(rule.source.gaps) == 2]
    values = list(joins[0].scores.values()) if joins else []
    return values, len(rules) == len(_GLUE_RULES) and len(joins) == 1


def _search_notes(moses: MosesConfig) -> list[str]:
    description = moses.description
    notes = [_PASS_THROUGH_DIFFERS]
    if not description.is_hierarchical:
        notes.append("Phrases cannot be reordered in cdec: it translates from left to right")
    if limit := description.tables[moses.table.name].rule_limit:
        notes.append(f"Moses keeps {limit} rules for each source side; cdec keeps all")
    return notes


def cdec_equivalent(moses: MosesConfig) -> CdecEquivalent:
    """Make the cdec.ini and the weights for the rules of the main table of a moses.ini."""
    description = moses.description
    table = moses.table
    losses = lacking_in_cdec(moses)
    refuse_losses(moses, (lost for lost in losses if lost.is_feature), "cdec")
    notes = [*_search_notes(moses), *_notes_of(losses)]
    options = [
        Option("formalism", "scfg"),
        Option("add_pass_through_rules", "true"),
        Option("scfg_max_span_limit", str(description.tables[table.name].span_limit or _LARGE_LIMIT)),
        Option("cubepruning_pop_limit", str(description.limits.pop_limit or _LARGE_LIMIT)),
    ]
    rewrite = ToCdec(table.dense_names, f"{table.name}_", frozenset(table.sparse))
    given = moses.weights()
    prefixed = [name for name in given if name.startswith(f"{table.name}_")]
    table_names = [name for name in (*table.dense_names, *table.sparse, *prefixed) if name in given]
    weights = {safe_name(name, keep="%"): given[name] for name in table_names}
    weights |= {"Glue": 0.0, "PassThrough": 0.0}
    for each in _used_features(moses):
        if isinstance(each, LanguageModel):
            value_name = each.log_probability.name
            function = next(feature for feature in moses.features if value_name in feature.dense_names)
            name = function.name if "LanguageModel" in weights else "LanguageModel"
            options.append(language_model_option(each.path, name))
            weights[name] = _LN10 * given[value_name]
            weights[f"{name}_OOV"] = given.get(each.unknown_words.name, 0.0)
        elif isinstance(each, RuleTable):
            glue = moses.feature(each.name)
            values, is_standard = _joining_values(glue)
            weights["Glue"] += sum(
                given[column] * value for column, value in zip(glue.dense_names, values, strict=False)
            )
            if not is_standard:
                notes.append(f"The glue rules of {glue.name} give way to cdec's own, which join only X")
        elif isinstance(each, Penalty):
            weight = given[each.value.name]
            if each.counted is Counted.UNKNOWN_WORDS:
                weights["PassThrough"] += UNKNOWN_COST * weight
            elif each.counted is Counted.TARGET_WORDS:
                options.append(Option("feature_function", "WordPenalty"))
                weights["WordPenalty"] = _LN10 * weight
            elif each.counted is Counted.RULES:  # the phrase penalty counts the decoder's own rules too
                rewrite = replace(rewrite, constants={each.value.name: 1.0})
                weights[each.value.name] = weight
                weights["PassThrough"] += weight
                weights["Glue"] += weight if description.is_hierarchical else 0.0
    return CdecEquivalent(CdecConfig(Path(moses.path), tuple(options)), weights, rewrite, tuple(notes))


def weights_from_cdec(moses: MosesConfig, weights: Weights) -> dict[str, float]:
    """Map weights for `cdec_equivalent(moses)` back to Moses's flat names and scales.

    A name that the conversion does not make, such as an added feature's, is kept. `LanguageModel_OOV` is
    lost unless the config has `oov-feature=1`, and `PassThrough` unless it has an `UnknownWordPenalty`.
    """
    # The conversion is linear. So convert each Moses weight alone, at 1, to see which cdec weights it adds
    # to; then solve for the Moses weights one at a time, subtracting the effect of each.
    zeros = dict.fromkeys(moses.weights(), 0.0)
    effects = {}
    for name in zeros:
        converted = cdec_equivalent(moses.with_weights(zeros | {name: 1.0})).weights
        effects[name] = {key: value for key, value in converted.items() if value}
    rest = dict(weights)
    found = {}
    # The phrase penalty comes first, since it is also a part of Glue and PassThrough.
    for name in sorted(effects, key=lambda name: -len(effects[name])):
        effect = effects[name]
        own = name if name in effect else next(iter(effect), None)  # the cdec weight that it is read from
        found[name] = rest.get(own, 0.0) / effect[own] if own else moses.weights()[name]
        for key, value in effect.items():
            rest[key] = rest.get(key, 0.0) - found[name] * value
    made = cdec_equivalent(moses).weights
    return found | {name: weight for name, weight in weights.items() if name not in made}


def for_decoder(decoder: str, config: Config, weights: Path | None) -> tuple[Config, dict[str, float]]:
    """Return the config and the weights for the named decoder. Without a file, the weights are the config's.

    Only cdec needs a moses.ini converted. Unlike `convert`, this has no list of losses to show the user, so
    it refuses any setting that would be lost.
    """
    chosen = config.read_weights(weights)
    if decoder != "cdec" or not isinstance(config, MosesConfig):
        return config, chosen
    if not config.is_chart:
        message = 'cdec decodes no phrase table. Set name = "builtin" or "moses" in [decoder].'
        raise InputError(message, config.path)
    refuse_losses(config, lacking_in_cdec(config), "cdec")
    own = {name: chosen.pop(name) for name in config.weights() if name in chosen}
    equivalent = cdec_equivalent(config.with_weights(own))
    return equivalent.config, equivalent.weights | chosen
