"""Choosing a game: for a new circle, to save, or for one table."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from circles import forms
from circles.models import Member
from circles.presenters import words
from circles.services import evenings, membership, saved_games
from circles.services.editing import require_keeper
from circles.views.decorators import for_members, member_action
from games.forms import SetupForm
from games.presenters.faces import FACES
from games.services.refusals import Refused
from games.services.tables import Setup
from games.views.decorators import cleaned, user_id_of
from games.views.hosting import choose_setup


@login_required
def new_circle(request: HttpRequest) -> HttpResponse:
    naming = forms.NameForm(request.POST if request.method == "POST" else None)

    def start(setup: Setup) -> str:
        if not naming.is_valid():
            raise Refused
        name = naming.cleaned_data["name"]
        return membership.start_circle(user_id_of(request), name, setup).get_absolute_url()

    return choose_setup(request, start, template="circles/new.html", naming=naming)


@for_members
def new_table(request: HttpRequest, member: Member) -> HttpResponse:
    saved = [game.setup for game in member.circle.games.all()]

    def read(posted: Mapping[str, Any]) -> SetupForm:
        given = {name: posted[name] for name in posted if posted[name].strip()}
        game = SetupForm(given).rules if "game" in given else saved[0].game
        usual = next((setup for setup in saved if setup.game is game), saved[0])
        return SetupForm.showing(usual, given | {"game": given.get("game", game.name).lower()})

    def host(setup: Setup) -> str:
        return evenings.host_table(member, setup).get_absolute_url()

    return choose_setup(
        request, host, saved[0], read, "circles/new_table.html", circle=member.circle
    )


@require_safe
@for_members
def customs(request: HttpRequest, member: Member) -> HttpResponse:
    context = {
        "circle": member.circle,
        "me": member,
        "games": member.circle.games.all(),
        "faces": FACES,
        "customs": words,
    }
    return render(request, "circles/games.html", context)


@member_action
def set_customs(request: HttpRequest, member: Member) -> str:
    saved_games.set_customs(member, **cleaned(forms.CustomsForm, request))
    return member.circle.get_absolute_url()


@for_members
def save_game(request: HttpRequest, member: Member, saved_id: int | None = None) -> HttpResponse:
    require_keeper(member)
    present = saved_games.find(member.circle, saved_id).setup if saved_id else None

    def save(setup: Setup) -> str:
        saved_games.save(member, setup, saved_id)
        return _games_page(member)

    return choose_setup(request, save, present, template="circles/game.html", circle=member.circle)


@member_action
def remove_game(request: HttpRequest, member: Member, saved_id: int) -> str:
    saved_games.remove(member, saved_id)
    return _games_page(member)


def _games_page(member: Member) -> str:
    return reverse("circles:games", args=[member.circle.code])
