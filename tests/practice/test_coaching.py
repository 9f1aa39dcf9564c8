"""Hints, the first lesson, trying again, the chart and accuracy, through their routes."""

import io
import random
import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.models import User
from common.text import spaced
from games import bots, runner
from games.models import Result, Table
from games.services import housekeeping, moves
from games.services.stats import counting
from tests.history.pages import browsing, upload, words_of
from tests.support.tables import now_at, play_hand, play_match, start_table

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def table_after(response):
    assert response.status_code == 302, response.text
    return Table.objects.get(code=response.url.split("/")[2])


def hint_at(table, client):
    return client.post(f"/t/{table.code}/hint/", {"version": now_at(table).table.version}).json()


def follow_hints(table, user, language="en"):
    client, hints = browsing(user, language), []
    while (now := now_at(table)).to_act is not None:
        if now.to_act == now.seat_of(user.pk):
            hints.append(hint_at(table, client))
            moves.move_as_person(table.code, user.pk, now.table.version, hints[-1]["move"])
        else:
            runner.run_due()
    return hints


@pytest.mark.parametrize("game", ["hokm", "pasur", "shelem"])
def test_a_lesson_teaches_a_rule_at_a_time_and_its_advice_wins_the_hand(cast, game):
    table = table_after(browsing(cast.ava).post(f"/lessons/{game}/"))
    hints = follow_hints(table, cast.ava)
    assert len({hint["lesson"] for hint in hints}) > 8 and hints[0]["lesson"]
    taught = " ".join(hint["lesson"] for hint in hints)
    assert {"hokm": "seven tricks wins", "pasur": "most clubs", "shelem": "as much as it bid"}[
        game
    ] in taught
    assert all(hint["reason"] and hint["reason_kind"] != "rule_of_thumb" for hint in hints)
    now = now_at(table)
    assert (now.state.declarer, now.state.result.winner, now.table.status) == (0, 0, "finished")
    assert "That is the whole game" in browsing(cast.ava).get(table.get_absolute_url()).text


def test_every_hint_of_the_expert_has_a_reason_in_the_askers_language(warm, cast):
    table = start_table([cast.ava], options={"no_trump_calls": True}, first=0, hints=True)
    moves.move_as_person(table.code, cast.ava.pk, now_at(table).table.version, "trump naras")
    hints = follow_hints(table, cast.ava, "fa")
    assert all(re.fullmatch("[^a-zA-Z%]+", hint["reason"]) and not hint["lesson"] for hint in hints)
    assert {hint["reason_kind"] for hint in hints} & {"chances", "close_chances"}


def test_a_hint_is_the_same_however_the_unseen_cards_lie(warm, cast):
    hints = []
    for seed in range(2):
        table = start_table([cast.ava], first=0, hints=True)
        deck = table.hands.get().deck
        table.hands.update(deck=deck[:5] + random.Random(seed).sample(deck[5:], 47))
        Table.objects.filter(pk=table.pk).update(edits=99)
        hints.append(hint_at(table, browsing(cast.ava)))
    assert hints[0] == hints[1]


@pytest.mark.parametrize(
    ("game", "players"), [("hokm", 4), ("hokm", 2), ("pasur", 3), ("shelem", 4)]
)
def test_trying_again_plays_on_from_that_move_and_counts_for_nothing(cast, game, players):
    real = start_table([cast.ava], game, players)
    play_hand(real)
    runner.run_due()
    play_hand(real)
    Table.objects.filter(pk=real.pk).update(due_at=None)
    client, hand = browsing(cast.ava), real.hands.get(number=2)
    counting.catch_up()
    before = [words_of(client.get(path).text) for path in ("/history/", "/stats/")]
    kept = max(0, hand.move_count - 9)
    again = table_after(
        client.post(
            f"/t/{real.code}/hands/2/again/", {"moves": kept, "seat": 1, "bot_level": "casual"}
        )
    )
    now = now_at(again)
    assert (now.move_count, now.seat_of(cast.ava.pk), now.hand.deck) == (kept, 1, hand.deck)
    assert now.state.terms == hand.terms

    play_match(again)
    counting.catch_up()
    assert [words_of(client.get(path).text) for path in ("/history/", "/stats/")] == before
    assert again.code not in client.get("/").text and not Result.objects.exists()
    for route in ("", "sheet/", "hands/", "hands/2/", "hands/2/record.json", "record.json"):
        assert client.get(f"/t/{again.code}/{route}").status_code == 200
    assert upload(client.get(f"/t/{again.code}/record.json").content).status_code == 200
    call_command("audit", stdout=io.StringIO())
    admin = browsing(User.objects.create_superuser("root"))
    for listing in ("table", "hand"):
        listed = admin.get(f"/admin/games/{listing}/").text
        assert spaced(real.code) in listed and spaced(again.code) not in listed

    Table.objects.update(moved_at=timezone.now() - timedelta(days=3))
    housekeeping.clean_up()
    assert list(Table.objects.all()) == [real]


def test_only_a_hand_that_one_may_replay_can_be_tried_again(cast):
    table = start_table([cast.ava])
    path = f"/t/{table.code}/hands/1/again/"
    assert browsing(cast.ava).post(path).status_code == 404
    play_hand(table)
    assert [browsing(user).post(path).status_code for user in (None, cast.omid)] == [403, 403]
    for wrong in ({"moves": 999}, {"moves": "x"}, {"seat": 4}, {"bot_level": "all-seeing"}):
        assert browsing(cast.ava).post(path, wrong).status_code == 422
    twice = [
        browsing(cast.ava).post(path, {"moves": "۳", "request_key": "k"}).url for _tap in range(2)
    ]
    assert twice[0] == twice[1] and Table.objects.count() == 2


@pytest.mark.parametrize(
    ("game", "players"), [("hokm", 4), ("hokm", 3), ("pasur", 2), ("shelem", 4)]
)
def test_the_chart_has_each_sides_chance_after_each_move_and_ends_at_the_result(
    warm, cast, game, players
):
    table = start_table([cast.ava], game, players)
    now = play_hand(table)
    page = browsing(cast.ava).get(f"/t/{table.code}/hands/1/chances/").text
    by_side = [
        list(map(int, found.split())) for found in re.findall(r'data-percents="(.*?)"', page)
    ]
    assert all(len(percents) == now.move_count for percents in by_side)
    assert all(99 <= sum(percents) <= 101 for percents in zip(*by_side, strict=True))
    # The last card is forced, so the result is certain one move before it.
    assert by_side[now.state.result.winner][-2:] == [100, 100]


def test_a_player_who_plays_well_is_more_accurate_than_one_who_plays_at_random(warm, cast):
    table, rng = start_table([cast.ava, cast.babak], "pasur", 2), random.Random(0)
    while (now := now_at(table)).to_act is not None:
        view = now.state.view(now.to_act)
        move = rng.choice(view.legal) if now.to_act else bots.choose("strong", view)
        moves.move_as_person(table.code, now.people[now.to_act], now.table.version, str(move))
    path = f"/t/{table.code}/hands/accuracy/"
    told = words_of(browsing(cast.babak).get(path).text)
    avas, babaks = map(
        int, re.fullmatch(r"Ava \d+ choices (\d+)% بابک \d+ choices (\d+)%", told).groups()
    )
    assert avas > babaks + 15
    assert browsing(cast.omid).get(path).status_code == 403
