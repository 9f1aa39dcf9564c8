from django.urls import include, path

from games.views.history import hands
from games.views.history.urls import hand_paths
from tournaments.views import deals, entering, founding, organising, results

app_name = "tournaments"
_DEAL = "deals/<int:round_number>/<int:number>/"
_OF_A_TOURNAMENT = [
    path("", entering.page, name="page"),
    path("frame/", entering.frame),
    path("enter/", entering.enter),
    path("withdraw/", entering.withdraw),
    path("invite/", entering.invite),
    path("split/", entering.split),
    path("state.json", results.state),
    path("standings/", results.standings, name="standings"),
    path("standings.csv", results.standings_csv),
    path("matches.csv", results.matches_csv),
    path("rounds/", results.rounds, name="rounds"),
    path("picture/", results.picture),
    path("screen/", results.screen),
    path("screen/frame/", results.screen_frame),
    path("qr.svg", results.qr),
    path("deals/", deals.listed, name="deals"),
    path(_DEAL, deals.deal, name="deal"),
    *hand_paths(f"{_DEAL}expert/", "expert", deals.by_expert, hands.replay),
    path("settings/", founding.change),
    path("delete/", founding.call_off),
    path("organise/", organising.desk, name="desk"),
    path("entries/<int:entry_id>/", organising.entry),
    path("matches/<int:match_id>/", organising.match),
    path("start/", organising.start),
    path("bots/", organising.add_bots),
    path("pair/", organising.pair),
    path("remove/", organising.remove),
    path("admit/", organising.admit),
    path("substitute/", organising.substitute),
    path("pause/", organising.pause),
    path("next/", organising.next_round),
    path("end/", organising.end),
    path("forfeit/", organising.forfeit),
    path("correct/", organising.correct),
]
urlpatterns = [
    path("tournaments/new/", founding.new, name="new"),
    path("e/<slug:code>/", include(_OF_A_TOURNAMENT)),
]
