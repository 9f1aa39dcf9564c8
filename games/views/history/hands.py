"""One hand: its replay, its record and its link."""

from dataclasses import asdict, replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from common.links import public_url
from games.forms import TryAgainForm
from games.models import Hand, Table
from games.presenters.faces import FACES
from games.presenters.history import steps
from games.presenters.previews import Preview, hand_preview
from games.presenters.roster import roster_of
from games.rules.replay import play_out
from games.services import practice, sharing, soundness
from games.views.decorators import cleaned, is_htmx, once, user_id_of
from games.views.history import sources
from games.views.history.decorators import private, record_file, user_of
from games.views.history.sources import Finder, Source
from games.views.invitations import as_the_host_speaks


@require_safe
@private
def replay(request: HttpRequest, find: Finder, **where: Any) -> HttpResponse:
    return _replay(request, find(request, **where))


@require_safe
@private
def shared_replay(request: HttpRequest, find: Finder, **where: Any) -> HttpResponse:
    source = find(request, **where)
    hand = source.played.hand

    def show() -> HttpResponse:
        # The bots' names are in the language that was in force when the roster was made.
        return _replay(request, replace(source, roster=roster_of(hand)), hand_preview(hand))

    return as_the_host_speaks(request, hand.table, show)


def _replay(request: HttpRequest, source: Source, preview: Preview | None = None) -> HttpResponse:
    hand = source.played.hand
    telling = steps.tell(source.played, source.roster)
    bottom = (hand.declarer or 0) if source.seat is None else source.seat
    context = {
        "source": source,
        "preview": preview,
        "hand": hand,
        "roster": source.roster,
        "face": FACES[hand.game],
        "telling": telling,
        "is_damaged": hand.pk and not soundness.replays(hand),
        "places": steps.places(hand.players, bottom),
        "sides": source.roster.sides_from(bottom),
        "pack": hand.rules.pack(hand.players, hand.terms.options),
        "deal": _deal_to_check(source),
        "link": _link(request, hand) if source.may_share else "",
    }
    return render(request, "history/replay.html", context)


@require_safe
@private
def record(request: HttpRequest, find: Finder, **where: Any) -> HttpResponse:
    played = find(request, **where).played
    return record_file(played.as_record(), f"hand-{played.hand.number}")


@require_POST
@private
def share(request: HttpRequest, code: str, number: int) -> HttpResponse:
    source = sources.at_table(request, code, number)
    hand = source.played.hand
    sharing.set_sharing(hand, user_of(request).pk, shared="stop" not in request.POST)
    if not is_htmx(request):
        return redirect(f"{source.url}#share")
    return render(request, "history/sharing.html", {"source": source, "link": _link(request, hand)})


@require_POST
@private
def try_again(request: HttpRequest, find: Finder, **where: Any) -> HttpResponse:
    source, user_id = find(request, **where), user_id_of(request)
    (hand, play), data = source.played, cleaned(TryAgainForm, request)
    source.played.require_whole()
    moves = play.moves[: data["moves"]]
    seats = (data["seat"], source.seat, play_out(hand.dealt(), moves).to_act, 0)
    seat = next(seat for seat in seats if seat is not None)

    def open_table() -> str:
        how = {"bot_level": data["bot_level"], "came_from": f"{source.url}#move-{len(moves)}"}
        table = practice.open_at(user_id, seat, hand, moves, kind=Table.Practice.AGAIN, **how)
        return table.get_absolute_url()

    return redirect(once(request, open_table))


def _link(request: HttpRequest, hand: Hand) -> str:
    return public_url(request, sources.shared_url(hand)) if hand.share_token else ""


def _deal_to_check(source: Source) -> dict[str, Any] | None:
    hand, play = source.played
    if play.proof is None:
        return None
    return {
        **asdict(play.proof),
        "deck": play.deck,
        "options": hand.terms.options.as_json(),
        "first": play.first if hand.number == 1 else None,
        "key": source.deal_key,
    }
