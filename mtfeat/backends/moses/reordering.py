"""Preparing the lexicalised reordering table that Moses is given.

A large one is filtered to the input. If input words are marked with their positions, as span-specific
features need, its source phrases are marked alike, or Moses would not find them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, product
from pathlib import Path

from mtfeat.backends.clean_tables import clean_copy
from mtfeat.backends.workspace import Workspace
from mtfeat.config.moses_features import FeatureFunction
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.segments import Segment, has_marks
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.table import Layout, TableFormat
from mtfeat.rules.table_file import TableFile, is_large
from mtfeat.text.marks import unmark
from mtfeat.textio import iter_lines, split_words, write_bytes, write_lines


def _marked_phrases(sentences: Sequence[str], max_length: int) -> dict[str, set[str]]:
    """Map each phrase of the sentences, without position marks, to the forms in which it occurs."""
    forms: dict[str, set[str]] = {}
    for words in map(split_words, sentences):
        for start, length in product(range(len(words)), range(1, max_length + 1)):
            phrase = " ".join(words[start : start + length])
            forms.setdefault(unmark(phrase), set()).add(phrase)
    return forms


def _filtered_reordering(table: TableFile, sentences: Sequence[str], max_length: int) -> Iterator[str]:
    """Yield the table's lines for the sentences' phrases, once for each way in which a phrase is marked."""
    phrases = _marked_phrases(sentences, max_length)
    candidates = iter_lines(table.path)
    if table.is_indexed:
        blocks = table.matching_lines(list(map(split_words, sentences)))
        candidates = chain.from_iterable(block.decode().split("\n")[:-1] for block in blocks)
    for source, lines in groupby(candidates, key=lambda line: line.partition("|||")[0]):
        forms = phrases.get(" ".join(split_words(source)))
        if not forms:
            continue
        for form, line in product(sorted(forms), lines):
            yield f"{form} {line.removeprefix(source)}"


def reordering_table(
    config: MosesConfig,
    feature: FeatureFunction,
    path: Path,
    segments: Sequence[Segment],
    workspace: Workspace,
    jobs: int,
) -> Path:
    """Return the reordering table to give Moses. It is filtered if it is large, or if the input is marked."""
    model_type = feature.arguments.get("type", "").split("-")
    conditioned_on_source = "f" in model_type or "fe" in model_type  # f is the source, and e the target
    needs_filtering = is_large(path) or has_marks(segments)
    if not (conditioned_on_source and needs_filtering):
        return clean_copy(path, workspace)

    def input_factors(segment: Segment) -> str:
        return " ".join(config.project(word, feature, "input") for word in segment.words)

    sentences = sorted(set(map(input_factors, segments)))
    longest_sentence = max((len(segment.words) for segment in segments), default=0)
    max_length = config.description.limits.phrase_length or longest_sentence

    def write(target: Path) -> None:
        layout = Layout(TableFormat.MOSES_PHRASE, feature.size, has_targets="fe" in model_type)
        table = workspace.table_file(path, layout, jobs)
        write_lines(target, _filtered_reordering(table, sentences, max_length))

    return workspace.derived([path], "reordering.gz", write, [sentences, max_length])


def with_stored_reordering(
    config: MosesConfig, segments: Sequence[Segment], workspace: Workspace
) -> MosesConfig:
    """Use the reordering scores that were extracted with the segments' phrase pairs, if there are any.

    They are written as one table, which replaces the config's first.
    """
    stores = (segment.stored.store for segment in segments if segment.stored)
    tables = {Path(store.file): store.reordering for store in stores if store.reordering is not None}
    if not tables:
        return config

    def write(path: Path) -> None:
        with write_bytes(path) as stream:
            stream.writelines(RuleList(table).write() for table in tables.values())

    feature = next(feature for feature in config.features if feature.kind == "LexicalReordering")
    path = workspace.derived(list(tables), "stored-reordering.gz", write)
    return config.with_feature(feature.with_arguments({"path": path}))
