from django.urls import include, path

from games.views import actions, hints, home, hosting, joining, table

_at_table = [
    path("", table.page, name="table"),
    path("move/", actions.move),
    path("frame/", table.frame),
    path("sheet/", table.sheet),
    path("draw/", table.first_draw),
    path("qr.svg", table.qr_code),
    path("result/", table.result),
    path("setup/", hosting.change_table),
    path("seed/", actions.seed),
    path("hint/", hints.hint),
    path("chat/", actions.chat),
    path("sit/", actions.sit),
    path("leave/", actions.stand_up),
    path("quit/", actions.leave),
    path("ask/", joining.ask),
    path("recover/", joining.recover),
    path("withdraw/", joining.withdraw),
    path("agree/", joining.agree),
    path("decline/", joining.decline),
    path("undo/", joining.undo),
    path("remove/", actions.remove),
    path("readmit/", actions.readmit),
    path("bot/", actions.bot),
    path("offer/", actions.offer),
    path("back/", actions.take_back),
    path("host/", actions.claim_host),
    path("allow/", actions.courtesies),
    path("call/", actions.call),
    path("ready/", actions.ready),
    path("resign/", actions.resign),
    path("start/", actions.start),
    path("close/", actions.close),
    path("rematch/", actions.rematch),
]

urlpatterns = [
    path("t/<str:code>/", include(_at_table)),
    path("", home.home, name="home"),
    path("join/", home.join, name="join"),
    path("tables/new/", hosting.new_table, name="new_table"),
    path("tables/close/", home.close_solo_tables, name="close_solo_tables"),
    path("tables/quick/", hosting.quick_table, name="quick_table"),
]
