"""Seasons with many matches behind them, and reading one as a member does."""

import itertools
import random
from datetime import timedelta

from django.utils import timezone

from circles.models import Match, Player
from circles.services import matches, seasons, summaries
from games.models import Result, ResultPlayer, Seat, Table
from tests.circles.family import member
from tests.history.pages import browsing
from tests.support.tables import hostless_table

_codes = itertools.count(10**11)


def get(user, circle, path, language="en", **query):
    return browsing(user, language).get(circle.get_absolute_url() + path, query)


def standings(user, circle, **query):
    """Each person's figures by name, and each pair's by their names."""
    answer = get(user, circle, "standings.json", **query).json()
    people = {row["name"]: row for row in answer["players"]}
    return people | {tuple(row["names"]): row for row in answer["pairs"]}


def enter(circle, *sides, game="hokm", points=(), feats=None, days_ago=0):
    """A match with real cards, which the first side won. None is a visitor."""
    seated = [
        user and member(circle, user).pk for seat in zip(*sides, strict=True) for user in seat
    ]
    entry = matches.Entry(game, seated, 0, points, feats or [0] * len(sides), days_ago)
    return matches.enter(circle.members.filter(is_keeper=True).first(), entry)


def add_history(circle, count, seed=0):
    """Finished tables of Hokm, with their seats, results and matches, but with no hands."""
    rng, members, now = random.Random(seed), list(circle.members.all()), timezone.now()
    model = hostless_table(["casual"] * 4)
    like = {name: getattr(model, name) for name in ("game", "players", "options", "bot_level")}
    model.delete()
    tables, lineups = [], [rng.sample(members, 4) for _ in range(count)]
    for number in range(count):
        winner, ended_at = rng.randrange(2), now - timedelta(hours=count - number)
        score = [7 if side == winner else rng.randrange(7) for side in (0, 1)]
        ending = {"status": "finished", "winner": winner, "score": score, "ended_at": ended_at}
        about = {"code": next(_codes), "venue_id": circle.pk, "hostless": True}
        tables.append(Table(**like, **about, **ending, created_at=ended_at, started_at=ended_at))
    Table.objects.bulk_create(tables)
    moves = {"moves": [90] * 4, "bot_moves": [0] * 4}
    results = Result.objects.bulk_create(
        Result(table=t, game=t.game, ended_at=t.ended_at, winner=t.winner, points=t.score, **moves)
        for t in tables
    )
    scope = summaries.Scope(circle.pk, seasons.current(circle.pk), "hokm")
    played = Match.objects.bulk_create(
        Match(
            **scope._asdict(),
            result=result,
            played_at=result.ended_at,
            winner=result.winner,
            points=result.points,
            feats=[rng.randrange(2) * (points > 1) for points in result.points],
        )
        for result in results
    )
    places = [
        (match, {"seat": seat, "side": seat % 2}, one)
        for match, lineup in zip(played, lineups, strict=True)
        for seat, one in enumerate(lineup)
    ]
    Seat.objects.bulk_create(
        Seat(table=match.result.table, number=at["seat"], user_id=one.user_id)
        for match, at, one in places
    )
    ResultPlayer.objects.bulk_create(
        ResultPlayer(result=match.result, user_id=one.user_id, replaced=False, **at)
        for match, at, one in places
    )
    Player.objects.bulk_create(Player(match=match, member=one, **at) for match, at, one in places)
    summaries.rebuild(scope)
