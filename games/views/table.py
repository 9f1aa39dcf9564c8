"""The table's page, and the parts of it that are fetched on request."""

from collections.abc import Callable
from functools import partial, wraps
from http import HTTPStatus
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from common import links
from common.links import public_url
from games.models import Table
from games.models.chat import LONGEST_CHAT_LINE
from games.presenters.faces import FACES
from games.presenters.frames import render_chat, render_frame, render_table
from games.presenters.overview import score_lines
from games.presenters.results import match_result
from games.presenters.tables import table_view
from games.services import access
from games.services.permissions import allows, check_offer_seat, check_put_bot, require_intact
from games.services.refusals import Conflict, Refused, TooMany
from games.services.talk import PHRASES
from games.snapshots import Snapshot
from games.views.decorators import address_of, refuse, saved, user_id_of
from games.views.invitations import as_the_host_speaks, invite

_SCRIPTS = [
    "js/elements.js",
    "js/random.js",
    *sorted(f"js/table/{path.name}" for path in settings.ASSETS_DIR.glob("static/js/table/*.js")),
]


@require_safe
@never_cache
@ensure_csrf_cookie
def page(request: HttpRequest, code: str) -> HttpResponse:
    if (typed := access.code_in(code)) and typed != code:
        return redirect("table", typed)
    if not request.user.is_authenticated:
        return invite(request, code)
    user_id = user_id_of(request)
    try:
        snapshot = access.find(code, user_id, address_of(request))
    except Refused as refusal:
        return refuse(request, refusal)
    return as_the_host_speaks(request, snapshot.table, partial(_page, request, snapshot, user_id))


def _page(request: HttpRequest, snapshot: Snapshot, user_id: int) -> HttpResponse:
    if not access.may_see(snapshot, user_id, waits=True):
        return _not_admitted(request, snapshot, user_id)
    if not snapshot.has_room_for(user_id):
        full = _("This table has as many spectators as it can take. Try again in a while.")
        return refuse(request, TooMany(full), snapshot.table.code)
    table = table_view(snapshot, user_id)
    context = {
        "t": table,
        "frame": render_table(table),
        "chat": render_chat(snapshot, user_id, after=0),
        "invitation": public_url(request, snapshot.table.get_absolute_url()),
        "phrases": PHRASES,
        "longest_line": LONGEST_CHAT_LINE,
        "scripts": _SCRIPTS,
        "faces": FACES.values(),
    }
    return render(request, "table/page.html", context)


def _part(
    show: Callable[[HttpRequest, Snapshot, int], HttpResponse], *, serves_waiting: bool = False
) -> Callable[[HttpRequest, str], HttpResponse]:
    @require_safe
    @never_cache
    @wraps(show)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        try:
            user_id, waits = user_id_of(request), serves_waiting and "wait" in request.GET
            snapshot = access.visit(code, user_id, address_of(request), waits=waits)
            return show(request, snapshot, user_id)
        except Refused as refusal:
            return refuse(request, refusal)

    return view


@partial(_part, serves_waiting=True)
def frame(request: HttpRequest, snapshot: Snapshot, user_id: int) -> HttpResponse:
    return HttpResponse(render_frame(snapshot, user_id))


@_part
def sheet(request: HttpRequest, snapshot: Snapshot, user_id: int) -> HttpResponse:
    seats = range(snapshot.table.players)
    context = {
        "t": table_view(snapshot, user_id),
        "lines": score_lines(snapshot),
        "seats_for_bots": {
            seat for seat in seats if allows(check_put_bot, snapshot, user_id, seat)
        },
        "seats_to_offer": {
            seat for seat in seats if allows(check_offer_seat, snapshot, user_id, seat)
        },
    }
    return render(request, "table/sheet.html", context)


@_part
def first_draw(request: HttpRequest, snapshot: Snapshot, user_id: int) -> HttpResponse:
    """The cards turned up to find who goes first. They come from a shuffle of their own."""
    hand = snapshot.hand
    if hand is None or hand.number > 1 or snapshot.is_damaged or snapshot.table.practice:
        return saved()
    context = {"t": table_view(snapshot, user_id), "draw": snapshot.table.first_draw(hand.proof)}
    return render(request, "table/first_draw.html", context)


@_part
def qr_code(request: HttpRequest, snapshot: Snapshot, user_id: int) -> HttpResponse:
    return links.qr_code(request, snapshot.table.get_absolute_url())


@_part
def result(request: HttpRequest, snapshot: Snapshot, user_id: int) -> HttpResponse:
    table = snapshot.table
    require_intact(snapshot)
    if table.winner is None:
        raise Conflict(_("A match has a result once it is won."))
    context = {
        "code": table.code,
        "result": match_result(snapshot, user_id),
        "site": urlsplit(public_url(request, "/")).netloc,
        "file_name": f"{table.game}-{timezone.localtime(table.ended_at):%Y-%m-%d-%H%M}.jpg",
    }
    return render(request, "table/result.html", context)


def _not_admitted(request: HttpRequest, snapshot: Snapshot, user_id: int) -> HttpResponse:
    if user_id in snapshot.table.barred:
        reason = _("The host has removed you from this table.")
    elif snapshot.table.departures.get(str(user_id)) == Table.Departure.LEFT:
        reason = _("You left this match.")
    else:
        reason = _("This table is private to its players.")
    context = {"reason": reason}
    return render(request, "table/not_admitted.html", context, status=HTTPStatus.FORBIDDEN)
