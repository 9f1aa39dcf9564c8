from django.contrib.auth.decorators import login_required
from django.urls import URLPattern, path

from games.views.history import files, hands, matches, review, sources
from games.views.history.decorators import View


def hand_paths(route: str, name: str, find: sources.Finder, page: View) -> list[URLPattern]:
    """A hand's replay and all that hangs on it, wherever `find` finds the hand."""
    return [
        path(route, page, {"find": find}, name),
        path(f"{route}record.json", hands.record, {"find": find}),
        path(f"{route}review/", review.review, {"find": find}),
        path(f"{route}chances/", review.chances, {"find": find}),
        path(f"{route}again/", hands.try_again, {"find": find}),
    ]


_TABLE_HAND = "t/<str:code>/hands/<int:number>/"

app_name = "history"
urlpatterns = [
    path("history/", matches.mine, name="mine"),
    path("history/data.json", matches.my_data, name="data"),
    path("t/<str:code>/hands/", matches.match, name="match"),
    path("t/<str:code>/hands/accuracy/", review.accuracy),
    path("t/<str:code>/record.json", matches.match_record, name="record"),
    path(f"{_TABLE_HAND}share/", hands.share),
    path("replay/", files.open_file, name="open"),
    path("replay/<slug:token>/", files.opened, name="opened"),
    *hand_paths(_TABLE_HAND, "hand", sources.at_table, login_required(hands.replay)),
    *hand_paths("hand/<slug:token>/", "shared", sources.by_link, hands.shared_replay),
    *hand_paths("replay/<slug:token>/<int:number>/", "opened-hand", sources.in_file, hands.replay),
]
