"""A hand of Pasur, laid out for whoever must settle a dispute."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from markupsafe import Markup

from games.admin.company import say
from games.admin.reports.report import Played, Report
from games.pasur.rules import Pasur
from games.pasur.rules.counting import (
    CARD_POINTS,
    MOST_CLUBS_POINTS,
    NO_SUR_MARGIN,
    count_clubs,
    may_make_sur,
)
from games.pasur.rules.dealing import PACKET
from games.pasur.rules.state import PasurState
from games.pasur.rules.view import Turn
from games.rules.cards import rank_of
from games.rules.match import sole_leader
from games.rules.replay import positions


class PasurReport(Report):
    name = Pasur.name
    first_wins_label = gettext_lazy("Hands won by the leader's side")

    def reasons(self, played: Played) -> Iterator[Markup]:
        state, company = _state(played.state), played.company
        yield say(_("%(name)s led."), name=company.name(state.terms.first, move=1))
        counts = state.view(None).counts_by_side
        side = next(side for side, count in enumerate(counts) if count.club_points)
        clubs = {"side": company.side(side), "points": MOST_CLUBS_POINTS}
        if sole_leader(count_clubs(state.piles)) is None:
            yield say(
                _("Two players tied for most clubs, so the %(points)s points go to %(side)s."),
                **clubs,
            )
        else:
            yield say(
                _("The %(points)s points for most clubs go to %(side)s, with %(clubs)s."),
                clubs=counts[side].clubs,
                **clubs,
            )
        if any(turn.sur for turn in state.turns):
            yield say(
                _("Points for each sur left standing: %(points)s."), points=state.options.sur_points
            )
        if cancelled := sum(turn.cancelled for turn in state.turns):
            yield say(_("Surs cancel at this table. Surs wiped out: %(count)s."), count=cancelled)
        for side, score in enumerate(state.terms.score):
            if not may_make_sur(score, state.options):
                yield say(
                    _("No sur counts for %(side)s, who began within %(margin)s of the target."),
                    side=company.side(side),
                    margin=NO_SUR_MARGIN,
                )

    def details(self, played: Played) -> dict[str, Any]:
        state, company = _state(played.state), played.company
        moves = ((step.stored.seat, step.stored.text) for step in played.steps)
        before = [_state(it) for it in positions(played.hand.dealt(), moves)]
        turns = [
            {"step": step, "turn": turn, "pool": position.pool, "no_sur": _no_sur(turn, position)}
            for step, turn, position in zip(played.steps, state.turns, before, strict=False)
        ]
        size = PACKET * company.players
        deals = [
            {
                "holdings": [
                    (step.who, before[start].hands[step.stored.seat])
                    for step in played.steps[start : start + company.players]
                ],
                "turns": turns[start : start + size],
            }
            for start in range(0, len(turns), size)
        ]
        counts = [
            (company.side(side), count, sum(CARD_POINTS[card] for card in count.scoring_cards))
            for side, count in enumerate(state.view(None).counts_by_side)
        ]
        return {
            "pool": state.opening_pool,
            "buried": state.buried,
            "deals": deals,
            "swept": state.swept,
            "sweeper": None if state.last_taker is None else company.side(state.last_taker),
            "counts": counts,
        }


def _no_sur(turn: Turn, before: PasurState) -> str:
    """Why a capture that emptied the pool made no sur."""
    if turn.sur or not turn.taken or len(turn.taken) < len(before.pool):
        return ""
    if rank_of(turn.card) == "J":
        return _("No sur with a jack")
    return _("No sur this near the target") if before.stock else _("No sur in the last deal")


def _state(state: object) -> PasurState:
    assert isinstance(state, PasurState)
    return state
