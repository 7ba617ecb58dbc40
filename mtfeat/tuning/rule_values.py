"""A rule feature's values for hypotheses: its sum over the rule applications of each derivation."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from mtfeat import progress
from mtfeat.annotation.annotator import Annotator
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.errors import InputError
from mtfeat.nbest.feature_matrix import FeatureMatrix
from mtfeat.nbest.nbest_list import KBest
from mtfeat.parallel import map_processes
from mtfeat.rules.applications import Applications
from mtfeat.rules.arrays import Indices, Ragged
from mtfeat.rules.column import Level, Values
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.store import StoredRules
from mtfeat.system.rules import Rules
from mtfeat.text.spelling import Sentence

logger = logging.getLogger(__name__)

_MAX_WITHOUT_DERIVATIONS = 0.1  # the share of the lists that may lack derivations, and get no values


@dataclass(frozen=True)
class _UsedRules:
    """The distinct applications of stored rules in one list, in the order of the sentence's rules."""

    rules: Indices  # for each application, the index of its rule
    positions: Ragged  # for each application, the positions of its source symbols
    uses: Ragged  # for each hypothesis, its applications

    @classmethod
    def of(cls, nbest: KBest) -> _UsedRules:
        applications = nbest.derivations.applications if nbest.derivations else []
        uses = nbest.derivations.uses if nbest.derivations else Ragged.of([[]] * nbest.size)
        # Glue and pass-through rules are not stored, and get no values in a run either.
        # An application's key is its rule's index, followed by the positions of its source symbols.
        keys = [None if each.index is None else (each.index, *each.positions) for each in applications]
        distinct = sorted({key for key in keys if key is not None})
        number_of: dict[object, int] = {key: number for number, key in enumerate(distinct)}
        renumbered = np.array([number_of.get(key, -1) for key in keys], np.intp)[uses.values]
        is_stored = renumbered >= 0
        stored_before = np.append(0, is_stored.cumsum())
        return cls(
            rules=np.array([key[0] for key in distinct], np.intp),
            positions=Ragged.of([key[1:] for key in distinct]),
            uses=Ragged(renumbered[is_stored], stored_before[uses.starts]),
        )

    def values(self, annotator: Annotator, sentence: Sentence, stored: StoredRules) -> tuple[Values, Indices]:
        """Return a feature's values, and the row of each application.

        The feature is asked about these rules alone, unless it compares a rule with the sentence's others.
        """
        store = stored.store
        if annotator.features[0].may_compare_rules:
            rule_of_application = self.rules
            rules = store.rules(stored.sentence)
        else:
            distinct_rules, rule_of_application = np.unique(self.rules, return_inverse=True)
            rules = RuleList(store.table, store.ids(stored.sentence)[distinct_rules])
        numbers = np.arange(len(self.rules))
        applications = Applications(rule_of_application, numbers, self.positions)
        (values,), _ = annotator.values(rules, sentence, applications)
        if stored.sentence == len(store) - 1:
            store.release()
        if values.level is Level.SIDE:
            return values, rules.sides[rule_of_application]
        if values.level is Level.RULE:
            return values, rule_of_application
        return values, numbers


class RuleScorer:
    """Indexes the derivations of some lists once, and then scores them by any number of features."""

    def __init__(self, lists: Sequence[KBest], shards: Sequence[Rules]) -> None:
        require_derivations(lists)
        self._sizes = np.array([nbest.size for nbest in lists])
        self._first_shard = shards[0]
        self._sentences = [sentence for rules in shards for sentence in rules.sentences]
        self._stored: list[StoredRules] = []
        for rules in shards:
            self._stored += [StoredRules(rules.store, index) for index in range(len(rules.store))]
        self._used = [_UsedRules.of(nbest) for nbest in lists]
        self._uses = _use_matrix(self._used)

    def score(self, spec: FeatureSpec, jobs: int | None) -> tuple[FeatureMatrix, float]:
        """Return the feature's values for the hypotheses, and the share of rule applications with one."""
        annotator = self._first_shard.annotator(spec, self._first_shard.store)

        def work(number: int) -> tuple[Values, Indices]:
            return self._used[number].values(annotator, self._sentences[number], self._stored[number])

        # All sentences' values go into one table, of which each application takes a row.
        column_of: dict[str, int] = {}
        entries = []
        application_rows = []
        row_count = 0
        with progress.task(f"Computing {spec.name}", len(self._used)) as advance:
            for values, row_of_application in map_processes(work, range(len(self._used)), jobs):
                columns = np.array([column_of.setdefault(name, len(column_of)) for name in values.names], int)
                rows, name_indices, numbers = _nonzero_entries(values)
                entries.append((row_count + rows, columns[name_indices], numbers))
                application_rows.append(row_count + row_of_application)
                row_count += len(values.dense)
                advance(1)
        rows, columns, numbers = map(np.concatenate, zip(*entries, strict=True))
        table = sparse.csr_array((numbers, (rows, columns)), (row_count, len(column_of)), dtype=float)
        by_application = table[np.concatenate(application_rows)]
        with_a_value = np.count_nonzero(np.diff(by_application.indptr))
        share = with_a_value / max(by_application.shape[0], 1)
        matrix = FeatureMatrix(self._sizes, list(column_of), self._uses @ by_application)
        return matrix.only(sorted(column_of)), share


def require_derivations(lists: Sequence[KBest]) -> None:
    lacking = sum(nbest.derivations is None for nbest in lists)
    if lacking > _MAX_WITHOUT_DERIVATIONS * len(lists):
        raise InputError(
            "this decoder does not tell which rules each translation of a list is made of. "
            'To try features, set name = "builtin" in [decoder].'
        )
    if lacking:
        logger.warning("the rules of %d sentence(s) are unknown, and get no values.", lacking)


def _use_matrix(used: Sequence[_UsedRules]) -> sparse.csr_array:
    """Build the matrix of hypotheses by rule applications, over all sentences, with 1 for each use."""
    columns = []
    width = 0
    for sentence in used:
        columns.append(width + sentence.uses.values)
        width += len(sentence.rules)
    row_starts = np.concatenate([[0], *(sentence.uses.lengths for sentence in used)]).cumsum()
    entries = (np.ones(row_starts[-1]), np.concatenate(columns), row_starts)
    return sparse.csr_array(entries, (len(row_starts) - 1, width))


def _nonzero_entries(values: Values) -> tuple[Indices, Indices, np.ndarray]:
    """Return the row, the name's index and the number of each value other than 0."""
    dense = np.nan_to_num(values.dense)
    dense_rows, dense_names = np.nonzero(dense)
    is_set = values.sparse_values != 0
    rows = np.append(dense_rows, values.sparse_rows[is_set])
    names = np.append(dense_names, values.sparse_names[is_set])
    numbers = np.append(dense[dense_rows, dense_names], values.sparse_values[is_set])
    return rows, names, numbers.astype(np.float32)  # a column has this precision, and so does a run
