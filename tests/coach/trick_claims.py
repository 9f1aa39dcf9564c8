"""The sentences of Hokm and Shelem. See claims.py."""

from tests.coach.claims import claim, rank


@claim
def all_alike(at):
    return all(
        at.are_alike(at.card, one) and at.points(one) == at.points(at.card) for one in at.playable
    )


@claim
def sure_winner(at, card):
    theirs = [one for seat in at.opponents_after for one in at.state.hands[seat]]
    return (
        card == at.card
        and not at.above(card, at.out)
        and all(at.top_of([card, one]) == card for one in theirs)
    )


@claim
def top_trump(at, card):
    return sure_winner(at, card) and at.suit(card) == at.trump and at.of(at.out, at.trump)


@claim
def cash(at, card, suit):
    is_too_late = any(at.has_failed_to_follow(seat, suit) for seat in at.opponents_after)
    return (
        card == at.card and at.suit(card) == suit and not at.above(card, at.out) and not is_too_late
    )


@claim
def long_trumps(at, count, others):
    counted = len(at.of(at.hand, at.trump)), len(at.of(at.out, at.trump))
    return (
        at.suit(at.card) == at.trump
        and counted == (count, others)
        and count > (count + others) / at.players
        and others
    )


@claim
def partner_ruffs(at, suit):
    return at.suit(at.card) == suit != at.trump and at.might_ruff(at.partner, suit)


@claim
def force_out(at, top, card, kept):
    return (
        card == at.card
        and at.keeps(kept)
        and at.above(card, at.out) == at.above(kept, at.out) == [top]
    )


@claim
def last_of_suit(at, suit):
    will_have_trumps = at.of(at.hand, at.trump) or at.move.verb == "discard"
    return at.of(at.hand, suit) == [at.card] and suit != at.trump and will_have_trumps


@claim
def partners_suit(at, suit):
    led = [at.suit(one.cards[0]) for one in at.state.past_tricks if one.leader == at.partner]
    return not at.trick and at.suit(at.card) == suit in led


@claim
def force_a_trump(at, suit):
    return (
        at.suit(at.card) == suit
        and at.plays_low
        and not at.points(at.card)
        and any(at.might_ruff(seat, suit) for seat in at.opponents_after)
    )


@claim
def next_would_ruff(at, suit):
    return at.suit(at.card) != suit and at.of(at.hand, suit) and at.might_ruff(at.after_me[0], suit)


@claim
def last_would_ruff(at, suit):
    return (
        at.suit(at.card) != suit
        and at.of(at.hand, suit)
        and any(at.might_ruff(seat, suit) for seat in at.opponents_after)
    )


@claim
def long_suit(at, suit):
    longest = max(at.length(one) for one in "SHDC" if one != at.trump)
    has_high_ones = rank(at.of(at.hand, suit)[-1]) >= rank("JS") if at.length(suit) else False
    is_longest = at.suit(at.card) == suit != at.trump and at.length(suit) == longest
    return is_longest and at.plays_low and has_high_ones


@claim
def lead_low(at, top, kept):
    return (
        at.keeps(kept)
        and top in at.above(kept, at.out)
        and rank(kept) > rank(at.card)
        and at.plays_low
    )


@claim
def make_sure(at, best, card):
    could_be_beaten = any(
        at.might_hold(seat, one) for seat in at.opponents_after for one in at.above(best, at.out)
    )
    return (
        at.partner_wins
        and best == at.best
        and card == at.card
        and at.wins(card)
        and could_be_beaten
    )


@claim
def overruff(at, best, card):
    has_ruffed = best == at.best and at.suit(best) == at.trump != at.led
    return has_ruffed and not at.partner_wins and card == at.card and at.wins(card)


@claim
def ruff_high(at, suit, card):
    return (
        suit == at.led
        and at.lacks(at.seat, suit)
        and card == at.card
        and at.suit(card) == at.trump
        and at.wins(card)
    )


@claim
def ruff(at, **facts):
    return ruff_high(at, **facts) and at.plays_low


def wins_cheaply(at, card, best):
    cheapest = min(filter(at.wins, at.playable), key=rank)
    return (card, best) == (at.card, at.best) and at.wins(card) and at.are_alike(card, cheapest)


@claim
def just_enough(at, card, best):
    return not at.opponents_after and wins_cheaply(at, card, best)


@claim
def cheapest_winner(at, card, best):
    return wins_cheaply(at, card, best) and at.above(card, at.hand)


@claim
def win_with_points(at, card, points):
    return (
        not at.opponents_after
        and card == at.card
        and at.wins(card)
        and at.points(card) == points > 0
    )


@claim
def top_card(at, card):
    return card == at.card and at.wins(card) and not at.above(card, at.out)


@claim
def play_high(at, card, best):
    highest = at.of(at.hand, at.suit(card))[-1]
    return at.opponents_after and card == at.card and at.wins(card) and at.are_alike(card, highest)


@claim
def give_points(at, best, points):
    return at.partner_wins and best == at.best and at.points(at.card) == points > 0


@claim
def partner_is_winning(at, best, kept):
    return (
        at.partner_wins
        and best == at.best
        and at.keeps(kept)
        and kept in at.playable
        and not at.wins(at.card)
    )


@claim
def give_no_points(at, best):
    return best == at.best and not (
        any(map(at.wins, at.playable)) or at.points(at.card) or at.partner_wins
    )


@claim
def low_under_partner(at, best):
    return at.partner_wins and best == at.best and at.plays_low


@claim
def cannot_win(at, best):
    return best == at.best and not any(map(at.wins, at.playable)) and at.plays_low


@claim
def throw_low(at, suit):
    return at.suit(at.card) == suit != at.led and cannot_win(at, at.best)


@claim
def would_be_ruffed(at, suit, kept):
    return (
        at.keeps(kept)
        and at.suit(kept) == suit == at.led
        and any(at.might_ruff(seat, suit) for seat in at.opponents_after)
    )


@claim
def could_be_beaten(at, top, kept):
    return at.keeps(kept) and top in at.above(kept, at.out) and at.plays_low


@claim
def partner_to_come(at, kept):
    may_win = any(at.wins(card) and at.might_hold(at.partner, card) for card in at.out)
    return at.partner in at.after_me and at.keeps(kept) and may_win


@claim
def low_hand(at):
    return at.move.verb == "redeal" and max(map(rank, at.hand)) <= rank("TS")


@claim
def longest_suit(at, suit, count):
    others = [at.length(one) for one in "SHDC" if one != suit]
    return suit == (at.move.call or at.card[1]) and at.length(suit) == count > max(others)


@claim
def highest_of_the_longest(at, suit):
    def merit(one):
        return at.length(one), max(map(rank, at.of(at.hand, one)), default=0)

    return suit == at.move.call and all(merit(one) < merit(suit) for one in "SHDC" if one != suit)


@claim
def keep_a_trump(at, card):
    return at.move.verb == "keep" and card == at.state.stock[0] and at.suit(card) == at.trump


@claim
def keep_a_winner(at, card):
    return at.move.verb == "keep" and card == at.state.stock[0] and not at.above(card, at.out)


@claim
def pass_a_loser(at, card, count):
    is_offered = at.move.verb == "pass" and card == at.state.stock[0]
    return is_offered and at.suit(card) != at.trump and len(at.above(card, at.out)) == count


@claim
def discard_a_loser(at, card):
    return (
        at.move.verb == "discard"
        and card == at.card
        and at.suit(card) != at.trump
        and rank(card) < rank("JS")
    )


@claim
def partner_has_the_bid(at, amount):
    bids = [(bid.amount, bid.seat) for bid in at.state.auction.bids if bid.amount]
    return at.move.verb == "pass" and max(bids) == (amount, at.partner)


@claim
def no_long_suit(at, count):
    return at.move.verb == "pass" and max(map(at.length, "SHDC")) == count < 5


@claim
def bid_on_length(at, suit, count):
    return at.move.verb == "bid" and at.length(suit) == count >= 5


@claim
def bank_points(at, card, points):
    return at.move.verb == "discard" and card == at.card and at.points(card) == points > 0


@claim
def discard_from_short(at, suit):
    return at.of(at.hand, suit)[0] == at.card and at.length(suit) < max(map(at.length, "SHDC"))


@claim
def lead_the_longest(at, suit, count):
    return at.state.apply(at.seat, at.move).call == suit and longest_suit(at, suit, count)
