"""The list of a circle's members, and its invitation's preview."""

import unicodedata
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from circles.models import Member, PersonalLink
from circles.presenters.people import Person
from circles.services.answers import is_claimable
from common.text import fold
from games.presenters.previews import Preview, picture_of
from games.rules.registry import DEFAULT_GAME


class Row(NamedTuple):
    member: Member
    person: Person
    is_me: bool
    link: PersonalLink | None
    may_claim: bool


def rows(me: Member, members: list[Member], named: dict[int, Person]) -> list[Row]:
    """Keepers first, and then by name."""
    links = {link.member_id: link for link in PersonalLink.objects.filter(member__in=members)}
    listed = [
        Row(one, named[one.pk], one == me, links.get(one.pk), one != me and is_claimable(one))
        for one in members
        if one.status == Member.Status.MEMBER and one.user and one.user.is_active
    ]
    return sorted(listed, key=lambda row: (not row.member.is_keeper, fold(row.person.name)))


def preview(name: str) -> Preview:
    """It is made from the name alone, which also chooses its language."""
    is_persian = any(unicodedata.bidirectional(letter) == "AL" for letter in name)
    with translation.override(language := "fa" if is_persian else settings.LANGUAGE_CODE):
        description = _("Open the link and type your name. There is nothing to install.")
        return Preview(language, _("Hokm"), name, description, picture_of(DEFAULT_GAME.name))
