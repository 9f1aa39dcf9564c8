"""The coach at the table."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from common import priority
from common.threads import release_connection
from games import bots, forms
from games.bots import coach
from games.presenters import advice
from games.presenters.faces import FACES
from games.presenters.words import listed
from games.rules.game import View
from games.rules.moves import Move
from games.rules.registry import PLUGINS
from games.rules.story import Event
from games.services import talk
from games.services.editing import current
from games.views.decorators import cleaned, table_post


@table_post
def hint(request: HttpRequest, code: str, user_id: int) -> HttpResponse:
    """It names the version that it answers, so it needs no receipt to be safe to repeat."""
    view = talk.take_hint(code, user_id, cleaned(forms.VersionForm, request)["version"])
    face, is_lesson = FACES[view.game], current(code).table.is_lesson
    # A lesson is the same for everybody, and needs no search.
    searches = bots.is_warm() and bool(PLUGINS[view.game].engine) and not is_lesson
    release_connection()
    priority.give_way()
    turn = _whole_turn(view, "expert" if searches else "casual")
    moves = [move for _view, move in turn]
    reason = next(filter(None, (coach.simple_reason(*step) for step in turn)), None)
    reason = reason or (coach.explain(*turn[0]) if searches else Event("rule_of_thumb"))
    return JsonResponse(
        {
            "move": str(moves[0]),
            "card": moves[0].card,
            "cards": [move.card for move in moves if move.card],
            "text": _("Hint: %(move)s") % {"move": listed(map(face.move_name, moves))},
            "reason": advice.sentence(face, reason),
            "reason_kind": reason.kind,
            "lesson": face.lesson(view) if is_lesson else "",
        }
    )


def _whole_turn(view: View, level: str) -> list[tuple[View, Move]]:
    turn = [(view, bots.choose(level, view))]
    while following := turn[-1][0].continued(turn[-1][1]):
        turn.append((following, bots.choose(level, following)))
    return turn
