"""The site's URLs, and a few more that show what the server does around a view."""

import threading

from django.http import JsonResponse, StreamingHttpResponse
from django.urls import path
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt

from hokm_site.urls import *  # noqa: F403
from hokm_site.urls import urlpatterns as site_urls

streams = {"megabytes": 0, "open": 0}
held, released = [], threading.Event()


@csrf_exempt
def echo(request):
    seen = {"address": request.META["REMOTE_ADDR"], "secure": request.is_secure()}
    return JsonResponse(seen | {"bytes": len(request.body)} | streams)


def huge(request):
    def megabytes():
        streams["open"] += 1
        try:
            for _ in range(500):
                streams["megabytes"] += 1
                yield bytes(1024 * 1024)
        finally:
            streams["open"] -= 1

    return StreamingHttpResponse(megabytes())


def broken(request):
    def rows():
        yield bytes(100_000)
        raise RuntimeError("This export was meant to fail.")

    return StreamingHttpResponse(rows())


def language(request):
    return StreamingHttpResponse(translation.get_language() for _ in range(1))


def hold(request):
    """Keeps its thread until `release`."""
    held.append(request.GET.get("name", ""))
    released.wait(60)
    return JsonResponse({})


def holds(request):
    if "release" in request.GET:
        released.set()
    if "reset" in request.GET:
        released.clear()
        held.clear()
    return JsonResponse({"held": held})


urlpatterns = [
    path(f"probe/{view.__name__}", view) for view in (echo, huge, broken, language, hold)
]
# These are named so as to wait where frames and moves do.
urlpatterns += [path(f"t/hold/{queue}/", hold) for queue in ("frame", "move")]
urlpatterns += [path(f"t/holds/{queue}/", holds) for queue in ("frame", "move")]
urlpatterns += site_urls
