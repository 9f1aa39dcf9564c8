"""The moments at which a bot may say something, as a game describes them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from games.rules.game import side_of

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Occasion(NamedTuple):
    speakers: Sequence[int]
    """The seats whose words these could be. One that holds a bot is chosen."""
    lines: Sequence["StrOrPromise"]
    """They answer what all have just seen. None advises, or speaks of a card that is still held."""
    chance: float


def seats_of(side: int, players: int) -> list[int]:
    return [seat for seat in range(players) if side_of(seat, players) == side]


def seats_against(side: int, players: int) -> list[int]:
    return [seat for seat in range(players) if side_of(seat, players) != side]
