"""Who sat where, in words that are safe in a sentence of either direction."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import BigIntegerField, Exists, F, OuterRef, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _
from markupsafe import Markup

from accounts.models import LONGEST_NAME
from common.text import digits, isolated
from games.models import Hand, Participant, Seat, Table
from games.presenters import words
from games.presenters.history.matches import owners_at
from games.rules.game import side_count, side_of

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


class Owner(NamedTuple):
    seat: int
    since: int
    """The first move for which they owned the seat."""
    name: str
    played_as: str = ""

    @classmethod
    def of(cls, row: Mapping[str, Any]) -> "Owner":
        name = row["user__display_name"] or row["user__username"]
        shown = words.player_name(name, row["bot_level"], row["seat"])
        return cls(row["seat"], row.get("from_move", 1), shown, former_name(name, row.get("name")))


def former_name(name: str | None, played_as: str | None) -> str:
    """The name that a user played under, if it is not their name now."""
    return played_as if name and played_as and played_as != name[:LONGEST_NAME] else ""


class Company:
    def __init__(self, players: int, owners: Iterable[Owner]) -> None:
        """A seat that changed owners has one for each, the latest last."""
        self.players = players
        self.sides = range(side_count(players))
        self._owners = list(owners)

    def text(self, seat: int, move: int | None = None) -> str:
        return " / ".join(self._names(seat, move))

    def name(self, seat: int, move: int | None = None) -> Markup:
        return Markup(" / ").join(map(_isolated, self._names(seat, move)))

    def side(self, side: int) -> Markup:
        seats = (seat for seat in range(self.players) if side_of(seat, self.players) == side)
        one, *other = map(self.name, seats)
        return say(_("%(one)s and %(other)s"), one=one, other=other[0]) if other else one

    def renamed(self) -> list[Markup]:
        pairs = {(owner.name, owner.played_as): None for owner in self._owners if owner.played_as}
        return [
            say(_("%(name)s played as %(former)s"), name=_isolated(name), former=_isolated(former))
            for name, former in pairs
        ]

    def _names(self, seat: int, move: int | None) -> list[str]:
        """The seat's owner at this move, or else all of its owners in turn."""
        owners = [owner for owner in self._owners if owner.seat == seat]
        if move is not None:
            owners = [owner for owner in owners if owner.since <= move][-1:]
        return list(dict.fromkeys(owner.name for owner in owners)) or [_("Empty seat")]


def at_hands(hands: QuerySet[Hand]) -> Callable[[Hand], Company]:
    """One query for the company of all these hands."""
    rows = Participant.objects.filter(hand__in=hands.values("pk"))
    owners = _by("hand", rows.values("hand", "seat", "from_move", "name", *_NAME_FIELDS))
    return lambda hand: Company(hand.players, owners[hand.pk])


def at_tables(tables: QuerySet[Table]) -> Callable[[Table], Company]:
    """Those who played there, and then those who sit there now."""
    played = _by("hand__table", owners_at(tables.values("pk")))
    seats = Seat.objects.filter(table__in=tables.values("pk"))
    seated = _by("table", seats.values("table", *_NAME_FIELDS, seat=F("number")))
    return lambda table: Company(table.players, played[table.pk] + seated[table.pk])


def newcomers() -> QuerySet[Participant]:
    """The people who took somebody else's seat in mid-hand, and so saw its cards."""
    replaced = Participant.objects.filter(replaced=True)
    before = (
        replaced.filter(hand=OuterRef("hand"), seat=OuterRef("seat"), pk__lt=OuterRef("pk"))
        .alias(owner=Coalesce("user", 0, output_field=BigIntegerField()))
        .exclude(owner=Coalesce(OuterRef("user"), -1, output_field=BigIntegerField()))
    )
    return Participant.objects.filter(Exists(before), bot_level="").order_by()


def _by(key: str, rows: Iterable[Mapping[str, Any]]) -> dict[int, list[Owner]]:
    owners = defaultdict(list)
    for row in rows:
        owners[row[key]].append(Owner.of(row))
    return owners
