import random

from games.pasur.face import PasurFace
from games.pasur.rules import Pasur
from games.rules.cards import DECK
from games.rules.game import Terms


def test_everybody_hears_a_card_a_capture_and_a_sur_alike():
    face, ever = PasurFace(), set()
    for seed in range(20):
        rng = random.Random(seed)
        deck = tuple(sorted(rng.sample(DECK, len(DECK)), key=lambda card: card[0] == "J"))
        state = Pasur().deal(Terms(2, Pasur.options_type(), 0, (0, 0)), deck)
        while not state.result:
            state = state.apply(state.to_act, rng.choice(state.legal_moves()))
            (heard,) = {tuple(face.sounds(state.view(seat))) for seat in (None, 0, 1)}
            ever.add(heard)
            assert ("sparkle" in heard) == state.turns[-1].sur
            assert ("gather" in heard) == bool(state.turns[-1].taken or state.swept)
    assert ever == {("card",), ("card", "gather"), ("card", "sparkle", "gather")}
