"""What the download of a user's data holds of their circles. It names nobody else."""

from typing import Any

from circles.models import Member, PersonalLink, Request
from circles.presenters import schedule
from circles.presenters.season_export import seasons_of


def user_data(user_id: int) -> dict[str, Any]:
    places = Member.objects.filter(user=user_id).select_related("circle").order_by("pk")
    requests = Request.objects.filter(user=user_id).select_related("circle").order_by("pk")
    return {"circles": list(map(_place, places)), "circle_requests": list(map(_request, requests))}


def _place(member: Member) -> dict[str, Any]:
    link = PersonalLink.objects.filter(member=member, digest__isnull=False).first()
    return {
        "name": member.circle.name,
        "status": member.status,
        "is_keeper": member.is_keeper,
        "joined_at": member.joined_at,
        "last_here_at": member.last_here_at,
        "personal_link_made_at": link and link.made_at,
        "claimed_at": list(member.handovers.order_by("pk").values_list("agreed_at", flat=True)),
        **schedule.data_of(member),
        **seasons_of(member),
        "chat": list(member.chat_lines.order_by("pk").values("said_at", "text")),
    }


def _request(request: Request) -> dict[str, Any]:
    facts = {name: getattr(request, name) for name in ("asked_at", "is_claim", "is_declined")}
    return {"name": request.circle.name, **facts}
