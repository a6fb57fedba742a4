"""Power Grid's overview page, which compares all players."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from nucleum_game.games.powergrid import sprites, tooltips
from nucleum_game.games.powergrid.text import phrases
from nucleum_game.games.powergrid.view_model import PowerGridViewModel
from nucleum_game.i18n import _
from nucleum_game.table import overview
from nucleum_game.table.overview import OverviewPage, OverviewRow
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.text import Content, Span
from nucleum_game.ui.theme import MUTED
from rules.powergrid import advice, storage

_MAX_CARD_WIDTH, _FUEL_SLOTS_HEIGHT = 92, 18


def list_pages(view: PowerGridViewModel) -> list[OverviewPage]:
    return [OverviewPage(_("Players"), partial(_draw_players_page, view))]


def _draw_players_page(view: PowerGridViewModel, canvas: Canvas, area: FRect) -> None:
    state, seats = view.state, range(len(view.state.players))

    def create_race_row(
        label: str, get_value: Callable[[int], int], target: int | None = None
    ) -> OverviewRow:
        return overview.create_race_row(
            view, label, {seat: get_value(seat) for seat in seats}, target
        )

    def get_city_count(seat: int) -> int:
        return state.players[seat].city_count

    def compute_fuelled_output(seat: int) -> int:
        return storage.compute_output(state.players[seat].plants, advice.strongest(state, seat))

    rows = [
        overview.create_text_row(_("Elektro"), partial(_format_money, view)),
        OverviewRow(_("Plants and fuel"), partial(_draw_plants, view), 180),
        create_race_row(_("Plants can power"), partial(advice.capacity, state)),
        create_race_row(_("Fuel in store can power"), compute_fuelled_output),
    ]
    if state.step == 1:
        rows.append(
            create_race_row(_("Cities for Step 2"), get_city_count, state.terms.step2_cities)
        )
    rows.append(create_race_row(_("Cities for the end"), get_city_count, state.terms.end_cities))
    if state.round and not state.is_over:
        next_order = advice.next_order(state)
        rows += [
            overview.create_text_row(
                _("Place in the order"), lambda seat: str(state.order.index(seat) + 1)
            ),
            overview.create_text_row(
                _("Next round, as things stand"), lambda seat: str(next_order.index(seat) + 1)
            ),
        ]
    overview.draw_seat_table(canvas, view, area, rows, 200)


def _format_money(view: PowerGridViewModel, seat: int) -> Content:
    if view.is_money_visible(seat):
        return phrases.format_money(view.state.players[seat].money)
    return [Span(_("kept secret"), MUTED)]


def _draw_plants(view: PowerGridViewModel, canvas: Canvas, seat: int, rect: FRect) -> None:
    plants, fuel_by_plant = view.state.players[seat].plants, advice.spread(view.state, seat)
    column_count = max(2, (len(plants) + 1) // 2, int(rect.w // _MAX_CARD_WIDTH))
    for plant, cell in zip(plants, split_into_grid(rect, column_count, 2, 6), strict=False):
        width = min(cell.w, cell.h - _FUEL_SLOTS_HEIGHT)
        card_rect = FRect(cell.x, cell.y, width, width)
        tooltip = partial(tooltips.build_plant_tooltip, view, plant, seat)
        canvas.add_hotspot(("owned", plant.number), card_rect, tooltip=tooltip)
        sprites.draw_plant_card(canvas, plant, card_rect)
        slots_rect = FRect(cell.x, card_rect.bottom + 2, width, _FUEL_SLOTS_HEIGHT - 2)
        sprites.draw_fuel_slots(canvas, plant, slots_rect, fuel_by_plant[plant.number])
