"""Who sat where in a hand or a match, in words that are safe in a sentence of either direction."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from django.db.models import F, Max
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from markupsafe import Markup

from accounts.models import LONGEST_NAME
from common.text import digits, isolated, say, split_mark
from games.models import Hand, Participant, Seat, Table
from games.models.company import bot_at
from games.presenters.names import bot_name, nobody, told_apart
from games.rules.game import side_count, side_of

Row: TypeAlias = Mapping[str, Any]
_OWNER_FIELDS = ("user", "user__display_name", "user__username", "bot_level")


class Owner(NamedTuple):
    seat: int
    name: str
    user_id: int | None = None
    bot_level: str = ""
    from_move: int = 1
    played_as: str = ""
    """The name that a user played under, if it is not their name now."""


@dataclass(frozen=True, slots=True)
class Roster:
    players: int
    owners: Sequence[Owner]
    """A seat that changed owners has one for each, the latest last."""

    @classmethod
    def nameless(cls, players: int) -> "Roster":
        """A record carries no names."""
        name = _("Player %(number)s")
        seats = range(players)
        return cls(players, [Owner(seat, name % {"number": digits(seat + 1)}) for seat in seats])

    def at_move(self, number: int) -> "Roster":
        seated = [owner for owner in self.owners if owner.from_move <= max(number, 1)]
        return Roster(self.players, seated)

    def owner(self, seat: int) -> Owner:
        return self.owners_of(seat)[-1]

    def owners_of(self, seat: int) -> list[Owner]:
        owners = [owner for owner in self.owners if owner.seat == seat]
        return owners or [Owner(seat, _("Empty seat"))]

    def seat_of(self, user_id: int | None) -> int | None:
        theirs = [owner.seat for owner in self.owners if user_id and owner.user_id == user_id]
        return theirs[-1] if theirs else None

    def name(self, seat: int) -> Markup:
        return isolated(self.owner(seat).name)

    def plates(self) -> dict[str, str]:
        """The texts of a replay's name plates, which may cut a name short but never its mark."""
        texts = {}
        for seat in range(self.players):
            texts[f"name-{seat}"], texts[f"mark-{seat}"] = split_mark(self.owner(seat).name)
        return texts

    def names(self, seat: int) -> list[str]:
        """Everybody who held the seat, so that no bot is given the play of somebody who left."""
        return list(dict.fromkeys(owner.name for owner in self.owners_of(seat)))

    def heading(self, seat: int) -> Markup:
        return Markup(" / ").join(map(isolated, self.names(seat)))

    def mover(self, seat: int, *, by_bot: bool) -> Markup:
        if by_bot and not self.owner(seat).bot_level:
            return say(_("A bot, for %(name)s,"), name=self.name(seat))
        return self.name(seat)

    def side(self, side: int) -> Markup:
        seats = (seat for seat in range(self.players) if side_of(seat, self.players) == side)
        return Markup(pgettext("between two partners", " & ")).join(map(self.heading, seats))

    def sides_from(self, seat: int) -> list[int]:
        """Every side, with this seat's first."""
        sides = side_count(self.players)
        return [(side_of(seat, self.players) + step) % sides for step in range(sides)]

    def handovers(self) -> list[tuple[Owner, Owner]]:
        """The old and the new owner, for each time that a seat changed hands."""
        pairs = (pair for seat in range(self.players) for pair in pairwise(self.owners_of(seat)))
        return [
            (old, new) for old, new in pairs if (old.user_id, old.name) != (new.user_id, new.name)
        ]

    def changes(self, move: int | None = None) -> list[Markup]:
        """The handovers just before this move, or at any move, each in a sentence."""
        return [_handover(*pair) for pair in self.handovers() if move in (None, pair[1].from_move)]

    def renamed(self) -> list[Markup]:
        pairs = {(owner.name, owner.played_as): None for owner in self.owners if owner.played_as}
        return [
            say(_("%(name)s played as %(former)s"), name=isolated(name), former=isolated(former))
            for name, former in pairs
        ]


def rosters_of_hands(hands: Sequence[Hand]) -> list[Roster]:
    rows = Participant.objects.filter(hand__in=hands)
    fields = ("hand", "seat", "from_move", "name", *_OWNER_FIELDS)
    played = _by("hand", rows.values(*fields, **_company("hand__table")))
    return [Roster(hand.players, _owners(played[hand.pk])) for hand in hands]


def roster_of(hand: Hand) -> Roster:
    return rosters_of_hands([hand])[0]


def rosters_of_tables(tables: Sequence[Table], *, with_seated: bool = False) -> list[Roster]:
    """The names in a match's hands, which outlast a seat, and then perhaps those who sit there."""
    rows = Participant.objects.filter(hand__table__in=tables)
    fields = ("hand__table", "seat", "name", *_OWNER_FIELDS)
    each_once = rows.values(*fields, **_company("hand__table")).annotate(last=Max("pk"))
    played = _by("hand__table", each_once.order_by("last"))
    seats = Seat.objects.filter(table__in=tables if with_seated else [])
    seated = _by(
        "table", seats.values("table", *_OWNER_FIELDS, seat=F("number"), **_company("table"))
    )
    return [Roster(table.players, _owners(played[table.pk] + seated[table.pk])) for table in tables]


def _company(table: str) -> dict[str, F]:
    return {name: F(f"{table}__{name}") for name in ("bots", "namesakes")}


def _by(key: str, rows: Iterable[Row]) -> dict[int, list[Row]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row[key]].append(row)
    return grouped


def _owners(rows: Sequence[Row]) -> list[Owner]:
    """From the rows of one table."""
    typed = {
        row["user"] or nobody(row["seat"]): _name_now(row)
        for row in rows
        if row["user"] or not row["bot_level"]
    }
    names = told_apart(typed, rows[0]["namesakes"]) if rows else {}
    owners = []
    for row in rows:
        seat, user_id, then = row["seat"], row["user"], row.get("name", "")
        is_bot = row["bot_level"] and not user_id
        name = bot_name(bot_at(row["bots"], seat)) if is_bot else names[user_id or nobody(seat)]
        former = then if user_id and then != _name_now(row) else ""
        owners.append(Owner(seat, name, user_id, row["bot_level"], row.get("from_move", 1), former))
    return owners


def _name_now(row: Row) -> str:
    name: str = row["user__display_name"] or row["user__username"] or ""
    return name[:LONGEST_NAME]


def _handover(old: Owner, new: Owner) -> Markup:
    sentence = (
        _("A bot took the seat of %(old)s before move %(move)s.")
        if new.bot_level
        else _("%(new)s took the seat of %(old)s before move %(move)s, and so saw its cards.")
    )
    return say(sentence, old=isolated(old.name), new=isolated(new.name), move=new.from_move)
