"""The commands that turn raw text into tokens or subword pieces, and back."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from mtfeat.cli.display import report
from mtfeat.cli.help_groups import WholeSummaries
from mtfeat.cli.options import Jobs, OutputFile, Seed, Texts
from mtfeat.errors import InputError

if TYPE_CHECKING:
    from mtfeat.text.segmenting import SegmenterName

logger = logging.getLogger(__name__)

app = typer.Typer()
subwords_app = typer.Typer(
    cls=WholeSummaries, no_args_is_help=True, help="Train and apply SentencePiece, and join pieces again."
)
app.add_typer(subwords_app, name="subwords")

STANDARD_OUTPUT = Path("-")
Text = Annotated[Path, typer.Argument(metavar="TEXT", help="A sentence a line; - is standard input.")]
Joining = Annotated[
    Literal["auto", "none", "sentencepiece", "bpe"],
    typer.Option("--subwords", help="How pieces are marked: by ▁ (sentencepiece) or @@ (bpe)."),
]


def _segmenter(language: str, segment: bool | None, tokenize: bool) -> "SegmenterName | None":
    """Choose a language's word segmenter. Without --segment, one is used if it is there and text is raw."""
    from mtfeat.text.languages import language_code
    from mtfeat.text.segmenting import segmenter_for

    segmenter = segmenter_for(language_code(language))
    is_wanted = tokenize if segment is None else segment
    if segmenter is None or not is_wanted:
        return None
    if segment or segmenter.is_installed:
        return segmenter.name
    logger.warning(
        "the text is not split into words, since %s is not installed. Run %s, or go on with: mtfeat subwords",
        segmenter.name,
        segmenter.install_command,
    )
    return None


@app.command()
def prepare(
    texts: Annotated[
        list[Path], typer.Argument(metavar="TEXT...", help="Raw text: one file, or the sides of a corpus.")
    ],
    language: Annotated[
        list[str], typer.Option("--language", "-l", help="A code such as en, for each TEXT.")
    ],
    output: Annotated[
        list[Path] | None, typer.Option("--output", "-o", help="A file for each TEXT. [default: stdout]")
    ] = None,
    max_words: Annotated[
        int | None,
        typer.Option(min=1, help="For training text: drop lines that are empty or longer in any TEXT."),
    ] = None,
    normalize: Annotated[bool, typer.Option(help="Normalise Unicode (NFC) and punctuation.")] = True,
    tokenize: Annotated[bool, typer.Option(help="Tokenise as Moses does.")] = True,
    lowercase: Annotated[bool, typer.Option(help="Fold case.")] = True,
    segment: Annotated[
        bool | None,
        typer.Option(help="Split Japanese, Chinese and Thai into words. [default: if they need it]"),
    ] = None,
    split_final_stop: Annotated[
        bool, typer.Option(help="Split off the full stop that ends a line, even from an abbreviation.")
    ] = True,
    jobs: Jobs = None,
) -> None:
    """Normalise, tokenise, lowercase, escape and filter raw text."""
    from mtfeat.text.prepare import Preparation, prepare_corpus

    outputs = output or [STANDARD_OUTPUT]
    codes = language * len(texts) if len(language) == 1 else language
    preparations = []
    for code in codes:
        segmenter = _segmenter(code, segment, tokenize)
        preparations.append(Preparation(code, normalize, tokenize, lowercase, segmenter, split_final_stop))
    if segment and not any(each.segmenter for each in preparations):
        raise InputError("only ja, zh and th have a segmenter. Leave out --segment, and use: mtfeat subwords")
    summary = prepare_corpus(
        texts, outputs, preparations, max_words=max_words, keep_segmentation=segment is None, jobs=jobs
    )
    if STANDARD_OUTPUT not in outputs:
        print(f"Kept {summary.written:,} of {summary.read:,} lines.")


@app.command()
def detokenize(
    text: Text,
    language: Annotated[str, typer.Option("--language", "-l", help="A code such as es.")],
    output: OutputFile = STANDARD_OUTPUT,
    subwords: Joining = "auto",
) -> None:
    """Turn translations into plain text, to score against raw references."""
    from mtfeat.text.parallel_files import transform_lines
    from mtfeat.text.prepare import restore_text

    transform_lines(text, output, lambda lines: restore_text(lines, language, subwords, text))


@subwords_app.command("train")
def train_subwords(
    texts: Texts,
    output: Annotated[Path, typer.Option("--output", "-o", help="The model file to write.")],
    size: Annotated[int, typer.Option(min=1, max=1_000_000, help="The number of pieces.")] = 8000,
    algorithm: Annotated[Literal["unigram", "bpe"], typer.Option(help="How pieces are chosen.")] = "unigram",
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """Train a SentencePiece model on prepared text."""
    from mtfeat.text.subwords import train_subword_model

    found = train_subword_model(texts, output, size, algorithm=algorithm, seed=seed, jobs=jobs)
    report(f"Wrote {found:,} pieces to {output}", output)


@subwords_app.command("split")
def split_subwords(
    text: Text,
    model: Annotated[Path, typer.Option(help="A SentencePiece model.")],
    output: OutputFile = STANDARD_OUTPUT,
    jobs: Jobs = None,
) -> None:
    """Split prepared text into pieces."""
    from mtfeat.text.subwords import split_text

    split_text(text, output, model, jobs=jobs)


@subwords_app.command("join")
def join_subwords(text: Text, output: OutputFile = STANDARD_OUTPUT, subwords: Joining = "auto") -> None:
    """Join pieces into tokens."""
    from mtfeat.text.parallel_files import transform_lines
    from mtfeat.text.subwords import join_lines

    transform_lines(text, output, lambda lines: join_lines(lines, subwords, text))
