from django.contrib import admin
from django.urls import include, path

from accounts.attempts import limit_logins
from accounts.views.links import follow_link
from accounts.views.preferences import set_language
from games.admin.dashboard import dashboard
from hokm_site import errors
from hokm_site.server import health

urlpatterns = [
    path("", include("games.views.history.urls")),
    path("", include("games.views.urls")),
    path("", include("circles.urls")),
    path("", include("tournaments.urls")),
    path("", include("practice.urls")),
    path("notifications/", include("push.urls")),
    path("accounts/", include("accounts.urls")),
    path("in/<slug:token>/", follow_link, name="login_link"),
    path("rules/", include("games.views.guide")),
    path("", include("hokm_site.webapp")),
    path("metrics", health.metrics),
    path("language/", set_language, name="set_language"),
    path("", include("games.views.stats")),
    path("admin/", admin.site.admin_view(dashboard)),
    path("admin/login/", limit_logins(admin.site.login)),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
