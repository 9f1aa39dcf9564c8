"""Choosing a puzzle, and solving it."""

from functools import partial
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from common import ratelimits
from games import bots
from games.bots import coach
from games.bots.coach.puzzles import Puzzle
from games.bots.levels import DEFAULT_LEVEL
from games.models import Hand, Table
from games.presenters import advice
from games.presenters.faces import FACES
from games.presenters.frames import render_table
from games.rules.errors import RuleError
from games.rules.moves import Move
from games.services import practice
from games.services.refusals import NoSuchTable, Refused
from games.views.decorators import once, refuse, user_id_of
from games.views.history import thinking
from games.views.history.decorators import private, user_of
from practice.presenters import overview
from practice.presenters.puzzles import DIFFICULTIES, table_of
from practice.services import puzzles
from practice.services.daily import DAILY_GAMES


@require_safe
@private
def listed(request: HttpRequest, collection: str) -> HttpResponse:
    _require_game(collection)
    answers = puzzles.answers_of(request.user.pk)
    context = {
        "face": FACES[collection],
        "faces": [FACES[game] for game in DAILY_GAMES],
        "difficulties": DIFFICULTIES,
        "progress": lambda *kind: overview.progress(overview.keys_of(collection, *kind), answers),
    }
    return render(request, "practice/puzzles.html", context)


@require_safe
@login_required
@private
def mine(request: HttpRequest) -> HttpResponse:
    return render(request, "practice/mistakes.html", _mistakes(user_id_of(request)))


@require_POST
@private
def search(request: HttpRequest) -> HttpResponse:
    """Each request searches one more hand, and the page asks again until none is left."""
    user_id = user_id_of(request)
    if participant := puzzles.unsearched(user_id).first():
        thinking.in_turn(
            partial(puzzles.search_for_mistakes, participant), ratelimits.ANALYSES, user_id
        )
    return render(
        request, "practice/mistake_list.html", _mistakes(user_id) | {"is_searching": True}
    )


@require_safe
@login_required
@private
def next_puzzle(request: HttpRequest, collection: str) -> HttpResponse:
    user_id, kind = user_id_of(request), _kind(request)
    if collection == puzzles.MINE:
        keys = [mistake.key for mistake in puzzles.mistakes_of(user_id)]
    else:
        _require_game(collection)
        keys = overview.keys_of(collection, **kind)
    if key := puzzles.next_of(keys, user_id):
        return redirect(f"/puzzles/{collection}/{key}/?{urlencode(kind)}".rstrip("?"))
    if keys:
        messages.success(request, _("You have solved all of those."))
    else:
        messages.info(request, _("There are no such puzzles."))
    return redirect(f"/puzzles/{collection}/")


@require_safe
@login_required
@ensure_csrf_cookie
@private
def page(request: HttpRequest, collection: str, key: str) -> HttpResponse:
    puzzle = puzzles.find(collection, key, user_id_of(request))
    table = table_of(puzzle, user_of(request))
    context = {
        "t": table,
        "view": table.view,
        "frame": render_table(table),
        "theme": table.face.themes.get(puzzle.theme) or _("My own mistakes"),
        "difficulty": DIFFICULTIES.get(puzzle.difficulty),
        "following": f"../next/?{urlencode(_kind(request))}",
    }
    return render(request, "practice/puzzle.html", context)


@require_POST
def answer(request: HttpRequest, collection: str, key: str) -> HttpResponse:
    """With no `move` the solver gives up. Only a first try, which has no `retry`, is noted."""
    try:
        user_id = user_id_of(request)
        puzzle = puzzles.find(collection, key, user_id)
        move = _legal_move(puzzle, request.POST["move"]) if request.POST.get("move") else None
    except (Refused, RuleError) as error:
        return refuse(request, error)
    is_right = str(move) in puzzle.answers
    if "retry" not in request.POST:
        puzzles.note_answer(user_id, key, is_right=is_right)
    context: dict[str, object] = {"face": FACES[puzzle.game], "move": move, "is_right": is_right}
    if is_right or move is None:
        best = move or puzzle.state.parse_move(puzzle.answers[0])
        context |= {"move": best, "reasons": _reasons(puzzle, best, user_id)}
    return render(request, "practice/verdict.html", context)


@require_POST
@private
def play_on(request: HttpRequest, collection: str, key: str) -> HttpResponse:
    user_id = user_id_of(request)
    puzzle = puzzles.find(collection, key, user_id)
    hand, seat = Hand.unsaved(puzzle.game, puzzle.terms, puzzle.deck), puzzle.view.seat or 0

    def open_table() -> str:
        how = {"bot_level": DEFAULT_LEVEL, "came_from": f"/puzzles/{collection}/"}
        return practice.open_at(
            user_id, seat, hand, puzzle.moves, kind=Table.Practice.AGAIN, **how
        ).get_absolute_url()

    return redirect(once(request, open_table))


def _require_game(collection: str) -> None:
    if collection not in DAILY_GAMES:
        raise NoSuchTable(_("That game has no puzzles."))


def _kind(request: HttpRequest) -> dict[str, str]:
    return {name: request.GET[name] for name in ("theme", "difficulty") if request.GET.get(name)}


def _mistakes(user_id: int) -> dict[str, object]:
    return {
        "mistakes": puzzles.mistakes_of(user_id),
        "answers": puzzles.answers_of(user_id),
        "unsearched": puzzles.unsearched(user_id).count(),
        "latest": puzzles.LATEST_HANDS,
        "faces": FACES,
    }


def _legal_move(puzzle: Puzzle, text: str) -> Move:
    move = puzzle.state.parse_move(text)
    puzzle.state.apply(puzzle.view.seat or 0, move)
    return move


def _reasons(puzzle: Puzzle, best: Move, user_id: int) -> list[str]:
    """The simple reason, if there is one, and then how the move compares with the next best."""
    reasons = [coach.simple_reason(puzzle.view, best)]
    if bots.is_warm() and ratelimits.HINTS.spend(user_id):
        from games.bots.coach import weighing

        compared = weighing.compare(puzzle.view, best, rival=None)
        # The answer was confirmed on far more guesses, so a doubt from these few is only noise.
        if compared.kind in ("chances", "more_points"):
            reasons.append(compared)
    told = [advice.sentence(FACES[puzzle.game], reason) for reason in reasons if reason]
    return told or [_("Over many ways that the unseen cards could lie, it comes out clearly best.")]
