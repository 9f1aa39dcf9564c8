import pytest

from tests.rules.table import legal, move, play, refusal
from tests.shelem.hands import deck_with, ending, position, won_at

JOKERS = {"jokers": True, "discards": "2C 3C 4C 6C 7C 8C"}


def test_the_first_lead_names_trump():
    hand = play(position(["2H AS", "3H 2S", "4H 3S", "5H 4S"]), "2H")
    assert hand.call == "H"
    assert play(position(["AS 2H", "3H 3D", "KS 4H", "QS 5H"], "H"), "AS 3H KS QS").leader == 1


def test_a_joker_that_is_led_first_names_the_suit_and_only_then():
    hand = position(["XR XB AS", "2H 2S 3S", "3H 4S 5S", "4H 6S 7S"], **JOKERS)
    assert legal(hand)[:5] == [*(f"play XR trump {suit}" for suit in "SHDC"), "play XB trump S"]
    assert {refusal(hand, 0, text) for text in ("play XR", "play AS trump H")} == {"bad_move"}
    hand = move(hand, "play xr Trump ♥")
    assert (hand.trump, legal(hand)) == ("H", ["play 2H"])
    assert refusal(play(hand, "2H 3H 4H"), 0, "play XB trump S") == "bad_move"


def test_the_jokers_are_trumps_with_the_red_above_the_black_above_the_ace():
    hand = position(["AH 2S", "XB 3S", "XR 2D", "2H 4S"], "H", **JOKERS)
    assert refusal(play(hand, "AH"), 1, "play 3S") == "must_follow_suit"
    assert refusal(play(hand, "2S"), 1, "play XB") == "must_follow_suit"
    assert play(hand, "AH XB XR 2H").leader == play(hand, "2S 3S XR 4S").leader == 2
    assert play(hand, "AH XB XR 2H").taken() == (55, 0)


def test_a_joker_is_no_card_when_they_are_off():
    assert refusal(won_at(100), 0, "discard XR") == "bad_move"


def test_the_points_in_the_discards_are_the_hakems_secret():
    hand = won_at(100, deck_with("AS TS", widow="5H 2H"))
    hand = move(hand, *(f"discard {card}" for card in ("AS", "TS", "5H", "2H")))
    assert hand.view(0).taken == (30, 0)
    for viewer in (1, 2, 3, None):
        view = hand.view(viewer)
        assert (view.taken, view.discards, view.widow) == ((5, 0), (), ())


def test_a_claim_takes_the_points_in_every_hand_and_shows_the_discards():
    hand = ending(["AH KH", "TS 2S", "5S 3S", "AS 4S"], "H", "2C 3C 4C 5C", claims=True)
    end = move(hand, "claim")
    assert (end.taken(), end.result.outcome) == ((165, 0), "shelem")
    assert (end.view(1).shown, len(end.view(1).discards)) == (("AH", "KH"), 4)


@pytest.mark.parametrize(("leader", "allowed"), [(0, True), (1, False)])
def test_only_the_hakem_may_count_on_what_was_discarded(leader, allowed):
    hands = ["2S 3S", "2S 3S", "4S 6S", "7S 8S"]
    hands[leader] = "KH QH"
    hand = ending(hands, "H", "AH 3C 4C 6C", leader, claims=True)
    assert ("claim" in legal(hand)) is allowed


def test_an_unseen_joker_stops_a_claim_and_so_does_having_no_trump_yet():
    hand = ending(["AH KH", "XB 2S", "5S 3S", "AS 4S"], "H", claims=True, **JOKERS)
    assert refusal(hand, 0, "claim") == "bad_move"
    assert "claim" not in legal(ending(["AH", "2S", "3S", "4S"], None, "2C 3C 4C 6C", claims=True))
