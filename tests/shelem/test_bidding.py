import pytest

from games.rules.cards import DECK, JOKERS
from games.rules.errors import BadOptions
from tests.rules.table import legal, move, refusal
from tests.shelem.hands import SHELEM, dealt, won_at


@pytest.mark.parametrize(("jokers", "widow"), [(False, 4), (True, 6)])
def test_each_seat_gets_one_packet_and_the_widow_comes_before_the_last(jokers, widow):
    deck = (*DECK, *JOKERS) if jokers else DECK
    hand = dealt(deck, first=2, jokers=jokers)
    assert hand.hands == (deck[24:36], deck[36 + widow :], deck[:12], deck[12:24])
    assert (hand.widow, hand.stage, hand.to_act) == (deck[36 : 36 + widow], "bid", 2)


@pytest.mark.parametrize(
    ("options", "least", "total"),
    [
        ({}, 100, 165),
        ({"ace_points": 15, "minimum_bid": 85}, 85, 185),
        ({"jokers": True}, 100, 200),
        ({"jokers": True, "ace_points": 15}, 100, 220),
    ],
)
def test_bids_run_in_fives_from_the_minimum_to_the_total(options, least, total):
    assert legal(dealt(**options)) == [*(f"bid {n}" for n in range(least, total + 1, 5)), "pass"]


@pytest.mark.parametrize("amount", [-5, 0, 115, 120, 127, 170, 10**60])
def test_a_bid_that_is_too_low_too_high_or_no_multiple_of_five_is_refused(amount):
    assert refusal(move(dealt(), "bid 120"), 1, f"bid {amount}") == "bad_bid"


def test_a_seat_that_has_passed_is_out():
    hand = move(dealt(), "pass", "bid 100", "bid 105", "pass")
    assert (hand.to_act, refusal(hand, 0, "bid 110")) == (1, "not_your_turn")
    hand = move(hand, " BID  ۱۱۰ ", "pass")
    assert (hand.stage, hand.hakem, hand.bid, hand.to_act) == ("discard", 1, 110, 1)


def test_the_last_seat_may_still_bid_after_three_passes():
    hand = move(dealt(), "pass", "pass", "pass")
    assert (hand.stage, hand.to_act, hand.declarer) == ("bid", 3, None)
    assert move(hand, "bid 100").hakem == 3


def test_a_bid_of_the_total_ends_the_bidding_at_once():
    assert move(dealt(), "bid 100", "bid 165").hakem == 1
    assert move(dealt(jokers=True), "bid 100", "bid 165").hakem is None


def test_four_passes_throw_the_hand_in_and_the_next_seat_speaks_first():
    result = move(dealt(first=3), *["pass"] * 4).result
    assert (result.outcome, result.points, result.next_first) == ("redeal", (0, 0), 0)


def test_only_the_hakem_discards_and_as_many_cards_as_the_widow_had():
    hand = won_at(100, jokers=True)
    assert len(legal(hand)) == 18
    assert refusal(hand, 1, f"discard {hand.hands[1][0]}") == "not_hakem"
    assert refusal(hand, 0, f"discard {hand.hands[1][0]}") == "card_not_held"
    for _ in range(6):
        assert refusal(hand, 0, f"play {hand.hands[0][0]}") == "wrong_stage"
        hand = move(hand, legal(hand)[0])
    assert (hand.stage, hand.to_act, hand.trump, len(hand.hands[0])) == ("play", 0, None, 12)


@pytest.mark.parametrize(
    "options",
    [{"minimum_bid": 102}, {"minimum_bid": 80}, {"ace_points": 12}, {"match_target_points": 99}],
)
def test_options_outside_the_rules_are_refused_by_name(options):
    with pytest.raises(BadOptions, match=next(iter(options))):
        SHELEM.options_type.parse(options, 4)
