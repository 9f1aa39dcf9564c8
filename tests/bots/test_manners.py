"""Every level plays as a good partner would. Hearts are trumps, and seats 0 and 2 are partners."""

import pytest

from games.bots import choose
from games.bots.levels import LEVELS
from games.hokm.bots import manners
from tests.bots.positions import hokm_after, pasur_opening
from tests.rules.table import hokm

pytestmark = pytest.mark.parametrize("level", LEVELS)


def choices(level, state):
    view = state.view(state.to_act)
    return {str(choose(level, view, seed)).removeprefix("play ") for seed in range(8)}


@pytest.fixture
def firm_courtesies(monkeypatch):
    """Whether another lead is clearly better depends on the trained weights, so here none is."""
    for name in ("_GIVING_A_RUFF", "_RETURNING_THE_SUIT"):
        monkeypatch.setattr(manners, name, 100 * getattr(manners, name))


def test_it_does_not_overtake_its_partners_winner(level):
    known = {0: "AS 3S", 1: "2S", 2: "KS", 3: "4S"}
    state = hokm_after(
        "2S KS 4S", known={**known, 0: "AS 3S 2D 3D 4D 5D 2C 3C 4C 5C 2H 3H 4H"}, first=1
    )
    assert choices(level, state) == {"3S"}


def test_it_does_not_ruff_its_partners_sure_winner(level):
    mine = "2D 5D 7D 9D 3C 6C 8C TC 2H 3H 4H 5H 6H"
    state = hokm_after("AS 4S", known={0: mine, 2: "AS", 3: "4S"}, first=2)
    assert choices(level, state) <= {"2D", "3C"}


def test_it_wins_with_the_cheapest_card_that_is_sure(level):
    known = {0: "AS QS TS 2S 2D 3D 4D 2C 3C 4C 2H 3H 4H", 1: "3S", 2: "4S", 3: "9S"}
    assert choices(level, hokm_after("3S 4S 9S", known=known, first=1)) == {"TS"}


def test_it_ruffs_with_its_lowest_trump_when_it_plays_last(level):
    known = {0: "AH JH 3H 5D 6D 7D 8D 9D 5C 6C 7C 8C 9C", 1: "AS", 2: "4S", 3: "9S"}
    assert choices(level, hokm_after("AS 4S 9S", known=known, first=1)) == {"3H"}


def test_it_throws_a_loser_and_keeps_a_winner(level):
    known = {0: "AD KD QD JD AC KC 9C 8C 7C 6C 5C 4C 3C", 1: "AS", 2: "4S", 3: "9S"}
    assert choices(level, hokm_after("AS 4S 9S", known=known, first=1)) == {"3C"}


def test_it_leads_no_trump_when_only_its_partner_has_any_left(level):
    known = {
        0: "AH KH QH 9H 3S 6S 9S 4D 7D 9D 3C 6C 8C",
        1: "2S",
        2: "2H 3H 4H 5H 6H 7H 8H TH JH",
        3: "2D",
    }
    state = hokm_after("AH 2S 2H 2D", known=known)
    assert not any(card.endswith("H") for card in choices(level, state))


def test_it_returns_its_partners_suit(level, firm_courtesies):
    known = {0: "AD 7D 4D KS 8S 6S 3S QC 8C 6C 3C QH 4H", 1: "2D", 2: "5D", 3: "3D"}
    state = hokm_after("5D 3D AD 2D", known=known, first=2)
    assert choices(level, state) <= {"4D", "7D"}


def test_it_gives_a_ruff_to_a_partner_known_to_be_void(level, firm_courtesies):
    known = {
        0: "AD 7D 4D 8S 6S 3S 2S 8C 6C 3C 7H 4H 2H",
        1: "2D 8D 9D TD JD",
        2: "2C",
        3: "3D 5D 6D QD KD",
    }
    assert choices(level, hokm_after("AD 2D 2C 3D", known=known)) <= {"4D", "7D"}


def test_it_names_its_long_strong_suit(level):
    assert choices(level, hokm("AD KD 9D 4D 3C")) == {"trump D"}


def test_it_throws_in_a_worthless_five(level):
    assert choices(level, hokm("2D 3D 4C 5S 6H", low_hand_redeal=True)) == {"redeal"}


def test_in_pasur_it_takes_the_points(level):
    assert choices(level, pasur_opening("TD TS KH 9S", "AH QS 4H 5H")) == {"AH take TD"}


def test_in_pasur_it_takes_a_club_before_a_plain_card(level):
    assert "QS take QH" not in choices(level, pasur_opening("QC QH 9S 8S", "QS KH TH TS"))


def test_in_pasur_it_saves_its_jack_for_a_better_pool(level):
    state = pasur_opening("9H KS QD QS", "JH KH 8H 7S")
    assert not any(move.startswith("JH") for move in choices(level, state))


def test_in_pasur_it_does_not_leave_a_sur(level):
    state = pasur_opening("2S 2H 3D 6H", "4H KH QS TD")
    assert not any(move.startswith("4H") for move in choices(level, state))
