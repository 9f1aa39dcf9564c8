from django.urls import include, path

from circles.views import evening, games, joining, members, personal_links, schedule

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
    path("time/", schedule.timetable),
    path("time/set/", schedule.set_timetable, name="set_time"),
    path("coming/", schedule.answer),
    path("reminders/", schedule.reminders, name="reminders"),
    path("feed/", schedule.set_feed, name="feed"),
    path("tables/new/", games.new_table, name="new_table"),
    path("games/", games.customs, name="games"),
    path("customs/", games.set_customs, name="customs"),
    path("games/new/", games.save_game, name="new_game"),
    path("games/<int:saved_id>/", games.save_game, name="game"),
    path("games/<int:saved_id>/remove/", games.remove_game, name="remove_game"),
    path("join/", joining.join, name="join"),
    path("waiting/", joining.waiting),
    path("withdraw/", joining.withdraw, name="withdraw"),
    path("requests/<int:request_id>/", members.answer, name="answer"),
    path("members/", members.page, name="members"),
    path("members/add/", personal_links.add_relative, name="add_relative"),
    path("members/<int:member_id>/link/", personal_links.renew, name="renew_link"),
    path("members/<int:member_id>/revoke/", personal_links.revoke, name="revoke_link"),
    path("members/<int:member_id>/claim/", members.claim, name="claim"),
    path("members/<int:member_id>/keeper/", members.set_keeper, name="set_keeper"),
    path("members/<int:member_id>/remove/", members.remove, name="remove_member"),
    path("leave/", members.leave, name="leave"),
    path("settings/", members.change, name="settings"),
    path("link/", members.replace_link, name="replace_link"),
    path("delete/", members.delete, name="delete"),
]
urlpatterns = [
    path("circles/new/", games.new_circle, name="new"),
    path("c/<slug:code>/", include(_OF_A_CIRCLE)),
    # Under /in/, which the site and its proxy keep out of their logs. No login link has a p.
    path("in/p<slug:token>/", personal_links.follow, name="personal_link"),
    path("in/calendar_<slug:token>.ics", schedule.feed),
]
