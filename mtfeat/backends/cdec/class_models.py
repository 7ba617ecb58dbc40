"""A feature's n-gram models over tokens, as cdec's class-based language models (KLanguageModel -m)."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from mtfeat.annotation.history import SuppliedModel
from mtfeat.annotation.token_models import EMISSION_SUFFIX, TokenModel
from mtfeat.backends.workspace import Workspace
from mtfeat.cache import digest
from mtfeat.config.cdec_syntax import Option
from mtfeat.lm.kneser_ney import KENLM_MAX_ORDER
from mtfeat.rules.store import Store
from mtfeat.textio import write_lines

_MAPPED_BY_CDEC = {"<s>", "</s>", ""}  # these must not be in the class map


def obstacle_in_cdec(supplied: SuppliedModel) -> str | None:
    """Return the reason, if there is one, why cdec cannot take the model."""
    model = supplied.model
    name, *emission = supplied.columns
    if not isinstance(model, TokenModel):
        return f"{supplied.feature} needs more of the history than the target words, which cdec cannot give"
    if model.order > KENLM_MAX_ORDER:
        return f"{name} has order {model.order}, and cdec takes at most {KENLM_MAX_ORDER}"
    if emission not in ([], [name + EMISSION_SUFFIX]):
        return f"cdec cannot give the emission of {name} the name {emission[0]}"
    return None


def class_model_option(
    supplied: SuppliedModel, stores: Sequence[Store], input_words: set[str], workspace: Workspace
) -> Option:
    """Write the model's class map, and return the cdec.ini line that loads the model with it.

    The map has a line "class word log-emission" for every word of these rules and of the input. cdec adds a
    feature NAME_OOV, which counts the tokens that the model has not seen.
    """
    model = supplied.model
    file = supplied.file
    assert isinstance(model, TokenModel)
    assert file is not None

    def write(path: Path) -> None:
        words = sorted(input_words.union(*(store.table.tokens for store in stores)) - _MAPPED_BY_CDEC)
        write_lines(path, (f"{model.spelled_token(word)} {word} {model.emission(word)!r}" for word in words))

    sources = [file, *(Path(store.file) for store in stores)]
    class_map = workspace.derived(sources, "classes", write, digest(sorted(input_words)))
    line = f"KLanguageModel -n {supplied.columns[0]} -m {class_map} {file.absolute()}"
    return Option("feature_function", line, files=(str(class_map), str(file.absolute())))
