"""A circle's matches: those of its tables, those played with real cards, and striking one."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from circles.models import Correction, Match, Member, Player
from circles.services import seasons, summaries
from circles.services.editing import editing
from circles.services.summaries import Scope
from games.models import Hand, Participant, Result, ResultPlayer
from games.presenters.face import Share
from games.presenters.faces import FACES
from games.rules.game import side_of
from games.services.refusals import Conflict, NoSuchTable
from games.services.soundness import unreadable_field


class Entry(NamedTuple):
    """A match that was played with real cards."""

    game: str
    members: Sequence[int | None]
    """By seat. None is a visitor."""
    winner: int
    points: Sequence[int]
    feats: Sequence[int]
    days_ago: int = 0


def record(circle_id: int, result: Result) -> None:
    """Call it under the circle's lock, in the transaction that ends the match."""
    owners = list(result.players.all())
    known = Member.objects.filter(
        circle=circle_id,
        user__in=[owner.user_id for owner in owners if owner.user_id],
        status__in=[Member.Status.MEMBER, Member.Status.LEFT],
    )
    members = dict(known.values_list("user", "pk"))
    dealt_in = Participant.objects.filter(hand__table=result.table_id, hand__number=1, from_move=1)
    starters = set(dealt_in.values_list("user", flat=True))
    match = Match.objects.create(
        circle_id=circle_id,
        season=seasons.current(circle_id),
        result=result,
        game=result.game,
        winner=result.winner,
        points=list(result.points),
        feats=_feats(result),
    )
    Player.objects.bulk_create(
        Player(
            match=match,
            seat=owner.seat,
            side=owner.side,
            member_id=members.get(owner.user_id or 0),
            bot_level=owner.bot_level,
            visitor=owner if owner.user_id and owner.user_id not in members else None,
            has_left=owner.replaced,
            counts=_counts(result, owner, owner.user_id in starters),
        )
        for owner in owners
    )
    summaries.add(match)


def _counts(result: Result, owner: ResultPlayer, began: bool) -> bool:
    """A bot wins nothing for anybody, and walking away spares nobody a loss."""
    by_hand = result.bot_moves[owner.seat] * 2 <= result.moves[owner.seat]
    return (by_hand and not owner.replaced) or (began and owner.side != result.winner)


def _feats(result: Result) -> list[int]:
    finished = Hand.objects.finished().filter(table=result.table_id)
    hands = [hand for hand in finished if not unreadable_field(hand)]

    def share(hand: Hand, side: int) -> Share:
        declared = hand.declarer is not None and side_of(hand.declarer, hand.players) == side
        ending = (hand.outcome, hand.winner, hand.points, hand.tallies)
        return Share(side, declared, hand.trump, *ending)

    feats = FACES[result.game].feats
    return [sum(feats(share(hand, side)) for hand in hands) for side in range(len(result.points))]


def enter(member: Member, entry: Entry) -> Match:
    with editing(member, as_keeper=True) as keeper:
        named = {member_id for member_id in entry.members if member_id}
        if Member.objects.current().filter(circle=keeper.circle, pk__in=named).count() < len(named):
            raise Conflict(_("One of those players is no longer in the circle."))
        match = keeper.circle.matches.create(
            season=seasons.current(keeper.circle_id),
            game=entry.game,
            played_at=timezone.now() - timedelta(days=entry.days_ago),
            winner=entry.winner,
            points=list(entry.points),
            feats=list(entry.feats),
        )
        Player.objects.bulk_create(
            Player(match=match, seat=seat, side=side_of(seat, len(entry.members)), member_id=who)
            for seat, who in enumerate(entry.members)
        )
        match.corrections.create(keeper=keeper, action=Correction.Action.ENTERED)
        summaries.add(match)
    return match


def strike(member: Member, match_id: int, is_struck: bool) -> Match:
    with editing(member, as_keeper=True) as keeper:
        match = keeper.circle.matches.filter(pk=match_id).first()
        if match is None:
            raise NoSuchTable(_("The circle has no such match."))
        if match.is_struck == is_struck:
            return match
        if match.season != seasons.current(keeper.circle_id):
            raise Conflict(_("That season has ended, so its matches can no longer be changed."))
        match.is_struck = is_struck
        match.save(update_fields=["is_struck"])
        action = Correction.Action.STRUCK if is_struck else Correction.Action.RESTORED
        match.corrections.create(keeper=keeper, action=action)
        summaries.rebuild(Scope.of(match))
    return match
