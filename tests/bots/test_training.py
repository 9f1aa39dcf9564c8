from itertools import product

import numpy as np
import pytest

from games.bots import choose, search, training
from games.bots.arena import PLAYERS, Contest, hold
from games.bots.engine import blank_weights, engine_for, load_policy
from games.bots.kernel import learning
from games.bots.kernel.bits import new_dice
from games.bots.kernel.compiling import entry
from games.bots.kernel.entries import new_room
from games.bots.kernel.lanes import WIDTH
from games.bots.kernel.network import BEGINNER, GATES, OUTLOOK, OUTPUT, POLICY
from tests.bots.positions import random_hand
from tests.rules.table import PASUR


def test_a_little_self_play_gives_a_policy_that_beats_random_play(monkeypatch, tmp_path):
    training.save(training.train(PASUR, 2, steps=15, seed=0, rate=0.03), tmp_path / "new.npz")
    monkeypatch.setattr("games.bots.engine.policy_path", lambda *_: tmp_path / "new.npz")
    monkeypatch.setattr(search, "load_policy", load_policy.__wrapped__)
    contest = Contest(PLAYERS["policy"], PLAYERS["random"], PASUR, 2, PASUR.options_type(), seed=0)
    assert hold(contest, deals=12, matches=0, workers=1).points_a_hand.low > 0


def test_a_saved_policy_loads_with_its_gates(monkeypatch, tmp_path):
    weights = training.train(PASUR, 2, steps=2, seed=0, rate=0.03)
    training.save(weights, tmp_path / "new.npz")
    monkeypatch.setattr("games.bots.engine.policy_path", lambda *_: tmp_path / "new.npz")
    assert weights[POLICY, GATES:].any()
    assert np.array_equal(load_policy.__wrapped__("pasur", 2), weights.astype(np.float16))


def test_a_file_without_gates_loads_into_the_right_rows(monkeypatch, tmp_path):
    np.savez(tmp_path / "old.npz", rows=[27_000, 27_001, 54_007], weights=np.ones((3, WIDTH)))
    monkeypatch.setattr("games.bots.engine.policy_path", lambda *_: tmp_path / "old.npz")
    filled = np.argwhere(load_policy.__wrapped__("pasur", 2).any(axis=2))
    assert filled.tolist() == [[POLICY, OUTPUT], [BEGINNER, 0], [OUTLOOK, 5]]


@pytest.mark.parametrize("rows", [slice(OUTPUT), slice(OUTPUT, GATES), slice(GATES, None)])
def test_the_gradient_foretells_what_a_small_step_does_to_a_moves_chance(rows):
    engine, state = engine_for("pasur"), random_hand("pasur", 2, {}, seed=0)[0][0]
    view, table = state.view(state.to_act), engine.reveal(state).opening
    moves = np.array([engine.encode(view, move) for move in view.legal])
    weights, gradient, direction = blank_weights(), blank_weights(), blank_weights()
    weights[:] = np.random.default_rng(0).normal(0, 0.1, weights.shape)
    choices, hidden = new_room(table, new_dice(0)).choices, np.empty(WIDTH, np.float32)
    entry(learning.imitate, "pasur")(table, moves[:1], weights, gradient, hidden, choices)

    def log_chance(weights):
        scores = np.zeros(len(moves))
        engine.consult(table, moves, weights, choices, scores)
        return scores[0] - np.logaddexp.reduce(scores)

    direction[:, rows] = 0.001 * np.sign(gradient[:, rows])
    rise = (log_chance(weights + direction) - log_chance(weights - direction)) / 2
    assert rise > 0
    assert rise == pytest.approx((gradient * direction).sum(), rel=0.05)


def agreement_with_casual(monkeypatch, name, players, weights):
    weights = weights.copy()
    weights[POLICY] = weights[BEGINNER]
    monkeypatch.setattr(search, "load_policy", lambda *_: weights)
    states = [state for seed in range(4) for state in random_hand(name, players, {}, seed)[0][:-1]]
    views = [state.view(state.to_act) for state in states if len(state.legal_moves()) > 2]
    return np.mean([search.choose_by_policy(view) == choose("casual", view) for view in views])


def test_a_little_imitation_gives_a_beginner_that_mostly_agrees_with_casual(monkeypatch):
    weights = training.train_beginner(PASUR, 2, steps=15, seed=0, rate=0.1)
    assert agreement_with_casual(monkeypatch, "pasur", 2, weights) > 0.6


@pytest.mark.parametrize(
    ("name", "players"), [*product(["hokm", "pasur"], [2, 3, 4]), ("shelem", 4)]
)
def test_the_beginners_in_use_were_trained_on_the_present_features(monkeypatch, name, players):
    assert agreement_with_casual(monkeypatch, name, players, load_policy(name, players)) > 0.65
