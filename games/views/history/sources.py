"""The three ways to reach a hand: at its table, by a shared link, and in an opened file."""

from collections.abc import Callable, Container
from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Hand
from games.presenters.roster import Roster, roster_of
from games.services import history, sharing, uploads
from games.services.history import Played
from games.services.refusals import NoSuchTable
from games.views.history.decorators import table_of, user_of

HANDS_A_PAGE = 50


@dataclass(frozen=True, slots=True)
class Source:
    played: Played
    roster: Roster
    url: str
    up: str = ""
    """The list that holds the hand. A shared hand has no way to its table."""
    previous: str = ""
    next: str = ""
    seat: int | None = None
    """The reader's own."""
    may_share: bool = False
    deal_key: str = ""
    """Where the live table left its commitment in this browser's storage."""


Finder = Callable[..., Source]


def at_table(request: HttpRequest, code: str, number: int) -> Source:
    table, user = table_of(request, code), user_of(request)
    played = history.finished_hand(table, number)
    roster = roster_of(played.hand)
    numbers = list(history.finished_hands(table).values_list("number", flat=True))
    return Source(
        played,
        roster,
        url=reverse("history:hand", args=(code, number)),
        up=reverse("history:match", args=(code,)),
        previous=_url_if_there("history:hand", code, number - 1, numbers),
        next=_url_if_there("history:hand", code, number + 1, numbers),
        seat=roster.seat_of(user.pk),
        may_share=table.allows_sharing and history.sat_at(table, user.pk),
        deal_key=f"hokm.deal.{code}.{number}",
    )


def by_link(request: HttpRequest, token: str) -> Source:
    played = sharing.shared_hand(token)
    roster = roster_of(played.hand)
    return Source(played, roster, shared_url(played.hand), seat=roster.seat_of(request.user.pk))


def in_file(request: HttpRequest, token: str, number: int) -> Source:
    hands = {played.hand.number: played for played in uploads.opened_hands(token)}
    if number not in hands:
        raise NoSuchTable(_("The record has no such hand."))
    page = (number - min(hands)) // HANDS_A_PAGE + 1
    listing = reverse("history:opened", args=(token,))
    return Source(
        hands[number],
        Roster.nameless(hands[number].hand.players),
        url=reverse("history:opened-hand", args=(token, number)),
        up=f"{listing}?page={page}" if len(hands) > 1 else reverse("history:open"),
        previous=_url_if_there("history:opened-hand", token, number - 1, hands),
        next=_url_if_there("history:opened-hand", token, number + 1, hands),
    )


def shared_url(hand: Hand) -> str:
    return reverse("history:shared", args=(hand.share_token,))


def _url_if_there(name: str, key: str, number: int, numbers: Container[int]) -> str:
    return reverse(name, args=(key, number)) if number in numbers else ""
