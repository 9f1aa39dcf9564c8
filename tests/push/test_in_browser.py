"""Chromium cannot reach its own push service here, so pages are handed a mock's subscription."""

import json
import re
from datetime import datetime

import pytest
from django.utils import timezone, translation
from playwright.sync_api import expect

from common.text import day
from push.keys import site_key
from push.models import HiddenTab, Subscription
from tests.circles.family import relatives, start_circle
from tests.support.browsers import PHONE, serious_violations
from tests.support.push import PushService
from tests.support.site import eventually
from tests.support.tables import new_user, start_table

SUBSCRIBING = """(() => {
  const given = GIVEN;
  const subscription = { endpoint: given.endpoint, toJSON: () => given, unsubscribe() {} };
  PushManager.prototype.getSubscription = async () => localStorage.siteKey ? subscription : null;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.siteKey = applicationServerKey;
    return subscription;
  };
})()"""
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# Asking for the notifications while one is still being shown can lose it, so this waits.
DELIVER = """(data) => new Promise((resolve) => {
  dispatchEvent(Object.assign(new PushEvent("push", { data }), { waitUntil: resolve }));
})"""
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  return new Promise((resolve) => {
    clients.openWindow = resolve;
    const tap = new Event("notificationclick");
    dispatchEvent(Object.assign(tap, { notification, waitUntil() {} }));
  });
}"""
NO_PUSH = "delete window.PushManager"

pytestmark = pytest.mark.whole_browser


@pytest.fixture(scope="module")
def service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module")
def site_environment(service):
    return {"HOKM_TEST_PUSH_SERVICE": service.origin}


def test_a_turn_in_a_hidden_tab_becomes_a_notification_that_opens_the_table(site, visit, service):
    ava, device = new_user("Ava"), service.device()
    page = visit(ava, "/accounts/", device=PHONE, permissions=["notifications"])
    given = json.dumps({"endpoint": device.endpoint, "keys": device.keys})
    page.context.add_init_script(SUBSCRIBING.replace("GIVEN", given))
    page.get_by_role("link", name="Notifications").click()
    page.get_by_label("A table needs a fourth").uncheck()
    page.get_by_role("button", name="Turn on").dblclick()
    expect(page.get_by_text("Notifications are on")).to_be_visible()
    assert page.evaluate("localStorage.siteKey") == site_key().public
    assert Subscription.objects.get(user=ava).muted == ["fourth"]
    assert serious_violations(page) == []

    table = start_table([ava], first=0)
    page.goto(table.get_absolute_url())
    eventually(table.connections.exists)
    page.evaluate(HIDE, True)
    eventually(HiddenTab.objects.exists)
    (message,) = eventually(device.read, 60)
    page.evaluate(HIDE, False)
    eventually(lambda: not HiddenTab.objects.exists())

    page.goto("/notifications/")
    (worker,) = page.context.service_workers
    worker.evaluate(DELIVER, json.dumps(message))
    shown = "async () => (await registration.getNotifications()).map((one) => one.title)"
    assert worker.evaluate(shown) == ["Your turn"]
    assert worker.evaluate(TAP) == table.get_absolute_url()
    page.get_by_role("button", name="Turn off").click()
    expect(page.get_by_role("button", name="Turn on")).to_be_visible()
    assert not Subscription.objects.filter(user=ava).exists()


@pytest.mark.parametrize(
    ("agent", "script", "reason"),
    [
        ("Android", "Object.defineProperty(window, 'isSecureContext', {value: false})", "https"),
        ("iPhone Safari/604.1", NO_PUSH, "Add to Home Screen"),
        ("(Linux; Android 14; wv)", NO_PUSH, "chat app"),
        (
            "Linux",
            "Object.defineProperty(Notification, 'permission', {value: 'denied'})",
            "blocked",
        ),
    ],
)
def test_where_push_cannot_work_the_page_says_why(site, visit, agent, script, reason):
    page = visit(new_user(), "/accounts/", user_agent=f"Mozilla/5.0 {agent}")
    page.add_init_script(script)
    page.goto("/notifications/")
    expect(page.locator("#push .notice:visible")).to_contain_text(reason)
    expect(page.locator("#push button:visible")).to_have_count(0)


def test_a_time_set_in_one_zone_is_shown_live_in_another_and_its_calendar(site, visit):
    ava, babak = relatives(2)
    link = start_circle([ava, babak]).get_absolute_url()
    tehran = visit(babak, link, device=PHONE, language="fa", timezone_id="Asia/Tehran")
    tokyo = visit(ava, link, timezone_id="Asia/Tokyo")
    tokyo.get_by_role("link", name="Set a time").click()
    expect(tokyo.get_by_label("By the clocks of")).to_have_value("Asia/Tokyo")
    tokyo.get_by_label("Day of the week").select_option(label="Friday")
    tokyo.get_by_label("Starts at").fill("02:00")
    tokyo.get_by_role("button", name="Save").click()
    expect(tokyo.locator(".when")).to_contain_text("Friday")
    tehran.locator("#coming").tap()
    expect(tokyo.locator(".coming li")).to_have_text("بابک")
    expect(tehran.locator(".coming li")).to_have_count(1)
    start = datetime.fromisoformat(tehran.locator("time").get_attribute("datetime"))
    with translation.override("fa"), timezone.override("Asia/Tehran"):
        solar_day = day(start).rpartition(" ")[0]
    for path in (link, "/"):
        tehran.goto(path)
        expect(tehran.locator("time")).to_contain_text(re.compile(f"پنجشنبه.*{solar_day}.*۲۰:۳۰"))
