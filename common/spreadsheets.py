"""CSV in which people's text stays text."""

import csv
import io
import unicodedata
from collections.abc import Iterable

# It is what tells a spreadsheet that the file is UTF-8.
BYTE_ORDER_MARK = "\ufeff"


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def _as_text(cell: object) -> object:
    """Put an apostrophe wherever a spreadsheet could find a formula's start."""
    if not isinstance(cell, str):
        return cell
    # Many countries' spreadsheets split a line at semicolons instead.
    return ";".join(f"'{part}" if _opens_formula(part) else part for part in cell.split(";"))


def _opens_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' \t\r\n"').startswith(("=", "+", "-", "@"))
