import gzip
import struct
from pathlib import Path
from xml.etree import ElementTree

import pytest

from games.rules.cards import DECK, JOKERS, SUITS
from tools.draw_deck.cloth import draw_medallion, draw_small_back
from tools.draw_deck.sprite import draw_icon, draw_sprite

IMAGES = Path(__file__).parents[1] / "static" / "img"
SPRITE = ElementTree.parse(IMAGES / "deck.svg").getroot()
SYMBOLS = {symbol.get("id"): symbol for symbol in SPRITE.findall("{*}symbol")}


def test_the_committed_drawings_are_what_the_tool_draws():
    assert (IMAGES / "deck.svg").read_text() == draw_sprite()
    assert (IMAGES / "icon.svg").read_text() == draw_icon()
    assert (IMAGES / "back.svg").read_text() == draw_small_back()
    assert (IMAGES / "medallion.svg").read_text() == draw_medallion()


def test_every_card_and_mark_has_a_symbol():
    assert set(SYMBOLS) == {*DECK, *JOKERS, *SUITS, "back", "crown", "star", "cap", "sun", "moon"}


def test_every_reference_finds_exactly_one_drawing():
    names = [element.get("id") for element in SPRITE.iter()]
    assert {names.count(use.get("href")[1:]) for use in SPRITE.findall(".//{*}use")} == {1}


def test_a_numeral_shows_its_number_of_pips_and_one_in_each_index():
    for number, rank in enumerate("A23456789T", 1):
        for suit in SUITS:
            pips = SYMBOLS[rank + suit].findall(f"*/*[1]//*[@href='#pip-{suit}']")
            assert len(pips) == number + 2


def test_the_sprite_needs_no_style_font_or_paint_server():
    tags = {element.tag.partition("}")[2] for element in SPRITE.iter()}
    assert tags <= {"svg", "defs", "symbol", "g", "use", "path", "rect", "circle"}
    assert not SPRITE.findall(".//*[@style]")


def test_the_whole_deck_travels_in_under_12_kb():
    assert len(gzip.compress((IMAGES / "deck.svg").read_bytes())) < 12_000


@pytest.mark.parametrize("size", [192, 512])
def test_an_app_icon_has_the_size_in_its_name(size):
    assert struct.unpack_from(">II", (IMAGES / f"icon-{size}.png").read_bytes(), 16) == (size, size)
