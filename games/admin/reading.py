"""What the pages of hands and tables share: nobody edits play."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from common.admin import ListingAdmin


class ReadOnlyAdmin(ListingAdmin):
    """It never builds Django's form, which would show every field."""

    def detail(self, request: HttpRequest, obj: Any) -> HttpResponse:
        raise NotImplementedError

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: dict[str, Any] | None = None,
    ) -> HttpResponse:
        is_reading = request.method in ("GET", "HEAD")
        if not (object_id and is_reading and self.has_view_permission(request)):
            raise PermissionDenied
        if obj := self.get_object(request, object_id):
            return self.detail(request, obj)
        raise Http404
