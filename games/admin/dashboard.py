"""The admin's first page. It reads running totals, never the hands."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from typing import Any

from django.contrib import admin
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import mail
from common.text import say
from games.admin.alerts import ALERTS, Alert
from games.models import Table
from games.presenters.faces import CALLS, FACES, OUTCOMES
from games.presenters.stats import Bar, bar, bars, day_plot, figure, share
from games.services.stats.events import RESIGNED, Kind
from games.services.stats.reading import Totals, hands_a_day, totals

PERIODS = {
    "week": (gettext_lazy("7 days"), 7),
    "month": (gettext_lazy("30 days"), 30),
    "all": (gettext_lazy("All time"), None),
}
DAYS_PLOTTED_FOR_ALL_TIME = 90
MOST_COUNTED = 99
TABLES_NAMED = 3


def dashboard(request: HttpRequest) -> HttpResponse:
    context = {**admin.site.each_context(request), "title": _("Dashboard"), "is_dashboard": True}
    period = request.GET.get("period", "month")
    if period not in PERIODS:
        raise BadRequest(f"The period is one of: {', '.join(PERIODS)}.")
    mail.warn_staff(request)
    if request.user.has_perm("games.view_table"):
        context["alerts"] = [_alert(name, alert) for name, alert in ALERTS.items()]
    if request.user.has_perm("games.view_hand"):
        length, today = PERIODS[period][1], timezone.localdate()
        days = [today - timedelta(back) for back in range(length or DAYS_PLOTTED_FOR_ALL_TIME)]
        days.reverse()
        played, daily = totals(days[0] if length else None), hands_a_day(days[0])
        context |= {
            "period": period,
            "periods": [(name, label) for name, (label, _length) in PERIODS.items()],
            "games": [_game(name, played.of(game=name), daily[name], days) for name in FACES],
        }
    return TemplateResponse(request, "admin/dashboard.html", context)


def _alert(name: str, alert: Alert) -> dict[str, Any]:
    tables = Table.objects.filter(alert.condition()).values_list("pk", "code")
    found = list(tables[: MOST_COUNTED + 1])
    count = figure(len(found)) if len(found) <= MOST_COUNTED else f"{figure(MOST_COUNTED)}+"
    return {"name": name, "alert": alert, "count": count, "tables": found[:TABLES_NAMED]}


def _game(name: str, played: Totals, daily: Mapping[date, int], days: list[date]) -> dict[str, Any]:
    face, hands = FACES[name], played.of(kind=Kind.HAND_FINISHED)
    started = played.of(kind=Kind.MATCH_STARTED)
    endings = {
        _("Finished"): played.of(kind=Kind.MATCH_FINISHED, outcome=""),
        _("Ended by resignation"): played.of(kind=Kind.MATCH_FINISHED, outcome=RESIGNED),
        _("Abandoned"): played.of(kind=Kind.MATCH_ABANDONED),
    }
    sizes = {size: hands.of(players=size) for size in sorted(hands.by("players"), reverse=True)}
    declarer_wins = [
        bar(say(_("%(count)s players"), count=size), some.sum("won_by_first"), some.sum("decided"))
        for size, some in sizes.items()
    ]
    seats = started.sum("people") + started.sum("bots")
    return {
        "name": name,
        "title": face.title,
        "is_played": bool(played.rows),
        "tiles": {
            _("Hands played"): figure(hands.sum()),
            face.declarer_wins_label: share(hands.sum("won_by_first"), hands.sum("decided")),
            _("Matches started"): figure(started.sum()),
            _("Seats taken by people"): share(started.sum("people"), seats),
        },
        "days": day_plot(daily, days),
        "plots": {
            _("How hands ended"): _shares(hands.by("outcome"), OUTCOMES, face.usual),
            _("Trumps chosen"): _shares(hands.by("trump"), CALLS, face.usual),
            face.declarer_wins_label: declarer_wins,
            _("How matches ended"): bars((label, some.sum()) for label, some in endings.items()),
        },
    }


def _shares(counts: Counter[str], labels: Mapping[Any, Any], usual: Iterable[str]) -> list[Bar]:
    """Nothing where a game has only one kind, and so nothing to compare."""
    parts = [(label, counts[key]) for key, label in labels.items() if counts[key] or key in usual]
    return bars(parts) if len(parts) > 1 else []
