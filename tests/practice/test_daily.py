"""The daily deal: the same for everybody, played once, and compared afterwards."""

import json
import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games import runner
from games.models import Move, Table
from games.services import seating, shared_deals
from practice.models import Attempt, Day
from practice.services import choosing, daily
from tests.circles.family import start_circle
from tests.history.pages import browsing, words_of
from tests.practice.days import as_bot, at_random, play, quick_day
from tests.support.tables import PASSWORD, connect, now_at

pytestmark = pytest.mark.django_db(transaction=True)
HTMX = {"HX-Request": "true"}
A_DAY = timedelta(days=1)


def moves_of(attempt):
    rows = Move.objects.filter(hand__table=attempt.table).order_by("hand__number", "number")
    return [list(row) for row in rows.values_list("seat", "text")]


def page_of(day, user):
    return browsing(user).get(day.get_absolute_url()).text


def part(page, name):
    return words_of(re.search(rf"<(section|form)[^>]*{name}.*?</\1>", page, re.S)[0])


def test_the_first_to_ask_waits_for_deals_in_which_skill_changes_the_result(warm, cast):
    client, path = browsing(cast.ava), browsing().get("/daily/hokm/").url
    assert client.get(path).status_code == 200 and not Day.objects.exists()
    assert "is picking its deals" in client.post(f"{path}play/", follow=True).text
    while client.post(f"{path}play/", headers=HTMX).status_code == 204:
        choosing.choose_one_deal()
    day, tomorrow = Day.objects.order_by("date")
    assert (day.is_ready, tomorrow.is_ready, tomorrow.date - day.date) == (True, False, A_DAY)
    for number, experts in enumerate(day.expert_leads, 1):
        hand = shared_deals.dealt(day.deals, day.setup, number)
        assert experts > choosing.play_as("casual", day, hand).lead

    # Somebody who makes the expert's moves gets its replies, even from a runner that is far behind.
    experts_moves = [move for deal in day.expert_moves for move in deal]
    own = iter(text for seat, text in experts_moves if seat == 0)

    def run_late():
        Table.objects.exclude(due_at=None).update(due_at=timezone.now() - timedelta(minutes=1))
        (claim,), _next = runner.claim_due(1)
        if now_at(claim).to_act is not None and claim.version % 10 == 0:
            version = now_at(claim).table.version
            runner.carry_out(claim, bots_are_ready=False)
            assert now_at(claim).table.version == version
        runner.carry_out(claim)

    attempt = play(day, cast.ava, lambda now: next(own), run=run_late)
    assert moves_of(attempt) == experts_moves
    assert attempt.leads == day.expert_leads
    assert "You matched the expert!" in page_of(day, cast.ava)


@pytest.mark.parametrize("game", ["hokm", "pasur", "shelem"])
def test_everybody_gets_the_same_deals_from_the_same_seat(cast, game):
    day = quick_day(game)
    one, other = play(day, cast.ava), play(day, cast.babak, at_random(1))
    dealt = [
        list(each.table.hands.order_by("number").values_list("deck", "first"))
        for each in (one, other)
    ]
    assert dealt[0] == dealt[1] and len(dealt[0]) == 3
    assert (one.leads, one.total) == (day.expert_leads, sum(day.expert_leads))
    assert moves_of(one) != moves_of(other)
    for who in ("expert", one.pk, other.pk):
        assert browsing(cast.ava).get(f"{day.get_absolute_url()}{who}/3/").status_code == 200


def test_it_is_played_once_with_no_hint_no_rematch_and_no_link(cast):
    day, client = quick_day(), browsing(cast.ava)
    table = client.post(f"{day.get_absolute_url()}play/").url
    assert client.post(f"{day.get_absolute_url()}play/").url == table
    attempt = play(day, cast.ava, until=lambda now: True)
    version = now_at(attempt.table).table.version
    assert client.post(f"{table}hint/", {"version": version}).status_code == 403
    assert browsing(cast.babak).get(table).status_code == 403
    play(day, cast.ava)
    for route in ("rematch/", "hands/1/share/"):
        assert client.post(table + route).status_code == 403
    assert client.post(f"{day.get_absolute_url()}play/").url == day.get_absolute_url()
    assert Table.objects.count() == 1


def test_other_play_opens_only_to_those_who_have_finished_and_names_only_a_circles_members(cast):
    start_circle([cast.ava, cast.babak])
    day = quick_day()
    avas = play(day, cast.ava)
    routes = [
        f"{day.get_absolute_url()}{who}/1/{more}"
        for who in ("expert", avas.pk)
        for more in ("", "record.json", "review/", "chances/")
    ]
    play(day, cast.babak, until=lambda now: now.hand.number == 3)
    for user in (None, cast.babak, cast.omid):
        assert {browsing(user).get(route).status_code for route in routes} == {403}
        assert 'class="leads"' not in page_of(day, user)
    assert browsing(cast.babak).post(f"{routes[0]}again/").status_code == 403

    babaks = play(day, cast.babak, at_random(2))
    play(day, cast.omid)
    assert "Ava" in browsing(cast.babak).get(routes[4]).text
    assert "Ava" not in browsing(cast.omid).get(routes[4]).text + page_of(day, cast.omid)
    table = part(page_of(day, cast.babak), "data-circle")
    assert "Omid" not in table and (table.index("Ava") < table.index("بابک")) == (
        avas.total >= babaks.total
    )


def test_equal_totals_share_a_place_and_the_average_leaves_out_whoever_gave_up(cast):
    day = quick_day()
    for user, leads in zip(cast.four, ([1, 1, 2], [1, -1, 1], [-1, 1, 1], [3]), strict=True):
        attempt = daily.begin(day, user.pk)
        total = sum(leads) if len(leads) == 3 else None
        Attempt.objects.filter(pk=attempt.pk).update(
            leads=leads, total=total, ended_at=timezone.now()
        )
    for user in (cast.babak, cast.cyrus):
        assert "Your place is 2 of 3." in page_of(day, user)
    assert "Everybody +0.3 +0.3 +1.3 +2" in part(page_of(day, cast.darya), 'id="result"').replace(
        "\u200e", ""
    )


def test_the_line_to_send_tells_only_how_each_deal_compares(cast):
    day = quick_day()
    attempt = play(day, cast.ava)
    Day.objects.update(
        expert_leads=[lead + gap for lead, gap in zip(attempt.leads, (-1, 0, 1), strict=True)]
    )
    title, marks, link = re.search(r"readonly>(.*?)</textarea>", page_of(day, cast.ava), re.S)[
        1
    ].split("\n")
    assert title.startswith("Hokm, the daily deal of") and marks == "⭐🟩⬜"
    assert link == f"http://testserver{day.get_absolute_url()}"
    assert Client().get(f"{day.get_absolute_url()})،").url == day.get_absolute_url()


@pytest.mark.parametrize("route", ["quit", "resign"])
def test_giving_up_ends_the_attempt_for_good_with_no_total(cast, route):
    day = quick_day()
    table = play(day, cast.ava, until=lambda now: now.hand.number == 2).table
    browsing(cast.ava).post(f"/t/{table.code}/{route}/")
    attempt = play(day, cast.ava)
    assert (attempt.leads, attempt.total, daily.streak(cast.ava.pk)) == (
        day.expert_leads[:1],
        None,
        0,
    )
    assert "You did not play all" in page_of(day, cast.ava)
    assert browsing(cast.ava).get(f"{day.get_absolute_url()}{attempt.pk}/2/").status_code == 404


def test_a_streak_counts_days_begun_on_their_own_date_and_today_can_still_save_it(
    cast, monkeypatch
):
    today, clock = timezone.localdate(), SimpleNamespace(now=timezone.now)
    monkeypatch.setattr(daily, "timezone", clock)

    def finish(days_ago, begun_days_ago):
        clock.localdate = lambda: today - begun_days_ago * A_DAY
        attempt = daily.begin(quick_day(on=today - days_ago * A_DAY), cast.ava.pk)
        Attempt.objects.filter(pk=attempt.pk).update(total=0)
        clock.localdate = lambda: today
        return daily.streak(cast.ava.pk)

    assert [finish(*day) for day in ((4, 4), (2, 2), (1, 1), (3, 0), (0, 0))] == [0, 0, 2, 2, 3]


def test_past_days_stay_playable_and_the_future_is_closed(cast):
    today, client = timezone.localdate(), browsing(cast.ava)
    old = quick_day(on=today - 20 * A_DAY)
    Day.objects.update(date=today - 400 * A_DAY)
    old.refresh_from_db()
    assert client.post(f"{old.get_absolute_url()}play/").url.startswith("/t/")
    assert f"/daily/hokm-{today - A_DAY}/" in client.get("/daily/hokm/", follow=True).text
    for wrong in (
        f"hokm-{today + A_DAY}",
        f"hokm-{today - 31 * A_DAY}",
        "hokm-2026-02-30",
        "poker",
    ):
        assert client.get(f"/daily/{wrong}/").status_code == 404
        assert client.post(f"/daily/{wrong}/play/").status_code == 404


def test_a_guest_brings_their_days_along_and_the_first_attempt_at_a_day_counts(cast):
    client = Client()
    client.post("/accounts/guest/", {"display_name": "Mina"})
    guest, hokm, pasur = User.objects.get(display_name="Mina"), quick_day(), quick_day("pasur")
    kept = [daily.begin(hokm, cast.ava.pk), daily.begin(pasur, guest.pk)]
    second = play(hokm, guest, until=lambda now: True)
    client.post("/accounts/login/", {"username": "ava", "password": PASSWORD, "bring_guest": "on"})
    assert list(cast.ava.daily_attempts.order_by("pk")) == kept
    assert now_at(second.table).table.status == "closed"
    assert play(pasur, cast.ava).total == sum(pasur.expert_leads)


def test_of_a_guests_finished_attempt_and_an_accounts_open_one_the_finished_counts(cast):
    client, day = Client(), quick_day()
    client.post("/accounts/guest/", {"display_name": "Mina"})
    daily.begin(day, cast.ava.pk)
    finished = play(day, User.objects.get(display_name="Mina"))
    client.post("/accounts/login/", {"username": "ava", "password": PASSWORD, "bring_guest": "on"})
    assert list(cast.ava.daily_attempts.all()) == [finished]
    assert client.get(f"{day.get_absolute_url()}{10**25}/1/").url == day.get_absolute_url()


def test_a_day_in_which_a_bot_stood_in_has_no_total_and_adds_to_no_streak(cast):
    day, client = quick_day(), browsing(cast.ava)
    table = play(day, cast.ava, until=lambda now: True).table
    connect(table, cast.ava)
    client.post(f"{table.get_absolute_url()}bot/", {"seat": 0})
    runner.run_due()
    client.post(f"{table.get_absolute_url()}back/")
    attempt = play(day, cast.ava)
    assert (len(attempt.leads), attempt.total, daily.streak(cast.ava.pk)) == (3, None, 0)


def test_a_result_is_in_its_players_download_and_outlasts_them_without_a_name(cast):
    day = quick_day()
    attempt = play(day, cast.ava, as_bot("casual"))
    data = json.loads(b"".join(browsing(cast.ava).get("/history/data.json").streaming_content))
    assert data["daily_deals"] == [
        {"game": "hokm", "date": str(day.date), "table": attempt.table.code, "leads": attempt.leads}
    ]
    cast.ava.delete()
    seating.leave(play(day, cast.babak, until=lambda now: True).table.code, cast.babak.pk)
    replay = browsing(cast.babak).get(f"{day.get_absolute_url()}{attempt.pk}/1/")
    assert replay.status_code == 200 and "Ava" not in replay.text
