from circles.models.belonging import Handover, PersonalLink, Request
from circles.models.circles import Circle, FormerCode, Member, SavedGame
from circles.models.evenings import ChatLine, NextMatch

__all__ = [
    "ChatLine",
    "Circle",
    "FormerCode",
    "Handover",
    "Member",
    "NextMatch",
    "PersonalLink",
    "Request",
    "SavedGame",
]
