"""The per-game tutorial interface, implemented in each game's `tutorial/adapter.py`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from nucleum_game.table.view_model import TableViewModel
from nucleum_game.ui.hotspots import ElementKey
from rules import Data, Move, State


class HighlightTarget(NamedTuple):
    """The name of an element to click (see `format_key`), and a translated instruction."""

    name: str
    instruction: str


def format_key(key: ElementKey) -> str:
    """Return the name of `key` in lesson files: `("hand", 0, "T02")` is "hand 0 T02"."""
    return " ".join(map(str, key))


def create_target(instruction: str, *key: object) -> HighlightTarget:
    """Return a highlight target for the hotspot `key`, with `instruction`."""
    return HighlightTarget(format_key(key), instruction)


class TutorialAdapter[M: Move = Any](ABC):
    """Base class of a game's tutorial adapter, bound to one table."""

    def __init__(self, view: TableViewModel) -> None:
        self.view = view

    @staticmethod
    @abstractmethod
    def build_position(description: Data, rivals: Sequence[str]) -> tuple[State, Data]:
        """Return a lesson's initial state, and the options of a game that could reach it.

        Raises `BadData` if `description` is invalid.
        """

    @abstractmethod
    def find_next_target(self, moves: Sequence[M]) -> HighlightTarget:
        """Return the next element to click to play `moves`, given the current selection.

        `moves` must be legal.
        """

    @abstractmethod
    def find_reveal_target(self, name: str) -> HighlightTarget | None:
        """Return the element that reveals `name` if its panel is hidden, or else None."""

    @abstractmethod
    def reset_panels(self, names: Sequence[str]) -> None:
        """Reset the tabs and overlays to their defaults, then show the elements in `names`."""

    def list_tip_topics(self) -> Iterable[str]:
        """Return the tip topics of the pending local decision."""
        return ()
