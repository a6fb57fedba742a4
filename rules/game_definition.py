"""The protocol through which the application sets up a game."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from rules.component_sets import ComponentSetLoader
from rules.game import Game, State


@dataclass(frozen=True, slots=True)
class SoloOpponent:
    """An automated opponent whose moves the rules make, so its seat is never the decider.

    A solo game has one player in the first seat, and opponents of one kind in all the others.
    """

    count_option: str
    """The keyword argument of `new_game` that gives the number of these opponents."""
    names: tuple[str, ...]
    """The default name of each such seat. Their number is the maximum in one game."""
    wrong_game_message: str
    """The error for a seat in another game, with the fields `game` and `kinds`."""
    wrong_seats_message: str
    """The error for seats that do not form a solo game."""
    lan_message: str
    """The error for a seat in `nucleum host`."""


class GameDefinition[S: State = Any](Game, Protocol):
    """A `Game` with the metadata that the application needs for its setup."""

    @property
    def TITLE(self) -> str:
        """The display name."""

    @property
    def UNIT(self) -> str:
        """The unit of the scores, as printed on the command line."""

    @property
    def SEATS(self) -> range:
        """The supported seat counts."""

    @property
    def OPPONENTS(self) -> Mapping[str, SoloOpponent]:
        """The game's solo opponents, by seat kind."""

    @property
    def KIT(self) -> ComponentSetLoader:
        """The loader that exports, parses and validates the game's component sets."""

    def find_violations(self, state: S) -> Iterator[str]:
        """Yield a description of each invariant that `state` violates."""
