from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from common.text import digits
from games.pasur import remarks, scenes, sentences, teaching
from games.pasur.rules import Pasur
from games.pasur.rules.counting import CARD_POINTS, Count
from games.pasur.rules.view import PasurView
from games.presenters.face import Face, Feat, Figure, OptionWords, Share, counted_values
from games.presenters.sounds import Sound
from games.presenters.words import card_name, card_names
from games.rules.cards import Card
from games.rules.moves import Move


class PasurFace(Face):
    name = Pasur.name
    title = _("Pasur")
    blurb = _("Make elevens and gather the clubs.")
    showcase = ("2C", "TD", "AS", "JH")
    declarer_label = _("Leader")
    declarer_wins_label = _("Hands won by the leader's side")
    tally_labels = {"surs": _("Surs")}
    feat = Feat(
        pgettext_lazy("in standings", "Surs"),
        pgettext_lazy("in standings", "Surs scored"),
        pgettext_lazy("in standings", "Surs conceded"),
    )
    match_lengths = (21, 41, 62, 120)
    option_words = {
        "match_target_points": OptionWords(_("Points to win the match")),
        "sur_points": OptionWords(_("Points for a sur")),
        "surs_cancel": OptionWords(
            _("Surs cancel"), _("With two sides, a sur first wipes out one of the other side's.")
        ),
    }
    phrases = sentences.PHRASES
    reasons = sentences.REASONS
    advice = teaching.ADVICE
    themes = teaching.THEMES
    lesson_deal = teaching.LESSON_DEAL
    lesson = staticmethod(teaching.lesson)
    refusals = {
        "bad_capture": _("That is not what this card takes. A card that can take must take.")
    }
    faults = {"bad_capture": _("The move does not list exactly what the card takes.")}
    scene = staticmethod(scenes.scene)
    cleared = staticmethod(scenes.cleared)
    occasions = staticmethod(remarks.occasions)

    def move_name(self, move: Move) -> str:
        names = {"card": card_name(move.card), "cards": card_names(move.taken)}
        return _("%(card)s takes %(cards)s") % names if move.taken else names["card"]

    def sounds(self, view: PasurView) -> list[Sound]:
        if not view.turns:
            return []
        last = view.turns[-1]
        heard = [Sound.CARD, Sound.SPARKLE] if last.sur else [Sound.CARD]
        return [*heard, Sound.GATHER] if last.taken or view.swept else heard

    def feats(self, share: Share) -> int:
        return share.tallies["surs"][share.side]

    def counts(self, share: Share) -> Mapping[str, int]:
        surs = share.tallies["surs"]
        return {
            f"points {share.points[share.side]}": 1,
            "surs": surs[share.side],
            "surs_conceded": sum(surs) - surs[share.side],
        }

    def figures(self, counts: Counter[str]) -> list[Figure]:
        hands = {int(points): count for points, count in counted_values(counts, "points").items()}
        if not hands:
            return []
        average = f"{fmean(list(hands), list(hands.values())):.1f}"
        return [
            Figure(gettext("Points a hand"), digits(average), gettext("on average")),
            Figure(gettext("Best hand"), digits(max(hands)), gettext("points")),
            Figure(gettext("Surs scored"), digits(counts["surs"])),
            Figure(gettext("Surs conceded"), digits(counts["surs_conceded"])),
        ]

    def crowd(self, pool: Sequence[Card]) -> str:
        """How full the pool is. The stylesheet has a size of card for each answer."""
        return ("few", "some", "thick", "packed")[bisect_left((6, 12, 16), len(pool))]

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
        return [(str(label), [digits(points or "–") for points in row]) for label, row in rows]
