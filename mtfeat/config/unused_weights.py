"""Finding weights that belong to no feature. The decoders ignore them, and translate all the same."""

from __future__ import annotations

import itertools
import logging
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from mtfeat.config.base import Config
from mtfeat.config.moses_features import STATIC_TABLE
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.segments import Segment
from mtfeat.config.weights import MAX_DENSE, Weights, misspelt_names
from mtfeat.errors import InputError
from mtfeat.rules.table import Layout, read_table
from mtfeat.textio import is_stream, read_blocks

logger = logging.getLogger(__name__)

_MOST_NAMES = 5  # in one warning


def _rule_files(config: Config, segments: Sequence[Segment]) -> list[Path] | None:
    """List the files of all rules, or return None if some cannot be read as text."""
    own = [path for segment in segments for path in segment.grammars]
    if not isinstance(config, MosesConfig):
        return [*own, *config.rule_files]
    if not all(table.kind == STATIC_TABLE or table.is_per_sentence for table in config.tables):
        return None
    for table in config.tables:
        if table.path:
            own += table.path.glob("grammar.*") if table.path.is_dir() else [table.path]
    return own


def _as_written(name: str, config: Config) -> str:
    if not isinstance(config, MosesConfig):
        return f"{name}="
    owners = (f"{table.name}_" for table in config.tables if name.startswith(f"{table.name}_"))
    return f"{name.removeprefix(next(owners, ''))} "


def _absent(wanted: dict[str, str], files: Iterable[Path]) -> list[str]:
    """Return the keys whose text starts no word in the files."""
    texts = {key: [(start + text).encode() for start in " \t;|"] for key, text in wanted.items()}
    for path in files:
        for _, block in read_blocks(path):
            texts = {key: forms for key, forms in texts.items() if not any(form in block for form in forms)}
            if not texts:
                return []
    return list(texts)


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
    suspects = {name: _as_written(name, config) for name in misspelt if not config.may_compute(name)}
    if suspects and (absent := _absent(suspects, files)):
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
    Of many weights most are sparse, and rare by nature, so only a whole family that is absent counts.
    """
    if not config.has_language_model:
        logger.warning("%s has no language model. Without one, translations are far worse.", config.path)
    unused = [n for n, weight in weights.items() if weight and n not in seen and not config.may_compute(n)]
    wanted = {name: _as_written(name, config) for name in unused}
    if len(weights) > MAX_DENSE:
        families = {text.partition("_")[0] for text in (_as_written(name, config) for name in seen)}
        starts = {"".join(text.partition("_")[:2]) for text in wanted.values()}
        wanted = {
            start.rstrip("= ").replace("_", "_*"): start
            for start in sorted(starts)
            if start.rstrip("_") not in families
        }
    files = _rule_files(config, segments) if wanted and any(s.text for s in segments) else None
    if files is None or any(map(is_stream, files)) or len(wanted) > MAX_DENSE:
        return
    if absent := _absent(wanted, files):
        names = ", ".join(absent[:_MOST_NAMES])
        if len(absent) > _MOST_NAMES:
            names += f" and {len(absent) - _MOST_NAMES} more"
        logger.warning(
            "no rule or feature function has %s, so %s nothing. Check that these are the annotated rules.",
            names,
            "its weight does" if len(absent) == 1 else "their weights do",
        )
