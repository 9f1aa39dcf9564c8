"""All of one player's matches, added up. A hand or a match counts for whoever ended it in the seat.

The sum of the matches that are over is stored, so that only the latest have to be read.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from django.db.models import Exists, F, OuterRef, Q, Subquery

from accounts.models import User
from games.models import CareerSummary, Hand, Participant, Seat, Table
from games.presenters.face import Share
from games.presenters.faces import FACES
from games.rules.game import side_of
from games.rules.vocabulary import Outcome
from games.services import history
from games.services.soundness import is_damaged

# Raise it when a count changes its meaning, and every stored sum is made again.
FORMAT = 1
# Fewer matches than this are quicker to read again than to store.
WORTH_STORING = 3
_HANDS_AT_ONCE, _TABLES_AT_ONCE = 100, 900


class Match(NamedTuple):
    started: int
    is_settled: bool
    """Nothing more can happen there, and no clean-up will delete it."""


@dataclass(slots=True)
class Career:
    started: dict[int, int] = field(default_factory=dict)
    """By the id of each match's table, when it began."""
    counts: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """By `GAME own`, `GAME results`, or for a partner `GAME with USER_ID BOT_LEVEL`."""
    through: int = 0
    """The id of the last of the user's `Participant` rows that has been looked at."""
    left_out: list[int] = field(default_factory=list)
    """The ids of those up to it that are not in the sum."""
    parts: int = 0
    """How many are in the sum."""

    @classmethod
    def stored(cls, user_id: int) -> Self:
        row = CareerSummary.objects.filter(user=user_id).first()
        with suppress(LookupError, TypeError, ValueError, AttributeError):
            if row and (kept := row.content)["format"] == FORMAT:
                counts = {key: Counter(values) for key, values in kept["counts"].items()}
                started = dict(zip(kept["tables"], kept["started"], strict=True))
                place = (int(kept["through"]), list(kept["left_out"]), int(kept["parts"]))
                return cls(started, defaultdict(Counter, counts), *place)
        return cls()

    def as_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "tables": list(self.started),
            "started": list(self.started.values()),
            "counts": self.counts,
            "through": self.through,
            "left_out": self.left_out,
            "parts": self.parts,
        }

    @property
    def table_ids(self) -> list[int]:
        """The latest first."""
        return sorted(sorted(self.started), key=self.started.__getitem__)[::-1]

    def partners(self, game: str) -> Iterator[tuple[int, str, Counter[str]]]:
        """Each one's user id, bot level and results. A deleted account has 0 and no level."""
        for key, results in self.counts.items():
            if key.startswith(f"{game} with "):
                user_id, level = key.split(" ")[2:]
                yield int(user_id), level, results

    @property
    def partner_ids(self) -> set[int]:
        return {partner[0] for game in FACES for partner in self.partners(game)} - {0}

    def add(self, matches: Mapping[int, Match], parts: Mapping[int, int]) -> bool:
        """`parts` has the table of each `Participant` row, by id. False if a hand is damaged."""
        is_sound = True
        self.started |= {table_id: match.started for table_id, match in matches.items()}
        wanted = [pk for pk, table_id in parts.items() if table_id in matches]
        for ids in _in_batches(wanted, _HANDS_AT_ONCE):
            for hand in _counted_hands(ids):
                if is_damaged(hand):
                    is_sound = False
                elif hand.seat in range(hand.players):
                    self._add_hand(hand)
        return is_sound

    def _add_hand(self, hand: Any) -> None:
        share = Share(
            side=side_of(hand.seat, hand.players),
            was_declarer=hand.seat == hand.declarer,
            trump=hand.trump,
            outcome=hand.outcome,
            winner=hand.winner,
            points=hand.points,
            tallies=hand.tallies,
        )
        was_played = hand.outcome not in ("", Outcome.REDEAL)
        match_winner = None if hand.was_followed else hand.match_winner
        results = {
            "hands": was_played,
            "hands_won": share.won,
            "matches": match_winner is not None,
            "matches_won": match_winner == share.side,
        }
        self._count(f"{hand.game} results", results)
        if hand.partner_bot is not None:
            self._count(f"{hand.game} with {hand.partner_id or 0} {hand.partner_bot}", results)
        if was_played:
            self._count(f"{hand.game} own", FACES[hand.game].counts(share))

    def _count(self, key: str, amounts: Mapping[str, int]) -> None:
        self.counts[key].update({name: int(amount) for name, amount in amounts.items() if amount})


def career_of(user_id: int) -> Career:
    career = Career.stored(user_id)
    parts = _parts_left(career, user_id)
    if not _is_still_true(career, user_id, parts):
        career = Career()
        parts = _parts_left(career, user_id)
    played = set(parts.values())
    matches = _matches((played | _sat_or_hosted(user_id)) - career.started.keys())
    settled = {pk: match for pk, match in matches.items() if match.is_settled and pk in played}
    # Damage marks its table, which is then left out of what is stored until it is repaired.
    if career.add(settled, parts) and len(settled) >= WORTH_STORING:
        career.through = max(career.through, *parts)
        career.left_out = [pk for pk, table_id in parts.items() if table_id not in settled]
        career.parts += len(parts) - len(career.left_out)
        history.keep_summary(user_id, career.as_json())
    career.add({pk: match for pk, match in matches.items() if pk not in settled}, parts)
    return career


def _parts_left(career: Career, user_id: int) -> dict[int, int]:
    own = Participant.objects.filter(user=user_id).order_by().values_list("pk", "hand__table")
    return dict(own.filter(pk__gt=career.through).union(own.filter(pk__in=career.left_out)))


def _is_still_true(career: Career, user_id: int, parts: Mapping[int, int]) -> bool:
    """It is not once a guest has been brought along, or a partner's account has gone."""
    looked_at = Participant.objects.filter(user=user_id, pk__lte=career.through).count()
    partner_ids = career.partner_ids
    return (
        looked_at == career.parts + sum(pk <= career.through for pk in parts)
        and career.started.keys().isdisjoint(parts.values())
        and User.objects.filter(pk__in=partner_ids).count() == len(partner_ids)
    )


def _sat_or_hosted(user_id: int) -> set[int]:
    seats = Seat.objects.filter(user=user_id).order_by().values_list("table", flat=True)
    return set(seats.union(Table.objects.filter(host=user_id).values_list("pk")))


def _matches(table_ids: Collection[int]) -> dict[int, Match]:
    """Of these tables, those at which a match was dealt."""
    has_hands = Exists(Hand.objects.finished().filter(table=OuterRef("pk")))
    is_over = Q(status=Table.Status.FINISHED) | Q(has_hands, status=Table.Status.CLOSED)
    dealt = Table.objects.filter(practice="").annotate(is_settled=is_over & Q(damaged_at=None))
    return {
        pk: Match(int(started_at.timestamp()), is_settled)
        for ids in _in_batches(sorted(table_ids), _TABLES_AT_ONCE)
        for pk, started_at, is_settled in dealt.filter(pk__in=ids).values_list(
            "pk", "started_at", "is_settled"
        )
        if started_at
    }


def _counted_hands(part_ids: list[int]) -> Any:
    """Those that were played out, and the last of a resigned match, which stands for the match."""
    partner = Participant.objects.filter(
        hand=OuterRef("pk"), side=OuterRef("side"), replaced=False
    ).exclude(seat=OuterRef("seat"))
    later = Hand.objects.filter(table=OuterRef("table"), number__gt=OuterRef("number"))
    fields = ("game", "players", "declarer", "trump", "outcome", "winner", "points", "tallies")
    return (
        Hand.objects.filter(participants__pk__in=part_ids, participants__replaced=False)
        .filter(
            ~Q(outcome__in=("", Outcome.REDEAL)) | Q(~Exists(later), table__winner__isnull=False)
        )
        .only("table", *fields)
        .annotate(
            seat=F("participants__seat"),
            side=F("participants__side"),
            match_winner=F("table__winner"),
            partner_id=Subquery(partner.values("user")[:1]),
            partner_bot=Subquery(partner.values("bot_level")[:1]),
            was_followed=Exists(later),
        )
    )


def _in_batches(ids: list[int], size: int) -> Iterator[list[int]]:
    """A long career is read in pieces, between which other people's moves go first."""
    return (ids[start : start + size] for start in range(0, len(ids), size))
