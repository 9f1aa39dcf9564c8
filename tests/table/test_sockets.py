"""The real server, over real sockets."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.models import User
from games.consumers.crowds import CROWD
from games.models import Move
from tests.support.site import PATIENCE, eventually
from tests.support.tables import new_user, now_at, open_table, start_table


@pytest.fixture
def people(site):
    return [new_user(name) for name in ("Ava", "Babak", "Cyrus", "Darya")]


def frame_with(socket, text):
    while text not in (frame := socket.recv(PATIENCE)):
        pass
    return frame


def move(client, table, text, version=None):
    version = now_at(table).table.version if version is None else version
    return client.post(f"/t/{table.code}/move/", data={"move": text, "version": version})


def rest_of(socket):
    """All that a socket is still sent, and the code that it is closed with."""
    frames = []
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            frames.append(socket.recv(PATIENCE))
    return "".join(frames), closed.value.rcvd.code


def test_every_viewer_is_pushed_a_table_of_their_own(site, people):
    table = start_table(people, first=0, spectators=True)
    clients = [site.client(user) for user in (*people, new_user())]
    with ExitStack() as stack:
        sockets = [stack.enter_context(site.socket(client, table.code)) for client in clients]
        has_picker = ["trump-picker" in socket.recv(PATIENCE) for socket in sockets]
        assert has_picker == [True] + [False] * 4
        assert move(clients[0], table, "trump H").status_code == 204
        frames = [frame_with(socket, 'data-stage="play"') for socket in sockets]
    shown = [set(re.findall(r'data-card="(\w+)"', frame)) for frame in frames]
    assert shown == [*map(set, now_at(table).state.hands), set()]


def test_a_socket_speaks_its_viewers_language(site, people):
    table, client = start_table(people, first=0), site.client(people[1])
    headers = {"Cookie": f"sessionid={client.cookies['sessionid']}", "Accept-Language": "fa-IR"}
    with site.socket(client, table.code, additional_headers=headers) as socket:
        assert "دارد حکم می‌کند" in socket.recv(PATIENCE)


@pytest.mark.parametrize("origin", ["http://example.com", "http://127.0.0.1:1", "null", None])
def test_a_socket_from_another_origin_gets_nothing(site, people, origin):
    with pytest.raises(InvalidStatus):
        site.socket(site.client(people[0]), start_table(people).code, origin=origin)


def test_a_socket_needs_a_login_and_a_right_to_the_table(site, people):
    code = start_table(people).code
    for client, asked in [
        (site.client(), code),
        (site.client(new_user()), code),
        (site.client(people[0]), "0"),
    ]:
        with pytest.raises(InvalidStatus):
            site.socket(client, asked)


def test_after_logout_a_socket_gets_nothing_more(site, people):
    table, babak = start_table(people, first=0), site.client(people[1])
    with site.socket(babak, table.code) as socket:
        socket.recv(PATIENCE)
        babak.post("/accounts/logout/")
        move(site.client(people[0]), table, "trump H")
        sent, code = rest_of(socket)
    assert ("data-card" in sent, code) == (False, 4401)


def test_a_spectator_is_shown_out_when_the_host_stops_allowing_them(site, people):
    table = start_table(people, spectators=True)
    with site.socket(site.client(new_user()), table.code) as socket:
        socket.recv(PATIENCE)
        site.client(people[0]).post(f"/t/{table.code}/allow/", data={"spectators": "off"})
        assert rest_of(socket)[1] == 4403


@pytest.mark.parametrize("message", [b"\x00\xff", '{"move": "trump H"}'])
def test_a_socket_takes_no_moves(site, people, message):
    table = start_table(people, first=0)
    with site.socket(site.client(people[0]), table.code) as socket:
        socket.send("ping")
        frame_with(socket, "pong")
        socket.send(message)
        assert rest_of(socket)[1] == 4400
    assert now_at(table).move_count == 0


def test_of_many_racing_moves_exactly_one_is_made(site, people):
    table = start_table(people, first=0)
    version, tabs = now_at(table).table.version, [site.client(people[0]) for _ in range(8)]
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(
            lambda tab, suit: move(tab, table, f"trump {suit}", version), tabs, "SHDC" * 2
        )
    assert sorted(answer.status_code for answer in answers) == [204] + [409] * 7
    assert Move.objects.filter(hand__table=table).count() == 1


def test_two_who_reach_for_one_seat_get_one_seat_and_one_message(site, people):
    table, clients = open_table(people[:1]), [site.client(user) for user in people[1:3]]
    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(
            lambda client: client.post(f"/t/{table.code}/sit/", data={"seat": 2}), clients
        )
    won, lost = sorted(answers, key=lambda answer: answer.status_code)
    assert (won.status_code, lost.status_code, len(now_at(table).seats)) == (302, 409, 2)
    assert "Somebody else has taken that seat" in lost.text


def test_presence_survives_an_old_socket_closing_after_the_new_one_opened(site, people):
    table = start_table(people[:2], players=2)
    ava, babak = site.client(people[0]), site.client(people[1])
    with site.socket(ava, table.code) as watching:
        assert "Away" in watching.recv(PATIENCE)
        with site.socket(babak, table.code) as old, site.socket(babak, table.code):
            old.close()
            eventually(lambda: table.connections.count() == 2)
            babak.post(f"/t/{table.code}/chat/", data={"text": "back again"})
            assert "Away" not in frame_with(watching, "back again")
        frame_with(watching, "Away")


def test_play_goes_on_after_the_server_is_killed_on_a_bots_turn(site, people):
    site.kill()
    site.environment["HOKM_PACE"] = "0.5"
    site.start()
    table, ava = start_table(people[:1], first=0), site.client(people[0])
    move(ava, table, "trump H")
    move(ava, table, str(now_at(table).state.legal_moves()[0]))
    site.kill()
    assert now_at(table).to_act != 0
    site.environment["HOKM_PACE"] = "0"
    site.start()
    now = eventually(lambda: (latest := now_at(table)).to_act == 0 and latest)
    assert move(ava, table, str(now.state.legal_moves()[0])).status_code == 204


def test_a_crowd_follows_play_and_chat_and_at_last_its_own_number(site, people):
    table = start_table(people, first=0, spectators=True)
    fans = [site.client(User.objects.create_guest(f"Fan {n}")) for n in range(2 * CROWD)]
    ava = site.client(people[0])
    with ExitStack() as stack:
        own = stack.enter_context(site.socket(ava, table.code))
        sockets = [stack.enter_context(site.socket(fan, table.code)) for fan in fans]
        for socket in sockets:
            frame_with(socket, f"Spectators</span> {len(fans)}<")
        move(ava, table, "trump H")
        fans[0].post(f"/t/{table.code}/chat/", data={"text": "Bravo"})
        frames = [frame_with(socket, "Bravo") for socket in sockets]
        assert ["said mine" in frame for frame in frames] == [True] + [False] * (len(fans) - 1)
        assert all('data-stage="play"' in frame and "data-card" not in frame for frame in frames)
        assert "data-card" in frame_with(own, "Bravo")
        for socket in sockets[1:]:
            socket.close()
        frame_with(sockets[0], "Spectators</span> 1<")
