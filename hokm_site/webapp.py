"""What makes the site installable: a manifest, a service worker and its offline page.

A browser fetches these without cookies, or keeps them, so they hold nothing of a user, and the
language travels in the address.
"""

import hashlib

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import path, reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control

_CLOTH = "#114435"
_OFFLINE_PAGE_NEEDS = (
    "css/site.css",
    "css/controls.css",
    "css/accounts.css",
    "img/icon.svg",
    "js/preferences.js",
    "js/webapp/outdated.js",
    "js/webapp/retry.js",
)


def _in_named_language(request: HttpRequest) -> translation.override:
    try:
        language = translation.get_supported_language_variant(request.GET.get("language", ""))
    except LookupError:
        language = translation.get_language_from_request(request)
    return translation.override(language)


@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    with _in_named_language(request):
        app = {
            "id": "/",
            "name": _("Hokm"),
            "short_name": _("Hokm"),
            "description": _("Play Hokm, Shelem and Pasur with family and friends."),
            "lang": translation.get_language(),
            "dir": "rtl" if translation.get_language_bidi() else "ltr",
            "start_url": "/",
            "scope": "/",
            "display": "standalone",
            "theme_color": _CLOTH,
            "background_color": _CLOTH,
            "icons": icons,
        }
    return JsonResponse(app, content_type="application/manifest+json")


@cache_control(no_cache=True)
def offline(request: HttpRequest) -> HttpResponse:
    with _in_named_language(request):
        return HttpResponse(render_to_string("webapp/offline.html"))


@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    with _in_named_language(request):
        context = {
            "page": f"{reverse('offline')}?language={translation.get_language()}",
            "icon": static("img/icon-192.png"),
            "assets": [static(name) for name in _OFFLINE_PAGE_NEEDS],
            # A browser installs the worker anew when its bytes change, so they follow the page's.
            "edition": hashlib.sha256(render_to_string("webapp/offline.html").encode()).hexdigest(),
        }
    script = render_to_string("webapp/service-worker.js", context)
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


urlpatterns = [
    path("manifest.webmanifest", manifest, name="manifest"),
    path("service-worker.js", service_worker),
    path("offline/", offline, name="offline"),
]
