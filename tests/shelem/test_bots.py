"""How every level bids, discards and plays. Seat 0 speaks first, and is seat 2's partner."""

import random

import pytest

from games.bots import choose
from games.bots.levels import LEVELS
from games.rules.cards import without
from games.rules.errors import MustFollowSuit, NotHakem, NotYourTurn
from tests.rules.table import cards, move, terms_for
from tests.shelem.hands import SHELEM

every_level = pytest.mark.parametrize("level", LEVELS)

STRONG = "AH KH QH JH 9H 8H 7H AS KS AD 2C 3C"
WEAK = "2S 4S 9S 3H 6H JH 3D 7D 8D 4C 7C 9C"
MIDDLING = "KS 9S 6S 4S AH 6H 3H QD 7D 3D 8C 4C"
WON = "bid 120, pass, pass, pass"
LED = f"{WON}, discard 2C, discard 3C, discard 4C, discard 6C, play AH"
HAKEM = {0: "AH KH QH JH 9H 8H AS KS 2C 3C 4C 6C"}


def after(moves, known, widow="", seed=0, score=None, **options):
    """A hand after these moves. `known` gives some seats' cards, and the rest are dealt."""
    terms, rng = terms_for(SHELEM, 4, score=score, **options), random.Random(seed)
    packets = [known.get(0, ""), known.get(1, ""), known.get(2, ""), widow, known.get(3, "")]
    sizes = 12, 12, 12, terms.options.widow_size, 12
    rest = without(terms.options.pack, *cards(" ".join(packets)))
    for _ in range(1000):
        stock, deck = iter(rng.sample(rest, len(rest))), []
        for packet, size in zip(map(cards, packets), sizes, strict=True):
            deck += [*packet, *(next(stock) for _ in range(size - len(packet)))]
        try:
            return move(SHELEM.deal(terms, tuple(deck)), *filter(None, moves.split(", ")))
        except MustFollowSuit:
            continue
    raise AssertionError("No deal allows these moves.")


def choices(level, state):
    view, effort = state.view(state.to_act), 0.25 if level == "expert" else 1
    return {str(choose(level, view, seed, effort)) for seed in range(3)}


def until_trump_is_named(state, *levels):
    """The levels take turns at the Hakem's moves, each with a seed of its own."""
    for turn in range(7):
        if not state.trump:
            chosen = choose(levels[turn % len(levels)], state.view(0), seed=turn, effort=0.25)
            state = state.apply(0, chosen)
    return state


@every_level
def test_it_raises_on_a_strong_hand_and_passes_on_a_weak_one(level):
    assert choices(level, after("bid 115", {1: STRONG})) == {"bid 120"}
    assert choices(level, after("bid 115", {1: WEAK})) == {"pass"}


@every_level
def test_it_leaves_the_bid_to_its_partner_unless_its_own_hand_is_far_better(level):
    assert choices(level, after("bid 115, pass", {2: MIDDLING})) == {"pass"}
    assert choices(level, after("pass, bid 100, pass", {3: MIDDLING})) == {"pass"}
    assert choices(level, after("bid 100, pass", {2: STRONG})) == {"bid 105"}


@every_level
def test_the_last_to_speak_bids_high_only_where_the_bid_is_what_scores(level):
    assert choices(level, after("pass, pass, pass", {3: STRONG})) == {"bid 100"}
    bids = choices(level, after("pass, pass, pass", {3: STRONG}, score_the_bid=True))
    assert max(int(bid.removeprefix("bid ")) for bid in bids) >= 115


@pytest.mark.parametrize("levels", [*zip(LEVELS), LEVELS])
def test_the_discards_and_the_trump_keep_to_one_plan_whoever_makes_each_move(levels):
    state = after(WON, {0: "AH KH 9H 8H 5H 2H AS KS 3S 7D 4C 9C"}, widow="TH 2D TC AD")
    state = until_trump_is_named(state, *levels)
    assert state.trump == "H"
    assert not [card for card in state.discards if card[1] == "H" or card[0] == "A"]


@every_level
def test_a_stand_in_makes_the_best_of_a_persons_odd_discards(level):
    known = {0: "AH KH QH 9H 8H 2H KS QS 9S 7S 3S 4C"}
    state = after(f"{WON}, discard AH, discard KH, discard QH", known, widow="2D 7D AD 9C")
    state = until_trump_is_named(state, level)
    assert (state.trump, state.discards[-1][1] == "S") == ("S", False)


@every_level
def test_it_keeps_the_jokers_and_names_its_long_suit_with_one(level):
    known = {0: "XR XB QD JD 9D 8D 6D 2D AS 3S 7H 4C"}
    state = until_trump_is_named(after(WON, known, "2H 9H 6S 8C 9C KS", jokers=True), level)
    assert state.trump == "D"
    # Which trump a search leads is up to its weights.
    assert level != "casual" or state.trick[0][0] == "X"
    assert not {"XR", "XB"} & set(state.discards)


@every_level
def test_it_throws_points_on_its_partners_sure_trick(level):
    following = after(f"{LED}, play 2H", {**HAKEM, 1: "5H 2H", 2: "TH 4H 3H"})
    assert choices(level, following) == {"play TH"}
    void = after(f"{LED}, play 2H", {**HAKEM, 1: "2H", 2: "TS 4S 3S 2S AD 9D 7D 3D 2D 9C 8C 7C"})
    assert choices(level, void) == {"play TS"}


@every_level
def test_it_keeps_points_off_an_opponents_sure_trick(level):
    following = after(LED, {**HAKEM, 1: "TH 7H 5H 4S 3S 2S 9D 7D 3D 9C 8C 7C"})
    assert choices(level, following) == {"play 7H"}
    void = after(LED, {**HAKEM, 1: "TS 9S 5S AD TD 8D 5D QC JC TC 9C 5C"})
    assert choices(level, void) <= {"play 9S", "play 8D", "play 9C"}


@every_level
def test_it_does_not_ruff_a_trick_that_its_partner_has_won(level):
    known = {**HAKEM, 1: "2H AD", 2: "3H 3D", 3: "7H 6H 4H TS 7S 4S 3S 2S JC 9C 8C 7C"}
    moves = f"{LED}, play 2H, play 3H, play 4H, play 2D, play AD, play 3D"
    assert choices(level, after(moves, known, widow="2D")) == {"play TS"}


@every_level
def test_the_hakem_draws_trumps(level):
    state = after(
        f"{LED}, play 2H, play 3H, play 4H", {**HAKEM, 1: "2H", 2: "3H", 3: "4H"}, "2D 7D 9S 8S"
    )
    assert choices(level, state) == {"play KH"}


@every_level
def test_a_bot_discards_and_names_trump_for_the_hakem_alone(level):
    for moves, refusal in ((WON, NotHakem), (LED.removesuffix(", play AH"), NotYourTurn)):
        state = after(moves, HAKEM)
        with pytest.raises(ValueError, match="not this viewer's turn"):
            choose(level, state.view(2))
        with pytest.raises(refusal):
            state.apply(2, choose(level, state.view(0), effort=0.01))


@every_level
def test_the_widow_the_discards_and_the_other_hands_change_no_choice(level):
    mine = "TS 7S 2S 7H 5H 2H AD 9D 5D KC TC 8C"
    deals = [
        after(
            f"{WON}, discard {', discard '.join(cards(widow))}, play AH",
            {0: "AH", 1: mine},
            widow,
            seed,
        )
        for seed, widow in enumerate(["2C 3C 4C 6C", "AS TD 5S KH"])
    ]
    assert deals[0].hands[0] != deals[1].hands[0]
    assert choices(level, deals[0]) == choices(level, deals[1])
