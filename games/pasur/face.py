from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from common.text import digits
from games.pasur.rules import Pasur
from games.pasur.rules.counting import CARD_POINTS, Count
from games.presenters.faces.face import Face, OptionWords
from games.presenters.words import card_name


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

    def count_rows(self, counts: Sequence[Count]) -> list[tuple[str, list[str]]]:
        """Where the points came from: each source, with what every side got from it."""

        def from_cards(start: str) -> list[int]:
            return [
                sum(CARD_POINTS[card] for card in count.scoring_cards if card.startswith(start))
                for count in counts
            ]

        rows = [
            (_("Most clubs"), [count.club_points for count in counts]),
            (card_name("TD"), from_cards("TD")),
            (card_name("2C"), from_cards("2C")),
            (_("Aces"), from_cards("A")),
            (_("Jacks"), from_cards("J")),
            (_("Surs"), [count.sur_points for count in counts]),
            (_("Total"), [count.points for count in counts]),
        ]
        return [(str(label), [digits(it or "–") for it in points]) for label, points in rows]
