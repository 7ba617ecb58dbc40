"""K-best lists with the rules that each hypothesis is made of, so that a rule feature can score them."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from mtfeat import progress, saved
from mtfeat.annotation.annotator import Annotator
from mtfeat.annotation.columns import start_annotator
from mtfeat.annotation.feature import Feature
from mtfeat.backends.base import KBest
from mtfeat.errors import InputError
from mtfeat.metrics.bleu import Counts
from mtfeat.parallel import map_processes
from mtfeat.rules.applications import Applications
from mtfeat.rules.arrays import Indices, Ragged
from mtfeat.rules.column import Level, Values
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.store import Store
from mtfeat.text.spelling import Sentence
from mtfeat.tuning.stack import Stack

logger = logging.getLogger(__name__)

_KIND, _FORMAT = "set of k-best lists", 1
_ARRAYS = "lists.npz"
_RAGGED = ("rules", "positions", "uses")


@dataclass(frozen=True)
class DerivedLists:
    """A place is one stored rule at one position. Each sentence's are in the order of its rules."""

    stack: Stack  # the decoder's own features
    counts: Counts
    rules: Ragged  # for each sentence, the rule of each place
    positions: Ragged  # for each place
    uses: Ragged  # for each hypothesis, its places, numbered through all sentences
    underived: int  # sentences for which the decoder did not tell the rules

    @classmethod
    def of(cls, lists: Iterable[tuple[KBest, Counts]]) -> DerivedLists:
        tables, counts, rules, positions, uses = [], [], [], list[Sequence[int]](), []
        underived = 0
        for kbest, rows in lists:
            underived += kbest.derivations is None
            derivations = kbest.derivations or [()] * len(rows)
            applied = {id(rule): rule for rule in chain.from_iterable(derivations)}
            # Glue and pass-through rules are not stored, and get no values in a run either.
            found = {key: (r.index, *r.positions) for key, r in applied.items() if r.index is not None}
            places = {place: len(positions) + n for n, place in enumerate(sorted(set(found.values())))}
            numbers = {key: places[place] for key, place in found.items()}
            uses += [[numbers[key] for key in map(id, each) if key in numbers] for each in derivations]
            rules.append([place[0] for place in places])
            positions += [place[1:] for place in places]
            tables.append((kbest.names, kbest.features))
            counts.append(rows)
        ragged = Ragged.of(rules), Ragged.of(positions), Ragged.of(uses)
        return cls(Stack.of_tables(tables), np.vstack(counts), *ragged, underived)

    def save(self, folder: Path) -> None:
        table = self.stack.values
        arrays = {"sizes": self.stack.sizes, "counts": self.counts}
        arrays |= {"columns": table.indices, "rows": table.indptr}
        for name in _RAGGED:
            arrays |= {name: getattr(self, name).values, f"{name}_starts": getattr(self, name).starts}
        whole = {name: array.astype(np.int32) for name, array in arrays.items()}
        folder.mkdir()
        np.savez(folder / _ARRAYS, allow_pickle=False, values=table.data, **whole)
        saved.write_manifest(folder, _KIND, _FORMAT, {"names": self.stack.names, "underived": self.underived})

    @classmethod
    def load(cls, folder: Path) -> DerivedLists:
        manifest = saved.read_manifest(folder, _KIND, _FORMAT)
        with np.load(folder / _ARRAYS) as file:
            names, counts = manifest["names"], file["counts"]
            table = sparse.csr_array(
                (file["values"], file["columns"], file["rows"]), (len(counts), len(names))
            )
            rules, positions, uses = (Ragged(file[name], file[f"{name}_starts"]) for name in _RAGGED)
            stack = Stack(file["sizes"], names, table)
        return cls(stack, counts, rules, positions, uses, manifest.get("underived", 0))

    def require_derivations(self) -> None:
        if self.underived > len(self.rules) / 10:
            raise InputError(
                "this decoder does not tell which rules each translation of a list is made of. "
                'To try features, set name = "builtin" in [decoder].'
            )
        if self.underived:
            logger.warning("the rules of %d sentence(s) are unknown, and get no values.", self.underived)

    def list_counts(self) -> list[Counts]:
        return np.split(self.counts, self.stack.starts[1:])

    def score(
        self, feature: Feature, sentences: Sequence[tuple[Sentence, Store, int]], jobs: int | None
    ) -> tuple[Stack, float]:
        """The feature's values for the hypotheses, and the share of their rules that have one.

        Each sentence comes with its store and its number there. The feature sees only the rules in use.
        """
        annotator = start_annotator(feature, sentences[0][1], sentences[0][0], None)

        def work(number: int) -> tuple[Values, Indices]:
            return self._values(annotator, number, *sentences[number])

        index: dict[str, int] = {}
        entries, place_rows, height = [], [], 0
        with progress.task(f"Computing {type(feature).__name__}", len(sentences)) as advance:
            for values, of_place in map_processes(work, range(len(sentences)), jobs):
                numbers = np.array([index.setdefault(name, len(index)) for name in values.names], np.intp)
                rows, names, given = _entries(values)
                entries.append((height + rows, numbers[names], given))
                place_rows.append(height + of_place)
                height += len(values.dense)
                advance(1)
        rows, names, given = map(np.concatenate, zip(*entries, strict=True))
        table = sparse.csr_array((given, (rows, names)), (height, len(index)), dtype=float)
        by_place = table[np.concatenate(place_rows)]
        ones, shape = np.ones(len(self.uses.values)), (len(self.uses), len(self.positions))
        summed = sparse.csr_array((ones, self.uses.values, self.uses.starts), shape) @ by_place
        share = np.count_nonzero(np.diff(by_place.indptr)) / max(len(self.positions), 1)
        return Stack(self.stack.sizes, list(index), summed).only(sorted(index)), share

    def _values(
        self, annotator: Annotator, number: int, sentence: Sentence, store: Store, stored: int
    ) -> tuple[Values, Indices]:
        """One sentence's, and the row of each of its places."""
        used, of_place = np.unique(self.rules[number], return_inverse=True)
        rules, own = RuleList(store.table, store.ids(stored)[used]), np.arange(len(of_place))
        places = Applications(of_place, own, self.positions.take(self.rules.starts[number] + own))
        (values,), _ = annotator.values(rules, sentence, places)
        if stored == len(store) - 1:
            store.release()
        return values, {Level.SIDE: rules.sides[of_place], Level.RULE: of_place, Level.APPLICATION: own}[
            values.level
        ]


def _entries(values: Values) -> tuple[Indices, Indices, NDArray[np.float32]]:
    """The row, the name and the value of all that is not 0."""
    dense, more = np.nan_to_num(values.dense), values.sparse_values != 0
    rows, names = np.nonzero(dense)
    given = np.append(dense[rows, names], values.sparse_values[more]).astype(np.float32)  # as in a column
    return np.append(rows, values.sparse_rows[more]), np.append(names, values.sparse_names[more]), given
