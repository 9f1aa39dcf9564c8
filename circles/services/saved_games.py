"""The games that a circle plays, and how it seats them."""

from django.utils.translation import gettext as _

from circles.models import Circle, Member, SavedGame
from circles.seating import AfterMatch, Partners
from circles.services.editing import editing
from common.text import digits
from games.forms import SetupForm
from games.services.refusals import Conflict, TooMany
from games.services.tables import Setup

MOST_SAVED = 8


def fields_of(setup: Setup) -> dict[str, str]:
    return dict(SetupForm.showing(setup).data)


def find(circle: Circle, saved_id: int | None) -> SavedGame:
    """None is the circle's usual game."""
    saved = (circle.games.filter(pk=saved_id) if saved_id else circle.games).first()
    if saved is None:
        raise Conflict(_("The circle no longer has that game."))
    return saved


def save(member: Member, setup: Setup, saved_id: int | None = None) -> None:
    """Change a saved game, or with no id, add one."""
    with editing(member, as_keeper=True) as keeper:
        if not saved_id and keeper.circle.games.count() >= MOST_SAVED:
            raise TooMany(
                _("A circle can save at most %(count)s games.") % {"count": digits(MOST_SAVED)}
            )
        saved = find(keeper.circle, saved_id) if saved_id else SavedGame(circle=keeper.circle)
        saved.fields = fields_of(setup)
        saved.save()


def remove(member: Member, saved_id: int) -> None:
    with editing(member, as_keeper=True) as keeper:
        if not keeper.circle.games.exclude(pk=saved_id).exists():
            raise Conflict(_("A circle needs at least one game."))
        keeper.circle.games.filter(pk=saved_id).delete()


def set_customs(member: Member, partners: Partners | None, after_match: AfterMatch | None) -> None:
    with editing(member, as_keeper=True) as keeper:
        circle = keeper.circle
        circle.partners = partners or circle.partners
        circle.after_match = after_match or circle.after_match
        circle.save(update_fields=["partners", "after_match"])
