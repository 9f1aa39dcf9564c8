"""The public statistics, for programs and for people."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.presenters.faces import FACES
from games.presenters.stats import bars, figure, mean
from games.services.stats.reading import GameSummary, telemetry


@require_safe
def stats_json(request: HttpRequest) -> HttpResponse:
    return JsonResponse(telemetry())


@require_safe
def stats_page(request: HttpRequest) -> HttpResponse:
    games = [_shown(game) for game in telemetry()["games"]]
    return render(request, "stats.html", {"games": games, "figure": figure})


def _shown(game: GameSummary) -> dict[str, Any]:
    face, length = FACES[game["game"]], game["length"]
    outcomes = bars((face.outcome_name(name), count) for name, count in game["outcomes"].items())
    return {
        **game,
        "title": face.title,
        "tiles": {
            _("Matches started"): figure(game["started"]),
            _("Hands played"): figure(game["hands"]),
            _("Hands a match"): mean(length["hands_in_finished_matches"], game["finished"]),
            _("Moves a hand"): mean(length["moves_in_hands"], game["hands"]),
        },
        "plots": {
            # A game with one kind of ending has nothing to compare.
            _("How hands ended"): outcomes if len(outcomes) > 1 else [],
            _("Who took the seats"): bars(
                [(_("People"), game["people"]), (_("Bots"), game["bots"])]
            ),
        },
    }


urlpatterns = [
    path("stats/", stats_page, name="stats"),
    path("stats.json", stats_json, name="stats_json"),
]
