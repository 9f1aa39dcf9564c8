"""A review's findings, in words."""

from django.utils.translation import gettext as _
from markupsafe import Markup

from games.presenters import words
from games.presenters.history.company import chips, say
from games.rules.moves import Move


def move_label(move: Move) -> Markup:
    if move.taken:
        return say(_("%(card)s taking %(cards)s"), card=chips(move.card), cards=chips(*move.taken))
    return chips(move.card) if move.card else say("%(move)s", move=words.move_name(move))


def advice(mover: Markup, played: Move, better: Move) -> Markup:
    sentence = _("%(name)s chose %(played)s. The expert would choose %(better)s.")
    return say(sentence, name=mover, played=move_label(played), better=move_label(better))
