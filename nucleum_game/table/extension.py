"""The hooks through which lessons, tips and the LAN overlay extend a table."""

from typing import Protocol

from pygame import FRect

from nucleum_game.ui.canvas import Canvas

STATUS_STRIP_HEIGHT = 17
"""The height of the status strip below each seat card."""


class SeatStatusProvider(Protocol):
    """The source of the status strips below the seat cards."""

    def draw_status_strip(self, canvas: Canvas, seat: int, rect: FRect) -> None:
        """Draw the strip of `seat` in `rect`, before its card is drawn."""


class TableExtension:
    """Base class of a table extension. Every hook is a no-op by default."""

    allows_pause = True
    """Whether the table stops its bots while a dialog or another scene covers it."""

    @property
    def seat_status(self) -> SeatStatusProvider | None:
        """The source of the seats' status strips, or None."""
        return None

    def update(self, dt: float) -> bool:
        """Advance by `dt` seconds after the match update; return whether a redraw is needed."""
        return False

    def refresh_translations(self) -> None:
        """Rebuild any cached text after a language change."""

    @property
    def requires_log(self) -> bool:
        """Whether the log must be expanded."""
        return False

    @property
    def requires_map(self) -> bool:
        """Whether cards that cover the map must be hidden."""
        return False

    def reserve_play_area(self, play_area: FRect, min_width: float) -> FRect:
        """Return the part of `play_area` left for the map, at least `min_width` wide.

        The default reserves nothing.
        """
        return play_area

    def reserve_panel_space(
        self, canvas: Canvas, log_rect: FRect, is_expanded: bool
    ) -> FRect | None:
        """Reserve part of `log_rect`. Return the rest, or None if the log no longer fits."""
        return log_rect

    def draw(self, canvas: Canvas) -> None:
        """Draw the extension on `canvas`, above the table's panels."""
