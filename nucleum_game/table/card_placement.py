"""Placement of the temporary cards, such as tips and hints, that open over a table."""

from collections.abc import Sequence

from pygame import FRect

from nucleum_game.table.animation.player import MAP_VIEWPORT_KEY
from nucleum_game.table.layout import GAP, MARGIN, TOOL_BUTTON_SIZE
from nucleum_game.table.log_container import LOG_SUMMARY_KEY, LOG_ZONE
from nucleum_game.table.view_model import TableViewModel
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Hotspot


def _is_required(hotspot: Hotspot) -> bool:
    """Return whether `hotspot` is a legal choice, a text field or a button outside the log."""
    is_button = hotspot.on_click and hotspot.highlighted is None and hotspot.zone != LOG_ZONE
    return bool(hotspot.highlighted or hotspot.editor or is_button)


class CardPlacement:
    """The position of one card: in the log's column, or at a corner or edge of the play area.

    The card moves only if another position overlaps fewer avoided rectangles or, on a tie, fewer
    legal choices, text fields and buttons.
    """

    def __init__(self, view: TableViewModel, uses_log_column: bool = True) -> None:
        self._view, self._uses_log_column = view, uses_log_column
        self._candidate_index = 0

    def reset_position(self) -> None:
        self._candidate_index = 0

    def get_width(self, canvas: Canvas) -> float:
        return canvas.convert_to_unit_rect(self._view.element_rects[LOG_SUMMARY_KEY]).w

    def compute_rect(
        self,
        canvas: Canvas,
        height: float,
        avoided_rects: Sequence[FRect],
        avoids_choices: bool = True,
    ) -> FRect:
        """Select and return the rectangle for a card of `height` that overlaps the fewest
        `avoided_rects`.

        Ties are resolved by the fewest covered required hotspots if `avoids_choices`, then in
        favour of the current position.
        """
        log_rect, play_area = (
            canvas.convert_to_unit_rect(self._view.element_rects[key])
            for key in (LOG_SUMMARY_KEY, MAP_VIEWPORT_KEY)
        )
        bounds = play_area.inflate(-2 * MARGIN, -2 * GAP)
        card = FRect(log_rect.topleft, (log_rect.w, height))
        candidates = [
            card.move_to(bottomright=(bounds.right, bounds.bottom - TOOL_BUTTON_SIZE - GAP)),
            card.move_to(bottomleft=bounds.bottomleft),
            card.move_to(topright=bounds.topright),
            card.move_to(topleft=bounds.topleft),
            card.move_to(midbottom=bounds.midbottom),
            card.move_to(midtop=bounds.midtop),
        ]
        if self._uses_log_column:
            candidates[:0] = (
                card.move_to(bottom=log_rect.bottom).union(log_rect),
                card.move_to(bottom=log_rect.y - GAP),
            )
        candidates = [candidate.clamp(canvas.rect) for candidate in candidates]
        obstacles = [
            canvas.convert_to_unit_rect(hotspot.rect)
            for hotspot in canvas.hotspots
            if _is_required(hotspot)
        ]
        self._candidate_index = min(
            range(len(candidates)),
            key=lambda index: (
                len(candidates[index].collidelistall(avoided_rects)),
                len(candidates[index].collidelistall(obstacles)) if avoids_choices else 0,
                index != self._candidate_index,
            ),
        )
        return candidates[self._candidate_index]
