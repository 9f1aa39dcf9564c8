"""Skill, by OpenSkill's Plackett-Luce model, on a scale that reads like a chess rating."""

from collections.abc import Mapping
from typing import NamedTuple

from openskill.models import PlackettLuce

from games.rules.game import side_count, side_of

START = 1500
# Two experts are then expected to win nine matches in ten against two casual bots, as they do.
BOT_RATINGS = {"casual": 1300, "strong": 1550, "expert": 1600}
# The cards decide much, so one match moves a newcomer by only about 27.
_MODEL = PlackettLuce(mu=START, sigma=150, beta=200, tau=8)


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma


def of_bot(level: str) -> Skill:
    return Skill(BOT_RATINGS.get(level, START), 0)


def after_match(seats: Mapping[int, Skill], winner: int) -> dict[int, Skill]:
    """By seat. With three sides, the two that lost are level."""
    sides = range(side_count(len(seats)))
    seated = [[seat for seat in seats if side_of(seat, len(seats)) == side] for side in sides]
    teams = [[_MODEL.rating(*seats[seat]) for seat in side] for side in seated]
    rated = _MODEL.rate(teams, ranks=[1 if side == winner else 2 for side in sides])
    return {
        seat: Skill(rating.mu, rating.sigma)
        for side, team in zip(seated, rated, strict=True)
        for seat, rating in zip(side, team, strict=True)
    }
