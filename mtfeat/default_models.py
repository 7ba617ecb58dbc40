"""The English models that commands use when they are given none, kept in the user's cache."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from mtfeat.errors import InputError, unknown_name
from mtfeat.saved import cache_folder, find_manifest

logger = logging.getLogger(__name__)

PARAPHRASER = "paraphraser"
COMPOSITION = "composition"

# Each model needs these sets of `mtfeat data`, and is trained on this file of the data folder.
_DATA_SETS = {PARAPHRASER: ("eval", "english", "nltk"), COMPOSITION: ("ppdb", "english", "nltk")}
_TRAINING_FILES = {PARAPHRASER: "eval/semeval2013/train_gold.txt", COMPOSITION: "ppdb/pairs.tsv"}


def built_model(name: str) -> Path | None:
    """Return the folder of a default model, or None if it has not been built."""
    folder = cache_folder() / "models" / name
    return None if find_manifest(folder) is None else folder


def default_model(name: str) -> Path:
    """Return the folder of a default model, or raise an error with the command that builds it."""
    folder = built_model(name)
    if folder is None:
        raise InputError(
            f"there is no default {name} model yet. Give --model, or build it once from a folder that "
            f"`mtfeat data` has filled: mtfeat setup {name} --data FOLDER\n"
            f"To download the data as well: mtfeat setup {name} --download"
        )
    return folder


def _corpora(data: Path) -> list[Path]:
    return sorted(data.glob("english/*.txt*"))


def _require_inputs(name: str, data: Path) -> None:
    """Refuse a data folder that lacks what a model is trained on."""
    if not (data / _TRAINING_FILES[name]).is_file():
        missing = _TRAINING_FILES[name]
    elif not _corpora(data):
        missing = "english/"
    else:
        return
    cure = f"Add --download, or fill the folder: mtfeat data {' '.join(_DATA_SETS[name])} -o FOLDER"
    raise InputError(f"has no {missing}, which the {name} model needs. {cure}", data)


def _vectors(data: Path, jobs: int | None) -> list[Path]:
    """Return the data folder's word and context vectors, or else train them on its English text."""
    from mtfeat.corpus.vectors import CONTEXTS_NAME, WORDS_NAME, VectorSettings, train_vectors

    words = next(data.glob(f"vectors/{WORDS_NAME}*"), None)
    contexts = next(data.glob(f"vectors/{CONTEXTS_NAME}*"), None)
    if words and contexts:
        return [words, contexts]
    folder = cache_folder() / "models" / "vectors"
    texts = [path.resolve() for path in _corpora(data)]
    manifest = find_manifest(folder) or {}
    if manifest.get("texts") != list(map(str, texts)):
        logger.info("%s has no vectors, so they are trained first. This is the longest step.", data)
        settings = VectorSettings(dimension=200, max_words=80_000, lowercase=True, split_punctuation=True)
        train_vectors(texts, folder, settings, jobs=jobs)
    return [folder / WORDS_NAME, folder / CONTEXTS_NAME]


def build_default_models(
    names: Sequence[str],
    data: Path,
    *,
    download: bool = False,
    encoder: str | None = None,
    jobs: int | None = None,
) -> Iterator[Path]:
    """Build these models, or both, from a data folder, and yield each one's folder."""
    from mtfeat.composition.encoder import check_encoder
    from mtfeat.composition.training import train_model
    from mtfeat.compounds.training import train_paraphraser
    from mtfeat.data.folder import fetch_data, is_present, select
    from mtfeat.text.tagging import TAGGER, WORDNET, WORDNET_IC, require_nltk_data

    names = list(dict.fromkeys(names or _DATA_SETS))
    data_sets: list[str] = []
    for name in names:
        if name not in _DATA_SETS:
            raise InputError(unknown_name("model", name, _DATA_SETS))
        data_sets += _DATA_SETS[name]
    if encoder is not None:
        check_encoder(encoder)
    if download:
        fetch_data(select(data_sets), data)
    for name in names:
        _require_inputs(name, data)
    if is_present(select(["nltk"])[0], data):  # scoring needs the tagger too, and finds it in the cache
        fetch_data(select(["nltk"]), cache_folder(), local=data)
    require_nltk_data(TAGGER, WORDNET, WORDNET_IC)
    words, contexts = _vectors(data, jobs)
    for name in names:
        folder = cache_folder() / "models" / name
        examples = data / _TRAINING_FILES[name]
        logger.info("Building the %s model", name)
        if name == PARAPHRASER:
            train_paraphraser(examples, folder, _corpora(data), vectors=words, jobs=jobs)
        else:
            train_model(folder, words, contexts, examples, corpus=_corpora(data), encoder=encoder)
        yield folder
