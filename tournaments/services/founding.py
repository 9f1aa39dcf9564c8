"""Making a tournament, changing it before it starts, and calling it off."""

from dataclasses import asdict, dataclass

from django.db import transaction
from django.db.models import Count
from django.utils.translation import gettext as _

from accounts.models import lock_users
from circles.models import Circle
from circles.services.editing import require_member
from common import ratelimits
from common.text import digits
from games.forms import SetupForm
from games.models import SharedDeals, Venue
from games.rules.game import side_count
from games.services import shared_deals, venues
from games.services.refusals import Conflict, Refused, TooMany
from games.services.tables import Setup
from tournaments.models import Tournament
from tournaments.services.editing import organising, require_organiser, require_stage
from tournaments.services.entering import MOST_ENTRIES

KIND = "tournament"
MOST_ORGANISED = 20
USUAL_TURN_SECONDS = 60
USUAL_DUPLICATE_ROUNDS, USUAL_DEALS = 3, 4


@dataclass(frozen=True, slots=True)
class Plan:
    name: str
    system: str
    planned_rounds: int = 0
    hands: int = 0
    round_minutes: int = 0
    break_seconds: int = 60


def found(user_id: int, plan: Plan, setup: Setup, circle: Circle | None = None) -> Tournament:
    with transaction.atomic():
        lock_users(pk=user_id)
        if circle:
            require_member(circle.pk, user_id)
        _require_two_sides(setup)
        _require_room_for_another(user_id)
        tournament = Tournament(
            venue=Venue.objects.create(kind=KIND), organiser_id=user_id, circle=circle
        )
        _apply(tournament, plan, setup)
        venues.touch(tournament.circle_id)
    return tournament


def change(tournament_id: int, user_id: int, plan: Plan, setup: Setup) -> None:
    with organising(tournament_id, user_id) as tournament:
        require_stage(tournament, Tournament.Stage.ENTRY)
        _require_two_sides(setup)
        sizes = tournament.entries.annotate(size=Count("players"))
        if setup.players == 2 and (sizes.filter(size=2).exists() or sizes.count() > MOST_ENTRIES):
            raise Conflict(_("People have entered as pairs, so the game has to be for four."))
        _apply(tournament, plan, setup)
        tournament.players.exclude(bot_level="").update(bot_level=setup.bot_level)
        venues.touch(tournament.circle_id)


def call_off(tournament_id: int, user_id: int) -> None:
    with venues.editing(tournament_id):
        tournament = Tournament.objects.get(pk=tournament_id)
        require_organiser(tournament, user_id)
        require_stage(tournament, Tournament.Stage.ENTRY)
        delete_unstarted(tournament)


def delete_unstarted(tournament: Tournament) -> None:
    """Call it under the venue's lock."""
    _drop_rounds(tournament)
    Venue.objects.filter(pk=tournament.pk).delete()
    venues.touch(tournament.circle_id)


def _apply(tournament: Tournament, plan: Plan, setup: Setup) -> None:
    for name, value in asdict(plan).items():
        setattr(tournament, name, value)
    # Without a timer, one absent player would hold up every table.
    fixed = {"hints": "false", "turn_seconds": str(setup.turn_seconds or USUAL_TURN_SECONDS)}
    if tournament.is_duplicate:
        tournament.planned_rounds = plan.planned_rounds or USUAL_DUPLICATE_ROUNDS
        tournament.hands = plan.hands or USUAL_DEALS
        fixed["spectators"] = "false"
    tournament.fields = dict(SetupForm.showing(setup, fixed).data)
    tournament.save()
    wanted = [tournament.hands] * tournament.planned_rounds if tournament.is_duplicate else []
    # The commitments have been published, so they stay unless other deals are needed.
    if wanted != [
        len(secrets) for secrets in tournament.rounds.values_list("deals__secrets", flat=True)
    ]:
        _drop_rounds(tournament)
        for number, hands in enumerate(wanted, 1):
            tournament.rounds.create(number=number, deals=shared_deals.share(hands))


def _drop_rounds(tournament: Tournament) -> None:
    deals = list(tournament.rounds.values_list("deals", flat=True))
    tournament.rounds.all().delete()
    SharedDeals.objects.filter(pk__in=deals).delete()


def _require_two_sides(setup: Setup) -> None:
    if side_count(setup.players) != 2:
        raise Refused(_("A tournament needs a game with two sides. Choose two or four players."))


def _require_room_for_another(user_id: int) -> None:
    unfinished = Tournament.objects.filter(organiser=user_id).exclude(stage=Tournament.Stage.OVER)
    if unfinished.count() >= MOST_ORGANISED:
        raise TooMany(
            _("You already organise %(count)s unfinished tournaments. End one first.")
            % {"count": digits(MOST_ORGANISED)}
        )
    if not ratelimits.NEW_TOURNAMENTS.spend(user_id):
        raise TooMany(_("You have made many tournaments this hour. Try again later."))
