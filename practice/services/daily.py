"""Playing the daily deal, once."""

from contextlib import suppress
from datetime import date, timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import lock_users
from games.models import Hand, Move, SharedDeals, Table, Venue
from games.models.company import FIRST_BOTS
from games.models.tables import Policy
from games.rules.registry import GAMES, PLUGINS
from games.services import venues
from games.services.refusals import NoSuchTable
from games.services.tables import Seating, open_tables
from practice.models import DEALS_A_DAY, SEAT, Attempt, Day

KIND = "daily"
BOT_LEVEL = "strong"
POLICY = Policy(fixed_seats=True, allows_rematch=False, allows_sharing=False, repeatable_bots=True)
# A day that somebody has played stays for good. One that nobody has can be begun for this long.
CATCHING_UP = timedelta(days=30)
DAILY_GAMES = [name for name, plugin in PLUGINS.items() if plugin.engine]


def find(game: str, on: date) -> Day:
    """A day that nobody has asked for yet is not saved."""
    today = timezone.localdate()
    if game not in DAILY_GAMES:
        raise NoSuchTable(_("That game has no daily deal."))
    if on > today:
        raise NoSuchTable(_("That day has not come yet."))
    day = Day.objects.filter(game=game, date=on).first()
    if day is None and on < today - CATCHING_UP:
        raise NoSuchTable(_("There was no daily deal on that day."))
    return day or _new_day(game, on)


def ask_for(day: Day) -> Day:
    """Have its deals chosen. After today's come tomorrow's, so that nobody waits for those."""
    if day.date == timezone.localdate():
        _saved(_new_day(day.game, day.date + timedelta(days=1)))
    return _saved(day)


@transaction.atomic
def begin(day: Day, user_id: int) -> Attempt:
    """Whoever has begun already gets that attempt again."""
    lock_users(pk=user_id)
    if attempt := day.attempts.filter(user=user_id).first():
        return attempt
    venue = Venue.objects.create(kind=KIND)
    seats: dict[int, int | str] = dict.fromkeys(range(day.players), day.bot_level)
    seating = Seating(seats | {SEAT: user_id}, FIRST_BOTS)
    with venues.editing(venue.pk):
        (table,) = open_tables(
            day.setup, [seating], policy=POLICY, venue_id=venue.pk, shared_deals=day.deals
        )
        is_on_time = day.date == timezone.localdate()
        return day.attempts.create(venue=venue, user_id=user_id, table=table, is_on_time=is_on_time)


def settle(venue_id: int) -> None:
    """Store an attempt's result, if its table has just ended."""
    ended = Attempt.objects.filter(pk=venue_id, ended_at=None).exclude(
        table__status__in=Table.UNFINISHED
    )
    if attempt := ended.first():
        hands = Hand.objects.finished().filter(table=attempt.table_id).order_by("number")
        leads = [ours - theirs for ours, theirs in hands.values_list("points", flat=True)]
        by_a_bot = Move.objects.filter(hand__table=attempt.table_id, seat=SEAT, bot_level__gt="")
        total = sum(leads) if len(leads) == DEALS_A_DAY and not by_a_bot.exists() else None
        ended.update(ended_at=timezone.now(), leads=leads, total=total)


def streak(user_id: int) -> int:
    """Days running with a daily deal finished. Today's can still be played, so it breaks none."""
    played = Attempt.objects.filter(user=user_id, is_on_time=True, total__isnull=False)
    dates = set(played.values_list("day__date", flat=True))
    today, one_day = timezone.localdate(), timedelta(days=1)
    latest = today if today in dates else today - one_day
    count = 0
    while latest - count * one_day in dates:
        count += 1
    return count


def _new_day(game: str, on: date) -> Day:
    return Day(game=game, date=on, players=GAMES[game].player_counts[0], bot_level=BOT_LEVEL)


def _saved(day: Day) -> Day:
    stored = Day.objects.filter(game=day.game, date=day.date)
    if not stored.exists():
        # Somebody else may be first.
        with suppress(IntegrityError), transaction.atomic():
            day.deals = SharedDeals.objects.create(secrets=[], is_sealed=False)
            day.save()
    return stored.get()
