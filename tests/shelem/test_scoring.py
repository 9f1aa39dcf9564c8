import json

import pytest

from games.rules.cards import DECK
from games.rules.errors import BadRecord
from games.rules.match import match_winner
from games.rules.records import read_record
from games.rules.replay import replay
from games.shelem.rules.options import ShelemOptions
from games.shelem.rules.scoring import classify, points_for
from tests.rules.table import random_match


@pytest.mark.parametrize(
    ("taken", "bid", "options", "outcome", "points"),
    [
        ((165, 0), 100, {}, "shelem", 330),
        ((220, 0), 220, {"jokers": True, "ace_points": 15, "score_the_bid": True}, "shelem", 440),
        ((160, 5), 120, {}, "made", 160),
        ((120, 45), 120, {}, "made", 120),
        ((160, 5), 120, {"score_the_bid": True}, "made", 120),
        ((85, 80), 120, {}, "failed", -120),
        ((100, 100), 120, {"jokers": True}, "failed", -120),
        ((80, 85), 120, {}, "doubled", -240),
        ((80, 85), 120, {"double_penalty": False}, "failed", -120),
        ((90, 110), 85, {"jokers": True, "minimum_bid": 85}, "made", 90),
    ],
)
def test_a_hand_is_classified_and_scored_for_the_hakems_side(taken, bid, options, outcome, points):
    options = ShelemOptions(**options)
    assert classify(taken, 0, bid, options) == classify(taken[::-1], 1, bid, options) == outcome
    assert points_for(outcome, taken[0], bid, options) == points


@pytest.mark.parametrize(("taken", "side"), [((100, 0), 0), ((100, 65), 2)])
def test_an_unfinished_hand_or_a_side_that_does_not_exist_is_not_classified(taken, side):
    with pytest.raises(ValueError):
        classify(taken, side, 100, ShelemOptions())


@pytest.mark.parametrize(
    ("score", "winner"),
    [((325, -325), None), ((330, 0), 0), ((-330, -200), 1), ((400, 400), None), ((340, 400), 1)],
)
def test_a_match_ends_at_the_target_or_as_far_below_zero(score, winner):
    assert match_winner(score, ShelemOptions(match_target_points=330)) == winner


def record_of(moves, **more):
    hands = [{"first": 0, "deck": DECK, "moves": list(enumerate(moves))}]
    return json.dumps(
        {"format": 1, "game": "shelem", "players": 4, "hands": hands, **more}
    ).encode()


def test_replay_gives_a_hand_that_all_passed_no_hakem_and_no_bid():
    (hand,) = replay(read_record(record_of(["pass"] * 4))).as_json()["hands"]
    nothing = {"hakem": None, "bid": None, "taken": [0, 0], "points": [0, 0]}
    assert hand == {"outcome": "redeal", **nothing}


def test_replay_gives_the_hakem_the_bid_and_what_each_side_took():
    record, _ = random_match("shelem", 4, {"match_target_points": 100}, seed=1)
    *_, (hakem, bid) = (made for made in record.hands[0].moves if made[1].startswith("bid"))
    hand = replay(record).as_json()["hands"][0]
    assert list(hand) == ["outcome", "hakem", "bid", "taken", "points"]
    assert (hand["hakem"], f"bid {hand['bid']}", sum(hand["taken"])) == (hakem, bid, 165)
    assert hand["points"][1 - hakem % 2] == hand["taken"][1 - hakem % 2]


def test_a_deck_without_the_jokers_is_refused_when_they_are_on():
    with pytest.raises(BadRecord, match="52 of 54 cards: it lacks XR"):
        read_record(record_of([], options={"jokers": True}))
