"""A review's findings, in words."""

from django.utils.translation import gettext as _
from markupsafe import Markup

from common.text import say
from games.presenters.art import chips
from games.presenters.face import Face
from games.rules.moves import Move


def _label(face: Face, move: Move) -> Markup:
    if move.taken:
        return say(_("%(card)s taking %(cards)s"), card=chips(move.card), cards=chips(*move.taken))
    if move.card and not move.call:
        return chips(move.card)
    return say("%(move)s", move=face.move_name(move))


def advice(face: Face, mover: Markup, played: Move, better: Move) -> Markup:
    sentence = _("%(name)s chose %(played)s. The expert would choose %(better)s.")
    return say(sentence, name=mover, played=_label(face, played), better=_label(face, better))
