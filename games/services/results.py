"""Writing a match's result."""

from collections import Counter

from games.models import Move, Participant, Result, ResultPlayer, Table


def record(table: Table) -> None:
    """Call this in the transaction of the match's last move."""
    assert table.winner is not None
    moves = Move.objects.filter(hand__table=table).values_list("seat", "bot_level")
    made = Counter(seat for seat, _level in moves)
    by_bots = Counter(seat for seat, level in moves if level)
    result = Result.objects.create(
        table=table,
        game=table.game,
        ended_at=table.moved_at,
        winner=table.winner,
        points=table.score,
        moves=[made[seat] for seat in range(table.players)],
        bot_moves=[by_bots[seat] for seat in range(table.players)],
    )
    participants = Participant.objects.filter(hand__table=table).order_by("pk")
    owners = list(participants.values("seat", "side", "user_id", "bot_level"))
    last = {owner["seat"]: owner for owner in owners}.values()
    # Those who left are kept too, once each, so that leaving need not spare anybody a loss.
    stayed = {None, *(owner["user_id"] for owner in last)}
    left = {owner["user_id"]: owner for owner in owners if owner["user_id"] not in stayed}
    ResultPlayer.objects.bulk_create(
        ResultPlayer(result=result, **owner, replaced=owner not in last)
        for owner in (*last, *left.values())
    )
