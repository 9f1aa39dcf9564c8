"""Tournaments, for staff. They see no link and no sealed deal, and change nothing."""

import re
from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.models import User
from common.admin import PAGE_SIZE, FilterForm, first
from common.text import one_line, persian_letters
from games.admin.reading import ReadOnlyAdmin
from games.admin.rows import table_rows
from games.models import Table
from tournaments.models import Player, Tournament
from tournaments.presenters import words
from tournaments.presenters.board import read_board

_LINK = re.compile(r"/e/(\w+)")


class TournamentFilter(FilterForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["q"].widget.attrs["placeholder"] = _("A tournament’s name or link, or a player")

    def narrow(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        typed = one_line(self.cleaned_data["q"])
        if link := _LINK.search(typed):
            return rows.filter(code=link[1].lower())
        if not typed:
            return rows
        users = User.objects.named(typed)
        entered = Player.objects.filter(user__in=users).values("tournament")
        found = rows.filter(pk__in=entered) | rows.filter(organiser__in=users)
        for spelling in {typed, persian_letters(typed)}:
            found |= rows.filter(name__icontains=spelling)
        return found


@admin.register(Tournament)
class TournamentAdmin(ReadOnlyAdmin):
    filter_form = TournamentFilter
    rows_template = "admin/tournaments/rows.html"
    actions = None

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Whoever reads tables does, so the groups of an upgraded site need no new permission."""
        return request.user.has_perm("games.view_table")

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def shown(self, page: QuerySet[Any]) -> Sequence[Any]:
        return list(page.select_related("organiser").annotate(entry_count=Count("entries")))

    def detail(self, request: HttpRequest, obj: Tournament) -> HttpResponse:
        board = read_board(obj)
        latest = first(Table.objects.filter(venue=obj.pk).order_by("-pk"), PAGE_SIZE)
        context = {
            "title": obj.name,
            "tournament": obj,
            "facts": words.summary(obj),
            "standings": [(row, words.figure(row.points)) for row in board.rows],
            "unadmitted": board.unadmitted,
            "notices": board.notices,
            "rows": table_rows(latest),
        }
        return self.page(request, "admin/tournaments/tournament.html", context)
