"""Who meets whom, and who leads. It is pure: an event goes in, and pairings or places come out."""

from tournaments.systems.duplicate import Duplicate
from tournaments.systems.event import System
from tournaments.systems.knockout import Knockout
from tournaments.systems.round_robin import RoundRobin
from tournaments.systems.swiss import Swiss

SYSTEMS: dict[str, System] = {
    "knockout": Knockout(),
    "round_robin": RoundRobin(),
    "swiss": Swiss(),
    "duplicate": Duplicate(),
}
