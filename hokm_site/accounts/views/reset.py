"""A forgotten password."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from hokm_site.accounts.attempts import digest, network_of, too_many
from hokm_site.accounts.destination import destination
from hokm_site.accounts.forms import NewPasswordForm, ResetRequestForm
from hokm_site.accounts.views.doors import enter, posted
from hokm_site.ratelimits import RESET_MAILS_BY_ADDRESS, RESET_MAILS_BY_MAILBOX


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
    form.save(
        request=request,
        # The link names the site's own address, where it has one, whatever the request claimed.
        domain_override=urlsplit(settings.HOKM_URL).netloc,
        use_https=request.is_secure(),
        subject_template_name="accounts/reset_subject.txt",
        email_template_name="accounts/reset_mail.txt",
    )
    return redirect("reset_sent")


def reset_sent(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/reset_sent.html")


class ChoosePassword(views.PasswordResetConfirmView):
    form_class = NewPasswordForm  # type: ignore[assignment]
    template_name = "accounts/reset_choose.html"

    def form_valid(self, form: Any) -> HttpResponse:
        # The link's token is made from the old password, so saving a new one spends it.
        response = enter(self.request, form.save())
        messages.success(self.request, _("Your new password is saved, and you are logged in."))
        return response
