"""A member's part in the circle's seasons, for the download of their data."""

from typing import Any

from django.db.models import Q

from circles.models import Honour, Member


def seasons_of(member: Member) -> dict[str, Any]:
    plays = member.plays.select_related("match").order_by("match__played_at", "match")
    honours = Honour.objects.filter(Q(member=member) | Q(partner=member)).select_related("season")
    return {
        "matches": [
            {
                "season": play.match.season,
                "game": play.match.game,
                "played_at": play.match.played_at,
                "real_cards": play.match.result_id is None,
                "side": play.side,
                "winner": play.match.winner,
                "points": play.match.points,
                "left": play.has_left,
                "counts": play.counts and not play.match.is_struck,
            }
            for play in plays
        ],
        "honours": [
            {"season": one.season.number, "game": one.game, "as_pair": bool(one.partner_id)}
            for one in honours
        ],
        "corrections": [
            {"action": one.action, "made_at": one.made_at} for one in member.corrections.all()
        ],
        "seasons_ended": list(member.ended_seasons.order_by("number").values("number", "name")),
    }
