"""The Persian: its font, its numbers and its words."""

import re

import pytest
from babel.messages.pofile import read_po
from django.templatetags.static import static
from django.utils import translation
from fontTools.ttLib import TTFont

from common.text import digits
from games.presenters.stats import figure
from games.presenters.words import card_name
from games.rules.cards import DECK
from tests.support.site import ROOT

FONT = ROOT / "static/fonts/vazirmatn.woff2"


@pytest.fixture(scope="module")
def persian():
    """Every translation, as one text."""
    strings = []
    for path in (*ROOT.glob("locale/*/fa/*/*.po"), *ROOT.glob("games/*/locale/fa/*/*.po")):
        with path.open("rb") as file:
            for message in list(read_po(file))[1:]:
                strings += message.string if message.pluralizable else [message.string]
    return "\n".join(strings)


def test_the_font_is_small_and_has_every_persian_letter_that_the_site_writes(persian):
    needed = {*re.findall("[\u0600-\u06ff]", persian), *"\u200c۰۱۲۳۴۵۶۷۸۹٫يك"}
    assert needed - set(map(chr, TTFont(FONT).getBestCmap())) == set()
    assert FONT.stat().st_size < 25_000
    assert "SIL Open Font License" in FONT.with_name("OFL.txt").read_text()


@pytest.mark.django_db
@pytest.mark.parametrize(("language", "is_asked_for"), [("fa", True), ("en", False)])
def test_only_a_persian_page_asks_for_the_font(client, language, is_asked_for):
    address = static("fonts/vazirmatn.woff2")
    page = client.get("/", headers={"Accept-Language": language})
    assert (address in page.text) == is_asked_for
    assert client.get(address)["Content-Type"] == "font/woff2"


def test_a_card_is_named_in_words_as_players_say_it():
    assert card_name("TH") == "10 of Hearts"
    with translation.override("fa"):
        assert [card_name(card) for card in ("3H", "TD", "QS")] == [
            "سه‌لو دل",
            "ده‌لو خشت",
            "بی‌بی پیک",
        ]
        assert not re.search(r"\d", "".join(map(card_name, DECK)))


def test_a_decimal_has_the_persian_point():
    assert digits(2.5) == "2.5"
    with translation.override("fa"):
        assert (digits(2.5), figure(1234.5), figure(0.125, ".1%")) == ("۲٫۵", "۱٬۲۳۴٫۵", "۱۲٫۵٪")


@pytest.mark.parametrize("shunned", ["پیوند", "برگه", "بازپخش", "تعهد", "ي", "ك", "[۰-۹][.][۰-۹]"])
def test_one_thing_has_one_word_and_one_spelling(persian, shunned):
    assert re.findall(f".*{shunned}.*", persian) == []
