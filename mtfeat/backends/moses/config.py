"""From the user's moses.ini to the one that a call runs with."""

from __future__ import annotations

from dataclasses import replace

from mtfeat.backends.base import DecoderSettings
from mtfeat.config.moses_features import STATIC_TABLE
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.errors import InputError
from mtfeat.textio import require_file

# These would override the weights being tuned, or choose a translation other than the model's best.
_REFUSED = (
    "alternate-weight-setting",
    "consensus-decoding",
    "feature-add",
    "feature-overwrite",
    "lminimum-bayes-risk",
    "minimum-bayes-risk",
    "weight-add",
    "weight-overwrite",
)
# These only say where input and output go and what they look like, which each call decides.
OUTPUT_SECTIONS = (
    "include-segmentation-in-n-best",
    "input-file",
    "labeled-n-best-list",
    "n-best-list",
    "n-best-trees",
    "output-hypo-score",
    "print-alignment-info",
    "print-alignment-info-in-n-best",
    "print-id",
    "print-passthrough",
    "print-passthrough-in-n-best",
    "report-segmentation",
    "report-segmentation-enriched",
    "start-translation-id",
    "threads",
    "translation-details",
)


def require_decodable(config: MosesConfig) -> None:
    path = config.path
    for section in _REFUSED:
        if section in config.sections and config.get(section) not in ("0", "false", "no"):
            raise InputError(f"[{section}] cannot be used for k-best lists and tuning. Remove it.", path)
    if config.get("inputtype") not in (None, "0", "3"):
        raise InputError("[inputtype] asks for lattices. mtfeat translates sentences: set it to 0.", path)
    for feature in config.features:
        if feature.path is not None and feature.kind == STATIC_TABLE:
            require_file(feature.path)


def call_config(config: MosesConfig, settings: DecoderSettings) -> MosesConfig:
    for section in OUTPUT_SECTIONS:
        config = config.with_section(section, [])
    for feature in config.features:
        if feature.untunable:  # n-best lists show only tuneable values, though all count in the score
            arguments = {k: v for k, v in feature.arguments.items() if k != "tuneable-components"}
            config = config.with_feature(replace(feature, arguments=arguments | {"tuneable": "true"}))
    return config.with_search(settings.pop_limit, settings.rule_limit)
