"""What becomes of a guest whose browser logs out, or into an account."""

from django import forms
from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.signals import guest_brought_along, guest_left

BRING_GUEST = "bring_guest"


def guest_of(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated and request.user.is_guest else None


def offer_to_bring_guest(request: HttpRequest, form: forms.BaseForm) -> None:
    if guest := guest_of(request):
        # These marks isolate the name's direction, as <bdi> does in markup.
        name = f"\u2068{guest.name}\u2069"
        form.fields[BRING_GUEST] = forms.BooleanField(
            label=_("I am %(name)s. Bring my seats and history along.") % {"name": name},
            help_text=_("Otherwise this guest's seats and history are left behind for good."),
            initial=True,
            required=False,
        )


def wants_guest_brought(request: HttpRequest) -> bool:
    return bool(forms.CheckboxInput().value_from_datadict(request.POST, request.FILES, BRING_GUEST))


def count_browser(user: User) -> None:
    """One more browser is logged in as this user."""
    User.objects.filter(pk=user.pk, is_guest=True).update(other_browsers=F("other_browsers") + 1)


def leave_guest(request: HttpRequest, account: User | None = None) -> None:
    """A guest who leaves their last browser can never return, so no table is left waiting."""
    guest = guest_of(request)
    if guest is None:
        return
    if not (account and wants_guest_brought(request)):
        elsewhere = User.objects.filter(pk=guest.pk, other_browsers__gt=0)
        if not elsewhere.update(other_browsers=F("other_browsers") - 1):
            guest_left.send(User, guest_id=guest.pk)
        return
    answers = guest_brought_along.send(User, guest_id=guest.pk, account_id=account.pk)
    if any(gave_up_seat for _receiver, gave_up_seat in answers):
        news = _(
            "Your history as a guest is now in this account. "
            "Where both had played at one table, the guest's seat was given up."
        )
        messages.warning(request, news)
    else:
        messages.success(request, _("Your seats and history as a guest are now in this account."))
