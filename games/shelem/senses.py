"""How a hand of Shelem is held, and what is heard at its table."""

from games.presenters.arranging import alternate_colours
from games.presenters.sounds import Sound
from games.rules.cards import JOKERS, Cards, without
from games.rules.tricks import played_by, suit_order
from games.shelem.rules.scoring import trick_points
from games.shelem.rules.tricks import sort_hand, suit_of, winning_place
from games.shelem.rules.view import ShelemView
from games.shelem.rules.vocabulary import PLAYERS, ShelemOutcome

RICH_TRICK = 30


def arrange(view: ShelemView) -> Cards:
    """Trumps stay where they are, or the first lead would move cards from under a thumb."""
    if view.seat is None:
        return ()
    played = played_by(view.seat, view.past_tricks, view.leader, view.trick, PLAYERS)
    gone = (*(view.discards if view.seat == view.hakem else ()), *played)
    held = without(sort_hand(view.cards, None), *JOKERS)
    jokers = (joker for joker in JOKERS if joker in view.cards)
    return (*jokers, *alternate_colours(held, without(gone, *JOKERS), suit_order(None)))


def sounds(view: ShelemView) -> list[Sound]:
    cards = view.trick or (view.past_tricks[-1].cards if view.past_tricks else ())
    if not cards:
        return _before_play(view)
    names_trump = len(cards) == 1 and not view.past_tricks
    is_winning = winning_place(cards, view.trump) == len(cards) - 1
    is_ruff = is_winning and suit_of(cards[-1], view.trump) != suit_of(cards[0], view.trump)
    heard = [Sound.STRIKE if names_trump or is_ruff else Sound.CARD]
    if not view.trick:
        if not view.claimed and trick_points(cards, view.options) >= RICH_TRICK:
            heard.append(Sound.SPARKLE)
        heard.append(Sound.GATHER)
    if view.result and view.result.outcome is ShelemOutcome.SHELEM:
        heard.append(Sound.FANFARE)
    return heard


def _before_play(view: ShelemView) -> list[Sound]:
    if view.discards_left < view.options.widow_size:
        return [Sound.CARD]
    if not view.auction.bids:
        return []
    word = Sound.CALL if view.auction.bids[-1].amount else Sound.KNOCK
    return [word] if view.hakem is None else [word, Sound.GATHER]
