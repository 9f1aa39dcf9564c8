import re

import pytest
from bs4 import BeautifulSoup

from games import runner
from games.models import Table
from games.rules.proof import commit
from tests.support.tables import now_at, open_table, play_match, start_table


@pytest.fixture
def host(cast, client):
    client.force_login(cast.ava)
    return client


def errors_in(response):
    return " ".join(
        alert.text for alert in BeautifulSoup(response.text, "html.parser").select("[role=alert]")
    )


def test_a_bare_post_opens_hokm_for_four_with_the_host_in_seat_zero(host, cast):
    response = host.post("/tables/new/")
    table = Table.objects.get()
    assert response.url == f"/t/{table.code}/"
    assert re.fullmatch(r"\d{12}", table.code)
    assert (table.game, table.players, table.turn_seconds, table.bot_level) == (
        "hokm",
        4,
        0,
        "strong",
    )
    assert table.options["kot_enabled"] and not table.options["baam"]
    assert now_at(table).people == {0: cast.ava.pk}


def test_options_are_read_as_people_type_them(host):
    host.post(
        "/tables/new/",
        {"game": " Hokm ", "players": "۲", "match_target_points": " ۱۱", "kot_enabled": "False",
         "no_trump_calls": ["false", "true"], "turn_seconds": "٣٠", "bot_level": "EXPERT"},
    )  # fmt: skip
    table = Table.objects.get()
    assert (table.players, table.turn_seconds, table.bot_level) == (2, 30, "expert")
    assert table.options["match_target_points"] == 11
    assert (table.options["kot_enabled"], table.options["no_trump_calls"]) == (False, True)


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"game": "poker"}, "poker"),
        ({"game": "pasur", "players": "5"}, "Pasur cannot be played by “5”"),
        ({"hand_target_tricks": "8"}, "from 2 to 7"),
        ({"match_target_points": "9" * 5000}, "from 1 to 21"),
        ({"players": "3", "hand_target_tricks": "5"}, "must be 7"),
        ({"players": "3", "baam": "on"}, "Baam needs"),
        ({"kot_enabled": "off", "baam": "on"}, "Baam needs"),
        ({"normal_points": "3"}, "Kot cannot be worth less"),
        ({"kot_points": "4"}, "Hakem-Kot cannot be worth less"),
        ({"kot_enabled": "maybe"}, "maybe"),
        ({"game": "pasur", "match_target_points": "7"}, "from 21 to 200"),
        ({"bot_level": "random"}, "random"),
        ({"turn_seconds": "-1"}, "-1"),
    ],
)
def test_a_bad_choice_is_refused_by_name(host, fields, named):
    response = host.post("/tables/new/", fields)
    assert response.status_code == 422
    assert named in errors_in(response)
    assert not Table.objects.exists()


def test_a_refused_form_keeps_what_was_chosen(host):
    page = host.post("/tables/new/", {"match_target_points": "13", "kot_points": "x", "baam": "on"})
    form = BeautifulSoup(page.text, "html.parser")
    assert form.select_one("[name=match_target_points]")["value"] == "13"
    assert form.select_one("[name=baam][checked]")


def test_the_form_shows_only_the_options_of_the_game_and_its_size(host):
    def names(**query):
        form = BeautifulSoup(host.get("/tables/new/", query).text, "html.parser")
        return {field["name"] for field in form.select("#game-rules input")}

    assert names(game="pasur") == {"players", "match_target_points", "sur_points", "surs_cancel"}
    assert names(game="hokm") - names(game="hokm", players=3) == {
        "baam",
        "hand_target_tricks",
        "claims",
        "partners_by_ace",
    }
    assert "sur_points" not in names(game="hokm")
    assert names(game="pasur") - names(game="pasur", players=3) == {"surs_cancel"}


def test_with_kot_off_its_points_stand_in_nobodys_way(host):
    response = host.post("/tables/new/", {"kot_enabled": "false", "normal_points": "5"})
    table = Table.objects.get()
    assert (response.status_code, table.options["normal_points"]) == (302, 5)
    assert "Points for a Kot" not in host.get(response.url).text


@pytest.mark.parametrize(("players", "is_listed"), [(2, True), (3, False)])
def test_the_lobby_lists_only_the_rules_that_have_an_effect(host, cast, players, is_listed):
    lobby = host.get(open_table([cast.ava], "pasur", players).get_absolute_url())
    assert ("Surs cancel" in lobby.text) == is_listed


def test_the_form_for_another_game_keeps_all_but_the_house_rules(host, cast):
    table = open_table([cast.ava], options={"match_target_points": 5}, turn_seconds=30)
    page = host.get(f"/t/{table.code}/setup/", {"game": "pasur"})
    form = BeautifulSoup(page.text, "html.parser").select_one("#setup")
    assert form.select_one("[name=players][checked]")["value"] == "4"
    assert form.select_one("#turn_seconds [selected]")["value"] == "30"
    assert form.select_one("[name=match_target_points]")["value"] == "62"


def test_a_host_has_at_most_twenty_unfinished_tables(host, person, cast):
    for _ in range(20):
        assert host.post("/tables/new/").status_code == 302
    refused = host.post("/tables/new/")
    assert (refused.status_code, Table.objects.count()) == (429, 20)
    assert "Close one first" in errors_in(refused)
    person(cast.ava, Table.objects.first()).does("close")
    assert host.post("/tables/new/").status_code == 302


def test_playing_at_once_starts_as_soon_as_the_browser_has_sent_its_seed(host, person, cast):
    host.post("/tables/quick/", {"game": "pasur"})
    table = Table.objects.get()
    assert runner.run_due() == 0
    person(cast.ava, table).does("seed", commitment=commit(table.next_secret), seed="ab" * 16)
    runner.run_due()
    assert (now_at(table).hand.game, now_at(table).hand.seeds) == ("pasur", ["ab" * 16, ""])


@pytest.mark.parametrize(
    "spell",
    [
        lambda code: f" {code[:4]} {code[4:8]}-{code[8:]} ",
        lambda code: code.translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")),
        lambda code: f"\u200fhttp://192.0.2.1:8000/t/{code}/?from=7",
    ],
)
def test_a_code_is_found_however_it_is_typed(host, cast, spell):
    table = open_table([cast.babak])
    assert host.get("/join/", {"code": spell(table.code)}).url == f"/t/{table.code}/"


def test_guessing_codes_stops_working_but_my_own_tables_still_open(host, cast):
    mine, theirs = open_table([cast.ava]), open_table([cast.babak])
    for guess in range(10):
        assert host.get(f"/t/{guess:012}/").status_code == 404
        assert host.post(f"/t/{guess:012}/sit/").status_code == 404
    for path in ("", "frame/", "sheet/", "setup/"):
        assert host.get(f"/t/{theirs.code}/{path}").status_code == 429
    assert host.post(f"/t/{theirs.code}/sit/").status_code == 429
    assert host.get(f"/t/{mine.code}/").status_code == 200


def test_my_tables_lists_only_mine_and_those_that_wait_for_me_first(host, cast):
    waiting = start_table([cast.ava, cast.babak], first=0)
    newer = start_table([cast.ava, cast.babak], first=1)
    private = open_table([cast.omid])
    home = host.get("/").text
    links = BeautifulSoup(home, "html.parser").select("#my-tables a")
    assert [link["href"] for link in links] == [f"/t/{waiting.code}/", f"/t/{newer.code}/"]
    assert ["Your turn" in link.text for link in links] == [True, False]
    assert private.code not in home


def test_a_rematch_keeps_the_seats_and_rules_and_is_one_table_for_all(cast, person):
    old = start_table(cast.four[:2], "pasur", 4, {"match_target_points": 21}, turn_seconds=30)
    assert person(cast.ava, old).post("rematch").status_code == 409
    play_match(old)
    assert person(cast.omid, old).post("rematch").status_code == 403
    urls = {person(user, old).does("rematch")["HX-Redirect"] for user in (cast.ava, cast.babak)}
    new = Table.objects.get(previous=old)
    assert urls == {f"/t/{new.code}/"}
    assert (new.game, new.options, new.turn_seconds) == ("pasur", old.options, 30)
    assert now_at(new).people == now_at(old).people
    assert now_at(new).empty_seats == []


def test_the_host_changes_game_between_matches_and_nothing_is_carried_over(cast, person):
    old = start_table([cast.ava], options={"match_target_points": 1, "hand_target_tricks": 2})
    play_match(old)
    person(cast.ava, old).does("rematch", lobby="true")
    new = Table.objects.get(previous=old)
    person(cast.babak, new).does("sit", seat=3)
    assert person(cast.babak, new).post("setup", game="pasur").status_code == 403
    person(cast.ava, new).does("setup", game="pasur", players=2)
    person(cast.ava, new).does("start")
    now = now_at(new)
    assert now.people == {0: cast.ava.pk, 1: cast.babak.pk}
    assert (now.hand.game, now.hand.number, now.table.score) == ("pasur", 1, [0, 0])
    assert now.hand.options == {"match_target_points": 62, "sur_points": 5, "surs_cancel": True}
    assert person(cast.ava, new).post("setup", game="hokm").status_code == 409


def test_a_table_does_not_shrink_below_its_company(cast, person):
    table = open_table(cast.four[:3])
    assert "3 people are seated" in errors_in(person(cast.ava, table).post("setup", players=2))
    assert now_at(table).table.players == 4


def test_the_lobby_shows_everyone_the_variants_in_force(cast, person):
    table = open_table([cast.ava], options={"baam": True})
    changed = person(cast.omid, table).sees().select("#terms .changed")
    assert [rule.dt.contents[0] for rule in changed] == ["Baam"]


def test_a_rematch_keeps_out_whom_the_host_removed_and_can_be_asked_for_again(cast, person):
    old = open_table(cast.four[:2], options={"match_target_points": 1, "hand_target_tricks": 2})
    ava = person(cast.ava, old)
    ava.does("remove", seat=1)
    ava.does("start")
    play_match(old)
    ava.does("rematch", lobby="true")
    closed = Table.objects.get(previous=old)
    assert person(cast.babak, closed).post("sit").status_code == 403
    person(cast.ava, closed).does("close")
    assert closed.code not in ava.get().text
    assert closed.code not in ava.does("rematch")["HX-Redirect"]
