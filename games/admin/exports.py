"""Hands as CSV and as records. Both stream, a batch at a time, with no cursor left open."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.urls import reverse
from django.utils import timezone

from common.admin import first, following
from common.links import public_url
from common.spreadsheets import BYTE_ORDER_MARK, csv_text
from common.text import spaced
from games.admin.rows import amount, is_damaged, public_hands
from games.models import Hand
from games.presenters.faces import of_all_games
from games.presenters.roster import Roster, rosters_of_hands
from games.rules.game import side_count, side_of
from games.rules.registry import GAMES
from games.services import soundness

BATCH = 200
_SIZES = {players for game in GAMES.values() for players in game.player_counts}
_SEATS, _SIDES = range(max(_SIZES)), range(max(map(side_count, _SIZES)))
_TALLIES = list(of_all_games("tally_labels"))
COLUMNS = [
    *("table", "hand", "game", "players", "started", "ended", "moves"),
    *("first_seat", "first_side", "first_player", "trump", "trump_named_by"),
    *("outcome", "winning_side"),
    *(f"seat_{seat}" for seat in _SEATS),
    *(f"{name}_{side}" for name in (*_TALLIES, "points", "score_before") for side in _SIDES),
    *("link", "seat_taken", "damaged"),
]


def as_csv(request: HttpRequest, hands: QuerySet[Hand]) -> StreamingHttpResponse:
    def row(hand: Any, roster: Roster) -> list[object]:
        link = public_url(request, reverse("admin:games_hand_change", args=[hand.pk]))
        ending = [link, int(hand.has_newcomer), int(is_damaged(hand))]
        cells = _cells(hand, roster)
        return [*cells, *[None] * (len(COLUMNS) - len(cells) - len(ending)), *ending]

    def chunks() -> Iterator[str]:
        yield BYTE_ORDER_MARK + csv_text([COLUMNS])
        for batch in _batches(hands):
            shown = list(public_hands(batch))
            yield csv_text(map(row, shown, rosters_of_hands(shown)))

    return _download(chunks(), "text/csv", "csv")


def as_records(hands: QuerySet[Hand]) -> StreamingHttpResponse:
    chunks = (
        "".join(map(_record, batch.prefetch_related("moves")))
        for batch in _batches(Hand.objects.open() & hands)
    )
    return _download(chunks, "application/x-ndjson", "jsonl")


def _record(hand: Hand) -> str:
    if not soundness.replays(hand):
        return json.dumps({"table": hand.table.code, "damaged_hands": [hand.number]}) + "\n"
    return json.dumps(hand.as_record().as_json()) + "\n"


def _download(chunks: Iterator[str], content_type: str, suffix: str) -> StreamingHttpResponse:
    headers = {
        "Content-Disposition": f'attachment; filename="hands-{timezone.localdate()}.{suffix}"'
    }
    return StreamingHttpResponse(chunks, f"{content_type}; charset=utf-8", headers=headers)


def _batches(hands: QuerySet[Hand]) -> Iterator[QuerySet[Hand]]:
    hands = hands.order_by("-started_at", "-pk")
    batch = first(hands, BATCH)
    while last := batch.values_list("started_at", "pk").last():
        yield batch
        batch = first(following(hands, last), BATCH)


def _cells(hand: Hand, roster: Roster) -> list[object]:
    # Twelve bare digits would be shown as 1.23457E+11, and 7-0 as a date.
    opening = [spaced(hand.table.code), hand.number, hand.game, hand.players]
    opening += [_moment(hand.started_at), _moment(hand.ended_at)]
    if soundness.unreadable_field(hand):
        return opening
    tallies = hand.tallies if hand.outcome else {}
    named_by = None if hand.trump_by_bot is None else "bot" if hand.trump_by_bot else "person"
    by_side = [*map(tallies.get, _TALLIES), hand.points, hand.score_before]
    return [
        *(*opening, hand.move_count or None),
        *_declarer(hand, roster),
        *(hand.trump, named_by, hand.outcome, hand.winner),
        *(" / ".join(roster.names(seat)) if seat < hand.players else None for seat in _SEATS),
        *(amount(amounts, side) for amounts in by_side for side in _SIDES),
    ]


def _declarer(hand: Hand, roster: Roster) -> list[object]:
    if (seat := hand.declarer) is None:
        return [None] * 3
    return [seat, side_of(seat, hand.players), roster.at_move(1).owner(seat).name]


def _moment(moment: datetime | None) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M:%S}" if moment else ""
