import pytest

from games.rules.cards import DECK
from tests.rules.table import HOKM, hokm, move, play, position, take_tricks

PACK = HOKM.pack(3)


def level_then_apart(*tricks):
    """An order of winners that ends on these counts, and keeps the seats level while it can."""
    return "".join(
        str(seat) for turn in range(max(tricks)) for seat in (2, 1, 0) if turn < tricks[seat]
    )


def test_the_two_of_clubs_is_left_out():
    assert set(DECK) - set(PACK) == {"2C"}


def test_the_packets_are_five_four_four_four():
    hand = move(hokm(players=3, first=1), "trump S")
    assert hand.hands[1] == PACK[0:5] + PACK[15:19] + PACK[27:31] + PACK[39:43]
    assert hand.hands[2] == PACK[5:10] + PACK[19:23] + PACK[31:35] + PACK[43:47]
    assert hand.hands[0] == PACK[10:15] + PACK[23:27] + PACK[35:39] + PACK[47:51]


def test_three_cards_make_a_trick_and_each_seat_plays_alone():
    hand = play(position("H", ["2S", "3S", "4S"]), "2S 3S 4S")
    assert hand.tallies() == {"tricks": (0, 0, 1)}


@pytest.mark.parametrize(
    ("seat", "options", "outcome", "points"),
    [
        ("0", {}, "kot", (2, 0, 0)),
        ("1", {}, "hakem_kot", (0, 3, 0)),
        ("2", {}, "hakem_kot", (0, 0, 3)),
        ("2", {"kot_enabled": False}, "normal", (0, 0, 1)),
    ],
)
def test_the_first_seven_tricks_win_at_once(seat, options, outcome, points):
    result = take_tricks(seat * 7, players=3, **options).result
    assert (result.outcome, result.points) == (outcome, points)


@pytest.mark.parametrize("tricks", [(7, 4, 4), (8, 2, 2), (9, 1, 0), (9, 8, 0), (7, 6, 4)])
def test_the_hand_ends_when_a_seat_cannot_be_equalled(tricks):
    result = take_tricks(level_then_apart(*tricks), players=3).result
    assert (result.outcome, result.points) == ("normal", (1, 0, 0))


@pytest.mark.parametrize("tricks", [(7, 4, 3), (8, 3, 1), (7, 1, 0), (8, 8, 0), (7, 7, 2)])
def test_the_hand_goes_on_while_the_leader_can_be_equalled(tricks):
    assert take_tricks(level_then_apart(*tricks), players=3).stage == "play"


@pytest.mark.parametrize(("tricks", "winner"), [((7, 7, 3), 2), ((6, 5, 6), 1), ((1, 8, 8), 0)])
def test_when_two_tie_for_most_the_third_wins(tricks, winner):
    result = take_tricks(level_then_apart(*tricks), players=3).result
    assert (result.outcome, result.winner, result.points[winner]) == ("normal", winner, 1)


def test_a_beaten_hakem_is_followed_by_the_next_seat_whoever_won():
    assert take_tricks("1" * 7, players=3, first=2).result.next_first == 0
