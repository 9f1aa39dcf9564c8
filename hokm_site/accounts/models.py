from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _

from hokm_site.text import fold

LONGEST_NAME = 30


class User(AbstractUser):
    display_name = models.CharField(_("display name"), max_length=LONGEST_NAME, blank=True)
    is_guest = models.BooleanField(_("guest"), default=False)
    # The username and the display name, folded, so that a search finds either however it is typed.
    search_key = models.TextField(editable=False, default="")

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.search_key = f"{fold(self.username)} {fold(self.display_name)}"
        super().save(*args, **kwargs)

    @property
    def name(self) -> str:
        return self.display_name or self.username[:LONGEST_NAME]
