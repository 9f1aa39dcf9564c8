import dataclasses
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from benchmarks.archive import fill
from games.models import Hand, Table, Total
from games.rules.game import side_of
from games.services import tables
from games.services.stats import counting
from games.services.stats.events import Event, Kind
from tests.admin.staff import body, finished_hand, soup, text
from tests.support.tables import new_user, open_table, play_match, start_table

SHORT = {"hand_target_tricks": 2, "match_target_points": 2}


def published(client):
    answer = client.get("/stats.json").json()
    assert answer["version"] == 1
    return {game["game"]: game for game in answer["games"]}


def test_every_game_has_one_shape_even_before_it_is_played(client, db):
    games = published(client)
    assert list(games) == ["hokm", "pasur", "shelem"]
    assert games["hokm"] | {"game": "pasur"} == games["pasur"]
    assert "Nobody has played" in body(client.get("/stats/"))


def test_the_totals_are_those_of_what_was_played(client, cast):
    won = play_match(start_table(cast.four[:3], options=SHORT)).table
    tables.close_for_site(finished_hand([cast.ava], "pasur", 3).table.code)
    start_table([cast.ava], "hokm", 2)
    tables.close_for_site(open_table([cast.ava]).code)
    hokm, pasur, _ = published(client).values()
    hands = list(won.hands.all())
    counts = ("started", "finished", "abandoned", "hands", "people", "bots")
    assert [hokm[name] for name in counts] == [2, 1, 0, len(hands), 4, 2]
    assert [pasur[name] for name in counts] == [1, 0, 1, 1, 1, 2]
    assert hokm["outcomes"] == Counter(hand.outcome for hand in hands)
    assert hokm["length"]["hands_in_finished_matches"] == len(hands)
    assert hokm["length"]["moves_in_hands"] == sum(hand.moves.count() for hand in hands)
    assert {size["players"]: size["started"] for size in hokm["by_players"]} == {2: 1, 3: 0, 4: 1}
    tiles = soup(client.get("/stats/")).select("[data-game=pasur] .tiles dd")
    assert [text(tile) for tile in tiles] == ["1", "1", "–", "48.0"]


def test_reading_all_through_a_match_counts_it_once(client, cast):
    table = start_table(cast.four, options=SHORT)
    assert published(client)["hokm"]["started"] == 1
    play_match(table)
    once = published(client)
    assert (once["hokm"]["started"], once["hokm"]["finished"]) == (1, 1)
    tables.rematch(table.code, cast.ava.pk)
    assert published(client) == once


def test_the_totals_outlive_a_table_that_was_deleted_before_anyone_looked(client, cast):
    tables.close_for_site(finished_hand([cast.ava], "pasur", 2).table.code)
    Table.objects.all().delete()
    pasur = published(client)["pasur"]
    assert (pasur["started"], pasur["abandoned"], pasur["hands"]) == (1, 1, 1)


def test_many_threads_counting_at_once_count_each_hand_once(transactional_db, client, monkeypatch):
    fill(24)
    expected = published(client)
    Total.objects.all().delete()
    Hand.objects.update(counted=False)
    Table.objects.update(start_counted=False, end_counted=False)
    monkeypatch.setattr(counting, "BATCH", 2)

    def count(_):
        counting.catch_up()
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, range(4)))
    assert not Hand.objects.filter(counted=False).exists()
    assert published(client) == expected
    assert sum(game["hands"] for game in expected.values()) == 24


def test_other_names_codes_and_hidden_cards_give_the_very_same_statistics(client, db):
    def after_play_by(name, hidden_deal):
        Table.objects.all().delete()
        Total.objects.all().delete()
        people = [new_user(f"{name} {seat}") for seat in range(4)]
        with time_machine.travel(timezone.now(), tick=False):
            finished_hand(people, options=SHORT)
            start_table(people, secret=hidden_deal)
        return body(client.get("/stats.json")), text(soup(client.get("/stats/")).main)

    assert after_play_by("Zarrin", 1) == after_play_by("شهرزاد", 2)


def test_an_event_has_no_field_that_could_hold_a_name_a_code_or_a_card():
    event = Event(kind=Kind.HAND_FINISHED, game="hokm", players=4, bots=0, started=timezone.now())
    texts = [name for name, value in dataclasses.asdict(event).items() if isinstance(value, str)]
    assert texts == ["kind", "game", "outcome", "trump"]
    for name in texts:
        for private in ("Ava", "123456789012", "AS"):
            with pytest.raises(ValueError, match=name):
                dataclasses.replace(event, **{name: private})
    assert not [field for field in Total._meta.get_fields() if field.is_relation]


def test_a_damaged_row_is_left_out_and_stops_nothing(client, cast):
    damaged, _sound = (finished_hand([cast.ava], options=SHORT) for _ in range(2))
    Hand.objects.filter(pk=damaged.pk).update(outcome="Ava")
    assert published(client)["hokm"]["hands"] == 1
    assert "Ava" not in body(client.get("/stats.json"))


def test_the_dashboard_plots_the_chosen_period(inspector):
    fill(60, days=60)
    since = timezone.localdate() - timedelta(29)
    for period, hands in (
        ("all", Hand.objects.filter(game="hokm")),
        ("month", Hand.objects.filter(game="hokm", ended_at__date__gte=since)),
    ):
        game = soup(inspector.get("/admin/", {"period": period})).select_one("[data-game=hokm]")
        plots = {
            text(plot.caption): {text(row.th): int(text(row("td")[-1])) for row in plot("tr")}
            for plot in game.select(".bars")
        }
        assert plots["How hands ended"]["Kot"] == hands.filter(outcome="kot").count()
        assert sum(plots["How hands ended"].values()) == hands.count() > 0
        assert plots["Trumps chosen"]["Hearts"] == hands.filter(trump="H").count()
        wins = sum(hand.winner == side_of(hand.first, hand.players) for hand in hands)
        assert f"{wins / hands.exclude(winner=None).count():.1%}" in text(game.select_one(".tiles"))
        days = [int(text(figure)) for figure in game.select(".day-figures dd")]
        assert sum(days) == hands.count()
        heights = [float(bar["height"][:-1]) for bar in reversed(game.select(".days rect"))]
        assert [height / max(heights) for height in heights] == pytest.approx(
            [day / max(days) for day in days], abs=1e-3
        )
    ended = Table.objects.filter(game="hokm", ended_at__date__gte=since)
    assert plots["How matches ended"] == {
        "Ended by resignation": 0,
        "Finished": ended.filter(status="finished").count(),
        "Abandoned": ended.filter(status="closed").count(),
    }
    assert inspector.get("/admin/", {"period": "century"}).status_code == 400
