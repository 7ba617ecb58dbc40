"""Spelling the rules of two aligned derivations for a reader."""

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


def _spelled_tokens(tokens: Sequence[str], subwords: Subwords) -> str:
    text = " ".join(tokens)
    if subwords is Subwords.BPE:
        text = join_pieces(text, subwords) + (_HYPHEN if text.endswith(CONTINUED) else "")
    elif subwords is not Subwords.NONE:
        is_within_word = not starts_word(tokens[0], Subwords.UNSEGMENTED) and tokens[0][0].isalnum()
        text = (_HYPHEN if is_within_word else "") + (join_pieces(text, Subwords.SENTENCEPIECE) or _SPACE)
    return unescape(unwrap(text))


def _spelled(symbols: Sequence[Symbol], subwords: Subwords) -> str:
    """Write a side with its pieces joined, and with [1] and [2] for its nonterminals."""
    texts = []
    for kind, run in groupby(symbols, type):
        if kind is str:
            texts.append(_spelled_tokens(list(map(str, run)), subwords))
        else:
            texts += ["…" if number == SKIPPED else f"[{number}]" for number in run]
    return " ".join(texts)


def _source_symbols(covered: Sequence[Span], holes: Sequence[Span], tokens: Sequence[str]) -> list[Symbol]:
    """List the tokens that the spans cover, with a nonterminal for each hole."""
    hole_at = {start: (number, end) for number, (start, end) in enumerate(sorted(holes), 1)}
    symbols: list[Symbol] = []
    position = min(covered)[0]
    for start, end in sorted(covered):
        if start > position:
            symbols.append(SKIPPED)
            position = start
        while position < end:
            symbol: Symbol
            symbol, position = hole_at.get(position) or (tokens[position], position + 1)
            symbols.append(symbol)
    return symbols


@dataclass(frozen=True)
class RuleTexts:
    """This spells the rules of a system with these kinds of subwords."""

    source: Subwords = Subwords.NONE
    target: Subwords = Subwords.NONE

    def part(
        self,
        aligned: AlignedRules,
        tokens: Sequence[str],
        scores: Mapping[AppliedRule, float],
        gains: Mapping[str, float],
    ) -> AlignedPart:
        """Spell a part of the sentence that has these tokens."""
        covered = [rule.span for rule in aligned.after or aligned.before]
        source = _spelled(_source_symbols(covered, aligned.holes, tokens), self.source)
        if len(aligned.after) == 1 and aligned.is_shared:
            target = _spelled(target_symbols(aligned.after[0]), self.target)
            return AlignedPart(aligned.depth, source, target, target)
        old_target = self._joined(aligned.before, aligned.holes)
        new_target = self._joined(aligned.after, aligned.holes)
        before = [self._rule(rule, tokens, scores.get(rule)) for rule in aligned.before]
        after = [self._rule(rule, tokens, scores.get(rule)) for rule in aligned.after]
        return AlignedPart(aligned.depth, source, old_target, new_target, before, after, gains)

    def _joined(self, rules: Sequence[AppliedRule], holes: Sequence[Span]) -> str:
        return _spelled([symbol for symbol, _ in joined_targets(rules, holes)], self.target)

    def _rule(self, rule: AppliedRule, tokens: Sequence[str], score: float | None) -> UsedRule:
        source = _spelled(_source_symbols([rule.span], rule.gaps, tokens), self.source)
        return UsedRule(source, _spelled(target_symbols(rule), self.target), score)
