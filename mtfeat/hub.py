"""Pretrained models, which come from the Hugging Face hub at a pinned revision, or from a user's folder."""

from __future__ import annotations

import importlib
import os
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from mtfeat.errors import InputError, MtfeatError
from mtfeat.textio import StrPath


@dataclass(frozen=True)
class PretrainedModel:
    """A pretrained model. The `source` that its methods take is its name, or a folder with its files."""

    role: str  # "encoder" or "generator"; also the name of the pip extra that installs its `modules`
    name: str  # on the hub, as OWNER/MODEL
    revision: str  # a commit of the hub's repository
    files: tuple[str, ...]
    modules: tuple[str, ...]

    @property
    def short_name(self) -> str:
        return self.name.split("/")[1]

    @property
    def _folder_description(self) -> str:
        """The words with which a message asks for a local copy."""
        return f"a folder with its {', '.join(self.files[:-1])} and {self.files[-1]}"

    def library(self, module: str) -> ModuleType:
        """Import a module of the model's extra, or say how to install it."""
        try:
            return importlib.import_module(module)
        except ImportError:
            cure = f'Install it: pip install ".[{self.role}]"'
            raise InputError(f"the {self.role} needs an extra. {cure}") from None

    def is_on_hub(self, source: StrPath) -> bool:
        return os.fspath(source) in (self.name, self.short_name) and not Path(source).is_dir()

    def check(self, source: StrPath) -> None:
        """Fail now if a library is missing, or `source` is neither the model's name nor its folder."""
        for module in (*self.modules, "huggingface_hub"):
            self.library(module)
        if not (self.is_on_hub(source) or all((Path(source) / name).is_file() for name in self.files)):
            raise InputError(
                f"not the {self.role}. Give {self.short_name}, or {self._folder_description}.", source
            )

    def fetch(self, source: StrPath) -> list[Path]:
        """Return the path of each of the model's files. Those on the hub are downloaded once."""
        self.check(source)
        if not self.is_on_hub(source):
            return [Path(source) / name for name in self.files]
        hub = self.library("huggingface_hub")
        try:
            return [Path(hub.hf_hub_download(self.name, name, revision=self.revision)) for name in self.files]
        except Exception as error:  # the hub's HTTP library, and so its errors, change between versions
            cure = f"Try again, or give {self._folder_description}."
            raise MtfeatError(f"could not download {self.name} ({error}). {cure}") from None
