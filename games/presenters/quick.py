"""What the home page offers for a game against bots."""

from typing import NamedTuple

from games.models import QuickPlay
from games.presenters.face import Face
from games.presenters.faces import FACES
from games.rules.registry import GAMES


class QuickGame(NamedTuple):
    face: Face
    target: int
    targets: list[int]
    ticked: list[str]
    """The options that the host's form would tick."""


def quick_games(choices: QuickPlay) -> list[QuickGame]:
    offered = []
    for name, face in FACES.items():
        players, options_type = GAMES[name].player_counts[0], GAMES[name].options_type
        usual = options_type.parse({}, players).match_target_points
        target = choices.targets.get(name, face.quick_length or usual)
        ticked = [spec.name for spec in options_type.specs() if spec.ticked and spec.suits(players)]
        offered.append(
            QuickGame(face, target, sorted({*face.match_lengths, usual, target}), ticked)
        )
    return offered
