"""A match's result is written once, with its last move, and follows its players' accounts."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest
from django.apps import apps
from django.db import DatabaseError, connection
from django.db.models.signals import post_save

from accounts.models import User
from games.models import Move, Result, ResultPlayer
from games.rules.match import match_winner, score_after
from games.services import housekeeping, merging, moves, seating, tables
from games.services.refusals import Conflict
from tests.support.tables import now_at, play_hand, play_match, play_until, start_table, step

SHORT = {"match_target_points": 1, "hand_target_tricks": 2}
LONGER = {"match_target_points": 2, "hand_target_tricks": 2, "kot_enabled": False}


def players(table):
    rows = ResultPlayer.objects.filter(result__table=table).order_by("seat", "replaced")
    return list(rows.values_list("seat", "side", "user", "bot_level", "replaced"))


def winning_move(now):
    for move in now.state.legal_moves() if now.actor else ():
        state = now.state.apply(now.to_act, move)
        if (
            state.result
            and match_winner(score_after(state.terms, state.result), now.options) is not None
        ):
            return str(move)
    return None


def last_move(table):
    """Play until one move can end the match, and return a function that makes it."""
    now = play_until(table, winning_move)
    return lambda: moves.move_as_person(
        table.code, now.actor.user_id, now.table.version, winning_move(now)
    )


@pytest.fixture
def eventful(cast):
    """Babak leaves in the first hand, Omid takes that seat, and a bot stands in for Cyrus once."""
    table = start_table(cast.four[:3], options=LONGER, first=2)
    seating.put_bot(table.code, cast.cyrus.pk, 2)
    moves.move_as_bot(table.code, 2, now_at(table).table.version, "trump H")
    seating.take_back(table.code, cast.cyrus.pk)
    seating.leave(table.code, cast.babak.pk)
    seating.offer_seat(table.code, cast.ava.pk, 1)
    seating.sit(table.code, cast.omid.pk, 1)
    play_hand(table)
    assert not Result.objects.exists()
    return play_match(table).table


def test_a_result_says_who_sat_where_what_bots_played_and_who_won(cast, eventful):
    result = Result.objects.get()
    assert (result.table, result.game, result.ended_at) == (eventful, "hokm", eventful.ended_at)
    assert (result.points, result.points[result.winner]) == (eventful.score, 2)
    assert sum(result.moves) == Move.objects.count()
    assert result.bot_moves == [0, 0, 1, result.moves[3]]
    assert players(eventful) == [
        (0, 0, cast.ava.pk, "", False),
        (1, 1, cast.omid.pk, "", False),
        (1, 1, cast.babak.pk, "", True),
        (2, 0, cast.cyrus.pk, "", False),
        (3, 1, None, "casual", False),
    ]


def test_the_migration_gives_old_matches_the_results_that_they_would_have_had(cast, eventful):
    def stored():
        fields = ("table", "game", "ended_at", "winner", "points", "moves", "bot_moves")
        return [
            (row, players(row[0])) for row in Result.objects.order_by("pk").values_list(*fields)
        ]

    play_match(start_table([cast.darya], players=3, options={"match_target_points": 1}))
    step(start_table([cast.ava]), random.Random(0))
    tables.close_for_site(start_table([cast.ava]).code)
    cast.darya.delete()
    written = stored()
    Result.objects.all().delete()
    import_module("games.migrations.0005_policies_and_results").record_results(apps, None)
    assert stored() == written
    assert len(written) == 2


def test_racing_last_moves_write_one_result(transactional_db, cast):
    move, together = last_move(start_table(cast.four, options=SHORT)), threading.Barrier(4)

    def race(_):
        together.wait()
        try:
            return bool(move())
        except Conflict:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert sum(threads.map(race, range(4))) == 1
    assert (Result.objects.count(), ResultPlayer.objects.count()) == (1, 4)


def test_a_last_move_whose_result_cannot_be_saved_is_not_made(transactional_db, cast):
    def fail(**kwargs):
        raise DatabaseError

    table = start_table(cast.four, options=SHORT)
    move = last_move(table)
    post_save.connect(fail, Result)
    with pytest.raises(DatabaseError):
        move()
    post_save.disconnect(fail, Result)
    assert (now_at(table).table.status, Result.objects.count()) == ("playing", 0)
    move()
    assert Result.objects.count() == 1


def test_a_result_and_its_guests_outlive_the_table(db, wait):
    guest = User.objects.create_guest("Mahsa")
    play_match(start_table([guest], options=SHORT)).table.delete()
    wait(400 * 24 * 60 * 60)
    housekeeping.clean_up()
    assert Result.objects.get(table=None).players.get(seat=0).user == guest


def test_a_deleted_account_leaves_a_nameless_place(cast, eventful):
    before = players(eventful)
    cast.ava.delete()
    assert players(eventful) == [(0, 0, None, "", False), *before[1:]]


def test_a_guests_results_go_to_their_account_also_when_the_table_is_gone(cast):
    guest = User.objects.create_guest("Mahsa")
    play_match(start_table([guest], options=SHORT)).table.delete()
    merging.merge_guest(guest.pk, cast.ava.pk)
    assert ResultPlayer.objects.get(seat=0).user == cast.ava


@pytest.mark.parametrize(
    ("guest", "account", "kept"),
    [("omid", "babak", (1, False)), ("babak", "omid", (1, False)), ("cyrus", "ava", (0, False))],
)
def test_a_match_that_both_a_guest_and_their_account_played_counts_once(
    cast, eventful, guest, account, kept
):
    guest, account = getattr(cast, guest), getattr(cast, account)
    User.objects.filter(pk=guest.pk).update(is_guest=True)
    merging.merge_guest(guest.pk, account.pk)
    assert list(ResultPlayer.objects.filter(user=account).values_list("seat", "replaced")) == [kept]
    assert ResultPlayer.objects.filter(replaced=False).count() == 4
