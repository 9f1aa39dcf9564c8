import pytest

from games.hokm.rules.options import HokmOptions
from games.hokm.rules.scoring import Tally, classify
from games.rules.errors import BadOptions
from games.rules.match import match_winner, next_terms
from tests.rules.table import take_tricks

RICH = {"normal_points": 2, "kot_points": 5, "hakem_kot_points": 9}


@pytest.mark.parametrize(
    ("winners", "hakem", "options", "outcome", "points"),
    [
        ("0202020", 0, {}, "kot", (2, 0)),
        ("2222222", 0, {}, "kot", (2, 0)),
        ("1313131", 3, {}, "kot", (0, 2)),
        ("1313131", 0, {}, "hakem_kot", (0, 3)),
        ("0202020", 1, {}, "hakem_kot", (3, 0)),
        ("00000010", 0, {}, "normal", (1, 0)),
        ("01111111", 0, {}, "normal", (0, 1)),
        ("0000001111111", 0, {}, "normal", (0, 1)),
        ("0000000", 0, {"kot_enabled": False}, "normal", (1, 0)),
        ("1111111", 0, {"kot_enabled": False}, "normal", (0, 1)),
        ("1111111", 0, {**RICH, "kot_enabled": False}, "normal", (0, 2)),
        ("0000000", 0, RICH, "kot", (5, 0)),
        ("1111111", 0, RICH, "hakem_kot", (0, 9)),
        ("10000000", 0, RICH, "normal", (2, 0)),
        ("1111111", 0, {"kot_points": 1, "hakem_kot_points": 1}, "hakem_kot", (0, 1)),
        ("00000", 0, {"hand_target_tricks": 5}, "kot", (2, 0)),
        ("11111", 0, {"hand_target_tricks": 5}, "hakem_kot", (0, 3)),
        ("000010", 0, {"hand_target_tricks": 5}, "normal", (1, 0)),
        ("11", 0, {"hand_target_tricks": 2}, "hakem_kot", (0, 3)),
    ],
)
def test_a_hand_is_named_and_paid_by_its_tricks(winners, hakem, options, outcome, points):
    assert take_tricks(winners[:-1], first=hakem, **options).result is None
    result = take_tricks(winners, first=hakem, **options).result
    assert (result.outcome, result.points) == (outcome, points)


@pytest.mark.parametrize("takers", [(), (0,) * 6, (0, 1) * 6])
@pytest.mark.parametrize("kot_enabled", [True, False])
def test_an_unfinished_hand_is_not_classified(takers, kot_enabled):
    with pytest.raises(ValueError, match="unfinished"):
        classify(Tally(4, takers), 0, HokmOptions(kot_enabled=kot_enabled))


@pytest.mark.parametrize("side", [-1, 2])
def test_a_hakems_side_that_does_not_exist_is_refused(side):
    with pytest.raises(ValueError, match="does not exist"):
        classify(Tally(4, (0,) * 7), side, HokmOptions())


def test_the_hand_changes_no_score_until_the_match_applies_its_result():
    hand = take_tricks("1111111", score=(4, 2))
    assert hand.terms.score == (4, 2)
    assert next_terms(hand.terms, hand.result).score == (4, 5)


@pytest.mark.parametrize(
    ("hakem", "winner", "following"), [(0, 0, 0), (0, 2, 0), (0, 3, 1), (1, 0, 2), (3, 2, 0)]
)
def test_the_hakem_stays_after_a_win_and_else_the_next_seat_follows(hakem, winner, following):
    hand = take_tricks(str(winner) * 7, first=hakem)
    assert next_terms(hand.terms, hand.result).first == following


@pytest.mark.parametrize(
    ("score", "target", "winner"),
    [((6, 6), 7, None), ((7, 6), 7, 0), ((0, 9), 7, 1), ((7, 0), 8, None), ((0, 0, 1), 1, 2)],
)
def test_the_match_ends_at_the_target_or_past_it(score, target, winner):
    assert match_winner(score, HokmOptions(match_target_points=target)) == winner


def test_the_default_house_rules():
    assert HokmOptions.parse({}, 4).as_json() == {
        "hand_target_tricks": 7,
        "match_target_points": 7,
        "kot_enabled": True,
        "normal_points": 1,
        "kot_points": 2,
        "hakem_kot_points": 3,
        "no_trump_calls": False,
        "low_hand_redeal": False,
        "baam": False,
    }


@pytest.mark.parametrize(
    "given",
    [
        {"hand_target_tricks": 2, "match_target_points": 1},
        {"match_target_points": 21},
        {"normal_points": 21, "kot_points": 21, "hakem_kot_points": 21},
    ],
)
def test_options_at_their_bounds_are_allowed(given):
    assert given.items() <= HokmOptions.parse(given, 4).as_json().items()


@pytest.mark.parametrize(
    ("players", "name", "value"),
    [
        (4, "hand_target_tricks", 1),
        (4, "hand_target_tricks", 8),
        (3, "hand_target_tricks", 6),
        (4, "match_target_points", 0),
        (4, "match_target_points", 22),
        (4, "match_target_points", True),
        (4, "match_target_points", "7"),
        (4, "match_target_points", 6.5),
        (4, "match_target_points", None),
        (4, "normal_points", 0),
        (4, "normal_points", 3),
        (4, "kot_points", 4),
        (4, "hakem_kot_points", 1),
        (4, "hakem_kot_points", 22),
        (4, "kot_enabled", 1),
        (4, "kot_enabled", "false"),
        (3, "baam", True),
        (4, "sur_points", 5),
    ],
)
def test_any_other_option_is_refused_by_name(players, name, value):
    with pytest.raises(BadOptions, match=name):
        HokmOptions.parse({name: value}, players)


def test_options_are_fixed_once_made():
    with pytest.raises(AttributeError):
        take_tricks("0").options.kot_enabled = False
