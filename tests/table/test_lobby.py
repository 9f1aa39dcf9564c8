import pytest

from tests.support.tables import now_at, open_table


@pytest.fixture
def table(cast):
    return open_table([cast.ava, cast.babak])


def test_people_pick_change_and_leave_seats(cast, person, table):
    cyrus = person(cast.cyrus, table)
    assert not cyrus.sees().select_one("#table").has_attr("data-seat")
    cyrus.does("sit", seat=2)
    cyrus.does("sit", seat="۳")
    assert cyrus.sees().select_one("#table")["data-seat"] == "3"
    assert now_at(table).empty_seats == [2]
    cyrus.does("leave")
    assert now_at(table).empty_seats == [2, 3]


def test_a_taken_seat_is_refused_and_the_old_one_kept(cast, person, table):
    refused = person(cast.babak, table).post("sit", seat=0)
    assert (refused.status_code, refused.text) == (
        409,
        "Somebody else has taken that seat. Choose another.",
    )
    assert now_at(table).seat_of(cast.babak.pk) == 1


@pytest.mark.parametrize("seat", ["4", "-1", "two", "1" * 500, "\x00x"])
def test_a_seat_that_does_not_exist_is_refused(cast, person, table, seat):
    assert person(cast.cyrus, table).post("sit", seat=seat).status_code == 422


@pytest.mark.parametrize("action", ["start", "close", "remove", "bot", "readmit", "allow", "offer"])
def test_only_the_host_runs_the_lobby(cast, person, table, action):
    before = now_at(table).table.revision
    for user in (cast.babak, cast.omid, None):
        assert person(user, table).post(action, seat=0).status_code == 403
    assert now_at(table).table.revision == before


def test_somebody_removed_stays_out_until_the_host_relents(cast, person, table):
    ava, babak = person(cast.ava, table), person(cast.babak, table)
    ava.does("remove", seat=1)
    assert babak.post("sit", seat=2).status_code == 403
    assert "The host has removed you" in babak.get().text
    ava.does("readmit")
    babak.does("sit")
    assert now_at(table).seat_of(cast.babak.pk) == 1


def test_each_bot_has_its_level_and_the_rest_get_the_tables(cast, person, table):
    ava = person(cast.ava, table)
    ava.does("bot", seat=2, bot_level="expert")
    ava.does("start")
    assert [seat.bot_level for seat in now_at(table).seats.values()] == ["", "", "expert", "casual"]
    assert ava.post("start").status_code == 409
    assert person(cast.omid, table).post("sit", seat=3).status_code == 409


def test_a_person_may_take_a_bots_seat_in_the_lobby(cast, person, table):
    person(cast.ava, table).does("bot", seat=2)
    person(cast.cyrus, table).does("sit", seat=2)
    assert now_at(table).seats[2].bot_level == ""


def test_the_hosts_role_passes_on_when_the_host_leaves(cast, person, table):
    person(cast.ava, table).does("quit")
    assert person(cast.ava, table).post("start").status_code == 403
    person(cast.babak, table).does("start")


def test_a_host_who_stands_up_to_change_seats_is_still_the_host(cast, person, table):
    ava = person(cast.ava, table)
    ava.does("leave")
    ava.does("sit", seat=2)
    ava.does("start")
    assert ava.post("leave").status_code == 409


def test_a_match_needs_a_person(cast, person):
    ava = person(cast.ava, open_table([cast.ava]))
    ava.does("leave")
    assert ava.post("start").status_code == 422


def test_a_closed_table_says_so_and_takes_nobody(cast, person, table):
    person(cast.ava, table).does("close")
    assert "This table is closed" in person(cast.babak, table).get().text
    assert person(cast.cyrus, table).post("sit", seat=2).status_code == 409


def test_a_logged_out_visitor_learns_only_who_invites_and_to_what(person, table):
    page = person(None, table).sees()
    assert {field["value"] for field in page.select("main [name=next]")} == {f"/t/{table.code}/"}
    assert not page.select("#table")
    assert "بابک" not in str(page)


def test_a_plain_form_post_leads_back_to_the_table(cast, client, table):
    client.force_login(cast.cyrus)
    assert client.post(f"/t/{table.code}/sit/", {"seat": 2}).url == f"/t/{table.code}/"
    assert client.get(f"/t/{table.code}/qr.svg")["Content-Type"] == "image/svg+xml"


def test_an_invitation_made_on_the_server_itself_names_its_network_address(
    cast, client, table, settings
):
    settings.HOKM_NEARBY_URL, settings.ALLOWED_HOSTS = (
        "http://192.0.2.7:8000",
        ["localhost", "den.local"],
    )
    client.force_login(cast.ava)
    path = table.get_absolute_url()
    assert f'"http://192.0.2.7:8000{path}"' in client.get(path, headers={"Host": "localhost"}).text
    assert f'"http://den.local{path}"' in client.get(path, headers={"Host": "den.local"}).text
