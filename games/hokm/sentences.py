"""The events of `rules/story.py`, as a replay tells them and as the admin's page explains them."""

from django.utils.translation import gettext_lazy as _

from games.hokm.rules.vocabulary import HokmOutcome
from games.presenters.face import Words

PHRASES: Words = {
    "deal": _("%(name)s is Hakem, and gets five cards."),
    "calling": _("Naming trump"),
    "trump": _("%(name)s names %(call)s as trump."),
    "order": _("%(name)s names %(call)s, so there is no trump."),
    "redeal": _("%(name)s shows five low cards, and asks for a redeal."),
    "discards": _("The discards"),
    "discard": _("%(name)s discards %(card)s."),
    "draws": _("Drawing from the stock"),
    "keep": _("%(name)s keeps %(taken)s and throws away %(thrown)s."),
    "pass": _("%(name)s passes %(thrown)s and has to take %(taken)s."),
    **dict.fromkeys(("trick", "open_trick"), _("Trick %(number)s")),
    "lead": _("%(name)s leads %(card)s."),
    "ruff": _("%(name)s ruffs with %(card)s."),
    "play": _("%(name)s plays %(card)s."),
    "takes": _("%(name)s takes the trick."),
    "claiming": _("The rest are mine"),
    "claim": _("%(name)s shows %(cards)s and claims the rest. Tricks claimed: %(count)s."),
    "thrown_in": _("The hand is thrown in, and the Hakem stays."),
    **dict.fromkeys(map(str, HokmOutcome), "%(outcome)s!"),
    "won": _("The hand goes to %(side)s."),
}
REASONS = {
    "low_hand": _("%(name)s was Hakem with nothing above a ten, and asked for new cards."),
    "thrown_in": _("Low-hand redeal is on, so nobody scores and the Hakem stays."),
    "hakem_won": _("%(name)s was Hakem, and the Hakem's side won."),
    "hakem_lost": _("%(name)s was Hakem, and the Hakem's side lost."),
    "claimed": _(
        "%(name)s claimed the rest, and could not lose a trick however the cards lay. "
        "Tricks claimed: %(count)s."
    ),
    "sweep": _("A sweep: the first %(target)s tricks all went to %(side)s."),
    "baam_failed": _("Baam is on, so play went on until the losers took a trick."),
    "two_tied": _(
        "Two players tied on %(other)s tricks, so the third, %(side)s, wins with %(won)s."
    ),
    "most_tricks": _("Most tricks went to %(side)s: %(won)s, against %(other)s."),
    "out_of_reach": _(
        "Tricks of %(side)s: %(won)s. The next best had %(other)s, "
        "and with %(left)s left could not draw level."
    ),
    "target_reached": _(
        "The target of %(target)s tricks was reached by %(side)s, against %(other)s."
    ),
    "kot": _("The Hakem's side made the sweep, so it is a Kot."),
    "hakem_kot": _("The sweep was against the Hakem, so it is a Hakem-Kot."),
    "baam": _("Baam is on, and they took every trick, so it is a Baam."),
    "kot_is_off": _("Kot is off at this table, so a sweep is a normal hand."),
    "no_sweep": _("It was no sweep, so it is a normal hand."),
    "won": _("Points for that under this table's rules: %(points)s."),
}
