"""Running the real Moses: writing each call's config, tables and input, and reading its n-best lists."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from mtfeat.backends.base import DecoderSettings
from mtfeat.backends.escaping import EscapedSegment, unsafe_pattern
from mtfeat.backends.external import ProgramDecoder, Request, with_failed_parses
from mtfeat.backends.moses.config import call_config, require_decodable
from mtfeat.backends.moses.from_cdec import CdecInMoses, as_cdec, require_convertible
from mtfeat.backends.moses.output import parse_nbest, parse_segmentation, parse_trace
from mtfeat.backends.moses.pass_through import as_penalty, with_pass_through
from mtfeat.backends.moses.reordering import with_stored_reordering
from mtfeat.backends.moses.tables import PreparedTables, prepare_tables
from mtfeat.backends.moses.trees import parse_trees, takes_trees, with_trees
from mtfeat.config.base import Config
from mtfeat.config.cdec_ini import read_cdec_config
from mtfeat.config.convert_config import MosesEquivalent
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.moses_input import reads_trees, reads_xml
from mtfeat.config.segments import Segment
from mtfeat.errors import InputError
from mtfeat.nbest.nbest_list import KBest, with_derivations
from mtfeat.programs import Call, printed_lines
from mtfeat.text.marks import unmark
from mtfeat.textio import require_file, write_lines

# The words that Moses would not read as words.
_NONTERMINAL = r"^\[.*\]$"
_MARKUP = r"(?i:</?(seg|dlt|passthrough))"  # stripped from any input


@dataclass(frozen=True, kw_only=True)
class _MosesCall(Call):
    """One run of Moses, with what is needed to read its output."""

    tables: PreparedTables
    shard: Sequence[Segment]  # its sentences, which are the keys of `tables.per_sentence`
    trees: bool  # its n-best list has a tree for each hypothesis
    equivalent: MosesEquivalent | None  # if the user gave a cdec.ini: how to convert the features back


class MosesDecoder(ProgramDecoder):
    """The Moses program behind the decoder interface.

    `config` is a moses.ini, or a cdec.ini, whose grammars, weights and feature names are converted.
    """

    program_name = "moses"

    def __init__(self, config: Config, settings: DecoderSettings) -> None:
        super().__init__(config, settings)
        self._cdec = None
        if isinstance(config, MosesConfig):
            require_decodable(config)
            for path in config.language_model_files:  # not in `check`: an experiment may yet train them
                require_file(path)
            self._moses = config
        else:
            self._cdec = CdecInMoses(read_cdec_config(config), self.workspace, self.jobs)
            self._moses = self._cdec.moses

    @classmethod
    def check(cls, config: Config, settings: DecoderSettings) -> None:
        if isinstance(config, MosesConfig):
            require_decodable(config)
        else:
            require_convertible(read_cdec_config(config).for_call(files=False))

    def decodable(self, segments: Sequence[Segment], tagged: bool = False) -> dict[int, EscapedSegment]:
        self._moses = with_stored_reordering(self._moses, segments, self.workspace)
        return super().decodable(segments, tagged)

    def _unsafe_words(self, segment: Segment, line: int) -> re.Pattern[str]:
        factors = len(self._moses.sections.get("input-factors", ()))
        has_tags = reads_xml(self._moses.sections) or reads_trees(self._moses.sections)
        patterns = [_NONTERMINAL, "[<>]" if has_tags else _MARKUP]
        if self._moses.factor_delimiter != "|":
            return unsafe_pattern(*patterns, r"\|\|\|")
        if factors <= 1:
            return unsafe_pattern(*patterns, r"\|")
        for word in segment.words:
            parts = word.split("|")
            if len(parts) < factors or not all(parts) or unsafe_pattern(*patterns).search(word):
                raise InputError(
                    f"line {line} of the input has {word!r}, which is not {factors} plain factors. "
                    "Escape bars and brackets within a factor, as &#124; and &#91;"
                )
        return unsafe_pattern()  # only what is unsafe in any decoder

    def _calls(self, shards: Sequence[Sequence[Segment]], request: Request) -> list[Call]:
        segments = list(chain.from_iterable(shards))
        equivalent = None
        # `given` maps each segment to the one that Moses gets, which may name converted or further tables.
        if self._cdec:
            equivalent, given = self._cdec.convert(segments)
            config = equivalent.config.with_only_weights(equivalent.moses_weights(request.weights))
        else:
            config, given = with_pass_through(
                self._moses.with_only_weights(request.weights), segments, self.workspace
            )
        tables = prepare_tables(config, list(given.values()), self.tables, self.workspace)
        trees = request.tagged and takes_trees(config, segments)
        if trees:
            tables = with_trees(tables, self.workspace)
        calls: list[Call] = []
        for originals in shards:
            shard = [given[segment] for segment in originals]
            folder = self.workspace.new_call("moses")
            own = call_config(tables.shard_config(folder, shard), self.settings)
            own.write(folder / "moses.ini", name=self.workspace.plain_path)
            write_lines(folder / "input", (segment.line for segment in shard))
            arguments = self._arguments(folder, request, trees)
            calls.append(
                _MosesCall(arguments, folder, tables=tables, shard=shard, trees=trees, equivalent=equivalent)
            )
        return calls

    def _arguments(self, folder: Path, request: Request, trees: bool) -> list[str | Path]:
        arguments: list[str | Path] = [self.program, "-f", folder / "moses.ini"]
        arguments += ["-n-best-list", folder / "nbest", str(request.k)]
        if request.unique:
            arguments.append("distinct")
        if request.derivation and not self._moses.is_chart:
            arguments += ["-include-segmentation-in-n-best"]
        elif request.derivation:
            arguments += ["-n-best-trees"] if trees else ["-T", folder / "trace"]
        return arguments

    def _count_done(self, path: Path, data: bytes) -> int:
        return data.count(b"\n") if path.name == "output" else 0

    def _read(self, call: Call, segments: Sequence[Segment], request: Request) -> list[KBest | None]:
        assert isinstance(call, _MosesCall)
        best = printed_lines(call.output)
        lines = printed_lines(call.folder / "nbest")
        if best and not lines and not any(text.strip() for text in best):
            raise ValueError("it printed blank lines in place of translations")
        if len(best) != len(segments):
            raise ValueError(f"there are {len(best)} translations for {len(segments)} sentences")
        config = call.tables.config
        lists = [as_penalty(nbest, config) for nbest in parse_nbest(lines, config)]
        if call.equivalent:
            lists = [as_cdec(nbest, call.equivalent, request.weights) for nbest in lists]
        if request.derivation:
            lists = list(self._with_derivations(lists, lines, call))
        found = {nbest.id for nbest in lists}
        blank = {number for number, text in enumerate(best) if not text.strip()}
        return with_failed_parses(lists, blank - found if self._moses.is_chart else ())

    def _with_derivations(
        self, lists: Sequence[KBest], lines: Sequence[str], call: _MosesCall
    ) -> Iterator[KBest]:
        if any(nbest.id >= len(call.shard) for nbest in lists):
            raise ValueError("there is a list for an unknown id")
        if self._moses.is_chart and not call.trees:
            trees = parse_trace(printed_lines(call.folder / "trace"), [len(one.words) for one in call.shard])
            if any(nbest.id not in trees for nbest in lists):
                raise ValueError("a derivation is missing")
            yield from (replace(nbest, derivation=trees[nbest.id]) for nbest in lists)
            return
        rest = iter(lines)
        for nbest in lists:
            own_lines = [next(rest) for _ in nbest.texts]
            segment = call.shard[nbest.id]
            if self._moses.is_chart:
                yield with_derivations(nbest, parse_trees(own_lines, call.tables, segment))
            else:
                words = list(map(unmark, segment.words))
                yield with_derivations(nbest, [parse_segmentation(line, words) for line in own_lines])
