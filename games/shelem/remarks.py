"""What a bot finds worth a word in Shelem. None of it tells of the widow or the discards."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from games.presenters.occasions import Occasion, seats_against, seats_of
from games.rules.game import Result, side_of
from games.shelem.rules.scoring import trick_points
from games.shelem.rules.view import ShelemView
from games.shelem.rules.vocabulary import PLAYERS, ShelemOutcome
from games.shelem.senses import RICH_TRICK

HIGH_BID = (_("Now that is a bid!"), _("Somebody is feeling brave."))
RICH_TRICK_TAKEN = (_("What a fat trick!"), _("I'll take that, thank you."))
RICH_TRICK_LOST = (_("That one hurt!"), _("There go the points."))
NOBODY_BID = (_("Nobody? Deal again!"), _("Not one brave soul among us."))
JUST_MADE = (_("Not a point to spare!"), _("Phew! Just enough."))
WENT_DOWN = (_("I blame the widow."), _("I bid too much, didn't I?"))
BROKE_THE_BID = (_("Bidding is easy. Making it is not!"), _("Write that down with a minus!"))
SHELEM_MADE = (_("What a hand that was!"), _("Somebody write that down!"))
SHELEM_CONCEDED = (_("Let's never speak of this."), _("Not a single trick!"))
HIGH_SHARE = 0.8


def occasions(view: ShelemView) -> Iterator[Occasion]:
    if view.result:
        yield from _after_hand(view, view.result)
    elif view.past_tricks and not view.trick:
        _leader, cards, winner = view.past_tricks[-1]
        if trick_points(cards, view.options) >= RICH_TRICK:
            yield Occasion([winner], RICH_TRICK_TAKEN, 0.15)
            yield Occasion(seats_against(side_of(winner, PLAYERS), PLAYERS), RICH_TRICK_LOST, 0.1)
    elif view.hakem is not None and view.discards_left == view.options.widow_size:
        chance = 0.3 if (view.bid or 0) >= HIGH_SHARE * view.auction.most else 0
        yield Occasion(seats_against(side_of(view.hakem, PLAYERS), PLAYERS), HIGH_BID, chance)


def _after_hand(view: ShelemView, result: Result) -> Iterator[Occasion]:
    if view.hakem is None:
        yield Occasion(range(PLAYERS), NOBODY_BID, 0.5)
        return
    side = side_of(view.hakem, PLAYERS)
    if result.outcome is ShelemOutcome.SHELEM:
        yield Occasion(seats_against(side, PLAYERS), SHELEM_CONCEDED, 0.6)
        yield Occasion(seats_of(side, PLAYERS), SHELEM_MADE, 1)
    elif result.winner != side:
        yield Occasion([view.hakem], WENT_DOWN, 0.35)
        yield Occasion(seats_against(side, PLAYERS), BROKE_THE_BID, 0.2)
    elif view.taken[side] == view.bid:
        yield Occasion([view.hakem], JUST_MADE, 0.7)
