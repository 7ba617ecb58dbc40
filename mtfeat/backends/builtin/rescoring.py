"""The values that models with target history give translations which were found without them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from mtfeat import _decoder
from mtfeat.annotation.history import NativeModel, SuppliedModel
from mtfeat.backends.builtin.grammars import Grammars
from mtfeat.backends.builtin.options import TableOptions
from mtfeat.config.segments import Segment
from mtfeat.errors import InputError
from mtfeat.nbest.derivation import AppliedRule, Derivations
from mtfeat.rules.arrays import Ragged, Scores
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.table import Block
from mtfeat.textio import split_words


def is_foreign(applied: AppliedRule) -> bool:
    """Tell whether a rule is neither a stored one, nor glue, nor a pass-through rule."""
    if applied.index is not None:
        return False
    words = sum(position >= 0 for position in applied.positions)
    return words > (0 if applied.gaps else 1)


class Rescorer:
    """This gives the values that the search would. The models' features must have been started."""

    def __init__(self, models: Sequence[SuppliedModel], others: Sequence[NativeModel] = ()) -> None:
        """`others` are models that no feature supplies, such as the config's language model."""
        self._models = [*(native for supplied in models for native in supplied.natives), *others]
        self._natives = [native for native, _ in self._models]
        self._grammars = Grammars(self._natives, jobs=1)
        self.names = [name for _, names in self._models for name in names]

    def score_derivations(self, segment: Segment, derivations: Derivations) -> Scores:
        """Return a row of values for each derivation of a segment that has stored rules."""
        assert segment.stored is not None
        words = segment.words
        if not words:
            return np.zeros((len(derivations), len(self.names)))
        (stored,) = self._grammars.of_segment(segment, TableOptions(layout=segment.stored.store.table.layout))
        return self.score_in_grammar(stored, words, derivations)

    def small_grammar(self, rules: RuleList) -> _decoder.Grammar:
        """Copy a few of a store's rules, so that the models need not look up all of the store's words."""
        table = rules.table
        copy = Block(rules.write(), table.layout, table.path)
        return self._grammars.from_table(copy, TableOptions(layout=table.layout))

    def score_in_grammar(
        self,
        grammar: _decoder.Grammar,
        words: Sequence[str],
        derivations: Derivations,
        renumbered: Mapping[int, int] | None = None,
    ) -> Scores:
        """Score a sentence's derivations. For a small grammar, `renumbered` has each rule's index in it."""
        copied = [
            words[each.span[0]] for each in derivations.applications if each.index is None and not each.gaps
        ]
        pass_through, rule_of_word = self._pass_through(copied) if copied else (None, {})

        def listed(applied: AppliedRule) -> _decoder.ListedApplication:
            if applied.index is not None:
                index = applied.index if renumbered is None else renumbered[applied.index]
                return _decoder.ListedApplication(grammar, index, applied.span, sorted(applied.gaps))
            if is_foreign(applied):
                raise InputError(
                    "the lists use rules of a second table, which a model with target history cannot "
                    "rescore. Judge it with mtfeat run and the built-in decoder."
                )
            if applied.gaps:
                return _decoder.ListedApplication(None, 0, applied.span, sorted(applied.gaps))
            rule = rule_of_word[words[applied.span[0]]]
            return _decoder.ListedApplication(pass_through, rule, applied.span, [])

        return self._score(words, list(map(listed, derivations.applications)), derivations.uses)

    def score_texts(self, texts: Sequence[str]) -> Scores:
        """Return a row of values for each text, from models that read nothing but its words."""
        sentences = [split_words(text) for text in texts]
        pass_through, rule_of_word = self._pass_through([word for words in sentences for word in words])
        applications = [
            _decoder.ListedApplication(pass_through, rule, (0, 1), []) for rule in rule_of_word.values()
        ]
        uses = Ragged.of([[rule_of_word[word] for word in words] for words in sentences])
        return self._score([], applications, uses)

    def _pass_through(self, words: Sequence[str]) -> tuple[_decoder.Grammar, dict[str, int]]:
        """Return rules that copy these words, and the index of each word's rule."""
        rule_of_word = {word: rule for rule, word in enumerate(dict.fromkeys(words))}
        return self._grammars.pass_through("X", list(rule_of_word), TableOptions()), rule_of_word

    def _score(
        self, source: Sequence[str], applications: Sequence[_decoder.ListedApplication], uses: Ragged
    ) -> Scores:
        numbers = np.ascontiguousarray(uses.values, np.int64)
        starts = np.ascontiguousarray(uses.starts, np.int64)
        values = _decoder.rescore(self._natives, source, applications, numbers, starts)
        by_model = values.reshape(len(uses), len(self._models), -1).swapaxes(0, 1)
        return np.hstack(
            [own[:, : len(names)] for own, (_, names) in zip(by_model, self._models, strict=True)]
        )
