"""A page that the browser hides and freezes, as it does when a phone is locked.

Playwright keeps its pages visible, and a visible page cannot be frozen. So these tests speak the
DevTools protocol themselves.
"""

import contextlib
import itertools
import json

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.browsers import launch
from tests.support.cable import Cable
from tests.support.playing import EDGE, STILL, family, post_move, still_bots  # noqa: F401
from tests.support.site import PATIENCE, eventually, session_key
from tests.support.tables import now_at, start_table
from tools.servers import free_port

NOTE_EVENTS = """window.events = [];
    for (const name of ["freeze", "resume"]) {
        document.addEventListener(name, () => events.push(name));
    }"""
# The first move's corner, once a tap there would reach it.
OPEN_POINT = f"""{{
    const move = document.querySelector("[data-move]");
    const box = move.getBoundingClientRect();
    const [x, y] = [box.x + {EDGE["x"]}, box.y + {EDGE["y"]}];
    !move.getAnimations().length && move.contains(document.elementFromPoint(x, y)) && {{ x, y }};
}}"""


class Tab:
    def __init__(self, socket):
        self.socket, self.ids = socket, itertools.count()

    def send(self, method, **params):
        asked = next(self.ids)
        self.socket.send(json.dumps({"id": asked, "method": method, "params": params}))
        while (answer := json.loads(self.socket.recv(PATIENCE))).get("id") != asked:
            pass
        return answer["result"]

    def run(self, script):
        answer = self.send("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in answer
        return answer["result"].get("value")

    def tap(self, point):
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)

    @contextlib.contextmanager
    def frozen(self):
        self.send("Page.setWebLifecycleState", state="frozen")
        yield
        self.send("Page.setWebLifecycleState", state="active")
        # The page is still hidden, and this shows it.
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)


@pytest.fixture(scope="module")
def site_environment():
    return STILL


@pytest.fixture(scope="module")
def devtools(browser):
    port = free_port()
    with (
        launch(browser.browser_type, f"--remote-debugging-port={port}", whole=True),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False) as api,
    ):
        yield api


@pytest.fixture
def tab(devtools):
    target = devtools.put("/json/new").json()
    with connect(target["webSocketDebuggerUrl"], proxy=None) as socket:
        yield Tab(socket)
    devtools.get(f"/json/close/{target['id']}")


@pytest.mark.parametrize("network", ["kept", "cut", "silenced"])
def test_on_resuming_it_shows_the_present_table_and_can_move(site, tab, network):
    people = family()[:2]
    table = start_table(people, players=2, first=1)
    with contextlib.closing(Cable(site)) as cable:
        tab.send("Network.setCookie", name="sessionid", value=session_key(people[0]), url=cable.url)
        tab.send("Page.navigate", url=cable.url + table.get_absolute_url())
        eventually(lambda: now_at(table).present)
        tab.run(NOTE_EVENTS)

        with tab.frozen():
            if network == "cut":
                cable.cut()
                eventually(lambda: not now_at(table).present)
            elif network == "silenced":
                cable.silence()
            while now_at(table).to_act == 1:
                post_move(site, table, people)
            cable.mend()

        def is_current():
            shown = tab.run("document.querySelector('#table').dataset.version")
            return int(shown) == now_at(table).table.version

        # Less than the 8 s of quiet after which the page would check its socket anyway.
        eventually(is_current, patience=7)
        made = now_at(table).move_count
        tab.tap(eventually(lambda: tab.run(OPEN_POINT)))
        # Less than the 8 s after which a move that went down a dead connection is sent again.
        eventually(lambda: now_at(table).move_count == made + 1, patience=7)
        eventually(is_current)
        assert tab.run("events") == ["freeze", "resume"]
