"""Reading numbers as programs and spreadsheets write them, such as 1,234.5, 1.234,5, 61% and NA."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable

from mtfeat.errors import InputError
from mtfeat.textio import StrPath

_MISSING = ("", "-", "na", "n/a", "#n/a", "nan", "none", "null")
_DIGIT_GROUP_SPACE = re.compile(r"(?<=\d)[ \u00a0\u202f'’](?=\d{3}(?!\d))")  # as in 1 234 and 1'234


def _number_pattern(group_mark: str, decimal_mark: str) -> re.Pattern[str]:
    group = re.escape(group_mark)
    point = re.escape(decimal_mark)
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+)"  # plain, or in groups of three
    digits = rf"(?:{whole}(?:{point}\d*)?|{point}\d+)"
    exponent = r"(?:[eE][-+]?\d+)?"
    return re.compile(f"[-+]?{digits}{exponent}")


_WITH_POINT = _number_pattern(",", ".")  # 1,234.5
_WITH_COMMA = _number_pattern(".", ",")  # 1.234,5


def _plain(cell: str) -> str:
    """Remove from a cell the spaces, typographic minus and percent sign that do not change its digits."""
    text = cell.strip().replace("−", "-").removesuffix("%").rstrip()
    return _DIGIT_GROUP_SPACE.sub("", text)


def is_missing(cell: str) -> bool:
    """Tell whether a cell is empty, or says that it has no value, as NA does."""
    return cell.strip().lower() in _MISSING


def is_number(cell: str) -> bool:
    """Tell whether a cell is a number, with a decimal point or a decimal comma."""
    text = _plain(cell)
    return bool(_WITH_POINT.fullmatch(text) or _WITH_COMMA.fullmatch(text))


def _has_decimal_commas(numbers: list[tuple[int, str]], path: StrPath) -> bool:
    """Tell the decimal mark from the numbers that can be read in only one way."""
    commas = [(line, text) for line, text in numbers if "," in text]
    if not commas:
        return False
    needs_comma = [(line, text) for line, text in numbers if not _WITH_POINT.fullmatch(text)]
    needs_point = [(line, text) for line, text in numbers if not _WITH_COMMA.fullmatch(text)]
    if needs_comma and needs_point:
        line, text = needs_comma[0]
        message = f"'{text}' has a decimal comma, but '{needs_point[0][1]}' has a point. Use one of the two."
        raise InputError(message, path, line)
    if not needs_comma and not needs_point:
        line, text = commas[0]
        message = f"the comma in '{text}' may mark decimals or thousands. Write numbers with a decimal point."
        raise InputError(message, path, line)
    return bool(needs_comma)


def parse_numbers(cells: Iterable[tuple[int, str]], path: StrPath) -> list[float]:
    """Read a column of (line, text) as finite numbers, with nan where a value is missing.

    Decimal commas are read where the column as a whole leaves no doubt. 61% is 0.61.
    """
    column = list(cells)
    for line, cell in column:
        if not is_number(cell) and not is_missing(cell):
            message = f"'{cell[:40]}' is not a number. Give a number, or NA where there is none."
            raise InputError(message, path, line)
    filled = [(line, _plain(cell)) for line, cell in column if not is_missing(cell)]
    decimal_mark = "," if _has_decimal_commas(filled, path) else "."
    group_mark = "." if decimal_mark == "," else ","
    values = []
    for line, cell in column:
        if is_missing(cell):
            values.append(math.nan)
            continue
        value = float(_plain(cell).replace(group_mark, "").replace(decimal_mark, "."))
        if math.isinf(value):
            raise InputError(f"'{cell[:40]}' is too large. Give a finite number.", path, line)
        values.append(value / 100 if "%" in cell else value)
    return values
