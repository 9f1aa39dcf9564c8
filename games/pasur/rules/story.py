"""A hand of Pasur as events, and the lines in which `replay` prints them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from games.pasur.rules.captures import sort_cards
from games.pasur.rules.counting import NO_SUR_MARGIN, count_clubs, count_hand, may_make_sur
from games.pasur.rules.dealing import PACKET
from games.pasur.rules.view import Turn
from games.rules.cards import Cards, rank_of, without
from games.rules.match import sole_leader
from games.rules.story import Chapter, Event, Story

if TYPE_CHECKING:
    from games.pasur.rules.state import PasurState

LINES = {
    "pool": "Seat {seat} leads. The pool is {cards}.",
    "buried": "{card} went from the pool to the bottom of the stock.",
    "lay": "Seat {seat} lays down {card}.",
    "capture": "Seat {seat} takes {cards} with {card}{sur}.",
    "swept": "Side {side} captured last, and gets {cards}.",
    "count": (
        "Side {side} counts {points}: cards {cards}; clubs {clubs}, worth {club_points}; "
        "surs {surs}, worth {sur_points}."
    ),
}


def tell(state: "PasurState") -> Story:
    leader = state.terms.first
    opening = [Event("leads", seat=leader), Event("pool", seat=leader, cards=state.opening_pool)]
    if state.buried:
        opening.append(Event("buried", card=state.buried))
    return Story(opening, list(_deals(state)), list(_ending(state)) if state.result else [])


def _deals(state: "PasurState") -> Iterator[Chapter]:
    players, pool, last = state.terms.players, state.opening_pool, state.view(None).deal_count
    size = PACKET * players
    for number, start in enumerate(range(0, len(state.turns), size), 1):
        turns, told = state.turns[start : start + size], []
        for turn in turns:
            told.append(list(_turn(turn, pool, is_last_deal=number == last)))
            pool = without(pool, *turn.taken) if turn.taken else (*pool, turn.card)
        if len(turns) == size and number < last:
            told[-1].append(Event("last_deal" if number + 1 == last else "new_deal"))
        holdings = [
            (turn.seat, sort_cards(tuple(own.card for own in turns[place::players])))
            for place, turn in enumerate(turns[:players])
        ]
        yield Chapter(Event("deal", number=number, holdings=holdings), told)


def _turn(turn: Turn, pool: Cards, *, is_last_deal: bool) -> Iterator[Event]:
    cancels = ", which cancels one of the other side's" if turn.cancelled else ""
    facts = {"seat": turn.seat, "card": turn.card, "cards": turn.taken, "pool": pool}
    yield Event("capture" if turn.taken else "lay", sur=f": a sur{cancels}" * turn.sur, **facts)
    if turn.sur:
        yield Event("cancelling_sur" if turn.cancelled else "sur")
    elif turn.taken and len(turn.taken) == len(pool):
        if rank_of(turn.card) == "J":
            yield Event("no_sur_with_jack")
        else:
            yield Event("no_sur_in_last_deal" if is_last_deal else "no_sur_near_target")


def _ending(state: "PasurState") -> Iterator[Event]:
    if state.swept and state.last_taker is not None:
        yield Event("swept", side=state.last_taker, cards=state.swept)
    else:
        yield Event("nothing_left")
    yield Event("led", seat=state.terms.first)
    is_tied = sole_leader(count_clubs(state.piles)) is None
    for side, count in enumerate(count_hand(state.piles, state.surs, state.options)):
        yield Event(
            "count",
            side=side,
            points=count.points,
            cards=count.scoring_cards,
            card_points=count.card_points,
            clubs=count.clubs,
            club_points=count.club_points,
            surs=count.surs,
            sur_points=count.sur_points,
        )
        if count.club_points:
            kind = "clubs_tied" if is_tied else "most_clubs"
            yield Event(kind, side=side, points=count.club_points, clubs=count.clubs)
    if any(turn.sur for turn in state.turns):
        yield Event("sur_points", points=state.options.sur_points)
    if cancelled := sum(turn.cancelled for turn in state.turns):
        yield Event("surs_cancelled", count=cancelled)
    for side, score in enumerate(state.terms.score):
        if not may_make_sur(score, state.options):
            yield Event("near_target", side=side, margin=NO_SUR_MARGIN)
