"""Dealing, from a secret that was committed to and the seeds that browsers sent."""

from dataclasses import replace

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import notify, snapshots, venues
from games.models import Hand, Participant, Seat, Table
from games.models.company import SEATS, bot_at
from games.models.tables import new_secret
from games.rules.game import FirstDraw
from games.rules.match import next_terms, opening_terms
from games.rules.proof import SEED_PATTERN, Proof, commit
from games.rules.vocabulary import Stage
from games.services import permissions
from games.services.editing import editing, lock
from games.services.refusals import Conflict, Forbidden, Refused
from games.services.schedule import cut_pause_short
from games.snapshots import Snapshot


def add_seed(code: str, user_id: int, commitment: str, seed: str) -> str:
    """Returns the seed that counts for this user: their first, or for shared deals none."""
    if not SEED_PATTERN.fullmatch(seed):
        raise Refused(_("A seed is 32 hexadecimal digits, in lower case."))
    # No viewer sees the seeds, so this is no edit and nothing is pushed.
    with transaction.atomic():
        table = lock(code)
        people = set(table.seats.filter(user__isnull=False).values_list("user_id", flat=True))
        if user_id not in people:
            raise Forbidden(_("You have no seat at this table."))
        if commitment != commit(table.next_secret):
            raise Conflict(_("That hand has already been dealt."))
        counted: str = table.next_seeds.setdefault(
            str(user_id), "" if table.shared_deals_id else seed
        )
        was_due, now = table.due_at, timezone.now()
        if was_due and table.status == Table.Status.LOBBY:
            if all(str(person) in table.next_seeds for person in people):
                table.due_at = now
        elif was_due:
            snapshot = snapshots.caught_up(table) or snapshots.read(table)
            cut_pause_short(replace(snapshot, table=table), now)
        if table.due_at != was_due:
            transaction.on_commit(lambda: notify.step_due(now))
        table.save(update_fields=["next_seeds", "due_at"])
    return counted


def ask_for_next_hand(code: str, user_id: int, after_hand: int | None = None) -> None:
    """A request that comes after the deal that it asked for has been granted, and does nothing."""
    with editing(code, new_version=False) as snapshot:
        seat = permissions.require_seat(snapshot, user_id)
        permissions.require_unfinished(snapshot)
        hand = snapshot.hand.number if snapshot.hand else 0
        if after_hand is not None and after_hand < hand:
            return
        if snapshot.stage is not Stage.HAND_OVER or after_hand not in (None, hand):
            raise Conflict(_("That hand is not over yet."))
        snapshot.table.seats.filter(number=seat).update(ready_after=hand)


def deal_next_hand(code: str, version: int) -> None:
    with editing(code) as snapshot:
        if snapshot.table.version != version:
            raise Conflict(_("That hand has already been dealt."))
        deal(snapshot)


def deal(snapshot: Snapshot) -> None:
    """Deal at a table that is being edited, and commit to the following hand's secret."""
    table, game = snapshot.table, snapshot.table.rules
    if table.venue_id:
        _seat_substitutes(snapshot)
    seats = list(table.seats.select_related("user"))
    seeds = tuple(table.next_seeds.get(str(seat.user_id), "") for seat in seats)
    proof = Proof(commit(table.next_secret), table.next_secret, seeds)
    if snapshot.state and snapshot.state.result:
        terms = next_terms(snapshot.state.terms, snapshot.state.result)
    else:
        draw = table.first_draw(proof)
        terms = opening_terms(table.players, snapshot.options, draw.first)
        # The seeds keep the order that gave this draw, so the proof is as any other's.
        _seat_partner(table, seats, draw)
    deck = proof.deck(game, terms.options)
    hand = Hand.objects.create(
        table=table,
        number=snapshot.hand.number + 1 if snapshot.hand else 1,
        game=table.game,
        players=table.players,
        options=table.options,
        first=terms.first,
        score_before=list(terms.score),
        redeals=terms.redeals,
        deck=list(deck),
        declarer=game.deal(terms, deck).declarer,
        commitment=proof.commitment,
        secret=proof.secret,
        seeds=list(seeds),
        counted=bool(table.practice),
    )
    Participant.objects.bulk_create(Participant.of(seat, hand) for seat in seats)
    table.score = list(terms.score)
    shared = table.shared_deals.secrets[hand.number :] if table.shared_deals else []
    table.next_secret, table.next_seeds = shared[0] if shared else new_secret(), {}
    table.begin_turn(hand.started_at)


def _seat_substitutes(snapshot: Snapshot) -> None:
    """A seat changes hands only before a deal, so that nobody sees another's cards."""
    table = snapshot.table
    assert table.venue
    wanted = venues.kind_of(table.venue).substitutes(table)
    seats = [Seat.of(table, number, occupant) for number, occupant in wanted.items()]
    changed = [seat for seat in seats if seat.user_id != snapshot.people.get(seat.number)]
    if not changed:
        return
    for seat in changed:
        if owner := snapshot.people.get(seat.number):
            table.note_departure(owner, Table.Departure.REPLACED)
    table.seats.filter(number__in=[seat.number for seat in changed]).delete()
    Seat.objects.bulk_create(changed)


def _seat_partner(table: Table, seats: list[Seat], draw: FirstDraw) -> None:
    moved = [seat for seat in seats if draw.seat_after(seat.number) != seat.number]
    # Two rows cannot exchange a unique number in place.
    Seat.objects.filter(pk__in=[seat.pk for seat in moved]).delete()
    for seat in moved:
        seat.number = draw.seat_after(seat.number)
    Seat.objects.bulk_create(moved)
    # A bot takes its name and face along.
    table.bots = " ".join(bot_at(table.bots, draw.seat_after(seat)) for seat in range(SEATS))
