"""Damaged moves and records, through the site's own doors."""

import random

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from games.models import Move
from tests.support.site import ROOT
from tests.support.tables import now_at, start_table

SPLINTERS = [
    *(b"\x00", b"\xff", b"\xed\xa0\x80", b"\\u0000", b"\\ud800", b"%", b'"', b"[" * 2000),
    *(b"9" * 30, b"9" * 5000, b"-1", b"1e999", b"NaN", b"null", b"{}", b" take AS", b"10"),
    *(text.encode() for text in ("♠", "۳", "²", "\u202e", "ß")),
]


def damaged(data, rng):
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(data) + 1)
        data = data[:at] + rng.choice([b"", *SPLINTERS]) + data[at + rng.randint(0, 3) :]
    return data


def test_a_damaged_move_is_made_or_refused_and_nothing_else(cast):
    rng, statuses = random.Random(7), []
    table = start_table(cast.four[:2], "pasur", 2)
    clients = [Client(), Client()]
    for client, person in zip(clients, cast.four, strict=False):
        client.force_login(person)
    for _ in range(300):
        now = now_at(table)
        client = clients[now.to_act]
        form = f"move={rng.choice(now.state.legal_moves())}&version={now.table.version}".encode()
        url, kind = f"/t/{table.code}/move/", "application/x-www-form-urlencoded"
        statuses.append(client.generic("POST", url, damaged(form, rng), kind).status_code)
    assert {204, 409, 422} <= set(statuses) <= {204, 400, 409, 422}
    assert Move.objects.count() == statuses.count(204)


def test_a_damaged_record_is_opened_or_refused_and_nothing_else(db, client, settings):
    settings.HOKM_RATE_LIMITS = False
    rng, record = random.Random(7), (ROOT / "docs/sample-record.json").read_bytes()
    uploads = (SimpleUploadedFile("it.json", damaged(record, rng)) for _ in range(200))
    statuses = {
        client.post("/replay/", {"record": upload}, follow=True).status_code for upload in uploads
    }
    assert statuses == {200, 422}
