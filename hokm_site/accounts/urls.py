from django.urls import path

from hokm_site.accounts.views import doors, mine, reset

urlpatterns = [
    path("signup/", doors.sign_up, name="signup"),
    path("login/", doors.log_in, name="login"),
    path("guest/", doors.enter_as_guest, name="guest"),
    path("logout/", doors.log_out, name="logout"),
    path("", mine.account, name="account"),
    path("username/", mine.change_username, name="change_username"),
    path("email/", mine.change_email, name="change_email"),
    path("password/", mine.change_password, name="change_password"),
    path("delete/", mine.delete_account, name="delete_account"),
    path("reset/", reset.ask_for_reset, name="reset"),
    path("reset/sent/", reset.reset_sent, name="reset_sent"),
    path("reset/<uidb64>/<token>/", reset.ChoosePassword.as_view(), name="reset_choose"),
]
