"""A site's worth of finished play, for benchmarks: `fill(100_000)`, once Django is set up.

About a thousand hands are played through the rules. The database then copies them, with new codes,
dates and players, so every row is sound and passes the audit.
"""

import itertools
import random
from datetime import datetime, timedelta
from typing import Any

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import BigIntegerField, Case, CharField, F, Max, Model, QuerySet, Value, When
from django.db.models.functions import Cast
from django.utils import timezone

from accounts.models import User
from common.text import fold
from games.models import Hand, Move, Participant, Seat, Table
from games.rules.match import match_winner, next_terms, opening_terms, score_after
from games.rules.proof import Proof, commit
from games.rules.registry import GAMES
from games.services.moves import stored_result
from games.services.stats.counting import catch_up

MOST_PLAYED = 1000
HANDS_A_USER = 50
_CAREER_PLAYED = 50
# They sit at half of all tables. Everybody else plays now and then.
FAMILY = ("مریم", "علی‌رضا", "Kian", "Leila")
VISITORS = ("کاوه", "Sara", "نسرین", "Dariush", "یاسمن", "Omid", "Roya", "بهرام")
_GUEST_LIST = 24
_VARIANTS = {"no_trump_calls": True, "low_hand_redeal": True, "baam": True}
_SETUPS = [
    *[("hokm", 4, {})] * 3,
    ("pasur", 2, {}),
    ("hokm", 3, {}),
    ("hokm", 4, _VARIANTS | {"hand_target_tricks": 3}),
    ("hokm", 2, {}),
    ("pasur", 4, {}),
    ("pasur", 3, {}),
]
_MOVE_TIME = timedelta(seconds=4)
_FIRST_CODE, _CODE_STEP = 10**11, 7_654_321


def fill(hands: int, days: int = 365, seed: int = 0) -> None:
    """Store this many finished hands, spread over the last `days`, and count them."""
    rounds = -(-hands // MOST_PLAYED)
    span = timedelta(days=days) / rounds
    with transaction.atomic():
        users = _make_users(max(_GUEST_LIST, hands // HANDS_A_USER))
        played = -(-hands // rounds)
        tables = _play(played, users, timezone.now() - timedelta(days), span, random.Random(seed))
        if rounds > 1:
            _tell_postgres("ANALYZE")
            # Checking millions of copied foreign keys takes many minutes. This needs a superuser.
            _tell_postgres("SET LOCAL session_replication_role = replica")
            _copy(tables, users, rounds, span)
            _tell_postgres("ANALYZE")
    catch_up()


def fill_career(matches: int) -> None:
    """Store this many matches for the site's one user. Fifty are played, and the rest copied."""
    regular, rounds = User.objects.get(), -(-matches // _CAREER_PLAYED)
    span = timedelta(days=365) / rounds
    with transaction.atomic():
        users, rng = _make_users(_GUEST_LIST), random.Random(0)
        start = timezone.now() - timedelta(days=365)
        ids = []
        for number in range(-(-matches // rounds)):
            game, players, options = _SETUPS[number % len(_SETUPS)]
            people = [regular, *rng.sample(users[: len(FAMILY)], rng.randrange(players))]
            moment = start + span * number / _CAREER_PLAYED
            table, seats = _open(game, players, options, people, moment)
            _play_match(table, seats, MOST_PLAYED, rng)
            ids.append(table.pk)
        _tell_postgres("SET LOCAL session_replication_role = replica")
        _copy(Table.objects.filter(pk__range=(ids[0], ids[-1])), users, rounds, span)
        _tell_postgres("ANALYZE")
    catch_up()


def _tell_postgres(statement: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(statement)


def _make_users(count: int) -> list[User]:
    visitors = (f"{name} {number}" for number in itertools.count(1) for name in VISITORS)
    names = enumerate(itertools.islice(itertools.chain(FAMILY, visitors), count))
    return User.objects.bulk_create(
        User(username=f"past{at}", display_name=name, search_key=f"past{at} {fold(name)}")
        for at, name in names
    )


def _play(
    hands: int, users: list[User], start: datetime, span: timedelta, rng: random.Random
) -> QuerySet[Table]:
    ids, left = [], hands
    for game, players, options in itertools.cycle(_SETUPS):
        if not left:
            break
        company = users[: len(FAMILY)] if rng.random() < 0.5 else users[len(FAMILY) : _GUEST_LIST]
        people = rng.sample(company, rng.randint(1, players))
        moment = start + span * (1 - left / hands)
        table, seats = _open(game, players, options, people, moment)
        is_abandoned = rng.random() < 0.15
        left -= _play_match(table, seats, min(left, 2) if is_abandoned else left, rng)
        ids.append(table.pk)
    return Table.objects.filter(pk__range=(ids[0], ids[-1]))


def _open(
    game: str, players: int, options: dict[str, Any], people: list[User], moment: datetime
) -> tuple[Table, list[Seat]]:
    table = Table.objects.create(
        host=people[0],
        game=game,
        players=players,
        options=GAMES[game].options_type.parse(options, players).as_json(),
        bot_level="casual",
        created_at=moment,
        started_at=moment,
    )
    seats = Seat.objects.bulk_create(
        Seat(table=table, number=number, user=user, bot_level="" if user else "casual")
        for number, user in itertools.zip_longest(range(players), people)
    )
    return table, seats


def _play_match(table: Table, seats: list[Seat], most_hands: int, rng: random.Random) -> int:
    game, clock, terms = table.rules, table.created_at, None
    for number in range(1, most_hands + 1):
        secret = rng.randbytes(32).hex()
        seeds = tuple(rng.randbytes(16).hex() if seat.user else "" for seat in seats)
        proof = Proof(commit(secret), secret, seeds)
        first = proof.first_draw(game).first
        terms = terms or opening_terms(table.players, table.house_rules, first)
        state, moves, dealt_at = game.deal(terms, proof.deck(game)), [], clock
        while (seat := state.to_act) is not None:
            move = rng.choice(state.legal_moves())
            state, clock = state.apply(seat, move), clock + _MOVE_TIME
            made = {"seat": seat, "text": str(move), "bot_level": seats[seat].bot_level}
            moves.append({"number": len(moves) + 1, "made_at": clock, **made})
        assert state.result is not None
        hand = Hand.objects.create(
            **{name: getattr(table, name) for name in ("game", "players", "options")},
            **stored_result(state),
            table=table,
            number=number,
            first=terms.first,
            score_before=list(terms.score),
            redeals=terms.redeals,
            deck=list(proof.deck(game)),
            commitment=proof.commitment,
            secret=secret,
            seeds=list(seeds),
            declarer=state.declarer,
            trump=state.call or "",
            trump_by_bot=bool(moves[0]["bot_level"]) if state.call else None,
            move_count=len(moves),
            started_at=dealt_at,
            ended_at=clock,
        )
        Move.objects.bulk_create(Move(hand=hand, **move) for move in moves)
        Participant.objects.bulk_create(Participant.of(seat, hand) for seat in seats)
        table.score = list(score_after(terms, state.result))
        table.winner = match_winner(tuple(table.score), terms.options)
        terms = next_terms(terms, state.result)
        if table.winner is not None:
            break
    table.status = Table.Status.CLOSED if table.winner is None else Table.Status.FINISHED
    table.moved_at = table.ended_at = clock
    table.save()
    return number


def _copy(tables: QuerySet[Table], users: list[User], rounds: int, span: timedelta) -> None:
    hands = Hand.objects.filter(table__in=tables)
    last = {
        model: model.objects.aggregate(id=Max("id"))["id"]
        for model in (Table, Hand, Seat, Participant, Move)
    }
    visitor, visitors = users[len(FAMILY)].pk, len(users) - len(FAMILY)
    for turn in range(1, rounds):
        table_id, hand_id = last[Table] * turn, last[Hand] * turn

        def later(*names: str, by: timedelta = span * turn) -> dict[str, Any]:
            return {name: F(name) + by for name in names}

        def another(name: str, shift: int = turn * _GUEST_LIST) -> dict[str, Any]:
            user = _plus(f"{name}_id", 0)
            moved = When(
                **{f"{name}__gte": visitor}, then=(user - visitor + shift) % visitors + visitor
            )
            return {name: Case(moved, default=user)}

        code = Cast(
            _plus("id", table_id) * _CODE_STEP % (9 * _FIRST_CODE) + _FIRST_CODE, CharField()
        )
        times = later("created_at", "started_at", "moved_at", "ended_at")
        copies: list[tuple[QuerySet[Any], dict[str, Any]]] = [
            (tables, {"code": code, **another("host"), **times}),
            (
                Seat.objects.filter(table__in=tables),
                {"table": _plus("table_id", table_id), **another("user")},
            ),
            (hands, {"table": _plus("table_id", table_id), **later("started_at", "ended_at")}),
            (
                Participant.objects.filter(hand__in=hands),
                {"hand": _plus("hand_id", hand_id), **another("user")},
            ),
            # SQLite shifts a time in Python, which is too slow for millions of moves.
            (
                Move.objects.filter(hand__in=hands),
                {"hand": _plus("hand_id", hand_id), "made_at": Value(timezone.now())},
            ),
        ]
        for rows, changes in copies:
            _insert(rows, changes | {"id": _plus("id", last[rows.model] * turn)})
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(last)):
            cursor.execute(statement)
    for user in users[len(FAMILY) :]:
        # One visitor in ten has been renamed since.
        name = user.name if user.pk % 10 else f"Once {user.pk}"
        user.participations.update(name=name, name_key=fold(name))


def _insert(rows: QuerySet[Model], changes: dict[str, Any]) -> None:
    quote, meta = connection.ops.quote_name, rows.model._meta
    fields = [field for field in meta.concrete_fields if not field.generated]
    values = {f"new_{field.name}": changes.get(field.name, F(field.attname)) for field in fields}
    select, parameters = rows.order_by().values(**values).query.sql_with_params()
    columns = ", ".join(quote(field.column) for field in fields)
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {quote(meta.db_table)} ({columns}) {select}", parameters)


def _plus(key: str, amount: int) -> Any:
    return Cast(key, BigIntegerField()) + amount
