from collections.abc import Sequence

from django.utils.translation import gettext as _
from markupsafe import Markup

from common.text import digits
from games.pasur.rules import Pasur
from games.pasur.rules.captures import sort_cards
from games.pasur.rules.counting import count_clubs
from games.pasur.rules.dealing import PACKET
from games.pasur.rules.state import PasurState
from games.presenters.history.chronicles.chronicle import Chronicle, Deed, Figure, Scene, Share
from games.presenters.history.company import Company, chips, say
from games.rules.cards import Cards, without


class PasurChronicle(Chronicle[PasurState]):
    name = Pasur.name

    def scene(self, state: PasurState) -> Scene:
        if not state.turns:
            return self.cleared(state)
        # What is left after the last card lies in the pool for one more step.
        turn, pool = state.turns[-1], state.pool or state.swept
        if not turn.taken:
            return _scene(state, {"pool": pool}, lit=(turn.card,))
        zones = {"pool": pool, "played": (turn.card,), "taken": turn.taken}
        return _scene(state, zones, ("capture", "sur") if turn.sur else ("capture",), (turn.card,))

    def cleared(self, state: PasurState) -> Scene:
        return _scene(state, {"pool": state.pool})

    def opening(self, state: PasurState, company: Company) -> list[Markup]:
        told = [
            say(_("%(name)s leads."), name=company.name(state.terms.first)),
            say(_("The pool is %(cards)s."), cards=chips(*state.pool)),
        ]
        if state.buried:
            told.append(say(_("%(card)s went under the stock."), card=chips(state.buried)))
        return told

    def tell(
        self, deed: Deed, before: PasurState, after: PasurState, company: Company
    ) -> list[Markup]:
        turn = after.turns[-1]
        sentence = (
            _("%(name)s takes %(cards)s with %(card)s.")
            if turn.taken
            else _("%(name)s lays down %(card)s.")
        )
        told = [say(sentence, name=deed.mover, card=chips(turn.card), cards=chips(*turn.taken))]
        if turn.sur:
            told.append(say(_("A sur, which cancels one!") if turn.cancelled else _("A sur!")))
        if len(after.stock) < len(before.stock):
            told.append(say(_("Everybody gets four more.") if after.stock else _("The last deal.")))
        return told

    def closing(self, state: PasurState, company: Company) -> list[Markup]:
        if not state.swept or state.last_taker is None:
            return [say(_("The cards are counted."))]
        sentence = _("What was left goes to %(side)s: %(cards)s.")
        return [say(sentence, side=company.side(state.last_taker), cards=chips(*state.swept))]

    def chapter(self, before: PasurState) -> str:
        deal = len(before.turns) // (PACKET * before.terms.players) + 1
        return _("Deal %(number)s") % {"number": digits(deal)}

    def figures(self, shares: Sequence[Share]) -> list[Figure]:
        points = [it.points[it.side] for it in shares]
        made = sum(it.tallies["surs"][it.side] for it in shares)
        given_away = sum(sum(it.tallies["surs"]) for it in shares) - made
        average = f"{sum(points) / len(points):.1f}"
        return [
            Figure(_("Points a hand"), digits(average), _("on average")),
            Figure(_("Best hand"), digits(max(points)), _("points")),
            Figure(_("Surs scored"), digits(made)),
            Figure(_("Surs conceded"), digits(given_away)),
        ]


def _scene(
    state: PasurState, in_sight: dict[str, Cards], flags: tuple[str, ...] = (), lit: Cards = ()
) -> Scene:
    zones = dict(in_sight)
    lying = [card for cards in in_sight.values() for card in cards]
    for seat, hand in enumerate(state.hands):
        theirs = [it for it in state.turns if it.seat == seat and it.taken]
        won = [card for it in theirs for card in (it.card, *it.taken)]
        if seat == state.last_taker:
            won += state.swept
        zones[f"hand-{seat}"] = sort_cards(hand)
        zones[f"won-{seat}"] = without(won, *lying)
    piles = tuple(without(pile, *zones["pool"]) for pile in state.piles)
    texts = {"stock": digits(len(state.stock))}
    for side, clubs in enumerate(count_clubs(piles)):
        texts |= {f"clubs-{side}": digits(clubs), f"surs-{side}": digits(state.surs[side])}
    return Scene(zones, texts, flags, lit)
