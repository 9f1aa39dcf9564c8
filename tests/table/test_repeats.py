"""Every request can be sent again, by a page that never heard the answer."""

import pytest

from games.models import ChatLine, Move, Table
from tests.support.tables import now_at, open_table, play_until, start_table


def test_a_chat_line_is_said_once_for_each_key(cast, person):
    table = open_table(cast.four)
    for user, key in [(cast.ava, "a"), (cast.ava, "a"), (cast.ava, "b"), (cast.babak, "a")]:
        person(user, table).does("chat", text="salam", request_key=key)
    assert ChatLine.objects.count() == 3


@pytest.mark.parametrize(
    ("action", "fields"),
    [("start", {}), ("close", {}), ("leave", {}), ("quit", {}), ("remove", {"seat": 1})],
)
def test_a_repeat_gets_the_first_answer_and_changes_nothing(cast, person, action, fields):
    table = open_table(cast.four)
    ava = person(cast.ava, table)
    first = ava.does(action, request_key="a", **fields)
    revision = now_at(table).table.revision
    again = ava.does(action, request_key="a", **fields)
    assert (again.status_code, again.get("HX-Redirect")) == (
        first.status_code,
        first.get("HX-Redirect"),
    )
    assert now_at(table).table.revision == revision


def test_a_copy_that_arrives_late_does_not_undo_what_followed(cast, person):
    babak = person(cast.babak, table := open_table([cast.ava]))
    babak.does("sit", seat=1, request_key="a")
    babak.does("leave", request_key="b")
    babak.does("sit", seat=1, request_key="a")
    assert now_at(table).seat_of(cast.babak.pk) is None


def test_a_refused_request_can_be_sent_again_with_its_key(cast, person):
    table = open_table(cast.four[:2])
    assert person(cast.omid, table).post("sit", seat=1, request_key="a").status_code == 409
    person(cast.babak, table).does("leave")
    person(cast.omid, table).does("sit", seat=1, request_key="a")
    assert now_at(table).seat_of(cast.omid.pk) == 1


@pytest.mark.parametrize("path", ["/tables/quick/", "/tables/new/"])
def test_a_form_sent_twice_opens_one_table(cast, client, path):
    client.force_login(cast.ava)
    games = ("hokm", "hokm", "pasur")
    first, again, other = (client.post(path, {"game": game, "request_key": "a"}) for game in games)
    assert first.url == again.url != other.url
    assert Table.objects.count() == 2


def test_a_repeated_move_is_known_for_made_and_by_its_maker_alone(cast, person):
    table = start_table(cast.four[:2], players=2, first=0)
    now = play_until(table, lambda now: now.stage == "discard")
    made, other = map(str, now.state.legal_moves()[:2])
    ava, version = person(cast.ava, table), now.table.version
    ava.does("move", move=made, version=version)
    ava.does("bot", seat=0)

    def answer(user, move):
        response = person(user, table).post("move", move=move, version=version)
        return response.status_code, response.get("Hokm-Error")

    assert answer(cast.ava, made.upper()) == (409, "already_made")
    assert answer(cast.ava, other) == (403, None)
    assert answer(cast.babak, made) == (409, None)
    assert Move.objects.count() == 2


def test_asking_twice_for_one_moves_hint_counts_once(cast, person):
    table = start_table(cast.four, first=0, hints=True)
    for _ in range(2):
        person(cast.ava, table).does("hint", version=now_at(table).table.version)
    assert now_at(table).seats[0].hints_taken == 1
