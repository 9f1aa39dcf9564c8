"""What a player hears and feels, and the screen that stays on."""

import numpy as np
import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from accounts.preferences import save_preferences
from games.presenters.sounds import Sound
from tests.support.playing import (
    STILL,
    advance,
    family,
    post_move,
    sit_at,
    still_bots,  # noqa: F401
    until_current,
)
from tests.support.tables import now_at, start_table

RATE = 22_050
RENDER = """async ([address, name, rate]) => {
    let seed = 1;
    Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const audio = new OfflineAudioContext(1, 3 * rate, rate);
    (await import(address)).sounds[name](audio, 0);
    return (await audio.startRendering()).getChannelData(0).join(" ");
}"""
LISTEN = """async (address) => {
    window.noticed = [];
    navigator.vibrate = () => noticed.push("buzz");
    Object.defineProperty(BaseAudioContext.prototype, "state", { value: "running" });
    const { sounds } = await import(address);
    for (const name in sounds) sounds[name] = () => noticed.push(name);
}"""
WAKE_LOCK = """window.locks = [];
navigator.wakeLock.request = async () => {
    const lock = { released: false, release: () => (lock.released = true) };
    locks.push(lock);
    return lock;
};"""
HOLDS = "count => locks.filter(lock => !lock.released).length === count"


@pytest.fixture(scope="module")
def site_environment():
    return STILL


def test_every_sound_is_quiet_short_smooth_at_its_ends_and_within_a_phones_range(visit):
    page = visit(path="/rules/")
    for name in (*Sound, "turn"):
        wave = np.array(page.evaluate(RENDER, [static("js/sounds.js"), name, RATE]).split(), float)
        power, pitch = np.abs(np.fft.rfft(wave)) ** 2, np.fft.rfftfreq(len(wave), 1 / RATE)
        length = np.flatnonzero(np.abs(wave) > 0.001)[-1] / RATE
        assert 0.02 < np.abs(wave).max() < 0.4, name
        assert 0.04 < length < (2.5 if name in ("sparkle", "fanfare", "turn") else 0.4), name
        assert wave[0] == pytest.approx(0) == wave[-1], name
        assert power[(pitch > 300) & (pitch < 5000)].sum() > 0.25 * power.sum(), name


@pytest.mark.parametrize(
    ("preferences", "noticed"),
    [
        ({}, ["card", "turn", "buzz"]),
        ({"sound": "turn", "vibration": "off"}, ["turn"]),
        ({"sound": "off"}, ["buzz"]),
    ],
)
def test_a_card_and_my_turn_are_heard_and_felt_as_i_have_chosen(site, visit, preferences, noticed):
    people = family()
    save_preferences(people[0].pk, preferences)
    table = start_table(people, first=3)
    advance(table, lambda now: now.stage == "play")
    page = sit_at(visit, people[0], table)
    page.click("#status")
    page.evaluate(LISTEN, static("js/sounds.js"))
    post_move(site, table, people)
    expect(page.locator("[data-my-turn]")).to_be_visible()
    assert page.evaluate("noticed") == noticed


def test_the_screen_stays_on_during_a_match_also_after_a_switch_of_apps_and_not_after(site, visit):
    people = family()
    table = start_table(people, options={"match_target_points": 1, "hand_target_tricks": 2})
    page = sit_at(visit, people[0], table)
    page.add_init_script(WAKE_LOCK)
    page.reload()
    page.wait_for_function(HOLDS, arg=1)
    page.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_function(HOLDS, arg=1)
    while now_at(table).to_act is not None:
        post_move(site, table, people)
    until_current(page, table)
    page.wait_for_function(HOLDS, arg=0)
    assert page.evaluate("locks.length") == 2
