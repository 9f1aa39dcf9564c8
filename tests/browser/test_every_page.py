"""No page overlaps, overflows, cuts its text or hides a control, on any screen or language."""

import uuid
from datetime import timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.db.models import F
from django.utils import timezone
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode
from playwright.sync_api import expect

from games import snapshots
from games.models import Hand, Seat, Table, Worker
from games.rules.cards import DECK
from games.services import moves, presence, seating, tables
from tests.admin.staff import HANDS, TABLES, USERS, staff_member
from tests.support.browsers import Visitors
from tests.support.layout import FIND_FAULTS, Walk
from tests.support.playing import STILL, advance, still_bots  # noqa: F401
from tests.support.tables import new_user, now_at, open_table, start_table

LONG_NAMES = (
    "Mohammad-Hossein Khorramshahri",
    "سیده فاطمه‌زهرا میرمحمدصادقیان",
    "Wolfeschlegelsteinhausenberger",
    "امیرعباس شمس‌الدینی اصفهانیان",
)
SHORT_PASUR = {"match_target_points": 21}
EVERY_CALL = {"no_trump_calls": True, "low_hand_redeal": True}
STAY_OFFLINE = "if (location.pathname === '/offline/') fetch = async () => Response.error()"
COURTESIES = {"hints": True, "spectators": True, "turn_seconds": 600}


@pytest.fixture(scope="module")
def site_environment():
    return STILL


@pytest.fixture(scope="module")
def _walk(browser, site):
    visitors = Visitors(browser, site)
    yield Walk(visitors)
    visitors.close()
    assert visitors.faults == []


@pytest.fixture
def walk(_walk):
    _walk.faults.clear()
    return _walk


@pytest.fixture
def people(site):
    return [new_user(name) for name in LONG_NAMES]


def at(table, path=""):
    return table.get_absolute_url() + path


def tap(selector):
    return lambda page: page.locator(selector).first.dispatch_event("click")


def stack(table, top):
    hand = Hand.objects.get(table=table)
    rest = [card for card in DECK if card in hand.deck and card not in top]
    Hand.objects.filter(pk=hand.pk).update(deck=top + rest)
    snapshots.forget_all()


def arrive(table, *users):
    """They have the table open, at a worker whose lease outlasts the test."""
    worker = Worker.objects.create(id=uuid.uuid4(), seen_at=timezone.now() + timedelta(hours=1))
    sockets = [presence.Socket(uuid.uuid4(), table.code, user.pk) for user in users]
    presence.record(worker.id, table.code, sockets, [])


def wait_long(table):
    long_ago = timezone.now() - timedelta(minutes=5)
    Table.objects.filter(pk=table.pk).update(moved_at=long_ago, edits=F("edits") + 1)
    Seat.objects.filter(table=table).update(seen_at=long_ago)


def with_every_label(table):
    """Each seat has taken hints, and a bot stands in for all but the first."""
    Seat.objects.filter(table=table).update(hints_taken=12)
    for seat, user_id in list(now_at(table).people.items())[1:]:
        seating.put_bot(table.code, user_id, seat)


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        ("h1 { inline-size: 200vw; }", "the page scrolls sideways"),
        ("h1 { translate: -50vw; }", "off the page"),
        ("h1 { margin-block-end: -2.5rem; }", "overlap"),
        (".hero p { block-size: 1rem; overflow: hidden; }", "cut"),
        (
            "h1 { width: 9rem; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }",
            "cut",
        ),
        (".pair .button { max-inline-size: 1rem; padding: 0; white-space: nowrap; }", "spills"),
        ("main::after { content: ''; position: fixed; inset: 0; }", "out of reach"),
        ("body { block-size: 100dvh; overflow: hidden; }", "out of reach"),
        (".pair .button { min-block-size: 0; block-size: 1rem; }", "too small to tap"),
        ("input { font-size: 15px !important; }", "a tap zooms"),
    ],
)
def test_the_checker_sees_a_spoilt_page(walk, spoil, fault):
    page = walk.pages["en"]
    page.context.clear_cookies()
    page.goto("/")
    walk.resize(page, 360, 568, 16)
    assert page.evaluate(FIND_FAULTS) == []
    add_style(page, spoil)
    assert fault in {found.partition(":")[0] for found in page.evaluate(FIND_FAULTS)}


def test_the_checker_sees_a_name_cut_at_its_start_and_a_table_that_zooms(walk, people):
    def spoil(page):
        add_style(page, ".chair b bdi { display: inline !important; }")
        add_style(
            page, ".chair b { overflow: hidden; text-overflow: ellipsis; touch-action: auto; }"
        )

    walk("lobby", people[0], at(open_table(people[:2])), spoil)
    for seat, language in enumerate(("fa", "en")):
        places = walk.faults[f"cut: name-{seat} <bdi> {LONG_NAMES[seat][:24]}"]
        assert {place.split()[2] for place in places} == {language}
    assert any(fault.startswith("a double tap zooms") for fault in walk.faults)


def add_style(page, rule):
    page.evaluate("rule => (s => s.insertRule(rule, s.cssRules.length))(document.styleSheets[0])",
                  rule.replace(" !important", "").replace(";", " !important;"))  # fmt: skip


def test_the_lobby(walk, people):
    table = open_table(people[:2], options={"baam": True, "kot_points": 3}, **COURTESIES)
    seating.put_bot(table.code, people[0].pk, 2)
    walk("host", people[0], at(table), shows=".chairs select")
    walk("newcomer", people[3], at(table), shows=".chairs")
    walk("for three", people[1], at(open_table(people[:3], "pasur", 3)), shows=".chairs")
    walk("for two", people[0], at(open_table(people[:1], players=2)), shows=".chairs")
    tables.close(table.code, people[0].pk)
    walk("closed", people[0], at(table), shows="[data-closed]")
    assert walk.faults == {}


def test_the_host_sees_who_has_not_sat_down(walk, people):
    def check_start(page):
        walk.resize(page, 320, 568, 16)
        page.evaluate("document.querySelector('#room').scrollTo(0, 0)")
        expect(page.locator("#starting .go")).to_be_in_viewport(ratio=0.99)

    table = open_table(people[:1])
    arrive(table, *people[1:])
    walk("standing", people[0], at(table), shows="#start-without", check=check_start)
    assert walk.faults == {}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_hokm(walk, people, players):
    options = EVERY_CALL | {"match_target_points": 2}
    table = start_table(people[:players], "hokm", players, options, first=0, **COURTESIES)
    stack(table, ["2S", "3H", "4D", "5C", "6S"])

    def see(name, reached, shows, *steps):
        now = advance(table, reached)
        walk(name, people[now.to_act or 0], at(table), *steps, shows=shows)

    # The first draw is shown once, so a reload shows the table without it.
    see("trump", lambda now: True, "#trump-picker", lambda page: page.reload())
    if players == 2:
        see("discard", lambda now: now.stage == "discard", "[data-stage=discard]")
        see("draw", lambda now: now.move_count == 24, "[data-stage=draw] .thrown")
    last_to_play = lambda now: now.stage == "play" and len(now.state.trick) == players - 1  # noqa: E731
    see("play", last_to_play, "#centre .card")
    if players == 4:
        waiting = people[now_at(table).state.leader]
        is_chosen = lambda page: page.wait_for_selector("#hand .chosen")  # noqa: E731
        walk("chosen", waiting, at(table), tap("#hand .card"), check=is_chosen)
    see("hand over", lambda now: now.state.result, "#banner", tap("#show-last"))
    see("match over", lambda now: now.table.winner is not None, ".verdict")
    assert walk.faults == {}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_pasur(walk, people, players):
    table = start_table(people[:players], "pasur", players, SHORT_PASUR, first=0, **COURTESIES)
    # The first ace can take any of the four tens.
    deck = [card for card in DECK if card[0] not in "AT"]
    stack(table, ["AS", *deck[: 4 * players - 1], "TS", "TH", "TD", "TC"])
    walk("choosing", people[0], at(table), tap('#hand [data-card="AS"]'), shows="#choices")
    advance(table, lambda now: now.state.result)
    walk("hand over", people[0], at(table), shows=".count")
    advance(table, lambda now: now.table.winner is not None)
    walk("match over", people[0], at(table), shows=".verdict")
    if players == 4:
        walk("match over watched", new_user(), at(table), shows=".verdict")
    assert walk.faults == {}


def test_a_crowded_pool_and_the_jack_that_takes_it(walk, people):
    table = start_table(people, "pasur", 4, first=0, **COURTESIES)
    # No two of these make eleven, so all of them lie in the pool when the next deal brings a jack.
    stack(table, [card for card in DECK if card[0] in "6789T"] + ["JS"])
    assert len(advance(table, lambda now: now.move_count == 16).state.pool) == 20
    walk("crowded", people[0], at(table), tap('#hand [data-card="JS"]'), shows="#choices")
    now = now_at(table)
    jack = next(move for move in now.state.legal_moves() if move.card == "JS")
    moves.move_as_person(table.code, people[0].pk, now.table.version, str(jack))
    walk("long capture", people[1], at(table), tap("#show-last"), shows="#last")
    assert walk.faults == {}


@pytest.mark.parametrize("game", ["hokm", "pasur"])
def test_stand_ins_spectators_and_empty_seats(walk, people, game):
    table = start_table(people, game, 4, first=2, **COURTESIES)
    advance(table, lambda now: now.move_count == 7)
    with_every_label(table)
    walk("stand-in", people[2], at(table), shows='[hx-post="back/"]')
    walk("spectator", new_user(), at(table), shows="#score")
    seating.leave(table.code, people[3].pk)
    seating.offer_seat(table.code, people[0].pk, 3)
    walk("empty seat", people[0], at(table), shows="#dock .button")
    assert walk.faults == {}


@pytest.mark.parametrize("game", ["hokm", "pasur"])
def test_seats_that_changed_hands_and_an_idle_player(walk, people, game):
    table = start_table(people[:1], game, 4, first=1, **COURTESIES)
    for seat in (1, 2, 3):
        seating.offer_seat(table.code, people[0].pk, seat)
        seating.sit(table.code, people[seat].pk, seat)
    advance(table, lambda now: now.move_count > 4 and now.to_act == 3)
    Seat.objects.filter(table=table).update(hints_taken=12)
    wait_long(table)
    walk("idle", people[0], at(table), shows='#felt:has(.changed-hands) [hx-post="bot/"]')
    if game == "hokm":
        walk("menu", people[0], at(table), shows="#sheet-seats", dialog="menu")
    assert walk.faults == {}


def test_a_damaged_table_and_people_who_are_not_at_it(walk, people):
    table = start_table(people[:3])
    advance(table, lambda now: now.hand.number == 2 and now.move_count == 2)
    seating.leave(table.code, people[2].pk)
    walk("left", people[2], at(table), shows="main .panel")
    wait_long(table)
    seating.offer_seat(table.code, people[0].pk, 1)
    walk("replaced", people[1], at(table), shows="[name=seat]")
    seating.put_bot(table.code, people[0].pk, 1)
    Hand.objects.filter(table=table, number=2).update(deck=["AS"])
    wait_long(table)
    walk("damaged", people[0], at(table), shows="[data-damaged]")
    walk("damaged at home", people[0], "/", shows="main .tag")
    assert walk.faults == {}


def test_a_damaged_hand_in_a_match_that_goes_on(walk, people):
    table = start_table(people, options={"hand_target_tricks": 2})
    advance(table, lambda now: now.hand.number == 3)
    Hand.objects.filter(table=table, number=2).update(outcome="unreadable")
    walk("damaged sheet", people[0], at(table), shows="#sheet-score .damaged", dialog="menu")
    walk("damaged hands", people[0], at(table, "hands/"), shows=".notice")
    walk("damaged replay", people[0], at(table, "hands/2/"))
    assert walk.faults == {}


def test_a_browser_that_is_too_old(walk, people):
    for page in walk.pages.values():
        page.add_init_script("if (location.search === '?old') delete AbortSignal.timeout")
    walk("old at home", people[0], "/?old", shows=".outdated")
    walk("old table", people[0], at(open_table(people), "?old"), shows=".outdated")
    assert walk.faults == {}


def test_the_menu_and_the_chat(site, walk, people):
    table = start_table(people[:3], players=3, options=EVERY_CALL, **COURTESIES)
    advance(table, lambda now: now.hand.number == 2)
    for person in people[:3]:
        with site.client(person) as client:
            client.post(at(table, "chat/"), data={"text": person.name * 5})
    for dialog, shows in (("menu", "#sheet-seats"), ("chat", ".said")):
        walk(dialog, people[0], at(table), shows=shows, dialog=dialog)
    assert walk.faults == {}


def test_home_and_hosting(walk, people):
    walk("welcome", None, "/")
    lobby, private = open_table(people), start_table(people[:3], players=3)
    for _ in range(4):
        start_table(people[:1], "pasur", 3)
    walk("home", people[0], "/", shows="main:has(#my-tables) .closable")
    walk("wrong code", people[3], "/join/?code=1", shows="#code-error")
    walk("new table", people[0], "/tables/new/?kot_points=x", shows=".errors")
    walk("change the game", people[0], at(lobby, "setup/?game=pasur"), shows="[name=sur_points]")
    walk("private table", people[3], at(private), shows="#waiting")
    walk("invited", None, at(lobby), shows="form input")
    assert walk.faults == {}


def test_twenty_games_against_bots_leave_play_now_in_sight(walk, people):
    def check_play_now(page):
        walk.resize(page, 320, 568, 16)
        page.evaluate("scrollTo(0, 0)")
        expect(page.locator("[name=game][value=pasur]")).to_be_in_viewport(ratio=0.99)

    for _ in range(20):
        start_table(people[:1])
    walk("twenty games", people[0], "/", shows="#solo-tables details", check=check_play_now)
    assert walk.faults == {}


def test_accounts_guides_and_errors(walk, people):
    user = people[1]
    reset = (
        f"{urlsafe_base64_encode(force_bytes(user.pk))}/{default_token_generator.make_token(user)}"
    )
    for path in ("login", "signup", "guest", "reset", "reset/sent", f"reset/{reset}", "reset/a/b"):
        walk(path[:10], None, f"/accounts/{path}/")
    for path in ("", "username/", "email/", "password/", "delete/", "logout/", "signup/"):
        walk(f"account {path}", user, f"/accounts/{path}")
    # The offline page leaves as soon as the site answers it.
    for page in walk.pages.values():
        page.add_init_script(STAY_OFFLINE)
    for path in ("/rules/", "/nowhere/", "/t/000000000000/", "/offline/"):
        walk(path, user, path)
    assert walk.faults == {}


def test_history_and_replays(walk, people):
    def show(step):
        return lambda page: page.locator("[data-step]").nth(step).dispatch_event("click")

    for game, players in (("hokm", 2), ("hokm", 4), ("pasur", 3), ("pasur", 4)):
        table = start_table(people[:players], game, players)
        advance(table, lambda now: now.state.result)
        name = f"{game} for {players}"
        walk(f"replay {name}", people[0], at(table, "hands/1/#move-15"), show(-1), shows=".felt")
        if players > 2:
            walk(f"hands {name}", people[0], at(table, "hands/"), shows=".hands")
    walk("history", people[0], "/history/", shows=".partners")
    walk("open a record", None, "/replay/", shows="#record")
    walk("statistics", None, "/stats/", shows=".bars")
    assert walk.faults == {}


def test_the_admin(walk, people):
    admin = staff_member(is_superuser=True)
    for game in ("hokm", "pasur"):
        table = start_table(people, game)
        hand = advance(table, lambda now: now.state.result).hand
        walk(f"admin {game}", admin, f"{HANDS}{hand.pk}/change/")
    walk("admin login", None, "/admin/login/", shows="[type=password]")
    walk("admin table", admin, f"{TABLES}{table.pk}/change/")
    for path in (
        f"{HANDS}?q={table.code}",
        f"{TABLES}?q={table.code}",
        f"{USERS}?q={people[0].username}",
    ):
        walk(f"admin {path.split('/')[3]}s", admin, path, shows=".lines")
    for path in ("change", "password"):
        walk(f"admin user {path}", admin, f"{USERS}{people[0].pk}/{path}/")
    walk("admin dashboard", admin, "/admin/")
    walk("admin group", admin, "/admin/auth/group/add/", shows="[name=permissions]")
    assert walk.faults == {}
