"""Writing any text so that LaTeX prints it, with any engine and no package."""

from __future__ import annotations

import re
import unicodedata
from itertools import groupby

_GREEK = {
    chr(code): unicodedata.name(chr(code)).split()[-1].lower() for code in range(ord("α"), ord("ω") + 1)
}
_GREEK |= {"λ": "lambda", "ς": "varsigma"}
_LATEX = str.maketrans(
    {
        **{letter: "$o$" if name == "omicron" else f"$\\{name}$" for letter, name in _GREEK.items()},
        **{letter: f"$\\{_GREEK[letter.lower()].title()}$" for letter in "ΓΔΘΛΞΠΣΥΦΨΩ"},
        **{"ℓ": r"$\ell$", "≤": r"$\le$", "≥": r"$\ge$", "−": "$-$", "±": r"$\pm$", "×": r"$\times$"},
        **{"→": r"$\to$", "≈": r"$\approx$", "·": r"$\cdot$", "°": r"$^\circ$"},
        **{character: "\\" + character for character in "&%$#_{}"},
        **{character: "{" + character + "}" for character in "[]*"},  # or a preceding \\ would take them
        "`": "{`}",  # or it would join a ! or ? before it
        '"': r"\texttt{\char34}",  # babel makes it a command in many languages
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)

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
