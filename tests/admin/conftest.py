import pytest

from tests.admin.staff import client_of, staff_member


@pytest.fixture
def inspector(db):
    return client_of(staff_member("inspector"))


@pytest.fixture
def moderator(db):
    return client_of(staff_member("moderator"))


@pytest.fixture
def superuser(db):
    return client_of(staff_member(is_superuser=True))
