"""The pace, the pause after a hand, partners by the ace, the voice call and quick play."""

import json
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.utils import timezone

from accounts.models import User
from games import runner
from games.models import QuickPlay, Table
from games.rules.proof import commit
from games.rules.records import read_record
from games.rules.replay import replay
from games.services import audit, merging, moves, seating
from tests.support.tables import (
    connect,
    new_user,
    now_at,
    open_table,
    play_hand,
    play_match,
    start_table,
)

SHORT = {"hand_target_tricks": 2}


def opened_by(host, path="/tables/new/", **fields):
    response = host.client.post(path, fields)
    assert response.status_code == 302, response.text
    host.table = Table.objects.latest("pk")
    return host.table


def page_of(user, path="/"):
    return BeautifulSoup(user.client.get(path).content, "html.parser")


def seconds_to_wait(table):
    return (Table.objects.get(pk=table.pk).due_at - timezone.now()).total_seconds()


def send_seed(player):
    player.does("seed", commitment=commit(now_at(player.table).table.next_secret), seed="a" * 32)


def test_the_pace_is_chosen_changed_by_the_host_alone_and_kept_by_a_rematch(cast, person):
    host = person(cast.ava)
    assert opened_by(host).pace == "usual"
    refused = host.client.post("/tables/new/", {"pace": "warp"})
    assert (refused.status_code, "calm, usual, quick" in refused.text) == (422, True)
    table = opened_by(host, pace=" Calm ", match_target_points=1, **SHORT)
    guest = person(cast.babak, table)
    guest.does("sit")
    host.does("start")
    assert guest.sees().select_one("#table")["data-pace"] == "calm"
    assert guest.post("allow", pace="quick").status_code == 403
    assert host.post("allow", pace="warp").status_code == 422
    version = now_at(table).table.version
    host.does("allow", pace="quick")
    host.does("allow", chat="false")
    assert now_at(table).table.version == version
    play_match(table)
    host.does("rematch")
    assert Table.objects.get(previous=table).pace == "quick"


@pytest.mark.parametrize(
    ("pace", "card", "trick"), [("calm", 1.3, 2.4), ("usual", 0.8, 1.6), ("quick", 0.25, 1)]
)
def test_bots_keep_the_pace_times_the_sites_and_let_a_trick_be_seen(
    cast, settings, wait, pace, card, trick
):
    settings.HOKM_PACE = 2
    table, pauses = start_table([cast.ava], pace=pace, first=0, secret=1), set()
    while not (now := now_at(table)).state.result:
        if now.to_act and now.move_count > 1:
            pauses.add((bool(now.state.trick), seconds_to_wait(table)))
        moves.move_as_bot(
            table.code, now.to_act, now.table.version, str(now.state.legal_moves()[0])
        )
    assert pauses == {(True, 2 * card), (False, 2 * trick)}


@pytest.fixture
def pause(cast, person, settings, wait):
    """A hand has just ended. Ava and Babak are here, Cyrus is away, and the fourth is a bot."""
    table = start_table(cast.four[:3], options=SHORT)
    play_hand(table)
    settings.HOKM_PACE = 1
    Table.objects.filter(pk=table.pk).update(due_at=timezone.now() + timedelta(seconds=6))
    departures = [connect(table, user) for user in cast.four[:2]]
    return table, person(cast.ava, table), person(cast.babak, table), departures[1]


def test_the_pause_ends_once_everybody_here_has_tapped(pause):
    table, ava, babak, _ = pause
    send_seed(ava), send_seed(babak)
    for _ in range(2):
        ava.does("ready", hand=1)
    assert runner.run_due() == 0
    assert ava.sees().select_one("#unready").text == "Waiting for بابک"
    assert not ava.sees().select('[hx-post="ready/"]')
    assert babak.sees().select_one('[hx-post="ready/"]')["value"] == "1"
    babak.does("ready")
    assert runner.run_due() == 1
    assert now_at(table).hand.seeds == ["a" * 32, "a" * 32, "", ""]


def test_it_still_waits_a_moment_for_a_seed(pause):
    table, ava, babak, _ = pause
    send_seed(ava)
    ava.does("ready"), babak.does("ready")
    assert seconds_to_wait(table) == 3
    send_seed(babak)
    assert seconds_to_wait(table) == 0


def test_somebody_who_goes_away_stops_holding_it_up(pause):
    table, ava, _, babak_goes = pause
    send_seed(ava)
    ava.does("ready")
    babak_goes()
    assert seconds_to_wait(table) == 0


def test_a_late_tap_does_not_count_for_the_next_pause(pause, cast, person, settings, wait):
    table, ava, babak, _ = pause
    assert person(cast.omid, table).post("ready").status_code == 403
    assert ava.post("ready", hand=2).status_code == 409
    ava.does("ready", hand=1)
    wait(6)
    settings.HOKM_PACE = 0
    runner.run_due()
    assert babak.post("ready").status_code == 409
    play_hand(table)
    babak.does("ready", hand=1)
    assert all(player.sees().select('[hx-post="ready/"]') for player in (ava, babak))


def test_the_hosts_form_ticks_claims_and_a_request_that_leaves_it_out_has_it_off(cast, person):
    host, ticked = person(cast.ava), "#game-rules [name=claims][checked]"
    assert page_of(host, "/tables/new/").select(ticked)
    assert not page_of(host, "/tables/new/?players=3").select("#game-rules [name=claims]")
    table = opened_by(host)
    assert not table.house_rules.claims
    assert not page_of(host, f"/t/{table.code}/setup/").select(ticked)
    assert opened_by(host, claims="true").house_rules.claims


@pytest.mark.parametrize("secret", range(6))
def test_the_second_ace_moves_opposite_the_hakem_and_the_record_still_proves_itself(
    cast, person, secret
):
    table = open_table(cast.four, options={"match_target_points": 1} | SHORT, partners_by_ace=True)
    Table.objects.filter(pk=table.pk).update(
        next_secret=f"{secret:064x}",
        next_seeds={str(user.pk): f"{seat:032x}" for seat, user in enumerate(cast.four)},
    )
    ava = person(cast.ava, table)
    ava.does("start")
    now = now_at(table)
    draw = now.table.first_draw(now.hand.proof)
    usual = now.hand.proof.first_draw(table.rules)
    assert (draw.first, draw.cards[: len(usual.cards)]) == (usual.first, usual.cards)
    others = [(draw.first + turn) % 4 for turn in (1, 2, 3)] * 16
    later = draw.cards[len(usual.cards) :]
    assert [card[0] == "A" for card in later] == [False] * (len(later) - 1) + [True]
    hakem, partner = cast.four[draw.first], cast.four[others[len(later) - 1]]
    assert (now.people[draw.first], now.people[(draw.first + 2) % 4]) == (hakem.pk, partner.pk)
    assert dict(now.hand.participants.values_list("seat", "user")) == now.people
    seen = person(hakem, table).sees("draw/")
    assert [set(ace["class"]) & {"bottom", "top"} for ace in seen.select(".best")] == [
        {"bottom"},
        {"top"},
    ]
    assert partner.name in seen.select(".caption")[1].text
    play_match(table)
    assert replay(read_record(ava.get("record.json").content)).winner is not None
    assert [batch.findings for batch in audit.audit(Table.objects.all())] == [[]]
    ava.does("rematch")
    assert Table.objects.get(previous=table).partners_by_ace


@pytest.mark.parametrize("fields", [{"players": 3}, {"game": "pasur", "players": 4}])
def test_only_hokm_for_four_draws_partners(cast, person, fields):
    assert not opened_by(person(cast.ava), partners_by_ace="on", **fields).partners_by_ace


@pytest.mark.parametrize(
    ("pasted", "link", "shown"),
    [
        (" https://Call.example/a?b=1&c=2 ", "https://Call.example/a?b=1&c=2", "call.example"),
        ("call.example/abc-def", "https://call.example/abc-def", "call.example"),
        ("به تماس بیایید: https://call.example/x،", "https://call.example/x", "call.example"),
        ('https://call.example/"><b>', 'https://call.example/"><b>', "call.example"),
        ("https://c\u0430ll.example/", "https://c\u0430ll.example/", "xn--cll-6cd.example"),
        ("tg://call?slug=x", "tg://call?slug=x", "Telegram"),
    ],
)
def test_everybody_sees_the_calls_link_with_where_it_leads(cast, person, pasted, link, shown):
    table = open_table(cast.four[:2])
    host, guest = person(cast.ava, table), person(cast.babak, table)
    host.does("call", link=pasted)
    in_lobby = guest.sees().select_one(".call-link")
    host.does("start")
    for anchor in (in_lobby, guest.sees("sheet/").select_one(".call-link")):
        assert (anchor["href"], anchor.small.text) == (link, shown)
        assert "noreferrer" in anchor["rel"]


@pytest.mark.parametrize(
    "pasted",
    [
        *("javascript:alert(1)", "data:text/html,x", "file:///notes", "hello", "https://", "tg://"),
        *("https://call.example@other.example/", "https://other.example\\.call.example/"),
        *("https://[call.example/", "https://call.example/" + "x" * 500),
    ],
    ids=lambda pasted: pasted[:30],
)
def test_what_is_no_link_of_a_call_is_refused(cast, person, pasted):
    refused = person(cast.ava, open_table([cast.ava])).post("call", link=pasted)
    assert (refused.status_code, refused.text[:31]) == (422, "That is not the link of a call.")


def test_the_link_is_the_hosts_to_set_outlasts_a_rematch_and_goes_with_their_account(cast, person):
    table = start_table(cast.four[:2], options={"match_target_points": 1} | SHORT)
    host, link = person(cast.ava, table), "https://call.example/ava"
    assert person(cast.babak, table).post("call", link=link).status_code == 403
    host.does("call", link=link)
    host.does("call", link="")
    assert not host.sees("sheet/").select(".call-link")
    host.does("call", link=link)
    assert link not in person(cast.omid, table).get().text
    play_match(table)
    host.does("rematch")
    assert Table.objects.filter(call_link=link).count() == 2
    cast.ava.delete()
    assert not Table.objects.exclude(call_link="").exists()


def tap_to_play(player, game, **changes):
    """Send the home page's form as a browser would."""
    form = page_of(player).select_one("#quick-play")
    fields = {
        field["name"]: field.get("value", "") for field in form.select("[type=hidden], [checked]")
    }
    fields |= {option.parent["name"]: option["value"] for option in form.select("[selected]")}
    return opened_by(player, form["action"], **fields | {"game": game} | changes)


def test_quick_play_remembers_the_level_the_pace_and_each_games_length(cast, person):
    def chosen(table):
        return table.bot_level, table.pace, table.options["match_target_points"]

    first = tap_to_play(person(cast.ava), "hokm")
    assert (chosen(first), first.house_rules.claims) == (("strong", "usual", 7), True)
    changes = {"bot_level": "casual", "pace": "quick", "hokm-match_target_points": 3}
    tap_to_play(person(cast.ava), "hokm", **changes)
    elsewhere = person(cast.ava)
    assert chosen(tap_to_play(elsewhere, "pasur")) == ("casual", "quick", 62)
    assert chosen(tap_to_play(elsewhere, "hokm")) == ("casual", "quick", 3)
    assert chosen(tap_to_play(person(cast.babak), "hokm")) == ("strong", "usual", 7)
    data = json.loads(b"".join(elsewhere.client.get("/history/data.json").streaming_content))
    assert data["quick_play"]["targets"] == {"hokm": 3, "pasur": 62}
    cast.ava.delete()
    assert QuickPlay.objects.count() == 1


def test_a_guest_brings_their_quick_play_to_an_account_that_has_none(cast, person):
    for level in ("casual", "expert"):
        guest = new_user()
        tap_to_play(person(guest), "hokm", bot_level=level)
        seating.leave_everything(guest.pk)
        User.objects.filter(pk=guest.pk).update(is_guest=True)
        merging.merge_guest(guest.pk, cast.ava.pk)
    assert list(QuickPlay.objects.values_list("user", "bot_level")) == [(cast.ava.pk, "casual")]
