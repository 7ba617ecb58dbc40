"""Finding the input lines that cdec or Moses would skip or misread, such as one with the word [sic]."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from mtfeat.config.check_bytes import byte_problems
from mtfeat.errors import InputError
from mtfeat.rules.table import Problem
from mtfeat.text.escapes import escape
from mtfeat.text.sentences import iter_decoder_input
from mtfeat.textio import StrPath, iter_lines, split_column, split_words

# These read a line as cdec does, which is stricter than `segments.parse_segment`.
_SEG = re.compile(r"(?P<indent>\s*)<seg(?P<attributes>\s[^>]*)?>(?P<words>.*?)(?P<end></seg>.*)?")
_ATTRIBUTE = re.compile(r"""([\w-]+)\s*=\s*("[^"]*"|\S*)""")
_WITHOUT_FINAL_NEWLINE = {"cdec": "cdec decodes it twice", "moses": "Moses drops it"}


def _word_faults(text: str, decoders: Collection[str], factors: int) -> Iterator[str]:
    if "cdec" in decoders and text.lstrip().startswith("((('"):
        yield "cdec reads a line that starts with (((' as a lattice. Tokenise the line."
    for word in dict.fromkeys(split_words(text)):
        cure = f"Write it as {escape(word)[:80]}"
        if word[0] == "[" and word[-1] == "]" and (len(word) > 2 or "moses" in decoders):
            yield f"the word '{word[:60]}' is read as a non-terminal, which stops the decoder. {cure}"
        elif "|||" in word and "cdec" in decoders:
            yield f"cdec takes what follows '{word[:60]}' for a reference, and prints no translation. {cure}"
        elif word in ("<s>", "</s>"):
            yield f"the word '{word}' is the language model's mark for a sentence's edge. {cure}"
        elif "moses" in decoders and factors == 1 and "|" in word:
            yield f"Moses cuts the word '{word[:60]}' at the bar, which separates factors. {cure}"
        elif "moses" in decoders and len([part for part in word.split("|") if part]) < factors:
            yield f"the word '{word[:60]}' lacks some of the {factors} input factors. Give them all."


class InputCheck:
    """Finds the faults of an input file. On the way it counts the lines and gathers their grammars."""

    def __init__(self, path: StrPath, decoders: Collection[str], factors: int = 1) -> None:
        self.path = path
        self.decoders = decoders
        self.factors = factors
        self.grammars: dict[Path, None] = {}  # an ordered set
        self.line_count = 0
        self._id_lines: dict[int, int] = {}  # the first line that has each id
        self._lines_without_grammar: list[int] = []

    def problems(self) -> Iterator[Problem]:
        try:
            is_column = split_column(self.path).column is not None
            if not is_column:  # for FILE::COLUMN, mtfeat writes the text that the decoder reads
                unended = " and ".join(_WITHOUT_FINAL_NEWLINE[decoder] for decoder in self.decoders)
                yield from byte_problems(self.path, self.decoders, unended)
            texts = iter_decoder_input(self.path) if is_column else iter_lines(self.path)
            for text in texts:
                self.line_count += 1
                yield from (Problem(self.path, self.line_count, fault) for fault in self._line_faults(text))
        except InputError as error:
            yield Problem(self.path, error.line, error.message)

    def lines_without_grammar(self) -> Iterator[Problem]:
        message = (
            'names no grammar, so unless the config does, it is not translated. Write <seg grammar="FILE">'
        )
        return (Problem(self.path, line, message, fatal=False) for line in self._lines_without_grammar)

    def _line_faults(self, text: str) -> Iterator[str]:
        if not text and "cdec" in self.decoders:
            yield "cdec skips an empty line, which shifts all later translations. Put a space in it."
        if seg := _SEG.fullmatch(text):
            if seg["indent"] and "cdec" in self.decoders:
                yield "after a leading space cdec translates <seg> as words. Remove the space."
            if not seg["end"]:
                yield "the tag is not closed. End the sentence with </seg>"
            elif "</seg>" in seg["end"].partition("|||")[0].removeprefix("</seg>"):
                yield "the sentence is cut at its first </seg>. Write that word as &lt;/seg&gt;"
            if "cdec" in self.decoders:
                yield from self._attribute_faults(seg["attributes"] or "")
        elif re.match(r"\s*<seg\s", text):
            yield 'the tag is not closed. Write <seg grammar="FILE" id="N"> words </seg>'
        sentence = seg["words"] if seg else text
        if sentence.strip() and not re.match(r"\s*<seg\s[^>]*\bgrammar\d*\s*=", text):
            self._lines_without_grammar.append(self.line_count)
        yield from _word_faults(sentence, self.decoders, self.factors)

    def _attribute_faults(self, attributes: str) -> Iterator[str]:
        for name, value in _ATTRIBUTE.findall(attributes):
            if not re.fullmatch(r'"[^"]*"', value):
                yield f'cdec misreads {name}={value[:60]}. Use double quotes: {name}="..."'
            elif name == "id":
                yield from self._id_faults(value[1:-1])
            elif re.fullmatch(r"grammar\d*", name):
                yield from self._grammar_faults(Path(value[1:-1]))

    def _id_faults(self, value: str) -> Iterator[str]:
        if not re.fullmatch(r"[0-9]{1,9}", value):
            yield f"the id '{value[:60]}' is not a number. Number the sentences from 0."
            return
        first = self._id_lines.setdefault(int(value), self.line_count)
        if first != self.line_count:
            yield f"line {first} has the id {value} too, so their n-best lists mix. Renumber the lines."

    def _grammar_faults(self, grammar: Path) -> Iterator[str]:
        # cdec takes a relative path from the working directory, which may well be the input's folder.
        for candidate in (grammar, Path(self.path).parent / grammar):
            if os.path.isfile(candidate):  # noqa: PTH113 - pathlib raises on a name that is too long
                self.grammars[candidate] = None
                return
        yield f"the grammar {grammar} does not exist. Correct the path, or extract it again."
