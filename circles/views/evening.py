"""The circle's live page, and what members do there."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from markupsafe import Markup

from circles import forms
from circles.models import Member
from circles.presenters.people import everybody_in, people
from circles.services import chat, evenings
from circles.services.editing import find
from circles.views import joining
from circles.views.decorators import for_members, member_action
from games.models.chat import LONGEST_CHAT_LINE
from games.services import venues
from games.services.refusals import Refused
from games.views.decorators import cleaned, refuse


@require_safe
@never_cache
@ensure_csrf_cookie
def page(request: HttpRequest, code: str) -> HttpResponse:
    user_id = request.user.pk
    try:
        circle = find(code, user_id)
        live = venues.page(circle.pk)
    except Refused as refusal:
        return refuse(request, refusal)
    if user_id is None or not live.admits(user_id):
        return joining.invitation(request, circle)
    if code != circle.code:
        return redirect(circle)
    context = {
        "circle": circle,
        "frame": Markup(live.render(user_id)),
        "longest_line": LONGEST_CHAT_LINE,
    }
    return render(request, "circles/evening.html", context)


@require_safe
@for_members
def frame(request: HttpRequest, member: Member) -> HttpResponse:
    live = venues.page(member.circle_id)
    if member.user_id is None or not live.admits(member.user_id):
        return HttpResponse(status=403)
    return HttpResponse(live.render(member.user_id))


@member_action
def seat(request: HttpRequest, member: Member) -> None:
    data = cleaned(forms.SeatingForm, request)
    evenings.seat_everybody(member, data["saved"], data["seatings"])


@member_action
def rest(request: HttpRequest, member: Member) -> None:
    evenings.rest(member, cleaned(forms.RestForm, request)["resting"])


@member_action
def choose_partner(request: HttpRequest, member: Member) -> None:
    data = cleaned(forms.PartnerForm, request)
    evenings.choose_partner(member, data["partner"], data["member"])


@member_action
def stop_table(request: HttpRequest, member: Member) -> None:
    evenings.stop_table(member, request.POST.get("table", ""))


@member_action
def say(request: HttpRequest, member: Member) -> None:
    chat.say(member, request.POST.get("text", ""))


@require_safe
@for_members
def earlier_lines(request: HttpRequest, member: Member) -> HttpResponse:
    form = forms.EarlierLinesForm(request.GET)
    before = form.cleaned_data["before"] if form.is_valid() else None
    lines, has_earlier = chat.lines_before(member.circle_id, before)
    context = {
        "circle": member.circle,
        "me": member,
        "people": people(everybody_in(member.circle_id)),
        "lines": lines,
        "has_earlier": has_earlier,
    }
    return render(request, "circles/chat.html", context)
