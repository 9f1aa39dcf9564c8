"""Who may look back at a table, hands shared by link, and records opened from a file."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import timedelta
from itertools import takewhile
from typing import Any, NamedTuple

from django.db.models import QuerySet, prefetch_related_objects
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from common import ratelimits
from games.models import Hand, OpenedRecord, Participant, Seat, Table
from games.models.history import new_token
from games.rules.game import HandState
from games.rules.proof import Proof
from games.rules.records import HandRecord, Record, Start, read_record
from games.rules.replay import replay
from games.services import access, soundness
from games.services.moves import stored_result
from games.services.refusals import Conflict, Forbidden, NoSuchTable, TooMany

OPENED_KEPT_FOR = timedelta(days=1)
MOST_OPENED = 200


class Played(NamedTuple):
    """A hand whose cards may all be shown. One from a file has a `Hand` that is not saved."""

    hand: Hand
    play: HandRecord

    def as_record(self) -> Record:
        hand = self.hand
        if hand.pk and not soundness.replays(hand):
            raise _damaged_hand()
        start = Start(hand.number, tuple(hand.score_before)) if hand.number > 1 else None
        return Record(hand.rules, hand.players, hand.terms.options, (self.play,), start)


def tables_of(user_id: int) -> QuerySet[Table]:
    """Where this user sits, sat during any hand, or is the host."""
    seats = Seat.objects.filter(user_id=user_id).values("table")
    hands = Participant.objects.filter(user_id=user_id).values("hand__table")
    hosted = Table.objects.filter(host_id=user_id).values("pk")
    return Table.objects.filter(pk__in=hosted.union(seats.order_by(), hands.order_by()))


def sat_at(table: Table, user_id: int) -> bool:
    return (
        table.seats.filter(user_id=user_id).exists()
        or table.hands.filter(participants__user_id=user_id).exists()
    )


def look_back(code: str, user: User, address: str) -> Table:
    """A replay opens every card, so a spectator's welcome does not extend to it."""
    table = Table.objects.filter(code=code).first() if code.isdecimal() else None
    inspects = user.is_staff and user.has_perm("games.view_hand")
    if table and (inspects or table.host_id == user.pk or sat_at(table, user.pk)):
        return table
    # Anybody else is guessing, and learns no more here than at the table's own door.
    access.find(code, user.pk, address)
    raise Forbidden(_("A table's history is private to those who played there."))


def finished_hands(table: Table) -> QuerySet[Hand]:
    return Hand.objects.finished().filter(table=table).order_by("number")


def finished_hand(table: Table, number: int) -> Played:
    hand = finished_hands(table).filter(number=number).first()
    if hand is None:
        raise NoSuchTable(_("There is no such finished hand. A replay opens when its hand ends."))
    return _played(hand)


def table_record(table: Table) -> Record:
    return _record(table, finished_hands(table).prefetch_related("moves"))


def _record(table: Table, hands: Iterable[Hand]) -> Record:
    played = tuple(hand.as_hand_record() for hand in hands)
    return Record(table.rules, table.players, table.house_rules, played)


def damaged_hands(table: Table, hands: Iterable[Hand]) -> list[int]:
    """The numbers of those that cannot be shown as part of this match. Prefetch `moves`."""
    game = None if soundness.is_damaged(table) else (table.game, table.players)
    numbers = [
        hand.number
        for hand in hands
        if not soundness.replays(hand) or game not in (None, (hand.game, hand.players))
    ]
    if numbers:
        soundness.report(table)
    return numbers


def table_json(table: Table) -> dict[str, Any]:
    """The match's record. A record cannot skip a hand, so what follows damage is listed apart."""
    hands = list(finished_hands(table).prefetch_related("moves"))
    damaged = damaged_hands(table, hands)
    record, run = {}, []
    if not soundness.is_damaged(table):
        run = list(takewhile(lambda hand: hand.number not in damaged, hands))
        record = _record(table, run).as_json()
        if not damaged:
            return record
    others = [
        hand.as_record().as_json() for hand in hands[len(run) :] if hand.number not in damaged
    ]
    return record | {"damaged_hands": damaged, "other_hands": others}


def set_sharing(hand: Hand, user_id: int, *, shared: bool) -> None:
    """Sharing twice keeps the link. Sharing after a stop makes a new one."""
    if not sat_at(hand.table, user_id):
        raise Forbidden(_("Only those who played at this table can share its hands."))
    row = Hand.objects.finished().filter(pk=hand.pk)
    if shared:
        row.filter(share_token=None).update(share_token=new_token())
    else:
        row.update(share_token=None)
    hand.refresh_from_db(fields=["share_token"])


def shared_hand(token: str) -> Played:
    hand = Hand.objects.finished().filter(share_token=token).first()
    if hand is None:
        raise NoSuchTable(_("This hand is no longer shared, or the link is incomplete."))
    return _played(hand)


def open_record(data: bytes, who: object) -> str:
    """Check a file against the rules and keep it. Returns its token, or raises a `RuleError`."""
    if not ratelimits.OPENED_RECORDS.spend(who):
        raise TooMany(_("You have opened many records this hour. Try again later."))
    record = read_record(data)
    states = replay(record).hands
    numbered = enumerate(zip(record.hands, states, strict=True), _first_number(record))
    opened = OpenedRecord.objects.create(
        hands=[_kept(record, number, play, state) for number, (play, state) in numbered]
    )
    forget_old_records()
    return opened.token


def opened_hands(token: str) -> list[Played]:
    since = timezone.now() - OPENED_KEPT_FOR
    opened = OpenedRecord.objects.filter(token=token, opened_at__gt=since).first()
    if opened is None:
        raise NoSuchTable(_("An opened record is kept for a day at most. Open its file again."))
    return [_restored(**kept) for kept in opened.hands]


def forget_old_records() -> None:
    newest = OpenedRecord.objects.filter(opened_at__gt=timezone.now() - OPENED_KEPT_FOR)
    OpenedRecord.objects.exclude(pk__in=newest.order_by("-pk").values("pk")[:MOST_OPENED]).delete()


def _played(hand: Hand) -> Played:
    """With damaged moves it can still be watched as far as they go, but has no record."""
    if soundness.is_damaged(hand):
        raise _damaged_hand()
    prefetch_related_objects([hand], "moves")
    return Played(hand, hand.as_hand_record())


def _damaged_hand() -> Conflict:
    return Conflict(_("This hand is damaged and cannot be read. The site's admin has been told."))


def _first_number(record: Record) -> int:
    return record.start.hand if record.start else 1


def _kept(record: Record, number: int, play: HandRecord, state: HandState) -> dict[str, Any]:
    return {
        "number": number,
        "game": record.game.name,
        "players": record.players,
        "options": record.options.as_json(),
        "first": play.first,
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
    hand = Hand(**fields)
    play = HandRecord(
        first=hand.first,
        deck=tuple(hand.deck),
        moves=tuple((seat, text) for seat, text in moves),
        proof=Proof(proof["commitment"], proof["secret"], tuple(proof["seeds"])) if proof else None,
        bot_moves=tuple(bot_moves),
    )
    return Played(hand, play)
