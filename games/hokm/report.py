"""A hand of Hokm, laid out for whoever must settle a dispute."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from markupsafe import Markup

from games.admin.company import say
from games.admin.reports.report import Played, Report, Step
from games.hokm.rules import Hokm
from games.hokm.rules.state import HokmState
from games.hokm.rules.tricks import sort_hand
from games.hokm.rules.trump import FIRST_PACKET
from games.rules.cards import SUITS, suit_of
from games.rules.game import Outcome, side_of
from games.rules.moves import Verb

_OUTCOME_REASONS = {
    Outcome.KOT: gettext_lazy("The Hakem's side made the sweep, so it is a Kot."),
    Outcome.HAKEM_KOT: gettext_lazy("The sweep was against the Hakem, so it is a Hakem-Kot."),
    Outcome.BAAM: gettext_lazy("Baam is on, and they took every trick, so it is a Baam."),
}


class HokmReport(Report):
    name = Hokm.name
    usual_outcomes = (Outcome.NORMAL, Outcome.KOT, Outcome.HAKEM_KOT)
    usual_calls = tuple(SUITS)
    first_wins_label = gettext_lazy("Hands won by the Hakem's side")

    def reasons(self, played: Played) -> Iterator[Markup]:
        state, result, company = _state(played), played.result, played.company
        hakem = company.name(state.hakem, move=1)
        if result.winner is None:
            yield say(
                _("%(name)s was Hakem with nothing above a ten, and asked for new cards."),
                name=hakem,
            )
            yield say(_("Low-hand redeal is on, so nobody scores and the Hakem stays."))
            return
        if side_of(state.hakem, company.players) == result.winner:
            yield say(_("%(name)s was Hakem, and the Hakem's side won."), name=hakem)
        else:
            yield say(_("%(name)s was Hakem, and the Hakem's side lost."), name=hakem)
        yield from _why_it_ended(state, result.winner, company.side(result.winner))
        if result.outcome in _OUTCOME_REASONS:
            yield say(str(_OUTCOME_REASONS[result.outcome]))
        elif state.tally.is_sweep(state.options):
            yield say(_("Kot is off at this table, so a sweep is a normal hand."))
        else:
            yield say(_("It was no sweep, so it is a normal hand."))
        yield say(
            _("Points for that under this table's rules: %(points)s."),
            points=result.points[result.winner],
        )

    def details(self, played: Played) -> dict[str, Any]:
        state, company = _state(played), played.company
        plays = [step for step in played.steps if step.move.verb is Verb.PLAY]
        discards = [step for step in played.steps if step.move.verb is Verb.DISCARD]
        seats = [(state.hakem + turn) % company.players for turn in range(company.players)]
        holdings = []
        for seat in seats if state.trump else ():
            gone = (step.move.card for step in plays if step.stored.seat == seat)
            cards = sort_hand((*gone, *state.hands[seat]), state.trump)
            holdings.append((company.name(seat), cards))
        stock = [
            {
                "who": company.name(seat),
                "discards": [step.move.card for step in discards if step.stored.seat == seat],
                "draws": [draw for draw in state.draws if draw.seat == seat],
            }
            for seat in (seats if state.draws else ())
        ]
        return {
            "five": played.hand.deck[:FIRST_PACKET],
            "call": state.trump,
            "caller": played.steps[0],
            "holdings": holdings,
            "stock": stock,
            "tricks": list(_tricks(played, plays)),
        }


def _state(played: Played) -> HokmState:
    assert isinstance(played.state, HokmState)
    return played.state


def _why_it_ended(state: HokmState, winner: int, side: Markup) -> Iterator[Markup]:
    tally, target = state.tally, state.options.hand_target_tricks
    won = tally.tricks[winner]
    best_other = max(count for other, count in enumerate(tally.tricks) if other != winner)
    counts = {"side": side, "won": won, "other": best_other, "target": target}
    if tally.is_sweep(state.options):
        yield say(_("A sweep: the first %(target)s tricks all went to %(side)s."), **counts)
        if best_other:
            yield say(_("Baam is on, so play went on until the losers took a trick."))
    elif won < best_other:
        yield say(
            _("Two players tied on %(other)s tricks, so the third, %(side)s, wins with %(won)s."),
            **counts,
        )
    elif tally.players == 3 and not tally.remaining:
        yield say(_("Most tricks went to %(side)s: %(won)s, against %(other)s."), **counts)
    elif tally.players == 3:
        yield say(
            _(
                "Tricks of %(side)s: %(won)s. The next best had %(other)s, "
                "and with %(left)s left could not draw level."
            ),
            left=tally.remaining,
            **counts,
        )
    else:
        yield say(
            _("The target of %(target)s tricks was reached by %(side)s, against %(other)s."),
            **counts,
        )


def _tricks(played: Played, plays: list[Step]) -> Iterator[dict[str, Any]]:
    state, players = _state(played), played.company.players
    takers = state.tally.takers
    for index, trick in enumerate(state.past_tricks):
        steps = plays[index * players : (index + 1) * players]
        best = next(step for step in steps if step.stored.seat == trick.winner)
        yield {
            "steps": steps,
            "best": best,
            "ruffed": suit_of(best.move.card) != suit_of(trick.cards[0]),
            "so_far": takers[: index + 1].count(takers[index]),
        }
