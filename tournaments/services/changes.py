"""Who plays, once it has started: withdrawals, late entries and substitutes."""

from collections.abc import Iterable

from django.db.models import Max, Q
from django.utils.translation import gettext as _

from games.models import Participant, Seat
from games.services.editing import refresh_tables_of
from games.services.refusals import Conflict
from tournaments.models import Entry, Notice, Player, Tournament
from tournaments.services import entering, tables
from tournaments.services.editing import (
    editing,
    find_entry,
    find_player,
    organising,
    require_stage,
    require_unfinished,
)
from tournaments.services.reading import Play, read_play
from tournaments.systems.event import Pairing


def withdraw(tournament_id: int, user_id: int) -> None:
    """Before an entry has been admitted its partner stays. Afterwards the whole entry goes."""
    with editing(tournament_id) as tournament:
        player = entering.own_place(tournament, user_id)
        require_unfinished(tournament)
        if player.entry.first_round is None:
            entering.remove_player(player)
        else:
            withdraw_entry(tournament, player.entry, Notice.Kind.WITHDREW)


def remove_entry(tournament_id: int, user_id: int, entry_id: int) -> None:
    with organising(tournament_id, user_id) as tournament:
        require_unfinished(tournament)
        entry = find_entry(tournament, entry_id)
        if entry.first_round is None:
            entry.delete()
        else:
            withdraw_entry(tournament, entry, Notice.Kind.WITHDRAWN)


def withdraw_entry(tournament: Tournament, entry: Entry, kind: Notice.Kind) -> None:
    """It forfeits the match that it is playing."""
    if not tournament.entries.filter(pk=entry.pk, is_withdrawn=False).update(is_withdrawn=True):
        return
    tournament.notices.create(kind=kind, entry=entry)
    play = read_play(tournament)
    for match in play.matches[-1]:
        if entry.pk in match.entry_ids and match.is_in_play:
            match.forfeited, match.is_ruled = [match.entry_ids.index(entry.pk)], True
            match.save(update_fields=["forfeited", "is_ruled"])
    if tournament.next_round_at and len(play.event.active) < 2:
        tournament.next_round_at = None


def admit(tournament_id: int, user_id: int, entry_id: int) -> None:
    """Let in a late entry, or one that had withdrawn. It has no points for the past."""
    with organising(tournament_id, user_id) as tournament:
        require_stage(tournament, Tournament.Stage.PLAY)
        entry, play = find_entry(tournament, entry_id), read_play(tournament)
        if entry.first_round and not entry.is_withdrawn:
            return
        require_place_for(play, entry)
        if entry.first_round is None:
            entering.give_a_bot(tournament, entry)
            entry.lot = tournament.entries.aggregate(last=Max("lot"))["last"] + 1
            entry.first_round = 1 if tournament.is_knockout else len(play.rounds) + 1
        entry.is_withdrawn = False
        entry.save()
        Player.objects.filter(Q(entry=entry) | Q(invited__entry=entry)).update(invited=None)
        tournament.notices.create(kind=Notice.Kind.ADMITTED, entry=entry)
        if tournament.is_knockout:
            _take_a_bye(play, entry)


def require_place_for(play: Play, entry: Entry) -> None:
    tournament = play.tournament
    if tournament.is_knockout and (entry.first_round or not _open_byes(play)):
        raise Conflict(
            _("In a knockout, a late entry can only take a bye’s empty place in the first round.")
        )
    if tournament.is_knockout:
        _require_unseated(tournament, entry.players.exclude(user=None))
    has_set_rounds = tournament.system in (Tournament.System.SWISS, Tournament.System.DUPLICATE)
    if has_set_rounds and not entry.first_round and len(play.rounds) >= tournament.planned_rounds:
        raise Conflict(_("The last round has been paired, so a late entry would have no match."))
    has_missed = entry.first_round and not any(
        entry.pk in one.entry_ids for one in play.matches[-1]
    )
    if tournament.system == Tournament.System.ROUND_ROBIN and has_missed:
        raise Conflict(
            _("Its opponents have been given byes in its place, so it cannot come back.")
        )


def substitute(tournament_id: int, user_id: int, leaver_id: int, newcomer_id: int | None) -> None:
    """The newcomer, who waits for a place or else is a bot, plays from the next deal."""
    with organising(tournament_id, user_id) as tournament:
        require_stage(tournament, Tournament.Stage.PLAY)
        leaver = find_player(tournament, leaver_id)
        if leaver.entry.first_round is None or leaver.entry.is_withdrawn:
            raise Conflict(_("That player’s entry is not playing."))
        newcomer = find_player(tournament, newcomer_id) if newcomer_id else None
        if newcomer:
            _require_free(tournament, newcomer)
            entering.remove_player(newcomer)
        put_in(tournament, leaver, newcomer.user_id if newcomer else None)


def put_in(tournament: Tournament, leaver: Player, user_id: int | None) -> None:
    Player.objects.filter(pk=leaver.pk).update(is_replaced=True)
    bot = (
        {}
        if user_id
        else {"bot_level": tables.STAND_IN, "bot": entering.draw_bots(tournament, 1)[0]}
    )
    newcomer = tournament.players.create(
        entry=leaver.entry, chair=leaver.chair, user_id=user_id, **bot
    )
    tournament.notices.create(kind=Notice.Kind.SUBSTITUTED, leaver=leaver, substitute=newcomer)
    refresh_tables_of(tournament.pk)


def _require_free(tournament: Tournament, newcomer: Player) -> None:
    """Somebody who has sat in this round would have two seats, or meet a shared deal twice."""
    if newcomer.entry.first_round or newcomer.user_id is None:
        raise Conflict(_("A substitute has to be somebody who is waiting for a place."))
    _require_unseated(tournament, [newcomer])


def _require_unseated(tournament: Tournament, players: Iterable[Player]) -> None:
    live = tournament.rounds.filter(ended_at=None).values("matches__table")
    users = [player.user_id for player in players]
    sat = (Seat.objects.filter(table__in=live), Participant.objects.filter(hand__table__in=live))
    if any(rows.filter(user__in=users).exists() for rows in sat):
        raise Conflict(_("That person has played in this round. They can come in once it is over."))


def _open_byes(play: Play) -> list[Pairing]:
    if len(play.rounds) > 1:
        return []
    byes = (meeting for meeting in play.event.rounds[0] if meeting.is_bye)
    return [Pairing(bye.position, bye.entries) for bye in byes if bye.winner in play.event.active]


def _take_a_bye(play: Play, entry: Entry) -> None:
    """The match is played at once, and the second round waits for it."""
    tournament, first_round, bye = play.tournament, play.rounds[0], _open_byes(play)[-1]
    first_round.matches.filter(position=bye.position).delete()
    tables.seat_late(tournament, first_round, [Pairing(bye.position, (*bye.entries, entry.pk))])
    tournament.next_round_at = None
