"""Which season it is, and ending one."""

from django.db.models import Q
from django.utils.translation import gettext as _

from circles.models import Honour, Match, Member, PastSeason, Player
from circles.services import summaries
from circles.services.editing import editing
from circles.services.summaries import Scope
from games.services.refusals import Conflict


def current(circle_id: int) -> int:
    return PastSeason.objects.filter(circle=circle_id).count() + 1


def end(member: Member, number: int | None, name: str) -> None:
    """`number` is the season that the keeper's page showed, so that a repeat ends no other."""
    with editing(member, as_keeper=True) as keeper:
        circle, now = keeper.circle, current(keeper.circle_id)
        if number and number < now:
            return
        if number not in (None, now):
            raise Conflict(_("That season has not begun."))
        counted = circle.matches.filter(season=now, is_struck=False)
        games = list(counted.order_by("game").values_list("game", flat=True).distinct())
        if not games:
            raise Conflict(_("This season has no match yet, so there is nothing to end."))
        season = circle.past_seasons.create(number=now, name=name, ended_by=keeper)
        for game in games:
            standings = summaries.read(Scope(circle.pk, now, game))
            for who, record, rating, place in (*standings.by_person(), *standings.by_pair()):
                if place == 1 and (record.won or len(who) == 1):
                    season.honours.create(
                        game=game,
                        member_id=who[0],
                        partner_id=who[1] if len(who) > 1 else None,
                        matches=record.matches,
                        won=record.won,
                        rating=rating,
                    )


def merge(gone: Member, kept: Member) -> None:
    """Give one member's matches and honours to another. Call it under the circle's lock."""
    touched = Match.objects.filter(players__member=gone)
    scopes = list(map(Scope._make, touched.values_list(*Scope._fields).distinct()))
    for match in touched.filter(players__member=kept):
        # A match counts once for a person, so the other seat is taken to be a visitor's.
        both = match.players.filter(member__in=[gone, kept])
        spare = min(both, key=lambda one: (one.counts, not one.has_left, one.member_id == kept.pk))
        if spare.has_left:
            spare.delete()
        else:
            Player.objects.filter(pk=spare.pk).update(member=None, counts=True)
    Player.objects.filter(member=gone).update(member=kept)
    _merge_honours(gone, kept)
    for scope in scopes:
        summaries.rebuild(scope)


def _merge_honours(gone: Member, kept: Member) -> None:
    Honour.objects.filter(member=gone).update(member=kept)
    Honour.objects.filter(partner=gone).update(partner=kept)
    seen = set()
    for honour in Honour.objects.filter(Q(member=kept) | Q(partner=kept)):
        key = (honour.season_id, honour.game, frozenset([honour.member_id, honour.partner_id]))
        if key in seen or honour.member_id == honour.partner_id:
            honour.delete()
        seen.add(key)
