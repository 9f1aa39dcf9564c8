from circles.models.circles import Circle, FormerCode, Member, SavedGame
from circles.models.evenings import ChatLine, NextMatch

__all__ = ["ChatLine", "Circle", "FormerCode", "Member", "NextMatch", "SavedGame"]
