"""Features that need the training corpus: training them as a cached step, and loading what they learned."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from mtfeat import saved
from mtfeat.annotation.feature_errors import running_feature
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.cache import Cache, Product, as_recorded
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.errors import InputError
from mtfeat.mapped_files import map_array
from mtfeat.textio import StrPath, write_text

KIND = "trained feature"
FORMAT = 1
_VALUES = "values.json"  # what `train` returned, but for the arrays, which are 0.npy, 1.npy, ...
_LEARNED = "learned"  # the subfolder of a training step that holds these files


def corpus_inputs(spec: FeatureSpec, cache: Cache) -> dict[str, Any]:
    """Return the part of a cache key that stands for a feature's training corpus and its phrase counts."""
    corpus = spec.corpus
    assert corpus is not None

    def by_content(path: StrPath | None) -> Product | None:
        return path if path is None or isinstance(path, Product) else cache.given(Path(path))

    counts = [corpus.settings.max_span, corpus.settings.samples]
    inputs = {"bitext": list(map(by_content, corpus.paths)), "counts": counts}
    if spec.may_read_side_data:
        # Side data is each sentence pair's label and line number. Giving only the files' keys spares
        # running the step that makes them, for a feature that never opens them.
        return {**inputs, "side data": as_recorded(list(map(by_content, corpus.side_paths)))}
    return inputs


def with_corpus(
    spec: FeatureSpec, corpus: TrainingCorpus, cache: Cache, *, for_cdec: bool = False
) -> FeatureSpec:
    """Give a feature its training corpus. If it is trained, that becomes a step of the cache.

    With `for_cdec`, its n-gram models are written as ARPA text.
    """
    if not spec.declarations.needs_corpus:
        return spec
    spec = replace(spec, corpus=corpus, instance=spec.feature if spec.is_ready else None)
    if not spec.is_trained:
        return spec

    def make(folder: Path) -> None:
        _train(trained, corpus, folder / _LEARNED, for_cdec)

    inputs = {**corpus_inputs(spec, cache), "feature": spec.identity(cache), **spec.volatile_inputs}
    if for_cdec and spec.has_history:
        inputs["models for"] = "cdec"
    step = cache.step("train", f"Training {spec.name}", inputs, make, volatile=spec.is_volatile)
    trained = replace(spec, learned=step.file(_LEARNED))
    return trained


def with_corpus_cached(spec: FeatureSpec, corpus: TrainingCorpus, scratch: Cache) -> FeatureSpec:
    """Call `with_corpus` for a command that has no run folder.

    Training is kept in the user's cache, or only in `scratch` if the feature is volatile.
    """
    if spec.is_volatile:  # feature objects may differ in ways that no key shows
        return with_corpus(spec, corpus, scratch.apart())
    return with_corpus(spec, corpus, Cache(saved.cache_folder() / "features", is_verbose=True))


def start_feature(spec: FeatureSpec, has_sentences: bool, has_tags: bool) -> None:
    """Hand a feature its corpus and what it learned, and call `begin`.

    Do this before worker processes start, so that they share what is read.
    """
    feature = spec.feature
    if feature.needs_corpus:
        if spec.corpus is not None:
            feature.corpus = spec.corpus
        if spec.learned is not None:
            feature.learned = load_learned(spec.learned)
        elif spec.corpus is not None:
            spec.corpus.load()
        else:
            raise InputError(f"{spec.name} needs the training corpus. Give --train SOURCE TARGET ALIGNMENT.")
    with running_feature(spec.kind.__name__):
        feature.begin(has_sentences, has_tags)


def _train(spec: FeatureSpec, corpus: TrainingCorpus, output: Path, for_cdec: bool) -> None:
    name = spec.kind.__name__
    spec.feature.corpus = corpus
    with running_feature(name):
        learned = spec.feature.train(corpus)
    if not isinstance(learned, Mapping):
        message = f"the feature {name}: train returned {learned!r:.60}. Return a dict of what it learned."
        raise InputError(message)
    arrays = [key for key, value in learned.items() if _is_plain_array(value)]
    values = {key: None if key in arrays else value for key, value in learned.items()}
    try:
        _require_text_keys(values)
        text = json.dumps(values, default=_python_number)
    except TypeError as error:
        raise InputError(
            f"the feature {name}: what train returned cannot be saved: {error}. Give a dict of NumPy arrays "
            "of numbers, and of what JSON holds: numbers, text, lists, and dicts whose keys are text."
        ) from None
    with saved.new_folder(output, KIND) as folder:
        write_text(folder / _VALUES, text)
        for number, key in enumerate(arrays):
            np.save(folder / f"{number}.npy", learned[key], allow_pickle=False)
        if spec.has_history:
            spec.feature.learned = {**json.loads(text), **{key: learned[key] for key in arrays}}
            _train_history_models(spec, corpus, folder, for_cdec)
        saved.write_manifest(folder, KIND, FORMAT, {"feature": name, "arrays": arrays})


def _train_history_models(spec: FeatureSpec, corpus: TrainingCorpus, folder: Path, for_cdec: bool) -> None:
    with running_feature(spec.kind.__name__):
        spec.feature.begin(True, False)  # its functions may rely on what that sets up
    for supplied in spec.history_models:
        supplied.model.train(corpus, supplied.file_in(folder, for_cdec=for_cdec))


def learned_checksum(path: StrPath) -> int:
    """Return a checksum of all that a feature learned."""
    return saved.read_manifest(path, KIND, FORMAT)["checksum"]


def load_learned(path: StrPath) -> dict[str, Any]:
    """Read what `train` returned. The arrays are mapped read-only, so worker processes share them."""
    folder = Path(path)
    manifest = saved.read_manifest(folder, KIND, FORMAT)
    try:
        learned: dict[str, Any] = json.loads((folder / _VALUES).read_bytes())
        for number, key in enumerate(manifest["arrays"]):
            learned[key] = map_array(folder / f"{number}.npy")
    except (OSError, ValueError, EOFError) as error:
        raise InputError(f"is damaged ({error}). Copy or make it again.", folder) from None
    return learned


def _is_plain_array(value: object) -> bool:
    return isinstance(value, np.ndarray) and not value.dtype.hasobject


def _python_number(value: object) -> object:
    if isinstance(value, np.number | np.bool_):
        return value.item()
    raise TypeError(f"it holds a {type(value).__name__}")


def _require_text_keys(value: object) -> None:
    """Refuse keys that are not text.

    JSON would turn a number into text, and the feature would then look for it in vain.
    """
    if isinstance(value, Mapping):
        for key, item in value.items():
            if not isinstance(key, str):
                raise TypeError(f"it has the key {key!r:.40}")
            _require_text_keys(item)
    elif isinstance(value, list | tuple):
        for item in value:
            _require_text_keys(item)
