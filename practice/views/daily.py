"""The daily deal: its page, the way to its table, and everybody's play afterwards."""

from datetime import date
from http import HTTPStatus

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from circles.models import Member
from common import text
from common.links import public_url
from games.models import Hand
from games.models.company import FIRST_BOTS, bot_at
from games.presenters.faces import FACES
from games.presenters.names import bot_name
from games.presenters.previews import Preview, picture_of
from games.presenters.roster import Owner, Roster, roster_of
from games.presenters.words import why_only_casual
from games.services import history, shared_deals
from games.services.refusals import Conflict, Forbidden, NoSuchTable
from games.views.decorators import is_htmx, user_id_of
from games.views.history.decorators import private
from games.views.history.sources import Source
from practice.models import DEALS_A_DAY, SEAT, Attempt, Day
from practice.presenters import overview, results
from practice.services import daily


@require_safe
@private
def today(request: HttpRequest, game: str) -> HttpResponse:
    return redirect(daily.find(game, timezone.localdate()))


@require_safe
@private
def page(request: HttpRequest, game: str, on: date) -> HttpResponse:
    day, user_id = daily.find(game, on), request.user.pk
    attempt, streak = _attempt(day, user_id), daily.streak(user_id) if user_id else 0
    context = {
        "day": day,
        "face": FACES[game],
        "is_today": on == timezone.localdate(),
        "attempt": attempt,
        "streak": streak,
        "is_waiting": "waiting" in request.GET and bool(user_id and day.pk),
        "today": overview.today(user_id),
        "earlier": overview.days_before(day, user_id),
        "preview": _preview(day),
    }
    if attempt and attempt.ended_at:
        context["results"] = results.read_results(attempt)
        context["line"] = results.line_to_send(
            attempt, streak, public_url(request, day.get_absolute_url())
        )
    return render(request, "practice/day.html", context)


@require_POST
@login_required
@private
def play(request: HttpRequest, game: str, on: date) -> HttpResponse:
    """Until the deals are chosen it leads to the day's page, which goes on asking."""
    day = daily.find(game, on)
    if reason := why_only_casual():
        raise Conflict(reason)
    day = daily.ask_for(day)
    if not day.is_ready:
        waiting = f"{day.get_absolute_url()}?waiting=on"
        return HttpResponse(status=HTTPStatus.NO_CONTENT) if is_htmx(request) else redirect(waiting)
    attempt = daily.begin(day, user_id_of(request))
    address = (attempt.table if attempt.table and not attempt.ended_at else day).get_absolute_url()
    return HttpResponseClientRedirect(address) if is_htmx(request) else redirect(address)


def by_expert(request: HttpRequest, game: str, on: date, number: int) -> Source:
    """For the views of a hand's replay, record and review."""
    day = _finished_day(request, game, on)
    if not 0 < number <= DEALS_A_DAY:
        raise _no_such_deal()
    played = shared_deals.played_by_bots(
        shared_deals.dealt(day.deals, day.setup, number), day.expert_moves[number - 1]
    )
    return _source(
        day,
        played,
        _roster(day, Owner(SEAT, _("The expert bot"), bot_level="expert")),
        "expert",
        DEALS_A_DAY,
    )


def by_player(request: HttpRequest, game: str, on: date, attempt_id: int, number: int) -> Source:
    """Only those who share a circle with the player are told their name."""
    day = _finished_day(request, game, on)
    attempt = day.attempts.filter(pk=attempt_id, ended_at__isnull=False).first()
    hand = attempt and Hand.objects.open().filter(table=attempt.table_id, number=number).first()
    if not (attempt and hand):
        raise _no_such_deal()
    own_circles = Member.objects.current().filter(user=request.user.pk).values("circle")
    is_known = attempt.user_id == request.user.pk or (
        Member.objects.current().filter(user=attempt.user_id or 0, circle__in=own_circles).exists()
    )
    roster = roster_of(hand) if is_known else _roster(day, Owner(SEAT, _("A player")))
    return _source(day, history.load_played(hand), roster, str(attempt.pk), len(attempt.leads))


def _attempt(day: Day, user_id: int | None) -> Attempt | None:
    return day.attempts.filter(user=user_id).first() if day.pk and user_id else None


def _finished_day(request: HttpRequest, game: str, on: date) -> Day:
    day = daily.find(game, on)
    attempt = _attempt(day, request.user.pk)
    if not (attempt and attempt.ended_at):
        raise Forbidden(_("Other people’s play opens once you have finished these deals yourself."))
    return day


def _roster(day: Day, player: Owner) -> Roster:
    others = (seat for seat in range(day.players) if seat != SEAT)
    bots = [
        Owner(seat, bot_name(bot_at(FIRST_BOTS, seat)), bot_level=day.bot_level) for seat in others
    ]
    return Roster(day.players, [player, *bots])


def _source(day: Day, played: history.Played, roster: Roster, who: str, deals: int) -> Source:
    number = played.hand.number
    urls = {one: f"{day.get_absolute_url()}{who}/{one}/" for one in range(1, deals + 1)}
    previous, following = urls.get(number - 1, ""), urls.get(number + 1, "")
    return Source(
        played, roster, urls[number], day.get_absolute_url(), previous, following, seat=SEAT
    )


def _preview(day: Day) -> Preview:
    title = _("%(game)s, the daily deal of %(date)s") % {
        "game": FACES[day.game].title,
        "date": text.day(day.date),
    }
    description = _("Everybody plays the same three deals. Can you match the expert?")
    return Preview(get_language() or "", _("Hokm"), title, description, picture_of(day.game))


def _no_such_deal() -> NoSuchTable:
    return NoSuchTable(_("The day has no such deal."))
