from collections import Counter
from collections.abc import Mapping

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from common.text import digits
from games.presenters.face import Badge, Face, Feat, Figure, OptionWords, Share, counted_values
from games.presenters.words import card_name
from games.rules.cards import SUITS, Cards
from games.rules.moves import Move
from games.rules.trump import trump_status
from games.rules.vocabulary import Verb
from games.shelem import remarks, scenes, senses, sentences, teaching
from games.shelem.rules import Shelem
from games.shelem.rules.auction import Bid
from games.shelem.rules.scoring import trick_points
from games.shelem.rules.view import ShelemView
from games.shelem.rules.vocabulary import ShelemOutcome, ShelemVerb


class ShelemFace(Face):
    name = Shelem.name
    title = _("Shelem")
    blurb = _("Bid high and take the points.")
    showcase = ("5D", "TC", "AS", "XR")
    declarer_label = _("Hakem")
    declarer_wins_label = _("Bids that were made")
    tally_labels = {"bid": pgettext_lazy("noun", "Bid"), "taken": _("Taken")}
    outcome_names = {
        "made": pgettext_lazy("outcome", "Made"),
        "failed": pgettext_lazy("outcome", "Failed"),
        "doubled": pgettext_lazy("outcome", "Doubled"),
        "shelem": _("Shelem"),
    }
    feat = Feat(
        pgettext_lazy("in standings", "Shelems"),
        pgettext_lazy("in standings", "Shelems made"),
        pgettext_lazy("in standings", "Shelems conceded"),
    )
    usual = (*ShelemOutcome, *SUITS)
    phrases = sentences.PHRASES
    reasons = sentences.REASONS
    advice = teaching.ADVICE
    themes = teaching.THEMES
    lesson_deal = teaching.LESSON_DEAL
    lesson = staticmethod(teaching.lesson)
    match_lengths = form_lengths = (330, 660, 1165)
    quick_length = 330
    new_card_label = _("%(card)s, from the widow")
    option_words = {
        "match_target_points": OptionWords(
            _("Points to win the match"), _("A side that falls as far below zero loses.")
        ),
        "minimum_bid": OptionWords(_("Lowest bid"), conflict=_("A bid is a multiple of 5.")),
        "ace_points": OptionWords(
            _("Points for an ace"), conflict=_("An ace is worth either 10 or 15.")
        ),
        "jokers": OptionWords(
            _("Jokers"), _("They are the two highest trumps, worth 20 and 15. The widow has six.")
        ),
        "score_the_bid": OptionWords(
            _("Score only the bid"), _("A side that makes its bid scores the bid, and no more.")
        ),
        "double_penalty": OptionWords(
            _("Double penalty"), _("A Hakem's side that takes less than half loses twice its bid.")
        ),
        "claims": OptionWords(
            _("The rest are mine"),
            _("A player on lead who cannot lose another trick may show their cards and take them."),
        ),
    }
    refusals = {
        "bad_bid": _("A bid is a multiple of 5, above the last and within the hand's points."),
        "not_hakems_discard": _("Only the Hakem discards."),
        "joker_needs_suit": _("A joker that is led first must name the trump suit."),
        "needless_suit": _("Only a joker that is led first names a suit."),
        "unsure_claim": _("You can claim the rest only on lead, when it cannot fail."),
    }
    faults = {
        **refusals,
        "unsure_claim": _("The player claims the rest, and is not sure to take it."),
    }
    scene = staticmethod(scenes.scene)
    cleared = staticmethod(scenes.cleared)
    arrange = staticmethod(senses.arrange)
    sounds = staticmethod(senses.sounds)
    occasions = staticmethod(remarks.occasions)
    trump_status = staticmethod(trump_status)
    trick_points = staticmethod(trick_points)

    def badges(self, view: ShelemView) -> Mapping[int, Badge]:
        """The bids stay in sight until the Hakem begins to discard."""
        badges = {}
        if not view.trump and view.discards_left == view.options.widow_size:
            badges = {bid.seat: _badge_of(bid, view.auction.highest) for bid in view.auction.bids}
        if view.hakem is not None:
            badges[view.hakem] = Badge(
                digits(view.bid), "bid best", gettext("Hakem"), has_crown=True
            )
        return badges

    def new_cards(self, view: ShelemView) -> Cards:
        return view.widow if view.discards_left else ()

    def shows_tally(self, name: str, amount: int) -> bool:
        return name != "bid" or amount > 0

    def move_name(self, move: Move) -> str:
        match move.verb:
            case ShelemVerb.BID:
                return gettext("Bid %(bid)s") % {"bid": digits(move.number or 0)}
            case ShelemVerb.PASS:
                return gettext("Pass")
            case Verb.CLAIM:
                return gettext("The rest are mine")
        if move.call:
            names = {"card": card_name(move.card), "suit": self.call_name(move.call)}
            return gettext("%(card)s, with %(suit)s as trump") % names
        return card_name(move.card)

    def feats(self, share: Share) -> int:
        return int(share.won and share.outcome == ShelemOutcome.SHELEM)

    def counts(self, share: Share) -> Mapping[str, int]:
        bid, is_hakem = share.tallies["bid"][share.side], share.was_declarer
        return {
            "hakem": is_hakem,
            "bids": is_hakem * bid,
            f"made {bid}": is_hakem and share.won,
            "shelems" if share.won else "shelems_conceded": share.outcome == ShelemOutcome.SHELEM,
        }

    def figures(self, counts: Counter[str]) -> list[Figure]:
        made, hands = counted_values(counts, "made"), counts["hakem"]
        note = gettext("(%(count)s won)") % {"count": digits(sum(made.values()))}
        figures = [Figure(gettext("Hands as Hakem"), digits(hands), note)]
        if hands:
            figures.append(Figure(gettext("Average bid"), digits(round(counts["bids"] / hands))))
        if made:
            figures.append(Figure(gettext("Highest bid made"), digits(max(map(int, made)))))
        return [
            *figures,
            Figure(gettext("Shelems made"), digits(counts["shelems"])),
            Figure(gettext("Shelems conceded"), digits(counts["shelems_conceded"])),
        ]


def _badge_of(bid: Bid, highest: Bid | None) -> Badge:
    if not bid.amount:
        return Badge(gettext("Pass"), "bid passed")
    return Badge(digits(bid.amount), "bid best" if bid == highest else "bid")
