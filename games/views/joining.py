"""Asking to join a table, getting a lost seat back, and the answers to both."""

from django import forms
from django.http import HttpRequest

from games.door import Kind
from games.forms import SitForm
from games.services import joining, recovering
from games.views.decorators import cleaned, table_action


class AskForm(forms.Form):
    to = forms.ChoiceField(choices=[("sit", "sit"), ("watch", "watch")], required=False)


class AnswerForm(SitForm):
    request = forms.IntegerField()
    watch = forms.BooleanField(required=False)


@table_action
def ask(request: HttpRequest, code: str, user_id: int) -> None:
    wants_to_watch = cleaned(AskForm, request)["to"] == "watch"
    joining.ask(code, user_id, Kind.WATCH if wants_to_watch else Kind.SEAT)


@table_action
def recover(request: HttpRequest, code: str, user_id: int) -> None:
    joining.ask(code, user_id, Kind.RECOVER, cleaned(SitForm, request)["seat"])


@table_action
def withdraw(request: HttpRequest, code: str, user_id: int) -> None:
    joining.withdraw(code, user_id)


@table_action
def agree(request: HttpRequest, code: str, user_id: int) -> None:
    data = cleaned(AnswerForm, request)
    joining.agree(code, user_id, data["request"], data["seat"], watch=data["watch"])


@table_action
def decline(request: HttpRequest, code: str, user_id: int) -> None:
    joining.decline(code, user_id, cleaned(AnswerForm, request)["request"])


@table_action
def undo(request: HttpRequest, code: str, user_id: int) -> None:
    recovering.undo(code, user_id)
