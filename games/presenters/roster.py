"""Who sat where in a hand or a match, in words that are safe in a sentence of either direction."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from django.db.models import F, Max
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from markupsafe import Markup

from accounts.models import LONGEST_NAME
from common.text import digits, isolated, say
from games.models import Hand, Participant, Seat, Table
from games.presenters import words
from games.rules.game import side_count, side_of

_OWNER_FIELDS = ("user", "user__display_name", "user__username", "bot_level")


class Owner(NamedTuple):
    seat: int
    name: str
    user_id: int | None = None
    bot_level: str = ""
    from_move: int = 1
    played_as: str = ""
    """The name that a user played under, if it is not their name now."""

    @classmethod
    def of(cls, row: Mapping[str, Any]) -> "Owner":
        name, then = row["user__display_name"] or row["user__username"], row.get("name", "")
        shown = words.player_name(name, row["bot_level"], row["seat"])
        former = then if name and then != name[:LONGEST_NAME] else ""
        since = row.get("from_move", 1)
        return cls(row["seat"], shown, row["user"], row["bot_level"], since, former)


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
    owners = _by("hand", rows.values("hand", "seat", "from_move", "name", *_OWNER_FIELDS))
    return [Roster(hand.players, owners[hand.pk]) for hand in hands]


def roster_of(hand: Hand) -> Roster:
    return rosters_of_hands([hand])[0]


def rosters_of_tables(tables: Sequence[Table], *, with_seated: bool = False) -> list[Roster]:
    """The names in a match's hands, which outlast a seat, and then perhaps those who sit there."""
    rows = Participant.objects.filter(hand__table__in=tables)
    each_once = rows.values("hand__table", "seat", "name", *_OWNER_FIELDS).annotate(last=Max("pk"))
    played = _by("hand__table", each_once.order_by("last"))
    seats = Seat.objects.filter(table__in=tables if with_seated else [])
    seated = _by("table", seats.values("table", *_OWNER_FIELDS, seat=F("number")))
    return [Roster(table.players, played[table.pk] + seated[table.pk]) for table in tables]


def _by(key: str, rows: Iterable[Mapping[str, Any]]) -> dict[int, list[Owner]]:
    owners = defaultdict(list)
    for row in rows:
        owners[row[key]].append(Owner.of(row))
    return owners


def _handover(old: Owner, new: Owner) -> Markup:
    sentence = (
        _("A bot took the seat of %(old)s before move %(move)s.")
        if new.bot_level
        else _("%(new)s took the seat of %(old)s before move %(move)s, and so saw its cards.")
    )
    return say(sentence, old=isolated(old.name), new=isolated(new.name), move=new.from_move)
