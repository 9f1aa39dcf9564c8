"""The arena's plain opponents."""

from itertools import combinations

import pytest

from games.bots.arena import PLAYERS
from games.bots.levels import OPPONENTS
from tests.bots.positions import random_hand
from tests.bots.test_commands import standing
from tests.setups import SEARCHED_SETUPS


@pytest.mark.parametrize(("name", "players", "options"), SEARCHED_SETUPS)
def test_each_has_a_legal_move_everywhere(name, players, options):
    for state in random_hand(name, players, options, seed=0)[0][:-1]:
        for opponent in OPPONENTS:
            assert PLAYERS[opponent](state, 0) in state.legal_moves()


@pytest.mark.parametrize(("name", "players"), [("hokm", 4), ("pasur", 2), ("shelem", 4)])
def test_each_plays_unlike_the_others_and_unlike_casual(name, players):
    states = [state for seed in range(4) for state in random_hand(name, players, {}, seed)[0][:-1]]
    states = [state for state in states if len(state.legal_moves()) > 2]
    moves = [[PLAYERS[player](state, 0) for state in states] for player in (*OPPONENTS, "casual")]
    for one, other in combinations(moves, 2):
        assert sum(map(tuple.__ne__, one, other)) > 0.1 * len(states)


@pytest.mark.parametrize("opponent", OPPONENTS)
@pytest.mark.parametrize("name", ["hokm", "pasur", "shelem"])
def test_each_beats_random_play(name, opponent):
    found = standing(opponent, "random", "--game", name, "--deals", "12", "--matches", "0")
    assert found["points_a_hand"]["mean"] > 0
