"""A tournament for programs and spreadsheets, and a user's part in it for their download."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from tournaments.models import Player, Tournament
from tournaments.presenters import words
from tournaments.presenters.board import Board, Row
from tournaments.services.accounts import tournaments_of
from tournaments.services.reading import read_play


def state(board: Board) -> dict[str, Any]:
    tournament, play = board.tournament, board.play
    rows = board.rows
    if tournament.stage == Tournament.Stage.ENTRY:
        rows = [Row(team, 1, 0, ()) for team in board.unadmitted]
    with_deals = tournament.rounds.exclude(deals=None).select_related("deals")
    return {
        "stage": tournament.stage,
        "name": tournament.name,
        "system": tournament.system,
        "paused": tournament.paused_at is not None,
        "next_round_at": tournament.next_round_at,
        "entries": [
            {
                "id": row.team.id,
                "names": row.team.names,
                "players": [person.player.pk for person in row.team.people],
                "points": row.points,
                "place": row.place,
                "withdrawn": row.team.entry.is_withdrawn,
            }
            for row in rows
        ],
        "waiting": [
            {"id": team.id, "names": team.names, "players": [one.player.pk for one in team.people]}
            for team in (board.unadmitted if play.rounds else [])
        ],
        "rounds": [
            [
                {
                    "id": match.pk,
                    "table": match.table.get_absolute_url() if match.table else None,
                    "entries": list(meeting.entries),
                    "winner": match.first_id if meeting.is_bye else meeting.winner,
                }
                for match, meeting in zip(matches, meetings, strict=True)
            ]
            for matches, meetings in zip(play.matches, play.event.rounds, strict=True)
        ],
        "commitments": [one.deals.commitments for one in with_deals if one.deals],
        "notices": [
            {"kind": one.kind, "at": one.made_at, "text": text.striptags()}
            for one, text in board.notices
        ],
    }


def standings_sheet(board: Board) -> Iterator[list[object]]:
    tie_breaks = map(str, words.TIE_BREAKS.get(board.tournament.system, ()))
    size = board.tournament.entry_size
    yield [
        _("Place"),
        *[_("Player"), _("Partner")][:size],
        _("Points"),
        *tie_breaks,
        _("Withdrawn"),
    ]
    for row in board.rows:
        yield [
            row.place,
            *row.team.names,
            row.points,
            *row.tie_breaks,
            int(row.team.entry.is_withdrawn),
        ]


def matches_sheet(board: Board) -> Iterator[list[object]]:
    yield [
        _("Round"),
        _("Table"),
        _("Entry"),
        _("Opponents"),
        _("Points for"),
        _("Points against"),
        _("Winner"),
    ]
    for number in range(1, len(board.play.rounds) + 1):
        for card in board.cards(number):
            names = [" & ".join(side.team.names) for side in card.sides]
            winner = next(
                (name for name, side in zip(names, card.sides, strict=True) if side.has_won), ""
            )
            points = [side.points for side in card.sides]
            yield [number, card.title, *[*names, ""][:2], *[*points, None][:2], winner]


def user_data(user_id: int) -> list[dict[str, Any]]:
    """It names nobody else."""
    return [_part_in(tournament, user_id) for tournament in tournaments_of(user_id)]


def _part_in(tournament: Tournament, user_id: int) -> dict[str, Any]:
    play = read_play(tournament)
    standings = {standing.entry: standing for standing in play.standings}

    def place(player: Player) -> dict[str, Any]:
        standing = standings.get(player.entry_id)
        return {
            "joined_at": player.joined_at,
            "replaced": player.is_replaced,
            "withdrawn": player.entry.is_withdrawn,
            "place": standing and standing.place,
            "points": standing and standing.points,
        }

    return {
        "name": tournament.name,
        "system": tournament.system,
        "stage": tournament.stage,
        "created_at": tournament.created_at,
        "organised": tournament.organiser_id == user_id,
        "entries": list(
            map(place, tournament.players.filter(user=user_id).select_related("entry"))
        ),
    }
