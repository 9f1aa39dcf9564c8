"""Switching notifications on and off in this browser."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.destination import destination
from games.services.refusals import Refused
from games.views.decorators import cleaned, refuse, user_id_of
from push import subscriptions
from push.forms import SubscriptionForm
from push.keys import site_key
from push.kinds import KINDS
from push.models import Subscription


def switches(request: HttpRequest) -> dict[str, Any]:
    """What `push/switches.html` needs, on whichever page includes it."""
    mine = Subscription.objects.filter(session_key=request.session.session_key)
    return {
        "push_key": site_key().public if settings.HOKM_PUSH else "",
        "push_kinds": KINDS.values(),
        "subscription": mine.first(),
    }


@require_safe
@never_cache
@login_required
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "push/page.html", switches(request))


@require_POST
def subscribe(request: HttpRequest) -> HttpResponse:
    try:
        user_id, fields = user_id_of(request), cleaned(SubscriptionForm, request)
        muted = [name for name in KINDS if not fields.pop(name)]
        subscriptions.subscribe(user_id, request.session.session_key or "", muted=muted, **fields)
    except Refused as refusal:
        return refuse(request, refusal, back=_way_back(request))
    messages.success(request, _("Your choice of notifications is saved."))
    return redirect(_way_back(request))


@require_POST
def unsubscribe(request: HttpRequest) -> HttpResponse:
    subscriptions.unsubscribe(request.session.session_key or "")
    messages.success(request, _("Notifications are off in this browser."))
    return redirect(_way_back(request))


def _way_back(request: HttpRequest) -> str:
    return destination(request) or reverse("push:page")
