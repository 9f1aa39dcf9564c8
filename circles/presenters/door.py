"""Who waits for a keeper's answer, and whose place has changed hands."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from circles.models import Handover, Member, Request
from circles.presenters.people import Person
from circles.services.answers import is_claimable
from common.names import likeness
from games.presenters.names import told_apart

NEWS_FOR = timedelta(days=7)


class Question(NamedTuple):
    pk: int
    asker: Person
    is_claim: bool
    is_member: bool
    places: list[int]
    """The ids of the members whose place it may be."""
    likeliest: int | None


class Moved(NamedTuple):
    pk: int
    name: str
    former_name: str
    keeper: str
    at: datetime


@dataclass(frozen=True)
class Door:
    requests: list[Request]
    """Those that wait, and those that were declined."""
    handovers: list[Handover]

    def request_of(self, me: Member) -> Request | None:
        return next((request for request in self.requests if request.user_id == me.user_id), None)

    def questions(self, me: Member, members: list[Member]) -> list[Question]:
        """What this member may answer."""
        waiting = [
            request
            for request in self.requests
            if me.is_keeper and not request.is_declined and request.user_id != me.user_id
        ]
        names = told_apart({request.pk: request.user.name for request in waiting}, {})
        return [_question(request, names[request.pk], me, members) for request in waiting]

    def moves(self, named: dict[int, Person]) -> list[Moved]:
        return [
            Moved(
                handover.pk,
                named[handover.member_id].name,
                handover.former_user.name if handover.former_user else _("Former player"),
                named[handover.agreed_by_id].name,
                handover.agreed_at,
            )
            for handover in self.handovers
        ]


def read_door(circle_id: int, *, only_news: bool = False) -> Door:
    requests = Request.objects.open().filter(circle=circle_id).select_related("user")
    handovers = Handover.objects.filter(member__circle=circle_id).select_related("former_user")
    if only_news:
        handovers = handovers.filter(agreed_at__gt=timezone.now() - NEWS_FOR)
    return Door(list(requests.order_by("pk")), list(handovers.order_by("-pk")))


def _question(request: Request, name: str, me: Member, members: list[Member]) -> Question:
    places = {
        member.pk: likeness(member.user.name)
        for member in members
        if request.is_claim and member.user and is_claimable(member)
        if member.user_id not in (request.user_id, me.user_id)
    }
    namesakes = (pk for pk in places if places[pk] == likeness(request.user.name))
    likeliest = request.place_id or next(namesakes, None)
    own = (member for member in members if member.user_id == request.user_id)
    return Question(
        pk=request.pk,
        asker=Person(name, request.user.shown_avatar),
        is_claim=request.is_claim,
        is_member=any(member.status == Member.Status.MEMBER for member in own),
        places=list(places),
        likeliest=likeliest if likeliest in places else None,
    )
