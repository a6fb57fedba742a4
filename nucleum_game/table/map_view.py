"""The map viewport, cached in layers for smooth zooming and panning."""

from abc import ABC, abstractmethod

from pygame import FRect, Rect, Surface, Vector2, transform
from pygame.math import lerp

from nucleum_game.table.animation.player import BOARD_KEY, MAP_VIEWPORT_KEY
from nucleum_game.table.camera import Camera
from nucleum_game.table.landscape.geography import Geography, RegionTint
from nucleum_game.table.landscape.renderer import get_landscape
from nucleum_game.table.map_magnifier import MapMagnifier
from nucleum_game.table.map_patcher import MapPatcher, PieceRegion
from nucleum_game.table.map_snapshot import MapSnapshot, list_uncovered_rects
from nucleum_game.table.view_model import TableViewModel
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.cache import warm_caches
from nucleum_game.ui.canvas import Canvas, DrawCallback
from nucleum_game.ui.hotspots import Hotspot
from nucleum_game.ui.theme import INK
from nucleum_game.ui.tween import ease_out

_ZOOM_FRAME_COUNT = 9
"""Number of frames in which the map is scaled from one zoom level to another."""
_MAX_ZOOM_FRAME_COUNT = 40
"""Number of frames after which a transition ends even if the caches are not warm."""
_WARM_UP_STRIP_COUNT = 4
_WARM_UP_SECONDS = 0.007
"""The time per transition frame for cache misses, at one pixel per unit."""
_PAN_SETTLE_SECONDS = 0.1
"""Seconds without panning after which the pieces are redrawn."""
_MAX_PAN_DISTANCE = 80
"""The panning distance, in units, at which the pieces are redrawn to fill the exposed edge."""


class MapView(ABC):
    """Base class of a game's map, which draws landscape, pieces and targets in board units."""

    def __init__(self, view: TableViewModel, size: Vector2) -> None:
        self._view, self._size = view, size
        self.camera = Camera(size)
        self._magnifier = MapMagnifier(view)
        self._window_rect = self._play_area = FRect()
        self._snapshot: MapSnapshot | None = None
        """The last drawn landscape and pieces, which replace them while the camera moves."""
        self._patcher = MapPatcher()
        self._snapshot_key: object = None
        self._overview: MapSnapshot | None = None
        """The map at zoom level 0 and half resolution, which surrounds a shrunken `_snapshot`."""
        self._zoom_level = self._remaining_zoom_frames = 0
        self._cold_strip_count = 0
        """The number of strips of the new zoom level whose tiles and sprites are not cached."""
        self._zoom_start_rect = self._displayed_board_rect = Rect()
        self._zoom_hotspots: list[Hotspot] = []
        self._zoom_targets_key: object = None
        self._remaining_pan_seconds = 0.0

    @abstractmethod
    def _get_geography(self) -> Geography:
        """Return the features from which the landscape is generated. Called in every frame."""

    def _get_region_tints(self) -> tuple[RegionTint, ...]:
        return ()

    @abstractmethod
    def _draw_pieces(self, canvas: Canvas) -> None:
        """Draw the pieces on the terrain."""

    def _get_pieces_cache_key(self) -> object:
        """Return a value that changes whenever the pieces' appearance may change."""
        return self._view.cache_key

    def _list_piece_regions(self) -> list[PieceRegion]:
        """Return the regions used to detect piece changes.

        The default, an empty list, disables partial redraws.
        """
        return []

    @abstractmethod
    def _draw_targets(self, canvas: Canvas) -> None:
        """Register the map's hotspots, and draw their hover effects."""

    def _get_targets_cache_key(self) -> object:
        """Return an additional cache key for the targets layer, or None.

        The layer already depends on `view.cache_key` and the hover state of its hotspots.
        """
        return None

    def draw_tool_buttons(self, canvas: Canvas, viewport: FRect, row: FRect) -> None:
        """Draw the map's buttons in `row`, in window units. The default is the zoom buttons."""
        self.camera.draw_buttons(canvas, viewport, row)

    def _fit_board(self, aspect_ratio: float) -> FRect:
        """Return the bounds, in board units, to display in a play area of `aspect_ratio` (width /
        height).

        This is called first in each frame, so an override may update the game's geometry and
        `_size`. `_size` is the size of the `BOARD_KEY` rectangle, which starts at the board's
        origin.
        """
        return FRect((0, 0), self._size)

    def update(self, dt: float) -> bool:
        """Advance the camera by `dt` seconds, and return whether a redraw is needed."""
        was_moving = bool(self._remaining_zoom_frames or self._remaining_pan_seconds)
        self._remaining_zoom_frames = max(0, self._remaining_zoom_frames - 1)
        elapsed_frames = _MAX_ZOOM_FRAME_COUNT - self._remaining_zoom_frames
        if elapsed_frames >= _ZOOM_FRAME_COUNT and not self._cold_strip_count:
            self._remaining_zoom_frames = 0
        self._remaining_pan_seconds = max(0, self._remaining_pan_seconds - dt)
        return self._magnifier.update(dt) or was_moving

    def close(self) -> None:
        """Free the window-sized surfaces, so that the next table can reuse their memory."""
        self._snapshot = self._overview = None
        self._magnifier.close()

    def skip_camera_moves(self) -> bool:
        """End any zoom transition, pan or focus, and return whether there was one."""
        was_moving = bool(self._remaining_zoom_frames or self._remaining_pan_seconds)
        self._remaining_zoom_frames, self._remaining_pan_seconds = 0, 0
        return self._view.animator.camera_focus.reset_view() or was_moving

    def draw(self, canvas: Canvas, window_rect: FRect, play_area: FRect) -> None:
        """Draw the landscape over `window_rect`, with the board fitted into `play_area`."""
        view, camera = self._view, self.camera
        self._window_rect, self._play_area = window_rect, play_area
        camera.board_bounds = self._fit_board(play_area.w / play_area.h)
        area, play_pixels = map(canvas.convert_to_pixel_rect, (window_rect, play_area))
        view.element_rects[MAP_VIEWPORT_KEY] = play_pixels
        zoom = camera.compute_zoom(play_area)
        board_rect = canvas.convert_to_pixel_rect(((0, 0), self._size * zoom)).move_to(
            topleft=[round(x) for x in canvas.convert_to_pixels(camera.compute_offset(play_area))]
        )
        pieces_key = (
            (area, canvas.scale, zoom),
            self._get_geography(),
            self._get_region_tints(),
            self._get_pieces_cache_key(),
        )
        self._track_camera(board_rect, pieces_key, _MAX_PAN_DISTANCE * canvas.scale)
        cache_key = (
            (pieces_key, board_rect, play_pixels),
            (view.cache_key, self._get_targets_cache_key()),
            (self._remaining_zoom_frames, bool(self._remaining_pan_seconds)),
        )

        def patch_scenery(board_canvas: Canvas) -> None:
            self._patcher.draw_scenery(
                board_canvas,
                self._snapshot.surface if self._snapshot else None,
                (pieces_key[:-1], board_rect),
                self._list_piece_regions(),
                self._draw_landscape,
                self._draw_pieces,
            )

        def draw_changed_scenery(_canvas: Canvas) -> None:
            self._draw_in_board_units(canvas, patch_scenery, window_rect)

        def draw_pieces_and_targets(_canvas: Canvas) -> None:
            if self._snapshot and self._remaining_zoom_frames:
                self._register_zoom_targets(canvas, cache_key[:-1])
                self._draw_zoom_transition(canvas, self._snapshot, board_rect)
                return
            if self._snapshot and self._remaining_pan_seconds:
                self._draw_panned_snapshot(canvas, self._snapshot, board_rect)
            elif surface := canvas.draw_layer(
                "map_pieces", (pieces_key, board_rect), window_rect, draw_changed_scenery
            ):
                self._snapshot = MapSnapshot(surface, area, board_rect)
                self._snapshot_key = pieces_key
            self._displayed_board_rect = board_rect
            self._draw_in_board_units(canvas, self._draw_targets, play_area)

        def draw_map() -> Surface | None:
            view.element_rects[BOARD_KEY] = board_rect.copy()
            return canvas.draw_layer("map", cache_key, window_rect, draw_pieces_and_targets)

        with canvas.assign_zone("map"):
            camera.register_hotspot(canvas, play_area)
            self._magnifier.draw(canvas, area, play_pixels, cache_key, draw_map)

    def _track_camera(self, board_rect: Rect, pieces_key: object, max_pan_pixels: float) -> None:
        """Start a zoom transition or a pan if the camera has moved the board to `board_rect`."""
        if not (snapshot := self._snapshot):
            return
        if self.camera.zoom_level != self._zoom_level:
            if not (self._zoom_level or self._remaining_zoom_frames):
                small_surface = transform.scale_by(snapshot.surface, 0.5)
                self._overview = MapSnapshot(small_surface, snapshot.area, snapshot.board_rect)
            self._zoom_level = self.camera.zoom_level
            self._zoom_start_rect = self._displayed_board_rect
            self._remaining_zoom_frames = _MAX_ZOOM_FRAME_COUNT
            self._cold_strip_count, self._zoom_targets_key = _WARM_UP_STRIP_COUNT, None
        pan_distance = Vector2(board_rect.topleft).distance_to(snapshot.board_rect.topleft)
        if pieces_key != self._snapshot_key or pan_distance > max_pan_pixels:
            self._remaining_pan_seconds = 0
        elif board_rect != self._displayed_board_rect:
            self._remaining_pan_seconds = _PAN_SETTLE_SECONDS

    def _draw_in_board_units(
        self, canvas: Canvas, draw_content: DrawCallback, clip_rect: FRect
    ) -> None:
        camera, play_area = self.camera, self._play_area
        with canvas.open_viewport(
            clip_rect, camera.compute_offset(play_area), camera.compute_zoom(play_area)
        ) as board_canvas:
            draw_content(board_canvas)

    def _draw_landscape(self, canvas: Canvas) -> None:
        get_landscape(self._get_geography()).draw(canvas, self._get_region_tints())

    def _draw_scenery(self, canvas: Canvas) -> None:
        """Draw the landscape and the pieces on the window's `canvas`."""
        for draw_content in (self._draw_landscape, self._draw_pieces):
            self._draw_in_board_units(canvas, draw_content, self._window_rect)

    def _draw_panned_snapshot(
        self, canvas: Canvas, snapshot: MapSnapshot, board_rect: Rect
    ) -> None:
        """Draw `snapshot` aligned with `board_rect`, and fill the uncovered areas with the
        landscape only.
        """
        extent = Rect(snapshot.compute_extent(board_rect))
        canvas.surface.blit(snapshot.surface, extent)
        for rect in list_uncovered_rects(snapshot.area, extent):
            self._draw_in_board_units(
                canvas, self._draw_landscape, canvas.convert_to_unit_rect(rect)
            )

    def _register_zoom_targets(self, canvas: Canvas, cache_key: object) -> None:
        """Register the hotspots of the new zoom level, reusing them while `cache_key` is equal."""
        if cache_key == self._zoom_targets_key:
            canvas.hotspots += self._zoom_hotspots
            return
        first_index = len(canvas.hotspots)
        self._draw_in_board_units(canvas, self._draw_targets, self._play_area)
        self._zoom_targets_key, self._zoom_hotspots = cache_key, canvas.hotspots[first_index:]

    def _draw_zoom_transition(
        self, canvas: Canvas, snapshot: MapSnapshot, board_rect: Rect
    ) -> None:
        """Draw one frame of a zoom transition by scaling `snapshot` towards `board_rect`.

        After the first `_ZOOM_FRAME_COUNT // 2` frames, one strip of the new view is drawn first to
        warm the caches, and then overdrawn.
        """
        frame_number = _MAX_ZOOM_FRAME_COUNT - self._remaining_zoom_frames + 1
        if frame_number > _ZOOM_FRAME_COUNT // 2 and self._cold_strip_count:
            strips = split_into_grid(self._window_rect, _WARM_UP_STRIP_COUNT, 1, 0)
            with canvas.clip_to_rect(strips[-self._cold_strip_count]):
                if warm_caches(lambda: self._draw_scenery(canvas), _WARM_UP_SECONDS * canvas.scale):
                    self._cold_strip_count -= 1
        is_instant = self._view.context.settings.current.reduced_motion
        progress = 1 if is_instant else ease_out(min(1, frame_number / _ZOOM_FRAME_COUNT))
        self._displayed_board_rect = displayed_rect = Rect(
            [lerp(a, b, progress) for a, b in zip(self._zoom_start_rect, board_rect, strict=True)]
        )
        area = canvas.convert_to_pixel_rect(self._window_rect)
        for rect in list_uncovered_rects(area, Rect(snapshot.compute_extent(displayed_rect))):
            canvas.surface.fill(INK, rect)
            if self._overview:
                self._overview.draw(canvas.surface, rect, displayed_rect)
        snapshot.draw(canvas.surface, area, displayed_rect)
