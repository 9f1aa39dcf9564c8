"""What is stored. Only `games.services` writes it."""

from games.models.chat import ChatLine
from games.models.clock import Heartbeat
from games.models.deals import SharedDeals
from games.models.hands import Hand, Move, Participant
from games.models.history import CareerSummary, OpenedRecord
from games.models.presence import Connection, Worker
from games.models.quick import QuickPlay
from games.models.receipts import Receipt
from games.models.requests import JoinRequest
from games.models.results import Result, ResultPlayer
from games.models.stats import Total
from games.models.tables import Seat, Table
from games.models.venues import Venue

__all__ = [
    "CareerSummary",
    "ChatLine",
    "Connection",
    "Hand",
    "Heartbeat",
    "JoinRequest",
    "Move",
    "OpenedRecord",
    "Participant",
    "QuickPlay",
    "Receipt",
    "Result",
    "ResultPlayer",
    "Seat",
    "SharedDeals",
    "Table",
    "Total",
    "Venue",
    "Worker",
]
