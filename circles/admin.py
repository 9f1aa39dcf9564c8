"""Circles, for staff. They see no link and no chat, and change nothing."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.models import User
from circles.models import Circle, Member
from circles.presenters.people import everybody_in, people
from common.admin import PAGE_SIZE, FilterForm, first
from common.text import one_line, persian_letters
from games.admin.reading import ReadOnlyAdmin
from games.admin.rows import table_rows
from games.models import Hand, Table

_LINK = re.compile(r"/c/(\w+)")


class CircleFilter(FilterForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["q"].widget.attrs["placeholder"] = _("A circle's name or link, or a member")

    def narrow(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        typed = one_line(self.cleaned_data["q"])
        if link := _LINK.search(typed):
            return rows.filter(code=link[1].lower())
        if not typed:
            return rows
        places = Member.objects.filter(user__in=User.objects.named(typed))
        found = rows.filter(pk__in=places.values("circle"))
        for spelling in {typed, persian_letters(typed)}:
            found |= rows.filter(name__icontains=spelling)
        return found


class CircleRow(NamedTuple):
    pk: int
    name: str
    created_at: datetime
    members: int
    tables: int
    hands: int


def circle_rows(circles: Sequence[Circle]) -> list[CircleRow]:
    # No row has the id 0. With it, an empty page makes the same queries as a full one.
    ids = [circle.pk for circle in circles] or [0]
    counted = {
        "circle": Member.objects.filter(status=Member.Status.MEMBER),
        "venue": Table.objects.all(),
        "table__venue": Hand.objects.all(),
    }
    counts = [_count_by(field, rows, ids) for field, rows in counted.items()]
    return [
        CircleRow(circle.pk, circle.name, circle.created_at, *(n.get(circle.pk, 0) for n in counts))
        for circle in circles
    ]


def _count_by(field: str, rows: QuerySet[Any], ids: list[int]) -> dict[int, int]:
    among = rows.filter(**{f"{field}__in": ids}).order_by()
    return dict(among.values_list(field).annotate(Count("pk")))


@admin.register(Circle)
class CircleAdmin(ReadOnlyAdmin):
    filter_form = CircleFilter
    rows_template = "admin/circles/rows.html"
    actions = None

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Whoever reads tables does, so the groups of an upgraded site need no new permission."""
        return request.user.has_perm("games.view_table")

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def shown(self, page: QuerySet[Any]) -> Sequence[Any]:
        return circle_rows(list(page))

    def detail(self, request: HttpRequest, obj: Circle) -> HttpResponse:
        members = everybody_in(obj.pk)
        named = people(members)
        latest = first(Table.objects.filter(venue=obj.pk).order_by("-pk"), PAGE_SIZE)
        context = {
            "title": obj.name,
            "circle": circle_rows([obj])[0],
            "members": [(named[member.pk].name, member) for member in members],
            "rows": table_rows(latest),
        }
        return self.page(request, "admin/circles/circle.html", context)
