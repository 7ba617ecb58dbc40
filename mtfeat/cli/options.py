"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Jobs = Annotated[
    int | None, typer.Option("--jobs", "-j", min=1, help="Cores to use. [default: all]", show_default=False)
]
Seed = Annotated[int, typer.Option("--seed", min=0, help="The same seed gives the same result.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
OutputFile = Annotated[
    Path, typer.Option("--output", "-o", help="The file to write; .gz, .bz2, .xz or .zst compresses.")
]
Texts = Annotated[list[Path], typer.Argument(metavar="TEXT...", help="Tokenised text, a sentence a line.")]

Config = Annotated[Path, typer.Option("--config", "-c", help="A cdec.ini, or for Moses a moses.ini.")]
WeightsFile = Annotated[
    Path | None, typer.Option("--weights", "-w", help="Feature weights. [default: the config's]")
]
DecoderInput = Annotated[
    Path, typer.Option("--input", "-i", help="Sentences or <seg> lines; - for standard input.")
]
DecoderName = Annotated[str, typer.Option("--decoder", metavar="builtin|cdec|moses", help="The decoder.")]
PopLimit = Annotated[
    int | None, typer.Option("--pop-limit", min=1, help="Hypotheses for each span. [default: the config's]")
]
RuleLimit = Annotated[
    int | None, typer.Option("--rule-limit", min=1, help="Target sides kept for each source side.")
]
Program = Annotated[str | None, typer.Option("--program", help="cdec or moses, where it is not on PATH.")]
Timeout = Annotated[
    float | None, typer.Option("--timeout", min=0.1, help="Stop cdec or Moses after so many silent seconds.")
]
Docs = Annotated[Path | None, typer.Option("--docs", help="Each sentence's document, for the features.")]
Labels = Annotated[Path | None, typer.Option("--labels", help="Each sentence's label, for the features.")]
