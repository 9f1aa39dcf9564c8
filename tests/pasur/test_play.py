"""Pasur's deal and captures."""

import random
from itertools import combinations

import pytest

from games.pasur.rules.captures import captures
from games.rules.cards import DECK
from games.rules.chance import Chance
from games.rules.errors import BadRecord
from tests.rules.table import PASUR, cards, legal, move, pasur, refusal, stacked, terms_for

TWO_PACKETS = "2S 3S 4S 5S  6S 7S 8S 9S"


def dealt(pool):
    return PASUR.deal(terms_for(PASUR, 2), stacked(f"{TWO_PACKETS} {pool}"))


def after_moves(hand, count):
    for _ in range(count):
        hand = move(hand, legal(hand)[0])
    return hand


def test_packets_of_four_go_round_from_the_leader_and_then_to_the_pool():
    hand = PASUR.deal(terms_for(PASUR, 3, first=2), DECK)
    assert hand.hands == (DECK[4:8], DECK[8:12], DECK[0:4])
    assert (hand.pool, hand.to_act, hand.stage) == (DECK[12:16], 2, "play")


def test_a_jack_in_the_pool_is_replaced_and_comes_as_the_very_last_card():
    hand = dealt("2H JD 3H 4H  5H")
    assert set(hand.pool) == set(cards("2H 3H 4H 5H"))
    assert hand.view(None).buried == after_moves(hand, 40).hands[1][-1] == "JD"


@pytest.mark.parametrize(
    "pool",
    [
        pytest.param("JH JD 3H 4H  5H", id="two jacks"),
        pytest.param("JH 2H 3H 4H  JD", id="a jack replaces a jack"),
        pytest.param("QH QD QC 4H", id="three queens"),
        pytest.param("KH KD KC KS", id="four kings"),
        pytest.param("KH KD JC 4H  KS", id="a third king replaces a jack"),
    ],
)
def test_a_misdeal_is_not_played(pool):
    with pytest.raises(BadRecord, match="misdeal"):
        dealt(pool)


@pytest.mark.parametrize("pool", ["QH QD KC KH", "AH AD AC AS"])
def test_two_queens_with_two_kings_or_four_of_a_numeral_are_no_misdeal(pool):
    assert dealt(pool).pool == cards(pool)


def test_a_misdeal_is_shuffled_again():
    keys = [str(key) for key in range(200)]
    misdealt = [key for key in keys if PASUR.is_misdeal(Chance(key).shuffled(DECK), 2)]
    assert misdealt
    assert not any(PASUR.is_misdeal(PASUR.shuffle(2, Chance(key)), 2) for key in misdealt)


def test_when_hands_are_empty_each_seat_gets_four_more_and_the_pool_none():
    hand = after_moves(PASUR.deal(terms_for(PASUR, 3, first=1), DECK), 12)
    assert hand.hands == (DECK[24:28], DECK[16:20], DECK[20:24])
    assert set(hand.pool) <= set(DECK[:16])
    assert hand.to_act == 1


@pytest.mark.parametrize(
    ("card", "pool", "takes"),
    [
        pytest.param("7H", "4S 9D", ["4S"], id="a numeral makes eleven"),
        pytest.param("TH", "AS TD", ["AS"], id="the ace counts one"),
        pytest.param("7H", "AC 3D 4S 4D", ["AC 3D", "4S", "4D"], id="one set of several"),
        pytest.param("AH", "AS 2S 3S 4S", ["AS 2S 3S 4S"], id="a long set"),
        pytest.param("7H", "7S 5D", [], id="a numeral does not take its like"),
        pytest.param("AH", "JS QS KS", [], id="court cards are no numerals"),
        pytest.param("QH", "QS KS 5D", ["QS"], id="a queen takes a queen"),
        pytest.param("KH", "KS KD QS", ["KS", "KD"], id="a king takes only one king"),
        pytest.param("JH", "AS TD JC QS KS", ["AS TD JC"], id="a jack spares queens and kings"),
        pytest.param("JH", "QS KS", [], id="a jack with nothing to take"),
        pytest.param("JH", "", [], id="a jack on an empty pool"),
    ],
)
def test_what_a_card_can_take(card, pool, takes):
    expected = [f"play {card} take {taken}" for taken in takes] or [f"play {card}"]
    assert legal(pasur(pool, [card, "9C"])) == expected


def test_a_card_that_cannot_take_stays_even_when_another_could_have_taken():
    assert move(pasur("4S", ["7H 2D", "9C"]), "play 2D").pool == cards("4S 2D")


def test_the_card_and_what_it_takes_go_to_the_partnerships_pile():
    hand = pasur("AC 3D KS", ["QS", "QD", "7H", "9C"])
    hand = move(hand, "play QS", "play QD take QS", "play 7H take 3D AC")
    assert (hand.piles, hand.pool) == ((cards("7H AC 3D"), cards("QD QS")), ("KS",))


@pytest.mark.parametrize(
    ("seat", "text", "code"),
    [
        (0, "play 7H", "bad_capture"),
        (0, "play 7H take AC", "bad_capture"),
        (0, "play 7H take AC 3D 4S", "bad_capture"),
        (0, "play 7H take 4D", "bad_capture"),
        (0, "play 7H take 4S 4S", "bad_capture"),
        (0, "play JH", "bad_capture"),
        (0, "play JH take AC 3D", "bad_capture"),
        (0, "play JH take AC 3D 4S KS", "bad_capture"),
        (0, "play QH take KS", "bad_capture"),
        (0, "play 9C take KS", "card_not_held"),
        (1, "play 7H take KS", "not_your_turn"),
        (1, "trump H", "wrong_stage"),
        (1, "play 7H take", "bad_move"),
    ],
)
def test_a_move_lists_exactly_what_it_takes_and_the_first_fault_is_named(seat, text, code):
    assert refusal(pasur("AC 3D 4S KS", ["7H JH QH", "9C"]), seat, text) == code


def by_brute_force(card, pool):
    def value(other):
        return "A23456789T".find(other[0]) + 1 or 100

    def is_capture(subset):
        if card[0] == "J":
            return set(subset) == {other for other in pool if other[0] not in "QK"}
        if card[0] in "QK":
            return [other[0] for other in subset] == [card[0]]
        return value(card) + sum(map(value, subset)) == 11

    subsets = (cards for size in range(1, len(pool) + 1) for cards in combinations(pool, size))
    return sorted(sorted(subset) for subset in subsets if is_capture(subset))


@pytest.mark.parametrize("pack", [DECK, [card for card in DECK if card[0] in "A2345"]])
def test_captures_equal_a_search_of_every_subset(pack):
    rng = random.Random(11)
    for _ in range(300):
        card, *pool = rng.sample(pack, rng.randint(1, 12))
        assert sorted(map(sorted, captures(card, tuple(pool)))) == by_brute_force(card, pool)
