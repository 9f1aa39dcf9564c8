"""How the matches at a circle's tables reach its standings, and what members read of them."""

import csv
import io
import random

import pytest
from bs4 import BeautifulSoup
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from circles.models import Match, Summary
from circles.services import evenings, matches
from games.models import Hand, Result, Table
from games.services import moves, resigning, seating, tables
from tests.circles.family import member, relatives, setup_of, start_circle
from tests.circles.seasons import add_history, enter, get, standings
from tests.history.pages import browsing
from tests.support.tables import connect, new_user, now_at, play_hand, play_match, step

pytestmark = pytest.mark.django_db

QUICK = {"hand_target_tricks": 2}


@pytest.fixture
def family():
    people = relatives(4)
    return start_circle(people), people


def begin_match(circle, people, **fields):
    table = evenings.host_table(member(circle, people[0]), setup_of(**fields or QUICK))
    for number, person in enumerate(people[1:], 1):
        seating.sit(table.code, person.pk, number)
    Table.objects.filter(pk=table.pk).update(next_secret="0" * 64)
    tables.start(table.code, people[0].pk)
    return table


def give_up(table, *people):
    for person in people:
        resigning.agree(table.code, person.pk)


def soup(response):
    assert response.status_code == 200
    return BeautifulSoup(response.text, "html.parser")


def text(element):
    return " ".join(element.text.split())


def test_the_contract_is_current_as_soon_as_a_match_has_ended(family):
    circle, people = family
    empty = get(people[1], circle, "standings.json").json()
    assert (empty["season"], empty["players"], empty["pairs"]) == ("Season 1", [], [])
    table = play_match(begin_match(circle, people)).table
    answer = get(people[1], circle, "standings.json").json()
    winners = [person.name for person in people[table.winner :: 2]]
    assert [
        (row["name"] in winners, row["matches"], row["won"], row["rating"])
        for row in answer["players"]
    ] == [(True, 1, 1, 1527)] * 2 + [(False, 1, 0, 1473)] * 2
    assert [(row["matches"], row["won"]) for row in answer["pairs"]] == [(1, 1), (1, 0)]
    assert answer["pairs"][0]["names"] == winners
    assert standings(people[1], circle, game=" PASUR ") == {}
    link = soup(get(people[1], circle, "matches/")).select_one(".played a")["href"]
    assert link == f"/t/{table.code}/hands/"


def test_a_result_cannot_be_counted_twice(family):
    circle, people = family
    give_up(begin_match(circle, people), people[0], people[2])
    with pytest.raises(IntegrityError), transaction.atomic():
        matches.record(circle.pk, Result.objects.get())
    assert standings(people[0], circle)["Ava"].items() >= {"matches": 1, "won": 0}.items()
    assert "The losers gave up" in get(people[0], circle, "matches/").text


def test_hokm_counts_kots_also_in_a_match_that_is_given_up(family):
    circle, people = family
    table = begin_match(circle, people, match_target_points=7, **QUICK)
    result = play_hand(table).state.result
    assert (result.outcome, result.winner) == ("kot", 1)
    give_up(table, people[1], people[3])
    figures = standings(people[0], circle)
    assert figures["Ava"].items() >= {"won": 1, "given": 0, "taken": 1}.items()
    assert figures["بابک", "دریا"].items() >= {"won": 0, "given": 1, "taken": 0}.items()


def test_pasur_counts_surs(family):
    circle, people = family
    table = begin_match(circle, people[:2], game="pasur", match_target_points=120)
    play_hand(table)
    # Random play hardly ever makes one.
    Hand.objects.update(tallies={"surs": [2, 0]})
    give_up(table, people[1])
    figures = standings(people[0], circle, game="pasur")
    assert figures["Ava"]["given"] == figures["بابک"]["taken"] == 2
    assert "Surs scored" in get(people[0], circle, "standings/", game="pasur").text


def test_shelem_counts_shelems(family):
    circle, people = family
    table = begin_match(circle, people, game="shelem", match_target_points=660)
    play_hand(table)
    Hand.objects.update(outcome="shelem", winner=1)
    give_up(table, people[0], people[2])
    figures = standings(people[0], circle, game="shelem")
    assert figures["بابک"]["given"] == figures["Ava"]["taken"] == 1
    assert "Shelems made" in get(people[0], circle, "standings/", game="shelem").text


@pytest.mark.parametrize("losers", [0, 1])
def test_leaving_spares_no_loss_and_earns_no_win(family, losers):
    circle, (ava, babak, cyrus, darya) = family
    table = begin_match(circle, [ava, babak, cyrus, darya])
    seating.leave(table.code, darya.pk)
    give_up(table, *[(ava, cyrus), (babak,)][losers])
    figures = standings(ava, circle)
    assert ("دریا" in figures) is (("بابک", "دریا") in figures) is bool(losers)
    assert figures["بابک"]["won"] == 1 - losers
    note = "left, and it counts" if losers else "left, not counted"
    assert note in get(ava, circle, "matches/").text


def test_a_bot_that_stands_in_wins_nothing_for_anybody(family):
    circle, people = family
    table = begin_match(circle, people)
    for seat in (2, 3):
        seating.put_bot(table.code, people[seat].pk, seat)
    while (now := now_at(table)).table.winner is None:
        if now.to_act in (2, 3):
            move = str(now.state.legal_moves()[0])
            moves.move_as_bot(table.code, now.to_act, now.table.version, move)
        else:
            step(table, random.Random(0))
    winner = now.table.winner
    figures = standings(people[0], circle)
    assert people[2 + winner].name not in figures
    assert figures[people[3 - winner].name]["matches"] == figures[people[winner].name]["won"] == 1


@pytest.mark.django_db(transaction=True)
def test_somebody_who_takes_over_a_bots_lost_match_is_spared_it(family):
    circle, (ava, babak, *_) = family
    table = begin_match(circle, [ava], match_target_points=7, **QUICK)
    leave = connect(table, ava)
    play_hand(table)
    seating.offer_seat(table.code, ava.pk, 1)
    seating.sit(table.code, babak.pk, 1)
    give_up(table, babak)
    leave()
    assert list(standings(ava, circle)) == ["Ava"]
    assert "a bot played most, not counted" in get(ava, circle, "matches/").text


def test_bots_and_visitors_play_but_are_not_listed(family):
    circle, people = family
    neighbour = new_user("Neighbour")
    give_up(begin_match(circle, [people[0], neighbour]), neighbour)
    assert list(standings(people[0], circle)) == ["Ava"]
    listed = text(soup(get(people[1], circle, "matches/")).select_one(".played"))
    assert "Neighbour (visitor), Bot (Casual)" in listed
    neighbour.delete()
    assert "Neighbour" not in get(people[1], circle, "matches/").text


def test_a_dropped_summary_changes_nothing_and_the_next_match_brings_it_back(family):
    circle, people = family
    add_history(circle, 46)
    for number in range(6):
        enter(circle, people[:2], people[2:], feats=[number, 1], days_ago=int(number == 1))

    def pages():
        views = [soup(get(people[0], circle, path)) for path in ("standings/", "")]
        shown = [view.select("#people, .chart, #pairs, #lately") for view in views]
        return standings(people[0], circle), shown

    before = pages()
    Summary.objects.all().delete()
    assert pages() == before and not Summary.objects.exists()
    enter(circle, people[:2], people[2:])
    assert Summary.objects.exists() and standings(people[0], circle)["Ava"]["matches"] == 53


def test_the_pages_cost_the_same_queries_however_long_the_season(family):
    circle, people = family
    client = browsing(people[0])
    pages = ["", "standings/", "standings.json", f"standings/{member(circle, people[0]).pk}/"]

    def costs():
        table = begin_match(circle, people)
        resigning.agree(table.code, people[0].pk)
        with CaptureQueriesContext(connection) as ending:
            resigning.agree(table.code, people[2].pk)
        counts = [len(ending)]
        for path in (*pages, "matches/"):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(circle.get_absolute_url() + path).status_code == 200
            counts.append(len(queries))
        return counts

    add_history(circle, 5)
    few = costs()
    add_history(circle, 150)
    assert costs() == few


def test_the_live_page_shows_the_leaders_and_the_latest_results(family):
    circle, (ava, babak, cyrus, darya) = family
    assert not soup(get(ava, circle, "")).select("#lately")
    for points in range(4):
        enter(circle, [darya, babak], [ava, cyrus], points=[7, points])
    matches.strike(member(circle, ava), Match.objects.last().pk, True)
    panel = soup(get(ava, circle, "")).select_one("#lately")
    assert [name.text for name in panel.select(".leaders bdi")] == ["بابک", "دریا", "Ava"]
    assert [points.text for points in panel.select(".results b")] == list("727170")


def test_head_to_head_for_a_person_and_for_a_pair(family):
    circle, (ava, babak, cyrus, darya) = family
    enter(circle, [ava, babak], [cyrus, darya])
    enter(circle, [cyrus, darya], [ava, babak])
    enter(circle, [ava, cyrus], [babak, darya])

    def against(*people):
        path = "standings/" + "".join(f"{member(circle, one).pk}/" for one in people)
        rows = soup(get(darya, circle, path)).select("#opponents tbody th")
        return [(text(row.strong), text(row.small.span)) for row in rows]

    assert against(ava) == [("دریا", "Won 2 of 3"), ("Cyrus", "Won 1 of 2"), ("بابک", "Won 1 of 1")]
    assert against(babak, ava) == [("Cyrus, دریا", "Won 1 of 2")]


def test_the_chart_has_the_leaders_and_the_reader():
    people = relatives(9)
    circle = start_circle(people)
    add_history(circle, 60)
    ranked = [row["name"] for row in get(people[0], circle, "standings.json").json()["players"]]
    last = next(person for person in people if person.name == ranked[-1])
    chart = soup(get(last, circle, "standings/")).select_one(".chart")
    assert [name.text for name in chart.select("li bdi")] == [*ranked[:4], last.name]
    assert len({mark["d"] for mark in chart.select("[role=img] g path")}) == 5


def test_the_list_is_paged_and_keeps_its_game(family):
    circle, people = family
    add_history(circle, 23)
    first = soup(get(people[1], circle, "matches/"))
    older = first.select_one("[rel=next]")["href"]
    assert (len(first.select(".played li")), older) == (20, "?game=hokm&page=2")
    assert len(soup(get(people[1], circle, "matches/", page="۲")).select(".played li")) == 3


def test_names_stay_text_in_the_spreadsheet_and_on_the_pages():
    people = [new_user("=1+1"), new_user("<b>Ali</b>"), new_user("<b>Ali</b>")]
    circle = start_circle(people)
    enter(circle, people[:1], people[1:2], people[2:], feats=[1, 0, 0])
    sheet = get(people[0], circle, "standings.csv").content.decode("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(sheet))
    assert header[6:8] == ["Kots given", "Kots taken"]
    assert rows[0][:3] + rows[0][4:] == ["1", "'=1+1", "", "1", "1", "1", "0", "1", "1"]
    assert [row[1] for row in rows[1:]] == ["<b>Ali</b>", "<b>Ali</b> (2)"]
    for path in ("", "standings/", "standings/picture/", "matches/", "matches/new/"):
        assert "<b>Ali" not in get(people[0], circle, path, "fa").text


def test_a_stranger_is_refused_everywhere_and_a_bad_question_is_told_why(family):
    circle, people = family
    enter(circle, people[:2], people[2:])
    own = f"standings/{member(circle, people[0]).pk}/"
    paths = ("standings/", "standings.json", "standings.csv", "standings/picture/", own)
    stranger = new_user("Stranger")
    for path in (*paths, "matches/", "matches/new/", "seasons/"):
        refusal = get(stranger, circle, path)
        assert refusal.status_code == 403 and "Ava" not in refusal.text
    assert get(None, circle, "standings.json").status_code == 403
    assert get(people[0], circle, "standings.json", game="poker").status_code == 422
    assert get(people[0], circle, "standings/", season=2).status_code == 404
    assert get(people[0], circle, own, game="pasur").status_code == 404
