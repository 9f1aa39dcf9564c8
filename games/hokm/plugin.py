from games.hokm.rules import Hokm
from games.rules.plugin import Plugin

PLUGIN = Plugin(
    rules=Hokm(),
    face="games.hokm.face:HokmFace",
    casual="games.hokm.bots.casual:choose",
    engine="games.hokm.bots.engine:ENGINE",
)
