"""The search plays for match points. Hearts are trumps, and seat 0 is the Hakem."""

from dataclasses import replace

import pytest

from games.bots import choose
from games.bots.engine import engine_for
from games.bots.search import STYLES, Search
from games.hokm.rules.vocabulary import parse_move
from tests.bots.positions import hokm_after

# Nothing can stop this hand from winning. Only the order of play decides whether it is a Kot.
UNBEATABLE = "AH KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2S"
# Two tricks down of three, and last to play to the third, with one card that is any good.
CORNERED = {
    0: "2S 3S 2D 3D 4D AD 5D 6D 2C 3C 4C 5C 6C",
    1: "AS KS KD",
    2: "4S 5S 7D",
    3: "6S 7S 8D",
}


def gain(state, better, worse, score=(0, 0)):
    view = state.view(state.to_act)
    view = replace(view, terms=replace(view.terms, score=score))
    search = Search(view, engine_for("hokm").picture(view), STYLES["expert"], seed=0)
    weights, values = search.run(
        search.encode([parse_move(f"play {card}") for card in (better, worse)])
    )
    return weights @ (values[:, 0] - values[:, 1]) / weights.sum()


@pytest.mark.parametrize("level", ["strong", "expert"])
def test_it_goes_for_a_kot(level):
    assert choose(level, hokm_after("", known={0: UNBEATABLE}).view(0)).card.endswith("H")


def test_a_kot_is_worth_playing_for_only_where_it_scores_more():
    state = hokm_after("", known={0: UNBEATABLE})
    assert gain(state, "AH", "2S") > 0.4
    assert gain(state, "AH", "2S", score=(6, 0)) < 0.05
    assert gain(hokm_after("", known={0: UNBEATABLE}, kot_enabled=False), "AH", "2S") < 0.05


@pytest.mark.parametrize("level", ["strong", "expert"])
def test_it_takes_the_trick_that_stops_a_hakem_kot(level):
    played = "2S AS 4S 6S KS 5S 7S 3S KD 7D 8D"
    state = hokm_after(played, known=CORNERED, hand_target_tricks=3)
    without = hokm_after(played, known=CORNERED, hand_target_tricks=3, kot_enabled=False)
    assert choose(level, state.view(0)).card == "AD"
    assert gain(state, "AD", "2D") - gain(without, "AD", "2D") == pytest.approx(2, abs=0.01)
