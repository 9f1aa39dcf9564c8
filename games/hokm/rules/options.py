from dataclasses import dataclass

from games.rules.errors import BadOptions
from games.rules.options import Options, number, switch


@dataclass(frozen=True, slots=True)
class HokmOptions(Options):
    match_target_points: int = number(7, 1, 21)
    # Above seven, a hand could end 7-6 with no winner.
    hand_target_tricks: int = number(7, 2, 7, players=(2, 4))
    kot_enabled: bool = True
    normal_points: int = number(1, 1, 21)
    kot_points: int = number(2, 1, 21, needs="kot_enabled")
    hakem_kot_points: int = number(3, 1, 21, needs="kot_enabled")
    no_trump_calls: bool = False
    low_hand_redeal: bool = False
    baam: bool = switch(False, needs="kot_enabled", players=(2, 4))
    claims: bool = switch(False, players=(4,), ticked=True)

    def check_together(self) -> None:
        if self.kot_enabled and self.kot_points < self.normal_points:
            raise BadOptions("kot_points is less than normal_points.", option="kot_points")
        if self.kot_enabled and self.hakem_kot_points < self.kot_points:
            raise BadOptions("hakem_kot_points is less than kot_points.", option="hakem_kot_points")
        if self.baam and not self.kot_enabled:
            raise BadOptions("baam needs kot_enabled.", option="baam")

    def check_for(self, players: int) -> None:
        if players == 3 and self.hand_target_tricks != 7:
            raise BadOptions(
                "With three players, hand_target_tricks must be 7.", option="hand_target_tricks"
            )
        if players == 3 and self.baam:
            raise BadOptions("baam is for two or four players.", option="baam")
        if players != 4 and self.claims:
            raise BadOptions("claims is for four players.", option="claims")
