"""Dealing, from a secret that was committed to and the seeds that browsers sent."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import notify
from games.models import Hand, Participant, Table
from games.models.tables import new_secret
from games.rules.match import next_terms, opening_terms
from games.rules.proof import SEED_PATTERN, Proof, commit
from games.services.editing import editing, lock
from games.services.refusals import Conflict, Forbidden, Refused
from games.snapshots import Snapshot


def add_seed(code: str, user_id: int, commitment: str, seed: str) -> str:
    """Returns the seed that counts for this user, which is the first that they sent."""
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
        counted: str = table.next_seeds.setdefault(str(user_id), seed)
        waits_for_seeds = table.status == Table.Status.LOBBY and table.due_at is not None
        if waits_for_seeds and all(str(person) in table.next_seeds for person in people):
            table.due_at = now = timezone.now()
            transaction.on_commit(lambda: notify.step_due(now))
        table.save(update_fields=["next_seeds", "due_at"])
    return counted


def deal_next_hand(code: str, version: int) -> None:
    with editing(code) as snapshot:
        if snapshot.table.version != version:
            raise Conflict(_("That hand has already been dealt."))
        deal(snapshot)


def deal(snapshot: Snapshot) -> None:
    """Deal at a table that is being edited, and commit to the following hand's secret."""
    table, game = snapshot.table, snapshot.table.rules
    seats = list(table.seats.select_related("user"))
    seeds = tuple(table.next_seeds.get(str(seat.user_id), "") for seat in seats)
    proof = Proof(commit(table.next_secret), table.next_secret, seeds)
    if snapshot.state and snapshot.state.result:
        terms = next_terms(snapshot.state.terms, snapshot.state.result)
    else:
        terms = opening_terms(table.players, snapshot.options, proof.first_draw(game).first)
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
    )
    Participant.objects.bulk_create(Participant.of(seat, hand) for seat in seats)
    table.score = list(terms.score)
    table.next_secret, table.next_seeds = new_secret(), {}
    table.begin_turn(hand.started_at)
