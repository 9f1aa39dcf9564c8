"""Accounts, for staff: find one, disable it, or give it a new password."""

from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import admin as auth
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.contrib.auth.models import Group
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.fields import NameField
from accounts.forms import LoginForm, new_username_field, require_free
from accounts.guests import leave_guest
from accounts.models import User
from accounts.staff import keeping_a_superuser
from common.admin import FilterForm, ListingAdmin, choice
from common.text import digits

KINDS = {
    "staff": (gettext_lazy("Staff"), Q(is_staff=True)),
    "guest": (gettext_lazy("Guests"), Q(is_guest=True)),
    "disabled": (gettext_lazy("Disabled accounts"), Q(is_active=False)),
}
POWERS = ("is_staff", "is_superuser", "groups")


class UserFilter(FilterForm):
    kind = choice(gettext_lazy("Show"), ((name, label) for name, (label, _q) in KINDS.items()))

    def narrow(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        if kind := self.cleaned_data["kind"]:
            rows = rows.filter(KINDS[kind][1])
        if typed := self.cleaned_data["q"]:
            rows &= User.objects.named(typed) | User.objects.filter(email__iexact=typed)
        return rows


class GroupFilter(FilterForm):
    def narrow(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        return rows.filter(name__icontains=self.cleaned_data["q"])


class TicksField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    widget = forms.CheckboxSelectMultiple

    def clean(self, value: Any) -> Any:
        """Django hands each id to the database, and SQLite fails on one that is too large."""
        offered = {str(pk) for pk, _label in cast(Any, self.choices)}
        for pk in set(value or ()) - offered:
            message = self.error_messages["invalid_choice"]
            raise forms.ValidationError(message, "invalid_choice", {"value": pk})
        return super().clean(value)


class StaffLoginForm(LoginForm, AdminAuthenticationForm):
    error_messages = LoginForm.error_messages | {
        "invalid_login": gettext_lazy("That username and password do not match a staff account.")
    }

    def get_user(self) -> User:
        """Django's view asks this just before it logs the user in."""
        user = super().get_user()
        leave_guest(cast(HttpRequest, self.request), user)
        return user


admin.site.login_form = StaffLoginForm


class UserForm(forms.ModelForm):  # type: ignore[type-arg]
    display_name = NameField(gettext_lazy("Name at the table"), required=False)

    class Meta:
        field_classes = {"groups": TicksField}
        widgets = {"groups": forms.CheckboxSelectMultiple}
        help_texts = {
            "is_active": gettext_lazy(
                "Untick to disable the account. Its logins end for good, and bots take its seats."
            ),
            "groups": gettext_lazy(
                "For staff. An inspector only looks. "
                "A moderator also closes tables and manages players' accounts."
            ),
        }


class PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Staff disable an account, and never just its password.
        self.fields.pop("usable_password", None)
        # A program may still post the passwords alone. The owner then chooses a username.
        if self.user.has_generated_username and (not self.is_bound or "username" in self.data):
            self.fields = {"username": new_username_field(), **self.fields}
            self.fields["password1"].widget.attrs.pop("autofocus", None)

    def clean_username(self) -> str:
        return require_free(self.cleaned_data["username"], self.user)

    def save(self, commit: bool = True) -> User:
        user: User = super().save(commit=False)
        user.username = self.cleaned_data.get("username", user.username)
        user.save(update_fields=["username", "password", "is_guest"])
        return user


def _is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_superuser


@admin.register(User)
class UserAdmin(ListingAdmin, auth.UserAdmin):  # type: ignore[type-arg]
    form = UserForm
    change_password_form = PasswordForm
    change_user_password_template = "admin/accounts/user/password.html"
    filter_form = UserFilter
    rows_template = "admin/parts/user_rows.html"
    actions = ("disable", "enable")
    filter_horizontal = search_fields = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(is_former_staff=False)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        """Only what was edited, so that a password changed meanwhile stays changed."""
        with keeping_a_superuser(obj):
            obj.save(update_fields=set(form.changed_data) - {"groups"})

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        fields = ("display_name", "email", "is_active")
        return [(None, {"fields": fields + POWERS if _is_superuser(request) else fields})]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> Any:
        # Nobody locks themselves out by a slip.
        return ("is_active", *POWERS) if obj == request.user else ()

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Whoever can set a password can become that user, so only a superuser edits staff."""
        is_above = obj is not None and (obj.is_staff or obj.is_superuser)
        return super().has_change_permission(request, obj) and (
            _is_superuser(request) or not is_above
        )

    @admin.action(description=gettext_lazy("Disable the ticked accounts"), permissions=["change"])
    def disable(self, request: HttpRequest, users: QuerySet[User]) -> None:
        count = self._set_active(request, users, active=False)
        messages.success(request, _("Accounts disabled: %(count)s.") % {"count": digits(count)})

    @admin.action(description=gettext_lazy("Enable the ticked accounts"), permissions=["change"])
    def enable(self, request: HttpRequest, users: QuerySet[User]) -> None:
        count = self._set_active(request, users, active=True)
        messages.success(request, _("Accounts enabled: %(count)s.") % {"count": digits(count)})

    def _set_active(self, request: HttpRequest, users: QuerySet[User], *, active: bool) -> int:
        changed = 0
        for user in list(users.exclude(is_active=active)):
            if user == request.user or not self.has_change_permission(request, user):
                refusal = _("%(name)s is staff. Only another superuser can change that account.")
                messages.error(request, refusal % {"name": user.username})
                continue
            user.is_active = active
            # Saving, unlike a bulk update, ends the user's logins and frees their seats.
            with keeping_a_superuser(user):
                user.save(update_fields=["is_active"])
            self.log_change(request, user, "Enabled." if active else "Disabled.")
            changed += 1
        return changed


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(ListingAdmin, auth.GroupAdmin):
    """Whoever can edit a group can give their own any power, so only a superuser may."""

    filter_form = GroupFilter
    rows_template = "admin/parts/group_rows.html"
    actions = None
    filter_horizontal = search_fields = ()

    def formfield_for_manytomany(self, db_field: Any, request: Any = None, **kwargs: Any) -> Any:
        kwargs |= {"form_class": TicksField, "widget": forms.CheckboxSelectMultiple}
        return super().formfield_for_manytomany(db_field, request, **kwargs)

    def has_view_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return _is_superuser(request)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission
