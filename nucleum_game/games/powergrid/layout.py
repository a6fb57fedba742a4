"""The panel rectangles, in canvas units, for any window size."""

from dataclasses import dataclass
from typing import ClassVar, override

from pygame import FRect
from pygame.math import clamp, invlerp

from nucleum_game.table.layout import (
    GAP,
    MARGIN,
    PROMPT_HEIGHT,
    SEAT_CARD_HEIGHT,
    TOOL_BUTTON_SIZE,
    TableLayout,
)

_RIGHT_WIDTH, _TRACK_WIDTH, _SEAT_CARD_HEIGHT = 300, 112, 70
_PLANT_MARKET_HEIGHT, _FUEL_MARKET_HEIGHT, _DECISION_HEIGHT = 152, 146, 262
_MIN_DOCKED_LOG_HEIGHT, _CORNER_LOG_SIZE = 84, (270, 52)
_UNDO_BUTTONS_WIDTH, _RESULTS_BUTTON_WIDTH = 82, 110
_MAX_TRACK_HEIGHT = 660
_GROWTH_HEIGHTS = (768, 900)
"""The range of window heights over which the right column's panels grow."""


@dataclass(frozen=True, slots=True)
class Layout(TableLayout):
    MIN_BOARD_WIDTH: ClassVar[float] = 840

    track: FRect
    """The city track, with the payouts and each seat's marker."""
    plants: FRect
    fuel: FRect
    decision: FRect
    """The largest extent of the decision panel, which is aligned to its bottom."""

    @classmethod
    def from_window(
        cls, window: FRect, status_strip_height: float = 0, is_over: bool = False
    ) -> Layout:
        """Return the layout for `window`.

        `status_strip_height` is reserved under the seat cards. `is_over` adds the results button.
        """
        right_x, bottom = window.right - MARGIN - _RIGHT_WIDTH, window.bottom - MARGIN
        top = MARGIN + _SEAT_CARD_HEIGHT + status_strip_height
        growth = clamp(invlerp(*_GROWTH_HEIGHTS, window.h), 0, 1)
        plants = FRect(
            right_x,
            MARGIN + SEAT_CARD_HEIGHT + GAP,
            _RIGHT_WIDTH,
            _PLANT_MARKET_HEIGHT + 36 * growth,
        )
        fuel = FRect(right_x, plants.bottom + GAP, _RIGHT_WIDTH, _FUEL_MARKET_HEIGHT + 20 * growth)
        decision = FRect(right_x, 0, _RIGHT_WIDTH, _DECISION_HEIGHT + 20 * growth).move_to(
            bottom=bottom
        )
        log = FRect(right_x, fuel.bottom + GAP, _RIGHT_WIDTH, decision.y - fuel.bottom - 2 * GAP)
        controls = FRect(0, 0, _UNDO_BUTTONS_WIDTH + _RESULTS_BUTTON_WIDTH * is_over, PROMPT_HEIGHT)
        controls.bottomright = right_x - GAP, bottom
        prompt_x, play_bottom = float(MARGIN), controls.y
        if log.h < _MIN_DOCKED_LOG_HEIGHT:
            log = FRect((0, 0), _CORNER_LOG_SIZE).move_to(bottomleft=(MARGIN, bottom))
            prompt_x, play_bottom = log.right + GAP, log.y
        track_height = min(_MAX_TRACK_HEIGHT, play_bottom - top - 3 * GAP - TOOL_BUTTON_SIZE)
        track = FRect(MARGIN, top + GAP, _TRACK_WIDTH, track_height)
        return cls(
            window=window,
            play_area=FRect(track.right, top, right_x - track.right, play_bottom - top),
            prompt=FRect(prompt_x, controls.y, controls.x - GAP - prompt_x, PROMPT_HEIGHT),
            log=log,
            controls=controls,
            track=track,
            plants=plants,
            fuel=fuel,
            decision=decision,
        )

    @property
    @override
    def map_buttons(self) -> FRect:
        return FRect(self.track.x, self.track.bottom + GAP, self.track.w, TOOL_BUTTON_SIZE)

    @property
    @override
    def seats(self) -> FRect:
        return super().seats.move_to(h=_SEAT_CARD_HEIGHT)
