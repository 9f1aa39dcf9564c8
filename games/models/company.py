"""The bots as company. Each key is stored with a table and names an avatar, so none may change."""

from django.utils.translation import pgettext_lazy

SEATS = 4
BOTS = {
    "shirin": pgettext_lazy("a bot's name", "Shirin"),
    "kaveh": pgettext_lazy("a bot's name", "Kaveh"),
    "pari": pgettext_lazy("a bot's name", "Pari"),
    "nima": pgettext_lazy("a bot's name", "Nima"),
    "mitra": pgettext_lazy("a bot's name", "Mitra"),
    "bijan": pgettext_lazy("a bot's name", "Bijan"),
    "laleh": pgettext_lazy("a bot's name", "Laleh"),
    "sohrab": pgettext_lazy("a bot's name", "Sohrab"),
    "golnar": pgettext_lazy("a bot's name", "Golnar"),
    "bahram": pgettext_lazy("a bot's name", "Bahram"),
    "ziba": pgettext_lazy("a bot's name", "Ziba"),
    "farhad": pgettext_lazy("a bot's name", "Farhad"),
}
FIRST_BOTS = "shirin kaveh pari nima"


def bot_at(bots: str, seat: int) -> str:
    """`bots` is a table's field of that name."""
    return bots.split()[seat % SEATS]
