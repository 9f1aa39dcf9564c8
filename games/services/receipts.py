"""Doing what a request asks at most once, however often it is sent."""

import hashlib
import json
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Receipt

# A phone can lie locked for days with a request still unanswered.
KEPT_FOR = timedelta(days=7)


def once(request: object, action: Callable[[], str | None]) -> str:
    """Run the action, unless an equal request already has. Returns the address that it led to.

    The receipt commits with the action's own writes, so a refusal or a crash leaves none.
    """
    digest = hashlib.sha256(json.dumps(request).encode()).hexdigest()
    with transaction.atomic():
        receipt, is_new = Receipt.objects.get_or_create(digest=digest)
        if is_new and (location := action()):
            receipt.location = location
            receipt.save(update_fields=["location"])
    return receipt.location


def forget_old() -> None:
    Receipt.objects.filter(made_at__lt=timezone.now() - KEPT_FOR).delete()
