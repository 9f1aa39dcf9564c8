"""Shared deals: the same at every table, secret until all have played them, and checkable."""

import json

import pytest

from games.models import Hand, Table, Total
from games.rules.proof import commit
from games.rules.records import read_record
from games.rules.replay import replay
from games.services import audit
from games.services.stats import counting
from tests.admin.staff import HANDS, TABLES
from tests.support.tables import new_user, play_until
from tests.tournaments.events import Event, browsing, dealt, play_out, resign, run_bots, seated
from tournaments.models import Round
from tournaments.services import expert, rounds

pytestmark = pytest.mark.django_db(transaction=True)


def duplicate(people=4, **fields):
    return Event(people, **{"system": "duplicate", "rounds": 2, "hands": 2} | fields)


def body(response):
    parts = response.streaming_content if response.streaming else [response.content]
    return b"".join(parts).decode()


def deals_at(table):
    return list(table.hands.order_by("number").values_list("first", "deck"))


def test_every_table_plays_the_deals_that_were_committed_to_and_nobody_meets_one_twice():
    event = duplicate(8, players=4, hands=3, spectators="true")
    promised = event.state["commitments"]
    assert all(one in event.get("deals/", event.people[0]) for row in promised for one in row)
    event.start()
    seen = []
    for commitments in promised:
        one, other = event.tables
        seed = {"commitment": commitments[0], "seed": "5" * 32}
        sent = browsing(seated(one)[0]).post(f"{one.get_absolute_url()}seed/", seed)
        assert sent.json() == {"seed": ""}
        play_out(one, seed=1)
        play_out(other, seed=2)
        rounds.run_due()
        assert deals_at(one) == deals_at(other)
        firsts = [first for first, _deck in deals_at(one)]
        assert firsts == [(firsts[0] + number) % 4 for number in range(3)]
        record = read_record(event.client.get(f"{one.get_absolute_url()}record.json").content)
        assert [commit(hand.proof.secret) for hand in record.hands] == commitments
        assert replay(record).winner == one.winner
        seen += [tuple(deck) for _first, deck in deals_at(one)]
    assert len(set(seen)) == 6 and event.state["stage"] == "over"
    assert sum(entry["points"] for entry in event.state["entries"]) == 12
    assert not any(batch.findings for batch in audit.audit(Table.objects.all()))


def test_a_deal_is_secret_from_everybody_until_the_last_table_has_played_it():
    event = duplicate(spectators="true", rounds=1).start()
    quick, slow = event.tables
    play_out(quick)
    dealt(slow)
    rounds.run_due()
    hand, path = quick.hands.get(number=2), quick.get_absolute_url()
    Hand.objects.filter(pk=hand.pk).update(share_token="made-beforehand")
    admin = new_user(is_staff=True, is_superuser=True)
    closed = [
        *(path + route for route in ("hands/", "record.json", "hands/2/", "hands/2/record.json")),
        *(f"{path}hands/2/review/", "/hand/made-beforehand/", "/hand/made-beforehand/record.json"),
        *(f"{event.path}deals/1/2/{route}" for route in ("", "expert/", "expert/record.json")),
    ]
    routes = ("", "state.json", "deals/", "rounds/", "screen/", "organise/", "matches.csv")
    others = [path, f"{path}sheet/", "/history/data.json", *(event.path + one for one in routes)]
    others += [HANDS, f"{HANDS}{hand.pk}/change/", f"{TABLES}{quick.pk}/change/"]

    def everything_sent_to(client):
        sent = [client.get(address) for address in (*closed, *others)]
        sent += [client.post(HANDS, {"action": name}) for name in ("export_records", "export_csv")]
        return "".join(map(body, sent))

    for user in (seated(quick)[0], seated(slow)[0], event.organiser, admin):
        client = browsing(user)
        assert {client.get(address).status_code for address in closed} <= {403, 404}
        assert client.post(f"{path}hands/2/share/").status_code == 403
        sent = everything_sent_to(client)
        assert hand.secret not in sent and json.dumps(hand.deck) not in sent
        assert client.get(path).status_code == (200 if user in seated(quick) else 403)
    staff = browsing(admin)
    assert f"{HANDS}{hand.pk}/" not in body(staff.get(HANDS, {"outcome": hand.outcome}))
    assert staff.get(f"{HANDS}{hand.pk}/change/").status_code == 404
    assert "Winner" not in body(staff.get(TABLES))
    assert [match["winner"] for match in event.matches] == [None, None]
    assert {entry["points"] for entry in event.state["entries"]} == {0}
    assert event.get("matches.csv").splitlines()[1].endswith(",,,")
    counting.catch_up()
    assert not Total.objects.exclude(trump="").exists()

    event.play_round()
    for user in (seated(slow)[0], event.organiser, admin):
        assert hand.secret in everything_sent_to(browsing(user))
    assert "Winner" in body(staff.get(TABLES))
    counting.catch_up()
    assert Total.objects.exclude(trump="").exists()


def test_deals_at_which_the_expert_fails_hold_up_no_others(monkeypatch, caplog):
    failing, later = (duplicate(rounds=1, hands=1).start() for _ in range(2))
    for event in (failing, later):
        event.play_round()
    answers = iter([lambda: 1 / 0, lambda: [(0, "trump H")]])
    monkeypatch.setattr("games.bots.is_warm", lambda: True)
    monkeypatch.setattr(expert, "play_hand", lambda *_: next(answers)())
    for _deal in range(2):
        expert.play_one_deal()
    assert "could not play" in caplog.text
    played = Round.objects.order_by("pk").values_list("awaits_expert", "expert_moves")
    assert list(played) == [(False, []), (False, [[[0, "trump H"]]])]


def test_afterwards_a_deal_shows_each_table_and_the_expert_side_by_side(monkeypatch):
    event = duplicate(rounds=1, hands=2).start()
    tables = event.tables
    event.play_round()
    page = event.get("deals/1/2/", event.people[0])
    assert all(f'href="{table.get_absolute_url()}hands/2/"' in page for table in tables)
    assert "has not played this deal yet" in page
    monkeypatch.setattr("games.bots.is_warm", lambda: True)
    for _deal in range(3):
        expert.play_one_deal()
    assert 'href="expert/"' in event.get("deals/1/2/") and "Expert 1" in event.get(
        "deals/1/2/expert/"
    )
    record = read_record(event.get("deals/1/2/expert/record.json").encode())
    assert (record.hands[0].first, list(record.hands[0].deck)) == deals_at(tables[0])[1]
    assert replay(record).hands[0].result
    event.get("deals/1/3/", status=404)
    event.get("deals/1/2/expert/", new_user(), status=403)


def test_resigning_or_forfeiting_costs_the_deals_that_are_left_and_points_can_be_corrected():
    event = duplicate(rounds=1).start()
    (resigned, forfeited), tables = event.matches, event.tables
    resign(tables[0], side=0)
    event.post("correct", status=409, match=resigned["id"], points_0=1, points_1=1)
    event.post("forfeit", match=forfeited["id"], entry=forfeited["entries"][1])
    entries = resigned["entries"] + forfeited["entries"]
    assert [event.standing(entry)["points"] for entry in entries] == [0, 1.2, 1.2, 0]
    event.post("correct", status=422, match=resigned["id"], points_0=3, points_1=0)
    event.post("correct", status=422, match=resigned["id"], winner=entries[0])
    event.post("correct", match=resigned["id"], points_0="۱٫۵", points_1="0,5")
    assert [event.standing(entry)["points"] for entry in entries] == [1.5, 0.5, 1.2, 0]
    assert "corrected round 1: 1.5 for" in event.get("", event.people[0])


@pytest.mark.parametrize(("game", "players"), [("pasur", 2), ("shelem", 4)])
def test_like_bots_get_like_results_in_any_game(game, players):
    event = duplicate(0, game=game, players=players, rounds=1)
    event.post("bots", count=4)
    run_bots(event.start())
    assert [(entry["points"], entry["place"]) for entry in event.state["entries"]] == [(1, 1)] * 4
    assert "Table 2" in event.get("deals/1/1/")


def test_the_table_says_which_deal_it_is_and_names_no_target():
    event = duplicate(hands=3).start()
    table = dealt(event.tables[1])
    play_until(table, lambda now: now.hand.number == 2)
    page = body(browsing(seated(table)[0]).get(table.get_absolute_url()))
    assert (
        "Hand 2 of 3" in page and "<title>Round 1, table 2" in page and 'class="track"' not in page
    )
