"""Writing any text so that LaTeX prints it, with any engine and no package."""

from __future__ import annotations

import re
import unicodedata
from itertools import groupby

_SYMBOLS = {
    "ℓ": r"$\ell$",
    "≤": r"$\le$",
    "≥": r"$\ge$",
    "−": "$-$",
    "±": r"$\pm$",
    "×": r"$\times$",
    "→": r"$\to$",
    "≈": r"$\approx$",
    "·": r"$\cdot$",
    "°": r"$^\circ$",
    "`": "{`}",  # or it would join a ! or ? before it
    '"': r"\texttt{\char34}",  # babel makes it a command in many languages
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}


def _replacements() -> dict[int, str]:
    """Return the LaTeX for each special character, as a table for `str.translate`."""
    table = dict(_SYMBOLS)
    for character in "&%$#_{}":
        table[character] = "\\" + character
    for character in "[]*":  # or a preceding \\ would take them
        table[character] = "{" + character + "}"

    # Greek letters have Unicode's names, but for two.
    names = {}
    for letter in "αβγδεζηθικμνξπρστυφχψω":
        names[letter] = unicodedata.name(letter).split()[-1].lower()
    names["λ"] = "lambda"
    names["ς"] = "varsigma"
    for letter, name in names.items():
        table[letter] = f"$\\{name}$"
    for letter in "ΓΔΘΛΞΠΣΥΦΨΩ":
        table[letter] = f"$\\{names[letter.lower()].title()}$"
    table["\N{GREEK SMALL LETTER OMICRON}"] = "$o$"  # LaTeX has no command for it
    return str.maketrans(table)


_LATEX = _replacements()

# What pdfLaTeX prints in its default font encoding, besides ASCII. It has no ogonek, for one.
_PDFLATEX = frozenset(
    "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ"
    "ĀāĂăĆćĈĉĊċČčĎďĒēĔĕĖėĚěĜĝĞğĠġĢģĤĥĨĩĪīĬĭİıĴĵĶķĹĺĻļĽľŁłŃńŅņŇňŌōŎŏŐőŒœ"
    "ŔŕŖŗŘřŚśŜŝŞşŠšŢţŤťŨũŪūŬŭŮůŰűŴŵŶŷŸŹźŻżŽžȘșȚț¡¿–—‘’“”…"
)
_IF_UNICODE = r"\ifdefined\Umathchar"  # true in XeLaTeX and LuaLaTeX


def _is_printable(character: str) -> bool:
    return " " <= character <= "~" or character in _PDFLATEX or ord(character) in _LATEX


def _for_any_engine(text: str) -> str:
    """Write characters at which pdfLaTeX would stop. It prints their code points in their place."""
    code_points = " ".join(f"U+{ord(character):04X}" for character in text)
    if not text.isprintable():
        return f"({code_points})"
    return rf"{_IF_UNICODE}{{}}{text}\else({code_points})\fi{{}}"


def escape(text: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    parts = []
    for is_printable, characters in groupby(text, _is_printable):
        run = "".join(characters)
        parts.append(run.translate(_LATEX) if is_printable else _for_any_engine(run))
    return re.sub("-(?=-)", "-{}", "".join(parts))  # two hyphens would be a dash


def comment(text: str) -> str:
    return f"% {' '.join(text.split())}"


def unicode_note(latex: str) -> str:
    """Return a line of comment for a text that pdfLaTeX cannot print in full, or else nothing."""
    if _IF_UNICODE not in latex:
        return ""
    return (
        "% pdfLaTeX prints some characters as code points. XeLaTeX and LuaLaTeX print them, given a font.\n"
    )
