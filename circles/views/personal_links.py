"""Making a personal link, revoking it, and coming in by it."""

import secrets
from collections.abc import Callable

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.guests import guest_of, wants_guest_brought
from accounts.views.links import offer_login, qr_code, secret_address
from circles import forms
from circles.models import Member
from circles.services import personal_links
from circles.views.decorators import for_members, member_action
from circles.views.members import members_page
from common.links import public_url
from games.services.refusals import Conflict, NoSuchTable
from games.views.decorators import cleaned, once, refuse


@require_POST
@for_members
def add_relative(request: HttpRequest, member: Member) -> HttpResponse:
    name = cleaned(forms.RelativeForm, request)["display_name"]
    return _show_new_link(request, lambda token: personal_links.add_relative(member, name, token))


@require_POST
@for_members
def renew(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    return _show_new_link(request, lambda token: personal_links.renew(member, member_id, token))


@member_action
def revoke(request: HttpRequest, member: Member, member_id: int) -> str:
    personal_links.revoke(member, member_id)
    messages.success(request, _("The link is revoked, and its browsers are logged out."))
    return members_page(member.circle)


def _show_new_link(request: HttpRequest, make: Callable[[str], None]) -> HttpResponse:
    # The token follows from the request's key, so a reload shows the link that was already sent.
    key = request.POST.get("request_key") or secrets.token_hex(16)
    asked = (request.user.pk, request.path, request.POST.get("display_name"), key)
    token = salted_hmac("personal link", repr(asked), algorithm="sha256").hexdigest()[:32]
    once(request, lambda: make(token))
    link = personal_links.find(token)
    if link is None:
        raise Conflict(_("That link has been revoked or replaced since."))
    address = public_url(request, reverse("circles:personal_link", args=[token]))
    context = {"circle": link.member.circle, "owner": link.member.user, "link": address}
    return render(request, "circles/personal_link.html", context | {"qr": qr_code(address)})


@secret_address
def follow(request: HttpRequest, token: str) -> HttpResponse:
    link = personal_links.find(token)
    if link is None or link.member.user is None:
        reason = _(
            "This personal link no longer works. If you have set a password, log in with it. "
            "Otherwise, ask whoever sent it for a new one."
        )
        return refuse(request, NoSuchTable(reason))
    owner, circle, guest = link.member.user, link.member.circle, guest_of(request)
    if request.user == owner:
        return redirect(circle)
    places = list(Member.objects.current().filter(user=guest))
    if any(place.circle_id == circle.pk and place.is_keeper for place in places):
        reason = _(
            "This link is for your relative: send it to them. "
            "In this browser it would log you out for good, since you have no password."
        )
        return refuse(request, Conflict(reason), back=members_page(circle))
    note = _("If you bring your guest along, this link ends, so that nobody else can be you.")
    response = offer_login(request, owner, circle.get_absolute_url(), note=note if places else "")
    # A keeper has seen this link, so it must not lead to a member who came by themselves.
    if places and request.user == owner and wants_guest_brought(request):
        personal_links.give_up(owner)
        auth.update_session_auth_hash(request, owner)
    return response
