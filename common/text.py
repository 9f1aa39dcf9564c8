"""Text as people type it, in Persian and English."""

import re
import unicodedata
from datetime import date, datetime
from functools import cached_property

import jdatetime
from django.utils import formats, timezone
from django.utils.translation import get_language
from markupsafe import Markup, escape

_PERSIAN_LETTERS = str.maketrans("يىك", "ییک")
_PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")
_DECIMAL_POINT = re.compile(r"(?<=\d)\.(?=\d)")
_LOOSE_LETTERS = str.maketrans("ةۀە", "ههه", "ـ")
# Persian spelling and emoji need the two joiners. Other invisible marks can only scramble a page.
_JOINERS = "\u200c\u200d"
# Unicode calls these letters or symbols, but they draw nothing.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"


class Marked(str):
    """A name and the mark that the site put after it, as in "Ali (2)". `isolated` styles it."""

    @classmethod
    def of(cls, name: str, mark: str) -> "Marked":
        return cls(f"{name} ({mark})")

    @cached_property
    def html(self) -> Markup:
        name, mark = split_mark(self)
        # Where a long name is cut short, its mark must still show.
        text = name if len(name) <= len(mark) + 1 else Markup("<span>{}</span>").format(name)
        return Markup("<bdi>{} <i>{}</i></bdi>").format(text, mark)


def split_mark(name: str) -> tuple[str, str]:
    """The name itself, and its mark in brackets if it has one."""
    cut = name.rindex(" (") if isinstance(name, Marked) else len(name)
    return name[:cut], name[cut + 1 :]


def latin_digits(text: str) -> str:
    return "".join(str(unicodedata.decimal(char, char)) for char in text)


def persian_letters(text: str) -> str:
    return text.translate(_PERSIAN_LETTERS)


def one_line(text: str) -> str:
    """Drop control characters and direction overrides, and tidy the spaces."""
    kept = (
        char
        for char in unicodedata.normalize("NFC", text)
        if char.isspace()
        or char in _JOINERS
        or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return " ".join("".join(kept).split()).strip(f"{_JOINERS} ")


def fold(text: str) -> str:
    """A key that is the same however a name is typed: case, accents, spaces and keyboards aside."""
    plain = persian_letters(unicodedata.normalize("NFKD", text)).translate(_LOOSE_LETTERS)
    kept = (char for char in plain.casefold() if unicodedata.category(char)[0] not in "MZC")
    return latin_digits("".join(kept))


def isolated(name: object) -> Markup:
    """A name that cannot scramble the sentence around it, whatever its script."""
    return name.html if isinstance(name, Marked) else Markup(f"<bdi>{escape(name)}</bdi>")


def digits(value: object) -> str:
    """Write a value with the reader's digits and decimal point."""
    text = str(value)
    if get_language() != "fa":
        return text
    text = _DECIMAL_POINT.sub("٫", text)
    # The mark keeps a minus sign on the left of its number in a right-to-left line.
    return ("\u200e" if text.startswith("-") else "") + text.translate(_PERSIAN_DIGITS)


def say(sentence: str, **parts: object) -> Markup:
    """Fill a translated sentence. Text is escaped, and numbers get the reader's digits."""
    numbers = {name: digits(part) for name, part in parts.items() if isinstance(part, int)}
    return Markup(sentence) % (parts | numbers)


def spaced(code: str) -> str:
    return " ".join(code[start : start + 4] for start in range(0, len(code), 4))


def day(moment: date) -> str:
    """A date in the reader's calendar."""
    local = timezone.localdate(moment) if isinstance(moment, datetime) else moment
    if get_language() != "fa":
        return formats.date_format(local, "j M Y")
    solar = jdatetime.date.fromgregorian(date=local)
    return digits(f"{solar.day} {jdatetime.date.j_months_fa[solar.month - 1]} {solar.year}")
