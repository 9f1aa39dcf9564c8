"""The audit as a page that fills while it runs."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.models import Hand, Table
from games.services.audit import audit

# Where templates/admin/audit.html takes the batches.
_GAP = "<!-- batches -->"


def audit_page(
    request: HttpRequest, tables: QuerySet[Table], context: dict[str, Any]
) -> StreamingHttpResponse:
    page = render_to_string("admin/audit.html", context | {"title": _("Audit")}, request)
    opening, closing = page.split(_GAP)

    def chunks() -> Iterator[str]:
        yield opening
        total = Hand.objects.filter(table__in=tables.filter(practice="")).count()
        tally = {"hands": 0, "differences": 0, "total": total}
        for batch in audit(tables):
            tally["hands"] += batch.hands
            tally["differences"] += len(batch.findings)
            yield render_to_string("admin/audit_step.html", {**tally, "findings": batch.findings})
        yield render_to_string("admin/audit_step.html", {**tally, "is_done": True}) + closing

    # Compression, or a proxy's buffer, would hold the progress back.
    headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(chunks(), headers=headers)
