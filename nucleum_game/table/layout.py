"""The rectangles, in canvas units, that the tables of all games have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from pygame import FRect

GAP = 6
MARGIN = 8
"""The distance between a floating panel and the window's edge."""
SEAT_CARD_HEIGHT = 56
PROMPT_HEIGHT = 34
CONTROLS_HEIGHT = 46
TOOL_BUTTON_SIZE = 26
_STATUS_WIDTH = 300


@dataclass(frozen=True, slots=True)
class TableLayout(ABC):
    """Base class of a game's layout."""

    MIN_BOARD_WIDTH: ClassVar[float] = 780
    """The narrowest play area in which the board's labels fit."""

    window: FRect
    play_area: FRect
    """The area that no collapsed panel covers, into which the board is fitted."""
    prompt: FRect
    """The strip in which the prompt's pill is centred."""
    log: FRect
    """The log's summary, which expands upwards."""
    controls: FRect
    """Undo, redo and the main button."""

    @property
    def status(self) -> FRect:
        """The rectangle of the status block, which shows the round, the game's status and the
        header buttons.
        """
        left = self.window.right - MARGIN - _STATUS_WIDTH
        return FRect(left, MARGIN, _STATUS_WIDTH, SEAT_CARD_HEIGHT)

    @property
    def seats(self) -> FRect:
        """The row of seat cards."""
        return FRect(MARGIN, MARGIN, self.status.x - GAP - MARGIN, SEAT_CARD_HEIGHT)

    @property
    @abstractmethod
    def map_buttons(self) -> FRect:
        """The row of the zoom and overlay buttons."""

    @property
    def hint_button(self) -> FRect:
        corner = self.play_area.right - MARGIN, self.play_area.bottom - MARGIN
        return FRect(0, 0, TOOL_BUTTON_SIZE, TOOL_BUTTON_SIZE).move_to(bottomright=corner)

    @property
    def expanded_log(self) -> FRect:
        top = self.status.bottom + GAP
        return FRect(self.log.x, top, self.log.w, self.log.bottom - top)
