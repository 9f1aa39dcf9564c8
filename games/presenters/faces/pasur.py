from django.utils.translation import gettext_lazy as _

from games.presenters.faces.face import Face, OptionWords
from games.rules.pasur import Pasur


class PasurFace(Face):
    name = Pasur.name
    title = _("Pasur")
    blurb = _("Make elevens and gather the clubs.")
    first_label = _("Leader")
    tally_labels = {"surs": _("Surs")}
    option_words = {
        "match_target_points": OptionWords(_("Points to win the match")),
        "sur_points": OptionWords(_("Points for a sur")),
        "surs_cancel": OptionWords(
            _("Surs cancel"), _("With two sides, a sur first wipes out one of the other side's.")
        ),
    }
