"""Power Grid's table scene."""

from functools import partial

from pygame import FRect

from nucleum_game.context import AppContext
from nucleum_game.games.powergrid import overview
from nucleum_game.games.powergrid.ambient import PowerGridAmbientAnimation
from nucleum_game.games.powergrid.hint import PowerGridHintOverlay
from nucleum_game.games.powergrid.layout import Layout
from nucleum_game.games.powergrid.map.view import PowerGridMapView
from nucleum_game.games.powergrid.panels import (
    city_track,
    decision,
    fuel_market,
    plant_market,
    seats,
    status,
)
from nucleum_game.games.powergrid.prompts import format_prompt
from nucleum_game.games.powergrid.view_model import PowerGridViewModel
from nucleum_game.i18n import _
from nucleum_game.match import Match
from nucleum_game.table.delegate import ScoreRow, TableDelegate
from nucleum_game.table.extension import STATUS_STRIP_HEIGHT
from nucleum_game.table.floating_panel import SHADOW_MARGIN, draw_floating_panel
from nucleum_game.table.overview import OverviewPage
from nucleum_game.table.prompt_bar import draw_controls, draw_prompt
from nucleum_game.table.scene import TableScene
from nucleum_game.ui.canvas import Canvas


class PowerGridScene(TableScene):
    view: PowerGridViewModel

    def __init__(self, context: AppContext, match: Match, delegate: TableDelegate) -> None:
        view = PowerGridViewModel(context, match)
        self._seat_card_row = seats.SeatCardRow(view)
        super().__init__(
            view,
            delegate,
            PowerGridHintOverlay(view),
            PowerGridMapView(view),
            PowerGridAmbientAnimation(view),
        )

    def list_score_rows(self) -> list[ScoreRow]:
        return [(_("Cities powered"), "power", self.view.state.scores())]

    def list_overview_pages(self) -> list[OverviewPage]:
        return overview.list_pages(self.view)

    def update(self, dt: float) -> bool:
        return super().update(dt) | self._seat_card_row.update(dt)

    def _draw_status(self, canvas: Canvas, area: FRect) -> None:
        status.draw_status_row(canvas, self.view, area)

    def _draw_panels(self, canvas: Canvas) -> None:
        view, animation_player = self.view, self.view.animation_player
        strip_height = STATUS_STRIP_HEIGHT if self._seat_status else 0
        layout = Layout.from_window(canvas.rect, strip_height, view.is_over)
        self._draw_map(canvas, layout)
        self._seat_card_row.draw(canvas, layout.seats, self._seat_status)
        panels = (
            (
                "track",
                city_track.draw_city_track,
                layout.track,
                city_track.list_displayed_city_counts(view),
            ),
            (
                "plants",
                plant_market.draw_plant_market,
                layout.plants,
                animation_player.filter_hidden_keys("plant"),
            ),
            (
                "fuel",
                fuel_market.draw_fuel_market,
                layout.fuel,
                animation_player.filter_hidden_keys("token"),
            ),
        )
        for name, draw_content, rect, animation_key in panels:
            draw_floating_panel(
                canvas,
                name,
                rect,
                partial(draw_content, canvas, view),
                (view.cache_key, animation_key),
                # Autofocus reads the markets' hotspots in the frame after a move.
                deferred=self._is_redraw_deferred and name == "track",
            )
        canvas.draw_transparent_layer(
            "desk",
            (view.cache_key, animation_player.list_pending_deltas(view.viewer_seat, "money")),
            layout.decision.inflate(2 * SHADOW_MARGIN, 2 * SHADOW_MARGIN),
            lambda _canvas: decision.draw_decision_panel(canvas, view, layout.decision),
        )
        cancel_label = _("Cancel") if view.can_cancel else ""
        draw_prompt(canvas, view, layout.prompt, partial(format_prompt, view), cancel_label)
        draw_controls(canvas, view, layout.controls, self.show_results)
        self._draw_shared_panels(canvas, layout)
