import pytest

from tests.support.tables import now_at, start_table


@pytest.fixture
def table(cast):
    return start_table(cast.four, first=0)


def test_a_quick_phrase_is_read_in_each_readers_language(cast, person, table):
    person(cast.ava, table).does("chat", phrase="hello")
    assert "Hello!" in person(cast.cyrus, table).sees().select_one(".said").text
    assert "سلام!" in person(cast.babak, table, "fa").sees().select_one(".said").text


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"text": "س" * 301}, "at most 300"),
        ({"text": " \x00\u200c"}, "Write"),
        ({"phrase": "x"}, "no such"),
    ],
)
def test_a_bad_line_is_refused(cast, person, table, fields, reason):
    refused = person(cast.ava, table).post("chat", **fields)
    assert (refused.status_code, now_at(table).chat) == (422, ())
    assert reason in refused.text


def test_chat_is_for_those_at_the_table_and_the_host_can_turn_it_off(cast, person, table):
    babak = person(cast.babak, table)
    babak.does("chat", text="س" * 300)
    assert person(cast.omid, table).post("chat", text="hi").status_code == 403
    person(cast.ava, table).does("allow", chat="false")
    assert babak.post("chat", text="hi").status_code == 403
    assert babak.sees().select(".said") == []


def test_a_flood_of_chat_is_slowed(cast, person, table):
    ava = person(cast.ava, table)
    assert [ava.post("chat", text="hi").status_code for _ in range(21)] == [204] * 20 + [429]


def test_a_hint_is_a_legal_move_that_the_table_hears_of(cast, person, table):
    ava, version = person(cast.ava, table), now_at(table).table.version
    assert ava.post("hint", version=version).status_code == 403
    ava.does("allow", hints="true")
    assert person(cast.babak, table).post("hint", version=version).status_code == 403
    assert ava.post("hint", version=version - 1).status_code == 409
    hint = ava.does("hint", version=version).json()
    assert hint["move"] in ava.offered()
    seen = person(cast.babak, table).get().text
    assert "Hints taken by <bdi>Ava</bdi>: 1" in seen and hint["move"] not in seen
    assert ava.tries(hint["move"], version=version).status_code == 204


def test_hints_have_a_rate(cast, person):
    table = start_table(cast.four, first=0, hints=True)
    ava = person(cast.ava, table)
    assert [ava.post("hint", version=0).status_code for _ in range(31)] == [409] * 30 + [429]


def test_a_deleted_accounts_lines_go_with_it(
    cast, person, table, django_capture_on_commit_callbacks
):
    person(cast.cyrus, table).does("chat", text="Remember me")
    with django_capture_on_commit_callbacks(execute=True):
        cast.cyrus.delete()
    page = person(cast.ava, table).get().text
    assert "Remember me" not in page and "Cyrus" not in page
