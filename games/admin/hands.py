"""The list of hands, and a hand's page."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.text import digits
from games.admin import exports
from games.admin.auditing import audit_page
from games.admin.company import Company, at_hands, former_name, newcomers, owner_name
from games.admin.filters import HandFilter
from games.admin.reading import ReadOnlyAdmin
from games.admin.reports import REPORTS
from games.admin.reports.report import Played, Step
from games.admin.rows import amount, hand_row, hand_rows, house_rules, written
from games.models import Hand, Participant, Table
from games.presenters.faces import FACES
from games.rules.game import HandState
from games.rules.match import match_winner, score_after
from games.rules.moves import parse_move
from games.services import soundness
from games.services.audit import check_hand


class HandAdmin(ReadOnlyAdmin):
    filter_form = HandFilter
    rows_template = "admin/parts/hand_rows.html"
    actions = sweeping_actions = ("export_csv", "export_records", "audit")

    def shown(self, page: QuerySet[Any]) -> Sequence[Any]:
        return hand_rows(page)

    @admin.action(description=gettext_lazy("Export CSV"), permissions=["view"])
    def export_csv(self, request: HttpRequest, hands: QuerySet[Hand]) -> StreamingHttpResponse:
        return exports.as_csv(request, hands)

    @admin.action(description=gettext_lazy("Export records"), permissions=["view"])
    def export_records(self, request: HttpRequest, hands: QuerySet[Hand]) -> StreamingHttpResponse:
        return exports.as_records(hands)

    @admin.action(description=gettext_lazy("Audit"), permissions=["view"])
    def audit(self, request: HttpRequest, hands: QuerySet[Hand]) -> StreamingHttpResponse:
        tables = Table.objects.filter(pk__in=hands.values("table"))
        return audit_page(request, tables, self.page_context(request))

    def detail(self, request: HttpRequest, obj: Hand) -> HttpResponse:
        this = Hand.objects.filter(pk=obj.pk)
        company_of, damaged = at_hands(this), not soundness.replays(obj)
        row = hand_row(obj, company_of, damaged)
        before = [amount(obj.score_before, side) for side in range(len(row.sides))]
        after = [_plus(had, amount(obj.points, side)) for side, had in enumerate(before)]
        context = {
            "title": _("Hand %(number)s") % {"number": digits(obj.number)},
            "hand": obj,
            "row": row,
            "face": FACES.get(obj.game),
            "scores": list(zip(row.sides, map(written, before), map(written, after), strict=True)),
            "owners": [
                (owner_name(owner), owner, _played_as(owner))
                for owner in obj.participants.select_related("user")
            ],
            "newcomers": _newcomers(obj),
            "siblings": obj.table.hands.order_by("number").values_list("pk", "number"),
            "house_rules": house_rules(obj),
        }
        # A finding names no card, so it may be shown of a hand in play.
        if obj.ended_at or damaged:
            state, context["findings"] = check_hand(obj)
            # Staff may be playing. Whatever holds a card is added here, and nowhere else.
            if obj.ended_at and state and not damaged:
                context |= _opened(obj, state, company_of(obj))
        return self.page(request, "admin/hand.html", context)


def _played_as(owner: Participant) -> str:
    return former_name(owner.user.name, owner.name) if owner.user else ""


def _newcomers(hand: Hand) -> list[tuple[str, Participant, str]]:
    """Each with the name of the owner whose seat they took."""
    ids = set(newcomers().filter(hand=hand).values_list("pk", flat=True))
    owners = pairwise(hand.participants.select_related("user") if ids else [])
    return [(owner_name(new), new, owner_name(old)) for old, new in owners if new.pk in ids]


def _opened(hand: Hand, state: HandState, company: Company) -> dict[str, Any]:
    assert state.result is not None
    steps = [
        Step(it, parse_move(it.text), company.name(it.seat, it.number)) for it in hand.moves.all()
    ]
    played, report = Played(hand, state, state.result, steps, company), REPORTS[hand.game]
    winner = match_winner(score_after(state.terms, state.result), state.terms.options)
    return {
        "match_winner": None if winner is None else company.side(winner),
        "steps": steps,
        "report": report.describe(played),
        "report_template": f"admin/{hand.game}/hand.html",
        "seeds": [(company.name(seat, 1), seed) for seat, seed in enumerate(hand.seeds)],
    }


def _plus(had: int | None, won: int | None) -> int | None:
    return None if had is None or won is None else had + won
