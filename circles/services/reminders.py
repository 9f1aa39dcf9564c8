"""A circle's push messages. Any number of processes may run these chores at once."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from circles.models import Circle, Member, Schedule, Shortage
from circles.services import attendance, saved_games, schedule
from games.models import Connection, Table
from games.services import venues
from games.services.damage import isolated
from games.services.refusals import NoSuchTable
from push import kinds, outbox
from push.looking import in_sight

BEGINS = kinds.register(
    "evening",
    gettext_lazy("An evening begins"),
    gettext_lazy("At the time that my circle has set."),
)
FOURTH = kinds.register(
    "fourth",
    gettext_lazy("A table needs a fourth"),
    gettext_lazy("My circle is one player short. At most once in three hours."),
)
BEGINNING_IS_NEWS_FOR = timedelta(hours=1)
SHORTAGE_IS_NEWS_FOR = timedelta(minutes=10)
# People arrive one by one, and the fourth may be only a moment behind.
SHORT_FOR = timedelta(seconds=45)
BETWEEN_CALLS = timedelta(hours=3)
# Pages that are left open overnight must not go on calling.
WAITING_AT_MOST = timedelta(hours=2)
FULL_TABLE = 4


def follow_timetables() -> None:
    """As an evening begins or ends, the circle's page is pushed. A beginning is also announced."""
    for due in Schedule.objects.filter(due_at__lte=timezone.now()):
        with isolated(f"Circle {due.pk}"), suppress(NoSuchTable), venues.editing(due.pk):
            _move_on(due, timezone.now())


def _move_on(due: Schedule, now: datetime) -> None:
    row = Schedule.objects.filter(pk=due.pk, due_at=due.due_at, changed_at=due.changed_at)
    if not row.update(due_at=due.timetable.next_change(now)):
        return
    schedule.forget_other_promises(due.pk)
    evening = due.timetable.next_evening(now)
    if evening and evening.starts_at <= now < evening.starts_at + BEGINNING_IS_NEWS_FOR:
        looking = in_sight().filter(Q(venue=due.pk) | Q(table__venue=due.pk))
        lasts = evening.starts_at + BEGINNING_IS_NEWS_FOR - now
        _tell(due.circle, looking, BEGINS, lambda: _("The evening begins. Come and play!"), lasts)


def call_for_fourths() -> None:
    now, members = timezone.now(), Member.objects.current().filter(circle=OuterRef("pk"))
    circles = Circle.objects.filter(
        Exists(members.filter(is_here=False, user__push_subscriptions__isnull=False)),
        pk__in=Member.objects.filter(is_here=True).values("circle"),
    ).exclude(shortage__called_at__gt=now - BETWEEN_CALLS)
    short = []
    for circle in circles:
        with isolated(f"Circle {circle.pk}"):
            if players := _table_one_short(circle, now - WAITING_AT_MOST):
                short.append(circle.pk)
                _call(circle, players, now)
    ended = Shortage.objects.exclude(since=None).exclude(pk__in=short)
    # Asking first spares the usual case SQLite's write lock.
    if ended.exists():
        ended.update(since=None)


def _table_one_short(circle: Circle, lately: datetime) -> int | None:
    """The size of a table that one more would fill. One person on the bench calls nobody."""
    here = attendance.read(circle.pk)
    if here.bench:
        players = saved_games.find(circle, None).setup.players
        is_fresh = here.bench[-1].waiting_since > lately
        return players if is_fresh and 1 < len(here.bench) == players - 1 else None
    for table in filter(attendance.holds_its_players, here.tables):
        is_open = table.status == Table.Status.LOBBY and not table.hostless
        seated = sum(bool(seat.user_id) for seat in table.seats.all())
        if is_open and table.created_at > lately and seated == table.players - 1:
            return table.players
    return None


def _call(circle: Circle, players: int, now: datetime) -> None:
    def words() -> str:
        if players == FULL_TABLE:
            return _("A table needs a fourth. Will you play?")
        return _("A table needs one more player. Will you play?")

    shortage = Shortage.objects.get_or_create(circle=circle, defaults={"since": now})[0]
    row = Shortage.objects.filter(pk=circle.pk, since=shortage.since, called_at=shortage.called_at)
    if shortage.called_at and shortage.called_at > now - BETWEEN_CALLS:
        return
    if shortage.since is None:
        row.update(since=now)
    elif shortage.since <= now - SHORT_FOR:
        at_circle = Q(venue=circle.pk) | Q(table__venue=circle.pk)
        busy = Connection.objects.filter(at_circle | Q(table__status=Table.Status.PLAYING))
        with transaction.atomic():
            if row.update(since=None, called_at=now):
                _tell(circle, busy, FOURTH, words, SHORTAGE_IS_NEWS_FOR)


def _tell(
    circle: Circle,
    spared: QuerySet[Connection],
    kind: kinds.Kind,
    words: Callable[[], str],
    lasts: timedelta,
) -> None:
    """Every member but the owners of the spared sockets."""
    members = Member.objects.current().filter(circle=circle)
    outbox.notify(
        members.exclude(user__in=spared.values("user")).values_list("user", flat=True),
        kind,
        lambda: outbox.Message(circle.name, words(), circle.get_absolute_url()),
        lasts,
    )
