"""Starting and stopping, on a home network and behind a proxy."""

import shutil
import socket
import subprocess
import sys
from ipaddress import ip_network
from types import SimpleNamespace

import httpx
import ifaddr
import pytest
from django.core.management import CommandError, call_command

from hokm_site.management.commands import serve
from hokm_site.server import addresses, supervisor
from hokm_site.server.proxies import see_through_proxies
from tests.ops.commands import COMMAND, environment, hokm
from tests.ops.watching import frame_at, goodbye
from tests.support.site import ROOT, Site
from tests.support.tables import new_user, open_table


def test_a_port_in_use_is_a_clear_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CommandError, match=f"Port {port} is in use"):
            call_command("serve", port=port)


def test_one_server_has_an_sqlite_folder_to_itself_until_it_ends_in_any_way(tmp_path):
    command, folder = [*COMMAND, "serve", "--port", "0"], {"HOKM_DATA_DIR": tmp_path / "data"}
    with subprocess.Popen(command, env=environment(**folder), stdout=subprocess.PIPE) as first:
        try:
            assert b"Hokm is at" in first.stdout.readline()
            assert hokm("backup", tmp_path / "site.gz", **folder).returncode == 0
            for second in (["serve", "--port", 0], ["restore", tmp_path / "site.gz"]):
                refusal = hokm(*second, **folder)
                assert refusal.returncode == 1
                assert f"already running on {tmp_path / 'data'}" in refusal.stderr
        finally:
            first.kill()
    with subprocess.Popen(command, env=environment(**folder), stdout=subprocess.PIPE) as third:
        try:
            assert b"Hokm is at" in third.stdout.readline()
        finally:
            third.kill()


@pytest.mark.parametrize(
    ("options", "remedy"),
    [({"workers": 2}, "Set REDIS_URL"), ({"workers": 0}, "from 1"), ({"port": 70000}, "65535")],
)
def test_what_cannot_work_is_refused_with_its_remedy(settings, options, remedy):
    settings.REDIS_URL = ""
    with pytest.raises(CommandError, match=remedy):
        call_command("serve", **options)


@pytest.mark.parametrize("command", [["runner"], ["serve", "--no-runner"]])
def test_a_runner_of_its_own_needs_redis_and_says_so(settings, monkeypatch, command):
    monkeypatch.setenv("HOKM_RUNNER", "")
    settings.REDIS_URL, settings.HOKM_RUNNER = "", True
    with pytest.raises(CommandError, match="Set REDIS_URL"):
        call_command(*command)


def test_windows_is_told_to_leave_out_workers(monkeypatch):
    monkeypatch.setattr(serve, "os", SimpleNamespace(name="nt"))
    with pytest.raises(CommandError, match="On Windows, Hokm runs as one process"):
        call_command("serve", workers=2)


def test_serving_the_home_network_names_the_address_for_phones(db, settings, monkeypatch, capsys):
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.23"}
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    everywhere = SimpleNamespace(getsockname=lambda: ("0.0.0.0", 8000))
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(addresses, "listen", lambda host, port: everywhere)
    monkeypatch.setattr(supervisor, "supervise", lambda listener, count: None)
    monkeypatch.setattr(serve.connections, "close_all", lambda: None)
    monkeypatch.setenv("HOKM_ALLOWED_HOSTS", "")
    monkeypatch.setenv("HOKM_NEARBY_URL", "")
    monkeypatch.setenv("HOKM_HOST", "0.0.0.0")
    settings.ALLOWED_HOSTS, settings.REDIS_URL = [], "redis://unused"

    call_command("serve", workers=2)

    assert capsys.readouterr().out.splitlines() == [
        "Hokm is at http://127.0.0.1:8000/",
        "On a phone on the same network, open http://192.168.1.23:8000/",
    ]
    assert {"192.168.1.23", socket.gethostname().lower()} <= set(settings.ALLOWED_HOSTS)
    assert settings.HOKM_NEARBY_URL == "http://192.168.1.23:8000"


@pytest.mark.parametrize("kind", ["http", "websocket"])
@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("10.0.0.1", ["203.0.113.9"], "203.0.113.9"),
        ("10.0.0.1", ["192.0.2.66, 203.0.113.9"], "203.0.113.9"),
        ("10.0.0.1", ["192.0.2.66", "203.0.113.9, 10.0.0.2"], "203.0.113.9"),
        ("::ffff:10.0.0.1", ["2001:DB8::1"], "2001:db8::1"),
        ("10.0.0.1", ["192.0.2.66, rubbish"], "10.0.0.1"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("203.0.113.9", ["192.0.2.66"], "203.0.113.9"),
    ],
)
def test_only_a_trusted_proxy_can_say_who_the_client_is(settings, kind, peer, forwarded, client):
    settings.HOKM_PROXIES = [ip_network("10.0.0.0/8")]
    headers = [(b"x-forwarded-for", value.encode()) for value in forwarded]
    scope = {"type": kind, "client": [peer, 1234], "headers": headers}
    see_through_proxies(scope)
    assert scope["client"][0] == client


def test_behind_a_proxy_all_is_https_and_a_stop_sends_the_sockets_elsewhere(transactional_db):
    site = Site(HOKM_URL="https://hokm.example", DJANGO_SETTINGS_MODULE="tests.ops.probe_settings")
    site.start()
    try:
        proxied = {"Host": "hokm.example", "X-Forwarded-Proto": "https"}
        proxied["X-Forwarded-For"] = "192.0.2.66, 203.0.113.9"
        seen = site.client().get("/probe/echo", headers=proxied)
        assert (seen.json()["address"], seen.json()["secure"]) == ("203.0.113.9", True)
        assert "max-age" in seen.headers["Strict-Transport-Security"]
        login = site.client().get("/accounts/login/", headers=proxied)
        assert "Secure" in login.headers["Set-Cookie"]
        plain = site.client().get("/rules/", headers=proxied | {"X-Forwarded-Proto": "http"})
        assert plain.headers["Location"] == "https://hokm.example/rules/"

        host = new_user()
        code = open_table([host]).code
        with site.socket(site.client(host), code, origin="https://hokm.example") as connection:
            frame_at(connection, 0)
            site.stop()
            assert goodbye(connection).code == 4000
        assert site.process.returncode == 0
    finally:
        site.kill()


def test_reload_shows_debug_pages_and_serves_an_edit_even_after_a_syntax_error(tmp_path):
    packages = (
        "accounts",
        "circles",
        "common",
        "games",
        "hokm_site",
        "practice",
        "push",
        "tournaments",
    )
    for name in (*packages, "locale", "static", "templates"):
        shutil.copytree(ROOT / name, tmp_path / name)
    command = [sys.executable, shutil.copy(ROOT / "manage.py", tmp_path), "serve", "--reload"]
    urls = tmp_path / "hokm_site/urls.py"
    source, given = urls.read_text(), environment(HOKM_DATA_DIR=tmp_path / "data", HOKM_PORT=0)
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=given, cwd=tmp_path, **output) as server:
        try:
            page = server.stdout.readline().split()[-1] + "new/"
            missing = httpx.get(page, timeout=60)
            assert "URLconf" in missing.text
            assert "Content-Security-Policy" not in missing.headers

            urls.write_text(source + "def\n")
            assert any("SyntaxError" in line for line in server.stdout)
            urls.write_text(source + 'urlpatterns += [path("new/", lambda request: 1 / 0)]\n')
            assert "ZeroDivisionError" in httpx.get(page, timeout=60).text
        finally:
            server.terminate()
    assert server.returncode == 0
