from functools import partial

import pytest

from games.bots import choose
from games.bots.review import review_hand
from games.hokm.rules.vocabulary import parse_move
from tests.bots.positions import pasur_opening, random_hand
from tests.rules.table import hokm


def as_recorded(states, moves):
    return [(state.to_act, str(move)) for state, move in zip(states, moves, strict=False)]


def test_naming_a_suit_that_it_does_not_hold_is_the_hakems_slip():
    (slip,) = review_hand(hokm("AD KD QD JD 3C"), [(0, "trump S")])
    assert (slip.number, slip.seat) == (1, 0)
    assert (slip.played, slip.better) == (parse_move("trump S"), parse_move("trump D"))
    assert 0.3 < slip.cost < 2


def test_passing_over_the_ten_of_diamonds_costs_points_in_pasur():
    (slip,) = review_hand(pasur_opening("TD TS KH 9S", "AH QS 4H 5H"), [(0, "play AH take TS")])
    assert str(slip.better) == "play AH take TD"
    assert 1 < slip.cost < 7


def test_a_move_is_judged_on_what_its_player_knew():
    one, other = hokm("AD KD QD JD 3C AS KS QS JS TS"), hokm("AD KD QD JD 3C 2D 3D 4D 5D 6D")
    assert review_hand(one, [(0, "trump S")]) == review_hand(other, [(0, "trump S")])


def test_a_choice_between_equal_moves_is_no_slip():
    dealt = hokm("AD 9D AS 9S 3C")
    assert review_hand(dealt, [(0, "trump S")]) == review_hand(dealt, [(0, "trump D")]) == []


def test_the_experts_own_play_has_no_slips():
    states, moves = random_hand("hokm", 4, {"hand_target_tricks": 3}, 1, partial(choose, "expert"))
    assert review_hand(states[0], as_recorded(states, moves)) == []


@pytest.mark.parametrize(("name", "players"), [("hokm", 4), ("pasur", 4)])
def test_a_review_lists_the_worst_slips_of_the_seats_asked_for(name, players):
    for seed in range(8):
        states, moves = random_hand(name, players, {}, seed)
        slips = review_hand(states[0], as_recorded(states, moves), seats={1, 3}, most=2)
        if len(slips) > 1:
            break
    assert [slip.seat in (1, 3) for slip in slips] == [True, True]
    assert slips[0].cost >= slips[1].cost > 0
    for slip in slips:
        assert slip.played == moves[slip.number - 1]
        assert slip.better == choose("expert", states[slip.number - 1].view(slip.seat))
