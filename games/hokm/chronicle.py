from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from markupsafe import Markup

from common.text import digits
from games.hokm.rules import Hokm
from games.hokm.rules.state import HokmState
from games.hokm.rules.tricks import sort_hand
from games.presenters import words
from games.presenters.history.chronicles.chronicle import Chronicle, Deed, Figure, Scene, Share
from games.presenters.history.company import Company, chips, say
from games.rules.cards import SUITS, Cards, suit_of
from games.rules.game import Outcome, Stage
from games.rules.moves import Verb

_SWEEPS = (Outcome.KOT, Outcome.HAKEM_KOT, Outcome.BAAM)


class HokmChronicle(Chronicle[HokmState]):
    name = Hokm.name

    def scene(self, state: HokmState) -> Scene:
        players, zones = state.terms.players, _resting_zones(state)
        leader, cards, lit = state.leader, state.trick, state.trick[-1:]
        if state.past_tricks and not state.trick:
            leader, cards, winner = state.past_tricks[-1]
            lit = (cards[(winner - leader) % players],)
            zones[f"won-{winner}"] = zones[f"won-{winner}"][:-players]
        elif state.draws and not state.trick:
            lit = (state.draws[-1].taken,)
        zones |= {f"trick-{(leader + at) % players}": (card,) for at, card in enumerate(cards)}
        if state.stage is Stage.DRAW:
            zones["next"] = state.stock[:2]
        flags = {
            "trump": state.trump is not None,
            "stock": bool(state.stock) and not state.result,
            "thrown": bool(state.discards),
        }
        texts = {f"tricks-{side}": digits(count) for side, count in enumerate(state.tally.tricks)}
        texts["stock"] = digits(len(state.stock))
        return Scene(zones, texts, tuple(name for name, on in flags.items() if on), lit)

    def cleared(self, state: HokmState) -> Scene:
        return replace(self.scene(state), zones=_resting_zones(state), lit=())

    def opening(self, state: HokmState, company: Company) -> list[Markup]:
        return [say(_("%(name)s is Hakem, and gets five cards."), name=company.name(state.hakem))]

    def tell(
        self, deed: Deed, before: HokmState, after: HokmState, company: Company
    ) -> list[Markup]:
        told = [_tell_move(deed, before, after)]
        if len(after.past_tricks) > len(before.past_tricks):
            winner = company.name(after.past_tricks[-1].winner)
            told.append(say(_("%(name)s takes the trick."), name=winner))
        return told

    def closing(self, state: HokmState, company: Company) -> list[Markup]:
        assert state.result is not None
        outcome, winner = state.result.outcome, state.result.winner
        if winner is None:
            return [say(_("The hand is thrown in, and the Hakem stays."))]
        told = [say(_("The hand goes to %(side)s."), side=company.side(winner))]
        if outcome is not Outcome.NORMAL:
            told.insert(0, say("%(outcome)s!", outcome=words.outcome_name(outcome)))
        return told

    def chapter(self, before: HokmState) -> str:
        match before.stage:
            case Stage.TRUMP:
                return _("Naming trump")
            case Stage.DISCARD:
                return _("The discards")
            case Stage.DRAW:
                return _("Drawing from the stock")
        return _("Trick %(number)s") % {"number": digits(len(before.past_tricks) + 1)}

    def figures(self, shares: Sequence[Share]) -> list[Figure]:
        as_hakem = [it for it in shares if it.was_first]
        given = Counter(it.outcome for it in shares if it.outcome in _SWEEPS and it.won)
        taken = Counter(it.outcome for it in shares if it.outcome in _SWEEPS and not it.won)
        won_as_hakem = _("(%(count)s won)") % {"count": digits(sum(it.won for it in as_hakem))}
        figures = [
            Figure(_("Hands as Hakem"), digits(len(as_hakem)), won_as_hakem),
            Figure(_("Kots given"), digits(given.total()), _greater_sweeps(given)),
            Figure(_("Kots taken"), digits(taken.total()), _greater_sweeps(taken)),
        ]
        for call, count in Counter(it.trump for it in as_hakem if it.trump).most_common(1):
            note = _("%(count)s of %(all)s") % {
                "count": digits(count),
                "all": digits(len(as_hakem)),
            }
            figures.append(Figure(_("Favourite trump"), words.call_name(call), note))
        return figures


def _resting_zones(state: HokmState) -> dict[str, Cards]:
    zones = {}
    for seat in range(state.terms.players):
        view = state.view(seat)
        won = (card for it in state.past_tricks if it.winner == seat for card in it.cards)
        thrown = (*view.discards, *(draw.thrown for draw in view.draws))
        zones[f"hand-{seat}"] = view.cards
        zones[f"won-{seat}"] = tuple(won)
        zones[f"thrown-{seat}"] = sort_hand(thrown, state.trump)
    return zones


def _tell_move(deed: Deed, before: HokmState, after: HokmState) -> Markup:
    move = deed.move
    match move.verb:
        case Verb.TRUMP:
            sentence = (
                _("%(name)s names %(call)s as trump.")
                if move.call in SUITS
                else _("%(name)s names %(call)s, so there is no trump.")
            )
            return say(sentence, name=deed.mover, call=words.call_name(move.call))
        case Verb.REDEAL:
            return say(_("%(name)s shows five low cards, and asks for a redeal."), name=deed.mover)
        case Verb.KEEP | Verb.PASS:
            draw = after.draws[-1]
            sentence = (
                _("%(name)s keeps %(taken)s and throws away %(thrown)s.")
                if draw.kept
                else _("%(name)s passes %(thrown)s and has to take %(taken)s.")
            )
            return say(
                sentence, name=deed.mover, taken=chips(draw.taken), thrown=chips(draw.thrown)
            )
        case Verb.DISCARD:
            sentence = _("%(name)s discards %(card)s.")
        case _ if not before.trick:
            sentence = _("%(name)s leads %(card)s.")
        case _ if suit_of(move.card) == before.trump != suit_of(before.trick[0]):
            sentence = _("%(name)s ruffs with %(card)s.")
        case _:
            sentence = _("%(name)s plays %(card)s.")
    return say(sentence, name=deed.mover, card=chips(move.card))


def _greater_sweeps(sweeps: Counter[str]) -> str:
    return words.listed(
        f"{words.outcome_name(outcome)}: {digits(sweeps[outcome])}"
        for outcome in (Outcome.HAKEM_KOT, Outcome.BAAM)
        if sweeps[outcome]
    )
