"""What to call the players of a hand, and its cards, inside a sentence."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from markupsafe import Markup

from games.models import Participant
from games.presenters import art, words
from games.rules.cards import Card, rank_of, suit_of
from games.rules.game import side_count, side_of
from hokm_site.jinja import isolated
from hokm_site.text import digits


@dataclass(frozen=True, slots=True)
class Owner:
    seat: int
    name: str
    user_id: int | None = None
    is_bot: bool = False
    from_move: int = 1


@dataclass(frozen=True, slots=True)
class Company:
    players: int
    owners: tuple[Owner, ...]
    """A seat that changed owners has one for each, the latest last."""

    @classmethod
    def of(cls, players: int, participants: Iterable[Participant]) -> "Company":
        """Select the participants' users with them."""
        owners = (
            Owner(
                seat=it.seat,
                name=words.player_name(it.user.name if it.user else "", it.bot_level, it.seat),
                user_id=it.user_id,
                is_bot=bool(it.bot_level),
                from_move=it.from_move,
            )
            for it in participants
        )
        return cls(players, tuple(owners))

    @classmethod
    def nameless(cls, players: int) -> "Company":
        """A record carries no names."""
        name = _("Player %(number)s")
        owners = (Owner(seat, name % {"number": digits(seat + 1)}) for seat in range(players))
        return cls(players, tuple(owners))

    def at_move(self, number: int) -> "Company":
        seated = (it for it in self.owners if it.from_move <= max(number, 1))
        return Company(self.players, tuple(seated))

    def owner(self, seat: int) -> Owner:
        return next(it for it in reversed(self.owners) if it.seat == seat)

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
        return Markup(pgettext("between two partners", " & ")).join(map(self.name, seats))

    def sides_from(self, seat: int) -> list[int]:
        """Every side, with this seat's first."""
        sides = side_count(self.players)
        return [(side_of(seat, self.players) + step) % sides for step in range(sides)]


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
