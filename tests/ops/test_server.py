"""What the real server refuses, and what it adds to every response."""

import socket
from contextlib import ExitStack, contextmanager
from datetime import timedelta

import httpx
import pytest
from django.utils import timezone
from websockets.exceptions import InvalidStatus

from games.models import Connection, Table
from hokm_site.server import queues
from tests.ops.watching import TOKEN, count, frame_at, goodbye, post_a_move
from tests.support.site import PATIENCE, ROOT, eventually
from tests.support.tables import new_user, open_table, start_table

KIB = 1024


@pytest.fixture(scope="module")
def site_environment():
    return {"DJANGO_SETTINGS_MODULE": "tests.ops.probe_settings", "HOKM_METRICS_TOKEN": TOKEN}


@contextmanager
def raw(site, *lines):
    with socket.create_connection(("127.0.0.1", site.port), PATIENCE) as connection:
        connection.sendall("\r\n".join([*lines, "Host: 127.0.0.1", "", ""]).encode("latin1"))
        yield connection


def status_on(connection):
    return int(connection.recv(100).split()[1])


def test_a_body_may_have_64_kib_and_no_more(site):
    client = site.client()
    assert client.post("/probe/echo", content=bytes(64 * KIB)).json()["bytes"] == 64 * KIB
    for size in (64 * KIB + 1, 20_000 * KIB):
        refusal = client.post("/probe/echo", content=bytes(size))
        assert refusal.status_code == 413
        assert "64 KiB" in refusal.text


def test_a_huge_body_is_refused_before_it_is_sent(site):
    head = ("POST /tables/new/ HTTP/1.1", f"Content-Length: {10**30}", "Expect: 100-continue")
    with raw(site, *head) as connection:
        assert status_on(connection) == 413


def test_a_body_of_unstated_length_is_refused_as_it_passes_the_limit(site):
    small = site.client().post("/probe/echo", content=iter([b"ab", b"c"]))
    assert small.json()["bytes"] == 3
    with raw(site, "POST /probe/echo HTTP/1.1", "Transfer-Encoding: chunked") as connection:
        connection.sendall((b"400\r\n" + bytes(KIB) + b"\r\n") * 65)
        assert status_on(connection) == 413


def test_only_a_records_upload_may_be_a_mebibyte(site):
    record = (ROOT / "docs/sample-record.json").read_bytes().ljust(KIB * KIB)
    client = site.client()
    assert client.post("/replay/", files={"record": record}).status_code == 302
    refusal = client.post(
        "/replay/", files={"record": record * 2}, headers={"Accept-Language": "fa"}
    )
    assert refusal.status_code == 413
    assert "۱ مگابایت" in refusal.text


@pytest.mark.parametrize(
    "head",
    [
        ["GET /t/%00/ HTTP/1.1"],
        ["GET /join/?code=%00 HTTP/1.1"],
        ["GET /t/%ff%fe/ HTTP/1.1"],
        [f"GET /t/{'9' * 5000}/hands/{'9' * 5000}/ HTTP/1.1"],
        ["GET /static/../../manage.py HTTP/1.1"],
        ["GET /\xe9 HTTP/1.1"],
        ["GET /join/?a=b HTTP/1.1", "Content-Type: text/plain; charset=rot13"],
        ["GET / HTTP/1.1", "Content-Type: text/plain; name*=nonsense'en'%41"],
        ["GET / HTTP/1.1", "Daphne-Root-Path: \xe9"],
        ["GET / HTTP/1.1", "Cookie: sessionid=" + "\\000" * 10 + '; sessionid="aaaaaaaa\\000"'],
        ["POST /accounts/login/ HTTP/1.1", "Content-Type: multipart/form-data"],
        ["BREW / HTTP/1.1"],
    ],
)
def test_a_strange_request_is_no_server_error(site, head):
    with raw(site, *head) as connection:
        assert status_on(connection) < 500


@pytest.mark.parametrize("code", ["", "1/2", "%00", "9" * 5000, "000000000000"])
def test_a_socket_to_nowhere_is_refused(site, code):
    with pytest.raises(InvalidStatus, match="403"):
        site.socket(site.client(new_user()), code)


@pytest.mark.parametrize(("size", "code"), [(4 * KIB, 4400), (4 * KIB + 1, 1009)])
def test_a_sockets_message_may_have_4_kib(site, size, code):
    host = new_user()
    with site.socket(site.client(host), open_table([host]).code) as connection:
        connection.send("x" * size)
        closed = goodbye(connection)
    assert closed.code == code
    assert closed.reason


def test_a_frame_may_be_larger_than_an_incoming_message(site):
    host = new_user()
    table, client = open_table([host]), site.client(host)
    for _ in range(10):
        client.post(f"/t/{table.code}/chat/", data={"text": "حکم" * 100})
    with site.socket(client, table.code) as connection:
        assert frame_at(connection, 0).size > 4 * KIB


def test_a_user_has_twenty_sockets_and_closing_one_makes_room(site):
    host = new_user()
    client, codes = site.client(host), [open_table([host]).code for _ in range(2)]
    with ExitStack() as stack:
        tabs = [stack.enter_context(site.socket(client, codes[tab % 2])) for tab in range(20)]
        with site.socket(client, codes[0]) as extra:
            assert goodbye(extra).code == 4429
        tabs[0].close()
        eventually(lambda: Connection.objects.filter(user=host).count() == 19)
        frame_at(stack.enter_context(site.socket(client, codes[0])), 0)


def test_a_move_and_its_pushes_take_few_queries_however_many_watch(site):
    def queries():
        return sum(count(site, "hokm_queries_total", pool=pool) for pool in ("moves", "sockets"))

    people = [new_user() for _ in range(12)]
    table = start_table(people[:4], options={"hand_target_tricks": 2}, spectators=True)
    clients = [site.client(person) for person in people]
    with ExitStack() as stack:
        sockets = [stack.enter_context(site.socket(client, table.code)) for client in clients]
        for _ in range(9):
            before = queries()
            version = post_a_move(clients, table)
            for connection in sockets:
                frame_at(connection, version)
            assert 0 < queries() - before <= 8


def test_a_change_that_no_notice_told_of_still_reaches_the_sockets(site):
    host = new_user()
    table = open_table([host])
    with site.socket(site.client(host), table.code) as connection:
        frame_at(connection, 0)
        Table.objects.filter(pk=table.pk).update(version=7, edits=7)
        assert frame_at(connection, 7).version == 7


def test_a_change_to_an_account_that_keeps_its_login_keeps_its_socket(site):
    host = new_user()
    client, table = site.client(host), open_table([host])
    with site.socket(client, table.code) as connection:
        client.post("/accounts/", data={"display_name": "Shirin"})
        while "Shirin" not in connection.recv(PATIENCE):
            pass
        client.post(f"/t/{table.code}/start/")
        assert frame_at(connection, 1).stage != "lobby"


def test_a_socket_whose_row_was_lost_is_told_to_connect_again(site):
    host = new_user()
    with site.socket(site.client(host), open_table([host]).code) as connection:
        Connection.objects.filter(user=host).delete()
        assert goodbye(connection).code == 4000


def test_downloads_that_nobody_reads_hold_up_no_move_and_fill_no_memory(site):
    people = [new_user() for _ in range(4)]
    table, client = start_table(people), site.client()
    with ExitStack() as stack:
        for _ in range(12):
            stack.enter_context(raw(site, "GET /probe/huge HTTP/1.1"))
        eventually(lambda: client.get("/probe/echo").json()["open"] == 4)
        post_a_move([site.client(person) for person in people], table)
        assert client.get("/probe/echo").json()["megabytes"] < 100
    eventually(lambda: client.get("/probe/echo").json()["open"] == 0)


@contextmanager
def every_thread_held(site, path, threads):
    """Yields `holds`, which returns the names of the requests that have been started."""

    def holds(query=""):
        free_queue = "frame" if "move" in path else "move"
        return site.client().get(f"/t/holds/{free_queue}/?{query}").json()["held"]

    holds("reset")
    with ExitStack() as stack:
        for _ in range(threads):
            stack.enter_context(raw(site, f"GET {path} HTTP/1.1"))
        eventually(lambda: len(holds()) == threads)
        yield holds
        holds("release")


def test_a_request_whose_client_has_gone_is_never_started(site):
    with every_thread_held(site, "/probe/hold", queues.pages.at_once) as holds:
        with raw(site, "GET /probe/hold?name=gone HTTP/1.1"):
            assert site.client().get("/alive").status_code == 204
        with raw(site, "GET /probe/hold?name=patient HTTP/1.1") as patient:
            assert site.client().get("/alive").status_code == 204
            holds("release")
            assert status_on(patient) == 200
        assert [name for name in holds() if name] == ["patient"]


def test_a_crowd_asking_for_frames_is_turned_away_and_holds_up_nothing(site):
    people = [new_user() for _ in range(4)]
    table, client = start_table(people), site.client(people[0])
    frame = f"/t/{table.code}/frame/"
    with every_thread_held(site, "/t/hold/frame/", queues.frames.at_once):
        refusal = client.get(frame)
        assert (refusal.status_code, refusal.headers["Retry-After"]) == (503, "2")

        def probe_in_a_crowd():
            with ExitStack() as crowd:
                for _ in range(20):
                    crowd.enter_context(raw(site, f"GET {frame} HTTP/1.1"))
                return client.get(frame, headers={"HX-Request": "true"}).is_success

        # A page of version 1 opens its socket only after this succeeds.
        eventually(probe_in_a_crowd)
        assert client.get(f"/t/{table.code}/").status_code == 200
        post_a_move([site.client(person) for person in people], table)


def test_health_says_so_when_no_move_can_be_started(site):
    with every_thread_held(site, "/t/hold/move/", queues.moves.at_once):
        eventually(lambda: site.client().get("/healthz").json()["database"] == "not keeping up")
    eventually(lambda: site.client().get("/healthz").status_code == 200)


def test_a_minutes_wait_brings_its_offer_with_no_other_change(site):
    people = [new_user() for _ in range(4)]
    table = start_table(people, first=0)
    Table.objects.filter(pk=table.pk).update(moved_at=timezone.now() - timedelta(seconds=58))
    with (
        site.socket(site.client(people[0]), table.code),
        site.socket(site.client(people[1]), table.code) as waiting,
    ):
        while "Let a bot play for" not in waiting.recv(PATIENCE):
            pass


def test_a_download_that_fails_halfway_does_not_pass_for_whole(site):
    with pytest.raises((httpx.RemoteProtocolError, httpx.ReadError)):
        site.client().get("/probe/broken")


def test_a_download_is_written_in_its_readers_language(site):
    assert site.client().get("/probe/language", headers={"Accept-Language": "fa"}).text == "fa"


@pytest.mark.parametrize("path", ["/", "/admin/login/", "/nowhere", "/static/img/icon.svg"])
def test_every_response_has_the_sites_mark_and_the_strict_policy(site, path):
    headers = site.client().get(path).headers
    assert headers["Hokm-Site"] == "1"
    policy = headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy


def test_no_shared_cache_may_keep_a_page(site):
    assert "private" in site.client(new_user()).get("/").headers["Cache-Control"]


def test_with_no_proxy_named_nobody_can_claim_another_address(site):
    claims = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "https"}
    seen = site.client().get("/probe/echo", headers=claims).json()
    assert (seen["address"], seen["secure"]) == ("127.0.0.1", False)


def test_an_unknown_host_is_told_the_remedy_but_may_ask_for_health(site):
    client, host = site.client(), {"Host": "elsewhere.example"}
    refusal = client.get("/", headers=host)
    assert refusal.status_code == 400
    assert "set HOKM_URL" in refusal.text
    eventually(lambda: client.get("/healthz", headers=host).is_success)


def test_metrics_are_for_the_operator_only(site):
    def status(user=None, **headers):
        return site.client(user).get("/metrics", headers=headers).status_code

    assert status() == status(new_user()) == status(Authorization="Bearer guess") == 403
    assert status(new_user(is_staff=True)) == status(Authorization=f"Bearer {TOKEN}") == 200
    assert count(site, "hokm_workers") == 1
