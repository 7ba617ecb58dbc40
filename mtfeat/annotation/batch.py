"""A batch of rules as features see it: the distinct source sides, their phrases and their sentence."""

from __future__ import annotations

import itertools
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mtfeat import _features
from mtfeat.errors import InputError, unknown_name
from mtfeat.rules.applications import AllPlaces, Applications, Match
from mtfeat.rules.arrays import Indices, Ragged, Scores
from mtfeat.rules.rule import Rule, RuleObjects, Side
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.table import TableFormat
from mtfeat.text.spelling import Sentence, Spelling
from mtfeat.text.subwords import Span, Subwords

__all__ = ["Batch", "Scores"]


def _group_means(groups: Indices, values: Scores, size: int) -> Scores:
    """The mean of each group's values, nan aside; nan for a group with none."""
    known = ~np.isnan(values)
    counts = np.bincount(groups[known], minlength=size)
    sums = np.bincount(groups[known], values[known], minlength=size)
    return np.divide(sums, counts, out=np.full(size, np.nan), where=counts > 0)


@dataclass(frozen=True)
class Phrases:
    """The distinct runs of two or more whole words in a batch's source sides."""

    words: list[tuple[str, ...]]
    spans: list[Span]  # in the sentence's words; empty if there is no sentence
    side_count: int
    sides: Indices  # these three have an entry for each place of each run of each side
    runs: Indices
    phrases: Indices

    def side_means(self, scores: Scores) -> Scores:
        """From a score for each phrase to one for each side: the mean over its runs of their places' mean."""
        run_count = int(self.runs.max(initial=-1)) + 1
        run_sides = np.zeros(run_count, dtype=np.intp)
        run_sides[self.runs] = self.sides
        return _group_means(
            run_sides, _group_means(self.runs, scores[self.phrases], run_count), self.side_count
        )


class Batch:
    """A sentence's grammar, or a block of a larger table. Everything is worked out on first use."""

    def __init__(
        self,
        listed: RuleList,
        spelling: Spelling,
        sentence: Sentence | None = None,
        span_limit: int | None = None,
        places: Applications | None = None,
    ) -> None:
        """By default the places are all those within the span limit."""
        self.listed = listed
        self.spelling = spelling
        self.sentence = sentence
        self._span_limit, self._chosen = span_limit, places
        self.rule_count = len(listed)
        self.side_count = len(listed.sources)
        self.memo: dict[Hashable, Any] = {}  # for features that share their work

    @cached_property
    def _objects(self) -> RuleObjects:
        return RuleObjects(self.listed, self.spelling)

    @property
    def sources(self) -> list[Side]:
        return self._objects.maker.sources

    @cached_property
    def side_sizes(self) -> Indices:
        """The number of rules with each source side."""
        return np.bincount(self.rule_sides, minlength=self.side_count)

    @property
    def rule_sides(self) -> Indices:
        """The source side of each rule."""
        return self.listed.sides

    @property
    def is_phrase_table(self) -> bool:
        return self.listed.table.layout.format is TableFormat.MOSES_PHRASE

    def rules(self) -> Iterator[Rule]:
        return iter(self._objects)

    def rule(self, index: int) -> Rule:
        return self._objects.maker.rule(index, self._objects)

    @property
    def score_names(self) -> list[str]:
        """The table's own features."""
        return self.listed.table.features

    @property
    def tokens(self) -> list[str]:
        """The spelling of each word id. It may hold more than the batch's words."""
        return self.listed.table.tokens

    def word_id(self, token: str) -> int:
        """For a token that no rule has, a number that no word has."""
        memo = self.listed.table.memo
        if "ids" not in memo:
            memo["ids"] = {token: number for number, token in enumerate(self.tokens)}
        return memo["ids"].get(token, len(self.tokens))

    def lookup(self, numbers: Mapping[str, int], default: int = -1) -> Indices:
        """For each word id, its token's number in a vocabulary of your own, which must not change."""
        memo, key = self.listed.table.memo, ("lookup", id(numbers), default)
        if key not in memo:  # the mapping is kept, so that no other gets its id
            memo[key] = numbers, np.array([numbers.get(token, default) for token in self.tokens], np.intp)
        return memo[key][1]

    @property
    def side_symbols(self) -> Ragged:
        """For each distinct source side, its word ids, with a number below 0 for each gap."""
        return self.listed.sources

    @cached_property
    def source(self) -> Ragged:
        """The same for each rule."""
        return self.side_symbols.take(self.rule_sides)

    @property
    def target(self) -> Ragged:
        """For each rule, its word ids, with -1 for the first source gap and -2 for the second."""
        return self.listed.targets

    @property
    def links(self) -> Ragged:
        """For each rule, pairs of offsets in its `source` and its `target`."""
        return self.listed.links

    @cached_property
    def word_links(self) -> Indices:
        """All rules' links, as pairs of positions in `source.values` and `target.values`."""
        links, rules = self.links.values, self.links.rows
        source, target = self.source.starts[rules] + links[:, 0], self.target.starts[rules] + links[:, 1]
        return np.column_stack([source, target])

    @cached_property
    def gap_links(self) -> Indices:
        """The same for the gaps."""
        source, target = (np.flatnonzero(side.values < 0) for side in (self.source, self.target))
        counts = np.bincount(self.source.rows[source], minlength=self.rule_count)
        firsts = (counts.cumsum() - counts)[self.target.rows[target]]
        return np.column_stack([source[firsts - 1 - self.target.values[target]], target])

    def scores(self, name: str) -> Scores:
        """Each rule's value of one of the table's own features, or 0."""
        if name not in self.listed.table.features and self.rule_count:
            raise InputError(unknown_name("feature of the rules,", name, self.listed.table.features[:40]))
        return self.listed.native.scores(name)

    @cached_property
    def all_places(self) -> AllPlaces | None:
        """None if only some were chosen."""
        if self._chosen is not None:
            return None
        if self.sentence is None:
            raise InputError(
                "values by place need the source text. Give it with --source.", self.listed.table.path
            )
        return AllPlaces(self.listed, self.sentence, self._span_limit)

    @property
    def places(self) -> Applications:
        """Each rule at each place where it matches the sentence."""
        places = self.all_places.listed if self.all_places else self._chosen
        assert places is not None
        return places

    def place_sums(self, symbols: Indices, columns: NDArray[Any], table: NDArray[Any]) -> Scores:
        """For each place, the sum of `table[token, column]` over the terms that belong to its rule.

        Term i is `symbols[i]`, a position in `source.values`, with `columns[i]`. `token` is where that symbol
        stands in the sentence. A gap adds nothing.
        """
        if len(symbols) != len(columns):
            raise ValueError(f"there are {len(symbols)} symbols, but {len(columns)} columns")
        places, found = self.places, self.places.match_positions
        numbers = (
            symbols,
            columns,
            self.source.starts,
            places.rules,
            places.matches,
            found.starts,
            found.values,
        )
        wide = (np.ascontiguousarray(each, np.int64) for each in numbers)
        return _features.place_sums(np.ascontiguousarray(table, np.float64), *wide)

    def matches(self) -> Iterator[tuple[Rule, Match]]:
        """The same as objects."""
        assert self.sentence is not None
        places, starts = self.places, [start for start, _ in self.sentence.token_spans]
        words = (np.searchsorted(starts, np.arange(len(self.sentence.tokens)), "right") - 1).clip(0).tolist()
        sides, matches = np.zeros(len(places.match_positions), np.intp), []
        sides[places.matches] = self.rule_sides[places.rules]
        for row, side in enumerate(sides.tolist()):
            found = places.match_positions[row].tolist()
            positions = tuple(words[found[offset]] for offset in self.sources[side].word_offsets)
            matches.append(Match(positions, tuple(at for at in found if at >= 0)))
        rules = map(self._objects.maker.rule, places.rules.tolist(), itertools.repeat(self._objects))
        return zip(rules, map(matches.__getitem__, places.matches.tolist()), strict=True)

    @cached_property
    def _phrase_places(self) -> tuple[Indices, int]:
        if self.sentence is None:
            return np.zeros(0, np.intp), 0
        keys = self.spelling.match_keys(self.sentence.tokens)
        return self.listed.native.phrases(keys, self.listed.table.layout.format.is_moses)

    @property
    def unmatched_rules(self) -> int:
        """Rules whose words are not in the sentence."""
        return self._phrase_places[1]

    @cached_property
    def phrases(self) -> Phrases:
        return self._phrases_alone() if self.sentence is None else self._phrases_in(self.sentence)

    @cached_property
    def has_phrase(self) -> NDArray[np.bool_]:
        """Which source sides have a run of two or more whole words."""
        need_no_places = self.unmatched_rules and self.spelling.subwords is Subwords.NONE
        phrases = self._phrases_alone() if need_no_places else self.phrases
        return np.bincount(phrases.sides, minlength=self.side_count) > 0

    def _phrases_in(self, sentence: Sentence) -> Phrases:
        sides, runs, starts, ends = self._phrase_places[0].astype(np.intp).reshape(-1, 4).T
        if self.spelling.subwords is not Subwords.NONE:  # keep the words that lie wholly inside
            word_starts, word_ends = np.array(sentence.token_spans, dtype=np.intp).reshape(-1, 2).T
            starts, ends = np.searchsorted(word_starts, starts), np.searchsorted(word_ends, ends, "right")
            kept = ends - starts >= 2
            sides, runs, starts, ends = sides[kept], runs[kept], starts[kept], ends[kept]
        width = len(sentence.words) + 1
        codes, phrases = np.unique(starts * width + ends, return_inverse=True)
        spans = [divmod(code, width) for code in codes.tolist()]
        words = [tuple(sentence.words[start:end]) for start, end in spans]
        return Phrases(words, spans, self.side_count, sides, runs, phrases)

    def _phrases_alone(self) -> Phrases:
        numbers: dict[tuple[str, ...], int] = {}
        places = [
            (side, numbers.setdefault(run, len(numbers)))
            for side, source in enumerate(self.sources)
            for run in source.runs
            if len(run) > 1
        ]
        sides, phrases = np.array(places, dtype=np.intp).reshape(-1, 2).T
        return Phrases(list(numbers), [], self.side_count, sides, np.arange(len(places)), phrases)
