"""The files that a feature depends on: those that its settings name, and those that it reads by itself."""

from __future__ import annotations

import inspect
import logging
import os
import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from mtfeat.annotation.feature import Feature
from mtfeat.annotation.keys import map_strings, names_path
from mtfeat.annotation.registry import create_feature
from mtfeat.annotation.user_code import code_of
from mtfeat.errors import InputError
from mtfeat.experiment.data_files import DataFiles
from mtfeat.experiment.texts import PlanContext

logger = logging.getLogger(__name__)

_PATH_NAME = re.compile(r"(^|_)(file(name)?|path)s?$")


def _takes_path(kind: type[Feature], key: str) -> bool:
    parameter = inspect.signature(kind.__init__).parameters.get(key)
    return bool(_PATH_NAME.search(key) or (parameter and "Path" in str(parameter.annotation)))


class FeatureFiles:
    """A setting with a dot or a slash that names a file beside the experiment becomes its full path. A mere
    word does so only if the feature takes it for a file."""

    def __init__(self, kind: type[Feature], settings: Mapping[str, Any], context: PlanContext) -> None:
        self._cache, self._home = context.cache, context.document.folder
        self.named: list[Path] = []
        self._namesakes: dict[str, Path] = {}
        self.located = {
            key: map_strings(partial(self._locate, is_path=_takes_path(kind, key)), value)
            for key, value in settings.items()
        }
        namesakes = self._namesakes.values()
        self.data = [DataFiles(code, self._cache, self._home, namesakes) for code in code_of(kind)]
        for path in (path for each in self.data for path in each.code.helpers):
            self._cache.watch(path)
        self.edited = {name: now for each in self.data for name, now in each.edited.items()}

    @property
    def paths(self) -> list[Path]:
        """All of the user's files that it is known to need."""
        own = (path for each in self.data for path in (each.code.path, *each.code.helpers, *each.paths))
        return [path for path in dict.fromkeys([*self.named, *own]) if path.exists()]

    def _locate(self, text: str, is_path: bool) -> str:
        is_file = os.path.isfile(os.path.join(self._home, text))  # noqa: PTH113, PTH118 - any text will do
        if names_path(text, self._home) or (is_file and is_path):
            self.named.append(self._home / text)
            self._cache.watch(self._home / text)
            return str(self._home / text)
        if is_file:
            self._namesakes[text] = self._home / text
        elif names_path(f"{text}/", self._home):
            logger.warning(
                'if the setting "%s" means the folder, write "%s/", so that edits count.', text, text
            )
        return text

    def create(self, kind: type[Feature], supplied: Mapping[str, Any]) -> Feature:
        """The feature, with `supplied` beside its own settings."""
        try:
            feature = create_feature(kind, **self.located, **supplied)
            read = {path for each in self.data for path in each.code.data}
            opened = [word for word, path in self._namesakes.items() if path in read]
            if not opened:
                return feature
        except InputError as error:
            cause = error.__cause__ or error
            opened = [word for word in self._namesakes if word in re.findall(r"[\w-]+", str(cause))]
            if not opened or not isinstance(cause, OSError | InputError):
                raise
        for word in opened:
            del self._namesakes[word]
        self.located = map_strings(
            lambda text: self._locate(text, True) if text in opened else text, self.located
        )
        return self.create(kind, supplied)
