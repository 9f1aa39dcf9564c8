import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.hokm.rules.vocabulary import parse_move
from games.rules.errors import BadMove

WORDS = ["play", "take", "trump", "discard", "keep", "pass", "redeal", "naras"]
WORDS += ["AS", "10h", "t♦", "H", "1", "۷c", "\x00", "\ud800", "ß"]


@pytest.mark.parametrize(
    ("typed", "notation"),
    [
        ("PLAY ts", "play TS"),
        ("play 10s", "play TS"),
        ("  play \t TS\r\n", "play TS"),
        ("play\u00a0TS", "play TS"),
        ("play 10♠", "play TS"),
        ("play A♥\ufe0f", "play AH"),
        ("\ufeffplay \u200e۱۰♢", "play TD"),
        ("play ٧c", "play 7C"),
        ("Trump ♣", "trump C"),
        ("trump TakNaras", "trump taknaras"),
        ("Discard 2c", "discard 2C"),
        ("KEEP", "keep"),
        ("Pass", "pass"),
        ("play 7h TAKE 3d ac", "play 7H take AC 3D"),
    ],
)
def test_a_move_is_read_as_people_type_it(typed, notation):
    assert str(parse_move(typed)) == notation


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "not a move"),
        ("AS", "not a move"),
        ("play", "not a move"),
        ("play AS KS", "not a move"),
        ("play 7H take", "not a move"),
        ("keep AS", "not a move"),
        ("play 1S", "'1S' is not a card"),
        ("play 7H take 4X", "'4X' is not a card"),
        ("trump 7", "'7' is not a suit"),
        pytest.param("play " + "A" * 100_000, "at most", id="huge"),
    ],
)
def test_a_garbled_move_is_refused_with_its_cause(typed, cause):
    with pytest.raises(BadMove, match=cause):
        parse_move(typed)


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join))
def test_any_text_is_a_move_that_reads_back_or_a_short_refusal(text):
    try:
        move = parse_move(text)
    except BadMove as error:
        assert len(error.message) < 120
        assert error.message.isprintable()
    else:
        assert parse_move(str(move)) == move
