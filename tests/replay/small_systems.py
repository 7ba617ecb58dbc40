"""Small systems in the decoders' own formats, made from the example corpus.

The tests of the real programs use these, since a recording may hold only the project's own text.

    input.en, reference.es, lm.arpa.gz
    cdec/          cdec.ini, weights, input.sgm and a grammar for each sentence
    moses-phrase/  moses.ini, phrase-table.gz, reordering-table.gz
    moses-hier/    moses.ini, rule-table.gz, glue-grammar
"""

import math
import re
import shutil

from mtfeat.corpus.extract import ExtractionSettings, extract_grammars
from mtfeat.corpus.phrase_table import PhraseTableSettings, extract_phrase_tables
from mtfeat.lm.kneser_ney import train_language_model
from mtfeat.textio import read_lines, write_lines

TRAINING_PAIRS = 150  # so few that some words of the input are unknown
SENTENCES = 20
LONGEST_SENTENCE = 11
CDEC_INI = [
    "formalism=scfg",
    "add_pass_through_rules=true",
    "feature_function=WordPenalty",
    "feature_function=KLanguageModel ../lm.arpa.gz",
]
MOSES_SCORES = ["EgivenFCoherent", "MaxLexFgivenE", "MaxLexEgivenF", "CountEF"]


def make_small_systems(root, folder):
    corpus = tuple(folder / f"train.{part}" for part in ("en", "es", "align"))
    for path in corpus:
        write_lines(path, read_lines(root / "grammars" / path.name)[:TRAINING_PAIRS])
    pairs = zip(read_lines(root / "grammars/dev.en"), read_lines(root / "grammars/dev.es"), strict=True)
    short_pairs = [pair for pair in pairs if len(pair[0].split()) <= LONGEST_SENTENCE][:SENTENCES]
    write_lines(folder / "input.en", [source for source, _ in short_pairs])
    write_lines(folder / "reference.es", [target for _, target in short_pairs])
    train_language_model(corpus[1], folder / "lm.arpa.gz", 3, jobs=1)

    texts = folder / "input.en"
    extract_grammars(*corpus, [(texts, folder / "cdec")], ExtractionSettings(samples=5), jobs=1)
    write_lines(folder / "cdec/cdec.ini", CDEC_INI)
    shutil.copy(root / "decoders/cdec/weights.init", folder / "cdec/weights")

    phrase_based = folder / "moses-phrase"
    extract_phrase_tables(corpus, [(texts, folder / "phrases")], PhraseTableSettings(max_targets=5), jobs=1)
    _write_moses_config(root / "decoders/moses/phrase.ini", phrase_based)
    shutil.copy(folder / "phrases/reordering-table.gz", phrase_based)
    phrase_pairs = read_lines(folder / "phrases/phrase-table.gz")
    write_lines(phrase_based / "phrase-table.gz", map(_with_sparse_feature, phrase_pairs))

    hierarchical = folder / "moses-hier"
    _write_moses_config(root / "decoders/moses/chart.ini", hierarchical)
    shutil.copy(root / "decoders/moses/glue-grammar", hierarchical)
    rules = {}
    for grammar in sorted(folder.glob("cdec/grammar.*.gz")):
        for rule in map(_as_moses_rule, read_lines(grammar)):
            source, target, *_ = rule.split(" ||| ")
            rules.setdefault((source, target), _with_sparse_feature(rule))
    write_lines(hierarchical / "rule-table.gz", sorted(rules.values()))
    return folder


def _write_moses_config(template, folder):
    folder.mkdir()
    text = template.read_text().replace("path=lm.arpa.gz", "path=../lm.arpa.gz")
    (folder / "moses.ini").write_text(text + "TranslationModel0_long= 0.3\n")


def _with_sparse_feature(rule):
    """Give the feature `long` to a rule with several source words.

    Its value depends on their letters, since so regular a corpus has many derivations that would else tie.
    """
    fields = [field.strip() for field in rule.split("|||")][:4]
    words = [word for word in fields[0].split() if not word.startswith("[")]
    if len(words) > 1:
        fields += ["", f"long {len(''.join(words)) ** -0.5:.3g}"]
    return " ||| ".join(fields)


def _as_moses_rule(cdec_rule):
    """Moses has probabilities for scores, and pairs the nonterminals by alignment points."""
    _, source, target, features, alignment = cdec_rule.split(" ||| ")
    values = dict(feature.split("=") for feature in features.split())
    scores = [f"{math.exp(-abs(float(values[name]))):.4g}" for name in MOSES_SCORES]
    points = alignment.split()
    for position, symbol in enumerate(source.split()):
        if symbol.startswith("[X,"):
            points.append(f"{position}-{target.split().index(symbol)}")
    sides = [re.sub(r"\[X,\d\]", "[X][X]", side) + " [X]" for side in (source, target)]
    return " ||| ".join([*sides, " ".join(scores), " ".join(points)])
