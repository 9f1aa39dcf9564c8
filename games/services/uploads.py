"""Records that are opened from a file."""

from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from common import ratelimits
from games.models import Hand, OpenedRecord
from games.rules.game import HandState
from games.rules.match import Resignation
from games.rules.proof import Proof
from games.rules.records import HandRecord, Record, read_record
from games.rules.replay import replay
from games.services.history import Played
from games.services.moves import stored_result
from games.services.refusals import NoSuchTable, TooMany

OPENED_KEPT_FOR = timedelta(days=1)
MOST_OPENED = 200


def open_record(data: bytes, who: object) -> str:
    """Check a file against the rules and keep it. Returns its token, or raises a `RuleError`."""
    if not ratelimits.OPENED_RECORDS.spend(who):
        raise TooMany(_("You have opened many records this hour. Try again later."))
    record = read_record(data)
    match = replay(record)
    first = record.start.hand if record.start else 1
    numbered = enumerate(zip(record.hands, match.hands, strict=True), first)
    opened = OpenedRecord.objects.create(
        hands=[_kept(record, number, play, state) for number, (play, state) in numbered],
        resignation=record.resignation,
        winner=match.winner,
    )
    forget_old_records()
    return opened.token


def opened_hands(token: str) -> list[Played]:
    since = timezone.now() - OPENED_KEPT_FOR
    opened = OpenedRecord.objects.filter(token=token, opened_at__gt=since).first()
    if opened is None:
        raise NoSuchTable(_("An opened record is kept for a day at most. Open its file again."))
    return [_restored(**kept) for kept in opened.hands]


def opened_resignation(token: str) -> Resignation | None:
    kept = OpenedRecord.objects.filter(token=token).values_list("resignation", flat=True).first()
    return Resignation(tuple(kept[0]), kept[1]) if kept else None


def opened_winner(token: str) -> int | None:
    return OpenedRecord.objects.filter(token=token).values_list("winner", flat=True).first()


def forget_old_records() -> None:
    newest = OpenedRecord.objects.filter(opened_at__gt=timezone.now() - OPENED_KEPT_FOR)
    OpenedRecord.objects.exclude(pk__in=newest.order_by("-pk").values("pk")[:MOST_OPENED]).delete()


def _kept(record: Record, number: int, play: HandRecord, state: HandState) -> dict[str, Any]:
    return {
        "number": number,
        "game": record.game.name,
        "players": record.players,
        "options": record.options.as_json(),
        "first": play.first,
        "declarer": state.declarer,
        "score_before": state.terms.score,
        "redeals": state.terms.redeals,
        "deck": play.deck,
        "trump": state.call or "",
        **stored_result(state),
        "moves": [(seat, str(state.parse_move(text))) for seat, text in play.moves],
        "bot_moves": play.bot_moves,
        "proof": asdict(play.proof) if play.proof else None,
    }


def _restored(
    moves: list[tuple[int, str]], bot_moves: list[int], proof: dict[str, Any] | None, **fields: Any
) -> Played:
    # What the first release kept has no declarer.
    hand = Hand(**{"declarer": fields["first"], **fields})
    play = HandRecord(
        first=hand.first,
        deck=tuple(hand.deck),
        moves=tuple((seat, text) for seat, text in moves),
        proof=Proof(proof["commitment"], proof["secret"], tuple(proof["seeds"])) if proof else None,
        bot_moves=tuple(bot_moves),
    )
    return Played(hand, play)
