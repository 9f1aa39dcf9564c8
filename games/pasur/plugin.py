from games.pasur.rules import Pasur
from games.rules.plugin import Plugin

PLUGIN = Plugin(
    rules=Pasur(),
    face="games.pasur.face:PasurFace",
    coach="games.pasur.bots.coach:COACH",
    casual="games.pasur.bots.casual:choose",
    engine="games.pasur.bots.engine:ENGINE",
    opponents="games.pasur.bots.opponents",
)
