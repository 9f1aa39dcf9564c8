"""A page says only what is so, and offers only what the server will allow."""

import pytest
from bs4 import BeautifulSoup

from games.models import Table
from tests.support.tables import connect, now_at, open_table, start_table


def test_whoever_is_kept_out_of_a_match_is_told_their_own_reason(cast, person, wait):
    table = start_table(cast.four[:3], first=0, spectators=True)
    ava = person(cast.ava, table)
    connect(table, cast.darya)
    person(cast.cyrus, table).does("quit")
    wait(60)
    ava.does("offer", seat=1)
    ava.does("allow", spectators="off")
    for user, reason in [
        (cast.babak, "You were away, so your seat was opened to a newcomer."),
        (cast.cyrus, "You left this match."),
        (cast.darya, "The host has turned spectators off."),
        (cast.omid, "The match is under way."),
    ]:
        assert reason in person(user, table).get().text


@pytest.mark.parametrize(
    ("people", "warning", "status"),
    [(1, "the table will close", "closed"), (2, "A bot will take your seat", "playing")],
)
def test_leave_warns_of_what_it_then_does(cast, person, people, warning, status):
    table = start_table(cast.four[:people], first=0)
    ava = person(cast.ava, table)
    assert warning in ava.sees("sheet/").select_one('[hx-post="quit/"]')["hx-confirm"]
    ava.does("quit")
    assert now_at(table).table.status == status


@pytest.mark.parametrize("seconds", [0, 60])
@pytest.mark.parametrize("viewer", [0, 2])
@pytest.mark.parametrize("action", ["offer", "bot"])
@pytest.mark.parametrize("seat", [1, 3])
def test_a_seat_is_offered_exactly_when_it_can_be_had(
    cast, person, wait, seconds, viewer, action, seat
):
    table = start_table(cast.four, first=1)
    for user in cast.four[:3]:
        connect(table, user)
    wait(seconds)
    player = person(cast.four[viewer], table)
    buttons = player.sees("sheet/").select(f'#sheet-seat-{seat} [hx-post="{action}/"]')
    assert bool(buttons) == (player.post(action, seat=seat).status_code == 204)


def test_after_a_minute_the_table_itself_offers_a_bot_for_an_idle_player(cast, person, wait):
    table = start_table(cast.four, first=1)
    for user in cast.four:
        connect(table, user)

    def offered_to(user):
        return [button.text for button in person(user, table).sees().select("#dock button")]

    wait(59)
    assert offered_to(cast.cyrus) == []
    wait(1)
    assert offered_to(cast.cyrus) == ["Let a bot play for بابک"]
    assert "Let a bot" not in "".join(offered_to(cast.babak))


def test_the_frame_carries_the_title_of_the_game_as_it_is_now(cast, person):
    ava = person(cast.ava, open_table([cast.ava]))
    ava.does("setup", game="pasur", players=2)
    assert ava.sees("frame/").select_one("#table")["data-title"] == "Pasur for 2"


def test_games_against_bots_block_nothing_and_close_together(cast, client):
    client.force_login(cast.ava)
    with_friends = start_table(cast.four)
    for _ in range(25):
        assert client.post("/tables/quick/", {"game": "hokm"}).status_code == 302
    assert client.post("/tables/new/").status_code == 302
    home = BeautifulSoup(client.get("/").text, "html.parser")
    assert home.text.index("Play now") < home.text.index("My games against bots")
    close_all = home.find("button", string="Close all")
    client.post("/tables/close/", {"code": [close_all["value"], with_friends.code]})
    unfinished = Table.objects.filter(status__in=Table.UNFINISHED)
    assert (unfinished.count(), with_friends in unfinished) == (2, True)


def test_nobody_closes_another_persons_game_against_bots(cast, client):
    table = start_table([cast.ava])
    client.force_login(cast.babak)
    client.post("/tables/close/", {"code": table.code})
    assert now_at(table).table.status == "playing"
