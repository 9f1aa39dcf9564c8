"""Opening a record from a file."""

import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import OpenedRecord
from games.rules.cards import DECK
from games.rules.records import MAX_BYTES, read_record
from games.services import housekeeping, uploads
from tests.history.pages import browsing, steps_of, upload, words_of
from tests.history.records import as_file, endless_pasur, one_hand
from tests.support.tables import play_match, start_table

pytestmark = pytest.mark.django_db

RECORD, _ = one_hand(options={"hand_target_tricks": 2, "match_target_points": 21})
(HAND,) = RECORD["hands"]
HAKEM, NEXT = HAND["first"], (HAND["first"] + 1) % 4
PASUR, _ = one_hand("pasur", 2)
# The aces and twos go to the hands, and the four kings to the pool.
MISDEAL = sorted(DECK, key=lambda card: "A2K3456789TJQ".index(card[0]))


def with_hand(record=RECORD, **changes):
    return record | {"hands": [record["hands"][0] | changes]}


def after_trump(seat, move):
    return with_hand(moves=[HAND["moves"][0], [seat, move]])


def revoke():
    """An ordered deck gives the second seat spades and hearts."""
    moves = [[0, "trump S"], [0, "play 2S"], [1, "play KH"]]
    return with_hand(first=0, deck=list(DECK), proof=None, moves=moves)


def fault_in(response):
    return words_of(re.search(r'role="alert">\s*<p>(.*?)</p>', response.text)[1])


REFUSALS = [
    (b"", "The file is empty."),
    (as_file(RECORD)[:-30], "The file is cut off"),
    (b"[" * 100_000, "The file is nested too deeply."),
    (b"\x89PNG\r\n\x1a\n\xff", "The file is not JSON text."),
    (b"trump H", "The file is not JSON text."),
    (as_file(RECORD).ljust(MAX_BYTES + 1), "The file is too large."),
    (RECORD | {"hands": [{}] * 501}, "The record has more than 500 hands."),
    (RECORD | {"format": 2}, "The record is in a format"),
    (RECORD | {"game": "\ud800<b>"}, "The record is of a game"),
    (RECORD | {"players": 5}, "The game is not for that number"),
    (RECORD | {"options": {"hand_target_tricks": 8}}, "The record's house rules"),
    ({"format": 1}, "A part of the record is missing"),
    (with_hand(deck=HAND["deck"][::-1]), "Hand 1: The deck is not the one that its proof gives"),
    (with_hand(deck=HAND["deck"][1:]), "Hand 1: The deck does not hold every card"),
    (with_hand(deck=["AS"] * 52), "Hand 1: The deck does not hold every card"),
    (with_hand(proof=HAND["proof"] | {"secret": "f" * 64}), "Hand 1: The secret does not match"),
    (with_hand(first=NEXT), "Hand 1: The wrong player goes first."),
    (
        with_hand(PASUR, deck=MISDEAL),
        "Hand 1: The deck is a misdeal.",
    ),
    (RECORD | {"hands": [HAND | {"moves": []}, HAND]}, "Hand 2: The hand before this one"),
    (RECORD | {"start": {"hand": 9, "score": [21, 0]}}, "Hand 1: The match was already over."),
    (with_hand(moves=[[NEXT, "trump H"]]), "Hand 1, move 1: Somebody other than the Hakem"),
    (after_trump(HAKEM, "dance"), "Hand 1, move 2: The move cannot be read"),
    (after_trump(HAKEM, "keep"), "Hand 1, move 2: The move does not belong"),
    (after_trump(NEXT, "play AS"), "Hand 1, move 2: A player moves out of turn."),
    (after_trump(HAKEM, f"play {HAND['deck'][5]}"), "Hand 1, move 2: The player does not hold"),
    (revoke(), "Hand 1, move 3: The player could have followed suit"),
    (
        with_hand(
            PASUR,
            moves=[[PASUR["hands"][0]["first"], f"play {PASUR['hands'][0]['deck'][0]} take JS JH"]],
        ),
        "Hand 1, move 1: The move does not list exactly",
    ),
]


@pytest.mark.parametrize(("file", "cause"), REFUSALS, ids=[cause for _, cause in REFUSALS])
def test_a_refusal_names_the_cause_the_hand_and_the_move_in_both_languages(file, cause):
    refused = upload(file)
    assert refused.status_code == 422
    assert fault_in(refused).startswith(cause)
    persian = fault_in(upload(file, browsing(language="fa")))
    assert not re.search("[a-z0-9]", persian)
    assert ("حرکت ۲:" in persian) == ("move 2:" in cause)
    assert not OpenedRecord.objects.exists()


def test_no_file_and_no_hands_are_each_explained():
    assert fault_in(browsing().post("/replay/")) == "Choose a file first."
    assert "no hands yet" in fault_in(upload(RECORD | {"hands": []}))


def test_a_record_from_another_editor_replays_the_same():
    text = json.dumps(RECORD, indent=2).lower().replace("\n", "\r\n")
    saved = re.sub(r"\bt([shdc])\b", r"10\1", text).encode("utf-8-sig")
    assert steps_of(upload(saved)) == steps_of(upload(RECORD)) != []


def test_every_hand_of_a_downloaded_match_opens_and_downloads_as_it_was(cast):
    table = start_table(cast.four, options={"hand_target_tricks": 2, "match_target_points": 4})
    play_match(table)
    own = browsing(cast.ava)
    listing = upload(own.get(f"/t/{table}/record.json").content)
    links = re.findall(r'href="(/replay/[\w-]+/\d+/)"', listing.text)
    assert len(links) == table.hands.count() > 1
    for number, link in enumerate(links, 1):
        assert steps_of(browsing().get(link))[-1][0]["flags"][-1] == "result"
        again = browsing().get(f"{link}record.json").json()
        assert again == own.get(f"/t/{table}/hands/{number}/record.json").json()


def test_an_unfinished_hand_replays_as_far_as_it_goes_and_has_no_review():
    page = upload(with_hand(moves=HAND["moves"][:3], proof=None))
    assert len(steps_of(page)) == 4
    assert "has no proof" in page.text
    assert browsing().get(f"{page.redirect_chain[-1][0]}review/").status_code == 409


def test_five_hundred_hands_come_a_page_and_a_hand_at_a_time():
    listing = upload(endless_pasur(500))
    address = listing.redirect_chain[-1][0]
    last = browsing().get(f"{address}500/")
    assert len(listing.content) < 60_000
    assert len(last.content) < 100_000
    assert f"{address}500/" in browsing().get(address, {"page": 10}).text
    assert f"{address}?page=10" in last.text
    assert read_record(browsing().get(f"{address}500/record.json").content).start.hand == 500
    assert browsing().get(f"{address}501/").status_code == 404


def test_an_opened_record_is_forgotten_after_a_day():
    address = upload(RECORD, follow=False).url
    OpenedRecord.objects.update(opened_at=timezone.now() - timedelta(hours=25))
    assert "Open its file again" in browsing().get(address).text
    housekeeping.clean_up()
    assert not OpenedRecord.objects.exists()


def test_files_cannot_fill_the_database(monkeypatch):
    monkeypatch.setattr(uploads, "MOST_OPENED", 5)
    client = browsing()
    answers = [upload(RECORD, client, follow=False).status_code for _ in range(61)]
    assert answers == [302] * 60 + [429]
    assert OpenedRecord.objects.count() == 5
