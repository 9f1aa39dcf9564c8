"""Writing a match's result."""

from collections import Counter
from typing import Any

from games.models import Move, Participant, Result, ResultPlayer, Seat, Table
from games.rules.game import side_of
from games.services import venues
from games.venues import kind_of


def record(table: Table) -> None:
    """Call this in the transaction that ends the match: its last move's, or a resignation's."""
    assert table.winner is not None and table.ended_at
    if table.practice:
        return
    moves = Move.objects.filter(hand__table=table).values_list("seat", "bot_level")
    made = Counter(seat for seat, _level in moves)
    by_bots = Counter(seat for seat, level in moves if level)
    result = Result.objects.create(
        table=table,
        game=table.game,
        ended_at=table.ended_at,
        resigned=table.resigned,
        winner=table.winner,
        points=table.score,
        moves=[made[seat] for seat in range(table.players)],
        bot_moves=[by_bots[seat] for seat in range(table.players)],
    )
    participants = Participant.objects.filter(hand__table=table).order_by("pk")
    owners: list[Any] = list(participants.values("seat", "side", "user_id", "bot_level"))
    if table.resigned:
        # Between two hands a seat can have an owner who has not been dealt in.
        owners += map(_owner, table.seats.all())
    last = {owner["seat"]: owner for owner in owners}.values()
    # Those who left are kept too, once each, so that leaving need not spare anybody a loss.
    stayed = {None, *(owner["user_id"] for owner in last)}
    left = {owner["user_id"]: owner for owner in owners if owner["user_id"] not in stayed}
    ResultPlayer.objects.bulk_create(
        ResultPlayer(result=result, **owner, replaced=owner not in last)
        for owner in (*last, *left.values())
    )
    if table.venue_id:
        with venues.editing(table.venue_id) as venue:
            kind_of(venue).follow_result(venue, result)


def _owner(seat: Seat) -> dict[str, Any]:
    side, level = side_of(seat.number, seat.table.players), "" if seat.user_id else seat.bot_level
    return {"seat": seat.number, "side": side, "user_id": seat.user_id, "bot_level": level}
