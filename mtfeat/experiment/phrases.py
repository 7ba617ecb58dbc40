"""For the report: the test sets' low-scoring phrases, and whether the decoder kept each in one rule."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mtfeat.backends.base import AppliedRule
from mtfeat.config.segments import read_segments
from mtfeat.experiment.config import DEV
from mtfeat.experiment.derivations import parse_derivation
from mtfeat.experiment.plan import DERIVATIONS, Plan
from mtfeat.report.details import Kept, SourceSentence
from mtfeat.report.phrases import low_scoring_phrases
from mtfeat.text.spelling import Spelling
from mtfeat.text.subwords import choose_subwords
from mtfeat.text.tagging import iter_tagged
from mtfeat.textio import read_lines


@dataclass(frozen=True)
class Marked:
    sentence: SourceSentence
    tokens: list[range]  # the decoder's positions, for each low-scoring phrase


def marked_sources(plan: Plan) -> dict[str, list[Marked]]:
    """Phrases are chosen by the first feature that scores them. Without one, none is marked."""
    scorer = next(filter(None, (column.feature.phrase_scorer() for column in plan.columns.values())), None)
    marked = {}
    for name, files in plan.experiment.held_out.items():
        segments = read_segments(plan.sets[name].source.path)
        spelling = Spelling(choose_subwords("auto", (segment.text for segment in segments)))
        spelt = [spelling.whole_words(segment.words, sentence=True) for segment in segments]
        words = [[word for word, _ in sentence] for sentence in spelt]
        if scorer is None:
            sentences = [SourceSentence(sentence) for sentence in words]
        else:
            tags = None if files.tags is None else [row for _, row in iter_tagged(files.tags)]
            sentences = low_scoring_phrases(words, scorer, tags=tags)
        marked[name] = [
            Marked(each, [range(places[p.span[0]][1][0], places[p.span[1] - 1][1][1]) for p in each.phrases])
            for each, places in zip(sentences, spelt, strict=True)
        ]
    return marked


def in_one_rule(tokens: range, rules: Sequence[AppliedRule]) -> bool:
    return any(set(tokens) <= set(rule.positions) for rule in rules)


def count_kept(plan: Plan, sources: Mapping[str, Sequence[Marked]]) -> dict[str, Kept]:
    outcomes: dict[str, list[bool]] = {name: [] for name in plan.experiment.sets}
    for run in plan.runs:
        for name, sentences in plan.sets.items():
            for index, shard in enumerate(sentences.shards if name != DEV else ()):
                lines = read_lines(plan.decoding_step(run, name, index).build() / DERIVATIONS)
                for line, derivation in zip(shard.lines, map(parse_derivation, lines), strict=True):
                    outcomes[run.feature_set] += (
                        in_one_rule(t, derivation.rules) for t in sources[name][line].tokens
                    )
    return {name: Kept(sum(kept), len(kept)) for name, kept in outcomes.items() if kept}
