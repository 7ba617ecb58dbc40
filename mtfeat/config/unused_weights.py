"""Finding weights that belong to no feature. The decoders ignore them, and translate all the same."""

from __future__ import annotations

import itertools
import logging
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from mtfeat.config.base import Config
from mtfeat.config.moses_features import STATIC_TABLE
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.segments import Segment, named_grammars
from mtfeat.config.weights import MAX_DENSE, Weights, misspelt_names
from mtfeat.errors import InputError
from mtfeat.rules.table import Layout, read_table
from mtfeat.textio import is_stream, read_blocks

logger = logging.getLogger(__name__)

_NAMES_SHOWN = 5  # in one warning


def _rule_files(config: Config, segments: Sequence[Segment]) -> list[Path] | None:
    """List the files of all rules, or return None if some cannot be read as text."""
    own = named_grammars(segments)
    if not isinstance(config, MosesConfig):
        return [*own, *config.rule_files]
    if not all(table.kind == STATIC_TABLE or table.is_per_sentence for table in config.tables):
        return None
    for table in config.tables:
        if table.path:
            own += table.path.glob("grammar.*") if table.path.is_dir() else [table.path]
    return own


def _text_in_rules(name: str, config: Config) -> str:
    """Return how a feature's name stands in a rule: "Name=" for cdec, or "name " for Moses.

    In Moses, a sparse feature's weight has its table's name in front, and the rule does not.
    """
    if not isinstance(config, MosesConfig):
        return f"{name}="
    for table in config.tables:
        if name.startswith(f"{table.name}_"):
            return name.removeprefix(f"{table.name}_") + " "
    return f"{name} "


def _not_in_files(wanted: dict[str, str], files: Iterable[Path]) -> list[str]:
    """Return the keys of `wanted` whose text starts no word in any of the files."""
    texts = {}
    for key, text in wanted.items():
        texts[key] = [(separator + text).encode() for separator in " \t;|"]
    for path in files:
        for _, block in read_blocks(path):
            for key, forms in list(texts.items()):
                if any(form in block for form in forms):
                    del texts[key]
            if not texts:
                return []
    return list(texts)


def _unseen_families(unused: Iterable[str], seen: Iterable[str]) -> dict[str, str]:
    """Group features' texts by their start, up to the first "_", and drop the groups that were seen.

    Return each group's name for a message with its text, as in {"Drop_*": "Drop_"}.
    """
    seen_families = {text.partition("_")[0] for text in seen}
    starts = set()
    for text in unused:
        family, underscore, _ = text.partition("_")
        if family not in seen_families:
            starts.add(family + underscore)
    return {start.rstrip("= ").replace("_", "_*"): start for start in sorted(starts)}


def refuse_misnamed(config: Config, segments: Sequence[Segment], weights: Weights) -> None:
    """Refuse weights that misspell a feature's name, or that leave out a language model."""
    if isinstance(config, MosesConfig):  # it refuses an unknown name itself, and weights every feature
        return
    description = config.description
    models = [model.log_probability.name for model in description.language_models]
    features = {*models, *(value.name for value in description.penalties.values()), "Glue", "PassThrough"}
    files = [path for path in _rule_files(config, segments) or () if not is_stream(path)]
    if files:
        for first_block in itertools.islice(read_table(files[0], Layout()), 1):
            features.update(first_block.features)
    misspelt = misspelt_names(weights, features)
    suspects = {name: _text_in_rules(name, config) for name in misspelt if not config.may_compute(name)}
    if suspects and (absent := _not_in_files(suspects, files)):
        name = absent[0]
        raise InputError(
            f"no feature has the weight {name}, and {misspelt[name]} has none. Correct the name."
        )
    for name in models:
        if name not in weights:
            raise InputError(f"the weights leave out the language model. Add a line such as: {name} 0.35")


def warn_of_unused(
    config: Config, segments: Sequence[Segment], weights: Weights, seen: Collection[str]
) -> None:
    """Warn of weights that belong to no rule and no feature function.

    `seen` are the features of the translations. The rules are read only if a weight is left over.
    Among many weights most are of sparse features, which are often absent. So then only a whole family,
    such as Drop_*, is reported.
    """
    if not config.has_language_model:
        logger.warning("%s has no language model. Without one, translations are far worse.", config.path)
    unseen = [name for name, weight in weights.items() if weight and name not in seen]
    unused = [name for name in unseen if not config.may_compute(name)]
    wanted = {name: _text_in_rules(name, config) for name in unused}
    if len(weights) > MAX_DENSE:
        wanted = _unseen_families(wanted.values(), [_text_in_rules(name, config) for name in seen])
    files = _rule_files(config, segments) if wanted and any(segment.text for segment in segments) else None
    if files is None or any(map(is_stream, files)) or len(wanted) > MAX_DENSE:
        return
    if absent := _not_in_files(wanted, files):
        names = ", ".join(absent[:_NAMES_SHOWN])
        if len(absent) > _NAMES_SHOWN:
            names += f" and {len(absent) - _NAMES_SHOWN} more"
        logger.warning(
            "no rule or feature function has %s, so %s nothing. Check that these are the annotated rules.",
            names,
            "its weight does" if len(absent) == 1 else "their weights do",
        )
