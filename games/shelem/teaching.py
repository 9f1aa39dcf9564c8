"""Shelem in the coach's words: its own reasons, its puzzles' themes and its first lesson."""

from django.utils.translation import gettext_lazy as _

from games.shelem.rules.view import ShelemView
from games.shelem.rules.vocabulary import ShelemStage

LESSON_DEAL = "lesson:56"
ADVICE = {
    "partner_has_the_bid": _(
        "Your partner has the bid at %(amount)s, and raising it would give your side more to make."
    ),
    "no_long_suit": _("You have no suit longer than %(count)s cards to make trumps of."),
    "bid_on_length": _(
        "Your %(count)s %(suit)s would make long trumps, and the widow may add to them."
    ),
    "bank_points": _(
        "Discards count for your side, so the %(points)s points of your %(card)s are safe there."
    ),
    "discard_from_short": _(
        "Shorten your %(suit)s from the bottom, and keep your longest suit for trumps."
    ),
    "lead_the_longest": _(
        "Your first lead names trump, and your %(count)s %(suit)s are your longest suit."
    ),
}
THEMES = {
    "bidding": _("Bid or pass?"),
    "drawing_trumps": _("Drawing trumps"),
    "leading": _("Choosing a lead"),
    "following": _("High or low?"),
    "ruffing": _("Ruff or discard?"),
}
_BY_TRICK = (
    _("The Hakem leads first, and the suit of that card is trump for the whole hand."),
    _(
        "Follow the suit that is led if you can. Its highest card takes the trick, unless "
        "somebody plays a trump."
    ),
    _("Each trick is worth 5 points. So is each five in it, and each ten and ace is worth 10."),
    _("Your partner sits opposite you. When a trick is theirs, put your fives and tens on it."),
    _(
        "If the Hakem’s side takes as much as it bid, it scores what it took. Otherwise it loses "
        "the bid."
    ),
    _("The other side always scores what it takes."),
    _("Taking every point is a Shelem, and scores double."),
)


def lesson(view: ShelemView) -> str:
    if view.stage is ShelemStage.BID:
        if view.seat is not None and view.auction.last_of(view.seat):
            return str(
                _("The bidding goes round until three have passed. Whoever is left is the Hakem.")
            )
        return str(
            _("A hand has 165 points. Bid how many you and your partner will take, or pass.")
        )
    if view.stage is ShelemStage.DISCARD:
        return str(_("As the Hakem you get the four cards of the widow, and discard any four."))
    played = len(view.past_tricks)
    return str(_BY_TRICK[played]) if played < len(_BY_TRICK) else ""
