"""The one way to change a venue. Lock users first, then tables, and the venue last."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from games import notify, venues
from games.models import Venue
from games.services.refusals import NoSuchTable

MOST_READINGS = 3


@contextmanager
def editing(venue_id: int) -> Iterator[Venue]:
    """Lock a venue. Once the caller's changes commit, its open pages are pushed."""
    with transaction.atomic():
        rows = Venue.objects.filter(pk=venue_id)
        # A new table may still refer to the row meanwhile.
        venue = rows.select_for_update(no_key=True).first()
        if venue is None:
            raise _no_such_page()
        yield venue
        # The caller may have edited it in turn, or deleted it.
        revision = rows.values_list("revision", flat=True).first()
        if revision is not None:
            venues.kind_of(venue).follow_edit(venue)
            rows.update(revision=revision + 1)
        news = (venues.room_of(venue_id), (revision or venue.revision) + 1)
        transaction.on_commit(partial(notify.table_changed, *news))


def touch(venue_id: int | None) -> None:
    """Push the venue's page, if there is such a venue."""
    if venue_id and Venue.objects.filter(pk=venue_id).exists():
        with editing(venue_id):
            pass


def page(venue_id: int) -> venues.Page:
    """A reading that a change has torn is made again, though a busy venue is not waited out."""
    for _attempt in range(MOST_READINGS):
        venue = Venue.objects.filter(pk=venue_id).first()
        if venue is None:
            raise _no_such_page()
        read = venues.kind_of(venue).page(venue)
        if Venue.objects.filter(pk=venue_id, revision=venue.revision).exists():
            break
    return read


def admits(venue_id: int, user_id: int) -> bool:
    venue = Venue.objects.filter(pk=venue_id).first()
    return venue is not None and venues.kind_of(venue).admits(venue, user_id)


def _no_such_page() -> NoSuchTable:
    return NoSuchTable(_("That page no longer exists."))
