"""The count at the end of a hand."""

from dataclasses import dataclass

from games.pasur.rules.options import PasurOptions
from games.rules.cards import SUITS, Card, Cards, suit_of
from games.rules.game import BySide
from games.rules.match import sole_leader

CARD_POINTS: dict[Card, int] = {rank + suit: 1 for rank in "AJ" for suit in SUITS} | {
    "2C": 2,
    "TD": 3,
}
MOST_CLUBS_POINTS = 7
# A side that starts a hand this close to the target makes no sur in it.
NO_SUR_MARGIN = 12


@dataclass(frozen=True, slots=True)
class Count:
    """Where one side's points came from."""

    scoring_cards: Cards
    clubs: int
    club_points: int
    surs: int
    sur_points: int

    @property
    def card_points(self) -> int:
        return sum(CARD_POINTS[card] for card in self.scoring_cards)

    @property
    def points(self) -> int:
        return self.card_points + self.club_points + self.sur_points


def count_clubs(piles: tuple[Cards, ...]) -> BySide:
    return tuple(sum(suit_of(card) == "C" for card in pile) for pile in piles)


def count_hand(piles: tuple[Cards, ...], surs: BySide, options: PasurOptions) -> tuple[Count, ...]:
    clubs = count_clubs(piles)
    most_clubs = sole_leader(clubs)
    if most_clubs is None:
        most_clubs = clubs.index(min(clubs))
    return tuple(
        Count(
            scoring_cards=tuple(card for card in CARD_POINTS if card in pile),
            clubs=clubs[side],
            club_points=MOST_CLUBS_POINTS if side == most_clubs else 0,
            surs=surs[side],
            sur_points=surs[side] * options.sur_points,
        )
        for side, pile in enumerate(piles)
    )


def may_make_sur(points_before: int, options: PasurOptions) -> bool:
    return options.fixed_length or points_before < options.match_target_points - NO_SUR_MARGIN
