"""What everybody at a table is called, so that no two can be taken for each other.

A bot is "Shirin (bot)", and the second Ali to come is "Ali (2)". Whoever types such a mark gets
a real one after it, as soon as it could mislead.
"""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache

from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from common.names import likeness, number_namesakes
from common.text import Marked, digits
from games.models.company import BOTS
from games.snapshots import Snapshot

_BOT_WORDS = frozenset(map(likeness, ("bot", "b0t", "robot", "ربات", "روبات", "بات", "🤖")))
_FEW = 30
_WORD = re.compile(r"[^\W\d_]+|b0t|🤖")


def bot_name(bot: str) -> str:
    return _bot_name(bot, get_language())


@cache
def _bot_name(bot: str, language: str) -> str:
    return Marked.of(str(BOTS[bot]), pgettext("after a name", "bot"))


def nobody(seat: int) -> int:
    """Stands for the id of this seat's player, whose account has been deleted."""
    return -1 - seat


def told_apart(names: Mapping[int, str], namesakes: Mapping[str, int]) -> Mapping[int, str]:
    """By user id. `namesakes` is the table's field, and without it the older account is first."""
    remembered = _crowds if len(names) + len(namesakes) > _FEW else _companies
    return remembered(tuple(names.items()), tuple(namesakes.items()), get_language())


def names_at(snapshot: Snapshot) -> Mapping[int, str]:
    """For everybody whom the table's page may name, by user id."""
    gone = (n for n, seat in snapshot.seats.items() if not seat.user_id and not seat.bot_level)
    return told_apart(
        snapshot.names | dict.fromkeys(map(nobody, gone), ""), snapshot.table.namesakes
    )


def _told_apart(
    people: tuple[tuple[int, str], ...], given: tuple[tuple[str, int], ...], language: str
) -> Mapping[int, str]:
    in_order = sorted(people, key=lambda person: (person[0] < 0, abs(person[0])))
    names = {key: name or _("Former player") for key, name in in_order}
    numbers = number_namesakes(names, {int(key): number for key, number in given})
    return {key: _person(name, numbers.get(key)) for key, name in names.items()}


# A crowd changes with every arrival, and each of its lists is large.
_companies, _crowds = lru_cache(2048)(_told_apart), lru_cache(8)(_told_apart)


def _person(name: str, number: int | None) -> str:
    marks = [pgettext("after a name", "person")] if _poses_as_bot(name) else []
    marks += [digits(number)] if number else []
    return Marked.of(name, " ".join(marks)) if marks else name


@lru_cache(maxsize=4096)
def _poses_as_bot(name: str) -> bool:
    plain = unicodedata.normalize("NFKC", name)
    seen = "".join(char for char in plain if unicodedata.category(char) not in ("Cf", "Mn"))
    return not _BOT_WORDS.isdisjoint(map(likeness, _WORD.findall(seen)))
