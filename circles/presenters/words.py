"""A circle's customs and games, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from circles.seating import AfterMatch, Partners
from common.text import digits
from games.presenters.previews import game_title
from games.services.tables import Setup

PARTNERS = {
    Partners.DRAWN: (gettext_lazy("Drawn"), gettext_lazy("By lot, each time people are seated.")),
    Partners.ROTATED: (gettext_lazy("Rotated"), gettext_lazy("Everybody plays with everybody.")),
    Partners.CHOSEN: (gettext_lazy("Chosen"), gettext_lazy("People say who they play with.")),
}
AFTER_MATCH = {
    AfterMatch.WINNERS_STAY: (
        gettext_lazy("Winners stay"),
        gettext_lazy("The bench takes the losers’ seats, in order."),
    ),
    AfterMatch.SAME: (
        gettext_lazy("The same players"),
        gettext_lazy("The bench takes only the seats that are given up."),
    ),
    AfterMatch.NEW_DRAW: (
        gettext_lazy("A new draw"),
        gettext_lazy("The bench comes in, and whoever has played longest sits out."),
    ),
}


def game_name(setup: Setup) -> str:
    return _("%(game)s, to %(points)s") % {
        "game": game_title(setup.game.name, setup.players),
        "points": digits(setup.options.match_target_points),
    }
