"""Listing the idioms that a comparison's systems seem to have translated word for word.

Each such place is a *suspect*. Some are sound translations, so they are a list to read and not a metric.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from mtfeat.phrases.idiom_list import Idiom
from mtfeat.phrases.word_for_word import Suspect, find_word_for_word
from mtfeat.report.details import SourceSentence
from mtfeat.significance.results import Comparison
from mtfeat.text_table import table_lines


def find_suspects(
    comparison: Comparison, sources: Sequence[SourceSentence], idioms: Iterable[Idiom]
) -> list[Suspect]:
    """Search all the runs of all the systems."""
    lines = [" ".join(sentence.words) for sentence in sources]
    outputs = {system.name: system.outputs for system in comparison.systems}
    return find_word_for_word(idioms, lines, comparison.references, outputs)


def suspect_lines(suspects: Sequence[Suspect]) -> list[str]:
    """Lay out the suspects for a terminal, with one row for the systems that share a wording."""
    if not suspects:
        return ["No idiom of the list seems to be translated word for word."]
    rows = [["Line", "Phrase", "Output", "Usual translation", "Systems"]]
    for suspect in suspects:
        for rendering in suspect.renderings:
            cells = [str(suspect.line), suspect.source.marked, rendering.output.marked]
            rows.append([*cells, suspect.idiom.translation, ", ".join(rendering.systems)])
    heading = (
        "Suspected word-for-word translations. Read them: some are sound, and their number is no metric."
    )
    return [heading, "", *table_lines(rows, left=range(1, len(rows[0])))]
