"""The draw for Hakem, the deal, and naming trump."""

from dataclasses import replace

import pytest

from games.hokm.rules.options import HokmOptions
from games.hokm.rules.trump import TrumpStatus, trump_status
from games.rules.cards import DECK
from games.rules.chance import Chance
from games.rules.errors import BadOptions, BadRecord
from games.rules.match import next_terms, opening_terms
from tests.rules.table import HOKM, hokm, legal, move, refusal, take_tricks, terms_for


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_first_hakem_is_the_first_to_be_turned_an_ace(players):
    for key in range(50):
        draw = HOKM.draw_first(players, Chance(str(key)))
        seat = draw.start
        for card in draw.cards[:-1]:
            assert card[0] != "A"
            seat = (seat + 1) % players
        assert (draw.cards[-1][0], draw.first) == ("A", seat)


def test_the_draw_may_start_at_any_seat():
    assert {HOKM.draw_first(4, Chance(str(key))).start for key in range(50)} == {0, 1, 2, 3}


def test_the_deal_stops_after_the_hakems_five():
    hand = hokm(first=2)
    assert hand.hands == ((), (), DECK[:5], ())
    assert (hand.stage, hand.to_act) == ("trump", 2)
    assert [len(hand.view(seat).cards) for seat in (0, 1, 2, 3, None)] == [0, 0, 5, 0, 0]


def test_the_rest_goes_round_from_the_hakem_in_fives_and_fours():
    hand = move(hokm(first=3), "trump D")
    assert hand.hands[3] == DECK[0:5] + DECK[20:24] + DECK[36:40]
    assert hand.hands[0] == DECK[5:10] + DECK[24:28] + DECK[40:44]
    assert hand.hands[1] == DECK[10:15] + DECK[28:32] + DECK[44:48]
    assert hand.hands[2] == DECK[15:20] + DECK[32:36] + DECK[48:52]
    assert (hand.stage, hand.call, hand.to_act) == ("play", "D", 3)


@pytest.mark.parametrize("first", [-1, 4])
def test_the_stage_does_not_open_for_a_hakem_with_no_seat(first):
    with pytest.raises(BadRecord, match="seat"):
        hokm(first=first)


@pytest.mark.parametrize("deck", [DECK[:4], ("AS",) * 52])
def test_the_stage_does_not_open_without_five_cards(deck):
    with pytest.raises(BadRecord, match="five"):
        HOKM.deal(terms_for(HOKM, 4), deck)


def test_the_stage_does_not_open_with_options_that_do_not_suit_the_table():
    with pytest.raises(BadOptions):
        HOKM.deal(opening_terms(3, HokmOptions(hand_target_tricks=5), 0), HOKM.pack(3))


def test_nothing_of_the_last_trump_remains_in_the_next_hand():
    last = take_tricks("0000000")
    following = HOKM.deal(next_terms(last.terms, last.result), DECK)
    assert (last.call, following.call, following.stage) == ("H", None, "trump")


def test_looking_at_the_choices_selects_nothing():
    hand = hokm()
    assert list(map(str, hand.view(0).legal)) == ["trump S", "trump H", "trump D", "trump C"]
    assert hand.call is None
    assert hand == hokm()


def test_only_the_hakem_is_offered_the_choices():
    assert [hokm().view(seat).legal for seat in (1, 2, 3, None)] == [()] * 4


@pytest.mark.parametrize(
    ("call", "by_bot", "bot_failed", "status"),
    [
        (None, False, False, TrumpStatus.WAITING),
        (None, False, True, TrumpStatus.WAITING),
        (None, True, False, None),
        (None, True, True, TrumpStatus.REJECTED),
        ("H", False, False, TrumpStatus.SELECTED),
        ("H", True, False, TrumpStatus.SELECTED),
    ],
)
def test_waiting_selected_and_rejected_are_never_confused(call, by_bot, bot_failed, status):
    assert trump_status(call, by_bot=by_bot, bot_failed=bot_failed) is status


def test_a_bots_context_has_its_five_cards_seat_side_and_suits():
    view = hokm("2S AS 9H KD 4C", first=3).view(3)
    assert set(view.cards) == view.seen == {"2S", "AS", "9H", "KD", "4C"}
    assert (view.seat, view.side, [move.call for move in view.legal]) == (3, 1, list("SHDC"))
    with pytest.raises(AttributeError):
        view.cards = ()


@pytest.mark.parametrize("seat", [1, 2, 3, 4, -1])
def test_neither_partner_nor_opponent_nor_stranger_names_trump(seat):
    assert refusal(hokm(), seat, "trump H") == "not_hakem"


@pytest.mark.parametrize("text", ["trump", "trump X", "trump SH", "trump AS", "trump H D"])
def test_trump_is_one_of_the_four_suits(text):
    assert refusal(hokm(), 0, text) == "bad_move"


def test_trump_is_named_once():
    assert refusal(move(hokm(), "trump H"), 0, "trump S") == "wrong_stage"


def test_the_hakem_may_name_a_suit_of_which_they_hold_nothing():
    assert move(hokm("AS KS QS JS TS"), "trump C").call == "C"


def test_no_card_is_played_while_trump_is_unnamed_even_with_the_rest_dealt():
    ready = move(hokm(), "trump H")
    assert refusal(ready, 0, "play 2S") is None
    assert refusal(replace(ready, trump=None), 0, "play 2S") == "wrong_stage"


def test_no_card_is_played_while_the_rest_is_undealt_even_with_trump_named():
    paused = replace(hokm(), trump="H")
    assert refusal(paused, 0, "play 2S") == "wrong_stage"
    assert refusal(paused, 0, "trump S") == "wrong_stage"
    assert legal(paused) == []
