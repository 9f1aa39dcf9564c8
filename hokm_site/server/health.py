"""`/healthz` for whatever watches the site, and `/metrics` for its operator."""

import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus

from django.conf import settings
from django.db import Error as DatabaseError
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from games.models import Heartbeat, Seat, Table
from games.runner import UNWELL_AFTER
from games.services import presence
from hokm_site import background
from hokm_site.server import queues
from hokm_site.server.middleware import Handler

OK = "ok"


def answer_health_checks(get_response: Handler) -> Handler:
    """Middleware, since a load balancer asks by address and over plain HTTP."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        return report() if request.path.rstrip("/") == "/healthz" else get_response(request)

    return middleware


def report() -> HttpResponse:
    hears_others = background.hub.relay.is_working or not settings.REDIS_URL
    checks = {
        "database": _database(),
        "channel_layer": OK if hears_others else "not answering",
        "runner": OK if _has_runner() else "not running",
    }
    is_well = set(checks.values()) == {OK}
    status = HTTPStatus.OK if is_well else HTTPStatus.SERVICE_UNAVAILABLE
    return JsonResponse(checks, status=status, headers={"Cache-Control": "no-store"})


def any_runner_lives() -> bool:
    """Every runner, in whichever process, writes the heartbeat."""
    since = timezone.now() - timedelta(seconds=UNWELL_AFTER)
    return Heartbeat.objects.filter(beat_at__gt=since).exists()


def _has_runner() -> bool:
    if settings.HOKM_RUNNER:
        return background.runner.is_working()
    with suppress(DatabaseError):
        return any_runner_lives()
    return False


def _database() -> str:
    try:
        presence.living_workers().exists()
    except DatabaseError:
        return "not answering"
    if queues.moves.is_stalled():
        return "not keeping up"
    return "not saving" if background.sweeper.trouble else OK


@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not _is_operator(request):
        return HttpResponse(
            "Log in as staff, or send HOKM_METRICS_TOKEN as a bearer token.",
            "text/plain",
            HTTPStatus.FORBIDDEN,
        )
    registry = CollectorRegistry()
    registry.register(_Stored())
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(REGISTRY)
    return HttpResponse(generate_latest(registry), CONTENT_TYPE_LATEST)


def has_token(authorization: str) -> bool:
    token = settings.HOKM_METRICS_TOKEN
    return bool(token) and constant_time_compare(authorization, f"Bearer {token}")


def _is_operator(request: HttpRequest) -> bool:
    return has_token(request.headers.get("Authorization", "")) or request.user.is_staff


class _Stored(Collector):
    """What the database knows, which is the same from every machine."""

    def collect(self) -> Iterable[Metric]:
        # The other metrics are wanted most while the database is away.
        with suppress(DatabaseError):
            yield from self._ask()

    def _ask(self) -> Iterable[Metric]:
        unfinished = Table.objects.filter(status__in=Table.UNFINISHED)
        counts = dict(unfinished.values_list("status").annotate(Count("pk")))
        tables = GaugeMetricFamily("hokm_tables", "Unfinished tables.", labels=["status"])
        for status in Table.UNFINISHED:
            tables.add_metric([status.value], counts.get(status, 0))
        yield tables
        due = Table.objects.filter(due_at__lt=timezone.now())
        yield GaugeMetricFamily("hokm_tables_due", "Tables waiting for a runner.", due.count())
        failed = Seat.objects.filter(rejected=True, table__status=Table.Status.PLAYING)
        yield GaugeMetricFamily("hokm_rejected_bots", "Failed bots still seated.", failed.count())
        damaged = Table.objects.filter(damaged_at__isnull=False)
        yield GaugeMetricFamily(
            "hokm_damaged_tables", "Tables that cannot be read.", damaged.count()
        )
        workers = presence.living_workers()
        yield GaugeMetricFamily("hokm_workers", "Living server processes.", workers.count())
