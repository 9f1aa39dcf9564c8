"""Puzzles: those that ship with a game, and a person's own mistakes."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.bots.coach import puzzles
from games.bots.coach.puzzles import Puzzle
from games.models import Hand, Participant
from games.services import soundness
from games.services.history import load_played
from games.services.refusals import NoSuchTable
from practice.models import Answer, Search
from practice.services.daily import DAILY_GAMES

MINE = "mine"
"""In an address, this stands where a shipped puzzle has its game."""
LATEST_HANDS = 20


class Mistake(NamedTuple):
    key: str
    hand: Hand
    number: int
    answers: list[str]


def find(collection: str, key: str, user_id: int) -> Puzzle:
    if collection == MINE:
        return _own_mistake(key, user_id)
    if collection not in DAILY_GAMES or key not in puzzles.shipped(collection):
        raise _no_such_puzzle()
    return puzzles.from_line(collection, puzzles.shipped(collection)[key])


def note_answer(user_id: int, key: str, *, is_right: bool) -> None:
    """A puzzle that is solved stays so."""
    news = {"is_right": is_right, "made_at": timezone.now()}
    answer, is_new = Answer.objects.get_or_create(news, user_id=user_id, puzzle=key)
    if not is_new:
        Answer.objects.filter(pk=answer.pk, is_right=False).update(**news)


def answers_of(user_id: int | None) -> dict[str, bool]:
    """By key, from the oldest."""
    rows = Answer.objects.filter(user=user_id or 0).order_by("made_at")
    return dict(rows.values_list("puzzle", "is_right"))


def next_of(keys: Iterable[str], user_id: int) -> str | None:
    """The first that is new, or else the one that was missed longest ago."""
    keys, answers = list(keys), answers_of(user_id)
    missed = (key for key, is_right in answers.items() if not is_right and key in keys)
    return next((key for key in keys if key not in answers), None) or next(missed, None)


def mistakes_of(user_id: int) -> list[Mistake]:
    """The latest hand's come first."""
    searches = Search.objects.filter(participant__user=user_id).exclude(mistakes={})
    return [
        Mistake(f"{search.pk}-{number}", search.participant.hand, int(number), answers)
        for search in searches.select_related("participant__hand").order_by("-pk")
        for number, answers in sorted(search.mistakes.items(), key=lambda found: int(found[0]))
    ]


def unsearched(user_id: int) -> QuerySet[Participant]:
    """Among the user's latest hands."""
    hands = Hand.objects.open().filter(game__in=DAILY_GAMES, table__practice="")
    played = Participant.objects.filter(user=user_id, replaced=False, hand__in=hands)
    latest = list(played.order_by("-pk").values_list("pk", flat=True)[:LATEST_HANDS])
    return Participant.objects.filter(pk__in=latest, mistake_search=None).order_by("-pk")


def search_for_mistakes(participant: Participant) -> Search:
    """It takes the expert about a second. A stand-in's or an earlier owner's moves are left out."""
    from games.bots.coach import mining

    hand, found = participant.hand, {}
    if soundness.replays(hand):
        play = load_played(hand).play
        found = {
            number: [str(move) for move in good]
            for number, good in mining.mistakes(hand.dealt(), play.moves, participant.seat)
            if number >= participant.from_move and number not in play.bot_moves
        }
    return Search.objects.get_or_create({"mistakes": found}, participant=participant)[0]


def _own_mistake(key: str, user_id: int) -> Puzzle:
    mistake = next((one for one in mistakes_of(user_id) if one.key == key), None)
    if mistake is None:
        raise _no_such_puzzle()
    played = load_played(mistake.hand)
    played.require_whole()
    hand, before = mistake.hand, played.play.moves[: mistake.number - 1]
    return Puzzle(hand.game, hand.terms, played.play.deck, before, tuple(mistake.answers))


def _no_such_puzzle() -> NoSuchTable:
    return NoSuchTable(_("There is no such puzzle."))
