from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.tables import Table

LONGEST_CHAT_LINE = 300


class ChatLine(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="chat_lines")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat_lines")
    text = models.CharField(max_length=LONGEST_CHAT_LINE, blank=True)
    # A quick phrase is stored by its key, so that each reader gets it in their own language.
    phrase = models.CharField(max_length=20, blank=True)
    said_at = models.DateTimeField(default=timezone.now)
