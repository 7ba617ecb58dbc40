"""The keys under which earlier releases (format 1) cached the steps that prepare text and train models.

A key is a hash of a step's inputs, and those hold the keys of earlier steps. So the old keys are worked out
in order, each from today's inputs with the old keys put in. Two releases wrote format 1, and their keys
differ in places. They are called the *first* and the *later* release.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from mtfeat.cache import Step, as_recorded, digest
from mtfeat.composition.vectors import read_vectors
from mtfeat.corpus.vectors import EPOCHS, SUBSAMPLE, WORDS_NAME, is_collapsed
from mtfeat.text.languages import DOTTED_I, lowercase
from mtfeat.text.prepare import SPACED_BY_ZERO_WIDTH, Preparation
from mtfeat.text.tokenizing import departs_from_sacremoses
from mtfeat.textio import StrPath, read_blocks


class OldKeys:
    """A translator of today's inputs of a step into those that format 1 recorded."""

    def __init__(self, known: Mapping[str, str]) -> None:
        self.known = dict(known)  # each step's old key, by its key today

    def translate(self, inputs: object) -> Any:
        """Return inputs as JSON, with the old keys of the steps and products in them."""
        return self._translate(as_recorded(inputs))

    def _translate(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._translate(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self._translate(item) for item in value]
        if isinstance(value, str):
            step_key, slash, file_name = value.partition("/")
            return self.known.get(step_key, step_key) + slash + file_name
        return value

    def of_text_or_model(self, step: Step, existing: Container[str]) -> str:
        """Return the old key of a step that makes text or a model. `existing` has the old steps' keys."""
        if step.key not in self.known:
            *earlier, usual = self._candidates(step)
            self.known[step.key] = next((key for key in earlier if key in existing), usual)
        return self.known[step.key]

    def _candidates(self, step: Step) -> Iterator[str]:
        """Yield the keys that a step may have had. The last is the one that the later release would give."""
        inputs = self.translate(step.inputs)
        if step.kind == "prepare" and _was_prepared_wrongly(step):
            inputs["revision"] = 2  # the later release raised it only for such text
        elif step.kind == "model":
            # The first release did not record whether WordNet was installed.
            yield digest([step.kind, {name: value for name, value in inputs.items() if name != "wordnet"}])
            inputs["revision"] = 2
            yield digest([step.kind, {**inputs, "wordnet": not inputs["wordnet"]}])  # on another machine
        elif step.kind == "vectors":
            yield from self._with_fixed_defaults(step)
        yield digest([step.kind, inputs])

    def _with_fixed_defaults(self, step: Step) -> Iterator[str]:
        """Yield the key of vectors that were trained with fixed settings.

        The first release did not adapt its settings to the text. Its vectors stay if they are sound.
        """
        settings = step.inputs["settings"]
        subsample = SUBSAMPLE if settings.subsample is None else settings.subsample
        fixed = replace(settings, subsample=subsample, epochs=settings.epochs or EPOCHS)
        key = digest([step.kind, self.translate({**step.inputs, "settings": fixed})])
        words = step.cache.folder / f"{step.kind}-{key}" / "vectors" / WORDS_NAME
        if fixed != settings and words.exists() and not is_collapsed(read_vectors(words).matrix):
            yield key


def _was_prepared_wrongly(step: Step) -> bool:
    texts = step.inputs.get("texts") or [step.inputs["text"]]
    preparations = step.inputs.get("preparations") or [step.inputs["preparation"]]
    return any(map(first_release_erred, map(Path, texts), preparations))


def first_release_erred(path: StrPath, preparation: Preparation) -> bool:
    """Tell whether a text has characters that the first release prepared otherwise than today's."""
    language = preparation.language
    for _, block in read_blocks(path):
        text = unicodedata.normalize("NFC", block.decode()) if preparation.normalize else block.decode()
        if preparation.normalize and language in SPACED_BY_ZERO_WIDTH and "\u200b" in text:
            return True
        if preparation.tokenize and departs_from_sacremoses(text, language):
            return True
        if preparation.lowercase and language in DOTTED_I and lowercase(text, language) != text.lower():
            return True
    return False
