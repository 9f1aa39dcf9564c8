from typing import Any

from django import forms

from games.forms import Switch
from push.kinds import KINDS
from push.models import LONGEST_ENDPOINT


class SubscriptionForm(forms.Form):
    """A browser's `PushSubscription`, and a switch for each kind, which is on if left out."""

    endpoint = forms.CharField(max_length=LONGEST_ENDPOINT)
    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=30)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields |= {name: Switch(True) for name in KINDS}
