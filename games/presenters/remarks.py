"""What a bot says just now. It follows from a spectator's view, and is never stored."""

from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.presenters.faces import FACES
from games.presenters.occasions import Occasion, seats_against, seats_of
from games.rules.game import View
from games.snapshots import Snapshot

GREETINGS = (
    _("Hello, everybody!"),
    _("The tea is poured. Let's play!"),
    _("Let's see whom the cards favour."),
    _("What good company!"),
)
MATCH_WON = (_("That was fun! Another?"), _("The cards were kind."), _("Thanks for the game!"))
MATCH_LOST = (
    _("Well played. You earned it."),
    _("I'll get you next time!"),
    _("The sweets are on you!"),
)
HAND_WON_TOGETHER = (
    _("Nicely done, partner!"),
    _("That's how it's done!"),
    _("We make a good pair."),
)
HAND_LOST = (_("Never mind. Next hand."), _("The night is young!"), _("The cards will turn."))


class Remark(NamedTuple):
    seat: int
    text: str


def remark_at(snapshot: Snapshot) -> Remark | None:
    """The same for every viewer, in their own language. A stand-in never speaks for a person."""
    table, hand = snapshot.table, snapshot.hand
    bots = {
        number for number, seat in snapshot.seats.items() if seat.bot_level and not seat.user_id
    }
    if not (table.chat and bots and hand and snapshot.state):
        return None
    luck, who, which = sha256(
        f"{table.code} {hand.number} {snapshot.move_count}".encode()
    ).digest()[:3]
    share = luck / 256
    for occasion in _occasions(snapshot, snapshot.state.view(None), hand.number):
        if speakers := [seat for seat in occasion.speakers if seat in bots]:
            if share < occasion.chance:
                line = occasion.lines[which % len(occasion.lines)]
                return Remark(speakers[who % len(speakers)], str(line))
            # What is left of the draw goes to the next occasion.
            share = (share - occasion.chance) / (1 - occasion.chance)
    return None


def _occasions(snapshot: Snapshot, view: View, hand_number: int) -> Iterator[Occasion]:
    """The most remarkable first."""
    table, players = snapshot.table, snapshot.table.players
    if table.winner is not None:
        losers = seats_against(table.winner, players)
        yield Occasion(losers, MATCH_LOST, 0.5)
        yield Occasion(seats_of(table.winner, players), MATCH_WON, 1)
        yield Occasion(losers, MATCH_LOST, 1)
    elif snapshot.move_count:
        yield from FACES[table.game].occasions(view)
        if view.result and view.result.winner is not None:
            if len(winners := seats_of(view.result.winner, players)) > 1:
                yield Occasion(winners, HAND_WON_TOGETHER, 0.2)
            yield Occasion(seats_against(view.result.winner, players), HAND_LOST, 0.15)
    elif hand_number == 1:
        yield Occasion(range(players), GREETINGS, 1)
