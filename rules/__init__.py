"""Deterministic board game rules, with no rendering, sockets, clocks or implicit randomness."""

from rules.dealer import Dealer
from rules.game import (
    CHANCE,
    NOBODY,
    BadData,
    Data,
    Event,
    Game,
    IllegalMove,
    Move,
    State,
)
from rules.game_definition import GameDefinition, SoloOpponent
from rules.game_log import AppliedMove, GameLog, UndoBlockReason

__all__ = [
    "CHANCE",
    "NOBODY",
    "AppliedMove",
    "BadData",
    "Data",
    "Dealer",
    "Event",
    "Game",
    "GameDefinition",
    "GameLog",
    "IllegalMove",
    "Move",
    "SoloOpponent",
    "State",
    "UndoBlockReason",
]
