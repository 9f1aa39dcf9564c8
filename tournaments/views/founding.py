"""Making a tournament, and changing it before it starts."""

from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from circles.models import Circle, Member
from circles.services import editing as circles
from games.forms import SetupForm
from games.services.refusals import Refused
from games.services.tables import Setup
from games.views.decorators import user_id_of
from games.views.hosting import choose_setup
from tournaments.forms import PlanForm
from tournaments.models import Tournament
from tournaments.presenters import words
from tournaments.services import founding
from tournaments.services.editing import require_organiser, require_stage
from tournaments.services.founding import Plan
from tournaments.views.decorators import action, for_anybody


@login_required
def new(request: HttpRequest) -> HttpResponse:
    user_id = user_id_of(request)
    code = (request.POST or request.GET).get("circle", "").strip()

    def found(plan: Plan, setup: Setup) -> str:
        circle = circles.find(code, user_id) if code else None
        return founding.found(user_id, plan, setup, circle).get_absolute_url()

    mine = Circle.objects.filter(
        pk__in=Member.objects.current().filter(user=user_id).values("circle")
    )
    return _choose(request, found, None, circles=mine.order_by("pk"), chosen_circle=code.lower())


@for_anybody
def change(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    require_organiser(tournament, request.user.pk)
    require_stage(tournament, Tournament.Stage.ENTRY)

    def save(plan: Plan, setup: Setup) -> str:
        founding.change(tournament.pk, user_id_of(request), plan, setup)
        return tournament.get_absolute_url()

    return _choose(request, save, tournament, circles=[])


@action
def call_off(request: HttpRequest, tournament: Tournament, user_id: int) -> str:
    founding.call_off(tournament.pk, user_id)
    return reverse("home")


def _choose(
    request: HttpRequest,
    save: Callable[[Plan, Setup], str],
    present: Tournament | None,
    **more: object,
) -> HttpResponse:
    if request.method == "POST":
        planning = PlanForm(request.POST)
    else:
        planning = PlanForm.showing(present) if present else PlanForm()

    def save_both(setup: Setup) -> str:
        if not planning.is_valid():
            raise Refused
        return save(planning.plan, setup)

    more |= {
        "planning": planning,
        "said": words,
        "two_sides": True,
        "usual_timer": founding.USUAL_TURN_SECONDS,
    }
    setup = present.setup if present else None
    return choose_setup(request, save_both, setup, SetupForm, "tournaments/new.html", **more)
