"""One player's figures, by game. A hand or a match counts for whoever held the seat at its end."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Exists, OuterRef, Subquery
from django.utils.translation import gettext as _

from games.models import Hand, Participant
from games.presenters import words
from games.presenters.history.chronicles import CHRONICLES
from games.presenters.history.chronicles.chronicle import Figure, Share
from games.rules.game import Outcome
from hokm_site.accounts.models import User
from hokm_site.text import digits


@dataclass(slots=True)
class Results:
    hands: int = 0
    hands_won: int = 0
    matches: int = 0
    matches_won: int = 0

    def add(self, share: Share, match_winner: int | None) -> None:
        self.hands += 1
        self.hands_won += share.won
        self.matches += match_winner is not None
        self.matches_won += match_winner == share.side


@dataclass(slots=True)
class _Career:
    shares: list[Share] = field(default_factory=list)
    results: Results = field(default_factory=Results)
    # By the partner's user id and bot level. A deleted account has neither.
    partners: defaultdict[tuple[int | None, str], Results] = field(
        default_factory=lambda: defaultdict(Results)
    )


@dataclass(frozen=True, slots=True)
class GameProfile:
    game: str
    figures: Sequence[Figure]
    partners: Sequence[tuple[str, Results]]
    """The most frequent first."""


def profile_of(user_id: int) -> list[GameProfile]:
    careers: defaultdict[str, _Career] = defaultdict(_Career)
    for row in _finished_hands(user_id):
        share = Share(
            side=row["side"],
            was_first=row["seat"] == row["hand__first"],
            trump=row["hand__trump"],
            outcome=row["hand__outcome"],
            winner=row["hand__winner"],
            points=row["hand__points"],
            tallies=row["hand__tallies"],
        )
        match_winner = None if row["was_followed"] else row["hand__table__winner"]
        career = careers[row["hand__game"]]
        career.shares.append(share)
        career.results.add(share, match_winner)
        if row["partner_bot"] is not None:
            career.partners[row["partner_id"], row["partner_bot"]].add(share, match_winner)
    partner_ids = {id_ for it in careers.values() for id_, _level in it.partners if id_}
    users = User.objects.in_bulk(partner_ids)
    return [_profile(game, careers[game], users) for game in CHRONICLES if game in careers]


def _finished_hands(user_id: int) -> Any:
    partner = Participant.objects.filter(
        hand=OuterRef("hand"), side=OuterRef("side"), replaced=False
    ).exclude(seat=OuterRef("seat"))
    later = Hand.objects.filter(table=OuterRef("hand__table"), number__gt=OuterRef("hand__number"))
    of_hand = ("game", "first", "trump", "outcome", "winner", "points", "tallies", "table__winner")
    return (
        Participant.objects.filter(user_id=user_id, replaced=False, hand__ended_at__isnull=False)
        .exclude(hand__outcome=Outcome.REDEAL)
        .order_by()
        .values(
            "seat",
            "side",
            *(f"hand__{name}" for name in of_hand),
            partner_id=Subquery(partner.values("user")[:1]),
            partner_bot=Subquery(partner.values("bot_level")[:1]),
            was_followed=Exists(later),
        )
    )


def _profile(game: str, career: _Career, users: dict[int, User]) -> GameProfile:
    results = career.results
    figures = [
        _wins(_("Matches won"), results.matches_won, results.matches),
        _wins(_("Hands won"), results.hands_won, results.hands),
        *CHRONICLES[game].figures(career.shares),
    ]
    partners = [
        (_partner_name(users.get(id_ or 0), level), together)
        for (id_, level), together in career.partners.items()
    ]
    return GameProfile(game, figures, sorted(partners, key=lambda it: (-it[1].hands, it[0])))


def _wins(label: str, won: int, played: int) -> Figure:
    return Figure(label, digits(won), _("of %(all)s") % {"all": digits(played)})


def _partner_name(user: User | None, bot_level: str) -> str:
    if bot_level:
        return _("Bot (%(level)s)") % {"level": words.level_name(bot_level)}
    return words.player_name(user.name if user else "", "", 0)
