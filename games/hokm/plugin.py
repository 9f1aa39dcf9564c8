from games.hokm.rules import Hokm
from games.rules.plugin import Plugin

PLUGIN = Plugin(
    rules=Hokm(),
    face="games.hokm.face:HokmFace",
    coach="games.hokm.bots.coach:COACH",
    casual="games.hokm.bots.casual:choose",
    engine="games.hokm.bots.engine:ENGINE",
    opponents="games.hokm.bots.opponents",
)
