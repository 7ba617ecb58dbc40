"""The real Moses as a back end, phrase-based or chart."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mtfeat.backends.base import DecoderSettings, KBest
from mtfeat.backends.moses_cdec import CdecSystem, as_cdec
from mtfeat.backends.moses_config import call_config, read_config, untunable_names
from mtfeat.backends.moses_output import parse_nbest, parse_segmentation, parse_trace
from mtfeat.backends.moses_tables import place_tables
from mtfeat.backends.process import Call, printed_lines
from mtfeat.backends.program import ProgramDecoder, Request, untranslated
from mtfeat.backends.protect import traps
from mtfeat.errors import InputError
from mtfeat.systems.convert_config import MosesEquivalent
from mtfeat.systems.moses_ini import MosesConfig
from mtfeat.systems.segments import Segment, require_grammars
from mtfeat.systems.system import FileKind, file_kind
from mtfeat.systems.weights import Weights, read_weights, write_weights
from mtfeat.textio import StrPath, write_lines

_GAP = r"^\[.*\]$"
_MARKUP = r"(?i:</?(seg|dlt|passthrough))"  # stripped from any input


@dataclass(frozen=True, kw_only=True)
class _MosesCall(Call):
    config: MosesConfig
    equivalent: MosesEquivalent | None  # if the system is cdec's


class MosesDecoder(ProgramDecoder):
    """`config` is a moses.ini, or a cdec.ini, whose grammars, weights and feature names are converted."""

    program_name = "moses"

    def __init__(self, config: StrPath, settings: DecoderSettings | None = None) -> None:
        super().__init__(settings)
        self._cdec = None
        if file_kind(config) is FileKind.CDEC_INI:
            self._cdec = CdecSystem(config, self.workspace, self.jobs)
            self.config = self._cdec.moses
        else:
            self.config = read_config(config)
            self.weights_file_name = "moses.ini"
            self.untunable = untunable_names(self.config)

    def config_weights(self) -> dict[str, float] | None:
        return self._cdec.config_weights() if self._cdec else self.config.weights()

    def read_weights(self, path: StrPath | None) -> dict[str, float]:
        """From a moses.ini, or from `name value` lines. The config gives those that the file leaves out."""
        if self._cdec or path is None:
            return super().read_weights(path)
        is_ini = file_kind(path) is FileKind.MOSES_INI
        try:
            given = read_config(path, check_files=False).weights() if is_ini else read_weights(path)
            return self.config.with_weights(given).weights()
        except InputError as error:
            raise InputError(error.message, path, error.line) from None

    def write_weights(self, path: StrPath, weights: Weights) -> None:
        if self._cdec:
            write_weights(path, weights)
        else:
            self._weighted(self.config, weights).write(path)

    def is_sparse(self, feature: str) -> bool:
        return not self._cdec and all(
            feature not in function.dense_names for function in self.config.features
        )

    def _weighted(self, config: MosesConfig, weights: Weights) -> MosesConfig:
        """As with the other decoders, a feature without a weight has 0; the untunable keep the config's."""
        known = config.weights()
        zeros = {name: 0.0 for name in known if name not in self.untunable}
        return config.with_weights(
            {**zeros, **{name: w for name, w in weights.items() if w or name in known}}
        )

    def _require_rules(self, segments: Sequence[Segment]) -> None:
        if self._cdec:
            self._cdec.config.require_rules(segments)
        elif any(segment.grammars for segment in segments):  # they take the place of the config's table
            require_grammars(segments)

    def _traps(self, segment: Segment, line: int) -> re.Pattern[str]:
        factors = len(self.config.sections.get("input-factors", ()))
        has_trees = self.config.get("inputtype") == "3" and "</tree>" in segment.text
        if has_trees or (self.config.get("xml-input") or "pass-through") != "pass-through":
            return traps(_GAP)  # the markup is meant
        patterns = [_GAP, "[<>]" if self.config.get("inputtype") == "3" else _MARKUP]
        if factors <= 1:
            return traps(*patterns, r"\|")
        for word in segment.words:
            parts = word.split("|")
            if len(parts) < factors or not all(parts) or traps(*patterns).search(word):
                raise InputError(
                    f"line {line} of the input has {word!r}, which is not {factors} plain factors. "
                    "Escape bars and brackets within a factor, as &#124; and &#91;"
                )
        return traps()

    def _calls(self, shards: Sequence[Sequence[Segment]], request: Request) -> list[Call]:
        equivalent = None
        if self._cdec:
            equivalent, converted = self._cdec.convert([one for shard in shards for one in shard])
            shards = [[converted[one] for one in shard] for shard in shards]
            config = self._weighted(equivalent.config, equivalent.moses_weights(request.weights))
        else:
            config = self._weighted(self.config, request.weights)
        placement = place_tables(
            config, [one for shard in shards for one in shard], self.tables, self.workspace
        )
        calls: list[Call] = []
        for shard in shards:
            folder = self.workspace.new_call("moses")
            own = call_config(placement.shard_config(folder, shard, self.workspace), self.settings)
            own.write(folder / "moses.ini")
            write_lines(folder / "input", (segment.text for segment in shard))
            calls.append(
                _MosesCall(self._arguments(folder, request), folder, config=own, equivalent=equivalent)
            )
        return calls

    def _arguments(self, folder: Path, request: Request) -> list[str | Path]:
        arguments: list[str | Path] = [self.program, "-f", folder / "moses.ini"]
        arguments += ["-n-best-list", folder / "nbest", str(request.k), *["distinct"] * request.unique]
        if request.derivation:
            arguments += (
                ["-T", folder / "trace"] if self.config.is_chart else ["-include-segmentation-in-n-best"]
            )
        return arguments

    def _count_done(self, path: Path, data: bytes) -> int:
        return data.count(b"\n") if path.name == "output" else 0

    def _read(self, call: Call, segments: Sequence[Segment], request: Request) -> list[KBest]:
        assert isinstance(call, _MosesCall)
        best, lines = printed_lines(call.output), printed_lines(call.folder / "nbest")
        if best and not lines and not any(text.strip() for text in best):
            raise ValueError("it printed blank lines in place of translations")
        if len(best) != len(segments):
            raise ValueError(f"there are {len(best)} translations for {len(segments)} sentences")
        lists = list(parse_nbest(lines, call.config))
        if call.equivalent:
            lists = [as_cdec(kbest, call.equivalent, request.weights) for kbest in lists]
        if request.derivation:
            lists = self._with_derivations(lists, lines, call, segments)
        found = {kbest.id for kbest in lists}
        for number, text in enumerate(best):
            if self.config.is_chart and not text.strip() and number not in found:  # no parse
                lists.insert(number, untranslated(number))
        return lists

    def _with_derivations(
        self, lists: Sequence[KBest], lines: Sequence[str], call: Call, segments: Sequence[Segment]
    ) -> list[KBest]:
        if self.config.is_chart:
            trees = parse_trace(printed_lines(call.folder / "trace"), [len(one.words) for one in segments])
        else:
            firsts = {int(line.partition(" ")[0]): line for line in reversed(lines)}
            trees = {
                i: parse_segmentation(firsts[i], one.words) for i, one in enumerate(segments) if i in firsts
            }
        if any(kbest.id not in trees for kbest in lists):
            raise ValueError("a derivation is missing")
        return [replace(kbest, derivation=trees[kbest.id]) for kbest in lists]
