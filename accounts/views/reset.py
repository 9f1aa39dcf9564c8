"""A forgotten password."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import mail
from accounts.attempts import digest, network_of, too_many
from accounts.destination import destination
from accounts.forms import NewPasswordForm, ResetRequestForm
from accounts.guests import offer_to_bring_guest
from accounts.models import User
from accounts.views.login import enter, posted
from common.links import public_url
from common.ratelimits import RESET_MAILS_BY_ADDRESS, RESET_MAILS_BY_MAILBOX


@never_cache
def ask_for_reset(request: HttpRequest) -> HttpResponse:
    if not settings.HOKM_EMAIL:
        return render(request, "accounts/reset_by_admin.html", {"next": destination(request)})
    form = ResetRequestForm(posted(request))
    if not form.is_valid():
        return render(request, "accounts/reset.html", {"form": form, "next": destination(request)})
    # Unknown addresses count too, or a refusal would tell who has an account.
    if not (
        RESET_MAILS_BY_ADDRESS.spend(network_of(request))
        and RESET_MAILS_BY_MAILBOX.spend(digest(form.cleaned_data["email"]))
    ):
        reason = _("Too many reset emails were asked for. Use the last one, or try in an hour.")
        return too_many(request, RESET_MAILS_BY_ADDRESS, reason)
    site_url = public_url(request, "/").removesuffix("/")
    mail.queue(form.cleaned_data["email"], site_url, network_of(request))
    return redirect("reset_sent")


def reset_sent(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/reset_sent.html")


class ChoosePassword(views.PasswordResetConfirmView):
    form_class = NewPasswordForm  # type: ignore[assignment]
    template_name = "accounts/reset_choose.html"

    def get_user(self, uidb64: str) -> User | None:
        user = super().get_user(uidb64)
        if not (isinstance(user, User) and user.is_active):
            return None
        self.token_generator = mail.tokens_for(user)
        return user

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        offer_to_bring_guest(self.request, form)
        return form

    def form_valid(self, form: Any) -> HttpResponse:
        # The link's token is made from the old password, so saving a new one spends it.
        response = enter(self.request, form.save())
        messages.success(self.request, _("Your new password is saved, and you are logged in."))
        return response
