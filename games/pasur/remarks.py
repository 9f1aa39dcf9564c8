"""What a bot finds worth a word in Pasur."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from games.pasur.rules.view import PasurView
from games.presenters.occasions import Occasion, seats_against
from games.rules.cards import rank_of
from games.rules.game import side_of

SUR_MADE = (_("Sur! Thank you kindly."), _("Swept clean!"), _("I do love a sur."))
SUR_GIVEN = (_("I walked into that one."), _("Enjoy it!"), _("Oh, I gave that away!"))
TEN_TAKEN = (_("The pretty ten is mine!"), _("And there is the ten of diamonds."))
TEN_LOST = (_("There goes the pretty ten."), _("I had my eye on that ten!"))
HAUL = (_("Good work, jack!"), _("What a haul!"))
LARGE_HAUL = 5


def occasions(view: PasurView) -> Iterator[Occasion]:
    if view.result or not view.turns or not (turn := view.turns[-1]).taken:
        return
    players = view.terms.players
    if turn.sur:
        yield Occasion([turn.seat], SUR_MADE, 0.5)
        yield Occasion([before.seat for before in view.turns[-2:-1]], SUR_GIVEN, 0.5)
    if "TD" in turn.taken:
        yield Occasion([turn.seat], TEN_TAKEN, 0.25)
        yield Occasion(seats_against(side_of(turn.seat, players), players), TEN_LOST, 0.25)
    if rank_of(turn.card) == "J" and len(turn.taken) >= LARGE_HAUL:
        yield Occasion([turn.seat], HAUL, 0.3)
