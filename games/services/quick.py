"""A game against bots in one tap, and the choices that are kept for the next."""

from dataclasses import replace

from django.db import transaction

from accounts.models import lock_users
from games.models import QuickPlay, Table
from games.services.tables import Setup, host_table


def last_choices(user_id: int) -> QuickPlay | None:
    return QuickPlay.objects.filter(user=user_id).first()


def play(user_id: int, setup: Setup) -> Table:
    with transaction.atomic():
        lock_users(pk=user_id)
        choices = last_choices(user_id) or QuickPlay(user_id=user_id)
        choices.bot_level, choices.pace = setup.bot_level, setup.pace
        choices.targets[setup.game.name] = setup.options.match_target_points
        choices.save()
        return host_table(user_id, replace(setup, hints=True), start_at_once=True)


def bring_along(guest_id: int, account_id: int) -> None:
    """An account that has choices of its own keeps them."""
    if not QuickPlay.objects.filter(user=account_id).exists():
        QuickPlay.objects.filter(user=guest_id).update(user=account_id)
