from django.db import models
from django.utils import timezone

from circles.models.circles import Circle, Member
from games.models import Table
from games.models.chat import LONGEST_CHAT_LINE


class NextMatch(models.Model):
    """A table whose match has just ended. Until it goes on, its players are kept for it."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True)
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="next_matches")
    due_at = models.DateTimeField(db_index=True)


class ChatLine(models.Model):
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="chat_lines")
    member = models.ForeignKey(Member, models.CASCADE, related_name="chat_lines")
    text = models.CharField(max_length=LONGEST_CHAT_LINE)
    said_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["circle", "id"], name="circle_chat_in_order")]
