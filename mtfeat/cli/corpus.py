"""The commands that train on a prepared corpus: alignments, rules, language models, vectors, paraphrases."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from mtfeat.cli.display import report
from mtfeat.cli.options import Jobs, OutputFile, Texts
from mtfeat.errors import InputError
from mtfeat.garbage import lasting_objects

app = typer.Typer()

Source = Annotated[Path, typer.Option("--source", help="Prepared source text, a sentence a line.")]
Target = Annotated[Path, typer.Option("--target", help="Its translation, line by line.")]
Alignment = Annotated[Path, typer.Option("--alignment", help="Their word alignment, such as 0-0 1-2.")]
Subwords = Annotated[
    Literal["sentencepiece", "bpe"] | None,
    typer.Option("--subwords", help="The text is in pieces, marked by ▁ (sentencepiece) or @@ (bpe)."),
]
_for_tables = partial(typer.Option, rich_help_panel="Phrase-based")


@app.command()
def align(
    source: Source,
    target: Target,
    output: OutputFile,
    aligner: Annotated[
        Literal["auto", "hmm", "builtin", "eflomal", "fast_align"],
        typer.Option(help="auto is hmm. It is built in, as is builtin, which is fast_align's model."),
    ] = "auto",
    jobs: Jobs = None,
) -> None:
    """Align words in both directions, and join them by grow-diag-final-and."""
    from mtfeat.corpus.align import align_words

    summary = align_words(source, target, output, aligner, jobs=jobs)
    aligned = summary.pairs - summary.skipped
    report(f"Aligned {aligned:,} of {summary.pairs:,} pairs with {summary.aligner}.", output)


@app.command()
def extract(
    source: Source,
    target: Target,
    alignment: Alignment,
    input: Annotated[
        list[Path], typer.Option("--input", "-i", help="Sentences to translate. May be repeated.")
    ],
    output: Annotated[list[Path], typer.Option("--output", "-o", help="A folder for each input.")],
    samples: Annotated[int, typer.Option(min=0, help="Occurrences used per source side; 0 takes all.")] = 300,
    max_span: Annotated[int, typer.Option(help="Words under a rule, on each side.")] = 15,
    max_symbols: Annotated[int, typer.Option(help="Words and nonterminals in a source side.")] = 5,
    phrase_only: Annotated[bool, typer.Option("--phrase-only", help="No nonterminals.")] = False,
    index: Annotated[
        Path | None,
        typer.Option(help="A folder that keeps the corpus's index, for a quicker start next time."),
    ] = None,
    phrase_table: Annotated[
        bool,
        _for_tables(
            "--phrase-table", help="Write a phrase table, a reordering table and a moses.ini instead."
        ),
    ] = False,
    max_length: Annotated[int, _for_tables(help="Words in a phrase, on each side.")] = 7,
    max_targets: Annotated[
        int, _for_tables(min=0, help="The commonest translations kept for a phrase; 0 keeps all.")
    ] = 0,
    good_turing: Annotated[bool, _for_tables("--good-turing", help="Discount rare pairs.")] = False,
    lm: Annotated[
        list[Path] | None, _for_tables(help="A language model to name in moses.ini. May be repeated.")
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Extract a hierarchical grammar for each input sentence, or phrase-based tables for each input."""
    with lasting_objects():
        from mtfeat.corpus.extract import ExtractionSettings, extract_grammars
        from mtfeat.corpus.phrase_extractor import PhraseTableSettings

    if len(input) != len(output):
        raise InputError(f"there are {len(input)} inputs and {len(output)} outputs. Give one -o for each -i.")
    settings = ExtractionSettings(
        samples=samples, max_span=max_span, max_symbols=max_symbols, phrase_only=phrase_only
    )
    pairs = list(zip(input, output, strict=True))
    table_settings = PhraseTableSettings(
        max_length=max_length, max_targets=max_targets, good_turing=good_turing
    )
    if phrase_table:
        from mtfeat.corpus.phrase_table import extract_phrase_tables

        if settings != ExtractionSettings():
            raise InputError(
                "--samples, --max-span, --max-symbols and --phrase-only are for grammars. "
                "With --phrase-table, use --max-length and --max-targets."
            )
        corpus = source, target, alignment
        for made in extract_phrase_tables(corpus, pairs, table_settings, lm or (), jobs, index_folder=index):
            print(f"Extracted {made.pairs:,} phrase pairs for {made.sentences:,} sentences: {made.config}")
        return
    if lm or table_settings != PhraseTableSettings():
        raise InputError("--max-length, --max-targets, --good-turing and --lm need --phrase-table. Add it.")
    for summary in extract_grammars(source, target, alignment, pairs, settings, jobs, index_folder=index):
        print(f"Extracted {summary.rules:,} rules for {summary.sentences:,} sentences: {summary.input}")


@app.command()
def lm(
    texts: Texts,
    output: OutputFile,
    order: Annotated[int, typer.Option(help="The length of the longest n-grams.")] = 4,
    prune: Annotated[
        str,
        typer.Option(
            metavar="COUNTS",
            help="Drop n-grams seen this often or less: a count for each order, the last one repeating. "
            "0,0,1 drops 3-grams and longer ones seen once.",
        ),
    ] = "0",
    discount_fallback: Annotated[
        bool, typer.Option(help="Where the text is too small to estimate discounts, use 0.5, 1 and 1.5.")
    ] = True,
    mapped: Annotated[
        bool,
        typer.Option(
            "--mapped", help="Write a model that loads at once, but only in mtfeat, and not ARPA text."
        ),
    ] = False,
    memory: Annotated[
        float,
        typer.Option(metavar="GB", help="Past this, n-grams wait in a temporary file beside the output."),
    ] = 2,
    jobs: Jobs = None,
) -> None:
    """Train a modified Kneser-Ney language model."""
    from mtfeat.lm.kneser_ney import train_language_model

    try:
        counts = [int(count) for count in prune.replace(",", " ").split()]
    except ValueError:
        raise InputError(f"cannot read --prune {prune}. Give whole numbers, such as 0,0,1") from None
    summary = train_language_model(
        texts,
        output,
        order,
        prune=counts,
        discount_fallback=discount_fallback,
        mapped=mapped,
        memory=memory,
        jobs=jobs,
    )
    sizes = ", ".join(f"{size:,} {n}-grams" for n, size in enumerate(summary.ngrams, 1))
    report(f"From {summary.words:,} words: {sizes}.", output)


@app.command()
def vectors(
    texts: Texts,
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder for words.vec and contexts.vec.")],
    dimension: Annotated[int, typer.Option(help="The length of a vector.")] = 100,
    window: Annotated[int, typer.Option(help="Context words on each side.")] = 10,
    negatives: Annotated[int, typer.Option(help="Negative samples for each context word.")] = 20,
    min_count: Annotated[int, typer.Option(help="Rarer words get no vector.")] = 3,
    subsample: Annotated[
        float | None,
        typer.Option(help="Thin out words above this frequency; 0 keeps all. [default: by the text's size]"),
    ] = None,
    epochs: Annotated[
        int | None, typer.Option(help="Passes over the text. [default: 5, or more for a small text]")
    ] = None,
    max_words: Annotated[
        int | None, typer.Option(help="Write only this many of the commonest words.")
    ] = None,
    lowercase: Annotated[bool, typer.Option("--lowercase", help="Fold case first.")] = False,
    split_punctuation: Annotated[
        bool, typer.Option("--split-punctuation", help="Tokenise raw text, quickly and roughly.")
    ] = False,
    seed: Annotated[int, typer.Option(help="With --jobs 1, the same seed gives the same result.")] = 0,
    jobs: Jobs = None,
) -> None:
    """Train skip-gram word and context vectors."""
    from mtfeat.corpus.vectors import VectorSettings, train_vectors

    settings = VectorSettings(
        dimension=dimension,
        window=window,
        negatives=negatives,
        min_count=min_count,
        subsample=subsample,
        epochs=epochs,
        max_words=max_words,
        lowercase=lowercase,
        split_punctuation=split_punctuation,
        seed=seed,
    )
    summary = train_vectors(texts, output, settings, jobs=jobs)
    print(f"Wrote vectors for {summary.vocabulary:,} words, from {summary.tokens:,} tokens, to {output}")


@app.command()
def pivot(
    source: Source,
    target: Target,
    alignment: Alignment,
    output: OutputFile,
    min_probability: Annotated[float, typer.Option(help="The least p(one word | two words).")] = 0.1,
    min_count: Annotated[int, typer.Option(min=1, help="The least count of the two words.")] = 3,
    keep_repeats: Annotated[
        bool, typer.Option("--keep-repeats/--drop-repeats", help="Pairs such as 'the truce', 'truce'.")
    ] = True,
    subwords: Subwords = None,
    jobs: Jobs = None,
) -> None:
    """Find two-word-to-one-word paraphrases in the source language."""
    from mtfeat.corpus.pivot import pivot_paraphrases

    count = pivot_paraphrases(
        source,
        target,
        alignment,
        output,
        min_probability=min_probability,
        min_count=min_count,
        keep_repeats=keep_repeats,
        subwords=subwords,
        jobs=jobs,
    )
    report(f"Found {count:,} paraphrases.", output)
