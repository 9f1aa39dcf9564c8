import asyncio
import os
import random
import threading
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.db import connection, connections
from django.test.utils import setup_databases, teardown_databases
from django.utils import translation
from playwright.sync_api import expect, sync_playwright

from common import ratelimits
from games import notify, snapshots
from tests.support.browsers import Visitors, launch
from tests.support.depth import IS_THOROUGH
from tests.support.push import PushService
from tests.support.site import Site
from tests.support.tables import new_user

# Playwright keeps an event loop on the tests' thread, which Django mistakes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
expect.set_options(timeout=20_000)


def pytest_collection_modifyitems(config, items):
    is_wanted = {"servers": os.environ.get("HOKM_TEST_REDIS_URL"), "thorough": IS_THOROUGH}
    for marker in (marker for marker in is_wanted if not is_wanted[marker]):
        config.hook.pytest_deselected(
            items=[item for item in items if item.get_closest_marker(marker)]
        )
        items[:] = [item for item in items if not item.get_closest_marker(marker)]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A skipped test, or module, would pass for a passing one. Here it fails."""
    report = yield
    if report.skipped:
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr}"
    return report


pytest_make_collect_report = pytest_runtest_makereport


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker, django_db_modify_db_settings):
    """Unlike the default, this also serves tests that share their database with a server."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    notify.send_from(loop)
    with django_db_blocker.unblock():
        made = setup_databases(verbosity=0, interactive=False, serialized_aliases=())
    yield
    with django_db_blocker.unblock():
        if connection.vendor == "postgresql":
            # A thread that a test started may still hold a connection.
            connection.cursor().execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        teardown_databases(made, verbosity=0)


@pytest.fixture(autouse=True)
def _nothing_remembered():
    yield
    snapshots.forget_all()
    ratelimits.forget_all()
    translation.deactivate()


@pytest.fixture(autouse=True)
def _same_tables_every_run(request, monkeypatch):
    """A table's code picks its bots' names, and its secrets its deals."""
    rng = random.Random(request.node.nodeid)
    seeded = SimpleNamespace(randbelow=rng.randrange, token_hex=lambda n: rng.randbytes(n).hex())
    monkeypatch.setattr("games.models.tables.secrets", seeded)


@pytest.fixture
def cast(db):
    """Four players and a stranger."""
    names = {"ava": "Ava", "babak": "بابک", "cyrus": "Cyrus", "darya": "دریا", "omid": "Omid"}
    users = {username: new_user(name, username=username) for username, name in names.items()}
    return SimpleNamespace(**users, four=list(users.values())[:4])


@pytest.fixture
def push_service(db, settings):
    with PushService() as service:
        settings.PUSH_SERVICES = [service.origin]
        yield service


@pytest.fixture(scope="module")
def site_environment():
    """A module overrides this to give its server other settings."""
    return {}


@pytest.fixture(scope="module")
def site(django_db_setup, django_db_blocker, site_environment):
    """The real server. Its tests use the ORM freely, with no `db` fixture, and share their rows."""
    with django_db_blocker.unblock():
        server = Site(**site_environment)
        server.start()
        yield server
        server.stop()
        call_command("flush", interactive=False, verbosity=0)


@pytest.fixture(scope="module")
def browser(request, site):
    is_whole = bool(request.node.get_closest_marker("whole_browser"))
    with sync_playwright() as playwright:
        chromium = launch(playwright.chromium, whole=is_whole)
        yield chromium
        chromium.close()
        connections.close_all()


@pytest.fixture
def visit(browser, site):
    """`visit(user, path)` opens a page. A script error on any page fails the test."""
    visitors = Visitors(browser, site)
    yield visitors
    visitors.close()
    assert visitors.faults == []
