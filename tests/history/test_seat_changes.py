"""A seat that changes owners is said to, and nobody's play goes under another's name."""

import json

import pytest
import time_machine
from django.utils import timezone

from games.services import seating
from games.services.permissions import PATIENCE
from tests.admin.staff import (
    HANDS,
    TABLES,
    act,
    body,
    client_of,
    csv_rows,
    listed,
    page_of,
    soup,
    staff_member,
    text,
)
from tests.history.pages import browsing
from tests.support.tables import play_hand, play_until, start_table

SHORT = {"hand_target_tricks": 2}


@pytest.fixture
def admin(db):
    return client_of(staff_member("inspector"))


@pytest.mark.parametrize("moves", [0, 3])
def test_a_person_who_takes_a_bots_seat_in_mid_hand_is_plain_to_see(cast, admin, moves):
    table, left, back = (start_table([cast.ava, cast.babak], options=SHORT) for _ in range(3))
    play_until(table, lambda snapshot: snapshot.move_count == moves)
    seating.offer_seat(table.code, cast.ava.pk, 3)
    seating.sit(table.code, cast.omid.pk, 3)
    # Neither a bot that steps in nor a player who gets their own seat back sees anything new.
    seating.leave(left.code, cast.babak.pk)
    with time_machine.travel(timezone.now() + PATIENCE):
        seating.offer_seat(back.code, cast.ava.pk, 1)
    seating.sit(back.code, cast.babak.pk, 1)
    hand = play_hand(table).hand

    told = f"Omid took the seat of Nima (bot) before move {moves + 1}, and so saw its cards."
    assert told in text(page_of(admin, hand).select_one("[data-newcomer]"))
    assert listed(admin, seat_taken="yes") == [hand.pk]
    assert listed(admin, TABLES, seat_taken="yes") == [table.pk]
    lines = soup(admin.get(HANDS)).select("tbody tr")
    assert ["Seat taken" in line.text for line in lines] == [False, False, True]
    assert [row["seat_taken"] for row in csv_rows(act(admin, HANDS, "export_csv"))] == list("001")
    player = browsing(cast.babak)
    assert text(soup(player.get(f"/t/{table}/hands/1/")).select_one("[data-change]")) == told
    assert "A seat changed hands" in player.get(f"/t/{table}/hands/").text


def test_the_hands_of_somebody_who_left_keep_their_name(cast, admin):
    table = start_table(cast.four, options=SHORT, first=2)
    play_until(table, lambda snapshot: snapshot.hand.number == 2 and snapshot.move_count == 3)
    seating.leave(table.code, cast.cyrus.pk)
    hand, both = play_hand(table).hand, "Cyrus / Pari (bot)"
    player = browsing(cast.cyrus)
    for client, path, where in [
        (player, "/history/", ".standings"),
        (player, f"/t/{table}/hands/", ".hands thead"),
        (player, f"/t/{table}/hands/2/", ".sides"),
        (player, f"/t/{table}/hands/2/", "#review select"),
        (admin, TABLES, "tbody .wide"),
        (admin, HANDS, "tbody .wide"),
        (admin, f"{HANDS}{hand.pk}/change/", "#scores"),
    ]:
        assert both in text(soup(client.get(path)).select_one(where)), path
    assert "Pari (bot)" not in player.get(f"/t/{table}/hands/1/").text
    assert json.loads(body(player.get("/history/data.json")))["matches"][0]["players"][2] == both
    assert [row["seat_2"] for row in csv_rows(act(admin, HANDS, "export_csv"))] == [both, "Cyrus"]


def test_a_tables_line_names_the_hakem_who_has_left(cast, admin):
    table = start_table(cast.four, first=2)
    play_until(table, lambda snapshot: snapshot.move_count == 1)
    seating.leave(table.code, cast.cyrus.pk)
    assert text(soup(admin.get(TABLES)).select_one(".who")) == "Hakem: Cyrus"
