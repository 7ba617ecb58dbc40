"""What the cdec and Moses back ends share: escaping the input, dividing it, and checking the output.

Both programs can fail with exit status 0, so the lists are counted, their ids checked and every line parsed.
"""

from __future__ import annotations

import logging
import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

from mtfeat import progress
from mtfeat.backends.base import MAX_K, Decoder, DecoderSettings, no_parse_error, refuse_long_sentences
from mtfeat.backends.clean_tables import CleanTables
from mtfeat.backends.escaping import EscapedSegment, escape_segment
from mtfeat.backends.rule_tags import tags, with_indices
from mtfeat.backends.workspace import Workspace
from mtfeat.config.base import Config
from mtfeat.config.description import UnknownWords
from mtfeat.config.segments import Segment
from mtfeat.config.weights import Weights
from mtfeat.errors import InputError
from mtfeat.lm.loading import refuse_mapped_model
from mtfeat.nbest.nbest_list import KBest, untranslated, with_derivations
from mtfeat.parallel import job_count, map_threads
from mtfeat.programs import Call, find_program, run_calls
from mtfeat.textio import write_bytes

logger = logging.getLogger(__name__)

_SHOWN_LINES = 5  # in a warning


@dataclass(frozen=True)
class Request:
    """The arguments of one call of `decode`."""

    weights: Weights
    k: int
    unique: bool
    derivation: bool
    tagged: bool  # every hypothesis needs its derivation, so the rules get tags; see `rule_tags`


class ProgramDecoder(Decoder):
    """A decoder that is another program.

    The input is divided into a shard for each job. Each shard is one call, and numbers its sentences from 0.
    """

    program_name: ClassVar[str]
    workspace: Workspace

    def __init__(self, config: Config, settings: DecoderSettings) -> None:
        super().__init__(config, settings)
        for path in config.language_model_files:
            refuse_mapped_model(path, self.program_name)
        self.jobs = job_count(self.settings.jobs)
        self.program = find_program(self.program_name, self.settings.program, "--program (program)")
        self.workspace = Workspace(self.settings.workdir)
        self.tables = CleanTables(self.workspace, self.jobs)
        self._warned: set[str] = set()

    @abstractmethod
    def _unsafe_words(self, segment: Segment, line: int) -> re.Pattern[str]:
        """Return a pattern for the words of this sentence that the program would misread."""

    @abstractmethod
    def _calls(self, shards: Sequence[Sequence[Segment]], request: Request) -> list[Call]:
        """Check the tables and write each shard's files, with its sentences numbered from 0."""

    @abstractmethod
    def _count_done(self, path: Path, data: bytes) -> int:
        """Count the sentences that this piece of the output or log accounts for."""

    @abstractmethod
    def _read(self, call: Call, segments: Sequence[Segment], request: Request) -> list[KBest | None]:
        """Read one shard's lists, with None where the program says that it found no parse.

        Raise ValueError for output that makes no sense.
        """

    def decode(
        self,
        segments: Sequence[Segment],
        weights: Weights,
        *,
        k: int = 1,
        unique: bool = False,
        derivation: bool = False,
    ) -> Iterator[KBest]:
        if not 1 <= k <= MAX_K:
            raise InputError(f"k is {k}. Give 1 to {MAX_K:,}.")
        tagged = derivation and k > 1 and all(segment.stored for segment in segments)
        segments = self.config.read_input(segments)
        sent = self.decodable(segments, tagged)
        request = Request(weights, k, unique, derivation, tagged)
        found = self._run([item.segment for item in sent.values()], request)
        lists = {}
        for index, parsed in zip(sent, found, strict=True):
            if parsed is None:
                raise no_parse_error(self.config, segments[index], index + 1)
            lists[index] = parsed
        for index, segment in enumerate(segments):
            nbest = lists.pop(index, None) or untranslated(index)
            texts = [sent[index].restore(text) for text in nbest.texts] if index in sent else nbest.texts
            if derivation and nbest.derivation is None:
                nbest = with_derivations(nbest, [()])
            elif tagged and segment.stored:
                nbest = with_indices(nbest, segment.stored.rules(), segment.words)
            yield replace(nbest, id=segment.id, texts=texts)

    def decodable(self, segments: Sequence[Segment], tagged: bool = False) -> dict[int, EscapedSegment]:
        """Return the sentences that go to the program, escaped, by their index. Empty ones are left out."""
        segments = list(
            map_threads(lambda segment: self._with_grammar_file(segment, tagged), segments, self.jobs)
        )
        self.config.require_rules(segments)
        refuse_long_sentences(segments)
        sent = {
            index: escape_segment(segment, self._unsafe_words(segment, index + 1))
            for index, segment in enumerate(segments)
            if segment.words
        }
        changed = [index + 1 for index, item in sent.items() if item.escapes]
        if changed:
            word, escaped = next(iter(sent[changed[0] - 1].escapes.items()))
            self._warn(
                f"line {changed[0]} of the input has the word {word!r}, which {self.program_name} would "
                f"misread, so it is decoded as {escaped} and then put back ({_describe_lines(changed)}). "
                "Escape such words in all your text, as mtfeat prepare does."
            )
        return sent

    def _with_grammar_file(self, segment: Segment, tagged: bool) -> Segment:
        """Return the segment with its stored rules and their columns written as a grammar file."""
        stored = segment.stored
        if stored is None:
            return segment

        def write(path: Path) -> None:
            with write_bytes(path) as stream:
                stream.write(stored.text([tags(stored)] if tagged else []))

        sources = [Path(stored.store.file), *(column.path for column in stored.columns)]
        file = self.workspace.derived(sources, "grammar.gz", write, [stored.sentence, tagged])
        return replace(segment, text=stored.marked_sentence() or segment.text, grammars=(file,), stored=None)

    def _run(self, segments: Sequence[Segment], request: Request) -> list[KBest | None]:
        if not segments:
            return []
        count = min(self.jobs, len(segments))
        # Dealing the sentences out by length gives the shards about equal work.
        order = sorted(range(len(segments)), key=lambda index: -len(segments[index].text))
        shard_indices = [sorted(order[shard::count]) for shard in range(count)]
        shards = []
        for indices in shard_indices:
            shards.append([segments[index] for index in indices])
        calls = self._calls(shards, request)
        with progress.task(f"Decoding with {self.program_name}", len(segments)) as advance:
            run_calls(calls, self.settings.timeout, lambda path, data: advance(self._count_done(path, data)))
        lists: dict[int, KBest | None] = {}
        for call, shard, indices in zip(calls, shards, shard_indices, strict=True):
            lists.update(zip(indices, self._checked(call, shard, request), strict=True))
        drops_words = self.config.description.unknown_words is UnknownWords.DROP
        if not drops_words and all(nbest is not None and not nbest.texts[0] for nbest in lists.values()):
            raise calls[0].error("gave only empty translations. Check its grammars and pass-through rules.")
        for call in calls:
            _remove_output(call.folder)
        return [lists[index] for index in range(len(segments))]

    def _checked(self, call: Call, shard: Sequence[Segment], request: Request) -> list[KBest | None]:
        try:
            lists = self._read(call, shard, request)
            if len(lists) != len(shard):
                raise ValueError(f"there are {len(lists)} translations for {len(shard)} sentences")
            for number, nbest in enumerate(lists):
                if nbest is not None and nbest.id != number:
                    raise ValueError(f"the id {nbest.id} stands where {number} should")
        except ValueError as problem:
            raise call.error(f"ended normally, but its output is wrong: {problem}.") from None
        return lists

    def _warn(self, message: str) -> None:
        if message not in self._warned:  # tuning decodes the same input many times
            self._warned.add(message)
            logger.warning("%s", message)

    def close(self) -> None:
        self.workspace.close()


def with_failed_parses(lists: Sequence[KBest], failed: Iterable[int]) -> list[KBest | None]:
    """Put None among a shard's lists at the number of each sentence that has no parse."""
    aligned: list[KBest | None] = list(lists)
    for number in sorted(failed):
        aligned.insert(number, None)
    return aligned


def _describe_lines(numbers: Sequence[int]) -> str:
    shown = ", ".join(map(str, numbers[:_SHOWN_LINES]))
    if len(numbers) > _SHOWN_LINES:
        shown += ", ..."
    return f"line {shown}" if len(numbers) == 1 else f"{len(numbers)} lines: {shown}"


def _remove_output(folder: Path) -> None:
    """Delete what a call printed. It has been read by now, and its command would print it again."""
    for path in [folder / "output", folder / "nbest", folder / "trace", *folder.glob("derivs.*")]:
        path.unlink(missing_ok=True)
