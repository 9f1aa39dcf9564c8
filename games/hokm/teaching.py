"""Hokm in the coach's words: its own reasons, its puzzles' themes and its first lesson."""

from django.utils.translation import gettext_lazy as _

from games.hokm.rules.view import HokmView
from games.hokm.rules.vocabulary import HokmStage
from games.rules.cards import suit_of

LESSON_DEAL = "lesson:2303"
ADVICE = {
    "low_hand": _("You have nothing above a ten, so ask for new cards."),
    "longest_suit": _("You hold %(count)s %(suit)s, which is more than of any other suit."),
    "highest_of_the_longest": _("Of your longest suits, you hold the highest card in %(suit)s."),
    "keep_a_trump": _("The %(card)s is a trump, so keep it."),
    "keep_a_winner": _(
        "No card that you have not seen is above the %(card)s in its suit, so keep it."
    ),
    "pass_a_loser": _(
        "The %(card)s is no trump and %(count)s unseen cards of its suit beat it, so try the next."
    ),
    "discard_a_loser": _("The %(card)s is neither a trump nor a high card, so you can spare it."),
}
THEMES = {
    "naming_trump": _("Naming trump"),
    "drawing_trumps": _("Drawing trumps"),
    "saving_a_kot": _("Saving a Kot"),
    "leading": _("Choosing a lead"),
    "following": _("High or low?"),
    "ruffing": _("Ruff or discard?"),
}
_BY_TRICK = (
    _(
        "Each player plays one card, and the highest of the suit that was led takes the trick. "
        "The ace is highest."
    ),
    _(
        "Whoever takes a trick leads the next. Your partner sits opposite you, and your tricks "
        "count together."
    ),
    _("The first side to take seven tricks wins the hand."),
    _("A player with no card of the suit led may play a trump, which beats every other suit."),
    _("Try to remember which high cards have gone. The highest that is left is as good as an ace."),
    _("If a side takes the first seven tricks, it is a Kot, and scores more."),
    _("If the Hakem’s side loses a hand, the next player becomes the Hakem."),
    _("A match goes on, hand after hand, until one side has seven points."),
)


def lesson(view: HokmView) -> str:
    if view.stage is HokmStage.TRUMP:
        return str(
            _(
                "You are the Hakem. From your first five cards you name trump, the suit that "
                "beats all the others."
            )
        )
    played = len(view.past_tricks)
    rule = str(_BY_TRICK[played]) if played < len(_BY_TRICK) else ""
    return f"{rule} {_following(view, has_rule=bool(rule))}".strip()


def _following(view: HokmView, *, has_rule: bool) -> str:
    if not view.trick:
        return ""
    if any(suit_of(card) == suit_of(view.trick[0]) for card in view.cards):
        is_first_time = all(trick.leader == view.seat for trick in view.past_tricks)
        must = _("You must play the suit that was led, if you have it.")
        return str(must) if is_first_time else ""
    free = _(
        "You have none of the suit that was led, so you may play any card. A trump would ruff."
    )
    return "" if has_rule else str(free)
