"""The command `mtfeat decode`, which runs a decoder on its config and input."""

import contextlib
import json
from pathlib import Path
from typing import Annotated

import typer

from mtfeat.cli import options
from mtfeat.garbage import lasting_objects

app = typer.Typer()


@app.command()
def decode(
    config: options.Config,
    input: options.DecoderInput,
    weights: options.WeightsFile = None,
    k: Annotated[int | None, typer.Option("-k", min=1, help="Print n-best lists, as cdec does.")] = None,
    unique: Annotated[bool, typer.Option("--unique", help="Leave repeats out of n-best lists.")] = False,
    derivations: Annotated[
        Path | None, typer.Option(help="Write the best derivations here, a JSON line for each sentence.")
    ] = None,
    pop_limit: options.PopLimit = None,
    rule_limit: options.RuleLimit = None,
    decoder: options.DecoderName = "builtin",
    program: options.Program = None,
    timeout: options.Timeout = None,
    logs: Annotated[Path | None, typer.Option(help="Keep cdec's or Moses's commands and logs here.")] = None,
    jobs: options.Jobs = None,
) -> None:
    """Translate with the built-in decoder, cdec or Moses."""
    with lasting_objects():
        from mtfeat import progress
        from mtfeat.backends import open_decoder
        from mtfeat.backends.base import MAX_K, DecoderSettings
        from mtfeat.config.rule_files import decoder_files, read_config
        from mtfeat.config.segments import drop_references, read_segments
        from mtfeat.config.unused_weights import refuse_misnamed, warn_of_unused
        from mtfeat.errors import InputError
        from mtfeat.textio import refuse_overwrite, write_bytes

    if k is not None and k > MAX_K:
        raise InputError(f"-k is {k}. Give at most {MAX_K}.")
    segments = drop_references(read_segments(input), input)
    settings = DecoderSettings(pop_limit, rule_limit, jobs, program, timeout, logs, decodes_again=False)
    with contextlib.ExitStack() as stack:
        derivation_file = None
        if derivations is not None:
            refuse_overwrite(derivations, [input, weights, *decoder_files(config, segments)])
            derivation_file = stack.enter_context(write_bytes(derivations))
        given_config = read_config(config)
        opened = stack.enter_context(open_decoder(decoder, given_config, settings))
        given_weights = opened.read_weights(weights)
        refuse_misnamed(given_config, segments, given_weights)
        named: set[str] = set()  # the features that the decoder reports
        lists = opened.decode(
            segments, given_weights, k=k or 1, unique=unique, derivation=derivations is not None
        )
        advance = stack.enter_context(progress.task("Decoding", len(segments)))
        for nbest in lists:
            print(nbest.texts[0] if k is None else "\n".join(nbest.cdec_lines()))
            if derivation_file is not None:
                rules = [{"span": r.span, "gaps": r.gaps, "text": r.text} for r in nbest.derivation or ()]
                derivation_file.write(
                    json.dumps({"id": nbest.id, "rules": rules}, ensure_ascii=False).encode() + b"\n"
                )
            named.update(nbest.names)
            advance(1)
    warn_of_unused(given_config, segments, given_weights, named)
