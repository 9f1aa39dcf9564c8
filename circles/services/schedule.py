"""When a circle meets, who is coming, and each member's calendar feed."""

from datetime import date

from django.utils import timezone
from django.utils.translation import gettext as _

from circles.models import CalendarFeed, Member, Promise, Schedule
from circles.services.editing import editing
from circles.timetable import Evening, Timetable
from games.services.refusals import Conflict, NoSuchTable, Refused


def set_timetable(member: Member, timetable: Timetable | None) -> None:
    """Those who are coming still are, if the next evening stays on its day."""
    now = timezone.now()
    with editing(member, as_keeper=True) as keeper:
        if timetable is None:
            Schedule.objects.filter(pk=keeper.circle_id).delete()
        elif timetable.next_evening(now) is None:
            raise Refused(_("That time has passed. Choose a later one."))
        elif timetable != timetable_of(keeper.circle_id):
            changes = {"due_at": timetable.next_change(now), "changed_at": now}
            Schedule(circle=keeper.circle, **timetable._asdict(), **changes).save()
        forget_other_promises(keeper.circle_id)


def timetable_of(circle_id: int) -> Timetable | None:
    schedule = Schedule.objects.filter(pk=circle_id).first()
    return schedule.timetable if schedule else None


def next_evening(circle_id: int) -> Evening | None:
    timetable = timetable_of(circle_id)
    return timetable.next_evening(timezone.now()) if timetable else None


def forget_other_promises(circle_id: int) -> None:
    promises, evening = Promise.objects.filter(member__circle=circle_id), next_evening(circle_id)
    (promises.exclude(day=evening.day) if evening else promises).delete()


def answer(member: Member, is_coming: bool, day: date | None = None) -> None:
    """`day` is the evening that the member's page showed."""
    with editing(member) as member:
        evening = next_evening(member.circle_id)
        if evening is None or day not in (None, evening.day):
            raise Conflict(_("That evening is over, or has been moved."))
        if is_coming:
            member.promises.get_or_create(day=evening.day)
        else:
            member.promises.all().delete()


def set_feed(member: Member, is_wanted: bool) -> None:
    """A feed that is ended and made again has a new address."""
    with editing(member) as member:
        if is_wanted:
            CalendarFeed.objects.get_or_create(member=member)
        else:
            end_feeds(member)


def end_feeds(*members: Member) -> None:
    CalendarFeed.objects.filter(member__in=members).delete()


def owner_of_feed(token: str) -> Member:
    members = Member.objects.current().select_related("circle", "user")
    member = members.filter(feed__token=token).first()
    if member is None:
        raise NoSuchTable(_("That calendar link has ended."))
    return member


def end_membership(member: Member) -> None:
    """So that an old address stays dead if they join again."""
    end_feeds(member)
    Promise.objects.filter(member=member).delete()
