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
from mtfeat.rules.applications import AllApplications, Applications, Match
from mtfeat.rules.arrays import Indices, Ragged, Scores
from mtfeat.rules.rule import Rule, RuleObjects, Side
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.table import TableFormat
from mtfeat.text.spelling import Sentence, Spelling
from mtfeat.text.subwords import Span, Subwords

__all__ = ["Batch", "Scores"]

_NAMES_SHOWN = 40  # in an error; a table may have thousands of sparse features


def _group_means(groups: Indices, values: Scores, group_count: int) -> Scores:
    """Average each group's values, ignoring nan. A group with no other value gets nan."""
    known = ~np.isnan(values)
    counts = np.bincount(groups[known], minlength=group_count)
    sums = np.bincount(groups[known], values[known], minlength=group_count)
    return np.divide(sums, counts, out=np.full(group_count, np.nan), where=counts > 0)


@dataclass(frozen=True)
class Phrases:
    """The distinct multiword phrases in a batch's source sides.

    A *run* is a stretch of two or more words in a source side, with no nonterminal among them: the side "kick
    the [X,1] bucket over" has the runs "kick the" and "bucket over". A run has an *occurrence* for each span
    of the sentence that it matches, or a single one if there is no sentence.
    """

    words: list[tuple[str, ...]]  # of each phrase
    spans: list[Span]  # of each phrase in the sentence's words; empty if there is no sentence
    side_count: int
    sides: Indices  # the source side of each occurrence
    runs: Indices  # the run of each occurrence; the batch's runs are numbered from 0
    phrases: Indices  # the phrase of each occurrence, as an index into `words`

    def side_means(self, scores: Scores) -> Scores:
        """Average the phrases' scores over each run's occurrences, and then over each source side's runs."""
        run_count = int(self.runs.max(initial=-1)) + 1
        run_means = _group_means(self.runs, scores[self.phrases], run_count)
        run_sides = np.zeros(run_count, dtype=np.intp)
        run_sides[self.runs] = self.sides
        return _group_means(run_sides, run_means, self.side_count)


class Batch:
    """The rules that a feature is asked about at once: a sentence's grammar, or about 1 MB of a table.

    Each view of the rules is computed on first use. In the public names, a `place` is a rule application, a
    `link` an alignment point, and a `gap` a nonterminal.
    """

    def __init__(
        self,
        listed: RuleList,
        spelling: Spelling,
        sentence: Sentence | None = None,
        span_limit: int | None = None,
        applications: Applications | None = None,
    ) -> None:
        """The batch has all rule applications within the span limit, unless `applications` picks some."""
        self.listed = listed
        self.spelling = spelling
        self.sentence = sentence
        self.rule_count = len(listed)
        self.side_count = len(listed.sources)
        self.memo: dict[Hashable, Any] = {}  # for features that share their work
        self._span_limit = span_limit
        self._selected_applications = applications

    # Rules as objects

    @cached_property
    def _objects(self) -> RuleObjects:
        return RuleObjects(self.listed, self.spelling)

    @property
    def sources(self) -> list[Side]:
        """The distinct source sides."""
        return self._objects.maker.sources

    def rules(self) -> Iterator[Rule]:
        return iter(self._objects)

    def rule(self, index: int) -> Rule:
        return self._objects.maker.rule(index, self._objects)

    # Rules as arrays

    @property
    def rule_sides(self) -> Indices:
        """The source side of each rule."""
        return self.listed.sides

    @cached_property
    def side_sizes(self) -> Indices:
        """The number of rules with each source side."""
        return np.bincount(self.rule_sides, minlength=self.side_count)

    @property
    def is_phrase_table(self) -> bool:
        return self.listed.table.layout.format is TableFormat.MOSES_PHRASE

    @property
    def tokens(self) -> list[str]:
        """The token of each word id. It may hold more than the batch's words; ids differ by batch."""
        return self.listed.table.tokens

    def word_id(self, token: str) -> int:
        """Return the token's word id. A token that no rule has gets an id that no word has."""
        return self.listed.table.word_ids.get(token, len(self.tokens))

    def lookup(self, numbers: Mapping[str, int], default: int = -1) -> Indices:
        """Map each word id to its token's number in a dict of your own.

        The result is cached for that dict, so keep the dict and do not change it.
        """
        memo = self.listed.table.memo
        key = ("lookup", id(numbers), default)
        if key not in memo:
            mapped = np.array([numbers.get(token, default) for token in self.tokens], np.intp)
            memo[key] = (numbers, mapped)  # the vocabulary is kept alive, so that no other object gets its id
        _, mapped = memo[key]
        return mapped

    @property
    def side_symbols(self) -> Ragged:
        """The word ids of each distinct source side, with a number below 0 for each nonterminal."""
        return self.listed.sources

    @cached_property
    def source(self) -> Ragged:
        """The word ids of each rule's source side, with a number below 0 for each nonterminal."""
        return self.side_symbols.take(self.rule_sides)

    @property
    def target(self) -> Ragged:
        """The word ids of each rule's target side, with -n for the source side's nth nonterminal."""
        return self.listed.targets

    @property
    def links(self) -> Ragged:
        """Each rule's alignment points, as pairs of offsets in its `source` and its `target`."""
        return self.listed.alignments

    @cached_property
    def word_links(self) -> Indices:
        """All rules' alignment points, as pairs of positions in `source.values` and `target.values`."""
        offsets = self.links.values
        rules = self.links.rows
        source_positions = self.source.starts[rules] + offsets[:, 0]
        target_positions = self.target.starts[rules] + offsets[:, 1]
        return np.column_stack([source_positions, target_positions])

    @cached_property
    def gap_links(self) -> Indices:
        """All rules' nonterminals, as pairs of positions in `source.values` and `target.values`."""
        source_positions = np.flatnonzero(self.source.values < 0)
        target_positions = np.flatnonzero(self.target.values < 0)
        counts = np.bincount(self.source.rows[source_positions], minlength=self.rule_count)
        in_earlier_rules = counts.cumsum() - counts  # the number of nonterminals before each rule's first
        index_in_rule = -1 - self.target.values[target_positions]  # -1, -2, ... become 0, 1, ...
        partners = in_earlier_rules[self.target.rows[target_positions]] + index_in_rule
        return np.column_stack([source_positions[partners], target_positions])

    @property
    def score_names(self) -> list[str]:
        """The names of the table's own features."""
        return self.listed.table.features

    def scores(self, name: str) -> Scores:
        """Return each rule's value of one of the table's own features, with 0 where a rule lacks it."""
        if name not in self.score_names and self.rule_count:
            raise InputError(unknown_name("feature of the rules,", name, self.score_names[:_NAMES_SHOWN]))
        return self.listed.native.scores(name)

    # Rule applications

    @cached_property
    def all_applications(self) -> AllApplications | None:
        """All applications of the rules to the sentence, or None if the batch was given a selection."""
        if self._selected_applications is not None:
            return None
        if self.sentence is None:
            message = "span-specific features need the source text. Give it with --source."
            raise InputError(message, self.listed.table.path)
        return AllApplications(self.listed, self.sentence, self._span_limit)

    @property
    def places(self) -> Applications:
        """The rule applications: each rule at each choice of positions where it matches the sentence."""
        applications = self.all_applications.listed if self.all_applications else self._selected_applications
        assert applications is not None
        return applications

    def place_sums(self, symbols: Indices, columns: NDArray[Any], table: NDArray[Any]) -> Scores:
        """For each rule application, sum a score for each source word, given where it stands in the sentence.

        Term i adds `table[position, columns[i]]` to every application of one rule. `symbols[i]` is an index
        into `source.values`, and so names both the rule and one of its words. `position` is where the
        application puts that word in the sentence. A nonterminal adds nothing.
        """
        if len(symbols) != len(columns):
            raise ValueError(f"there are {len(symbols)} symbols, but {len(columns)} columns")
        applications = self.places
        index_arrays = (
            symbols,
            columns,
            self.source.starts,
            applications.rules,
            applications.matches,
            applications.match_positions.starts,
            applications.match_positions.values,
        )
        contiguous = [np.ascontiguousarray(array, np.int64) for array in index_arrays]
        return _features.place_sums(np.ascontiguousarray(table, np.float64), *contiguous)

    def matches(self) -> Iterator[tuple[Rule, Match]]:
        """Iterate over the rule applications as objects."""
        applications = self.places
        distinct_matches = self._distinct_matches()
        # `map` keeps this loop, which runs once for each application, out of Python.
        rules = map(self._objects.maker.rule, applications.rules.tolist(), itertools.repeat(self._objects))
        matches = map(distinct_matches.__getitem__, applications.matches.tolist())
        return zip(rules, matches, strict=True)

    def _distinct_matches(self) -> list[Match]:
        """Make an object of each row of `places.match_positions`."""
        assert self.sentence is not None
        applications = self.places
        word_starts = [start for start, _ in self.sentence.token_spans]
        words_begun = np.searchsorted(word_starts, np.arange(len(self.sentence.tokens)), "right")
        word_of_token = (words_begun - 1).clip(0).tolist()
        side_of_match = np.zeros(len(applications.match_positions), np.intp)
        side_of_match[applications.matches] = self.rule_sides[applications.rules]

        matches = []
        for row, side in enumerate(side_of_match.tolist()):
            symbol_positions = applications.match_positions[row].tolist()
            word_offsets = self.sources[side].word_offsets
            word_positions = tuple(word_of_token[symbol_positions[offset]] for offset in word_offsets)
            token_positions = tuple(position for position in symbol_positions if position >= 0)
            matches.append(Match(word_positions, token_positions))
        return matches

    # Multiword phrases

    @cached_property
    def phrases(self) -> Phrases:
        if self.sentence is None:
            return self._phrases_without_context()
        return self._phrases_in(self.sentence)

    @cached_property
    def has_phrase(self) -> NDArray[np.bool_]:
        """For each source side, whether it has two or more whole words in a row."""
        # A rule that does not match the sentence has its runs too. With subwords, though, only the sentence
        # shows which words are whole.
        if self.unmatched_rules and self.spelling.subwords is Subwords.NONE:
            phrases = self._phrases_without_context()
        else:
            phrases = self.phrases
        return np.bincount(phrases.sides, minlength=self.side_count) > 0

    @property
    def unmatched_rules(self) -> int:
        """The number of rules whose words are not in the sentence."""
        _, unmatched = self._run_occurrences
        return unmatched

    @cached_property
    def _run_occurrences(self) -> tuple[Indices, int]:
        """The four numbers (side, run, first token, end token) of each occurrence, and `unmatched_rules`."""
        if self.sentence is None:
            return np.zeros(0, np.intp), 0
        keys = self.spelling.match_keys(self.sentence.tokens)
        return self.listed.native.phrases(keys, self.listed.table.layout.format.is_moses)

    def _phrases_in(self, sentence: Sentence) -> Phrases:
        occurrences, _ = self._run_occurrences
        sides, runs, starts, ends = occurrences.astype(np.intp).reshape(-1, 4).T
        if self.spelling.subwords is not Subwords.NONE:
            # Shrink each span of tokens to the words that lie wholly inside it.
            word_starts, word_ends = np.array(sentence.token_spans, dtype=np.intp).reshape(-1, 2).T
            starts = np.searchsorted(word_starts, starts)
            ends = np.searchsorted(word_ends, ends, "right")
            is_multiword = ends - starts >= 2
            sides, runs, starts, ends = (array[is_multiword] for array in (sides, runs, starts, ends))
        # Each span becomes one number, which np.unique is much quicker to sort.
        base = len(sentence.words) + 1
        span_codes, phrases = np.unique(starts * base + ends, return_inverse=True)
        spans = [divmod(code, base) for code in span_codes.tolist()]
        words = [tuple(sentence.words[start:end]) for start, end in spans]
        return Phrases(words, spans, self.side_count, sides, runs, phrases)

    def _phrases_without_context(self) -> Phrases:
        phrase_numbers: dict[tuple[str, ...], int] = {}
        sides = []
        phrases = []
        for side, source in enumerate(self.sources):
            for run in source.runs:
                if len(run) > 1:
                    sides.append(side)
                    phrases.append(phrase_numbers.setdefault(run, len(phrase_numbers)))
        return Phrases(
            words=list(phrase_numbers),
            spans=[],
            side_count=self.side_count,
            sides=np.array(sides, np.intp),
            runs=np.arange(len(sides)),
            phrases=np.array(phrases, np.intp),
        )
