"""The 4-gram model, queried through kenlm."""

from __future__ import annotations

import importlib.util
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from mtfeat.errors import InputError
from mtfeat.textio import StrPath, iter_lines, require_file, write_lines

NO_KENLM = "kenlm is not installed (it does not build on Python 3.13)"
_WORDS_PER_PRUNED_COUNT = 15_000_000


def have_kenlm() -> bool:
    try:
        return importlib.util.find_spec("kenlm") is not None
    except ValueError:
        return False


class LanguageModel:
    def __init__(self, path: StrPath) -> None:
        import kenlm

        require_file(path)
        config = kenlm.Config()
        config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
        config.load_method = kenlm.LoadMethod.LAZY
        try:
            self._model = kenlm.Model(str(path), config)
        except (OSError, UnicodeError) as error:
            order = re.search(r"model has order (\d+)", str(error))
            cause = (
                f"its order is too high for this kenlm. Reinstall kenlm with MAX_ORDER={order[1]}."
                if order
                else "kenlm cannot read it. Give an ARPA file of order 2 or more, or KenLM's binary."
            )
            raise InputError(cause, path) from None

    def score(self, text: str) -> float:
        """log10 probability, as a phrase in the middle of a sentence."""
        return float(self._model.score(text.lower(), bos=False, eos=False))


def _can_be_asked(ngram: list[str], vocabulary: Collection[str]) -> bool:
    """Whether it can be part of a paraphrase, whose two nouns never stand side by side."""
    nouns = [index for index, word in enumerate(ngram) if word not in vocabulary]
    if len(nouns) > 2 or (len(nouns) == 2 and nouns[1] - nouns[0] == 1):
        return False
    return all(ngram[index][0].isalpha() for index in nouns)


def restrict(source: Path, output: Path, vocabulary: Collection[str]) -> None:
    """Copy an ARPA model without the n-grams that no paraphrase made of `vocabulary` and two nouns holds."""
    sections: list[list[str]] = []
    for line in iter_lines(source):
        if line.endswith("-grams:") and line.startswith("\\"):
            sections.append([])
        elif sections and "\t" in line:
            ngram = line.split("\t")[1].split(" ")
            if ngram in (["<s>"], ["</s>"], ["<unk>"]) or _can_be_asked(ngram, vocabulary):
                sections[-1].append(line)

    def lines() -> Iterator[str]:
        yield "\\data\\"
        yield from (f"ngram {order}={len(section)}" for order, section in enumerate(sections, 1))
        for order, section in enumerate(sections, 1):
            yield from ("", f"\\{order}-grams:", *section)
        yield from ("", "\\end\\")

    write_lines(output, lines())


def estimate(text: Path, words: int, output: Path, vocabulary: Collection[str], jobs: int | None) -> None:
    """A model small enough for kenlm to load at once: pruned by the corpus's size, then restricted."""
    from mtfeat.lm.training import train_language_model

    whole = text.with_suffix(".arpa")
    train_language_model([text], whole, order=4, prune=[words // _WORDS_PER_PRUNED_COUNT], jobs=jobs)
    restrict(whole, output, vocabulary)
