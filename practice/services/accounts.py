"""Giving an account the daily deals and the puzzles of its owner's time as a guest."""

from contextlib import suppress

from django.db import transaction

from accounts.models import lock_users
from games.services.refusals import Conflict
from games.services.tables import close_for_site
from practice.models import Answer, Attempt


@transaction.atomic
def bring_guest_along(guest_id: int, account_id: int) -> None:
    """Of two attempts at one day, one that has ended counts, and otherwise the first."""
    users = {user.pk: user for user in lock_users(pk__in=[guest_id, account_id])}
    if len(users) < 2 or not users[guest_id].is_guest or not users[account_id].is_active:
        return
    begun = set()
    attempts = Attempt.objects.filter(user__in=users).select_related("table")
    for attempt in sorted(attempts, key=lambda attempt: (not attempt.ended_at, attempt.pk)):
        if attempt.day_id in begun:
            _discard(attempt)
        begun.add(attempt.day_id)
    Attempt.objects.filter(user=guest_id).update(user=account_id)
    answered = Answer.objects.filter(user=account_id).values("puzzle")
    Answer.objects.filter(user=guest_id).exclude(puzzle__in=answered).update(user=account_id)


def _discard(attempt: Attempt) -> None:
    if attempt.table and not attempt.ended_at:
        with suppress(Conflict):
            close_for_site(attempt.table.code)
    Attempt.objects.filter(pk=attempt.pk).update(user=None, total=None)
