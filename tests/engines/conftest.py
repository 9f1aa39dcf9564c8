import contextlib

import pytest

from tests.engines.drivers import ENGINES
from tests.engines.person import Person
from tests.support.site import PATIENCE


@pytest.fixture(scope="module")
def site_environment():
    return {"DJANGO_SETTINGS_MODULE": "tests.engines.settings"}


@pytest.fixture(
    scope="module",
    params=[pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in ENGINES],
)
def drivers(request, tmp_path_factory):
    """Two browsers of one engine. They are slow to start, so the tests share them."""
    start = ENGINES[request.param]
    with contextlib.ExitStack() as stack:
        pair = [stack.enter_context(start(tmp_path_factory.mktemp(request.param))) for _ in "12"]
        for driver in pair:
            # Otherwise a driver that never answers holds the run for ever.
            driver.command_executor.client_config.timeout = PATIENCE
        yield pair


@pytest.fixture
def people(drivers, site):
    """A script error on any of their pages fails the test."""
    people = [Person(driver, site) for driver in drivers]
    yield people
    for person in people:
        person.driver.get(f"{site.url}/healthz")
    errors = [person.script_error() for person in people]
    for person in people:
        person.driver.delete_all_cookies()
    assert errors == [None, None]


@pytest.fixture
def person(people):
    return people[0]
