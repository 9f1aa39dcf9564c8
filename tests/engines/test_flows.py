"""What a family does on an evening, in Firefox and in WebKit."""

import contextlib

from selenium.webdriver import Keys

from games.models import Table
from tests.support.cable import Cable
from tests.support.site import eventually
from tests.support.stand_in import standing_in, stopped
from tests.support.tables import new_user, now_at, open_table, start_table

OUT_OF_REACH = "سایت در دسترس نیست"


def test_two_guests_meet_chat_play_a_match_check_its_deal_and_play_again(people):
    host, friend = people
    host.arrive()
    host.check_page("welcome")
    host.type("[name=display_name]", "Ava" + Keys.ENTER)
    host.sees("a", "Host a table")
    host.check_page("home")
    host.tap("a", "Host a table")
    host.type("[name=match_target_points]", "1")
    host.tap("summary", "House rules and variants")
    host.type("[name=hand_target_tricks]", "2")
    host.check_page("setup")
    host.tap("button", "Open the table")
    link = host.sees("#room .link").get_property("value")
    table = Table.objects.get(code=link.split("/")[-2])

    friend.arrive(path="", url=link, language="fa")
    friend.check_page("invitation")
    friend.type("[name=display_name]", "بابک" + Keys.ENTER)
    friend.tap("#chair-1 button")
    host.sees("#chair-1", "بابک")
    host.check_page("lobby")

    for person, other, line in [(friend, host, "سلام <b>"), (host, friend, "Hello")]:
        person.tap("[data-opens=chat]")
        person.type("#say [name=text]", line + Keys.ENTER)
        person.sees("#lines", line)
        other.sees("#bubble", line)
        person.check_page(f"chat-{person.table()['seat']}")
        person.tap("#chat [data-closes]")

    host.tap("button", "Start the match")
    host.sees("#felt")
    while (now := now_at(table)).stage != "match_over":
        if now.to_act in (0, 1):
            person = people[now.to_act]
            person.sees(f'#table[data-version="{now.table.version}"]')
            person.check_page(f"hokm-{now.stage}-{now.to_act}")
            person.make_a_move()
        eventually(lambda: now_at(table).table.version > now.table.version)
    host.sees("#banner", "You won the match!" if now.table.winner == 0 else "You lost the match")
    friend.sees("[dir=rtl] #banner")
    friend.check_page("banner")

    host.tap("button", "Rematch")
    for seat, person in enumerate(people):
        person.sees(f'body:not([data-code="{table.code}"]) #table[data-seat="{seat}"] #felt')

    for seat, person in enumerate(people):
        person.driver.get(f"{link}hands/1/")
        caption = person.sees(".caption").text
        person.tap("[data-go=forward]")
        assert person.sees(".caption").text != caption
        person.check_page(f"replay-{seat}")
        person.tap("[data-deal]")
        person.sees("[data-verdict=proved]")


def test_a_hand_of_pasur_with_captures_in_persian(person):
    user = new_user("مینا")
    table = start_table([user], "pasur", 4)
    person.arrive(user, table.get_absolute_url(), language="fa")
    captures = 0
    for _ in range(12):
        person.sees("#table[data-my-turn]")
        version = person.table()["version"]
        capturing = person.run("return document.querySelector('[data-takes]')?.dataset.for")
        if capturing:
            person.tap(f'#hand [data-card="{capturing}"]')
            person.sees("#centre .takeable")
            person.check_page("pasur-capture")
            person.tap("#choices [data-takes]")
            person.sees(f'#table:not([data-version="{version}"])')
            captures += 1
        else:
            person.make_a_move()
    assert captures
    person.tap("[data-opens=menu]")
    person.sees("#sheet-score tbody tr")
    person.check_page("pasur-score")


def test_after_a_cut_and_after_a_restart_the_next_tap_is_saved(person, site):
    players = [new_user(), new_user()]
    table = start_table(players, players=2, first=0)
    with contextlib.closing(Cable(site)) as cable:
        person.arrive(players[0], table.get_absolute_url(), url=cable.url)
        eventually(lambda: players[0].pk in now_at(table).present)
        person.run("window.isSamePage = true")
        for made, (lose, regain) in enumerate([(cable.cut, cable.mend), (site.kill, site.start)]):
            lose()
            try:
                person.sees("#offline")
            finally:
                regain()
            person.stops_seeing("#offline")
            person.make_a_move()
            assert now_at(table).move_count == made + 1
        assert person.run("return window.isSamePage")


def test_a_phone_that_was_locked_is_current_and_present_without_a_reload(people, site):
    sleeper, other = people
    players = [new_user(), new_user()]
    table = start_table(players, players=2, first=1)

    def the_other_moves():
        while now_at(table).to_act == 1:
            other.make_a_move()
        return f'#table[data-my-turn][data-version="{now_at(table).table.version}"]'

    with contextlib.closing(Cable(site)) as cable:
        sleeper.arrive(players[0], table.get_absolute_url(), url=cable.url)
        other.arrive(players[1], table.get_absolute_url())
        eventually(lambda: len(now_at(table).present) == 2)

        with sleeper.phone_locked():
            cable.cut()
            other.sees("#top", "Away")
            current = the_other_moves()
            cable.mend()
        sleeper.sees(current)
        other.stops_seeing("#top", "Away")
        while now_at(table).to_act == 0:
            sleeper.make_a_move()

        # This time the socket dies with no word to either end.
        with sleeper.phone_locked():
            cable.silence()
            current = the_other_moves()
        sleeper.sees(current)


def test_the_offline_page_shows_with_no_site_and_for_a_gateway_and_then_gives_way(person, site):
    user = new_user()
    person.arrive(user, open_table([user]).get_absolute_url(), language="fa")
    stored = """return navigator.serviceWorker.getRegistration().then(
        ({ active }) => active?.state === "activated" && active.scriptURL.endsWith("=fa"))"""
    person.until(lambda: person.run(stored), "No service worker in Persian.")
    with stopped(site):
        person.reload()
        person.sees("h1", OUT_OF_REACH)
        person.check_page("offline")
        with standing_in(site, 503, {"Hokm-Site": "1"}):
            person.reload()
            person.sees("h1", "503")
        with standing_in(site, 502):
            person.reload()
            person.sees("h1", OUT_OF_REACH)
    person.sees("#chair-0")


def test_the_other_pages_fit_a_phone_in_both_languages(person):
    for language in ("en", "fa"):
        person.arrive(new_user(), language=language)
        for name in ("rules", "history", "stats", "accounts"):
            person.driver.get(f"{person.site.url}/{name}/")
            person.sees(f"[lang={language}] h1")
            person.check_page(f"{name}-{language}")


def test_a_script_error_would_be_noticed(person):
    person.arrive()
    person.run("document.head.append(Object.assign(document.createElement('script'), {text: '1'}))")
    assert "Blocked" in person.until(person.script_error, "No breach of the policy was noted.")
    # A table's script fails on a page that has no table.
    script = "{ type: 'module', src: '/static/js/table/main.js' }"
    person.run(f"document.head.append(Object.assign(document.createElement('script'), {script}))")
    person.until(lambda: "TypeError" in person.script_error(), "No error was noted.")
    person.driver.delete_all_cookies()
