"""What keepers do to a season, and what becomes of it when members change."""

import pytest
from bs4 import BeautifulSoup

from circles.models import Correction, Honour, Match, PastSeason
from circles.presenters import export
from circles.services import merging, seasons
from games.models import Result
from tests.circles.family import member, relatives, start_circle
from tests.circles.seasons import add_history, enter, get, standings
from tests.history.pages import browsing, words_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def people():
    return relatives(5)


@pytest.fixture
def circle(people):
    return start_circle(people)


def post(user, circle, path, **fields):
    return browsing(user).post(f"{circle.get_absolute_url()}{path}/", fields)


def seats(circle, people):
    return {f"player_{seat}": member(circle, one).pk for seat, one in enumerate(people)}


def test_a_keeper_enters_a_match_once_in_persian_digits_and_all_see_who(circle, people):
    fields = seats(circle, people[:4]) | {"points_0": " ۳", "points_1": "٧", "feats_1": "۲"}
    assert post(people[1], circle, "matches/new", **fields).status_code == 403
    for _ in range(2):
        answer = post(people[0], circle, "matches/new", request_key="k", days_ago=2, **fields)
    match = Match.objects.get()
    assert answer.url.endswith(f"#match-{match.pk}") and (match.winner, match.points) == (1, [3, 7])
    figures = standings(people[4], circle)
    assert (figures["بابک", "دریا"]["won"], figures["Ava"]["taken"]) == (1, 2)
    assert "real cards. Ava entered it" in words_of(get(people[4], circle, "matches/").text)
    again = BeautifulSoup(get(people[0], circle, "matches/new/").text, "html.parser")
    assert [one.text for one in again.select("[selected]")] == ["Ava", "Cyrus", "بابک", "دریا"]


def test_another_game_for_two_with_a_visitor_and_no_points(circle, people):
    fields = seats(circle, people[:1]) | {"game": "pasur", "players": 2, "player_1": "visitor"}
    assert post(people[0], circle, "matches/new", winner=0, **fields).status_code == 302
    assert list(standings(people[0], circle, game="pasur")) == ["Ava"]
    assert "?game=pasur" in get(people[0], circle, "standings/").text


@pytest.mark.parametrize("typed", ["-240", "۲۴۰-", "\u200e−۲۴۰"])
def test_only_a_game_that_has_them_takes_points_below_zero(circle, people, typed):
    fields = seats(circle, people[:4]) | {"points_0": typed, "points_1": "1165"}
    assert post(people[0], circle, "matches/new", **fields).status_code == 422
    assert post(people[0], circle, "matches/new", game="shelem", **fields).status_code == 302
    assert Match.objects.get().points == [-240, 1165]


def test_a_bad_entry_is_refused_with_its_reason(circle, people):
    fields = seats(circle, people[:4])
    outsider = start_circle(relatives(1)).members.get().pk
    for changes, reason in [
        ({}, "Say who won"),
        ({"points_0": 7, "points_1": 7}, "Say who won"),
        ({"points_0": 7}, "every side’s points"),
        ({"points_0": "seven"}, "not a whole number"),
        ({"points_0": 2, "points_1": 7, "winner": 0}, "fewer points"),
        ({"player_1": fields["player_0"]}, "named twice"),
        ({"player_1": ""}, "Choose who played"),
        ({"player_1": outsider}, "another member"),
        (dict.fromkeys(fields, "visitor"), "has to be a member"),
        ({"players": 5}, "cannot be played"),
        ({"winner": 2}, "not a whole number"),
    ]:
        answer = post(people[0], circle, "matches/new", **fields | changes)
        assert (answer.status_code, reason in answer.text) == (422, True), reason
    assert not Match.objects.exists()


def test_a_match_of_an_earlier_day_takes_its_place_in_the_order(circle, people):
    enter(circle, people[:1], people[1:2])
    enter(circle, people[1:2], people[:1], days_ago=3)
    assert standings(people[0], circle)["Ava"]["streak"] == 1


def test_striking_and_putting_back_are_safe_to_repeat_and_seen_by_all(circle, people):
    enter(circle, people[:2], people[2:4])
    one = standings(people[1], circle)
    path = f"matches/{enter(circle, people[2:4], people[:2]).pk}/strike"
    both = standings(people[1], circle)
    assert post(people[1], circle, path).status_code == 403
    assert "Strike" not in get(people[1], circle, "matches/").text
    for struck, expected in [("true", one), ("true", one), ("false", both), ("false", both)]:
        assert post(people[0], circle, path, struck=struck).status_code == 302
        assert standings(people[1], circle) == expected
    listed = words_of(get(people[1], circle, "matches/").text)
    assert listed.count("Ava struck it") == listed.count("Ava put it back") == 1
    assert post(people[1], start_circle(people[1:]), path).status_code == 404


def test_a_season_ends_once_and_its_winners_and_standings_stay(circle, people):
    ava, babak, cyrus, darya, _ = people
    assert post(ava, circle, "seasons/end").status_code == 409
    first = enter(circle, [babak, cyrus], [ava, darya])
    enter(circle, [babak, ava], [cyrus, darya])
    enter(circle, [babak, cyrus], [ava, darya])
    enter(circle, [darya], [ava], game="pasur")
    final = standings(ava, circle)
    assert post(babak, circle, "seasons/end").status_code == 403
    assert post(ava, circle, "seasons/end", season=2).status_code == 409
    post(ava, circle, "seasons/end", season=1, name=" Winter ")
    enter(circle, [ava], [babak])
    assert post(ava, circle, "seasons/end", season=1).status_code == 302

    assert PastSeason.objects.get().name == "Winter"
    assert standings(darya, circle, season=1) == final
    assert standings(darya, circle)["Ava"]["matches"] == 1
    assert get(darya, circle, "standings.json").json()["season"] == "Season 2"
    roll = words_of(get(darya, circle, "seasons/").text)
    for line in (
        "Champion of Hokm بابک",
        "Best pair in Hokm بابک, Cyrus",
        "Champion of Pasur دریا",
    ):
        assert line in roll
    assert "Ava ended it" in roll and "End the season" not in roll
    assert "This season ended" in get(darya, circle, "matches/", season=1).text
    assert post(ava, circle, f"matches/{first.pk}/strike").status_code == 409


def test_a_deleted_account_leaves_its_figures_and_takes_its_name(circle, people):
    enter(circle, people[1:3], people[3:])
    seasons.end(member(circle, people[0]), None, "")
    before = standings(people[0], circle, season=1)["Cyrus"]
    people[2].delete()
    after = standings(people[0], circle, season=1)["Former player"]
    assert after == before | {"name": "Former player"}
    for path in ("standings/", "matches/", "seasons/", "standings.csv"):
        assert "Cyrus" not in get(people[0], circle, path, season=1).text


def test_two_members_become_one_also_where_both_played(circle, people):
    ava, babak, cyrus, darya, double = people
    enter(circle, [ava, double], [babak, cyrus])
    seasons.end(member(circle, ava), None, "")
    enter(circle, [double], [babak])
    enter(circle, [ava, darya], [double, cyrus])
    Correction.objects.update(keeper=member(circle, double))
    merging.merge_members(member(circle, double), member(circle, ava))
    now, then = standings(ava, circle), standings(ava, circle, season=1)
    assert (now["Ava"]["matches"], now["Ava"]["won"], now["Cyrus"]["matches"]) == (2, 2, 1)
    assert list(then) == ["Ava", "بابک", "Cyrus", ("بابک", "Cyrus")]
    assert Honour.objects.get().member == member(circle, ava)
    assert words_of(get(ava, circle, "matches/").text).count("Ava entered it") == 2


def test_the_download_of_ones_data_has_ones_own_part(circle, people):
    enter(circle, people[:2], people[2:4], points=[7, 2])
    seasons.end(member(circle, people[0]), None, "Winter")
    (place,) = export.user_data(people[0].pk)["circles"]
    assert place["matches"][0].items() >= {"side": 0, "winner": 0, "points": [7, 2]}.items()
    assert [honour["as_pair"] for honour in place["honours"]] == [False, True]
    assert [made["action"] for made in place["corrections"]] == ["entered"]
    assert place["seasons_ended"] == [{"number": 1, "name": "Winter"}]


def test_a_circle_is_deleted_with_its_seasons_and_leaves_the_results(circle, people):
    add_history(circle, 2)
    seasons.end(member(circle, people[0]), None, "")
    circle.venue.delete()
    assert (Match.objects.count(), Honour.objects.count(), Result.objects.count()) == (0, 0, 2)
