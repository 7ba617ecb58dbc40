"""The translation units of a TMX file, as records from language to text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from mtfeat.errors import InputError
from mtfeat.text.text_file import TextFile
from mtfeat.text.wmt_markup import XML_PROLOGUE

_START = re.compile(XML_PROLOGUE + rb"<tmx[\s>]", re.S)
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"  # before version 1.3, the attribute is lang
_NATIVE_CODES = ("bpt", "ept", "it", "ph", "ut")  # these hold the original document's markup, not its text


def is_tmx(file: TextFile) -> bool:
    return bool(_START.match(file.head))


def _tag(element: ElementTree.Element) -> str:
    """Return an element's name without its namespace."""
    return element.tag.rpartition("}")[2]


def _text(element: ElementTree.Element) -> str:
    parts = [element.text or ""]
    for child in element:
        if _tag(child) not in _NATIVE_CODES:
            parts.append(_text(child))
        parts.append(child.tail or "")
    return "".join(parts)


def _record(unit: ElementTree.Element) -> dict[str, str]:
    """Turn a <tu> into a record such as {"en": "red tape", "es": "burocracia"}."""
    record: dict[str, str] = {}
    for variant in unit.iterfind("{*}tuv"):
        language = variant.get(_XML_LANG) or variant.get("lang") or ""
        segment = variant.find("{*}seg")
        if segment is not None:
            record.setdefault(language.lower(), _text(segment))
    return record


def _events(file: TextFile) -> Iterator[Any]:
    parser: Any = ElementTree.XMLPullParser(["start", "end"])
    try:
        for _, block in file.blocks():
            parser.feed(block.decode())  # as text, since the declared encoding has been undone
            yield from parser.read_events()
        parser.close()
        yield from parser.read_events()
    except ElementTree.ParseError as error:
        message = f"this TMX is not well-formed ({error}). Mend it, or copy it again if it is cut off."
        raise InputError(message, file.path, error.position[0]) from None


def unit_records(file: TextFile) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield (number from 1, record) for each <tu>, without keeping the file in memory."""
    body = None
    number = 0
    for event, element in _events(file):
        if event == "start" and _tag(element) == "body":
            body = element
        elif event == "end" and _tag(element) == "tu":
            number += 1
            yield number, _record(element)
            if body is not None:
                body.clear()
