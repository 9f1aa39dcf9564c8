"""A hand of Shelem as events, and the lines in which `replay` prints the public ones."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from games.rules.cards import Cards
from games.rules.game import Result, side_of
from games.rules.story import Chapter, Event, Story
from games.rules.tricks import played_by
from games.shelem.rules.scoring import total, trick_points
from games.shelem.rules.tricks import sort_hand, suit_of
from games.shelem.rules.vocabulary import PLAYERS, ShelemOutcome

if TYPE_CHECKING:
    from games.shelem.rules.state import ShelemState

LINES = {
    "bid": "Seat {seat} bids {bid}.",
    "pass": "Seat {seat} passes.",
    "contract": "Seat {seat} is Hakem at {bid}.",
    "trump": "That lead names {suit} as trump.",
    "trick": "Trick {number}, led by seat {leader}: {cards}. Seat {seat} takes it, for {points}.",
    "open_trick": "Trick {number}, led by seat {leader}: {cards} so far.",
    "claim": "Seat {seat} shows {cards} and claims the rest. Tricks claimed: {count}.",
    "discarded": "The discards were {cards}, for {points}.",
}
_SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def tell(state: "ShelemState") -> Story:
    chapters = [*_bidding(state), *_discarding(state), *_tricks(state), *_claim(state)]
    ending = list(_ending(state, state.result)) if state.result else []
    return Story([Event("deal", seat=state.terms.first)], chapters, ending)


def _bidding(state: "ShelemState") -> Iterator[Chapter]:
    turns = [
        [Event("bid" if amount else "pass", seat=seat, bid=amount)]
        for seat, amount in state.auction.bids
    ]
    if state.hakem is not None:
        widow = sort_hand(state.widow, None)
        turns[-1].append(Event("contract", seat=state.hakem, bid=state.bid, cards=widow))
    if turns:
        yield Chapter(Event("bidding", holdings=list(_holdings(state))), turns)


def _holdings(state: "ShelemState") -> Iterator[tuple[int, Cards]]:
    """What each seat was dealt, from the first round."""
    for seat in ((state.terms.first + turn) % PLAYERS for turn in range(PLAYERS)):
        gone = played_by(seat, state.past_tricks, state.leader, state.trick, PLAYERS)
        had = (*state.hands[seat], *gone, *(state.discards if seat == state.hakem else ()))
        yield seat, sort_hand(tuple(card for card in had if card not in state.widow), None)


def _discarding(state: "ShelemState") -> Iterator[Chapter]:
    if state.discards:
        turns = [[Event("discard", seat=state.hakem, card=card)] for card in state.discards]
        points = trick_points(state.discards, state.options)
        yield Chapter(Event("discards", cards=state.discards, points=points), turns)


def _tricks(state: "ShelemState") -> Iterator[Chapter]:
    for number, (leader, cards, winner) in enumerate(state.past_tricks, 1):
        turns, points = _plays(state, number, leader, cards), trick_points(cards, state.options)
        turns[-1].append(Event("takes", seat=winner, points=points))
        best = cards[(winner - leader) % PLAYERS]
        ruffed = suit_of(best, state.trump) != suit_of(cards[0], state.trump)
        facts = {"number": number, "leader": leader, "cards": cards, "seat": winner}
        yield Chapter(Event("trick", **facts, best=best, ruffed=ruffed, points=points), turns)
    if state.trick:
        number = len(state.past_tricks) + 1
        heading = Event("open_trick", number=number, leader=state.leader, cards=state.trick)
        yield Chapter(heading, _plays(state, number, state.leader, state.trick))


def _plays(state: "ShelemState", number: int, leader: int, cards: Cards) -> list[list[Event]]:
    turns, trump = [], state.trump or ""
    for place, card in enumerate(cards):
        ruffs = suit_of(card, trump) == trump != suit_of(cards[0], trump)
        kind = "lead" if place == 0 else "ruff" if ruffs else "play"
        turns.append([Event(kind, seat=(leader + place) % PLAYERS, card=card)])
    if number == 1:
        turns[0].append(Event("trump", call=trump, suit=_SUIT_NAMES[trump]))
    return turns


def _claim(state: "ShelemState") -> Iterator[Chapter]:
    if state.claimed:
        side = side_of(state.leader, PLAYERS)
        points = state.taken()[side] - replace(state, claimed=0).taken()[side]
        facts = {"seat": state.leader, "cards": state.view(None).shown, "count": state.claimed}
        yield Chapter(Event("claiming", points=points), [[Event("claim", **facts)]])


def _ending(state: "ShelemState", result: Result) -> Iterator[Event]:
    if state.hakem is None:
        yield Event("all_passed")
        return
    side, taken, options = side_of(state.hakem, PLAYERS), state.taken(), state.options
    figures = {"bid": state.bid, "taken": taken[side], "other": taken[1 - side]}
    yield Event("was_hakem", seat=state.hakem, bid=state.bid)
    if state.claimed:
        yield Event("claimed", seat=state.leader, count=state.claimed)
    discards = sort_hand(state.discards, None)
    yield Event("discarded", cards=discards, points=trick_points(discards, options))
    yield Event("count", side=side, total=total(options), **figures)
    yield Event(result.outcome, **figures)
    if result.outcome is ShelemOutcome.MADE:
        yield Event("scores_the_bid" if options.score_the_bid else "scores_what_it_took")
    elif result.outcome is ShelemOutcome.FAILED:
        yield Event("not_outscored" if options.double_penalty else "double_is_off")
    yield Event("hakem_scores", side=side, points=result.points[side])
    yield Event("others_score", side=1 - side, points=result.points[1 - side])
