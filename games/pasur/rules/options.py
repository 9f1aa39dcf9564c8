from dataclasses import dataclass

from games.rules.options import Options, number, switch


@dataclass(frozen=True, slots=True)
class PasurOptions(Options):
    match_target_points: int = number(62, 21, 200)
    sur_points: int = number(5, 0, 10)
    surs_cancel: bool = switch(True, players=(2, 4))
