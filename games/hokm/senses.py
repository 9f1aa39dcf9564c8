"""How a hand of Hokm is held, and what is heard at its table."""

from games.hokm.rules.tricks import winning_place
from games.hokm.rules.view import HokmView
from games.hokm.rules.vocabulary import HokmStage
from games.presenters.arranging import alternate_colours
from games.presenters.sounds import Sound
from games.rules.cards import Cards, suit_of
from games.rules.tricks import played_by, suit_order
from games.rules.vocabulary import Outcome


def arrange(view: HokmView) -> Cards:
    if view.seat is None:
        return ()
    played = played_by(view.seat, view.past_tricks, view.leader, view.trick, view.terms.players)
    return alternate_colours(view.cards, played, suit_order(view.call))


def sounds(view: HokmView) -> list[Sound]:
    cards = view.trick or (view.past_tricks[-1].cards if view.past_tricks else ())
    if not cards:
        return [Sound.CARD] if view.kept or view.stage is HokmStage.DISCARD else []
    is_winning = winning_place(cards, view.call) == len(cards) - 1
    is_ruff = is_winning and suit_of(cards[-1]) != suit_of(cards[0])
    heard = [Sound.STRIKE if is_ruff else Sound.CARD]
    if not view.trick:
        heard.append(Sound.GATHER)
    if view.result and view.result.outcome is not Outcome.NORMAL:
        heard.append(Sound.FANFARE)
    return heard
