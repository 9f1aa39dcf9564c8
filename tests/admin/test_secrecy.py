"""Staff may be playing, so nothing in the admin tells them of a hand in play."""

import json
import random
import re

import pytest

from games.models import Hand, Move, Table
from games.rules.cards import DECK
from games.rules.proof import commit
from games.services import dealing, tables
from tests.admin.staff import HANDS, TABLES, USERS, act, body, finished_hand
from tests.support.tables import now_at, play_until, start_table, step

A_CARD = re.compile(rf"""(?<![\w/+%])({"|".join(DECK)})(?![\w/+=])|data-card""")


def all_that_staff_can_get(client, table):
    hand, host = now_at(table).hand, table.host_id
    pages = ["/admin/", "/admin/games/", "/stats/", "/stats.json", HANDS, TABLES, USERS]
    for row in (f"{HANDS}{hand.pk}", f"{TABLES}{table.pk}", f"{USERS}{host}"):
        pages += [f"{row}/{part}/" for part in ("change", "history", "delete")]
    pages += [
        f"/admin/autocomplete/?app_label=games&model_name={model}&field_name={field}"
        for model, field in (("move", "hand"), ("hand", "table"))
    ]
    responses = [client.get(page) for page in pages]
    responses += [act(client, HANDS, name) for name in ("export_csv", "export_records", "audit")]
    responses += [act(client, TABLES, name, table) for name in ("audit", "close")]
    assert all(response.status_code < 500 for response in responses)
    return "\n".join(map(body, responses))


@pytest.mark.parametrize(
    ("game", "players", "moves", "closed"),
    [("hokm", 4, 0, False), ("hokm", 4, 9, True), ("hokm", 2, 12, False), ("pasur", 3, 14, False)],
)
def test_nothing_shows_a_card_secret_or_seed_of_an_unfinished_hand(
    superuser, cast, game, players, moves, closed
):
    table = start_table(cast.four[:players], game, players)
    Hand.objects.update(seeds=["5eed" * 8] * players)
    dealing.add_seed(table.code, cast.ava.pk, commit(table.next_secret), "abcd" * 8)
    hand = play_until(table, lambda now: now.move_count == moves).hand
    if closed:
        tables.close_for_site(table.code)
    sent = all_that_staff_can_get(superuser, table)
    assert not A_CARD.search(sent)
    for secret in (hand.secret, table.next_secret, "5eed" * 8, "abcd" * 8):
        assert secret not in sent


def test_the_same_search_does_find_them_once_the_hand_is_over(superuser, cast):
    hand = finished_hand(cast.four, options={"hand_target_tricks": 2})
    sent = all_that_staff_can_get(superuser, hand.table)
    assert set(A_CARD.findall(sent)) >= set(DECK)
    assert hand.secret in sent
    assert hand.table.next_secret not in sent


def test_the_audit_of_a_damaged_hand_in_play_names_no_card(superuser, cast):
    table = start_table(cast.four[:2], "hokm", 2)
    for _ in range(3):
        step(table, random.Random(0))
    Move.objects.filter(number=3).update(text=f"discard {now_at(table).hand.deck[-1]}")
    report = body(act(superuser, HANDS, "audit"))
    assert "card_not_held" in report
    assert not A_CARD.search(report)


def test_no_lookup_or_ordering_in_a_url_probes_a_secret(superuser, cast):
    table = start_table(cast.four)
    hand = now_at(table).hand
    for path, lookup, right in [
        (HANDS, "deck__0", json.dumps(hand.deck[0])),
        (HANDS, "deck__icontains", hand.deck[0]),
        (HANDS, "secret__startswith", hand.secret[:4]),
        (HANDS, "moves__text__contains", "discard"),
        (HANDS, "table__next_secret__startswith", table.next_secret[:4]),
        (HANDS, "o", "3"),
        (HANDS, "_to_field", "secret"),
        (TABLES, "next_secret__gte", table.next_secret[:4]),
        (USERS, "hosted_tables__next_secret__startswith", table.next_secret[:4]),
        (USERS, "password__startswith", "md5"),
    ]:
        response = superuser.get(path, {lookup: right})
        assert response.status_code == 400
        assert "result_list" not in body(response)
        assert act(superuser, path, "export_csv", query=f"{lookup}={right}").status_code == 400
    for typed in (hand.secret, table.next_secret):
        assert "result_list" not in body(superuser.get(HANDS, {"q": typed}))
    assert (
        superuser.get(f"{TABLES}{table.next_secret}/change/?_to_field=next_secret").status_code
        == 404
    )
    through_groups = superuser.get("/admin/auth/group/", {"user__hosted_tables__next_secret": "0"})
    assert through_groups.status_code == 400


def test_not_even_a_superuser_can_add_change_or_delete_play(superuser, cast):
    hand = finished_hand(cast.four, options={"hand_target_tricks": 2})
    before = list(Hand.objects.values()), list(Table.objects.values())
    for path, row in ((HANDS, hand), (TABLES, hand.table)):
        for part in ("add", f"{row.pk}/change", f"{row.pk}/delete"):
            assert superuser.post(f"{path}{part}/", {"post": "yes"}).status_code == 403
        assert act(superuser, path, "delete_selected", row, post="yes").status_code == 403
    assert (list(Hand.objects.values()), list(Table.objects.values())) == before
