"""The names that the bots had in commit 0e3585c."""

from dataclasses import replace

from games.bots.hokm import table
from games.bots.pasur.engine import ENGINE

from games.bots import search, training
from games.bots.kernel.inference import new_walk
from games.bots.kernel.interface import Rules
from tests.bots.positions import random_hand


def test_a_style_takes_and_gives_its_old_fields():
    style = search.Style(work=9, rounds=1, worlds=1, whim=0.5, doubt=2, mixing=3, lead_in=4)
    assert style == search.Style(
        9, 1, 1, random_share=0.5, reading_temperature=2, swaps_per_card=3, burn_in=4
    )
    assert (style.whim, style.doubt, style.mixing, style.lead_in) == (0.5, 2, 3, 4)
    assert replace(style, whim=1).random_share == 1


def test_functions_and_methods_answer_to_their_old_names():
    state = random_hand("pasur", 2, {}, seed=0)[0][0]
    view = state.view(state.to_act)
    assert ENGINE.bygones(view) is None
    assert search.choose_by_hunch is search.choose_by_policy
    found = search.Search(view, ENGINE.picture(view), search.STYLES["strong"], seed=0)
    assert found.hunches == found.policy_values
    assert table.stand_in is table.canonical_move
    assert new_walk(0, whim=1, doubt=2, beginners=0, erratic=0) == new_walk(0, 1, 2, 0, 0)


def test_the_kernels_rules_take_and_give_their_old_fields():
    fields = "list_moves shortlist describe stand_in custom make horizon value survey"
    rules = Rules(**dict(zip(fields.split(), ENGINE.rules, strict=True)))
    assert rules == ENGINE.rules
    assert (rules.stand_in, rules.custom) == (rules.canonical_move, rules.habit_chance)


def test_training_takes_its_flags(monkeypatch, tmp_path):
    out = tmp_path / "beginner.npz"
    flags = ["--beginner", "--steps", "1", "--rate", "0.01", "--seed", "1", "--out", str(out)]
    monkeypatch.setattr("sys.argv", ["training", "pasur", "2", *flags])
    training.main()
    assert out.stat().st_size
