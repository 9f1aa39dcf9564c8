"""What people do at a table.

A move and a seed each name what they answer, so they need no receipt to be safe to repeat.
"""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse

from games import forms
from games.services import dealing, moves, resigning, seating, tables, talk
from games.services.refusals import Refused
from games.views.decorators import cleaned, saved, table_action, table_post


@table_post
def move(request: HttpRequest, code: str, user_id: int) -> HttpResponse:
    data = cleaned(forms.MoveForm, request)
    moves.move_as_person(code, user_id, data["version"], data["move"])
    return saved()


@table_post
def seed(request: HttpRequest, code: str, user_id: int) -> HttpResponse:
    commitment, sent = (request.POST.get(key, "").strip().lower() for key in ("commitment", "seed"))
    return JsonResponse({"seed": dealing.add_seed(code, user_id, commitment, sent)})


@table_action
def chat(request: HttpRequest, code: str, user_id: int) -> None:
    talk.say(code, user_id, request.POST.get("text", ""), request.POST.get("phrase", ""))


@table_action
def sit(request: HttpRequest, code: str, user_id: int) -> None:
    seating.sit(code, user_id, cleaned(forms.SitForm, request)["seat"])


@table_action
def stand_up(request: HttpRequest, code: str, user_id: int) -> None:
    seating.stand_up(code, user_id)


@table_action
def leave(request: HttpRequest, code: str, user_id: int) -> str:
    seating.leave(code, user_id)
    return reverse("home")


@table_action
def remove(request: HttpRequest, code: str, user_id: int) -> None:
    seating.remove(code, user_id, cleaned(forms.SeatForm, request)["seat"])


@table_action
def readmit(request: HttpRequest, code: str, user_id: int) -> None:
    seating.readmit(code, user_id)


@table_action
def bot(request: HttpRequest, code: str, user_id: int) -> None:
    data = cleaned(forms.SeatForm, request)
    seating.put_bot(code, user_id, data["seat"], data["bot_level"])


@table_action
def offer(request: HttpRequest, code: str, user_id: int) -> None:
    seating.offer_seat(code, user_id, cleaned(forms.SeatForm, request)["seat"])


@table_action
def take_back(request: HttpRequest, code: str, user_id: int) -> None:
    seating.take_back(code, user_id)


@table_action
def claim_host(request: HttpRequest, code: str, user_id: int) -> None:
    seating.claim_host_role(code, user_id)


@table_action
def courtesies(request: HttpRequest, code: str, user_id: int) -> None:
    posted = cleaned(forms.CourtesiesForm, request)
    pace = posted.pop("pace")
    switches = {name: is_on for name, is_on in posted.items() if is_on is not None}
    tables.set_courtesies(code, user_id, switches, pace)


@table_action
def call(request: HttpRequest, code: str, user_id: int) -> None:
    form = forms.CallForm(request.POST)
    if not form.is_valid():
        raise Refused(form.errors["link"][0])
    tables.set_call_link(code, user_id, form.cleaned_data["link"])


@table_action
def ready(request: HttpRequest, code: str, user_id: int) -> None:
    dealing.ask_for_next_hand(code, user_id, cleaned(forms.ReadyForm, request)["hand"])


@table_action
def resign(request: HttpRequest, code: str, user_id: int) -> None:
    if cleaned(forms.ResignForm, request)["withdraw"]:
        resigning.withdraw(code, user_id)
    else:
        resigning.agree(code, user_id)


@table_action
def start(request: HttpRequest, code: str, user_id: int) -> None:
    tables.start(code, user_id, seat_standing=cleaned(forms.StartForm, request)["seat_standing"])


@table_action
def close(request: HttpRequest, code: str, user_id: int) -> None:
    tables.close(code, user_id)


@table_action
def rematch(request: HttpRequest, code: str, user_id: int) -> str:
    new_code = tables.rematch(code, user_id, via_lobby=cleaned(forms.RematchForm, request)["lobby"])
    return reverse("table", args=[new_code])
