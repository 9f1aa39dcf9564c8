import pytest
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError, connection
from django.test import Client

from accounts.views import login
from tests.accounts.steps import complaint, soup

pytestmark = pytest.mark.django_db

LOGIN = "/accounts/login/"
FORM = "application/x-www-form-urlencoded"


def with_cookie(client):
    client.cookies["csrftoken"] = "t" * 32
    return client


def failing_with(fault):
    def fail(*args):
        raise fault

    def visit(client):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(login, "render", fail)
            return client.get(LOGIN)

    return visit


CASES = {
    "missing": (lambda client: client.get("/nowhere/"), 404, "nothing at this address"),
    "host": (lambda client: client.get(LOGIN, HTTP_HOST="other.example"), 400, "set HOKM_URL"),
    "fields": (
        lambda client: with_cookie(client).post(LOGIN, "a=1&" * 2000, FORM),
        400,
        "more fields",
    ),
    "damaged": (
        lambda client: with_cookie(client).post(LOGIN, "x", "multipart/form-data"),
        400,
        "damaged",
    ),
    "large": (lambda client: with_cookie(client).post(LOGIN, "a" * 70_000, FORM), 413, "64 KiB"),
    "cookie": (lambda client: client.post(LOGIN), 403, "no cookie"),
    "stale": (lambda client: with_cookie(client).post(LOGIN), 403, "out of date"),
    "origin": (
        lambda client: client.post(LOGIN, HTTP_ORIGIN="http://other.example"),
        403,
        "set HOKM_URL",
    ),
    "denied": (failing_with(PermissionDenied()), 403, "not allowed"),
    "broken": (failing_with(ValueError("inner detail")), 500, "hit a fault"),
}
each_case = pytest.mark.parametrize(("visit", "status", "cause"), CASES.values(), ids=CASES)


def visitor(**headers):
    return Client(enforce_csrf_checks=True, raise_request_exception=False, headers=headers)


@each_case
def test_an_error_page_is_the_sites_own_and_names_its_cause(visit, status, cause):
    page = visit(visitor())
    assert page.status_code == status
    assert cause in complaint(page)
    assert soup(page).select(".masthead")
    assert "inner detail" not in page.text


@each_case
def test_a_persian_reader_gets_it_in_persian(visit, status, cause):
    page = visit(visitor(accept_language="fa"))
    assert (page.status_code, soup(page).html["dir"]) == (status, "rtl")
    assert not complaint(page)[0].isascii()


@each_case
def test_htmx_gets_the_reason_alone(visit, status, cause):
    answer = visit(visitor(hx_request="true"))
    assert (answer.status_code, answer["Content-Type"]) == (status, "text/plain; charset=utf-8")
    assert answer.text == complaint(visit(visitor()))


def test_an_error_page_needs_no_database(cast):
    def unreachable(*args):
        raise DatabaseError

    client = visitor()
    client.force_login(cast.ava)
    with connection.execute_wrapper(unreachable):
        assert "database is not answering" in complaint(client.get("/accounts/"))
