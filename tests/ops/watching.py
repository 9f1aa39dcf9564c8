"""Reading a real server's sockets and metrics."""

import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed

from benchmarks.load.client import Frame
from tests.support.site import PATIENCE
from tests.support.tables import now_at

TOKEN = "for-the-operator"


def frame_at(socket, version):
    while (frame := Frame.of(socket.recv(PATIENCE))).version < version:
        pass
    return frame


def goodbye(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.recv(PATIENCE)
    return closed.value.rcvd


def play_to_the_end(socket, client, table):
    """One person makes their first legal move each time, and bots do the rest."""
    version = 0
    while (frame := frame_at(socket, version)).stage != "match_over":
        version = post_a_move([client], table) if frame.moves else frame.version + 1


def count(site, name, **labels):
    text = site.client().get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    return sum(
        sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
        if sample.name == name and labels.items() <= sample.labels.items()
    )


def post_a_move(clients, table):
    """Whoever's turn it is makes their first legal move. Returns the version that follows."""
    now = now_at(table)
    form = {"move": str(now.state.legal_moves()[0]), "version": now.table.version}
    assert clients[now.to_act].post(f"/t/{table.code}/move/", data=form).status_code == 204
    return now.table.version + 1
