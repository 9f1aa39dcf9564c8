"""Nobody at a table can be taken for somebody else, or for a bot."""

import json

import pytest
from bs4 import BeautifulSoup

from accounts.models import User
from games.models import Table
from games.models.company import BOTS
from games.presenters.frames import render_frame
from games.services import merging, seating, tables, talk
from tests.admin.staff import HANDS, TABLES, body, client_of, page_of, soup, staff_member, text
from tests.history.pages import browsing, steps_of
from tests.support.tables import (
    connect,
    hostless_table,
    new_user,
    now_at,
    open_table,
    play_hand,
    play_match,
    start_table,
)

pytestmark = pytest.mark.django_db
SHORT = {"hand_target_tricks": 2}


def page(user, table, path="", language="en"):
    return soup(browsing(user, language).get(f"/t/{table.code}/{path}"))


def names(user, table, language="en"):
    seats = page(user, table, language=language).select("[data-name]")
    for seat in seats:
        assert text(seat.bdi) == seat["data-name"]
    return [seat["data-name"] for seat in seats]


def rename(user, name):
    browsing(user).post("/accounts/", {"display_name": name})


def test_bots_have_names_in_each_readers_script_and_are_marked(cast):
    table = start_table([cast.ava])
    assert names(cast.ava, table) == ["Ava", "Kaveh (bot)", "Pari (bot)", "Nima (bot)"]
    frame = BeautifulSoup(render_frame(now_at(table), cast.ava.pk), "html.parser")
    assert [seat["data-name"] for seat in frame.select("[data-name]")] == names(cast.ava, table)
    assert len(frame.select(".avatar.bot")) == 3
    assert names(cast.ava, table, "fa") == ["Ava", "کاوه (ربات)", "پری (ربات)", "نیما (ربات)"]


def test_tables_get_different_bots_and_none_gets_one_twice():
    companies = [hostless_table(["casual"] * 4).bots.split() for _ in range(12)]
    assert all(len(set(bots) & BOTS.keys()) == 4 for bots in companies)
    assert len(set(map(tuple, companies))) > 1


def test_a_bot_keeps_its_name_in_history_and_in_the_rematch(cast):
    table = start_table([cast.ava], options=SHORT | {"match_target_points": 1})
    Table.objects.filter(pk=table.pk).update(bots="ziba bijan laleh mitra", edits=100)
    before = names(cast.ava, table)
    play_match(table)
    assert "Bijan (bot) & Mitra (bot)" in text(page(cast.ava, table, "hands/"))
    rematch = Table.objects.get(code=tables.rematch(table.code, cast.ava.pk))
    assert (
        names(cast.ava, rematch) == before == ["Ava", "Bijan (bot)", "Laleh (bot)", "Mitra (bot)"]
    )


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ali", "Ali"),
        ("Ali", "aLI."),
        ("Ali", "A l i"),
        ("Ali", "Ali\u3164"),
        ("Ali", "Аli"),
        ("Ali", "AIi"),
        ("علی‌رضا", "علي رضا"),
        ("کیان", "كيـان"),
    ],
)
def test_the_second_of_two_names_that_pass_for_one_is_numbered(first, second):
    later, host = new_user(second), new_user(first)
    table = open_table([host, later])
    assert names(host, table) == [first, f"{second} (2)"]
    assert names(later, table, "fa") == [first, f"{second} (۲)"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Nima", "Nima"),
        ("Nima (bot)", "Nima (bot) (person)"),
        ("Nima （ＢΟT）", "Nima （ＢΟT） (person)"),
        ("نیما (ربا\u200cت)", "نیما (ربا\u200cت) (person)"),
        ("Bot 4", "Bot 4 (person)"),
        ("Nima 🤖", "Nima 🤖 (person)"),
        ("Ali (2)", "Ali (2) (2)"),
        ("Ali [۲].", "Ali [۲]. (2)"),
        ("Ali 2", "Ali 2 (2)"),
        ("Abbott (Tehran) :)", "Abbott (Tehran) :)"),
        ('<i>"Ali"</i>', '<i>"Ali"</i>'),
    ],
)
def test_a_typed_mark_is_followed_by_a_real_one(typed, shown):
    people = [new_user(name) for name in ("Ali", "Ali", typed)]
    table = start_table(people)
    assert names(people[0], table) == ["Ali", "Ali (2)", shown, "Nima (bot)"]


def test_whoever_takes_a_name_in_mid_match_is_the_one_to_be_numbered(cast):
    table = start_table([cast.ava, cast.cyrus])
    rename(cast.ava, "Cyrus")
    assert names(cast.ava, table)[:2] == ["Cyrus (2)", "Cyrus"]
    rename(cast.cyrus, "Cyrus")
    assert names(cast.ava, table)[:2] == ["Cyrus (2)", "Cyrus"]
    rename(cast.ava, "Ava")
    assert names(cast.ava, table)[:2] == ["Ava", "Cyrus"]


def test_a_number_outlasts_the_namesake_in_a_match_but_not_one_who_left_the_lobby(cast):
    first, second = new_user("Ali"), new_user("Ali")
    match, lobby = start_table([cast.ava, first, second]), open_table([cast.ava, first, second])
    for table in (match, lobby):
        seating.leave(table.code, first.pk)
    tables.start(lobby.code, cast.ava.pk)
    assert (names(cast.ava, match)[2], names(cast.ava, lobby)[2]) == ("Ali (2)", "Ali")


def test_a_spectator_cannot_speak_under_a_players_name(cast):
    spectator, player = new_user("Ali"), new_user("Ali")
    table = start_table([cast.ava, player], spectators=True)
    connect(table, spectator)
    for user in (spectator, player):
        talk.say(table.code, user.pk, "Hi")
    assert [line.text for line in page(cast.ava, table).select(".said")] == [
        "Ali (2): Hi",
        "Ali: Hi",
    ]
    assert "Spectators: Ali (2)" in text(page(cast.ava, table, "sheet/"))


def test_history_replays_and_the_admin_use_the_tables_own_numbers(cast):
    second, first = new_user("Ali"), new_user("Ali")
    table = start_table([first, cast.ava, second], options=SHORT)
    hand, inspector = play_hand(table).hand, client_of(staff_member("inspector"))
    for shown in (
        page(first, table, "hands/"),
        soup(browsing(first).get("/history/")),
        page_of(inspector, hand),
        soup(inspector.get(HANDS)),
        soup(inspector.get(f"{TABLES}{table.pk}/change/")),
    ):
        assert "Ali & Ali (2)" in text(shown)
        assert "Nima (bot)" in text(shown)
    steps = steps_of(browsing(first).get(f"/t/{table.code}/hands/1/"))
    assert [steps[0][0]["texts"][f"mark-{seat}"] for seat in range(4)] == ["", "", "(2)", "(bot)"]
    assert any(words.startswith("Ali (2) ") for _, words in steps)
    data = json.loads(body(browsing(second).get("/history/data.json")))
    assert data["matches"][0]["players"] == ["Ali", "Ava", "Ali (2)", "Nima (bot)"]


def test_a_newcomer_is_told_from_a_namesake_who_played_an_earlier_hand(cast):
    newcomer, leaver = new_user("Ali"), new_user("Ali")
    table = start_table([cast.ava, leaver], options=SHORT)
    play_hand(table)
    seating.leave(table.code, leaver.pk)
    seating.offer_seat(table.code, cast.ava.pk, 3)
    seating.sit(table.code, newcomer.pk, 3)
    assert names(cast.ava, table)[3] == "Ali (2)"


def test_two_deleted_accounts_differ_too(cast):
    table = start_table(cast.four, options=SHORT | {"match_target_points": 1})
    play_match(table)
    cast.babak.delete()
    cast.darya.delete()
    assert names(cast.ava, table) == ["Ava", "Former player", "Cyrus", "Former player (2)"]
    assert "Former player & Former player (2)" in text(page(cast.ava, table, "hands/"))


def test_a_guest_who_logs_in_under_a_players_name_comes_second():
    account, host, guest = new_user("Ali"), new_user("Ali"), User.objects.create_guest("Sara")
    table = start_table([host, guest])
    merging.merge_guest(guest.pk, account.pk)
    assert names(host, table)[:2] == ["Ali", "Ali (2)"]
