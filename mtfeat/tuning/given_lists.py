"""Reading another system's lists together with their source text and references."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from mtfeat.errors import InputError
from mtfeat.metrics.bleu import MATCHES, Bleu
from mtfeat.nbest.list_files import ListFormat, read_lists
from mtfeat.nbest.nbest_list import TOTAL, KBest
from mtfeat.significance import mismatches
from mtfeat.text.sentences import read_references, read_sentence_file
from mtfeat.text.spelling import Sentence, Spelling
from mtfeat.textio import StrPath, require_equal_lengths
from mtfeat.tuning.decoded_set import DecodedSet


def read_decoded_set(
    path: StrPath,
    source: StrPath | None = None,
    format: ListFormat | None = None,
    values: Mapping[str, StrPath] | None = None,
    references: Sequence[StrPath] = (),
    metric: Bleu | None = None,
    ranked_by: str = TOTAL,
) -> DecodedSet:
    """Read lists as `read_lists` does. With a metric, each gets its counts against the references."""
    format = format or ListFormat()
    if metric is not None and not references:
        raise InputError("there is no reference. Give one with --ref.")
    texts: list[tuple[StrPath, Sequence[str]]] = []
    sources = None
    if source is not None:
        source_lines = read_sentence_file(source, "source").lines
        spelling = Spelling.of("auto", source_lines)
        sources = [Sentence(line, spelling, id=number) for number, line in enumerate(source_lines)]
        texts.append((source, source_lines))
    translations = read_references(references, source or references[0]) if references else []
    texts += translations
    if texts:
        require_equal_lengths([(file, len(lines)) for file, lines in texts])
    any_text = texts[0] if texts else None  # the lists' ids are checked against its lines
    lists = read_lists(path, format, values, any_text, ranked_by)
    if metric is not None:
        reference_files = [(str(file), lines) for file, lines in translations]
        lists = _with_counts(lists, reference_files, metric)
        if not format.as_is:
            _require_matching(lists, reference_files, metric, path)
    return DecodedSet(lists, sources)


def _with_counts(lists: Sequence[KBest], references: mismatches.Files, metric: Bleu) -> list[KBest]:
    counted = []
    for number, nbest in enumerate(lists):
        counts = metric.count(nbest.texts, [lines[number] for _, lines in references])
        counted.append(replace(nbest, metric_counts=counts))
    if not any(nbest.counts[:, MATCHES].any() for nbest in counted):
        raise InputError("no word of any hypothesis is in its reference. Check the references' language.")
    return counted


def _require_matching(
    lists: Sequence[KBest], references: mismatches.Files, metric: Bleu, path: StrPath
) -> None:
    """Refuse references that are misaligned with the lists, or tokenised or cased differently."""
    firsts = [(str(path), [nbest.texts[0] for nbest in lists])]
    faults = mismatches.find(references, firsts, [metric], metric.lowercase, can_detokenize=False)
    if faults:
        raise InputError("\n".join([*faults, "To use the text as it stands, add --as-is."]))
