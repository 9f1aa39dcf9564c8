"""The list of tables, a table's page, and closing one."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.text import say
from games.admin.alerts import ALERTS
from games.admin.auditing import audit_page
from games.admin.filters import TableFilter
from games.admin.reading import ReadOnlyAdmin
from games.admin.rows import hand_rows, house_rules, table_rows
from games.models import Table
from games.presenters.roster import rosters_of_tables
from games.services import tables as service
from games.services.refusals import Refused


class TableAdmin(ReadOnlyAdmin):
    filter_form = TableFilter
    rows_template = "admin/parts/table_rows.html"
    actions = ("audit", "close")
    sweeping_actions = ("audit",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return Table.objects.filter(practice="")

    def shown(self, page: QuerySet[Any]) -> Sequence[Any]:
        return table_rows(page)

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_table")

    @admin.action(description=gettext_lazy("Audit"), permissions=["view"])
    def audit(self, request: HttpRequest, tables: QuerySet[Table]) -> StreamingHttpResponse:
        return audit_page(request, tables, self.page_context(request))

    @admin.action(description=gettext_lazy("Close the ticked tables"), permissions=["close"])
    def close(self, request: HttpRequest, tables: QuerySet[Table]) -> HttpResponse | None:
        """A closed match cannot go on, so this asks first."""
        unfinished = tables.filter(status__in=Table.UNFINISHED)
        if not unfinished.exists():
            messages.error(request, _("Those tables are already over. Nothing was changed."))
            return None
        if "confirmed" not in request.POST:
            context = {"title": _("Close these tables?"), "rows": table_rows(unfinished)}
            return self.page(request, "admin/close.html", context)
        closed = 0
        for table in list(unfinished):
            try:
                service.close_for_site(table.code)
            except Refused as refusal:
                messages.error(request, f"{table}: {refusal}")
            else:
                self.log_change(request, table, "Closed the table.")
                closed += 1
        messages.success(request, say(_("Tables closed: %(count)s."), count=closed))
        return None

    def detail(self, request: HttpRequest, obj: Table) -> HttpResponse:
        this = Table.objects.filter(pk=obj.pk)
        seats = obj.seats.select_related("user")
        (roster,) = rosters_of_tables([obj], with_seated=True)
        may_read_hands = request.user.has_perm("games.view_hand")
        context = {
            "title": _("Table"),
            "table": obj,
            "row": table_rows(this)[0],
            "moments": {
                _("Opened"): obj.created_at,
                _("Started"): obj.started_at,
                _("Last move"): obj.started_at and obj.moved_at,
                _("Ended"): obj.ended_at,
            },
            "rows": hand_rows(obj.hands.unsealed().order_by("number")) if may_read_hands else [],
            "seats": [(roster.owner(seat.number).name, seat) for seat in seats],
            "present": set(obj.connections.values_list("user", flat=True)),
            "alerts": [
                alert for alert in ALERTS.values() if this.filter(alert.condition()).exists()
            ],
            "house_rules": house_rules(obj),
            "may_close": obj.status in Table.UNFINISHED and self.has_close_permission(request),
        }
        return self.page(request, "admin/table.html", context)
