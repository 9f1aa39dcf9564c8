"""The sentences of Pasur. See claims.py. A card that is out is tried by putting it in a hand."""

from dataclasses import replace

from tests.coach.claims import claim


def after(at, move=None):
    return at.state.apply(at.seat, move or at.move)


def holding(state, card):
    """The same position, in which the seat to play has this card, and one more to play later."""
    hands = [
        (card, "spare") if one == state.to_act else hand for one, hand in enumerate(state.hands)
    ]
    return replace(state, hands=tuple(hands))


def ways(state, card):
    hands = tuple((card,) for _hand in state.hands)
    return replace(state, hands=hands).legal_moves()


def is_sur(state, move):
    return state.apply(state.to_act, move).turns[-1].sur


def could_sur(state, cards):
    return any(is_sur(holding(state, card), move) for card in cards for move in ways(state, card))


def won(move):
    return [move.card, *move.taken] if move.taken else []


def worth(at, move):
    return sum(map(at.points, won(move))) + at.state.options.sur_points * is_sur(at.state, move)


def has_seven_clubs(at, move):
    piles = after(at, move).view(None).piles
    return sum(card[1] == "C" for card in piles[at.seat % len(piles)]) >= 7


def others(at):
    return [move for move in at.legal if move != at.move]


@claim
def sur(at, card):
    return card == at.card and is_sur(at.state, at.move) and at.state.options.sur_points


@claim
def takes_points(at, points):
    # The last move of a hand also sweeps up what is left, but then there is no choice of card.
    is_open = len(at.hand) > 1 or at.state.stock
    if is_open and any(has_seven_clubs(at, one) > has_seven_clubs(at, at.move) for one in at.legal):
        return False
    return sum(map(at.points, won(at.move))) == points and all(
        worth(at, one) <= points for one in others(at)
    )


@claim
def most_points(at, points):
    return takes_points(at, points) and all(worth(at, one) < points for one in others(at))


@claim
def takes_clubs(at, count):
    clubs = [sum(card[1] == "C" for card in won(move)) for move in (at.move, *at.legal)]
    return clubs[0] == max(clubs) == count > 0


@claim
def last_capture(at):
    return at.move.taken and not at.state.stock and set(at.state.pool) - set(at.move.taken)


@claim
def set_up_a_sur(at, count, unseen):
    left = after(at)

    def leaves_a_sur(card):
        replies = (holding(left, card).apply(left.to_act, move) for move in ways(left, card))
        return all(could_sur(state, left.hands[at.seat]) for state in replies)

    return len(at.out) == unseen and sum(map(leaves_a_sur, at.out)) == count > 0


@claim
def no_sur_left_open(at):
    def is_open(move):
        return not (left := after(at, move)).result and could_sur(left, at.out)

    return not is_open(at.move) and any(map(is_open, others(at)))


@claim
def keep_the_jack(at):
    jacks = [card for card in at.hand if card[0] == "J"]
    return jacks and at.card not in jacks and not any(map(at.points, at.state.pool))


@claim
def lay_a_blank(at, card, kept):
    return (
        card == at.card
        and not (at.move.taken or at.points(card) or card[1] == "C")
        and at.keeps(kept)
    )


@claim
def lay_to_take(at, card, kept):
    alone = replace(at.state, pool=(card,))
    return (
        card == at.card
        and not at.move.taken
        and at.keeps(kept)
        and ways(alone, kept)[0].taken == (card,)
    )


@claim
def lay_a_court_card(at, card):
    return card == at.card and card[0] in "QK" and not at.move.taken


@claim
def hard_to_take(at, card):
    def takers(laid):
        left = replace(at.state, pool=(*at.state.pool, laid))
        return sum(any(laid in move.taken for move in ways(left, one)) for one in at.out)

    rivals = [move.card for move in others(at) if not move.taken]
    return card == at.card and not at.move.taken and takers(card) < min(map(takers, rivals))
