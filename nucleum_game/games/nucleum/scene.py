"""Nucleum's table scene, which draws the panels and the dragged element."""

from pygame import Event, FRect, Vector2

from nucleum_game.context import AppContext
from nucleum_game.games.nucleum import interactions, overview, sprites, tooltips
from nucleum_game.games.nucleum.ambient import NucleumAmbientAnimation
from nucleum_game.games.nucleum.animation import effects
from nucleum_game.games.nucleum.hint import NucleumHintOverlay
from nucleum_game.games.nucleum.layout import Layout
from nucleum_game.games.nucleum.map import targets
from nucleum_game.games.nucleum.map.view import NucleumMapView
from nucleum_game.games.nucleum.panels import (
    dock,
    end_conditions,
    milestones,
    prompt_bar,
    seats,
    side_board,
)
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.match.match import Match
from nucleum_game.table.delegate import ScoreRow, TableDelegate
from nucleum_game.table.overview import OverviewPage
from nucleum_game.table.scene import TableScene
from nucleum_game.ui import keys
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.text import Content
from rules.nucleum import scoring


class NucleumScene(TableScene):
    view: NucleumViewModel

    def __init__(self, context: AppContext, match: Match, delegate: TableDelegate) -> None:
        view = NucleumViewModel(context, match)
        self._lagged_pointer_position = Vector2()
        """The smoothed pointer position. Its distance from the pointer tilts a dragged tile."""
        super().__init__(
            view,
            delegate,
            NucleumHintOverlay(view),
            NucleumMapView(view),
            NucleumAmbientAnimation(view),
        )

    def update(self, dt: float) -> bool:
        pointer = self.context.scenes.pointer
        self._lagged_pointer_position = self._lagged_pointer_position.lerp(
            pointer.position, min(1, 12 * dt)
        )
        return super().update(dt) | bool(pointer.dragging)

    def _get_animation_speed(self) -> float:
        settings = self.context.settings.current
        return settings.baron_speed if self.view.is_narrating else settings.animation_speed

    def handle_key(self, event: Event) -> bool:
        hovered_preview = targets.get_hovered_preview(self.view)
        if keys.format_chord(event) == "r" and hovered_preview:
            interactions.rotate_tile(self.view, hovered_preview[0])
            return True
        return super().handle_key(event)

    def list_score_rows(self) -> list[ScoreRow]:
        state = self.view.state
        rows_by_seat = [
            tooltips.list_score_rows(scoring.compute_score(state, player))
            for player in state.players
        ]
        return [
            (row[0][0], row[0][1], [points for *_label_and_icon, points in row])
            for row in zip(*rows_by_seat, strict=True)
        ]

    def _draw_panels(self, canvas: Canvas) -> None:
        view = self.view
        track_width = milestones.TRACK_WIDTH if milestones.is_track_required(view) else 0
        layout = Layout.from_window(canvas.rect, self.match.shows_prompt, track_width)
        self._draw_map(canvas, layout)
        seats.draw_seats(canvas, view, layout.seats, self._seat_status)
        dock.draw_dock(canvas, view, layout)

        if self.match.shows_prompt:
            seats.draw_conversions(canvas, view, layout.conversions)
        prompt_bar.draw_prompt_bar(canvas, view, layout, self.show_results)
        side_board.draw_side_board(canvas, view, layout.right, self._is_redraw_deferred)
        self._draw_shared_panels(canvas, layout)

    def _format_status(self) -> Content:
        return end_conditions.format_status(self.view)

    def _draw_status(self, canvas: Canvas, area: FRect) -> None:
        end_conditions.draw_conditions(canvas, self.view, area)

    def list_overview_pages(self) -> list[OverviewPage]:
        return overview.list_pages(self.view)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self._draw_dragged_element(canvas)

    def _draw_dragged_element(self, canvas: Canvas) -> None:
        """Draw the dragged element at the pointer, and store its rectangle in `element_rects`.

        A dragged tile is not drawn while a railway preview is shown.
        """
        view, pointer = self.view, self.context.scenes.pointer
        selection, component_index = view.selection, view.state.component_index
        view.element_rects.pop(("dragged",), None)
        if not pointer.dragging:
            return
        view.element_rects["dragged",] = canvas.convert_to_pixel_rect(
            FRect((0, 0), sprites.TILE_SIZE * 0.7).move_to(center=pointer.position)
        )
        if selection.tile and not targets.get_hovered_preview(view):
            tilt_angle = max(
                -24, min(24, (pointer.position.x - self._lagged_pointer_position.x) * 0.4)
            )
            effects.draw_lifted_tile(
                canvas, component_index, selection.tile, pointer.position, tilt_angle, 1.1, 1
            )
        elif selection.piece:
            rect = FRect(0, 0, 30, 30).move_to(bottomright=pointer.position)
            sprites.draw_piece(
                canvas,
                component_index.piece[selection.piece],
                rect,
                view.get_seat_colour(view.viewer_seat),
            )
        elif selection.contract:
            sprites.draw_contract_back(
                canvas,
                component_index,
                selection.contract,
                FRect(0, 0, 70, 28).move_to(center=pointer.position),
                230,
            )
