"""The registry of each game's bots. A package is imported when its first bot decides."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Final, Protocol

from rules import Move, State
lazy from nucleum_game.bots import nucleum, powergrid


class BotPackage[S: State = Any, Level = Any](Protocol):
    """The interface of one game's bots, such as `nucleum_game.bots.nucleum`."""

    @property
    def LEVELS(self) -> Mapping[str, Level]:
        """The search parameters of "easy", "normal" and "expert"."""

    def choose_moves(
        self, state: S, rng: Random, level: Level, time_limit: float | None
    ) -> Sequence[Move]:
        """Return consecutive moves of the deciding seat. `time_limit` is in seconds per turn."""

    def evaluate_position(self, state: S, seat: int) -> float:
        """Return the estimated value of `state` for `seat`."""


_LOADERS: Final[Mapping[str, Callable[[], BotPackage]]] = {
    "nucleum": lambda: nucleum,
    "powergrid": lambda: powergrid,
}


def load_bot_package(game_name: str) -> BotPackage:
    """Return the bots of `game_name`, importing them on first use."""
    return _LOADERS[game_name]()
