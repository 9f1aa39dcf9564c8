"""Telling apart people whose names look or sound the same."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from itertools import count

from common.text import BLANKS, fold

# Cyrillic and Greek letters that pass for Latin ones, in either case, and the l that passes for I.
_LOOK_ALIKES = str.maketrans("аверкмнотсухіјѕαβεζηικμνορτυχl", "abepkmhotcyxijsabezhikmnoptyxi")


@lru_cache(maxsize=4096)
def likeness(name: str) -> str:
    """The same for names that a glance or a screen reader would confuse."""
    kept = (
        char for char in fold(name) if char not in BLANKS and unicodedata.category(char)[0] != "P"
    )
    return "".join(kept).translate(_LOOK_ALIKES)


def number_namesakes(names: Mapping[int, str], given: Mapping[int, int]) -> dict[int, int]:
    """Numbers from 2 up, by id, for those whose name somebody earlier in `names` has.

    Numbers that were `given` before are kept. "Ali 2" counts as the second Ali's name.
    """
    numbers, taken = {}, set()
    for key in sorted(names, key=lambda key: key not in given):
        for number in count(given.get(key, 1)):
            heard = likeness(names[key]) + (likeness(str(number)) if number > 1 else "")
            if heard not in taken:
                break
        taken.add(heard)
        if number > 1:
            numbers[key] = number
    return numbers
