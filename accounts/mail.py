"""Reset mail. A request only stores a row, which whichever process claims it then sends."""

import logging
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.mail import EmailMessage, get_connection
from django.db import Error as DatabaseError
from django.db.models import QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.attempts import digest
from accounts.models import ResetMail, User
from common.ratelimits import RESET_MAILS_BY_ADDRESS, RESET_MAILS_BY_MAILBOX
from common.text import digits
from common.threads import release_connection

logger = logging.getLogger(__name__)

# Each pause is twice the last, so the final attempt comes about three hours after the first.
FIRST_PAUSE = timedelta(seconds=10)
MOST_ATTEMPTS = 11
LEASE = timedelta(minutes=2)
FAILURES_KEPT = timedelta(days=7)


def tokens_for(user: User) -> PasswordResetTokenGenerator:
    tokens = PasswordResetTokenGenerator()
    tokens.key_salt += user.login_salt
    return tokens


def queue(email: str, site_url: str, network: str) -> None:
    """No account is looked up here, so a known address takes as long as an unknown one."""
    # Failures are not rate limited, so they must not pile up and arrive all at once.
    failures().filter(email__iexact=email).delete()
    language = get_language() or settings.LANGUAGE_CODE
    ResetMail.objects.create(email=email, site_url=site_url, language=language, network=network)


def send_due() -> None:
    """Any number of processes may do this at once."""
    while mail := ResetMail.objects.filter(due_at__lte=timezone.now()).order_by("due_at").first():
        row = ResetMail.objects.filter(pk=mail.pk, attempts=mail.attempts)
        mail.attempts += 1
        if not row.update(attempts=mail.attempts, due_at=timezone.now() + LEASE):
            continue
        try:
            _send(mail)
        except DatabaseError:
            raise
        except Exception as error:
            _note_failure(mail, error)
        else:
            mail.delete()


def failures() -> QuerySet[ResetMail]:
    """The requests whose last attempt failed, newest first."""
    return ResetMail.objects.exclude(error="").order_by("-asked_at")


def warn_staff(request: HttpRequest) -> None:
    """Put a notice on an admin page while mail is failing, for staff who may see accounts."""
    if request.user.has_perm("accounts.view_user") and (newest := failures().first()):
        notice = _(
            "Password reset emails that could not be sent: %(count)s. Check EMAIL_URL. "
            "The last error was: %(error)s"
        )
        facts = {"count": digits(failures().count()), "error": f"\u2068{newest.error}\u2069"}
        messages.error(request, notice % facts)


def forget_old() -> None:
    ResetMail.objects.filter(asked_at__lt=timezone.now() - FAILURES_KEPT).delete()


@receiver(pre_delete, sender=User)
def forget_address(instance: User, **kwargs: Any) -> None:
    if not User.objects.filter(email__iexact=instance.email).exclude(pk=instance.pk).exists():
        ResetMail.objects.filter(email__iexact=instance.email).delete()


def _send(mail: ResetMail) -> None:
    # An unknown address connects too. Otherwise only known ones would get their count back
    # while the server is down, and the rate limit would tell them apart.
    users = list(PasswordResetForm().get_users(mail.email))
    release_connection()
    with get_connection() as connection, translation.override(mail.language):
        for user in users:
            if user.pk not in mail.sent_to:
                connection.send_messages([_message(user, mail.site_url)])
                mail.sent_to.append(user.pk)
                ResetMail.objects.filter(pk=mail.pk).update(sent_to=mail.sent_to)
                release_connection()


def _message(user: User, site_url: str) -> EmailMessage:
    uid, token = urlsafe_base64_encode(str(user.pk).encode()), tokens_for(user).make_token(user)
    context = {"user": user, "site_url": site_url, "uid": uid, "token": token}
    subject = render_to_string("accounts/reset_subject.txt").strip()
    body = render_to_string("accounts/reset_mail.txt", context)
    return EmailMessage(subject, body, to=[user.email])


def _note_failure(mail: ResetMail, error: Exception) -> None:
    if mail.attempts < MOST_ATTEMPTS:
        due_at = timezone.now() + FIRST_PAUSE * 2 ** (mail.attempts - 1)
        logger.warning("A reset email failed, and will be tried again: %r", error)
    else:
        due_at = None
        logger.error("A reset email failed %s times, and is given up: %r", mail.attempts, error)
    cause = f"{type(error).__name__}: {error}"[:300].replace("\0", "")
    ResetMail.objects.filter(pk=mail.pk).update(due_at=due_at, error=cause, network="")
    # Mail that reached the mailbox counts, or one bad account there would let it be flooded.
    if not mail.error and not mail.sent_to:
        RESET_MAILS_BY_ADDRESS.refund(mail.network)
        RESET_MAILS_BY_MAILBOX.refund(digest(mail.email))
