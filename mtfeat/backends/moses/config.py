"""Checking a user's moses.ini, and adapting it for the calls that mtfeat makes to Moses."""

from __future__ import annotations

from dataclasses import replace

from mtfeat.backends.base import DecoderSettings
from mtfeat.config.describe_moses import PER_CALL_SECTIONS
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


def require_decodable(config: MosesConfig) -> None:
    """Refuse settings under which Moses gives no usable n-best lists. Any others are left to Moses."""
    description = config.description
    for setting in description.unknown:
        if setting.key in _REFUSED:
            raise InputError(
                f"{setting.name} cannot be used for n-best lists and tuning. Remove it.", config.path
            )
        if setting.key == "inputtype":
            message = "[inputtype] asks for lattices. mtfeat translates sentences: set it to 0."
            raise InputError(message, config.path)
    for table in description.tables.values():
        if table.path is not None and not table.per_sentence:
            require_file(table.path)


def call_config(config: MosesConfig, settings: DecoderSettings) -> MosesConfig:
    """Return the config for one call: with our search limits, and without its own input and output."""
    for section in PER_CALL_SECTIONS:
        config = config.with_section(section, [])
    for feature in config.features:
        if feature.untunable:  # n-best lists show only tuneable values, though all count in the score
            arguments = {**feature.arguments, "tuneable": "true"}
            arguments.pop("tuneable-components", None)
            config = config.with_feature(replace(feature, arguments=arguments))
    return config.with_search(settings.pop_limit, settings.rule_limit)
