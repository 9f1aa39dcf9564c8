from circles.models.belonging import Handover, PersonalLink, Request
from circles.models.circles import Circle, FormerCode, Member, SavedGame
from circles.models.evenings import ChatLine, NextMatch
from circles.models.reminders import CalendarFeed, Promise, Schedule, Shortage
from circles.models.seasons import Correction, Honour, Match, PastSeason, Player, Summary

__all__ = [
    "CalendarFeed",
    "ChatLine",
    "Circle",
    "Correction",
    "FormerCode",
    "Handover",
    "Honour",
    "Match",
    "Member",
    "NextMatch",
    "PastSeason",
    "PersonalLink",
    "Player",
    "Promise",
    "Request",
    "SavedGame",
    "Schedule",
    "Shortage",
    "Summary",
]
