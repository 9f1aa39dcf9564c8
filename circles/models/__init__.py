from circles.models.belonging import Handover, PersonalLink, Request
from circles.models.circles import Circle, FormerCode, Member, SavedGame
from circles.models.evenings import ChatLine, NextMatch
from circles.models.reminders import CalendarFeed, Promise, Schedule, Shortage

__all__ = [
    "CalendarFeed",
    "ChatLine",
    "Circle",
    "FormerCode",
    "Handover",
    "Member",
    "NextMatch",
    "PersonalLink",
    "Promise",
    "Request",
    "SavedGame",
    "Schedule",
    "Shortage",
]
