"""Writing a folder of per-sentence grammars, with each sentence's rules passed through a function.

`annotate` uses it to add features, and `convert` to change the syntax.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from mtfeat import progress
from mtfeat.config.rule_files import RuleFiles
from mtfeat.errors import InputError
from mtfeat.parallel import map_processes
from mtfeat.rules.filtering import filter_tables
from mtfeat.rules.grammar_files import Piece, grammar_name, write_grammars
from mtfeat.rules.table import Block, Layout, find_layout, require_readable
from mtfeat.textio import read_blocks, write_bytes

Result = TypeVar("Result")

_GRAMMAR_BYTES = 16 << 20  # nearly every sentence's grammar is one block


def layout_of(rule_files: RuleFiles) -> Layout:
    return rule_files.layout or find_layout(rule_files.files) or Layout()


def _filtered(rule_files: RuleFiles, layout: Layout, taken: Sequence[str] = ()) -> Iterator[Piece]:
    """Yield each sentence's matching rules from the shared tables, if there are any."""
    texts = [segment.text for segment in rule_files.segments or ()]
    return (
        filter_tables(rule_files.tables, texts, layout, rule_files.factor, taken)
        if rule_files.tables
        else iter(())
    )


def rewrite_sentences(
    rule_files: RuleFiles,
    folder: Path,
    numbers: Sequence[int],
    rewrite: Callable[[int, Block], tuple[bytes, Result]],
    label: str,
    jobs: int | None,
    taken: Sequence[str] = (),
    append: Callable[[int], tuple[bytes, Result]] | None = None,
) -> Iterator[Result]:
    """Write each sentence's rules to grammar.N.gz in `folder`, where N is its entry in `numbers`.

    Shared tables are first filtered for each sentence. `rewrite(sentence, block)` returns the new text of a
    block of lines and a result, such as counts; the results are yielded in order. `append(sentence)` does the
    same for further lines at the end. A rule must not have a feature that is named in `taken`. `label` is for
    the progress display.
    """
    layout = layout_of(rule_files)
    segments = rule_files.segments or ()
    write_grammars(folder, _filtered(rule_files, layout, taken))

    def work(sentence: int) -> list[Result]:
        target = folder / grammar_name(numbers[sentence])
        paths = list(segments[sentence].grammars)
        if rule_files.tables:
            paths.insert(0, target)  # it holds the filtered tables until it is replaced
        results = []
        with write_bytes(target) as stream:
            for path in paths:
                for line, data in read_blocks(path, _GRAMMAR_BYTES):
                    block = Block(data, layout, path, line, taken)
                    require_readable(block.problems)
                    if path == target:
                        block.problems = []  # filtering has reported them, with the table's own lines
                    try:
                        text, result = rewrite(sentence, block)
                    except InputError as error:
                        if error.path != target:
                            raise
                        # The filtered file is not kept, so the message names the table.
                        raise InputError(error.message, rule_files.tables[0]) from error
                    stream.write(text)
                    results.append(result)
            if append:
                text, result = append(sentence)
                stream.write(text)
                results.append(result)
        return results

    with progress.task(label, len(segments)) as advance:
        for results in map_processes(work, range(len(segments)), jobs):
            yield from results
            advance(1)
