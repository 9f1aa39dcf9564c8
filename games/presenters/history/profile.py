"""One player's figures, by game. A hand or a match counts for whoever held the seat at its end."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.utils.translation import gettext as _

from accounts.models import User
from common.text import digits
from games.models import Hand, Participant
from games.presenters import words
from games.presenters.face import Figure, Share
from games.presenters.faces import FACES
from games.presenters.names import told_apart
from games.rules.game import side_of
from games.rules.vocabulary import Outcome
from games.services.soundness import is_damaged


@dataclass(slots=True)
class Results:
    hands: int = 0
    hands_won: int = 0
    matches: int = 0
    matches_won: int = 0

    def add(self, share: Share, match_winner: int | None) -> None:
        self.hands += _was_played(share)
        self.hands_won += share.won
        self.matches += match_winner is not None
        self.matches_won += match_winner == share.side


def _was_played(share: Share) -> bool:
    return share.outcome not in ("", Outcome.REDEAL)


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
    for hand in _counted_hands(user_id):
        if is_damaged(hand) or hand.seat not in range(hand.players):
            continue
        share = Share(
            side=side_of(hand.seat, hand.players),
            was_declarer=hand.seat == hand.declarer,
            trump=hand.trump,
            outcome=hand.outcome,
            winner=hand.winner,
            points=hand.points,
            tallies=hand.tallies,
        )
        match_winner = None if hand.was_followed else hand.match_winner
        career = careers[hand.game]
        if _was_played(share):
            career.shares.append(share)
        career.results.add(share, match_winner)
        if hand.partner_bot is not None:
            career.partners[hand.partner_id, hand.partner_bot].add(share, match_winner)
    partner_ids = {id_ for career in careers.values() for id_, _level in career.partners if id_}
    names = told_apart({user.pk: user.name for user in User.objects.filter(pk__in=partner_ids)}, {})
    return [_profile(game, careers[game], names) for game in FACES if game in careers]


def _counted_hands(user_id: int) -> Any:
    """Those that were played out, and the last of a resigned match, which stands for the match."""
    partner = Participant.objects.filter(
        hand=OuterRef("pk"), side=OuterRef("side"), replaced=False
    ).exclude(seat=OuterRef("seat"))
    later = Hand.objects.filter(table=OuterRef("table"), number__gt=OuterRef("number"))
    return (
        Hand.objects.filter(participants__user_id=user_id, participants__replaced=False)
        .filter(table__practice="")
        .filter(
            ~Q(outcome__in=("", Outcome.REDEAL)) | Q(~Exists(later), table__winner__isnull=False)
        )
        .only(
            "table",
            "game",
            "players",
            "declarer",
            "trump",
            "outcome",
            "winner",
            "points",
            "tallies",
        )
        .annotate(
            seat=F("participants__seat"),
            side=F("participants__side"),
            match_winner=F("table__winner"),
            partner_id=Subquery(partner.values("user")[:1]),
            partner_bot=Subquery(partner.values("bot_level")[:1]),
            was_followed=Exists(later),
        )
    )


def _profile(game: str, career: _Career, names: Mapping[int, str]) -> GameProfile:
    results = career.results
    figures = [
        _wins(_("Matches won"), results.matches_won, results.matches),
        _wins(_("Hands won"), results.hands_won, results.hands),
        *FACES[game].figures(career.shares),
    ]
    partners = [
        (_partner_name(names.get(id_ or 0), level), together)
        for (id_, level), together in career.partners.items()
    ]
    return GameProfile(game, figures, sorted(partners, key=lambda pair: (-pair[1].hands, pair[0])))


def _wins(label: str, won: int, played: int) -> Figure:
    return Figure(label, digits(won), _("of %(all)s") % {"all": digits(played)})


def _partner_name(name: str | None, bot_level: str) -> str:
    if bot_level:
        return _("Bot (%(level)s)") % {"level": words.level_name(bot_level)}
    return name or _("Former player")
