"""Calling cdec, and its tuner kbest_cut_mira."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from mtfeat.annotation.history import SuppliedModel
from mtfeat.backends.base import DecoderSettings, OnlinePass
from mtfeat.backends.cdec.class_models import class_model_option, obstacle_in_cdec
from mtfeat.backends.cdec.output import failed_parses, parse_derivations
from mtfeat.backends.cdec.pass_through import pass_through_files
from mtfeat.backends.escaping import EscapedSegment, unsafe_pattern
from mtfeat.backends.external import ProgramDecoder, Request, with_failed_parses
from mtfeat.config.base import Config
from mtfeat.config.cdec_ini import CdecConfig, read_cdec_config
from mtfeat.config.cdec_syntax import Option
from mtfeat.config.segments import Segment, format_segment
from mtfeat.config.weights import Weights, read_weights, write_weights
from mtfeat.errors import InputError
from mtfeat.nbest.lines import parse_kbest
from mtfeat.nbest.nbest_list import KBest, with_derivations
from mtfeat.programs import Call, printed_lines, run_calls
from mtfeat.rules.rule import Rule, read_rules
from mtfeat.rules.table import Layout
from mtfeat.text.marks import unmark
from mtfeat.textio import write_lines

# To cdec a bracketed word is a nonterminal, ||| starts a reference, </seg ends the sentence, and (((' starts
# a lattice.
UNSAFE_WORDS = unsafe_pattern(r"^\[.+\]$", r"\|\|\|", r"(?i:</seg)", r"^\(\(\('")
# As mira.py runs it: passive-aggressive steps, hope and fear by score and gain, BLEU in a pseudo-document.
_MIRA_OPTIONS = ["-m", "IBM_BLEU", "-o", "2", "-p", "0", "-h", "1", "-f", "1", "-u", "-e"]
_MIRA_STEP = 0.001


def keep_columns(rule: Rule, request: OnlinePass) -> str:
    """Write a rule with only the features that are tuned. Unnamed values are named PhraseModel_k."""
    scores = rule.scores
    tuned = scores if request.names is None else request.names
    kept = set(tuned) - set(request.held)
    label, source, target, _, alignment = rule.fields[:5]
    features = " ".join(f"{name}={value!r}" for name, value in scores.items() if name in kept)
    return " ||| ".join(field.strip(" \t") for field in (label, source, target, features, alignment))


class CdecDecoder(ProgramDecoder):
    """The cdec program behind the decoder interface."""

    program_name = "cdec"
    online_tuner = "cdec-mira"
    config: CdecConfig

    def __init__(self, config: Config, settings: DecoderSettings) -> None:
        super().__init__(read_cdec_config(config), settings)
        if settings.rule_limit or self.config.rule_limit:
            raise InputError("cdec has no rule_limit (--rule-limit). Leave it out, or use another decoder.")
        self._call_config = self.config.for_call().with_search(settings.pop_limit, None)
        self._class_models: list[Option] = []  # for the sentences that are being decoded

    @classmethod
    def check(cls, config: Config, settings: DecoderSettings) -> None:
        read_cdec_config(config).for_call(files=False)

    @classmethod
    def obstacle_to(cls, supplied: SuppliedModel) -> str | None:
        return obstacle_in_cdec(supplied)

    def decodable(self, segments: Sequence[Segment], tagged: bool = False) -> dict[int, EscapedSegment]:
        sent = super().decodable(segments, tagged)
        stores = list(dict.fromkeys(segment.stored.store for segment in segments if segment.stored))
        words = {unmark(word) for item in sent.values() for word in item.segment.words}
        models = self.settings.history_models
        self._class_models = [class_model_option(each, stores, words, self.workspace) for each in models]
        return sent

    def _unsafe_words(self, segment: Segment, line: int) -> re.Pattern[str]:
        return UNSAFE_WORDS

    def write_files(
        self,
        folder: Path,
        segments: Sequence[Segment],
        weights: Weights,
        rewrite: Callable[[Path], Path] = lambda grammar: grammar,
    ) -> list[str | Path]:
        """Write a call's config, weights and input, and return the arguments that name the first two."""
        self.tables.prepare(self.config.grammars_for(segments), Layout())

        def name(grammar: Path) -> Path:
            return self.workspace.plain_path(rewrite(self.tables[grammar]))

        config, pass_through = pass_through_files(self._call_config, segments, self.workspace)
        config = config.with_values("grammar", [str(name(path)) for path in self.config.grammars])
        config = replace(config, options=(*config.options, *self._class_models))
        config.write(folder / "cdec.ini", name=self.workspace.plain_path)
        write_weights(folder / "weights", {"Glue": 0.0, **weights})  # cdec aborts on a file under 5 bytes
        lines = []
        for index, segment in enumerate(segments):
            grammars = (*map(name, segment.grammars), *map(self.workspace.plain_path, pass_through[index]))
            lines.append(format_segment(replace(segment, id=index, grammars=grammars)))
        write_lines(folder / "input", lines)
        return ["-c", folder / "cdec.ini", "-w", folder / "weights"]

    def tune_online(self, weights: Weights, request: OnlinePass) -> dict[str, float]:
        """Run kbest_cut_mira. It ignores its own seed, so runs differ by the order of the sentences."""

        def tuned_columns(grammar: Path) -> Path:
            """Return the grammar without untuned columns, since the program tunes all that it sees."""
            if request.names is None and not request.held:
                return grammar
            rules = (keep_columns(rule, request) for rule in read_rules(grammar, Layout()))
            choice = [request.names, request.held]
            return self.workspace.derived([grammar], "columns.gz", lambda p: write_lines(p, rules), choice)

        sent = self.decodable(request.segments)
        order = [index for index in request.order if index in sent]
        folder = self.workspace.new_call("cdec-mira")
        files = self.write_files(folder, [sent[index].segment for index in order], weights, tuned_columns)
        arguments = [request.program, *files, *_MIRA_OPTIONS]
        for number, lines in enumerate(request.references):
            write_lines(folder / f"reference.{number}", (lines[index] for index in order))
            arguments += ["-r", folder / f"reference.{number}"]
        size = str(request.k)
        arguments += ["-k", size, "-b", size]  # of the n-best lists, and of the hope and fear lists
        arguments += ["-C", str(request.step or _MIRA_STEP)]
        arguments += ["-O", folder, "-D", folder]  # where the weights and the lists are written
        call = Call(arguments, folder)
        run_calls([call], self.settings.timeout)
        return _final_weights(call, len(order))

    def _calls(self, shards: Sequence[Sequence[Segment]], request: Request) -> list[Call]:
        return [self._call(self.workspace.new_call("cdec"), shard, request) for shard in shards]

    def _call(self, folder: Path, segments: Sequence[Segment], request: Request) -> Call:
        # Not --quiet: the log tells a failed parse from a lost line, and shows that cdec is alive.
        arguments = [self.program, *self.write_files(folder, segments, request.weights), "-k", str(request.k)]
        if request.unique:
            arguments.append("-r")
        if request.derivation:
            arguments += ["--show_derivations", folder]
        return Call(arguments, folder)

    def _count_done(self, path: Path, data: bytes) -> int:
        return data.count(b"INPUT:") if path.name == "log" else 0

    def _read(self, call: Call, segments: Sequence[Segment], request: Request) -> list[KBest | None]:
        lines = printed_lines(call.output)
        failed = failed_parses(call.log.read_bytes())
        if lines.count("") > len(failed):
            raise ValueError("it printed blank lines in place of translations")
        lists = list(parse_kbest([line for line in lines if line]))
        if request.derivation:
            trees = [parse_derivations(printed_lines(call.folder / f"derivs.{nbest.id}")) for nbest in lists]
            lists = list(map(with_derivations, lists, trees))
        return with_failed_parses(lists, failed)


def _final_weights(call: Call, sentences: int) -> dict[str, float]:
    """Read the weights that kbest_cut_mira wrote, after checking that it went through all sentences."""
    files = [path for path in call.folder.glob("weights.mira-pass*.gz") if "avg" not in path.name]
    printed = len(printed_lines(call.output))
    if printed != sentences or len(files) != 1:
        raise call.error(
            f"ended normally, but with {printed} of {sentences} lines and {len(files)} weight files."
        )
    try:
        return read_weights(files[0])
    except InputError as error:
        raise call.error(f"wrote unusable weights ({error.message}).") from None
