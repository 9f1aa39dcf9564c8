"""Who may look back at a table, and what a shared link gives away."""

import json
import re

import pytest
from django.contrib.auth.models import Permission

from games.rules.records import read_record
from games.rules.replay import replay
from games.services import seating, tables
from tests.admin.staff import HANDS, TABLES, staff_member
from tests.history.pages import CARD, browsing, steps_of
from tests.support.tables import now_at, open_table, play_hand, play_until, start_table

SHORT = {"hand_target_tricks": 2}
PATHS = ["record.json", "hands/", "hands/1/", "hands/1/record.json", "hands/1/review/"]


@pytest.fixture
def table(cast):
    """Its first hand is finished, and its second under way."""
    table = start_table(cast.four, options=SHORT, spectators=True)
    play_until(table, lambda now: now.hand.number == 2 and now.move_count == 3)
    return table


def share(user, table, number=1, **fields):
    return browsing(user).post(f"/t/{table}/hands/{number}/share/", fields, follow=True)


def link_in(response):
    return re.search(r'value="http://testserver(/hand/[\w-]+/)"', response.text)[1]


def test_a_player_gets_the_finished_hands_as_a_record_that_replays(cast, table):
    record = read_record(browsing(cast.babak).get(f"/t/{table}/record.json").content)
    first = table.hands.get(number=1)
    assert [hand.deck for hand in record.hands] == [tuple(first.deck)]
    assert record.hands[0].proof.secret == first.secret
    assert list(replay(record).score) == first.points


def test_before_any_hand_is_finished_the_record_is_valid_and_empty(cast):
    for table in open_table([cast.ava]), start_table([cast.ava], "pasur", 2):
        client = browsing(cast.ava)
        record = read_record(client.get(f"/t/{table}/record.json").content)
        assert (record.game.name, record.hands) == (table.game, ())
        assert "No hand has been finished" in client.get(f"/t/{table}/hands/").text


@pytest.mark.parametrize("path", PATHS)
def test_a_spectator_or_a_visitor_gets_no_card(cast, table, path):
    stranger = browsing(cast.omid).get(f"/t/{table}/{path}")
    visitor = browsing().get(f"/t/{table}/{path}")
    assert stranger.status_code == 403
    if path.endswith("/") and "review" not in path:
        assert visitor.url.startswith("/accounts/login/")
    else:
        assert visitor.status_code == 403
    assert not CARD.search(stranger.text + visitor.text)
    assert CARD.search(browsing(cast.ava).get(f"/t/{table}/record.json").text)


def test_an_inspector_and_a_player_who_has_left_may_look_back(cast, table):
    seating.leave(table.code, cast.darya.pk)
    for user in cast.darya, staff_member("inspector"):
        for path in PATHS[:4]:
            assert browsing(user).get(f"/t/{table}/{path}").status_code == 200


def test_staff_need_the_permission_to_read_hands(table):
    staff = staff_member()
    staff.user_permissions.add(Permission.objects.get(codename="view_table"))
    for path in [HANDS, *(f"/t/{table}/{path}" for path in PATHS)]:
        assert browsing(staff).get(path).status_code == 403
    page = browsing(staff).get(f"{TABLES}{table.pk}/change/")
    assert page.status_code == 200
    assert "record.json" not in page.text
    assert HANDS not in page.text


def test_a_host_who_stood_up_finds_the_match_and_its_finished_hands(cast):
    table = open_table([cast.ava, cast.babak], options=SHORT)
    seating.stand_up(table.code, cast.ava.pk)
    tables.start(table.code, cast.ava.pk)
    play_until(table, lambda snapshot: snapshot.hand.number == 2)
    client = browsing(cast.ava)
    assert f"/t/{table}/hands/" in client.get("/history/").text
    for path in PATHS[:4]:
        assert client.get(f"/t/{table}/{path}").status_code == 200
    assert client.get(f"/t/{table}/hands/2/").status_code == 404


def test_nothing_of_an_unfinished_hand_is_given_even_to_staff_who_play_it(cast, table):
    cast.ava.is_staff = True
    cast.ava.save()
    client, live = browsing(cast.ava), now_at(table)
    for path in "", "record.json", "review/":
        refused = client.get(f"/t/{table}/hands/2/{path}")
        assert refused.status_code == 404
        assert not CARD.search(refused.text)
    assert share(cast.ava, table, 2).status_code == 404
    sent = "".join(client.get(f"/t/{table}/{path}").text for path in PATHS[:4])
    sent += client.get("/history/").text + client.get("/history/data.json").getvalue().decode()
    for secret in live.hand.secret, live.table.next_secret, json.dumps(live.hand.deck):
        assert secret not in sent


@pytest.mark.parametrize("path", PATHS)
def test_these_routes_are_no_way_to_guess_codes(cast, table, path):
    client = browsing(cast.omid)
    answers = [client.get(f"/t/{guess:012}/{path}").status_code for guess in range(21)]
    assert answers == [404] * 20 + [429]
    assert client.get(f"/t/{table}/{path}").status_code == 429


def test_a_shared_hand_opens_with_no_login_and_tells_nothing_of_its_table(cast, table):
    play_hand(table)
    link = link_in(share(cast.babak, table))
    page, record = browsing().get(link), browsing().get(f"{link}record.json")
    assert steps_of(page) == steps_of(browsing(cast.ava).get(f"/t/{table}/hands/1/"))
    assert len(read_record(record.content).hands) == 1
    for response in page, record, browsing(cast.ava).get(link):
        assert table.code not in response.text + str(response.headers)
        assert table.hands.get(number=2).secret not in response.text
    assert "Stop sharing" not in page.text
    assert "no-store" in page["Cache-Control"]


def test_any_player_can_stop_the_sharing_and_the_old_link_stays_dead(cast, table):
    link = link_in(share(cast.ava, table))
    assert link_in(share(cast.babak, table)) == link
    share(cast.cyrus, table, stop="on")
    assert link_in(share(cast.ava, table)) != link
    for path in "", "record.json", "review/":
        assert browsing().get(link + path).status_code == 404


def test_a_link_made_on_the_hosts_machine_opens_on_other_phones(cast, table, settings):
    settings.ALLOWED_HOSTS, settings.HOKM_NEARBY_URL = ["*"], "http://192.168.1.23:8000"
    client = browsing(cast.ava)
    client.defaults["HTTP_HOST"] = "127.0.0.1:8000"
    page = client.post(f"/t/{table}/hands/1/share/", follow=True)
    assert 'value="http://192.168.1.23:8000/hand/' in page.text
    assert "127.0.0.1" not in page.text


def test_only_a_player_can_share(cast, table):
    for user in cast.omid, staff_member("inspector"), None:
        assert share(user, table).status_code == 403
    assert table.hands.get(number=1).share_token is None


def test_a_later_hand_downloads_as_a_record_that_replays_alone(cast, table):
    played = play_hand(table)
    response = browsing(cast.ava).get(f"/t/{table}/hands/2/record.json")
    assert list(replay(read_record(response.content)).score) == played.table.score
    assert response["Content-Disposition"] == 'attachment; filename="hokm-hand-2.json"'


@pytest.mark.parametrize("path", ["hands/0/", f"hands/{10**30}/", "hands/x/"])
def test_a_hand_that_does_not_exist_is_not_found(cast, table, path):
    assert browsing(cast.ava).get(f"/t/{table}/{path}").status_code == 404
