"""Reading and writing records. docs/contributors/records.md describes the format."""

import json
import re
from dataclasses import asdict, dataclass
from typing import Any

from games.rules.cards import Cards, to_notation
from games.rules.errors import BadOptions, BadRecord, quote
from games.rules.game import BySide, Game, side_count
from games.rules.match import Resignation
from games.rules.options import Options
from games.rules.proof import SECRET_PATTERN, SEED_PATTERN, Proof, commit
from games.rules.registry import find_game

FORMAT = 1
MAX_BYTES = 1024 * 1024
MAX_HANDS = 500
_LARGEST_START = 10_000


@dataclass(frozen=True, slots=True)
class HandRecord:
    first: int
    deck: Cards
    moves: tuple[tuple[int, str], ...]
    proof: Proof | None = None
    bot_moves: tuple[int, ...] = ()
    """The numbers, from 1, of the moves that a bot made."""

    def as_json(self) -> dict[str, Any]:
        hand: dict[str, Any] = {
            "first": self.first,
            "deck": list(self.deck),
            "moves": [list(move) for move in self.moves],
        }
        if self.bot_moves:
            hand["bot_moves"] = list(self.bot_moves)
        if self.proof:
            hand["proof"] = {**asdict(self.proof), "seeds": list(self.proof.seeds)}
        return hand


@dataclass(frozen=True, slots=True)
class Start:
    """Where a record that is cut from the middle of a match begins."""

    hand: int
    score: BySide


@dataclass(frozen=True, slots=True)
class Record:
    game: Game
    players: int
    options: Options
    hands: tuple[HandRecord, ...]
    start: Start | None = None
    resignation: Resignation | None = None
    last_hand: int | None = None
    """The number of the hand after which the match ends, whatever the score."""

    def as_json(self) -> dict[str, Any]:
        record: dict[str, Any] = {
            "format": FORMAT,
            "game": self.game.name,
            "players": self.players,
            "options": self.options.as_json(),
        }
        if self.start:
            record["start"] = {"hand": self.start.hand, "score": list(self.start.score)}
        if self.last_hand:
            record["last_hand"] = self.last_hand
        if self.resignation:
            sides, winner = self.resignation
            record["resignation"] = {"sides": list(sides), "winner": winner}
        return {**record, "hands": [hand.as_json() for hand in self.hands]}


def read_record(data: bytes) -> Record:
    if len(data) > MAX_BYTES:
        raise BadRecord("The record is too large: the limit is 1 MiB.", cause="too_large")
    if not data.strip():
        raise BadRecord("The record is empty.", cause="empty")
    try:
        parsed = json.loads(data, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise BadRecord("The record is nested too deeply.", cause="too_deep") from None
    except json.JSONDecodeError as error:
        text = error.doc.lstrip()
        unclosed = text.startswith("{") and text.count("{") > text.count("}")
        fault = "is cut off before its end" if unclosed else "is not valid JSON"
        raise BadRecord(
            f"The record {fault}: {error}.", cause="cut_off" if unclosed else "not_json"
        ) from None
    except UnicodeDecodeError as error:
        raise BadRecord(
            f"The record is not UTF-8 text: see byte {error.start + 1}.", cause="not_json"
        ) from None
    except ValueError:
        raise BadRecord("The record holds a number that is too long.") from None
    return record_from_json(parsed)


def record_from_json(parsed: object) -> Record:
    record = _object(parsed, "The record", "format", "game", "players", "hands")
    if type(record["format"]) is not int or record["format"] != FORMAT:
        raise BadRecord(
            f"The format is {quote(record['format'])}, and only {FORMAT} is known.",
            cause="unknown_format",
        )
    players = record["players"]
    game = find_game(record["game"], players)
    start = _start(record["start"], game, players) if "start" in record else None
    listed = _list(record["hands"], "'hands'")
    if len(listed) > MAX_HANDS:
        raise BadRecord(
            f"The record has {len(listed)} hands: the limit is {MAX_HANDS}.", cause="too_many_hands"
        )
    # The format checks decks before options, unless the options say which cards a deck has.
    options, hands = _options(record, game) if game.pack_varies else None, []
    for number, value in enumerate(listed, 1):
        opens_match = number == 1 and (start is None or start.hand == 1)
        try:
            hands.append(_hand(value, game, players, options))
            check_proof(hands[-1], game, opens_match=opens_match, options=options)
        except BadRecord as error:
            error.hand = number
            raise
    ending = _resignation(record["resignation"], players) if "resignation" in record else None
    last = (
        _whole(record["last_hand"], "'last_hand'", 1, _LARGEST_START)
        if "last_hand" in record
        else None
    )
    options = options or _options(record, game)
    return Record(game, players, options, tuple(hands), start, ending, last)


def check_proof(
    hand: HandRecord, game: Game, *, opens_match: bool, options: Options | None = None
) -> None:
    if hand.proof is None:
        return
    if commit(hand.proof.secret) != hand.proof.commitment:
        raise BadRecord("The proof's secret does not match its commitment.", cause="wrong_secret")
    if hand.proof.deck(game, options) != hand.deck:
        raise BadRecord(
            "The deck is not the one that the proof gives: a card was changed.",
            cause="changed_deck",
        )
    if opens_match and hand.proof.first_draw(game).first != hand.first:
        raise BadRecord(
            "'first' is not the seat that the proof draws. "
            "A record that begins later in a match says so with 'start'.",
            cause="wrong_first",
        )


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Readers of JSON disagree on a repeated key, so one proof could vouch for two decks."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise BadRecord(f"The record has the key {quote(key)} twice in one object.")
        found[key] = value
    return found


def _options(record: dict[str, Any], game: Game) -> Options:
    given = record.get("options", {})
    if not isinstance(given, dict):
        raise BadOptions("'options' must be a JSON object.")
    return game.options_type.parse(given, record["players"])


def _hand(value: object, game: Game, players: int, options: Options | None) -> HandRecord:
    given = _object(value, "A hand", "first", "deck", "moves")
    listed = _list(given["moves"], "'moves'")
    return HandRecord(
        first=_whole(given["first"], "'first'", 0, players - 1),
        deck=_deck(given["deck"], game, players, options),
        moves=tuple(_move(move, number, players) for number, move in enumerate(listed, 1)),
        proof=None if given.get("proof") is None else _proof(given["proof"], players),
        bot_moves=_bot_moves(given.get("bot_moves", []), len(listed)),
    )


def _deck(value: object, game: Game, players: int, options: Options | None) -> Cards:
    pack = game.pack(players, options)
    deck: list[str] = []
    for text in _list(value, "'deck'"):
        card = to_notation(text) if isinstance(text, str) else None
        if card is None or card not in pack:
            raise BadRecord(
                f"The deck holds {quote(text)}, which is not a card of this game.",
                cause="wrong_cards",
            )
        if card in deck:
            raise BadRecord(f"The deck holds {card} twice.", cause="wrong_cards")
        deck.append(card)
    if missing := [card for card in pack if card not in deck]:
        raise BadRecord(
            f"The deck has {len(deck)} of {len(pack)} cards: it lacks {missing[0]}.",
            cause="wrong_cards",
        )
    if game.is_misdeal(tuple(deck), players):
        raise BadRecord(
            "The deck is a misdeal, which would have been shuffled again.", cause="misdeal"
        )
    return tuple(deck)


def _move(value: object, number: int, players: int) -> tuple[int, str]:
    match value:
        case [seat, str(text)] if type(seat) is int and 0 <= seat < players:
            return seat, text
    raise BadRecord(
        f'A move is a seat from 0 to {players - 1} and a text, such as [0, "play AS"].', move=number
    )


def _bot_moves(value: object, moves_made: int) -> tuple[int, ...]:
    numbers = _list(value, "'bot_moves'")
    if not all(type(number) is int and number >= 1 for number in numbers):
        raise BadRecord("'bot_moves' lists the numbers of moves, counting from 1.")
    # People cut a hand's moves short to study a position, and leave this list as it was.
    return tuple(sorted({number for number in numbers if number <= moves_made}))


def _proof(value: object, players: int) -> Proof:
    given = _object(value, "A proof", "commitment", "secret", "seeds")
    seeds = _list(given["seeds"], "'seeds'")
    if len(seeds) != players:
        raise BadRecord("A proof has one seed for each seat.")
    return Proof(
        commitment=_hex(given["commitment"], SECRET_PATTERN, "commitment"),
        secret=_hex(given["secret"], SECRET_PATTERN, "secret"),
        seeds=tuple("" if seed == "" else _hex(seed, SEED_PATTERN, "seed") for seed in seeds),
    )


def _start(value: object, game: Game, players: int) -> Start:
    given = _object(value, "'start'", "hand", "score")
    score = _list(given["score"], "The starting score")
    if len(score) != side_count(players):
        raise BadRecord("The starting score has one number for each side.")
    least = -_LARGEST_START if game.has_negative_points else 0
    return Start(
        hand=_whole(given["hand"], "The starting hand", 1, _LARGEST_START),
        score=tuple(_whole(points, "A starting score", least, _LARGEST_START) for points in score),
    )


def _resignation(value: object, players: int) -> Resignation:
    given, last = _object(value, "'resignation'", "sides", "winner"), side_count(players) - 1
    listed = _list(given["sides"], "The resigning sides")
    sides = {_whole(side, "A resigning side", 0, last) for side in listed}
    winner = _whole(given["winner"], "The winner", 0, last)
    if not sides or winner in sides:
        raise BadRecord("A resignation lists at least one side, and another side wins.")
    return Resignation(tuple(sorted(sides)), winner)


def _object(value: object, what: str, *required: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _wrong_kind(f"{what} must be a JSON object", value)
    if missing := [key for key in required if key not in value]:
        raise BadRecord(f"{what} lacks '{missing[0]}'.")
    return value


def _list(value: object, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise _wrong_kind(f"{what} must be a list", value)
    return value


def _wrong_kind(demand: str, value: object) -> BadRecord:
    match value:
        case [[[*_], *_], *_]:
            return BadRecord(f"{demand}, not a list that is nested too deeply.", cause="too_deep")
    return BadRecord(f"{demand}, not {quote(value)}.")


def _whole(value: object, what: str, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise BadRecord(f"{what} must be a number from {least} to {most}, not {quote(value)}.")
    return value


def _hex(value: object, pattern: re.Pattern[str], what: str) -> str:
    if not isinstance(value, str) or not pattern.fullmatch(value.lower()):
        raise BadRecord(f"The proof's {what} is not hexadecimal of the right length.")
    return value.lower()
