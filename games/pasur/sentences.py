"""The events of `rules/story.py`, as a replay tells them and as the admin's page explains them."""

from django.utils.translation import gettext_lazy as _

PHRASES = {
    "leads": _("%(name)s leads."),
    "pool": _("The pool is %(cards)s."),
    "buried": _("%(card)s went under the stock."),
    "deal": _("Deal %(number)s"),
    "capture": _("%(name)s takes %(cards)s with %(card)s."),
    "lay": _("%(name)s lays down %(card)s."),
    "sur": _("A sur!"),
    "cancelling_sur": _("A sur, which cancels one!"),
    "new_deal": _("Everybody gets four more."),
    "last_deal": _("The last deal."),
    "swept": _("What was left goes to %(side)s: %(cards)s."),
    "nothing_left": _("The cards are counted."),
}
REASONS = {
    "no_sur_with_jack": _("No sur with a jack"),
    "no_sur_near_target": _("No sur this near the target"),
    "no_sur_in_last_deal": _("No sur in the last deal"),
    "sur": _("Sur"),
    "cancelling_sur": _("Sur, cancelling one"),
    "led": _("%(name)s led."),
    "clubs_tied": _("Two players tied for most clubs, so the %(points)s points go to %(side)s."),
    "most_clubs": _("The %(points)s points for most clubs go to %(side)s, with %(clubs)s."),
    "sur_points": _("Points for each sur left standing: %(points)s."),
    "surs_cancelled": _("Surs cancel at this table. Surs wiped out: %(count)s."),
    "near_target": _("No sur counts for %(side)s, who began within %(margin)s of the target."),
}
