from games.rules.plugin import Plugin
from tests.wager.rules import Wager

PLUGIN = Plugin(Wager(), face="tests.wager.face:WagerFace", casual="tests.wager.plugin:casual")


def casual(view):
    return view.legal[-1] if view.stage == "play" else view.legal[0]
