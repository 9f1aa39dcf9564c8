"""The puzzles that ship, the command that mines more, and one's own mistakes."""

import io
import re
from collections import Counter

import pytest
from django.core.management import CommandError, call_command

from games.bots.coach import coach_for, puzzles
from games.models import Move, Table
from games.presenters.faces import FACES
from practice.models import Search
from practice.services.daily import DAILY_GAMES
from tests.history.pages import browsing, words_of
from tests.support.tables import now_at, play_hand, start_table

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def opened(client, address):
    """The puzzle that an address leads to, and its page's path."""
    path = client.get(address).url.partition("?")[0]
    _root, _puzzles, game, key, _end = path.split("/")
    return puzzles.from_line(game, puzzles.shipped(game)[key]), path


def wrong_move(puzzle):
    return next(str(move) for move in puzzle.view.legal if str(move) not in puzzle.answers)


@pytest.mark.parametrize("game", DAILY_GAMES)
def test_each_shipped_puzzle_has_a_legal_answer_among_several_and_the_theme_that_fits_it(game):
    lines = puzzles.shipped(game).values()
    for line in lines:
        puzzle = puzzles.from_line(game, line)
        answer = puzzle.state.parse_move(line["answer"])
        assert answer in puzzle.view.legal and len(puzzle.view.legal) > 2
        assert coach_for(game).theme(puzzle.view, answer) == line["theme"]
    themes = Counter(line["theme"] for line in lines)
    assert themes.keys() == FACES[game].themes.keys() and min(themes.values()) >= 10
    assert {line["difficulty"] for line in lines} == set(puzzles.DIFFICULTIES)


@pytest.mark.parametrize("game", DAILY_GAMES)
def test_a_puzzles_page_holds_no_card_that_its_solver_has_not_seen(cast, game):
    client = browsing(cast.ava)
    for key, line in list(puzzles.shipped(game).items())[::6]:
        puzzle, page = puzzles.from_line(game, line), client.get(f"/puzzles/{game}/{key}/").text
        named = set(re.findall(r"""["# ]([2-9TJQKA][SHDC])(?=[" ])""", page))
        assert set(puzzle.view.cards) <= named <= puzzle.view.seen
        chips = re.findall(r'data-suit="(.)"><b aria-hidden="true">(\w+)', page)
        assert {rank.replace("10", "T") + suit for suit, rank in chips} <= puzzle.view.seen


def test_a_right_answer_is_explained_and_the_next_puzzle_keeps_to_the_kind(warm, cast):
    client, kind = browsing(cast.ava), "/puzzles/hokm/next/?theme=leading&difficulty=medium"
    puzzle, path = opened(client, kind)
    assert (puzzle.theme, puzzle.difficulty) == ("leading", "medium")
    assert "../next/?theme=leading&amp;difficulty=medium" in client.get(kind, follow=True).text
    told = words_of(client.post(f"{path}answer/", {"move": puzzle.answers[0].lower()}).text)
    assert told.startswith("Right: ") and re.search(r"\w\.", told)
    assert opened(client, kind)[1] != path
    client.post(f"{path}answer/", {"move": wrong_move(puzzle)})
    assert "Solved: 1 of" in words_of(client.get("/puzzles/hokm/").text)


def test_a_wrong_answer_does_not_tell_the_right_one_and_the_puzzle_comes_back_last(cast):
    client, kind = browsing(cast.ava), "/puzzles/shelem/next/?theme=leading&difficulty=hard"
    missed, missed_path = opened(client, kind)
    told = client.post(f"{missed_path}answer/", {"move": wrong_move(missed)}).text
    assert "better move" in told and "data-best" not in told
    for move in ("", missed.answers[0]):
        retry = client.post(f"{missed_path}answer/", {"move": move, "retry": "on"})
        assert f'data-best="{missed.answers[0]}"' in retry.text
    order = []
    while client.get(kind).url != "/puzzles/shelem/":
        puzzle, path = opened(client, kind)
        client.post(f"{path}answer/", {"move": puzzle.answers[0]})
        order.append(path)
    assert len(order) > 1 and order.index(missed_path) == len(order) - 1


def test_a_move_against_the_rules_is_refused_in_words_and_costs_nothing(cast):
    client = browsing(cast.ava)
    puzzle, path = opened(client, "/puzzles/hokm/next/?theme=following")
    unheld = next(card for card in puzzle.deck if card not in puzzle.view.cards)
    for move in (f"play {unheld}", "<b>", "trump S"):
        assert client.post(f"{path}answer/", {"move": move}, headers=HTMX).status_code == 422
    assert not cast.ava.puzzle_answers.exists()
    assert browsing().post(f"{path}answer/").status_code == 403
    for wrong in (
        "/puzzles/poker/",
        "/puzzles/hokm/0000/",
        "/puzzles/mine/1-1/",
        "/puzzles/poker/next/",
    ):
        assert client.get(wrong).status_code == 404


def test_a_puzzle_can_be_played_out(cast):
    client = browsing(cast.ava)
    puzzle, path = opened(client, "/puzzles/pasur/next/")
    table = Table.objects.get(code=client.post(f"{path}play/").url.split("/")[2])
    now = now_at(table)
    assert now.state == puzzle.state and now.seat_of(cast.ava.pk) == now.to_act


def test_my_own_mistakes_are_mine_alone_and_none_is_a_stand_ins(warm, cast):
    for secret in range(3):
        play_hand(start_table([cast.ava], "pasur", 2, secret=secret), seed=secret)
    Move.objects.filter(hand__table=Table.objects.order_by("pk").first()).update(bot_level="casual")
    client = browsing(cast.ava)
    assert (
        "Look for my mistakes" in client.get("/puzzles/mine/").text and not Search.objects.exists()
    )
    while "Hands to go" in client.post("/puzzles/mine/search/", headers=HTMX).text:
        pass
    stood_in, *own = Search.objects.order_by("pk")
    assert not stood_in.mistakes and len(own) == 2

    path = client.get("/puzzles/mine/next/").url
    search, number = re.search(r"(\d+)-(\d+)", path).groups()
    search = Search.objects.get(pk=search)
    played = search.participant.hand.moves.get(number=number)
    assert played.seat == 0 and client.get(path).status_code == 200
    assert "better move" in client.post(f"{path}answer/", {"move": played.text}).text
    assert "Right:" in client.post(f"{path}answer/", {"move": search.mistakes[number][-1]}).text
    assert "Solved" in client.get("/puzzles/mine/").text
    assert browsing(cast.babak).get(path).status_code == 404


def test_the_command_adds_puzzles_to_a_file_and_none_twice(tmp_path):
    path = tmp_path / "more.jsonl"
    arguments = ["puzzles", "hokm", "--theme", "naming_trump", "--hands", "40", "--out", path]
    for each in (1, 2):
        call_command(*arguments, "--each", each, stdout=io.StringIO())
    assert len(path.read_text().splitlines()) == len(lines := puzzles.read(path)) == 2
    assert all(line["answer"].startswith("trump") for line in lines.values())
    with pytest.raises(CommandError, match="no theme 'surs'"):
        call_command("puzzles", "hokm", "--theme", "surs")
    path.write_text("a shopping list")
    with pytest.raises(CommandError, match="not a file of puzzles"):
        call_command(*arguments)
