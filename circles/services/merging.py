"""Making one place of two that turn out to be the same person's."""

from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import ManyToOneRel

from circles.models import Member
from circles.services import seasons
from circles.services.membership import unpair


def merge_members(source: Member, target: Member) -> None:
    """Under the circle's lock. Whatever refers to `source` then refers to `target`.

    A row that a constraint keeps from moving, since `target` has its like, goes as its field's
    `on_delete` says. The caller decides `target`'s user, status and role.
    """
    unpair(source)
    seasons.merge(source, target)
    for relation in Member._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            _move(relation, source, target)
    target.joined_at = min(source.joined_at, target.joined_at)
    target.save(update_fields=["joined_at"])
    source.delete()


def _move(relation: ManyToOneRel, source: Member, target: Member) -> None:
    name = relation.field.name
    rows = relation.field.model._base_manager.filter(**{name: source})
    try:
        with transaction.atomic():
            rows.update(**{name: target})
    except IntegrityError:
        for pk in list(rows.values_list("pk", flat=True)):
            with suppress(IntegrityError), transaction.atomic():
                rows.filter(pk=pk).update(**{name: target})
