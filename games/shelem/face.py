from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from common.text import digits
from games.presenters.face import Face, Feat, OptionWords, Share
from games.presenters.words import card_name
from games.rules.cards import SUITS
from games.rules.moves import Move
from games.rules.vocabulary import Verb
from games.shelem import scenes, sentences
from games.shelem.rules import Shelem
from games.shelem.rules.vocabulary import ShelemOutcome, ShelemVerb


class ShelemFace(Face):
    name = Shelem.name
    title = _("Shelem")
    blurb = _("Bid for the widow, and take the points.")
    showcase = ("5D", "TC", "AS", "XR")
    declarer_label = _("Hakem")
    declarer_wins_label = _("Bids that were made")
    tally_labels = {"bid": pgettext_lazy("noun", "Bid"), "taken": _("Points taken")}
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
    match_lengths = (330, 660, 1165)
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
    faults = refusals | {
        "unsure_claim": _("The player claims the rest, and is not sure to take it.")
    }
    scene = staticmethod(scenes.scene)
    cleared = staticmethod(scenes.cleared)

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
