"""Writing the rules of two aligned derivations as the report shows them.

Subwords are joined, escapes are undone, and nonterminals become [1] and [2], as in `the [1] of [2]`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from mtfeat.experiment.reporting.aligned_rules import (
    SKIPPED,
    AlignedRules,
    Symbol,
    joined_targets,
    target_symbols,
)
from mtfeat.nbest.derivation import AppliedRule, Span
from mtfeat.report.details import AlignedPart, UsedRule
from mtfeat.text.escapes import unescape
from mtfeat.text.protected_spans import unwrap
from mtfeat.text.subwords import CONTINUED, Subwords, join_pieces, starts_word

_HYPHEN = "‑"  # where a rule starts or ends inside a word
_SPACE = "␣"  # a piece that only starts a word


def _joined_pieces(pieces: Sequence[str], subwords: Subwords) -> str:
    text = " ".join(pieces)
    if subwords is Subwords.BPE:
        return join_pieces(text, subwords) + (_HYPHEN if text.endswith(CONTINUED) else "")
    is_within_word = not starts_word(pieces[0], Subwords.UNSEGMENTED) and pieces[0][0].isalnum()
    words = join_pieces(text, Subwords.SENTENCEPIECE) or _SPACE
    return _HYPHEN + words if is_within_word else words


def _spelled(symbols: Sequence[Symbol], subwords: Subwords) -> str:
    """Write a side with its pieces joined, and with [1] and [2] for its nonterminals."""
    if subwords is not Subwords.NONE:
        joined: list[Symbol] = []
        for kind, group in groupby(symbols, type):
            run = list(group)
            joined += [_joined_pieces(list(map(str, run)), subwords)] if kind is str else run
        symbols = joined
    return unescape(unwrap(" ".join(map(_symbol_text, symbols))))


def _symbol_text(symbol: Symbol) -> str:
    if isinstance(symbol, str):
        return symbol
    return "…" if symbol == SKIPPED else f"[{symbol}]"


def _source_symbols(covered: Sequence[Span], holes: Sequence[Span], tokens: Sequence[str]) -> list[Symbol]:
    """List the tokens that the spans cover, with a nonterminal for each hole."""
    if len(covered) == 1 and not holes:
        return list(tokens[slice(*covered[0])])
    hole_at = {start: (number, end) for number, (start, end) in enumerate(sorted(holes), 1)}
    symbols: list[Symbol] = []
    position = min(covered)[0]
    for start, end in sorted(covered):
        if start > position:
            symbols.append(SKIPPED)
            position = start
        while position < end:
            if position in hole_at:
                number, hole_end = hole_at[position]
                symbols.append(number)
                position = hole_end
            else:
                symbols.append(tokens[position])
                position += 1
    return symbols


@dataclass(frozen=True)
class RuleTexts:
    """A writer of rules, for a system with these kinds of subwords on its source and target sides."""

    source: Subwords = Subwords.NONE
    target: Subwords = Subwords.NONE

    def part(
        self,
        aligned: AlignedRules,
        tokens: Sequence[str],
        scores: Mapping[AppliedRule, float],
        gains: Mapping[str, float],
    ) -> AlignedPart:
        """Write out a part: its source words, both translations, and each derivation's rules."""
        after = [self._rule(rule, tokens, scores) for rule in aligned.after]
        if len(after) == 1:
            source = after[0].source
            if aligned.is_shared:
                return AlignedPart(aligned.depth, source, after[0].target, after[0].target)
        else:
            covered = [rule.span for rule in aligned.after or aligned.before]
            source = _spelled(_source_symbols(covered, aligned.holes, tokens), self.source)
        before = [self._rule(rule, tokens, scores) for rule in aligned.before]
        old_target = before[0].target if len(before) == 1 else self._joined(aligned.before, aligned.holes)
        new_target = after[0].target if len(after) == 1 else self._joined(aligned.after, aligned.holes)
        return AlignedPart(aligned.depth, source, old_target, new_target, before, after, gains)

    def _joined(self, rules: Sequence[AppliedRule], holes: Sequence[Span]) -> str:
        return _spelled([symbol for symbol, _ in joined_targets(rules, holes)], self.target)

    def _rule(
        self, rule: AppliedRule, tokens: Sequence[str], scores: Mapping[AppliedRule, float]
    ) -> UsedRule:
        source = _spelled(_source_symbols([rule.span], rule.gaps, tokens), self.source)
        return UsedRule(source, _spelled(target_symbols(rule), self.target), scores.get(rule))
