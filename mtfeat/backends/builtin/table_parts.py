"""The part of a table that the search needs for its input, kept for as long as it serves."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from mtfeat.config.segments import Segment
from mtfeat.rules.table_file import Sentences, TableFile
from mtfeat.textio import split_words

Model = TypeVar("Model")


class TablePart(Generic[Model]):
    """A grammar or a reordering model, made from all of a small table or what matches in a large one."""

    def __init__(self, file: TableFile, read: Callable[[TableFile, Sentences], Model]) -> None:
        self._file = file
        self._read = read
        self._model: Model | None = None
        self._is_whole = False
        self._sentences: set[str] = set()  # those that the model serves, unless it is whole

    def for_input(self, segments: Sequence[Segment]) -> Model:
        """Return a model that serves these segments. The file is read only if the last model does not."""
        sentences = {segment.text for segment in segments}
        if self._model is not None and (self._is_whole or sentences <= self._sentences):
            return self._model
        self._model = None  # first, so that one part is in memory at a time
        self._is_whole = not self._file.is_indexed
        self._sentences = sentences
        self._model = self._read(self._file, list(map(split_words, sentences)))
        return self._model
