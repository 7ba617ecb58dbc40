"""mtfeat tune"""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mtfeat.cli import options

if TYPE_CHECKING:
    from mtfeat.tuning.result import TuningResult

app = typer.Typer()

_TUNER_HELP = "mira, mert, pro or expected-bleu; or a decoder's own: cdec-mira, moses-kbmira, moses-mert."


def _names(values: list[str] | None) -> list[str]:
    return [name.strip() for value in values or [] for name in value.split(",") if name.strip()]


def _show(result: TuningResult, weights_file: Path, as_json: bool) -> None:
    if as_json:
        keys = ("bleu", "curve", "best_iteration", "stopped", "weights")
        print(json.dumps({key: getattr(result, key) for key in keys} | {"weights_file": str(weights_file)}))
        return
    print("iteration   BLEU  length ratio  hypotheses")
    for number, row in enumerate(result.iterations):
        mark = "  best" if number == result.best_iteration else ""
        print(f"{number:9}  {row.bleu:5.2f}  {row.length_ratio:12.3f}  {row.pooled:10,}{mark}")
    print(f"Dev BLEU {result.curve[0]:.2f} -> {result.bleu:.2f}; {result.stopped}. Weights: {weights_file}")


@app.command()
def tune(
    config: options.Config,
    input: options.DecoderInput,
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the weights and logs.")],
    references: Annotated[
        list[Path] | None,
        typer.Option("--ref", help="References; repeat for several. [default: those after ||| in the input]"),
    ] = None,
    weights: options.WeightsFile = None,
    tuner: Annotated[str, typer.Option(metavar="NAME", help=_TUNER_HELP)] = "mira",
    seed: options.Seed = 1,
    iterations: Annotated[int, typer.Option(help="The most iterations.")] = 10,
    patience: Annotated[int, typer.Option(help="Stop after so many iterations without a gain.")] = 3,
    k: Annotated[int, typer.Option("-k", help="Translations of each sentence in each iteration.")] = 100,
    step: Annotated[float | None, typer.Option(help="How far an iteration moves; see the docs.")] = None,
    restarts: Annotated[int | None, typer.Option(help="MERT's random restarts. [default: 20]")] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME,...", help="Tune just these. [default: all features]")
    ] = None,
    fix: Annotated[list[str] | None, typer.Option(metavar="NAME,...", help="Keep these weights.")] = None,
    require: Annotated[
        list[str] | None, typer.Option(metavar="NAME,...", help="Stop unless these reach the decoder.")
    ] = None,
    tokenize: Annotated[str, typer.Option(help="sacrebleu's tokenizer for BLEU.")] = "none",
    lowercase: Annotated[bool, typer.Option("--lowercase", help="Ignore case in BLEU.")] = False,
    decoder: options.DecoderName = "builtin",
    pop_limit: options.PopLimit = None,
    rule_limit: options.RuleLimit = None,
    program: options.Program = None,
    tuner_program: Annotated[
        str | None, typer.Option(help="kbest_cut_mira, kbmira or mert, where it is not on PATH.")
    ] = None,
    timeout: options.Timeout = None,
    logs: Annotated[
        Path | None, typer.Option(help="Keep the files of each call to cdec or Moses here.")
    ] = None,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Tune feature weights for BLEU on a dev set."""
    from mtfeat.backends import open_decoder
    from mtfeat.backends.base import DecoderSettings
    from mtfeat.config.rule_files import decoder_files
    from mtfeat.errors import InputError, unknown_name
    from mtfeat.textio import refuse_overwrite
    from mtfeat.tuning import loop
    from mtfeat.tuning.dev_set import read_dev_set

    settings = loop.TuningSettings(
        tuner, seed, iterations, patience, k, step, restarts, tuner_program, tokenize, lowercase
    )
    segments, lines = read_dev_set(input, references or [])
    refuse_overwrite(output, [weights, input, logs, *(references or []), *decoder_files(config, segments)])
    chosen = DecoderSettings(
        pop_limit=pop_limit,
        rule_limit=rule_limit,
        jobs=jobs,
        program=program,
        timeout=timeout,
        workdir=logs,
    )
    with open_decoder(decoder, config, chosen) as opened:
        start = opened.read_weights(weights)
        tuned, fixed, added = _names(only) or None, _names(fix), _names(require)
        for name in fixed:
            if name not in start:
                raise InputError(unknown_name("weight", name, start))
        result = loop.tune(
            opened, segments, lines, start, output, settings, tuned=tuned, fixed=fixed, added=added, jobs=jobs
        )
        _show(result, output / opened.config.weights_file_name, as_json)
