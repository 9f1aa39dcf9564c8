"""The members' page, and what members and keepers do there."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from circles import forms
from circles.models import Circle, Member
from circles.presenters.door import read_door
from circles.presenters.members import rows
from circles.presenters.people import everybody_in, people
from circles.services import answers, circles, keepers, membership
from circles.views.decorators import for_members, member_action
from games.views.decorators import cleaned, is_htmx


@require_safe
@for_members
def page(request: HttpRequest, member: Member) -> HttpResponse:
    door, members = read_door(member.circle_id), everybody_in(member.circle_id)
    named = people(members)
    context = {
        "circle": member.circle,
        "me": member,
        "door": door,
        "members": members,
        "people": named,
        "rows": rows(member, members, named),
        "naming": forms.NameForm(initial={"name": member.circle.name}),
        "adding": forms.RelativeForm(),
    }
    return render(request, "circles/members.html", context)


@member_action
def answer(request: HttpRequest, member: Member, request_id: int) -> str | None:
    data = cleaned(forms.AnswerForm, request)
    if data["agree"]:
        answers.agree(member, request_id, data["place"])
    else:
        answers.decline(member, request_id)
    return None if is_htmx(request) else members_page(member.circle)


@member_action
def claim(request: HttpRequest, member: Member, member_id: int) -> str:
    answers.claim(member, member_id)
    return members_page(member.circle)


@member_action
def set_keeper(request: HttpRequest, member: Member, member_id: int) -> str:
    keepers.set_keeper(member, member_id, cleaned(forms.KeeperForm, request)["keeper"])
    return members_page(member.circle)


@member_action
def remove(request: HttpRequest, member: Member, member_id: int) -> str:
    membership.remove(member, member_id)
    messages.success(
        request, _("They are removed. If they might come back under a new name, replace the link.")
    )
    return members_page(member.circle)


@member_action
def leave(request: HttpRequest, member: Member) -> str:
    membership.leave(member)
    messages.success(request, _("You have left the circle."))
    return "/"


@member_action
def change(request: HttpRequest, member: Member) -> str:
    data = cleaned(forms.SettingsForm, request)
    circles.change(member, data["name"], data["asks_to_join"])
    messages.success(request, _("The circle’s settings are saved."))
    return members_page(member.circle)


@member_action
def replace_link(request: HttpRequest, member: Member) -> str:
    assert request.resolver_match
    circle = circles.replace_link(member, request.resolver_match.kwargs["code"])
    messages.success(request, _("The circle has a new link. Pin it in your group’s chat."))
    return members_page(circle)


@member_action
def delete(request: HttpRequest, member: Member) -> str:
    circles.delete(member, request.POST.get("name", ""))
    messages.success(request, _("The circle is deleted."))
    return "/"


def members_page(circle: Circle) -> str:
    return reverse("circles:members", args=[circle.code])
