"""The coach's reasons, in words. A game's face has those of its own, in `Face.advice`."""

import re

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from common.text import digits
from games.presenters.face import Face, Words
from games.presenters.words import card_name
from games.rules.moves import Move
from games.rules.story import Event

_BLANK = re.compile(r"%\((\w+)\)s")
SUITS_IN_A_SENTENCE: Words = {
    "S": pgettext_lazy("in a sentence", "spades"),
    "H": pgettext_lazy("in a sentence", "hearts"),
    "D": pgettext_lazy("in a sentence", "diamonds"),
    "C": pgettext_lazy("in a sentence", "clubs"),
}
_OF_ANY_GAME: Words = {
    "only_move": _("It is the only move that you can make."),
    "claim": _("You cannot lose another trick, so there is no need to play them out."),
    "rule_of_thumb": _("This is only a rule of thumb, with no search behind it."),
    "chances": _(
        "With %(move)s you win about %(chance)s hands in 100, and with %(rival)s about "
        "%(rivals_chance)s."
    ),
    "close_chances": _(
        "It is close: with %(move)s you win about %(chance)s hands in 100, and with %(rival)s "
        "about %(rivals_chance)s."
    ),
    "more_points": _("On average, %(move)s comes out about %(gain)s points better than %(rival)s."),
    "in_doubt": _(
        "It is a hard choice: the search picked %(move)s, but on other guesses %(rival)s comes out "
        "about %(gain)s points better."
    ),
    "close": _(
        "It is close: on average, %(move)s and %(rival)s come out within %(gain)s points of each "
        "other."
    ),
}
_OF_TRICKS: Words = {
    "all_alike": _("The cards that you can play are all as good as each other now."),
    "sure_winner": _(
        "No higher card of its suit is out and no opponent can ruff, so they cannot beat your "
        "%(card)s."
    ),
    "top_trump": _(
        "No higher trump is out, so your %(card)s wins the trick and draws out any that they have."
    ),
    "cash": _(
        "No higher card of its suit is out, so play your %(card)s before an opponent runs out of "
        "%(suit)s."
    ),
    "long_trumps": _(
        "Your %(count)s trumps are more than your share, with %(others)s unseen, so draw theirs "
        "out."
    ),
    "partner_ruffs": _("Your partner has no %(suit)s left, and may be able to ruff."),
    "force_out": _(
        "The %(top)s is the only higher card out, and once it has gone nobody can top your "
        "%(kept)s in its suit."
    ),
    "last_of_suit": _("With no %(suit)s left, you can ruff when they are led."),
    "partners_suit": _("Your partner led %(suit)s, so lead them back."),
    "force_a_trump": _(
        "An opponent has no %(suit)s left, so a low one costs little and may draw a trump."
    ),
    "next_would_ruff": _(
        "The next player has no %(suit)s left and could ruff, so lead something else."
    ),
    "last_would_ruff": _(
        "An opponent has no %(suit)s left and could ruff, so lead something else."
    ),
    "long_suit": _(
        "No side suit of yours is longer than %(suit)s, so lead a low one and keep the high ones."
    ),
    "lead_low": _("You have not seen the %(top)s yet, so lead low and keep your %(kept)s."),
    "make_sure": _("Your partner’s %(best)s could still be beaten, so play your %(card)s over it."),
    "overruff": _("An opponent has ruffed with the %(best)s, and your %(card)s beats it."),
    "ruff": _("You have no %(suit)s, so ruff with a low trump."),
    "ruff_high": _("You have no %(suit)s, so you can ruff with your %(card)s."),
    "just_enough": _(
        "No opponent plays after you, and your %(card)s is just enough to beat the %(best)s."
    ),
    "win_with_points": _(
        "No opponent plays after you, so win with your %(card)s and bring its %(points)s points "
        "home."
    ),
    "top_card": _("No higher card of its suit is out, so play your %(card)s for the trick."),
    "cheapest_winner": _(
        "Your %(card)s beats the %(best)s cheaply, and you keep your higher cards."
    ),
    "play_high": _("An opponent plays after you, so play high and make them beat your %(card)s."),
    "give_points": _("Your partner’s %(best)s is winning, so add %(points)s points to the trick."),
    "partner_is_winning": _("Your partner’s %(best)s is already winning, so keep your %(kept)s."),
    "give_no_points": _("You cannot beat the %(best)s, so give away no points."),
    "low_under_partner": _("Your partner’s %(best)s is winning, so play low."),
    "cannot_win": _("You cannot beat the %(best)s, so play low."),
    "throw_low": _("You cannot win this trick, so throw away one of your low %(suit)s."),
    "would_be_ruffed": _(
        "An opponent after you has no %(suit)s left and could ruff, so keep your %(kept)s."
    ),
    "could_be_beaten": _("You have not seen the %(top)s yet, so play low and keep your %(kept)s."),
    "partner_to_come": _(
        "Your partner plays after you and may win the trick, so keep your %(kept)s."
    ),
}


def sentence(face: Face, reason: Event) -> str:
    """Plain text, which speaks to the player whose move it is."""
    template = str({**_OF_ANY_GAME, **_OF_TRICKS, **face.advice}[reason.kind])
    return template % {
        name: _worded(face, name, reason.facts[name]) for name in _BLANK.findall(template)
    }


def _worded(face: Face, name: str, fact: object) -> str:
    if isinstance(fact, Move):
        name, is_one_card = face.move_name(fact), fact.card and not (fact.taken or fact.call)
        return name if is_one_card else _("“%(move)s”") % {"move": name}
    if isinstance(fact, str):
        return str(SUITS_IN_A_SENTENCE[fact]) if name == "suit" else card_name(fact)
    return digits(f"{fact:g}")
