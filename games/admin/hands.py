"""The list of hands, and a hand's page."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.text import digits
from games.admin import exports
from games.admin.auditing import audit_page
from games.admin.filters import HandFilter
from games.admin.reading import ReadOnlyAdmin
from games.admin.rows import amount, hand_row, hand_rows, house_rules, written
from games.admin.story import opened
from games.models import Hand, Participant, Table
from games.presenters.faces import FACES
from games.presenters.roster import Roster, roster_of
from games.services import soundness
from games.services.audit import check_hand


class HandAdmin(ReadOnlyAdmin):
    filter_form = HandFilter
    rows_template = "admin/parts/hand_rows.html"
    actions = sweeping_actions = ("export_csv", "export_records", "audit")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Hand]:
        return Hand.objects.unsealed().exclude(table__in=Table.objects.filter(practice__gt=""))

    def shown(self, page: QuerySet[Any]) -> Sequence[Any]:
        return hand_rows(page)

    @admin.action(description=gettext_lazy("Export CSV"), permissions=["view"])
    def export_csv(self, request: HttpRequest, hands: QuerySet[Hand]) -> StreamingHttpResponse:
        return exports.as_csv(request, hands)

    @admin.action(description=gettext_lazy("Export records"), permissions=["view"])
    def export_records(self, request: HttpRequest, hands: QuerySet[Hand]) -> StreamingHttpResponse:
        return exports.as_records(hands)

    @admin.action(description=gettext_lazy("Audit"), permissions=["view"])
    def audit(self, request: HttpRequest, hands: QuerySet[Hand]) -> StreamingHttpResponse:
        tables = Table.objects.filter(pk__in=hands.values("table"))
        return audit_page(request, tables, self.page_context(request))

    def detail(self, request: HttpRequest, obj: Hand) -> HttpResponse:
        roster, damaged = roster_of(obj), not soundness.replays(obj)
        row = hand_row(obj, roster, damaged)
        before = [amount(obj.score_before, side) for side in range(len(row.sides))]
        after = [_plus(had, amount(obj.points, side)) for side, had in enumerate(before)]
        context = {
            "title": _("Hand %(number)s") % {"number": digits(obj.number)},
            "hand": obj,
            "row": row,
            "face": FACES.get(obj.game),
            "scores": list(zip(row.sides, map(written, before), map(written, after), strict=True)),
            "owners": zip(roster.owners, obj.participants.select_related("user"), strict=False),
            "newcomers": _newcomers(obj, roster),
            "siblings": obj.table.hands.order_by("number").values_list("pk", "number"),
            "house_rules": house_rules(obj),
        }
        # A finding names no card, so it may be shown of a hand in play.
        if obj.ended_at or damaged:
            state, context["findings"] = check_hand(obj)
            # Staff may be playing. Whatever holds a card is added here, and nowhere else.
            if obj.ended_at and state and not damaged:
                context |= opened(obj, state, roster)
        return self.page(request, "admin/hand.html", context)


def _newcomers(hand: Hand, roster: Roster) -> list[tuple[str, Participant, str]]:
    """Each with the name of the owner whose seat they took."""
    ids = set(hand.participants.newcomers().values_list("pk", flat=True))
    owners = pairwise(zip(roster.owners, hand.participants.all() if ids else [], strict=False))
    return [(new.name, row, old.name) for (old, _row), (new, row) in owners if row.pk in ids]


def _plus(had: int | None, won: int | None) -> int | None:
    return None if had is None or won is None else had + won
