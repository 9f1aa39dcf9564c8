from games.rules.plugin import Plugin
from games.shelem.rules import Shelem

PLUGIN = Plugin(
    rules=Shelem(),
    face="games.shelem.face:ShelemFace",
    coach="games.shelem.bots.coach:COACH",
    casual="games.shelem.bots.casual:choose",
    engine="games.shelem.bots.engine:ENGINE",
    opponents="games.shelem.bots.opponents",
)
