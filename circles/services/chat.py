"""The circle's own chat, which outlasts its matches."""

from circles.models import ChatLine, Member
from circles.services.editing import editing
from games.services.talk import accept_line

LINES_A_PAGE = 40


def say(member: Member, text: str) -> None:
    assert member.user_id
    text = accept_line(member.user_id, text)
    with editing(member) as member:
        ChatLine.objects.create(circle=member.circle, member=member, text=text)


def lines_before(circle_id: int, line_id: int | None = None) -> tuple[list[ChatLine], bool]:
    """A page of lines, oldest first, and whether there are earlier ones."""
    lines = ChatLine.objects.filter(circle=circle_id)
    earlier = lines.filter(pk__lt=line_id) if line_id else lines
    latest = list(earlier.order_by("-pk")[: LINES_A_PAGE + 1])
    return latest[:LINES_A_PAGE][::-1], len(latest) > LINES_A_PAGE
