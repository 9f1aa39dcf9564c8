"""The events of `rules/story.py`, as a replay tells them and as the admin's page explains them."""

from django.utils.translation import gettext_lazy as _

from games.presenters.face import Words

PHRASES: Words = {
    "deal": _("The cards are dealt, and %(name)s bids first."),
    "bidding": _("The bidding"),
    "bid": _("%(name)s bids %(bid)s."),
    "pass": _("%(name)s passes."),
    "contract": _("%(name)s is Hakem at %(bid)s, and takes the widow: %(cards)s."),
    "discards": _("The Hakem's discards"),
    "discard": _("%(name)s puts down %(card)s."),
    **dict.fromkeys(("trick", "open_trick"), _("Trick %(number)s")),
    "lead": _("%(name)s leads %(card)s."),
    "trump": _("That makes %(call)s trump."),
    "ruff": _("%(name)s ruffs with %(card)s."),
    "play": _("%(name)s plays %(card)s."),
    "takes": _("%(name)s takes the trick, worth %(points)s."),
    "claiming": _("The rest are mine"),
    "claim": _("%(name)s shows %(cards)s and claims the rest. Tricks claimed: %(count)s."),
    "all_passed": _("All four passed, so nobody scores and the cards are dealt again."),
    "shelem": _("Shelem! The Hakem's side took every trick."),
    "made": _("The bid of %(bid)s is made, with %(taken)s."),
    "failed": _("The bid of %(bid)s fails, with only %(taken)s."),
    "doubled": _("The bid of %(bid)s fails, with %(taken)s against %(other)s, and costs double."),
}
REASONS: Words = {
    "all_passed": PHRASES["all_passed"],
    "was_hakem": _("%(name)s won the bidding at %(bid)s, and was Hakem."),
    "claimed": _(
        "%(name)s claimed the rest, and could not lose a trick however the cards lay. "
        "Tricks claimed: %(count)s."
    ),
    "discarded": _("The discards count as a trick of the Hakem's side, worth %(points)s."),
    "count": _("Of %(total)s points, the Hakem's side took %(taken)s and the other %(other)s."),
    "shelem": _("The Hakem's side took every trick, so it is a Shelem, worth twice the total."),
    "made": _("That is at least the bid of %(bid)s, so the bid is made."),
    "scores_the_bid": _("At this table, a side that makes its bid scores the bid."),
    "scores_what_it_took": _("At this table, a side that makes its bid scores all that it took."),
    "failed": _("That is short of the bid of %(bid)s, so the side loses its bid."),
    "not_outscored": _("It did not take less than the other side, so the loss is not doubled."),
    "double_is_off": _("The double penalty is off at this table."),
    "doubled": _(
        "That is short of the bid of %(bid)s and less than the other side took, "
        "so the side loses twice its bid."
    ),
    "hakem_scores": _("Points for the Hakem's side, %(side)s: %(points)s."),
    "others_score": _("The other side, %(side)s, scores what it took: %(points)s."),
}
