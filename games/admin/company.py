"""Who sat where, in words that are safe in a sentence of either direction."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet, Value
from django.utils.translation import gettext as _
from markupsafe import Markup

from games.models import Hand, Participant, Seat, Table
from games.presenters import words
from games.rules.game import side_count, side_of
from hokm_site.jinja import isolated
from hokm_site.text import digits

_isolated = lru_cache(maxsize=1000)(isolated)
_NAME_FIELDS = ("user__display_name", "user__username", "bot_level")


def say(sentence: str, **values: object) -> Markup:
    """Fill a translated sentence. Text is escaped, and numbers get the reader's digits."""
    written = {name: digits(it) if isinstance(it, int) else it for name, it in values.items()}
    return Markup(sentence) % written


def spaced(code: str) -> str:
    return " ".join(code[start : start + 4] for start in range(0, len(code), 4))


def owner_name(owner: Participant | Seat) -> str:
    seat = owner.seat if isinstance(owner, Participant) else owner.number
    return words.player_name(owner.user.name if owner.user else "", owner.bot_level, seat)


class Company:
    def __init__(self, players: int, names: Iterable[tuple[int, int, str]]) -> None:
        """Each name comes with its seat and the first move for which it owned that seat."""
        self.players = players
        self.sides = range(side_count(players))
        self._names = list(names)

    def text(self, seat: int, move: int | None = None) -> str:
        """The seat's owner at this move, or at the end."""
        for number, since, name in reversed(self._names):
            if number == seat and (move is None or since <= move):
                return name
        return _("Empty seat")

    def name(self, seat: int, move: int | None = None) -> Markup:
        return _isolated(self.text(seat, move))

    def side(self, side: int) -> Markup:
        seats = (seat for seat in range(self.players) if side_of(seat, self.players) == side)
        one, *other = map(self.name, seats)
        return say(_("%(one)s and %(other)s"), one=one, other=other[0]) if other else one


def at_hands(hands: QuerySet[Hand]) -> Callable[[Hand], Company]:
    """One query for the company of all these hands."""
    owners = Participant.objects.filter(hand__in=hands.values("pk"))
    names = _names(owners.values_list("hand", "seat", "from_move", *_NAME_FIELDS))
    return lambda hand: Company(hand.players, names[hand.pk])


def at_tables(tables: QuerySet[Table]) -> Callable[[Table], Company]:
    seats = Seat.objects.filter(table__in=tables.values("pk"))
    names = _names(seats.values_list("table", "number", Value(1), *_NAME_FIELDS))
    return lambda table: Company(table.players, names[table.pk])


def _names(rows: Iterable[Any]) -> dict[int, list[tuple[int, int, str]]]:
    names = defaultdict(list)
    for key, seat, since, display_name, username, bot_level in rows:
        name = words.player_name(display_name or username, bot_level, seat)
        names[key].append((seat, since, name))
    return names
