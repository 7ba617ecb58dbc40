"""The commented experiment file that `mtfeat init` writes for the user's corpus."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path

from mtfeat.errors import InputError
from mtfeat.experiment.checks.files import check_files
from mtfeat.experiment.experiment_file import ExperimentFile
from mtfeat.experiment.settings import SubwordsSection
from mtfeat.experiment.texts import SIDES
from mtfeat.significance.blocks import MIN_BLOCKS
from mtfeat.significance.inputs import read_documents
from mtfeat.text.languages import language_code
from mtfeat.text.segmenting import segmenter_for
from mtfeat.text.sentences import parallel_sentences, read_sentence_file
from mtfeat.text.unspaced import SAMPLED_LINES, is_unsegmented
from mtfeat.textio import require_file, write_text

WINNING_FEATURES = ("Context",)  # those that raise BLEU in the benchmarks; each gets a set

# {prepare}, {subwords} and {phrases} start a line. Each becomes "# " to comment that line out, or else "".
_TEMPLATE = """\
# Screen the sets with: mtfeat try {name}
# Test them with: mtfeat run {name}
# Paths start from this file's folder. The lines that are commented out show what else you can set.
title = "Which features help, {source} to {target}?"
source_language = "{source}"
target_language = "{target}"

# The first feature set is the baseline.
[sets]
Baseline = []
{sets}{compositionality_sets}# All = ["Context", "ClassLM", "JointLM"]  # the best, but slower
# Shuffled = {{ placebo = ["Context"] }}
# NoLexicon = {{ drop = ["MaxLexFgivenE", "MaxLexEgivenF"] }}
# LongerLM = {{ lm = {{ order = 5 }} }}

[train]
source = {train[0]}
target = {train[1]}
# alignment = "train.align"  # your own alignment; the training text is then taken as it stands
# aligner = "eflomal"  # or "fast_align", or its model as "builtin"; by default "hmm"

[dev]
source = {dev[0]}
references = {dev[1]}  # or a list of several

# Choose among your ideas on other sentences than those of the final test.
# [select]
# source = "select.{source}"
# references = "select.{target}"

[test.test]  # add [test.NAME] for each further set
source = {test[0]}
references = {test[1]}
{docs}  # each sentence's document, to test by document

# Normalise, tokenise, escape and lowercase. Leave this section out if the text is ready.
{prepare}[prepare]
{segmenters}{prepare}restore = true  # score cased, detokenised text, as mtfeat translate writes it
{prepare}split_final_stop = true  # even from an abbreviation, as Moses does
# lowercase = false
# max_words = 80

# Translate SentencePiece pieces in place of words.
{subwords}[subwords]
{subwords}size = {size}

# A phrase-based system in place of a hierarchical one.
{phrases}[phrase_table]
# good_turing = true

[lm]
# order = 4
# text = ["more.{target}"]  # beside the training text
# file = "lm.arpa.gz"  # your own model

{compositionality}[decoder]
# name = "cdec"  # or "moses"; by default the built-in one
pop_limit = {pop_limit}

[tuning]
runs = 3
retrain = true  # each run trains its own networks, so that the verdict counts the noise of training too
iterations = {iterations}
# tuner = "mert"  # or "pro"; by default "mira"

[compare]
margin = 0.2  # a difference that is surely smaller than this makes two sets equivalent
# metrics = ["chrf", "ter"]
# lowercase = true  # ignore case
"""


_COMPOSITIONALITY_SETS = """\
SegOn = ["SegOn", "NoSeg"]  # the control for SegScore
SegScore = { features = ["SegScore", "SegOn", "NoSeg"], against = "SegOn" }
"""

_COMPOSITIONALITY_SECTIONS = """\
# [features.SegScore]
# scorer = "token"  # or "type", or "best"
# window = 4

[vectors]
# text = ["more.{source}"]  # beside the training text; more text gives better scores
# words = "words.vec"  # your own vectors
# contexts = "contexts.vec"

[pairs]
# file = "ppdb.gz"  # by default, paraphrases are found in the training text

[model]
# function = "add"  # by default "concat"
# tags = false  # by default NLTK's for English, and none for other languages

"""


def _documents_beside(source: Path) -> Path | None:
    """Return test.docs for test.en, if that exists and groups the sentences into documents."""
    path = source.with_suffix(".docs")
    if not path.is_file():
        return None
    try:
        documents = read_documents(path, read_sentence_file(source, "source")).lines
    except InputError:
        return None
    return path if MIN_BLOCKS <= len(set(documents)) < len(documents) else None


def write_template(
    path: Path,
    languages: Sequence[str],
    files: Mapping[str, Sequence[Path]],
    *,
    prepare: bool,
    subwords: int | None,
    phrase_based: bool = False,
    compositionality: bool = False,
    quick: bool = False,
) -> list[str]:
    """Write an experiment file, and return notes on what it chose for these texts.

    `files` has a source and a target file for each of train, dev and test.
    """
    if path.exists():
        raise InputError("already exists. Choose another name with -o, or remove it.", path)
    codes = [language_code(language) for language in languages]
    for pair in files.values():
        for file in pair:
            require_file(file)

    notes = []
    segmenters = ""
    for side, code, lines in zip(SIDES, codes, parallel_sentences(files["train"], codes), strict=True):
        if not is_unsegmented(list(islice(lines, SAMPLED_LINES))):
            continue
        segmenter = segmenter_for(code) if prepare else None
        if segmenter is not None and segmenter.is_installed:
            segmenters += f'{side}_segmenter = "{segmenter.name}"\n'
            notes.append(f"The {side} has no spaces between words, so {segmenter.name} will find them.")
            continue
        subwords = subwords or SubwordsSection.size
        notes.append(f"The {side} has no spaces between words, so the text will be split into subwords.")
        if segmenter is not None:
            notes.append(f"A word segmenter does better. Run {segmenter.install_command}, and init again.")

    docs = _documents_beside(files["test"][0])
    if docs is not None:
        notes.append(f"{docs} names each test sentence's document, so the test will be by document.")

    def quoted(file: Path) -> str:
        return json.dumps(os.path.relpath(file, path.parent.resolve()), ensure_ascii=False)

    paths = {}
    for name, (source, target) in files.items():
        paths[name] = [quoted(source), quoted(target)]
    text = _TEMPLATE.format(
        name=path.name,
        source=languages[0],
        target=languages[1],
        sets="".join(f'{name} = ["{name}"]\n' for name in WINNING_FEATURES),
        compositionality_sets=_COMPOSITIONALITY_SETS if compositionality else "",
        compositionality=_COMPOSITIONALITY_SECTIONS.format(source=languages[0]) if compositionality else "",
        prepare="" if prepare else "# ",
        docs='# docs = "test.docs"' if docs is None else f"docs = {quoted(docs)}",
        pop_limit=30 if quick else 100,
        iterations=4 if quick else 6,
        segmenters=segmenters,
        subwords="" if subwords else "# ",
        phrases="" if phrase_based else "# ",
        size=subwords or SubwordsSection.size,
        **paths,
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    check_files(ExperimentFile(path, text))
    write_text(path, text)
    return notes
