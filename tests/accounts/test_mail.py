"""Reset mail against real mail servers: its queue, its failures, and its encryption."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import mail
from accounts.models import ResetMail
from hokm_site import environment
from tests.admin.staff import client_of, staff_member
from tests.support.mail import MailServer, write_certificate
from tests.support.site import Site, eventually
from tests.support.tables import new_user

HOME = "home@example.org"


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Not yet started. The site trusts its certificate."""
    certificate = write_certificate(tmp_path / "trusted.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with MailServer(certificate) as server:
        yield server


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(timezone.now())
    return time_machine


@pytest.fixture
def use(db, settings, monkeypatch):
    """`use(url)` sets the site's mail up as `EMAIL_URL` does."""
    new_user(username="nima", email=HOME)

    def use(url):
        monkeypatch.setenv("EMAIL_URL", url)
        found = environment.email()
        settings.HOKM_EMAIL, settings.EMAIL_TIMEOUT = True, 10
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = found["host"], found["port"]
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = found["user"], found["password"]
        settings.EMAIL_USE_SSL, settings.EMAIL_USE_TLS = found["ssl"], found["tls"]

    return use


def ask(client, email=HOME):
    status = client.post("/accounts/reset/", {"email": email}).status_code
    mail.send_due()
    return status


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_mail_and_its_password_travel_encrypted(client, server, use, scheme):
    server.start(scheme)
    use(server.url(scheme))
    ask(client)
    assert (len(server.inbox), server.logins) == (1, [("hokm", "s@ffron", True)])
    assert not ResetMail.objects.exists()


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_nothing_goes_to_a_server_with_an_unknown_certificate(client, server, use, scheme):
    server.certificate = write_certificate(server.certificate.with_stem("unknown"))
    server.start(scheme)
    use(server.url(scheme))
    ask(client)
    assert server.inbox == server.logins == []
    assert "CERTIFICATE_VERIFY_FAILED" in mail.failures().get().error


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_nothing_goes_to_a_server_with_another_hosts_certificate(client, server, use, scheme):
    write_certificate(server.certificate, "127.0.0.3")
    server.start(scheme)
    use(server.url(scheme))
    ask(client)
    assert server.inbox == server.logins == []
    assert "mismatch" in mail.failures().get().error


def test_nothing_goes_to_a_server_that_offers_no_encryption(client, server, use):
    server.start(encrypted=False)
    use(server.url())
    ask(client)
    assert server.inbox == server.logins == []
    assert "STARTTLS" in mail.failures().get().error


def test_a_request_looks_up_no_account_and_calls_no_server(client, server, use):
    server.start()
    use(server.url())
    with CaptureQueriesContext(connection) as queries:
        client.post("/accounts/reset/", {"email": HOME})
    assert not any("accounts_user" in query["sql"] for query in queries)
    assert (server.logins, ResetMail.objects.count()) == ([], 1)


def test_a_failure_is_told_to_staff_and_tried_again(client, server, use, clock, caplog):
    moderator = client_of(staff_member("moderator"))
    use(server.url())
    ask(client)
    assert "ConnectionRefusedError" in caplog.text
    assert "ConnectionRefusedError" in moderator.get("/admin/").text
    assert "could not be sent" not in client_of(staff_member()).get("/admin/").text
    server.start()
    mail.send_due()
    assert server.inbox == []
    clock.shift(mail.FIRST_PAUSE)
    mail.send_due()
    assert len(server.inbox) == 1
    assert "could not be sent" not in moderator.get("/admin/").text


@pytest.mark.parametrize("email", [HOME, "nobody@example.org"])
def test_failures_use_up_no_limit_and_do_not_pile_up(client, server, use, email):
    use(server.url())
    assert {ask(client, email) for _ in range(21)} == {302}
    assert ResetMail.objects.count() == 1
    server.start()
    assert [ask(client, email) for _ in range(6)] == [302] * 5 + [429]


def test_a_retry_leaves_out_those_who_have_had_their_mail(client, server, use, clock):
    new_user(username="mina", email=HOME)
    server.replies = ["250 OK", "451 Try later"]
    server.start()
    use(server.url())
    ask(client)
    clock.shift(mail.FIRST_PAUSE)
    mail.send_due()
    assert sorted(body.splitlines()[1] for body in server.inbox) == ["mina", "nima"]


def test_the_site_gives_up_in_the_end_and_later_forgets(client, server, use, clock, caplog):
    use(server.url())
    ask(client)
    for _ in range(20):
        clock.shift(timedelta(hours=2))
        mail.send_due()
    mail.forget_old()
    assert (mail.failures().get().attempts, caplog.text.count("given up")) == (11, 1)
    clock.shift(mail.FAILURES_KEPT)
    mail.forget_old()
    assert not ResetMail.objects.exists()


def test_a_dead_senders_claim_runs_out(client, server, use, clock, monkeypatch):
    def die(*args):
        raise SystemExit

    server.start()
    use(server.url())
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(mail, "get_connection", die)
        ask(client)
    mail.send_due()
    assert server.inbox == []
    clock.shift(mail.LEASE)
    mail.send_due()
    assert len(server.inbox) == 1


def test_the_real_site_sends_what_waited_and_never_waits_for_mail(transactional_db, server):
    new_user(username="nima", email=HOME)
    site = Site(EMAIL_URL=server.url())
    mail.queue(HOME, site.url, "192.0.2.1")
    server.start()
    site.start()
    try:
        link = re.search(r"http://\S+", eventually(lambda: server.inbox)[0])[0]
        assert "Choose a new password" in site.client().get(link, follow_redirects=True).text
        server.fall_silent()
        # A request that waited for the mail server would take 10 seconds.
        answer = site.client().post("/accounts/reset/", data={"email": HOME}, timeout=8)
        assert answer.status_code == 302
    finally:
        server.server_close()
        site.stop()
