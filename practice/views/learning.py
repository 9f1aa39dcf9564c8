"""The page that offers all three ways to practise, and the first lesson."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.models import Hand, Table
from games.presenters.faces import FACES
from games.rules.chance import Chance
from games.rules.match import opening_terms
from games.rules.registry import GAMES
from games.services import practice
from games.services.refusals import NoSuchTable
from games.views.decorators import once, user_id_of
from games.views.history.decorators import private
from practice.presenters import overview
from practice.services import puzzles


@require_safe
@private
def hub(request: HttpRequest) -> HttpResponse:
    answers = puzzles.answers_of(request.user.pk)
    context = {
        "today": overview.today(request.user.pk),
        "progress": lambda game: overview.progress(overview.keys_of(game), answers),
        "lessons": [face for face in FACES.values() if face.lesson_deal],
    }
    return render(request, "practice/hub.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@private
def lesson(request: HttpRequest, game: str) -> HttpResponse:
    if game not in FACES or not FACES[game].lesson_deal:
        raise NoSuchTable(_("That game has no lesson."))
    if request.method != "POST":
        return render(request, "practice/lesson.html", {"face": FACES[game]})
    user_id, rules = user_id_of(request), GAMES[game]
    players = rules.player_counts[0]
    terms = opening_terms(players, rules.options_type.parse({}, players), first=0)
    hand = Hand.unsaved(game, terms, rules.shuffle(players, Chance(FACES[game].lesson_deal)))

    def open_table() -> str:
        how = {"bot_level": "casual", "came_from": request.path}
        return practice.open_at(
            user_id, 0, hand, (), kind=Table.Practice.LESSON, **how
        ).get_absolute_url()

    return redirect(once(request, open_table))
