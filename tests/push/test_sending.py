import json
import subprocess
import sys
import threading
from datetime import timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from hokm_site import settings as real_settings
from push import outbox, subscriptions, transport
from push.kinds import TURN
from push.models import Delivery, Subscription
from tests.history.pages import browsing
from tests.support.push import heard
from tests.support.site import ROOT
from tests.support.tables import PASSWORD

NEW_PASSWORD = "pomegranates-and-walnuts"


def tell(*users):
    def write():
        return outbox.Message(gettext("Your turn"), "Hokm", "/t/1/")

    outbox.notify([user.pk for user in users], TURN, write, timedelta(hours=1))


def later(**time):
    return time_machine.travel(timezone.now() + timedelta(**time))


def test_each_browser_gets_one_message_in_its_readers_language(push_service, cast):
    english, persian = (push_service.subscribe(cast.ava, language) for language in ("en", "fa"))
    chosen, other = push_service.subscribe(cast.babak), push_service.subscribe(cast.omid)
    muted = push_service.subscribe(cast.babak, turn="off")
    User.objects.filter(pk=cast.babak.pk).update(preferences={"language": "fa"})
    tell(cast.ava, cast.babak)
    assert push_service.paths == []
    page = {"body": "Hokm", "path": "/t/1/", "tag": "turn /t/1/"}
    assert heard(english) == [page | {"title": "Your turn", "lang": "en", "dir": "ltr"}]
    for device in (persian, chosen):
        (message,) = heard(device)
        assert message["dir"] == "rtl" and "نوبت" in message["title"]
    assert heard(other) == heard(muted) == heard(english) == []


@pytest.mark.parametrize(
    ("endpoint", "is_known"),
    [
        ("https://fcm.googleapis.com/fcm/send/a_b:C-1", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAA", True),
        ("https://web.push.apple.com/QG-x", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=Bq%2b1%3d", True),
        ("http://fcm.googleapis.com/fcm/send/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.invalid/a", False),
        ("https://fcm.googleapis.com@example.invalid/a", False),
        ("https://example.invalid\\.push.apple.com/a", False),
        ("https://example.invalid/.push.apple.com/a", False),
        ("https://fcm.googleapis.com/a\n", False),
    ],
)
def test_only_the_browsers_own_services_are_known(endpoint, is_known):
    """This compares text, and connects to nothing."""
    assert transport.is_at(endpoint, real_settings.PUSH_SERVICES) is is_known


def test_a_service_that_is_not_admitted_is_refused_and_never_called(push_service, cast, settings):
    device = push_service.subscribe(cast.ava)
    tell(cast.ava)
    settings.PUSH_SERVICES = []
    assert heard(device) == [] and not Subscription.objects.exists()
    assert device.client.post("/notifications/on/", device.fields).status_code == 422


def test_a_subscription_needs_a_login_and_sound_keys(push_service, cast, settings):
    fields, client = push_service.device().fields, browsing(cast.ava)
    assert browsing().post("/notifications/on/", fields).status_code == 403
    for wrong in ({"p256dh": "A" * 87}, {"auth": "کلید"}, {"auth": ""}, {"turn": "maybe"}):
        assert client.post("/notifications/on/", fields | wrong).status_code == 422
    settings.HOKM_PUSH = False
    assert client.post("/notifications/on/", fields).status_code == 403
    assert "sends no notifications" in client.get("/notifications/").text
    assert not Subscription.objects.exists()


@pytest.mark.parametrize(("status", "is_kept"), [(404, 0), (410, 0), (400, 1), (307, 1)])
def test_a_refusal_is_final_and_a_redirect_is_not_followed(push_service, cast, status, is_kept):
    device = push_service.subscribe(cast.ava)
    device.status = status
    tell(cast.ava)
    outbox.send_due()
    assert push_service.paths == [device.path] and not Delivery.objects.exists()
    assert Subscription.objects.count() == is_kept


def test_a_busy_service_is_tried_again_until_the_news_is_old(push_service, cast):
    device = push_service.subscribe(cast.ava)
    device.status = 503
    tell(cast.ava)
    assert len(heard(device)) == 1 and heard(device) == []
    with later(seconds=11):
        assert len(heard(device)) == 1
    with later(hours=2):
        assert heard(device) == [] and not Delivery.objects.exists()


def test_a_silent_service_is_left_and_holds_up_no_other(push_service, cast, monkeypatch):
    monkeypatch.setattr(transport, "PATIENCE_SECONDS", 1)
    silent, sound = push_service.subscribe(cast.ava), push_service.subscribe(cast.ava)
    released = threading.Event()
    silent.on_request = released.wait
    tell(cast.ava)
    assert len(heard(sound)) == 1
    released.set()
    assert Delivery.objects.get(subscription__endpoint=silent.endpoint).attempts == 1


@pytest.mark.django_db(transaction=True)
def test_a_second_process_leaves_a_message_that_is_being_sent(push_service, cast):
    device = push_service.subscribe(cast.ava)
    device.on_request = lambda: (outbox.send_due(), connection.close())
    tell(cast.ava)
    assert len(heard(device)) == 1 and not Delivery.objects.exists()


def test_logging_out_or_switching_off_ends_that_browser_alone(push_service, cast):
    gone, off, expired, kept = (push_service.subscribe(cast.ava) for _ in range(4))
    tell(cast.ava)
    gone.client.post("/accounts/logout/")
    off.client.post("/notifications/off/")
    assert Subscription.objects.count() == 2
    Session.objects.filter(pk=expired.client.session.session_key).update(expire_date=timezone.now())
    assert [len(heard(device)) for device in (gone, off, expired, kept)] == [0, 0, 0, 1]
    assert Subscription.objects.count() == 1


def test_a_new_password_keeps_this_browser_and_ends_the_others(push_service, cast):
    this, other = push_service.subscribe(cast.ava), push_service.subscribe(cast.ava)
    fields = {
        "old_password": PASSWORD,
        "password1": NEW_PASSWORD,
        "password2": NEW_PASSWORD,
    }
    assert this.client.post("/accounts/password/", fields).status_code == 302
    tell(cast.ava)
    assert (len(heard(this)), heard(other)) == (1, [])


@pytest.mark.parametrize("is_brought", [True, False])
def test_a_guests_browser_follows_them_into_an_account(push_service, cast, is_brought):
    guest = User.objects.create_guest("Ava")
    device = push_service.subscribe(guest)
    fields = {"username": "ava", "password": PASSWORD} | (
        {"bring_guest": "on"} if is_brought else {}
    )
    assert device.client.post("/accounts/login/", fields).status_code == 302
    tell(cast.ava, guest)
    assert len(heard(device)) == Subscription.objects.count() == is_brought


def test_a_browser_has_one_owner_and_a_user_only_so_many(push_service, cast, monkeypatch):
    monkeypatch.setattr(subscriptions, "MOST_BROWSERS", 2)
    oldest, shared, newest = (push_service.subscribe(cast.ava) for _ in range(3))
    tell(cast.ava)
    browsing(cast.omid).post("/notifications/on/", shared.fields)
    assert [len(heard(device)) for device in (oldest, shared, newest)] == [0, 0, 1]
    cast.ava.delete()
    assert Subscription.objects.get().user == cast.omid


def test_the_download_of_my_data_names_my_browsers_without_their_secrets(push_service, cast):
    device = push_service.subscribe(cast.ava, turn="off")
    push_service.subscribe(cast.omid)
    data = device.client.get("/history/data.json").getvalue().decode()
    (browser,) = json.loads(data)["account"]["notifications"]
    assert (browser["service"], browser["switched_off"]) == ("127.0.0.1", ["turn"])
    assert not any(secret in data for secret in device.fields.values())


def test_a_start_imports_no_library_of_push_or_calendars():
    code = "import sys, hokm_site.asgi, hokm_site.urls; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "push.outbox" in loaded and not {"pywebpush", "requests", "icalendar"} & set(loaded)
