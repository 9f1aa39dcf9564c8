"""Where somebody stands with the daily deals and the puzzles."""

from datetime import date, timedelta
from typing import NamedTuple

from django.utils import timezone

from games.bots.coach import puzzles
from games.presenters.face import Face
from games.presenters.faces import FACES
from games.presenters.home import Section
from practice.models import Attempt, Day
from practice.services import daily

DAYS_LISTED = 14


class Daily(NamedTuple):
    face: Face
    date: date
    attempt: Attempt | None

    @property
    def url(self) -> str:
        return Day(game=self.face.name, date=self.date).get_absolute_url()


class Today(NamedTuple):
    dailies: list[Daily]
    streak: int


class Progress(NamedTuple):
    solved: int
    all: int


def home_section(user_id: int | None) -> Section:
    return Section("practice/home.html", today(user_id))


def today(user_id: int | None) -> Today:
    now = timezone.localdate()
    attempts = Attempt.objects.filter(user=user_id or 0, day__date=now).select_related("day")
    by_game = {attempt.day.game: attempt for attempt in attempts}
    dailies = [Daily(FACES[game], now, by_game.get(game)) for game in daily.DAILY_GAMES]
    return Today(dailies, daily.streak(user_id) if user_id else 0)


def days_before(day: Day, user_id: int | None) -> list[Daily]:
    """The latest first. Beyond the time for catching up, only those that were played."""
    earlier = (day.date - timedelta(days=back) for back in range(1, DAYS_LISTED + 1))
    first = timezone.localdate() - daily.CATCHING_UP
    stored = Day.objects.filter(game=day.game, date__lt=day.date).order_by("-date")[:DAYS_LISTED]
    dates = {on for on in earlier if on >= first}.union(stored.values_list("date", flat=True))
    attempts = Attempt.objects.filter(user=user_id or 0, day__game=day.game, day__date__in=dates)
    by_date = {attempt.day.date: attempt for attempt in attempts.select_related("day")}
    latest = sorted(dates, reverse=True)[:DAYS_LISTED]
    return [Daily(FACES[day.game], on, by_date.get(on)) for on in latest]


def keys_of(game: str, theme: str = "", difficulty: str = "") -> list[str]:
    """The easiest first, and otherwise mixed, since a key is a hash."""
    lines = puzzles.shipped(game)
    chosen = (
        key
        for key, line in lines.items()
        if theme in ("", line["theme"]) and difficulty in ("", line["difficulty"])
    )
    return sorted(
        chosen, key=lambda key: (puzzles.DIFFICULTIES.index(lines[key]["difficulty"]), key)
    )


def progress(keys: list[str], answers: dict[str, bool]) -> Progress:
    return Progress(sum(answers.get(key, False) for key in keys), len(keys))
