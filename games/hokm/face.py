from collections import Counter
from collections.abc import Mapping

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from common.text import digits
from games.hokm import notes, remarks, scenes, senses, sentences, teaching
from games.hokm.rules import Hokm
from games.hokm.rules.trump import trump_status
from games.hokm.rules.view import HokmView
from games.presenters.face import Badge, Face, Feat, Figure, OptionWords, Share, counted_values
from games.presenters.words import listed
from games.rules.cards import SUITS, Cards
from games.rules.moves import Move

_MOVE_NAMES = {
    "redeal": _("Redeal"),
    "keep": _("Keep it"),
    "pass": _("Take the next"),
    "claim": _("The rest are mine"),
}


class HokmFace(Face):
    name = Hokm.name
    title = _("Hokm")
    blurb = _("Name trump and take seven tricks.")
    declarer_label = _("Hakem")
    declarer_wins_label = _("Hands won by the Hakem's side")
    tally_labels = {"tricks": _("Tricks")}
    outcome_names = {"kot": _("Kot"), "hakem_kot": _("Hakem-Kot"), "baam": _("Baam")}
    feat = Feat(
        pgettext_lazy("in standings", "Kots"),
        pgettext_lazy("in standings", "Kots given"),
        pgettext_lazy("in standings", "Kots taken"),
    )
    call_names = {"saras": _("Saras"), "naras": _("Naras"), "taknaras": _("Tak-Naras")}
    usual = ("normal", "kot", "hakem_kot", *SUITS)
    phrases = sentences.PHRASES
    reasons = sentences.REASONS
    advice = teaching.ADVICE
    themes = teaching.THEMES
    lesson_deal = teaching.LESSON_DEAL
    lesson = staticmethod(teaching.lesson)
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
        "claims": OptionWords(
            _("The rest are mine"),
            _("A player on lead who cannot lose another trick may show their cards and take them."),
            conflict=_("“The rest are mine” is for four players."),
        ),
    }
    match_lengths = (1, 3, 5, 7, 11)
    refusals = {"unsure_claim": _("You can claim the rest only on lead, when it cannot fail.")}
    faults = {"unsure_claim": _("The player claims the rest, and is not sure to take it.")}
    scene = staticmethod(scenes.scene)
    cleared = staticmethod(scenes.cleared)
    arrange = staticmethod(senses.arrange)
    sounds = staticmethod(senses.sounds)
    occasions = staticmethod(remarks.occasions)
    trump_status = staticmethod(trump_status)
    order_hints = notes.ORDER_HINTS
    note = staticmethod(notes.note)

    def badges(self, view: HokmView) -> Mapping[int, Badge]:
        return {view.hakem: Badge(gettext("Hakem"), has_crown=True)}

    def new_cards(self, view: HokmView) -> Cards:
        is_fresh = view.draws and not view.past_tricks
        return (view.draws[-1].taken,) if is_fresh else ()

    def move_name(self, move: Move) -> str:
        if move.card:
            return super().move_name(move)
        return self.call_name(move.call) if move.call else str(_MOVE_NAMES[move.verb])

    def feats(self, share: Share) -> int:
        return int(share.won and share.outcome in self.outcome_names)

    def counts(self, share: Share) -> Mapping[str, int]:
        sweep = f"{'given' if share.won else 'taken'} {share.outcome}"
        return {
            "hakem": share.was_declarer,
            "won_as_hakem": share.was_declarer and share.won,
            f"trump {share.trump}": share.was_declarer and bool(share.trump),
            sweep: share.outcome in self.outcome_names,
        }

    def figures(self, counts: Counter[str]) -> list[Figure]:
        won = _("(%(count)s won)") % {"count": digits(counts["won_as_hakem"])}
        figures = [
            Figure(gettext("Hands as Hakem"), digits(counts["hakem"]), won),
            self._kots(gettext("Kots given"), counted_values(counts, "given")),
            self._kots(gettext("Kots taken"), counted_values(counts, "taken")),
        ]
        for call, count in Counter(counted_values(counts, "trump")).most_common(1):
            often = {"count": digits(count), "all": digits(counts["hakem"])}
            note = _("%(count)s of %(all)s") % often
            figures.append(Figure(gettext("Favourite trump"), self.call_name(call), note))
        return figures

    def _kots(self, label: str, sweeps: Mapping[str, int]) -> Figure:
        greater = (outcome for outcome in ("hakem_kot", "baam") if outcome in sweeps)
        note = listed(f"{self.outcome_name(name)}: {digits(sweeps[name])}" for name in greater)
        return Figure(label, digits(sum(sweeps.values())), note)
