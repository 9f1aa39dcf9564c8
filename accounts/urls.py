from django.urls import path

from accounts.views import links, login, mine, preferences, reset

urlpatterns = [
    path("signup/", login.sign_up, name="signup"),
    path("login/", login.log_in, name="login"),
    path("guest/", login.enter_as_guest, name="guest"),
    path("logout/", login.log_out, name="logout"),
    path("link/", links.make_link, name="make_login_link"),
    path("", mine.account, name="account"),
    path("preferences/", preferences.save, name="preferences"),
    path("username/", mine.change_username, name="change_username"),
    path("email/", mine.change_email, name="change_email"),
    path("password/", mine.change_password, name="change_password"),
    path("delete/", mine.delete_account, name="delete_account"),
    path("reset/", reset.ask_for_reset, name="reset"),
    path("reset/sent/", reset.reset_sent, name="reset_sent"),
    path("reset/<uidb64>/<token>/", reset.ChoosePassword.as_view(), name="reset_choose"),
]
