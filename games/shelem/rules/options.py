from dataclasses import dataclass

from games.rules.cards import DECK, JOKERS, Cards
from games.rules.options import Options, number, switch

BID_STEP = 5


@dataclass(frozen=True, slots=True)
class ShelemOptions(Options):
    match_target_points: int = number(1165, 100, 5000)
    minimum_bid: int = number(100, 85, 150, step=BID_STEP)
    ace_points: int = number(10, 10, 15, step=5)
    jokers: bool = False
    score_the_bid: bool = False
    double_penalty: bool = True
    claims: bool = switch(False, ticked=True)

    @property
    def pack(self) -> Cards:
        return (*DECK, *JOKERS) if self.jokers else DECK

    @property
    def widow_size(self) -> int:
        return 6 if self.jokers else 4

    def is_reached_by(self, points: int) -> bool:
        return abs(points) >= self.match_target_points
