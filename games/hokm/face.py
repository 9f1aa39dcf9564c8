from django.utils.translation import gettext_lazy as _

from games.hokm.rules import Hokm
from games.hokm.rules.trump import trump_status
from games.presenters.faces.face import Face, OptionWords


class HokmFace(Face):
    name = Hokm.name
    title = _("Hokm")
    blurb = _("Name trump and take seven tricks.")
    first_label = _("Hakem")
    tally_labels = {"tricks": _("Tricks")}
    trump_status = staticmethod(trump_status)
    option_words = {
        "match_target_points": OptionWords(_("Points to win the match")),
        "hand_target_tricks": OptionWords(
            _("Tricks to win a hand"), conflict=_("With three players, it must be 7.")
        ),
        "kot_enabled": OptionWords(
            _("Kot"), _("Winning a hand without losing a trick scores more.")
        ),
        "normal_points": OptionWords(_("Points for a hand")),
        "kot_points": OptionWords(
            _("Points for a Kot"), conflict=_("A Kot cannot be worth less than a hand.")
        ),
        "hakem_kot_points": OptionWords(
            _("Points for a Hakem-Kot"), conflict=_("A Hakem-Kot cannot be worth less than a Kot.")
        ),
        "no_trump_calls": OptionWords(
            _("Saras, Naras and Tak-Naras"),
            _("The Hakem may name an order of the cards, and play with no trump."),
        ),
        "low_hand_redeal": OptionWords(
            _("Low-hand redeal"),
            _("A Hakem with nothing above a ten may ask for new cards, twice at most."),
        ),
        "baam": OptionWords(
            _("Baam"),
            _("Play on after a Kot. All thirteen tricks win the whole match."),
            conflict=_("Baam needs Kot, and two or four players."),
        ),
    }
