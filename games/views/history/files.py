"""Opening a record from a file. It needs no login, so a record can be sent to anybody."""

from http import HTTPStatus

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.presenters.faces import FACES
from games.presenters.history.faults import Fault, fault_of
from games.presenters.roster import Roster
from games.rules.errors import RuleError
from games.rules.match import match_winner
from games.rules.records import MAX_BYTES
from games.services import uploads
from games.views.history.decorators import private, visitor_of
from games.views.history.sources import HANDS_A_PAGE


@require_http_methods(["GET", "HEAD", "POST"])
@private
def open_file(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request)
    file = request.FILES.get("record")
    if file is None:
        return _form(request, Fault(_("Choose a file first.")))
    try:
        token = uploads.open_record(file.read(MAX_BYTES + 1), visitor_of(request))
    except RuleError as error:
        return _form(request, fault_of(error))
    return redirect("history:opened", token)


@require_safe
@private
def opened(request: HttpRequest, token: str) -> HttpResponse:
    hands = [played.hand for played in uploads.opened_hands(token)]
    if not hands:
        return _form(request, Fault(_("The record is in order, but it has no hands yet.")))
    last = hands[-1]
    resignation = uploads.opened_resignation(token)
    if len(hands) == 1 and resignation is None:
        return redirect("history:opened-hand", token, last.number)
    score = tuple(map(sum, zip(*filter(None, (last.score_before, last.points)), strict=True)))
    roster = Roster.nameless(last.players)
    page = Paginator(hands, HANDS_A_PAGE).get_page(request.GET.get("page"))
    winner = resignation.winner if resignation else match_winner(score, last.terms.options)
    context = {
        "token": token,
        "face": FACES[last.game],
        "roster": roster,
        "options": last.terms.options,
        "score": score,
        "winner": uploads.opened_winner(token) if winner is None else winner,
        "resigned": resignation.sides if resignation else (),
        "page": page,
        "hands": [(hand, roster) for hand in page],
    }
    return render(request, "history/opened.html", context)


def _form(request: HttpRequest, fault: Fault | None = None) -> HttpResponse:
    status = HTTPStatus.UNPROCESSABLE_ENTITY if fault else HTTPStatus.OK
    context = {"fault": fault, "most_bytes": MAX_BYTES}
    return render(request, "history/open.html", context, status=status)
