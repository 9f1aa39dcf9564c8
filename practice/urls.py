from datetime import date

from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from games.views.history import hands
from games.views.history.urls import hand_paths
from practice.views import daily, learning, puzzles


class DateConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
    to_python = staticmethod(date.fromisoformat)
    to_url = staticmethod(str)


class IdConverter(IntConverter):
    regex = "[0-9]{1,18}"


register_converter(DateConverter, "date")
register_converter(IdConverter, "id")

app_name = "practice"
_OF_A_DAY = [
    path("", daily.page, name="day"),
    path("play/", daily.play),
    *hand_paths("expert/<int:number>/", "expert", daily.by_expert, hands.replay),
    *hand_paths("<id:attempt_id>/<int:number>/", "player", daily.by_player, hands.replay),
]
_OF_PUZZLES = [
    path("", puzzles.listed, name="puzzles"),
    path("next/", puzzles.next_puzzle),
    path("<slug:key>/", puzzles.page),
    path("<slug:key>/answer/", puzzles.answer),
    path("<slug:key>/play/", puzzles.play_on),
]
urlpatterns = [
    path("practice/", learning.hub, name="hub"),
    path("lessons/<slug:game>/", learning.lesson, name="lesson"),
    path("daily/<slug:game>-<date:on>/", include(_OF_A_DAY)),
    path("daily/<slug:game>/", daily.today),
    path("puzzles/mine/", puzzles.mine, name="mistakes"),
    path("puzzles/mine/search/", puzzles.search),
    path("puzzles/<slug:collection>/", include(_OF_PUZZLES)),
]
