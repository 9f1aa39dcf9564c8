"""A hand of Hokm as events, and the lines in which `replay` prints the public ones."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from games.hokm.rules.tricks import sort_hand
from games.hokm.rules.view import HAKEM_DISCARDS, Draw
from games.rules.cards import Cards, suit_of
from games.rules.game import side_of
from games.rules.story import Chapter, Event, Story
from games.rules.vocabulary import Outcome

if TYPE_CHECKING:
    from games.hokm.rules.state import HokmState

LINES = {
    "no_call": "Seat {seat} is Hakem and has not named trump.",
    "redeal": "Seat {seat} is Hakem, shows {cards} and asks for a redeal.",
    "trump": "Seat {seat} is Hakem and names {suit}.",
    "order": "Seat {seat} is Hakem and names {call}.",
    "draws": "At the stock: {choices}.",
    "trick": "Trick {number}, led by seat {leader}: {cards}. Seat {seat} takes it.",
    "open_trick": "Trick {number}, led by seat {leader}: {cards} so far.",
    "claim": "Seat {seat} shows {cards} and claims the rest. Tricks claimed: {count}.",
}
_SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def tell(state: "HokmState") -> Story:
    opening = [Event("deal", seat=state.hakem)]
    if state.trump is None and state.result is None:
        return Story([*opening, Event("no_call", seat=state.hakem)], [])
    chapters = [_calling(state), *_at_the_stock(state), *_tricks(state), *_claim(state)]
    return Story(opening, chapters, list(_ending(state)))


def _calling(state: "HokmState") -> Chapter:
    seat, call = state.hakem, state.trump
    if call is None:
        move = Event("redeal", seat=seat, cards=sort_hand(state.hands[seat], None))
    elif call in _SUIT_NAMES:
        move = Event("trump", seat=seat, call=call, suit=_SUIT_NAMES[call])
    else:
        move = Event("order", seat=seat, call=call)
    return Chapter(Event("calling", holdings=list(_holdings(state)) if call else []), [[move]])


def _holdings(state: "HokmState") -> Iterator[tuple[int, Cards]]:
    """What each seat held at the first lead, from the Hakem round."""
    players = state.terms.players
    for seat in ((state.hakem + turn) % players for turn in range(players)):
        gone = (trick.cards[(seat - trick.leader) % players] for trick in state.past_tricks)
        yield seat, sort_hand((*gone, *state.hands[seat]), state.trump)


def _at_the_stock(state: "HokmState") -> Iterator[Chapter]:
    seats = [state.hakem] * HAKEM_DISCARDS + [1 - state.hakem] * len(state.discards)
    if discards := list(zip(seats, state.discards, strict=False)):
        turns = [[Event("discard", seat=seat, card=card)] for seat, card in discards]
        yield Chapter(Event("discards"), turns)
    if state.draws:
        choices = ", ".join(map(_choice, state.draws))
        turns = [[Event(_choice(draw), **draw._asdict())] for draw in state.draws]
        yield Chapter(Event("draws", choices=choices), turns)


def _choice(draw: Draw) -> str:
    return "keep" if draw.kept else "pass"


def _tricks(state: "HokmState") -> Iterator[Chapter]:
    takers = state.tally.takers
    for number, (leader, cards, winner) in enumerate(state.past_tricks, 1):
        turns = _plays(state, leader, cards)
        best = cards[(winner - leader) % state.terms.players]
        so_far = takers[:number].count(takers[number - 1])
        facts = {"number": number, "leader": leader, "cards": cards, "seat": winner}
        ruffed = suit_of(best) != suit_of(cards[0])
        turns[-1].append(Event("takes", seat=winner))
        yield Chapter(Event("trick", **facts, best=best, ruffed=ruffed, so_far=so_far), turns)
    if state.trick:
        facts = {"number": len(takers) + 1, "leader": state.leader, "cards": state.trick}
        yield Chapter(Event("open_trick", **facts), _plays(state, state.leader, state.trick))


def _claim(state: "HokmState") -> Iterator[Chapter]:
    if state.claimed:
        facts = {"seat": state.leader, "cards": state.view(None).shown, "count": state.claimed}
        yield Chapter(Event("claiming"), [[Event("claim", **facts)]])


def _plays(state: "HokmState", leader: int, cards: Cards) -> list[list[Event]]:
    turns = []
    for place, card in enumerate(cards):
        ruffs = suit_of(card) == state.trump != suit_of(cards[0])
        kind = "lead" if place == 0 else "ruff" if ruffs else "play"
        turns.append([Event(kind, seat=(leader + place) % state.terms.players, card=card)])
    return turns


def _ending(state: "HokmState") -> Iterator[Event]:
    result, hakem = state.result, state.hakem
    if result is None:
        return
    if result.winner is None:
        yield from (Event("low_hand", seat=hakem), Event("thrown_in"))
        return
    hakem_won = side_of(hakem, state.terms.players) == result.winner
    yield Event("hakem_won" if hakem_won else "hakem_lost", seat=hakem)
    if state.claimed:
        yield Event("claimed", seat=state.leader, count=state.claimed)
    yield from _why_it_ended(state, result.winner)
    if result.outcome is not Outcome.NORMAL:
        yield Event(result.outcome, outcome=result.outcome)
    else:
        yield Event("kot_is_off" if state.tally.is_sweep(state.options) else "no_sweep")
    yield Event("won", side=result.winner, points=result.points[result.winner])


def _why_it_ended(state: "HokmState", winner: int) -> Iterator[Event]:
    tally, target = state.tally, state.options.hand_target_tricks
    won = tally.tricks[winner]
    best_other = max(count for side, count in enumerate(tally.tricks) if side != winner)
    if tally.is_sweep(state.options):
        kinds = ["sweep", "baam_failed"] if best_other else ["sweep"]
    elif won < best_other:
        kinds = ["two_tied"]
    elif tally.players == 3:
        kinds = ["out_of_reach" if tally.remaining else "most_tricks"]
    else:
        kinds = ["target_reached"]
    facts = {"side": winner, "won": won, "other": best_other, "left": tally.remaining}
    yield from (Event(kind, target=target, **facts) for kind in kinds)
