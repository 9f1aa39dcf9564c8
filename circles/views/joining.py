"""What somebody who is not a member gets of a circle."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from circles.models import Circle
from circles.services import membership
from circles.services.editing import find
from games.services.refusals import Refused
from games.views.decorators import refuse, user_id_of


def invitation(request: HttpRequest, circle: Circle) -> HttpResponse:
    return render(request, "circles/invitation.html", {"name": circle.name})


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    try:
        user_id = user_id_of(request)
        return redirect(membership.join(find(code, user_id), user_id).circle)
    except Refused as refusal:
        return refuse(request, refusal)
