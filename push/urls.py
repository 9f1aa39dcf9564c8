from django.urls import path

from push import views

app_name = "push"
urlpatterns = [
    path("", views.page, name="page"),
    path("on/", views.subscribe, name="on"),
    path("off/", views.unsubscribe, name="off"),
]
