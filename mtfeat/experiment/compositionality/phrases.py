"""For the report: the test sets' least compositional phrases, and whether one rule translated each.

The phrases are scored by the model of SegScore, the built-in feature for a rule's compositionality.
A phrase is *kept* if one rule covers all its tokens.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from mtfeat.cache import Cache, digest
from mtfeat.composition.scorers import Scorer
from mtfeat.experiment.derivations import parse_derivation
from mtfeat.experiment.plan import DERIVATIONS, Plan
from mtfeat.features.placebo import Placebo
from mtfeat.features.seg_score import SegScore
from mtfeat.nbest.derivation import AppliedRule
from mtfeat.report.details import Kept, Phrase, SourceSentence
from mtfeat.report.phrases import low_scoring_phrases
from mtfeat.text.spelling import Sentence
from mtfeat.textio import read_lines, write_text

_PHRASES = "phrases.json"


@dataclass(frozen=True)
class SourceWithPhrases:
    """A source sentence with its low-scoring phrases: those that a model finds least compositional."""

    sentence: SourceSentence
    tokens: list[range]  # each phrase's positions among the decoder's tokens, which may be subwords


def sources_with_phrases(plan: Plan) -> dict[str, list[SourceWithPhrases]]:
    """Find the low-scoring phrases of each held-out set. Without a SegScore feature, there are none."""
    scorer = _best_scorer(plan)
    found = {}
    for name in plan.experiment.held_out:
        shards = plan.rules(plan.runs[0].feature_set, name)
        sentences = [sentence for rules in shards for sentence in rules.sentences]
        sources = _with_low_scoring_phrases(sentences, scorer, plan.cache)
        found[name] = [_with_tokens(*pair) for pair in zip(sentences, sources, strict=True)]
    return found


def _best_scorer(plan: Plan) -> Scorer | None:
    """Return the scorer called `best` of the first SegScore's model.

    The feature may use the type or token score, but the phrases that those rank lowest are seldom idioms.
    """
    for spec in plan.features.declared.values():
        if isinstance(spec.feature, SegScore) and not isinstance(spec.feature, Placebo):
            return spec.feature.model.scorer("best")
    return None


def _with_low_scoring_phrases(
    sentences: Sequence[Sentence], scorer: Scorer | None, cache: Cache
) -> list[SourceSentence]:
    words = [list(sentence.words) for sentence in sentences]
    if scorer is None:
        return [SourceSentence(each, []) for each in words]
    tags = [sentence.tags for sentence in sentences if sentence.tags is not None]

    def make(folder: Path) -> None:
        sources = low_scoring_phrases(words, scorer, tags=tags or None)
        rows = []
        for source in sources:
            rows.append([(*phrase.span, phrase.score) for phrase in source.phrases])
        write_text(folder / _PHRASES, json.dumps(rows))

    inputs = {"model": scorer.model.fingerprint, "text": digest([words, tags])}
    step = cache.step("phrases", "Finding low-scoring phrases", inputs, make)
    rows = json.loads(step.file(_PHRASES).path.read_bytes())
    found = []
    for sentence_words, row in zip(words, rows, strict=True):
        phrases = [Phrase((start, end), score) for start, end, score in row]
        found.append(SourceSentence(sentence_words, phrases))
    return found


def _with_tokens(sentence: Sentence, source: SourceSentence) -> SourceWithPhrases:
    tokens = []
    for phrase in source.phrases:
        start, end = phrase.span
        first_token, _ = sentence.token_spans[start]
        _, end_token = sentence.token_spans[end - 1]
        tokens.append(range(first_token, end_token))
    return SourceWithPhrases(source, tokens)


def in_one_rule(tokens: range, rules: Sequence[AppliedRule]) -> bool:
    return any(set(tokens) <= set(rule.positions) for rule in rules)


def count_kept(plan: Plan, sources: Mapping[str, Sequence[SourceWithPhrases]]) -> dict[str, Kept]:
    """Count for each feature set, over all its runs, the low-scoring phrases that one rule translated."""
    outcomes: dict[str, list[bool]] = {name: [] for name in plan.experiment.sets}
    for run in plan.runs:
        for name, found in sources.items():
            derivations = []
            for index in range(len(plan.sets[name].shards)):
                derivations += read_lines(plan.decoding_step(run, name, index).build() / DERIVATIONS)
            for sentence, line in zip(found, derivations, strict=True):
                for tokens in sentence.tokens:
                    outcomes[run.feature_set].append(in_one_rule(tokens, parse_derivation(line).rules))
    return {name: Kept(sum(kept), len(kept)) for name, kept in outcomes.items() if kept}
