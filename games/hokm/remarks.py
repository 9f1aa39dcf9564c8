"""What a bot finds worth a word in Hokm."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from games.hokm.rules.tricks import Trick
from games.hokm.rules.view import HokmView
from games.hokm.rules.vocabulary import HokmOutcome
from games.presenters.occasions import Occasion, seats_against, seats_of
from games.rules.cards import rank_of, suit_of
from games.rules.game import Result, side_of

CALLED = (_("The Hakem has spoken!"), _("Let's see how this goes."))
RUFFED = (_("Pardon me!"), _("That's what trumps are for."), _("I'll take that, thank you."))
ACE_RUFFED = (_("There goes my ace!"), _("My lovely ace!"), _("Ouch. That was an ace."))
OVERRUFFED = (_("There's always a bigger one."), _("And I thought that it was mine!"))
FIRST_TRICK_AT_LAST = (_("Phew! No Kot this time."), _("A trick at last!"))
LEVEL = (_("It all comes down to this!"), _("I can hardly look!"))
KOT_GIVEN = (_("What a hand that was!"), _("Somebody write that down!"))
KOT_TAKEN = (_("Let's never speak of this."), _("That one hurt!"))
DETHRONED = (_("The crown didn't suit me."), _("Take good care of my crown."))


def occasions(view: HokmView) -> Iterator[Occasion]:
    if view.result:
        yield from _after_hand(view, view.result)
    elif view.past_tricks and not view.trick:
        yield from _after_trick(view, view.past_tricks[-1])
    elif view.call and not view.trick and view.terms.players > 2:
        # With two players, the discards and draws come between the call and the first lead.
        yield Occasion([view.hakem], CALLED, 0.15)


def _after_hand(view: HokmView, result: Result) -> Iterator[Occasion]:
    if result.winner is not None and isinstance(result.outcome, HokmOutcome):
        yield Occasion(seats_against(result.winner, view.terms.players), KOT_TAKEN, 0.6)
        yield Occasion(seats_of(result.winner, view.terms.players), KOT_GIVEN, 1)
    if result.next_first != view.hakem:
        yield Occasion([view.hakem], DETHRONED, 0.2)


def _after_trick(view: HokmView, trick: Trick) -> Iterator[Occasion]:
    players, target = view.terms.players, view.options.hand_target_tricks
    side = side_of(trick.winner, players)
    if len(view.tricks) == 2:
        won, lost = view.tricks[side], view.tricks[1 - side]
        if view.options.kot_enabled and won == 1 and lost >= max(target - 2, 3):
            yield Occasion([trick.winner], FIRST_TRICK_AT_LAST, 0.8)
        if won == lost == target - 1:
            yield Occasion(range(players), LEVEL, 0.5)
    played = {(trick.leader + place) % players: card for place, card in enumerate(trick.cards)}
    led = suit_of(trick.cards[0])
    if led == view.call or suit_of(played[trick.winner]) != view.call:
        return
    beaten = {seat: played[seat] for seat in seats_against(side, players)}
    before_winner = list(played)[: list(played).index(trick.winner)]
    cut_first = [
        seat for seat in before_winner if seat in beaten and suit_of(beaten[seat]) == view.call
    ]
    aces = [seat for seat, card in beaten.items() if (rank_of(card), suit_of(card)) == ("A", led)]
    yield Occasion(cut_first, OVERRUFFED, 0.4)
    yield Occasion(aces, ACE_RUFFED, 0.5)
    yield Occasion([trick.winner], RUFFED, 0.08)
