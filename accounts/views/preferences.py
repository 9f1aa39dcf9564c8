"""Saving a person's settings, and their language among them."""

from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.http import require_POST

from accounts.preferences import CHOICES, save_preferences
from common.errors import refuse


@require_POST
def save(request: HttpRequest) -> HttpResponse:
    heading = _("Nothing was saved")
    if not request.user.is_authenticated:
        return refuse(request, HTTPStatus.FORBIDDEN, heading, _("Log in to keep your settings."))
    chosen = {name: request.POST[name].strip().lower() for name in CHOICES if name in request.POST}
    for name, value in chosen.items():
        if value not in CHOICES[name]:
            names = {"name": name, "values": ", ".join(CHOICES[name])}
            reason = _("The setting %(name)s takes one of these: %(values)s.") % names
            return refuse(request, HTTPStatus.UNPROCESSABLE_ENTITY, heading, reason)
    save_preferences(request.user.pk, chosen)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def set_language(request: HttpRequest) -> HttpResponse:
    response = i18n.set_language(request)
    cookie = response.cookies.get(settings.LANGUAGE_COOKIE_NAME)
    if cookie and cookie.value in CHOICES["language"] and request.user.is_authenticated:
        save_preferences(request.user.pk, {"language": cookie.value})
    return response
