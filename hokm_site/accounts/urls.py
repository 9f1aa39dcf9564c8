from django.urls import path

from hokm_site.accounts.views import doors

urlpatterns = [
    path("signup/", doors.sign_up, name="signup"),
    path("login/", doors.log_in, name="login"),
    path("guest/", doors.enter_as_guest, name="guest"),
    path("logout/", doors.log_out, name="logout"),
]
