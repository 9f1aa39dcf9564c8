"""The manners never leave a bot only the card that guards its king. Hearts are trumps."""

import pytest

from games.bots import choose
from games.bots.engine import engine_for
from tests.rules.table import play, position
from tests.shelem.test_bots import LED, after

# Each trick has its winning card first. The ten leave the twos of trumps and diamonds, and spades.
TRICKS = [
    *("AH KH QH JH", "TH 9H 8H 7H", "6H 5H 4H 3H", "AD KD QD JD", "TD 9D 8D 7D", "6D 5D 4D 3D"),
    *("AC KC QC JC", "TC 9C 8C 7C", "6C 5C 4C 3C", "2C 5S 4S 3S"),
]


def after_tricks(winners, cards_left):
    """`TRICKS` have gone to these seats."""
    hands, played, leader = [hand.split() for hand in cards_left], [], 0
    for trick, winner in zip(TRICKS, map(int, winners), strict=True):
        by_seat = {(winner + step) % 4: card for step, card in enumerate(trick.split())}
        played += [by_seat[(leader + step) % 4] for step in range(4)]
        for seat, card in by_seat.items():
            hands[seat].append(card)
        leader = winner
    return play(position("H", [" ".join(hand) for hand in hands]), " ".join(played))


def candidates(state):
    view = state.view(state.to_act)
    return {move.card for move in engine_for(view.game).candidates(view)}


@pytest.mark.parametrize("level", ["strong", "expert"])
def test_with_four_players_it_throws_a_winner_that_it_cannot_lead(level):
    left = ["KS 2S 2D", "2H AS QS", "JS TS 9S", "8S 7S 6S"]
    state = play(after_tricks("0202021311", left), "2H 9S 6S")
    assert state.view(0).tricks == (6, 4)
    assert play(state, "2D AS TS 7S 2S QS JS 8S KS").result.winner == 0
    assert play(state, "2S AS TS 7S KS QS JS 8S 2D").result.winner == 1
    assert {choose(level, state.view(0), seed).card for seed in range(8)} == {"2D"}


@pytest.mark.parametrize(
    ("hand", "weighed"),
    [
        ("KS 2S AD", {"2S", "AD"}),
        ("QS 3S 2S AD", {"2S", "AD"}),
        ("KS 3S 2S AD", {"2S"}),
        ("KS 2S AD 3C", {"2S", "3C"}),
    ],
)
def test_with_two_players_it_weighs_a_winner_only_if_every_loser_is_a_guard(hand, weighed):
    assert candidates(play(position("H", [hand, "2H AS 4S 5S"], first=1), "2H")) == weighed


def test_in_shelem_it_weighs_points_and_winners_only_if_every_spare_card_is_a_guard():
    known = {0: "AH KH QH JH 9H 8H 2C 3C 4C 6C"}
    winners_and_points = "AS KS QS JS TS AC KC TC 5C"
    only_a_guard = after(LED, {**known, 1: f"KD 2D QC {winners_and_points}"})
    a_spare_card = after(LED, {**known, 1: f"KD 3D 2D {winners_and_points}"})
    assert candidates(only_a_guard) >= {"2D", "JS", "5C"}
    assert candidates(a_spare_card) == {"2D"}
