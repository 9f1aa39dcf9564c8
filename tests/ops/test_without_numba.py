"""Without numba, all works with `casual` or says why not. `tools.smoke` really uninstalls it."""

import re
import sys
import threading

import pytest
from django.core.management import CommandError, call_command

from games import bots
from games.bots import warming
from games.bots.coach import puzzles
from games.models import Move, Table
from games.rules import compiler
from hokm_site.server import supervisor
from practice.models import Day
from tests.history.pages import browsing
from tests.support.tables import now_at, play_hand, play_until, start_table
from tests.tournaments.events import Event

pytestmark = pytest.mark.django_db(transaction=True)
WHY = "lacks numba"


@pytest.fixture(autouse=True)
def _no_numba(monkeypatch):
    """Other tests may have loaded the bots, so whatever needs numba is made to fail on import."""
    monkeypatch.setattr(compiler, "_is_available", False)
    monkeypatch.setattr(warming, "_warm", threading.Event())
    for name in ("numba", "games.bots.search", "games.bots.engine", "games.bots.kernel.compiling"):
        monkeypatch.setitem(sys.modules, name, None)
    monkeypatch.delattr(bots, "search", raising=False)


def test_serve_says_so_as_it_starts(settings, monkeypatch, capsys):
    monkeypatch.setattr(supervisor, "supervise", lambda listener, count: listener.close())
    monkeypatch.setenv("HOKM_ALLOWED_HOSTS", "")
    settings.ALLOWED_HOSTS, settings.REDIS_URL = [], "redis://unused"
    call_command("serve", port=0, workers=2)
    assert "Every bot plays as `casual`" in capsys.readouterr().out


@pytest.mark.parametrize("path", ["/", "/tables/new/", "/tournaments/new/", "/circles/new/"])
def test_where_a_level_is_chosen_the_page_says_why_there_is_one(cast, path):
    assert WHY in browsing(cast.ava).get(path).text


@pytest.mark.parametrize(("game", "players"), [("hokm", 4), ("pasur", 2), ("shelem", 4)])
def test_casual_plays_and_hints_and_the_experts_work_is_refused(cast, game, players):
    table = start_table([cast.ava], game, players, bot_level="expert", first=0, hints=True)
    client, path = browsing(cast.ava), table.get_absolute_url()
    assert now_at(table).seats[1].bot_level == "casual"
    play_until(table, lambda now: now.to_act == 0)
    hint = client.post(f"{path}hint/", {"version": now_at(table).table.version}).json()
    assert hint["move"] and hint["reason"]
    play_hand(table)
    assert set(Move.objects.values_list("bot_level", flat=True)) == {"", "casual"}

    for page in ("hands/", "hands/1/"):
        shown = client.get(path + page).text
        assert WHY in shown and not re.search("(review|chances|accuracy)/", shown)
    for work in ("1/review/", "1/chances/", "accuracy/"):
        refusal = client.get(f"{path}hands/{work}")
        assert (refusal.status_code, WHY in refusal.text) == (409, True)
    for shown in (client.get("/puzzles/mine/"), client.post("/puzzles/mine/search/")):
        assert WHY in shown.text and "hx-post" not in shown.text


@pytest.mark.parametrize("game", ["hokm", "pasur", "shelem"])
def test_lessons_and_puzzles_work_and_the_daily_deal_says_why_not(cast, game):
    client, puzzle = browsing(cast.ava), f"/puzzles/{game}/{next(iter(puzzles.shipped(game)))}/"
    assert client.get(puzzle).status_code == client.post(f"{puzzle}answer/").status_code == 200
    for path in (f"{puzzle}play/", f"/lessons/{game}/"):
        assert client.post(path, follow=True).status_code == 200
    assert set(Table.objects.values_list("bot_level", flat=True)) == {"casual"}

    day = client.get(f"/daily/{game}/").url
    assert WHY in client.get(day).text and 'action="play/"' not in client.get(day).text
    refusal = client.post(f"{day}play/")
    assert (refusal.status_code, WHY in refusal.text) == (409, True)
    assert not Day.objects.exists()


def test_a_duplicate_tournament_ends_and_says_why_the_expert_has_not_played():
    event = Event(4, system="duplicate", rounds=1, hands=1).start()
    event.play_round()
    assert WHY in event.get("deals/1/1/", event.people[0])


@pytest.mark.parametrize(
    "command",
    [
        ["advise", "--bot", "strong"],
        ["arena", "casual", "expert"],
        ["arena", "policy", "random"],
        ["puzzles", "hokm"],
    ],
)
def test_a_command_that_needs_the_search_names_what_is_missing(command):
    with pytest.raises(CommandError, match="numba"):
        call_command(*command)


def test_casual_still_plays_in_the_arena(capsys):
    call_command("arena", "casual", "random", deals=2, matches=0, workers=1)
    assert "Hands won" in capsys.readouterr().out


def test_a_numba_that_does_not_load_counts_as_none(monkeypatch, caplog):
    monkeypatch.setattr(compiler, "_is_available", True)
    warming.warm_up()
    assert not compiler.is_available() and not warming.is_warm()
    assert "numba does not load" in caplog.text
