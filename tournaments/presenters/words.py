"""A tournament's rules and notices, in words."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from markupsafe import Markup

from common.text import digits, isolated, say
from games.presenters.faces import FACES
from games.presenters.previews import game_title
from tournaments.models import Notice, Tournament
from tournaments.presenters.teams import Person, Team

System = Tournament.System

BLURBS = {
    System.SWISS: gettext_lazy("Everybody plays every round, against others of their own score."),
    System.KNOCKOUT: gettext_lazy("The winners go on, until the final."),
    System.ROUND_ROBIN: gettext_lazy("Everybody meets everybody."),
    System.DUPLICATE: gettext_lazy("Every table plays the same deals, so luck drops out."),
}
_LEAD = gettext_lazy("Score difference")
TIE_BREAKS = {
    System.SWISS.value: (gettext_lazy("Opponents’ points"), _LEAD),
    System.ROUND_ROBIN.value: (gettext_lazy("Wins among equals"), _LEAD),
}
_RANKING = {
    System.KNOCKOUT.value: gettext_lazy(
        "The winners go on, and the beaten semi-finalists play for third place. "
        "Entries that went out in the same round share a place."
    ),
    System.ROUND_ROBIN.value: gettext_lazy(
        "A win or a bye is one point. Entries with equal points are ordered by their wins against "
        "each other, then by the score difference of all their matches, and then by lot."
    ),
    System.SWISS.value: gettext_lazy(
        "A win or a bye is one point. Entries with equal points are ordered by the sum of their "
        "opponents’ points, then by the score difference of all their matches, and then by lot."
    ),
    System.DUPLICATE.value: gettext_lazy(
        "Each deal is worth one point. You get the share of those who held your cards whom you did "
        "better than, counting half of those who did the same. A deal that you did not get to play "
        "is worth 0.5, or 0.6 if the other side gave up, and nothing if you did. "
        "Equal points share a place."
    ),
}


def figure(amount: float) -> str:
    return digits(f"{round(amount, 2):g}")


def summary(tournament: Tournament) -> list[str]:
    setup, hands = tournament.setup, tournament.hands
    length = _("To %(count)s points") % {"count": digits(setup.options.match_target_points)}
    if hands:
        length = ngettext("%(count)s hand a match", "%(count)s hands a match", hands) % {
            "count": digits(hands)
        }
    facts = [
        game_title(setup.game.name, setup.players),
        str(tournament.get_system_display()),
        length,
    ]
    if tournament.round_minutes:
        facts.append(_("%(count)s min a round") % {"count": digits(tournament.round_minutes)})
    return facts


def rules(tournament: Tournament) -> list[str]:
    """How places are decided."""
    said = [str(_RANKING[tournament.system])]
    if tournament.round_minutes:
        said.append(
            _("When a round’s time is up, the hand in play is finished and the side ahead wins.")
        )
    if (tournament.round_minutes or tournament.hands) and not tournament.is_duplicate:
        *_others, taken = FACES[tournament.setup.game.name].tally_labels.values()
        tie = _(
            "A level match goes to the side with the larger total under “%(taken)s”, and failing "
            "that to the side that did not go first in the first hand."
        )
        said.append(tie % {"taken": taken})
    if not tournament.is_knockout:
        said.append(_("Entries that have withdrawn are listed last."))
    return said


def round_name(tournament: Tournament, number: int, count: int) -> str:
    stages = (_("The final"), _("Semi-finals"), _("Quarter-finals"))
    if tournament.is_knockout and count - number < len(stages):
        return stages[count - number]
    return _("Round %(number)s of %(all)s") % {
        "number": digits(number),
        "all": digits(max(number, count)),
    }


def notice(one: Notice, teams: Mapping[int, Team], named: Mapping[int, Person]) -> Markup:
    kinds: dict[str, str] = {
        Notice.Kind.PAUSED: _("The organiser paused the tournament."),
        Notice.Kind.RESUMED: _("Play was resumed."),
        Notice.Kind.SUBSTITUTED: _("%(substitute)s came in for %(leaver)s."),
        Notice.Kind.ADMITTED: _("The organiser admitted %(entry)s."),
        Notice.Kind.WITHDREW: _("%(entry)s withdrew."),
        Notice.Kind.WITHDRAWN: _("The organiser withdrew %(entry)s."),
        Notice.Kind.FORFEITED: _("The organiser ruled that %(entry)s forfeited round %(round)s."),
        Notice.Kind.CORRECTED: _("The organiser corrected round %(round)s: %(entry)s won."),
        Notice.Kind.CUT_SHORT: _(
            "No more rounds can be paired without a repeat, so round %(round)s is the last."
        ),
        Notice.Kind.ENDED: _("The organiser ended the tournament early."),
    }
    sentence = kinds[one.kind]
    parts: dict[str, object] = {"round": one.round}
    if one.entry_id:
        parts["entry"] = teams[one.entry_id].name
    if one.leaver_id and one.substitute_id:
        parts["leaver"] = isolated(named[one.leaver_id].name)
        parts["substitute"] = isolated(named[one.substitute_id].name)
    if one.points is not None:
        sentence = _("The organiser corrected round %(round)s: %(points)s for %(entry)s.")
        parts["points"] = figure(one.points)
    return say(sentence, **parts)
