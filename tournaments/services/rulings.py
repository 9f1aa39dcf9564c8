"""The organiser's say over the clock and the results. Each ruling leaves a notice for everybody."""

from collections.abc import Sequence

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from common.text import digits
from games.services.refusals import Conflict, Refused
from tournaments.models import Match, Notice, Tournament
from tournaments.services import tables
from tournaments.services.editing import organising, require_stage
from tournaments.services.reading import Play, read_play
from tournaments.systems.event import Pairing


def set_paused(tournament_id: int, user_id: int, is_paused: bool) -> None:
    with organising(tournament_id, user_id) as tournament:
        require_stage(tournament, Tournament.Stage.PLAY)
        if is_paused and not tournament.paused_at:
            tournament.paused_at = timezone.now()
            tournament.notices.create(kind=Notice.Kind.PAUSED)
        elif not is_paused:
            resume(tournament)


def resume(tournament: Tournament) -> None:
    """The round's clock and the break get back the time that they stood still."""
    if tournament.paused_at is None:
        return
    lost = timezone.now() - tournament.paused_at
    tournament.rounds.filter(ended_at=None).update(time_is_up_at=F("time_is_up_at") + lost)
    tournament.next_round_at = tournament.next_round_at and tournament.next_round_at + lost
    tournament.paused_at = None
    tournament.notices.create(kind=Notice.Kind.RESUMED)


def skip_break(tournament_id: int, user_id: int, after_round: int | None) -> None:
    with organising(tournament_id, user_id) as tournament:
        require_stage(tournament, Tournament.Stage.PLAY)
        played = tournament.rounds.filter(paired_at__isnull=False).count()
        if tournament.next_round_at is None or after_round not in (None, played):
            raise Conflict(_("That round has already begun."))
        resume(tournament)
        tournament.next_round_at = timezone.now()


def end_early(tournament_id: int, user_id: int) -> None:
    """The matches in play, and their round's byes, are won by nobody. The standings are final."""
    with organising(tournament_id, user_id) as tournament:
        require_stage(tournament, Tournament.Stage.PLAY)
        latest = read_play(tournament).matches[-1]
        if any(match.is_in_play for match in latest):
            void = [match.pk for match in latest if match.is_in_play or not match.second_id]
            Match.objects.filter(pk__in=void).update(is_ruled=True)
        tournament.notices.get_or_create(kind=Notice.Kind.ENDED)
        tournament.next_round_at = None


def award_forfeit(
    tournament_id: int, user_id: int, match_id: int, entry_ids: Sequence[int]
) -> None:
    """These entries lose a match that is still being played. They stay in the tournament."""
    with organising(tournament_id, user_id) as tournament:
        play = read_play(tournament)
        number, match = _find_match(play, match_id, entry_ids)
        if not match.is_in_play:
            raise Conflict(_("That match is already over. You can correct its result instead."))
        match.forfeited, match.is_ruled = sorted(set(map(match.entry_ids.index, entry_ids))), True
        match.save(update_fields=["forfeited", "is_ruled"])
        for entry_id in set(entry_ids):
            tournament.notices.create(kind=Notice.Kind.FORFEITED, entry_id=entry_id, round=number)


def correct_winner(tournament_id: int, user_id: int, match_id: int, winner_id: int) -> None:
    with organising(tournament_id, user_id) as tournament:
        if tournament.is_duplicate:
            raise Refused(_("In duplicate, correct the points of the two entries."))
        play = read_play(tournament)
        number, match = _find_match(play, match_id, [winner_id])
        _require_over(match)
        side, was = match.entry_ids.index(winner_id), match.winning_side
        if side == was:
            return
        if tournament.is_knockout and number < len(play.rounds):
            _exchange_in_the_bracket(play, number, match)
        elif tournament.is_knockout and was is None and number < play.round_count:
            # A winner would be owed a further match.
            require_stage(tournament, Tournament.Stage.PLAY)
        match.corrected_winner, match.is_ruled = side, True
        match.save(update_fields=["corrected_winner", "is_ruled"])
        tournament.notices.create(kind=Notice.Kind.CORRECTED, entry_id=winner_id, round=number)


def correct_points(
    tournament_id: int, user_id: int, match_id: int, points: Sequence[float]
) -> None:
    """In duplicate. `points` is by side, and the other tables keep theirs."""
    with organising(tournament_id, user_id) as tournament:
        play = read_play(tournament)
        number, match = _find_match(play, match_id, [])
        if not tournament.is_duplicate:
            raise Refused(_("Outside duplicate, correct a match by naming its winner."))
        if not play.rounds[number - 1].ended_at:
            raise Conflict(_("A round of duplicate can be corrected once it is over."))
        if not all(0 <= amount <= tournament.hands for amount in points):
            raise Refused(
                _("An entry has from 0 to %(most)s points for a round.")
                % {"most": digits(tournament.hands)}
            )
        if match.corrected_points == list(points):
            return
        match.corrected_points, match.is_ruled = list(points), True
        match.save(update_fields=["corrected_points", "is_ruled"])
        for entry_id, amount in zip(match.entry_ids, points, strict=True):
            tournament.notices.create(
                kind=Notice.Kind.CORRECTED, entry_id=entry_id, round=number, points=amount
            )


def _find_match(play: Play, match_id: int, entry_ids: Sequence[int]) -> tuple[int, Match]:
    for number, matches in enumerate(play.matches, 1):
        for match in matches:
            if match.pk == match_id and match.second_id:
                if not set(entry_ids) <= set(match.entry_ids):
                    raise Refused(_("That entry does not play in this match."))
                return number, match
    raise Conflict(_("The tournament has no such match."))


def _require_over(match: Match) -> None:
    if match.is_in_play:
        raise Conflict(_("That match is still being played. You can award a forfeit instead."))


def _exchange_in_the_bracket(play: Play, number: int, corrected: Match) -> None:
    """The two entries change places in the round that is being played, at new tables."""
    one, other = corrected.entry_ids
    swap, following = {one: other, other: one}, play.round_in_play
    touched = [match for match in play.matches[-1] if swap.keys() & set(match.entry_ids)]
    is_decided = any(match.second_id and not match.is_in_play for match in touched)
    if following is None or following.number != number + 1 or is_decided:
        raise Conflict(_("A later match depends on that result and is already over, so it stands."))
    if corrected.winning_side is None or not swap.keys() <= set(play.event.active):
        raise Conflict(_("The next round was paired without that entry, so the result stands."))
    Match.objects.filter(pk__in=[match.pk for match in touched]).delete()
    pairings = [
        Pairing(match.position, tuple(swap.get(entry, entry) for entry in match.entry_ids))
        for match in touched
    ]
    tables.seat_late(play.tournament, following, pairings)
