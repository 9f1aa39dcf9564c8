from django.urls import include, path

from circles.views import evening, games, joining

app_name = "circles"
_OF_A_CIRCLE = [
    path("", evening.page, name="page"),
    path("frame/", evening.frame),
    path("seat/", evening.seat),
    path("rest/", evening.rest),
    path("partner/", evening.choose_partner),
    path("stop/", evening.stop_table),
    path("say/", evening.say),
    path("chat/", evening.earlier_lines, name="chat"),
    path("tables/new/", games.new_table, name="new_table"),
    path("games/", games.customs, name="games"),
    path("customs/", games.set_customs, name="customs"),
    path("games/new/", games.save_game, name="new_game"),
    path("games/<int:saved_id>/", games.save_game, name="game"),
    path("games/<int:saved_id>/remove/", games.remove_game, name="remove_game"),
    path("join/", joining.join, name="join"),
]
urlpatterns = [
    path("circles/new/", games.new_circle, name="new"),
    path("c/<slug:code>/", include(_OF_A_CIRCLE)),
]
