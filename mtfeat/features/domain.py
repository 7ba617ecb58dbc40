"""Domain: how much more likely a rule is in its sentence's domain than in the whole corpus."""

import numpy as np

from mtfeat.errors import InputError
from mtfeat.features import Batch, Feature, TrainingCorpus
from mtfeat.rules.arrays import Scores


class Domain(Feature):
    """How much likelier the rule's translation is in the sentence's domain than in the whole corpus.

    A domain is the training pairs that have the sentence's label.
    """

    descriptions = {
        "Domain": "log10 of p(target | source) in the domain, over that in the whole corpus",
        "DomainUnseen": "1 if the domain has the source side, but never this translation of it",
    }
    names = tuple(descriptions)
    needs_corpus = True
    needs_labels = True
    compares_rules = True

    def __init__(self, smoothing: float = 5.0) -> None:
        """`smoothing` is the number of counts that the overall probability is worth within a domain."""
        if not smoothing > 0:
            raise InputError(f"the setting smoothing of Domain is {smoothing}. Give a number above 0.")
        self.smoothing = smoothing
        self._domains: dict[str, TrainingCorpus] = {}

    def begin(self, has_sentences: bool, has_tags: bool) -> None:
        self._domains = self.corpus.by_label()

    def rule_arrays(self, batch: Batch) -> dict[str, Scores]:
        label = batch.sentence.label if batch.sentence else None
        if label is None:
            raise InputError("Domain needs the source text, and each sentence's label. Give --labels.")
        if label not in self._domains:
            self._refuse_misspelt(label)
            return {name: np.zeros(batch.rule_count) for name in self.names}
        counts = np.maximum(self.corpus.pair_counts(batch), 1)  # a sample may miss a rare rule
        overall = counts / _source_totals(counts, batch)
        domain_counts = self._domains[label].pair_counts(batch)
        domain_totals = _source_totals(domain_counts, batch)
        in_domain = (domain_counts + self.smoothing * overall) / (domain_totals + self.smoothing)
        is_unseen = (domain_counts == 0) & (domain_totals > 0)
        return {"Domain": np.log10(in_domain / overall), "DomainUnseen": is_unseen.astype(float)}

    def _refuse_misspelt(self, label: str) -> None:
        """Refuse a new domain that differs from a known one only in its case."""
        for known in self._domains:
            if known.casefold() == label.casefold():
                raise InputError(f"the label '{label}' is '{known}' in the training text. Spell them alike.")


def _source_totals(counts: Scores, batch: Batch) -> Scores:
    """For each rule, sum the counts of all the rules that have its source side."""
    return np.bincount(batch.rule_sides, counts, batch.side_count)[batch.rule_sides].astype(float)
