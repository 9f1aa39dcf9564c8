"""A list that stays quick however many rows are stored, and answers only its own form.

Django's own list counts every match, and lets a URL filter or sort by any field. That would be
slow, and would let staff probe a deck that is in play.
"""

from collections.abc import Iterable, Sequence
from http import HTTPStatus
from typing import Any, ClassVar, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

PAGE_SIZE = 20
MOST_COUNTED = 1000
LARGEST_ID = 2**63 - 1


def choice(label: Any, choices: Iterable[tuple[str, Any]]) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, required=False, choices=[("", gettext_lazy("All")), *choices]
    )


class FilterForm(forms.Form):
    """Each subclass lists all that its page may be asked."""

    moment: ClassVar[str] = "pk"
    """The field that the rows are ordered by, latest first."""
    sorts: ClassVar[dict[str, tuple[Any, tuple[str, ...]]]] = {}
    """The other orders by name, each with a label and its fields. An index should serve each."""

    q = forms.CharField(
        label=gettext_lazy("Search"),
        required=False,
        max_length=200,
        widget=forms.SearchInput({"dir": "auto"}),
    )
    before = forms.IntegerField(
        required=False, min_value=0, max_value=LARGEST_ID, widget=forms.HiddenInput
    )
    count = forms.ChoiceField(required=False, choices=[("all", "")], widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.orders = {
            "": (_("Newest first"), (f"-{self.moment}",)),
            "oldest": (_("Oldest first"), (self.moment,)),
            **self.sorts,
        }
        labels = [(name, label) for name, (label, _fields) in self.orders.items()]
        self.fields["sort"] = forms.ChoiceField(label=_("Order"), required=False, choices=labels)

    def clean(self) -> None:
        for name in self.data.keys() - self.fields.keys():
            self.add_error(None, _("This list has no filter called “%(name)s”.") % {"name": name})

    def narrow(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        raise NotImplementedError

    def matches(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        fields = self.orders[self.cleaned_data["sort"]][1]
        last = "-pk" if fields[-1].startswith("-") else "pk"
        return self.narrow(rows).order_by(*dict.fromkeys([*fields, last]))

    def total(self, matches: QuerySet[Any]) -> int | None:
        """A filter can be slow to count, so past `MOST_COUNTED` that waits until it is asked."""
        if self.cleaned_data["count"] or not self.is_filtered:
            return matches.count()
        count = len(matches.values_list("pk")[: MOST_COUNTED + 1])
        return count if count <= MOST_COUNTED else None

    @property
    def is_filtered(self) -> bool:
        return any(self.data[name] for name in self.data.keys() - {"before", "count", "sort"})


def following(rows: QuerySet[Any], last: Sequence[object]) -> QuerySet[Any]:
    """The rows after the one with these values of the ordering's fields, which end with its id.

    An index finds them, where an offset would count its way.
    """
    later, tied, bounds = Q(), Q(), []
    for order, name, value in zip(rows.query.order_by, _sort_fields(rows), last, strict=True):
        beyond = "lt" if str(order).startswith("-") else "gt"
        later |= tied & Q((f"{name}__{beyond}", value))
        tied &= Q((name, value))
        bounds.append(Q((f"{name}__{beyond}e", value)))
    return rows.filter(bounds[0], later)


def _sort_fields(rows: QuerySet[Any]) -> list[str]:
    return [str(order).lstrip("-") for order in rows.query.order_by]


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
        total = None
        if form.is_valid():
            matches = form.matches(self.get_queryset(request))
            if request.method == "POST":
                return self._act(request, matches) or HttpResponseRedirect(request.get_full_path())
            rows = self.shown(first(self._from_cursor(form, matches), PAGE_SIZE + 1))
            total = form.total(matches)
        context = {
            "title": capfirst(str(self.opts.verbose_name_plural)),
            "form": form,
            "rows": rows[:PAGE_SIZE],
            "rows_template": self.rows_template,
            "last_pk": rows[PAGE_SIZE - 1].pk if len(rows) > PAGE_SIZE else None,
            "is_filtered": form.is_filtered,
            "total": total,
            "most_counted": MOST_COUNTED,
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
        last = self.model.objects.filter(pk=pk).values_list(*_sort_fields(matches)).first()
        if last is None:
            form.add_error(None, _("That page is gone. Start again from the first."))
            return matches.none()
        return following(matches, last)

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
