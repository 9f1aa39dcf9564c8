"""The pages that teach the games."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from games.presenters.face import HouseRule
from games.presenters.faces import FACES
from games.rules.registry import GAMES


def guide(request: HttpRequest, game: str | None = None) -> HttpResponse:
    if game is not None and game not in FACES:
        raise Http404
    context = {
        "faces": FACES.values(),
        "only": FACES.get(game or ""),
        "usual_rules": {name: _usual_rules(name) for name in FACES},
    }
    return render(request, "guide/page.html", context)


def _usual_rules(game: str) -> list[HouseRule]:
    rules = GAMES[game]
    return FACES[game].house_rules(rules.options_type.parse({}, rules.player_counts[0]))


urlpatterns = [path("", guide, name="guide"), path("<slug:game>/", guide, name="guide")]
