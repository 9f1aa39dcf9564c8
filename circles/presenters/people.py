"""What a circle's members are called, so that no two can be taken for each other."""

from collections.abc import Iterable
from typing import NamedTuple

from accounts.avatars import default_avatar
from circles.models import Member
from games.presenters.names import told_apart


class Person(NamedTuple):
    name: str
    avatar: str


def everybody_in(circle_id: int) -> list[Member]:
    """All who are or were members."""
    members = Member.objects.filter(circle=circle_id)
    return list(members.select_related("user").order_by("pk"))


def people(members: Iterable[Member]) -> dict[int, Person]:
    """By member id, in the reader's language. Of two namesakes, the later to join has a number."""
    users = {member.pk: member.user for member in members}
    names = told_apart({pk: user.name if user else "" for pk, user in users.items()}, {})
    return {
        pk: Person(names[pk], user.shown_avatar if user else default_avatar(pk))
        for pk, user in users.items()
    }
