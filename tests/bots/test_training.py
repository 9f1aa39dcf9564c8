from games.bots import search, training
from games.bots.arena import PLAYERS, Contest, hold
from games.bots.engine import load_policy
from tests.rules.table import PASUR


def test_a_little_self_play_gives_a_policy_that_beats_random_play(monkeypatch, tmp_path):
    training.save(training.train(PASUR, 2, steps=15, seed=0, rate=0.03), tmp_path / "new.npz")
    monkeypatch.setattr("games.bots.engine.policy_path", lambda *_: tmp_path / "new.npz")
    monkeypatch.setattr(search, "load_policy", load_policy.__wrapped__)
    contest = Contest(PLAYERS["policy"], PLAYERS["random"], PASUR, 2, PASUR.options_type(), seed=0)
    assert hold(contest, deals=12, matches=0, workers=1).points_a_hand.low > 0
