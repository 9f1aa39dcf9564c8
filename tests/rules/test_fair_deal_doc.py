"""A stranger's checker, which follows docs/contributors/shuffle.md and calls nothing of ours."""

import hashlib
import random
from collections import defaultdict
from pathlib import Path

import pytest

from games.rules.registry import GAMES
from tests.rules.table import random_proof

DOC = (Path(__file__).parents[2] / "docs/contributors/shuffle.md").read_text(encoding="utf-8")


def sha256(text):
    return hashlib.sha256(text.encode("ascii")).hexdigest()


def stream(secret, seeds, purpose):
    number = 0
    while True:
        block = sha256(f"hokm-deal-1:{secret}:{seeds}:{purpose}:{number}")
        yield from (int(block[at : at + 8], 16) for at in range(0, 64, 8))
        number += 1


def below(words, n):
    word = next(words)
    while word >= 2**32 - 2**32 % n:
        word = next(words)
    return word % n


def shuffle(words, game, players):
    pack = [rank + suit for suit in "SHDC" for rank in "23456789TJQKA"]
    if (game, players) == ("hokm", 3):
        pack.remove("2C")
    for i in reversed(range(1, len(pack))):
        j = below(words, i + 1)
        pack[i], pack[j] = pack[j], pack[i]
    return pack


def deal(secret, seeds, game, players):
    words = stream(secret, seeds, "deck")
    while True:
        deck = shuffle(words, game, players)
        *pool, spare = (card[0] for card in deck[4 * players : 4 * players + 5])
        pool = "".join(pool).replace("J", spare, 1)
        if game == "hokm" or not ("J" in pool or pool.count("Q") > 2 or pool.count("K") > 2):
            return deck


def draw(secret, seeds, game, players):
    """The starting seat, the cards turned up, and the seat that goes first."""
    words = stream(secret, seeds, "first")
    start = below(words, players)
    if game == "pasur":
        return start, [], start
    pack = shuffle(words, game, players)
    k = [card[0] for card in pack].index("A")
    return start, pack[: k + 1], (start + k) % players


def test_the_worked_example_is_true():
    example = defaultdict(list)
    for line in DOC.split("```text\n")[1].split("```")[0].splitlines():
        name, *values = line.split()
        example[name] += values
    (secret,), (seeds,) = example.pop("secret"), example.pop("seeds")
    words, again = stream(secret, seeds, "deck"), stream(secret, seeds, "deck")
    start, turned, first = draw(secret, seeds, "hokm", 4)
    assert example == {
        "commitment": [sha256(f"hokm-commit-1:{secret}")],
        "block": [sha256(f"hokm-deal-1:{secret}:{seeds}:deck:0")],
        "words": [str(next(words)) for _ in range(3)],
        "swaps": [str(below(again, n)) for n in (52, 51, 50)],
        "deck": deal(secret, seeds, "hokm", 4),
        "start": [str(start)],
        "turned": turned,
        "first": [str(first)],
    }


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("name", ["hokm", "pasur"])
def test_the_documented_method_gives_the_sites_deals(name, players):
    rng = random.Random(9)
    for _ in range(200):
        proof = random_proof(players, rng)
        given = (proof.secret, ",".join(proof.seeds), name, players)
        ours = proof.first_draw(GAMES[name])
        assert proof.commitment == sha256(f"hokm-commit-1:{proof.secret}")
        assert list(proof.deck(GAMES[name])) == deal(*given)
        assert (ours.start, list(ours.cards), ours.first) == draw(*given)
