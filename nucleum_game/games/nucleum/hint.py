"""Nucleum's hint overlay, which previews the suggested moves on the table."""

from collections.abc import Sequence

from pygame import FRect

from nucleum_game.games.nucleum import sprites
from nucleum_game.games.nucleum.geometry import get_geometry
from nucleum_game.games.nucleum.text.hints import describe_moves
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import _
from nucleum_game.table import hint
from nucleum_game.table.animation.paths import Polyline, compute_screen_point
from nucleum_game.table.animation.player import BOARD_KEY
from nucleum_game.table.hint import HintPlan, HintStep
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import ElementKey
from nucleum_game.ui.theme import INK, WHITE, replace_alpha
from rules.nucleum import events, tasks
from rules.nucleum.advice import forecast, plans
from rules.nucleum.moves import Move

_PREVIEW_ALPHA = 190


class NucleumHintOverlay(hint.HintOverlay[Move]):
    _view: NucleumViewModel

    def describe_moves(self, moves: Sequence[Move]) -> HintPlan:
        return describe_moves(self._view.state, moves)

    def _get_disabled_reason(self) -> str | None:
        disabled_reason = super()._get_disabled_reason()
        if not disabled_reason and isinstance(self._view.state.tasks[-1], tasks.PickExperiment):
            return _("The expert will play any Experiment, so choose the one that you like.")
        return disabled_reason

    def _get_power_path(self, event: events.Energized) -> Polyline:
        """Return the cached plant-to-building polyline of `event`, computed in the state after all
        of the plan's moves.
        """

        def find_path() -> Polyline:
            state = forecast.simulate_moves(self._view.state, self.plan.moves if self.plan else ())
            plan = plans.EnergizePlan(event.plant, event.fuel)
            routes = plans.find_delivery_routes(state, event.seat, state.map.site[event.site], plan)
            return get_geometry(state.map).list_delivery_paths(routes, event.plant, event.site)[-1]

        return self._view.get_cached_value(("hint path", event), find_path)

    def _is_element_visible(self, canvas: Canvas, key: ElementKey) -> bool:
        # These keys keep a rectangle while the track is collapsed or the button is replaced.
        if key[0] in ("milestone", "recharge") and all(it.key != key for it in canvas.hotspots):
            return False
        return super()._is_element_visible(canvas, key)

    def _draw_preview(self, canvas: Canvas, step: HintStep, rect: FRect) -> None:
        view, state = self._view, self._view.state
        match step.event:
            case events.RailwayLaid(_seat, tile, space, turned):
                angle = get_geometry(state.map).spaces[space].angle
                canvas.draw_glow(rect.center, rect.w, replace_alpha(WHITE, 150))
                sprites.draw_space_outline(canvas, rect.inflate(7, 7), angle, None, WHITE, 2.5)
                sprites.draw_tile(
                    canvas, state.component_index, tile, rect, angle + 180 * turned, _PREVIEW_ALPHA
                )
            case events.Built(seat, piece_id, _site):
                piece = state.component_index.piece[piece_id]
                canvas.draw_glow(rect.center, rect.w, replace_alpha(WHITE, 150))
                sprites.draw_piece(
                    canvas,
                    piece,
                    rect,
                    view.get_seat_colour(seat),
                    alpha=_PREVIEW_ALPHA,
                )
                sprites.draw_site_outline(canvas, rect, None, WHITE, 2.5)
            case events.Energized(plant=plant) as event:
                plant_rect = canvas.convert_to_unit_rect(view.element_rects["plant", plant])
                board_rect = canvas.convert_to_unit_rect(view.element_rects[BOARD_KEY])
                points = [
                    compute_screen_point(get_geometry(state.map).size, board_rect, point)
                    for point in self._get_power_path(event).points
                ]
                canvas.draw_uncached_polyline(points, INK, 6)
                canvas.draw_uncached_polyline(points, WHITE, 3)
                for endpoint_rect in (plant_rect, rect):
                    canvas.draw_rect(endpoint_rect.inflate(3, 3), None, WHITE, 6, 2.5)
            case _:
                super()._draw_preview(canvas, step, rect)
