"""The standings, kept ready. Whoever changes a match changes its summary under the same lock."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import QuerySet

from circles.models import Match, Player, Summary
from circles.ratings import Skill
from circles.standings import Moment, Part, Played, Record, Standings


class Scope(NamedTuple):
    circle_id: int
    season: int
    game: str

    @classmethod
    def of(cls, match: Match) -> "Scope":
        return cls(match.circle_id, match.season, match.game)

    @property
    def matches(self) -> QuerySet[Match]:
        return Match.objects.filter(**self._asdict())


def read(scope: Scope, *, people_only: bool = False) -> Standings:
    """Without a summary this takes longer, and gives the same."""
    return _stored(scope, people_only=people_only) or compute(scope)


def compute(scope: Scope) -> Standings:
    standings = Standings()
    for match in played(scope.matches):
        standings.add(match)
    return standings


def played(matches: QuerySet[Match]) -> list[Played]:
    """Those that are not struck, in the order of play."""
    matches = matches.filter(is_struck=False)
    in_order = matches.order_by("played_at", "pk")
    rows = list(in_order.values_list("pk", "played_at", "winner", "feats"))
    parts: defaultdict[int, list[Part]] = defaultdict(list)
    players = Player.objects.filter(match__in=matches).order_by("match", "seat")
    for match_id, *part in players.values_list("match", *Part._fields):
        parts[match_id].append(Part._make(part))
    # One may have been struck between the two queries.
    return [
        Played(at.timestamp(), winner, feats, parts[pk])
        for pk, at, winner, feats in rows
        if pk in parts
    ]


def add(match: Match) -> None:
    scope = Scope.of(match)
    standings = _stored(scope)
    # Ratings and streaks depend on the order, so an earlier match cannot simply be added.
    if standings is None or match.played_at.timestamp() < standings.last_at:
        rebuild(scope)
        return
    standings.add(*played(Match.objects.filter(pk=match.pk)))
    Summary.objects.filter(**scope._asdict()).update(**_columns(standings))


def rebuild(scope: Scope) -> None:
    Summary.objects.update_or_create(**scope._asdict(), defaults=_columns(compute(scope)))


def _columns(standings: Standings) -> dict[str, Any]:
    people = standings.people.items()
    moments = [(count, at, list(shown.items())) for count, at, shown in standings.moments]
    return {
        "people": [(member, record, standings.skills[member]) for (member,), record in people],
        "details": {
            "matches": standings.matches,
            "last_at": standings.last_at,
            "pairs": list(standings.pairs.items()),
            "moments": moments,
        },
    }


def _stored(scope: Scope, *, people_only: bool = False) -> Standings | None:
    columns = ["people"] if people_only else ["people", "details"]
    row = Summary.objects.filter(**scope._asdict()).values(*columns).first()
    if row is None:
        return None
    standings = Standings(
        people={(member,): Record(*record) for member, record, _skill in row["people"]},
        skills={member: Skill(*skill) for member, _record, skill in row["people"]},
    )
    if details := row.get("details"):
        standings.matches, standings.last_at = details["matches"], details["last_at"]
        standings.pairs = {tuple(who): Record(*record) for who, record in details["pairs"]}
        standings.moments = [Moment(n, at, dict(shown)) for n, at, shown in details["moments"]]
    return standings
