"""Panel rectangles, in canvas units, for a window of any aspect ratio."""

from dataclasses import dataclass
from typing import override

from pygame import FRect

from nucleum_game.table.layout import (
    CONTROLS_HEIGHT,
    GAP,
    MARGIN,
    PROMPT_HEIGHT,
    SEAT_CARD_HEIGHT,
    TOOL_BUTTON_SIZE,
    TableLayout,
)

_RIGHT_WIDTH = 232
_CONVERSIONS_WIDTH = 204
_TOOLBAR_WIDTH = 6 * (TOOL_BUTTON_SIZE + 4)
_DOCK_HEIGHT = 150
_CONTRACTS_WIDTH, _TABBED_BOARD_WIDTH, _WHOLE_BOARD_WIDTH = 214, 404, 610
_MIN_WHOLE_BOARD_DOCK_WIDTH = 1270


@dataclass(frozen=True, slots=True)
class Layout(TableLayout):
    dock: FRect
    """The band of bottom panels, left of the log."""
    right: FRect
    """The market, contracts and milestones."""

    @classmethod
    def from_window(
        cls, window_rect: FRect, has_conversions: bool = True, track_width: float = 0
    ) -> Layout:
        """Return the layout for `window_rect`, reserving `track_width` beside the prompt and
        toolbar for the milestone track.
        """
        right_x = window_rect.w - MARGIN - _RIGHT_WIDTH
        top, bottom = MARGIN + SEAT_CARD_HEIGHT, window_rect.h - MARGIN
        dock = FRect(MARGIN, bottom - _DOCK_HEIGHT, right_x - GAP - MARGIN, _DOCK_HEIGHT)
        prompt_x = dock.x + (_CONVERSIONS_WIDTH + GAP) * has_conversions
        prompt_width = dock.right - track_width - _TOOLBAR_WIDTH - GAP - prompt_x
        prompt_x = max(prompt_x, dock.x + _CONVERSIONS_WIDTH + GAP)
        prompt = FRect(prompt_x, dock.y - 4 - PROMPT_HEIGHT, prompt_width, PROMPT_HEIGHT)
        controls = FRect(right_x, bottom - CONTROLS_HEIGHT, _RIGHT_WIDTH, CONTROLS_HEIGHT)
        log = FRect(right_x, dock.y, _RIGHT_WIDTH, controls.y - GAP - dock.y)
        return cls(
            window=window_rect,
            play_area=FRect(0, top, right_x, prompt.y - top),
            prompt=prompt,
            log=log,
            controls=controls,
            dock=dock,
            right=FRect(right_x, top + GAP, _RIGHT_WIDTH, log.y - top - 2 * GAP),
        )

    @property
    def conversions(self) -> FRect:
        return FRect(self.dock.x, self.prompt.y, _CONVERSIONS_WIDTH, self.prompt.h)

    @property
    @override
    def hint_button(self) -> FRect:
        rect = FRect(0, 0, TOOL_BUTTON_SIZE, TOOL_BUTTON_SIZE)
        return rect.move_to(
            midright=(self.prompt.right + GAP + _TOOLBAR_WIDTH, self.prompt.centery)
        )

    @property
    @override
    def map_buttons(self) -> FRect:
        left, hint_rect = self.prompt.right + GAP, self.hint_button
        return FRect(left, hint_rect.y, hint_rect.x - 8 - left, hint_rect.h)

    @property
    def player_board(self) -> FRect:
        return FRect(self.dock.topleft, (_get_board_width(self.dock), self.dock.h))

    @property
    def hand(self) -> FRect:
        """The rectangle that contains the decision card and, below it, the hand."""
        left = self.player_board.right + GAP
        return FRect(left, self.dock.y, self.held_contracts.x - GAP - left, self.dock.h)

    @property
    def held_contracts(self) -> FRect:
        return FRect(self.dock.right - _CONTRACTS_WIDTH, self.dock.y, _CONTRACTS_WIDTH, self.dock.h)


def _get_board_width(dock: FRect) -> float:
    return _WHOLE_BOARD_WIDTH if dock.w >= _MIN_WHOLE_BOARD_DOCK_WIDTH else _TABBED_BOARD_WIDTH
