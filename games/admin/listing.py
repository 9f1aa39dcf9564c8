"""A list that costs the same however many rows are stored, and answers only its own form.

Django's own list counts every row, and lets a URL filter or sort by any field. That would be slow,
and would let staff probe a deck that is in play.
"""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Any, ClassVar, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

PAGE_SIZE = 20
LARGEST_ID = 2**63 - 1


class FilterForm(forms.Form):
    """Each subclass lists all that its page may be asked."""

    moment: ClassVar[str] = "pk"
    """The field that the rows are ordered by, latest first."""

    q = forms.CharField(
        label=gettext_lazy("Search"),
        required=False,
        max_length=200,
        widget=forms.SearchInput({"dir": "auto"}),
    )
    before = forms.IntegerField(
        required=False, min_value=0, max_value=LARGEST_ID, widget=forms.HiddenInput
    )

    def clean(self) -> None:
        for name in self.data.keys() - self.fields.keys():
            self.add_error(None, _("This list has no filter called “%(name)s”.") % {"name": name})

    def narrow(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        raise NotImplementedError

    def matches(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        return self.narrow(rows).order_by(f"-{self.moment}", "-pk")


def older(rows: QuerySet[Any], moment: str, value: object, pk: int) -> QuerySet[Any]:
    """The rows that follow this one. An index finds them, where an offset would count its way."""
    return rows.filter(**{f"{moment}__lte": value}).exclude(**{moment: value, "pk__gte": pk})


def first(rows: QuerySet[Any], count: int) -> QuerySet[Any]:
    """The first rows, picked by an index alone. Beside a join, SQLite would sort every match."""
    # No row has the id 0. With it, an empty page makes the same queries as a full one.
    ids = list(rows.values_list("pk", flat=True)[:count]) or [0]
    picked: QuerySet[Any] = rows.model._default_manager.filter(pk__in=ids)
    return picked.order_by(*rows.query.order_by)


class ListingAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    filter_form: ClassVar[type[FilterForm]]
    rows_template: ClassVar[str]
    sweeping_actions: ClassVar[tuple[str, ...]] = ()
    """The harmless actions. With no row ticked, they take every row that matches."""

    def shown(self, page: QuerySet[Any]) -> Sequence[Any]:
        """The page's rows as its template wants them. Each has a `pk`."""
        return list(page)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        form = self.filter_form(request.GET)
        rows: Sequence[Any] = []
        if form.is_valid():
            matches = form.matches(self.get_queryset(request))
            if request.method == "POST":
                return self._act(request, matches) or HttpResponseRedirect(request.get_full_path())
            rows = self.shown(first(self._from_cursor(form, matches), PAGE_SIZE + 1))
        context = {
            "title": capfirst(str(self.opts.verbose_name_plural)),
            "form": form,
            "rows": rows[:PAGE_SIZE],
            "rows_template": self.rows_template,
            "last_pk": rows[PAGE_SIZE - 1].pk if len(rows) > PAGE_SIZE else None,
            "is_filtered": any(value for name, value in request.GET.items() if name != "before"),
            "actions": self.get_action_choices(request, default_choices=[]),
            "may_add": self.has_add_permission(request),
            "sweeps": bool(self.sweeping_actions),
        }
        status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
        return self.page(request, "admin/listing.html", context, status)

    def page(
        self, request: HttpRequest, template: str, context: dict[str, Any], status: int = 200
    ) -> TemplateResponse:
        context = self.page_context(request) | context
        return TemplateResponse(request, template, context, status=status)

    def page_context(self, request: HttpRequest) -> dict[str, Any]:
        return {**self.admin_site.each_context(request), "opts": self.opts}

    def _from_cursor(self, form: FilterForm, matches: QuerySet[Any]) -> QuerySet[Any]:
        pk = form.cleaned_data["before"]
        if pk is None:
            return matches
        value = self.model.objects.filter(pk=pk).values_list(form.moment, flat=True).first()
        if value is None:
            form.add_error(None, _("That page is gone. Start again from the newest."))
            return matches.none()
        return older(matches, form.moment, value, pk)

    def _act(self, request: HttpRequest, matches: QuerySet[Any]) -> HttpResponse | None:
        name, actions = request.POST.get("action", ""), self.get_actions(request)
        if name not in actions:
            raise PermissionDenied
        ticked = request.POST.getlist(ACTION_CHECKBOX_NAME)
        sweeps = name in self.sweeping_actions
        if not sweeps or (ticked and request.POST.get("select_across") != "1"):
            ids = [int(pk) for pk in ticked if pk.isdecimal() and len(pk) < len(str(LARGEST_ID))]
            if not ids:
                messages.error(request, _("Tick at least one row first. Nothing was changed."))
                return None
            matches = matches.filter(pk__in=ids)
        # An action may stream, and the stubs let a list's view return only a whole response.
        return cast(HttpResponse | None, actions[name][0](self, request, matches))
