"""Nucleum's map view, with zoom, pan and overlay toggles."""

from functools import partial

from pygame import FRect, Vector2

from nucleum_game.games.nucleum.geometry import MapGeometry, get_geometry
from nucleum_game.games.nucleum.map import overlays, pieces, targets, tracks
from nucleum_game.games.nucleum.map.terrain import get_geography
from nucleum_game.games.nucleum.view_model import MapOverlay, NucleumViewModel
from nucleum_game.i18n import _
from nucleum_game.table.landscape.geography import Geography
from nucleum_game.table.map_patcher import PieceRegion
from nucleum_game.table.map_view import MapView
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.theme import BOLD, INK, LINE, PAPER, replace_alpha
from nucleum_game.ui.widgets import draw_button


class NucleumMapView(MapView):
    _view: NucleumViewModel

    def __init__(self, view: NucleumViewModel) -> None:
        # Solving a layout is slow, so none is requested before `_fit_board` has the aspect ratio.
        super().__init__(view, Vector2(view.state.map.size))

    @property
    def _geometry(self) -> MapGeometry:
        return get_geometry(self._view.state.map)

    def _get_geography(self) -> Geography:
        return get_geography(self._view.state.map, self._geometry.aspect_ratio)

    def _fit_board(self, aspect_ratio: float) -> FRect:
        self._size = get_geometry(self._view.state.map, aspect_ratio).size
        return FRect((0, 0), self._size)

    def _get_pieces_cache_key(self) -> object:
        view = self._view
        hidden_keys = view.animation_player.filter_hidden_keys(
            "site", "lit", "space", "line", "rails", "plant"
        )
        return (
            pieces.get_cache_key(view),
            hidden_keys,
            view.overlay and (view.overlay, view.displayed_seat),
        )

    def _list_piece_regions(self) -> list[PieceRegion]:
        # One piece can change an overlay anywhere on the map.
        return [] if self._view.overlay else pieces.list_regions(self._view, self._geometry)

    def _draw_targets(self, canvas: Canvas) -> None:
        overlays.draw_routes(canvas, self._view, self._geometry)
        targets.draw_targets(canvas, self._view, self._geometry)

    def _draw_pieces(self, canvas: Canvas) -> None:
        view, map_geometry = self._view, self._geometry
        if view.overlay:
            overlays.draw_group_backgrounds(canvas, view, map_geometry)
        tracks.draw_tracks(canvas, view, map_geometry)
        pieces.draw_pieces(canvas, view, map_geometry)
        if view.overlay:
            overlays.draw_group_labels(canvas, view, map_geometry)

    def _toggle_overlay(self, overlay: MapOverlay) -> None:
        self._view.overlay = None if self._view.overlay == overlay else overlay

    def draw_tool_buttons(self, canvas: Canvas, viewport: FRect, row: FRect) -> None:
        view, camera = self._view, self.camera
        cells = split_into_grid(row, 5, 1)
        toggles: tuple[tuple[MapOverlay, str, str, str, str], ...] = (
            (
                "networks",
                "network",
                "n",
                _("Networks (N)"),
                _("Where the player whose board is shown may build."),
            ),
            (
                "connected",
                "connected",
                "c",
                _("Connections (C)"),
                _(
                    "Where fuel and power can go, by anyone's finished lines. Gold groups have "
                    "a plant. Buildings still to be energized are ringed."
                ),
            ),
        )
        for cell, (overlay, icon, shortcut, title, help_text) in zip(cells, toggles, strict=False):
            draw_button(
                canvas,
                ("overlay", overlay),
                cell,
                on_click=partial(self._toggle_overlay, overlay),
                style="primary" if view.overlay == overlay else "normal",
                icon=icon,
                tooltip=Tooltip(title, [help_text]),
                shortcut=shortcut,
            )
        camera.draw_buttons(canvas, viewport, cells[2].union(cells[4]))
        if view.overlay:
            caption = overlays.format_caption(view)
            caption_size = canvas.measure_text(caption, 12, BOLD)
            caption_rect = FRect(0, row.y - 24, caption_size.x + 16, 19).move_to(right=row.right)
            canvas.draw_rect(caption_rect, replace_alpha(INK, 235), LINE, 10)
            canvas.draw_text(caption, caption_rect.center, 12, PAPER, BOLD, "center")
