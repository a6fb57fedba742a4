"""Power Grid's `MapView`, which draws the terrain, cities and click targets."""

from pygame import FRect

from nucleum_game.games.powergrid.geometry import get_geometry
from nucleum_game.games.powergrid.map import cities, targets, terrain
from nucleum_game.games.powergrid.view_model import PowerGridViewModel
from nucleum_game.table.landscape.geography import Geography, RegionTint
from nucleum_game.table.map_view import MapView
from nucleum_game.ui.canvas import Canvas


class PowerGridMapView(MapView):
    _view: PowerGridViewModel

    def __init__(self, view: PowerGridViewModel) -> None:
        super().__init__(view, get_geometry(view.state).size)

    def _fit_board(self, aspect_ratio: float) -> FRect:
        self._size = get_geometry(self._view.state).size
        return super()._fit_board(aspect_ratio)

    def _get_geography(self) -> Geography:
        return terrain.get_geography(get_geometry(self._view.state))

    def _get_region_tints(self) -> tuple[RegionTint, ...]:
        state = self._view.state
        return terrain.get_region_tints(
            get_geometry(state), state.area.region_bits, cities.is_choosing_regions(state)
        )

    def _draw_pieces(self, canvas: Canvas) -> None:
        cities.draw_cities(canvas, self._view)

    def _get_pieces_cache_key(self) -> object:
        return cities.get_cache_key(self._view)

    def _get_targets_cache_key(self) -> object:
        """Return the hovered seat or region key, whose cities are outlined, or None."""
        hovered_key = self._view.context.scenes.pointer.hovered
        return hovered_key if hovered_key and hovered_key[0] in ("seat", "region") else None

    def _draw_targets(self, canvas: Canvas) -> None:
        targets.draw_targets(canvas, self._view)
