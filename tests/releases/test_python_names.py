"""What a program could import from commit 0e3585c."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.support.site import ROOT

LISTED = (Path(__file__).parent / "0e3585c/python-names.txt").read_text().splitlines()
NAMES = {module: names for module, *names in map(str.split, LISTED)}

PLAY_A_HAND = """
import sys
from games.bots import choose
from games.rules.chance import Chance
from games.rules.game import Outcome, Stage
from games.rules.hokm import Hokm
from games.rules.hokm.options import HokmOptions
from games.rules.match import opening_terms
from games.rules.moves import Verb, parse_move

game = Hokm()
state = game.deal(opening_terms(4, HokmOptions(), 0), game.shuffle(4, Chance("seed")))
assert state.stage is Stage.TRUMP is Stage("trump")
assert parse_move("trump H").verb is Verb.TRUMP
state = state.apply(0, parse_move("trump H"))
while state.stage is not Stage.HAND_OVER:
    state = state.apply(state.to_act, choose("casual", state.view(state.to_act)))
assert state.result.outcome in (Outcome.NORMAL, Outcome.KOT, Outcome.HAKEM_KOT)
assert "django" not in sys.modules
"""
LOAD_THE_SITE = """
import os
os.environ["DJANGO_SETTINGS_MODULE"] = "hokm_site.settings"
from hokm_site.asgi import application
from hokm_site.accounts.models import User
assert callable(application) and User._meta.label == "accounts.User"
"""


@pytest.mark.parametrize("module", NAMES)
def test_every_name_of_the_rules_and_the_bots_is_at_its_old_path(module):
    found = import_module(module)
    assert [name for name in NAMES[module] if not hasattr(found, name)] == []


@pytest.mark.parametrize(
    "arguments",
    [("-c", PLAY_A_HAND), ("-c", LOAD_THE_SITE), ("-m", "games.bots.training", "--help")],
    ids=["a hand", "the site", "training"],
)
def test_an_old_program_runs_in_a_fresh_interpreter(arguments):
    done = subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_example_in_the_docs_plays_a_hand(capsys):
    page = (ROOT / "docs/contributors/python.md").read_text()
    exec(page.split("```python")[1].split("```")[0], {})
    assert capsys.readouterr().out.split()[0] in ("normal", "kot", "hakem_kot", "baam")
