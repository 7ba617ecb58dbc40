"""The command `mtfeat tune`, which tunes a decoder's weights on a dev set."""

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
_STEP_HELP = (
    "How far an iteration moves. For mira and cdec-mira, the cap C (0.001); for moses-kbmira too (0.01). For "
    "pro, the share of the way to the fitted weights (0.3). For expected-bleu, it divides the L2 penalty (1)."
)


def _names(values: list[str] | None) -> list[str]:
    """Return the features of an option that may be repeated, and may hold several with commas between."""
    return [name.strip() for value in values or [] for name in value.split(",") if name.strip()]


def _show(result: TuningResult, weights_file: Path, as_json: bool) -> None:
    from mtfeat.text_table import table_lines

    if as_json:
        keys = ("bleu", "curve", "best_iteration", "stopped", "weights")
        print(json.dumps({key: getattr(result, key) for key in keys} | {"weights_file": str(weights_file)}))
        return
    rows = [["iteration", "BLEU", "length ratio", "hypotheses", ""]]
    for number, row in enumerate(result.iterations):
        note = "best" if number == result.best_iteration else ""
        rows.append([str(number), f"{row.bleu:.2f}", f"{row.length_ratio:.3f}", f"{row.pooled:,}", note])
    print(*table_lines(rows), sep="\n")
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
    step: Annotated[float | None, typer.Option(help=_STEP_HELP)] = None,
    restarts: Annotated[int | None, typer.Option(help="MERT's random restarts. [default: 20]")] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME,...", help="Tune just these. [default: all features]")
    ] = None,
    fix: Annotated[list[str] | None, typer.Option(metavar="NAME,...", help="Keep these weights.")] = None,
    require: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME,...", help="Stop unless the first n-best lists have these features."),
    ] = None,
    tokenize: Annotated[
        str, typer.Option(help="sacrebleu's tokeniser: none, 13a, intl, char or zh.")
    ] = "none",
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
    from mtfeat.backends.base import DecoderSettings
    from mtfeat.config.rule_files import decoder_files
    from mtfeat.errors import InputError, unknown_name
    from mtfeat.system.from_config import open_config
    from mtfeat.textio import refuse_overwrite
    from mtfeat.tuning.dev_set import read_dev_set
    from mtfeat.tuning.settings import TuningSettings
    from mtfeat.tuning.systems import tune_system

    settings = TuningSettings(
        tuner, seed, iterations, patience, k, step, restarts, tuner_program, tokenize, lowercase
    )
    segments, reference_lines = read_dev_set(input, references or [])
    refuse_overwrite(output, [weights, input, logs, *(references or []), *decoder_files(config, segments)])
    decoder_settings = DecoderSettings(
        pop_limit=pop_limit,
        rule_limit=rule_limit,
        jobs=jobs,
        program=program,
        timeout=timeout,
        workdir=logs,
    )
    with open_config(config, weights, decoder, decoder_settings) as system:
        fixed = _names(fix)
        for name in fixed:
            if name not in system.weights:
                raise InputError(unknown_name("weight", name, system.weights))
        tuned = _names(only) or None
        result = tune_system(
            system,
            segments,
            reference_lines,
            output,
            settings,
            tuned=tuned,
            fixed=fixed,
            required=_names(require),
        )
        _show(result, output / system.complete_config.weights_file_name, as_json)
