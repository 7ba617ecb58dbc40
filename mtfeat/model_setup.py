"""Building the default models for `mtfeat setup`. After an interruption, it goes on where it stopped."""

from __future__ import annotations

import contextlib
import functools
import json
import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mtfeat import __version__
from mtfeat.composition.encoder import check_encoder
from mtfeat.composition.training import train_model
from mtfeat.compounds.generator import save_generator
from mtfeat.compounds.t5_conversion import T5
from mtfeat.compounds.training import train_paraphraser
from mtfeat.corpus.vectors import CONTEXTS_NAME, WORDS_NAME, VectorSettings, train_vectors
from mtfeat.data.folder import fetch_data, is_present, select
from mtfeat.default_models import COMPOSITION, GENERATOR, PARAPHRASER, built_model, model_folder
from mtfeat.errors import InputError, unknown_name
from mtfeat.saved import cache_folder, find_damage, find_manifest
from mtfeat.text.nltk_data import TAGGER, WORDNET, WORDNET_IC, require_nltk_data
from mtfeat.textio import write_text

logger = logging.getLogger(__name__)

_VECTORS = "vectors"
_VECTOR_SETTINGS = VectorSettings(dimension=200, max_words=80_000, lowercase=True, split_punctuation=True)

# Each model needs these sets of `mtfeat data`, and is trained on this file of the data folder.
_DATA_SETS = {PARAPHRASER: ("eval", "english", "nltk"), COMPOSITION: ("ppdb", "english", "nltk")}
_TRAINING_FILES = {PARAPHRASER: "eval/semeval2013/train_gold.txt", COMPOSITION: "ppdb/pairs.tsv"}
# Rough times on one core, with the English text of `mtfeat data`.
_MINUTES = {_VECTORS: 30, PARAPHRASER: 5, COMPOSITION: 1, GENERATOR: 1}


@dataclass(frozen=True)
class _Step:
    """The building of one model. A record beside the model's folder says what it was built from."""

    name: str
    inputs: Sequence[Path]
    build: Callable[[Path], object]
    encoder: str | None = None

    @property
    def _record_path(self) -> Path:
        return model_folder(self.name).with_suffix(".json")

    def _record(self) -> str | None:
        """Describe the model and its inputs as they are now, or return None if any is missing or damaged."""
        folder = model_folder(self.name)
        manifest = find_manifest(folder)
        if manifest is None or find_damage(folder, manifest) or not all(map(Path.is_file, self.inputs)):
            return None
        inputs = {}
        for path in self.inputs:
            status = path.stat()
            inputs[str(path.resolve())] = (status.st_size, status.st_mtime_ns)
        record = {"mtfeat": __version__, "inputs": inputs, "encoder": self.encoder}
        return json.dumps({**record, "checksum": manifest.get("checksum")}, indent=1)

    def is_done(self) -> bool:
        with contextlib.suppress(OSError, ValueError):
            return self._record_path.read_text(encoding="utf-8") == self._record()
        return False

    def run(self) -> None:
        self.build(model_folder(self.name))
        write_text(self._record_path, self._record() or "")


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


def _gather_data(names: Sequence[str], data: Path, download: bool) -> None:
    """See that the data folder has all that these models need."""
    if download:
        data_sets: list[str] = []
        for name in names:
            data_sets += _DATA_SETS[name]
        fetch_data(select(data_sets), data)
    for name in names:
        _require_inputs(name, data)
    (nltk_set,) = select(["nltk"])
    if is_present(nltk_set, data):  # scoring needs the tagger too, and finds it in the cache
        fetch_data([nltk_set], cache_folder(), local=data)
    require_nltk_data(TAGGER, WORDNET, WORDNET_IC)


def _training_steps(names: Sequence[str], data: Path, encoder: str | None, jobs: int | None) -> list[_Step]:
    """Return the steps that are not done yet. Vectors are trained first, if the data folder has none."""
    corpora = _corpora(data)
    steps = []
    words = next(data.glob(f"vectors/{WORDS_NAME}*"), None)
    contexts = next(data.glob(f"vectors/{CONTEXTS_NAME}*"), None)
    if words is None or contexts is None:
        words = model_folder(_VECTORS) / WORDS_NAME
        contexts = model_folder(_VECTORS) / CONTEXTS_NAME
        texts = [path.resolve() for path in corpora]
        manifest = find_manifest(words.parent) or {}
        if manifest.get("texts") != list(map(str, texts)):  # none were trained yet on these texts

            def build_vectors(folder: Path) -> None:
                train_vectors(texts, folder, _VECTOR_SETTINGS, jobs=jobs)

            steps.append(_Step(_VECTORS, texts, build_vectors))
    gold = data / _TRAINING_FILES[PARAPHRASER]
    pairs = data / _TRAINING_FILES[COMPOSITION]

    def build_paraphraser(folder: Path) -> None:
        checkpoints = folder.with_suffix(".unfinished")
        train_paraphraser(gold, folder, corpora, vectors=words, jobs=jobs, checkpoints=checkpoints)

    def build_composition(folder: Path) -> None:
        train_model(folder, words, contexts, pairs, corpus=corpora, encoder=encoder)

    models = {
        PARAPHRASER: _Step(PARAPHRASER, [gold, words, *corpora], build_paraphraser),
        COMPOSITION: _Step(COMPOSITION, [pairs, words, contexts, *corpora], build_composition, encoder),
    }
    has_new_vectors = bool(steps)
    return steps + [models[name] for name in names if has_new_vectors or not models[name].is_done()]


def _generator_steps(source: str) -> list[_Step]:
    """Fetch the generator, so that a download that fails does so at once. Return its step, unless done."""
    if T5.is_on_hub(source):
        logger.info("Fetching %s (900 MB), unless that has been done", T5.name)
    files = T5.fetch(source)
    step = _Step(GENERATOR, files, functools.partial(save_generator, files))
    return [] if step.is_done() else [step]


def _announce(steps: Sequence[_Step]) -> None:
    parts = ", ".join(f"{step.name} {_MINUTES[step.name]}" for step in steps)
    logger.info(
        "With the public data this takes about %d min on one core (%s), and less on more. "
        "If you stop it, the same command keeps what was finished and goes on.",
        sum(_MINUTES[step.name] for step in steps),
        parts,
    )


def build_default_models(
    names: Sequence[str],
    data: Path,
    *,
    download: bool = False,
    encoder: str | None = None,
    generator: str | None = None,
    jobs: int | None = None,
) -> Iterator[Path]:
    """Build these models, or both, from a data folder, and yield each one's folder once it is ready."""
    names = list(dict.fromkeys(names or _DATA_SETS))
    for name in names:
        if name not in _DATA_SETS:
            raise InputError(unknown_name("model", name, _DATA_SETS))
    if encoder is not None:
        check_encoder(encoder)
    if generator is not None:
        T5.check(generator)
    _gather_data(names, data, download)
    steps = _training_steps(names, data, encoder, jobs)
    if generator is not None:
        names.append(GENERATOR)
        steps += _generator_steps(generator)
    pending = {step.name for step in steps}
    yield from (model_folder(name) for name in names if name not in pending)
    if steps:
        _announce(steps)
    for step in steps:
        logger.info("Building the %s model", step.name)
        step.run()
        yield model_folder(step.name)
    if PARAPHRASER in names and built_model(GENERATOR) is None:
        logger.info(
            "For paraphrases with verbs, run this again with --generator t5-base (a 900 MB download)."
        )
