"""Settings come from the environment, and a wrong one is named with its remedy."""

import runpy
import socket

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.ops.commands import hokm
from tests.support.site import ROOT


@pytest.fixture
def settings_with(monkeypatch, tmp_path):
    def load(**given):
        usual = {"HOKM_DATA_DIR": str(tmp_path), "DATABASE_URL": "", "REDIS_URL": ""}
        for name, value in (usual | given).items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(ROOT / "hokm_site/settings.py")

    return load


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "localhost"),
        ("DATABASE_URL", "mysql://me:hunter2@db/hokm"),
        ("DATABASE_URL", "postgres://me:hunter2@db:port/hokm"),
        ("DATABASE_URL", "postgres://me:hunter2@db"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@[/0"),
        ("EMAIL_URL", "me@example.org"),
        ("EMAIL_URL", "smtp://"),
        ("HOKM_URL", "hokm.example"),
        ("HOKM_URL", "https://example.org/hokm"),
        ("HOKM_PROXIES", "nginx"),
        ("HOKM_PACE", "-1"),
        ("HOKM_PACE", "nan"),
        ("HOKM_RATE_LIMITS", "maybe"),
        ("HOKM_TIME_ZONE", "Tehran"),
        ("HOKM_DATA_DIR", "/dev/null/hokm"),
    ],
)
def test_a_wrong_setting_is_named_and_no_password_is_repeated(settings_with, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        settings_with(**{name: value})
    assert "hunter2" not in str(refusal.value)


def test_the_key_is_made_once_in_a_folder_that_may_be_relative(
    settings_with, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    first, second = (settings_with(HOKM_DATA_DIR="my data") for _ in range(2))
    assert first["SECRET_KEY"] == second["SECRET_KEY"]
    assert first["DATABASES"]["default"]["NAME"] == tmp_path / "my data/hokm.sqlite3"
    assert (tmp_path / "my data/secret_key").stat().st_mode & 0o077 == 0


def test_the_sites_address_is_read_as_a_browser_writes_it(settings_with):
    found = settings_with(HOKM_URL=" HTTPS://Hokm.Example:443/ ")
    assert found["CSRF_TRUSTED_ORIGINS"] == ["https://hokm.example"]
    assert "hokm.example" in found["ALLOWED_HOSTS"]


def test_mail_is_off_until_it_is_set_up_and_then_encrypted(settings_with):
    assert settings_with()["HOKM_EMAIL"] is False
    found = settings_with(EMAIL_URL="smtp://me%40example.org:p%2Fw@mail.example")
    assert found["HOKM_EMAIL"] is True
    assert (found["EMAIL_HOST_USER"], found["EMAIL_HOST_PASSWORD"]) == ("me@example.org", "p/w")
    assert (found["EMAIL_PORT"], found["EMAIL_USE_TLS"]) == (587, True)


def test_one_setting_satisfies_the_deployment_check(tmp_path):
    given = {"HOKM_DATA_DIR": tmp_path, "HOKM_URL": "https://hokm.example"}
    done = hokm("check", "--deploy", "--fail-level", "DEBUG", **given)
    assert "no issues (1 silenced)" in done.stdout, done.stderr


def test_hsts_asks_for_preloading_only_when_told_to_and_then_qualifies(settings_with):
    assert settings_with(HOKM_URL="https://hokm.example")["SECURE_HSTS_PRELOAD"] is False
    found = settings_with(HOKM_HSTS_PRELOAD="on")
    assert found["SECURE_HSTS_PRELOAD"] and found["SECURE_HSTS_INCLUDE_SUBDOMAINS"]
    assert found["SECURE_HSTS_SECONDS"] >= 31_536_000


def test_replay_needs_no_data_folder_and_no_database():
    given = {"HOKM_DATA_DIR": "/dev/null/hokm", "DATABASE_URL": "nonsense"}
    assert hokm("replay", "docs/sample-record.json", **given).returncode == 0


def test_a_wrong_setting_stops_a_command_in_one_line(tmp_path):
    done = hokm("serve", HOKM_DATA_DIR=tmp_path, HOKM_PACE="fast")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "HOKM_PACE" in done.stderr


def test_a_database_that_does_not_answer_is_a_clear_error(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"postgres://me@127.0.0.1:{closed.getsockname()[1]}/hokm"
        done = hokm("serve", "--port", 0, HOKM_DATA_DIR=tmp_path, DATABASE_URL=address)
    assert done.returncode == 1
    assert "DATABASE_URL" in done.stderr
