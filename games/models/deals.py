from django.db import models
from django.db.models import Q

from games.rules.proof import Proof, commit


class SharedDeals(models.Model):
    """The deals that several tables all play, in one order and from the same seats."""

    # One for each hand. No browser adds a seed, since every table has to get the same deck.
    secrets = models.JSONField()
    # While some table has yet to play them, their hands are shown to nobody.
    is_sealed = models.BooleanField(default=True)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["id"], condition=Q(is_sealed=True), name="deals_sealed")]

    @property
    def commitments(self) -> list[str]:
        return [commit(secret) for secret in self.secrets]

    def proof(self, number: int, players: int) -> Proof:
        secret = self.secrets[number - 1]
        return Proof(commit(secret), secret, ("",) * players)
