"""Who sat where, in words that are safe in a sentence of either direction."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from markupsafe import Markup

from games.models import Participant, Seat
from games.presenters import words
from games.rules.game import side_count, side_of
from hokm_site.jinja import isolated
from hokm_site.text import digits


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

    @classmethod
    def of_hand(cls, players: int, owners: Iterable[Participant]) -> "Company":
        return cls(players, ((it.seat, it.from_move, owner_name(it)) for it in owners))

    @classmethod
    def of_table(cls, players: int, seats: Iterable[Seat]) -> "Company":
        return cls(players, ((it.number, 1, owner_name(it)) for it in seats))

    def text(self, seat: int, move: int | None = None) -> str:
        """The seat's owner at this move, or at the end."""
        for number, since, name in reversed(self._names):
            if number == seat and (move is None or since <= move):
                return name
        return _("Empty seat")

    def name(self, seat: int, move: int | None = None) -> Markup:
        return isolated(self.text(seat, move))

    def side(self, side: int) -> Markup:
        seats = (seat for seat in range(self.players) if side_of(seat, self.players) == side)
        one, *other = map(self.name, seats)
        return say(_("%(one)s and %(other)s"), one=one, other=other[0]) if other else one
