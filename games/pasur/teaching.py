"""Pasur in the coach's words: its own reasons, its puzzles' themes and its first lesson."""

from django.utils.translation import gettext_lazy as _

from games.pasur.rules.view import PasurView

LESSON_DEAL = "lesson:851"
ADVICE = {
    "sur": _("Your %(card)s clears the pool, which is a sur."),
    "most_points": _("It takes more points than any other move: %(points)s."),
    "takes_points": _("It takes as many points as any move can: %(points)s."),
    "takes_clubs": _("No move takes more clubs, and the most clubs are worth seven points."),
    "last_capture": _(
        "The cards are running out, and whoever takes last gets what is left in the pool."
    ),
    "set_up_a_sur": _(
        "It sets a trap: %(count)s of the %(unseen)s cards that you have not seen would leave you "
        "a sur."
    ),
    "no_sur_left_open": _(
        "It leaves the next player no way to make a sur, which another move would."
    ),
    "keep_the_jack": _(
        "A jack would find no scoring card in the pool now, so keep it for a richer one."
    ),
    "lay_a_blank": _(
        "Your %(card)s is worth nothing to whoever takes it, so lay it down and keep the %(kept)s."
    ),
    "lay_to_take": _("If your %(card)s stays in the pool, your %(kept)s can take it."),
    "lay_a_court_card": _("No jack and no eleven can take your %(card)s, only its own kind."),
    "hard_to_take": _(
        "Of the cards that you could lay down, your %(card)s is the hardest for the others to take."
    ),
}
THEMES = {
    "setting_up_a_sur": _("Setting up a sur"),
    "stopping_a_sur": _("Stopping a sur"),
    "timing_the_jack": _("Timing the jack"),
    "choosing_a_capture": _("Choosing a capture"),
    "laying_a_card": _("Laying a card down"),
}
_BY_TURN = (
    _(
        "Play one card. It takes cards from the pool that add up to eleven with it, counting an "
        "ace as one."
    ),
    _("A card that can take nothing stays in the pool."),
    _("A jack takes the whole pool, except the queens and kings."),
    _("A queen takes one queen, and a king takes one king."),
    _("When everybody’s cards are played, each gets four more, until the deck runs out."),
    _("At the end, whoever has taken the most clubs gets seven points."),
    _("Each ace and each jack that you take is worth one point."),
    _("The ten of diamonds is worth three points, and the two of clubs two."),
    _("Clearing the pool with any card but a jack is a sur, worth five points."),
    _("So try not to leave a pool that one card could clear."),
)


def lesson(view: PasurView) -> str:
    if not view.stock_count and len(view.cards) == 4:
        return str(
            _(
                "These are the last cards. There are no surs now, and whoever takes last gets "
                "what is left."
            )
        )
    turn = len(view.turns) // view.terms.players
    return str(_BY_TURN[turn]) if turn < len(_BY_TURN) else ""
