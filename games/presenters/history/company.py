"""What to call the players of a hand, and its cards, inside a sentence."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from markupsafe import Markup

from common.text import digits, isolated
from games.models import Participant
from games.presenters import art, words
from games.rules.cards import Card, rank_of, suit_of
from games.rules.game import side_count, side_of


@dataclass(frozen=True, slots=True)
class Owner:
    seat: int
    name: str
    user_id: int | None = None
    is_bot: bool = False
    from_move: int = 1

    @classmethod
    def of(cls, seat: int, user_id: int | None, name: str, level: str, since: int = 1) -> "Owner":
        return cls(seat, words.player_name(name, level, seat), user_id, bool(level), since)

    @classmethod
    def nameless(cls, seat: int) -> "Owner":
        return cls(seat, _("Player %(number)s") % {"number": digits(seat + 1)})


@dataclass(frozen=True, slots=True)
class Company:
    players: int
    owners: tuple[Owner, ...]
    """A seat that changed owners has one for each, the latest last."""

    @classmethod
    def of(cls, players: int, participants: Iterable[Participant]) -> "Company":
        """Select the participants' users with them."""
        owners = (
            Owner.of(
                row.seat,
                row.user_id,
                row.user.name if row.user else "",
                row.bot_level,
                row.from_move,
            )
            for row in participants
        )
        return cls(players, tuple(owners))

    @classmethod
    def nameless(cls, players: int) -> "Company":
        """A record carries no names."""
        return cls(players, tuple(map(Owner.nameless, range(players))))

    def at_move(self, number: int) -> "Company":
        seated = (it for it in self.owners if it.from_move <= max(number, 1))
        return Company(self.players, tuple(seated))

    def owner(self, seat: int) -> Owner:
        return self.owners_of(seat)[-1]

    def owners_of(self, seat: int) -> list[Owner]:
        return [owner for owner in self.owners if owner.seat == seat] or [Owner.nameless(seat)]

    def names(self, seat: int) -> list[str]:
        """Everybody who held the seat, so that no bot is given the play of somebody who left."""
        return list(dict.fromkeys(owner.name for owner in self.owners_of(seat)))

    def heading(self, seat: int) -> Markup:
        return Markup(" / ").join(map(isolated, self.names(seat)))

    def changes(self, move: int | None = None) -> list[Markup]:
        """Each seat that changed owners just before this move, or at any move, in a sentence."""
        return [
            _tell_change(old, new)
            for seat in range(self.players)
            for old, new in pairwise(self.owners_of(seat))
            if (old.user_id, old.name) != (new.user_id, new.name) and move in (None, new.from_move)
        ]

    def seat_of(self, user_id: int | None) -> int | None:
        theirs = (it.seat for it in reversed(self.owners) if user_id and it.user_id == user_id)
        return next(theirs, None)

    def name(self, seat: int) -> Markup:
        return isolated(self.owner(seat).name)

    def mover(self, seat: int, *, by_bot: bool) -> Markup:
        if by_bot and not self.owner(seat).is_bot:
            return say(_("A bot, for %(name)s,"), name=self.name(seat))
        return self.name(seat)

    def side(self, side: int) -> Markup:
        seats = (seat for seat in range(self.players) if side_of(seat, self.players) == side)
        return Markup(pgettext("between two partners", " & ")).join(map(self.heading, seats))

    def sides_from(self, seat: int) -> list[int]:
        """Every side, with this seat's first."""
        sides = side_count(self.players)
        return [(side_of(seat, self.players) + step) % sides for step in range(sides)]


def _tell_change(old: Owner, new: Owner) -> Markup:
    sentence = (
        _("A bot took the seat of %(old)s before move %(move)s.")
        if new.is_bot
        else _("%(new)s took the seat of %(old)s before move %(move)s, and so saw its cards.")
    )
    return say(sentence, old=isolated(old.name), new=isolated(new.name), move=digits(new.from_move))


def say(sentence: str, **parts: object) -> Markup:
    """Fill a translated sentence. Parts that are not markup are escaped."""
    return Markup(sentence) % parts


def chips(*cards: Card) -> Markup:
    """Cards at the size of the text: an index to the eye, and a name to a screen reader."""
    return Markup(" ").join(
        Markup(
            '<span class="chip" data-suit="{}"><b aria-hidden="true">{}{}</b>'
            '<span class="sr">{}</span></span>'
        ).format(
            suit_of(card),
            rank_of(card).replace("T", "10"),
            art.mark(suit_of(card)),
            words.card_name(card),
        )
        for card in cards
    )
