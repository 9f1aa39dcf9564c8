import numpy as np
import pytest

from games.bots import choose, search, training
from games.bots.arena import PLAYERS, Contest, hold
from games.bots.engine import load_policy
from games.bots.kernel.network import BEGINNER, GATES, POLICY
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


def agreement_with_casual(monkeypatch, name, players, weights):
    weights = weights.copy()
    weights[POLICY] = weights[BEGINNER]
    monkeypatch.setattr(search, "load_policy", lambda *_: weights)
    states = [it for seed in range(4) for it in random_hand(name, players, {}, seed)[0][:-1]]
    views = [it.view(it.to_act) for it in states if len(it.legal_moves()) > 2]
    return sum(search.choose_by_hunch(it) == choose("casual", it) for it in views) / len(views)


def test_a_little_imitation_gives_a_beginner_that_mostly_agrees_with_casual(monkeypatch):
    weights = training.train_beginner(PASUR, 2, steps=15, seed=0, rate=0.1)
    assert agreement_with_casual(monkeypatch, "pasur", 2, weights) > 0.6


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("name", ["hokm", "pasur"])
def test_the_beginners_in_use_were_trained_on_the_present_features(monkeypatch, name, players):
    assert agreement_with_casual(monkeypatch, name, players, load_policy(name, players)) > 0.65
