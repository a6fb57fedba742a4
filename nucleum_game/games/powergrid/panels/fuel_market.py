"""The fuel market panel: tokens by price, and the next resupply amounts."""

from functools import partial

from pygame import FRect

from nucleum_game.games.powergrid import interactions, tooltips
from nucleum_game.games.powergrid.view_model import PowerGridViewModel
from nucleum_game.i18n import _
from nucleum_game.table import interaction
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import (
    BOLD,
    BRASS,
    FAINT,
    INK,
    MUTED,
    PAPER,
    RAISED,
    TITLE,
    blend_colours,
)
from rules.powergrid import advice
from rules.powergrid.components import RESOURCES

_ICON_COLUMN_WIDTH, _RESUPPLY_COLUMN_WIDTH, _MAX_PRICE_LABELS = 24, 24, 12


def draw_fuel_market(canvas: Canvas, view: PowerGridViewModel, area: FRect) -> None:
    content_rect = area.inflate(0, 12).move(0, -2)
    canvas.draw_text(_("Fuel market"), (content_rect.x, content_rect.y + 12), 14, BRASS, TITLE)
    canvas.draw_text(
        _("resupply"), (content_rect.right, content_rect.y + 12), 12, MUTED, anchor="midright"
    )
    rows = split_into_grid(
        FRect(content_rect.x, content_rect.y + 23, content_rect.w, content_rect.h - 25),
        1,
        len(RESOURCES),
        2,
    )
    resupply_amounts = advice.next_resupply(view.state).due
    for fuel_index, (row, name) in enumerate(zip(rows, RESOURCES, strict=True)):
        increment = interactions.get_fuel_step_interaction(view, fuel_index)
        decrement = interactions.get_fuel_step_interaction(view, fuel_index, -1)
        get_tooltip = partial(tooltips.build_fuel_tooltip, view, fuel_index)
        interaction_state = interaction.register_element(
            canvas,
            view,
            ("fuel", name),
            row,
            increment,
            get_tooltip,
            on_right_click=decrement.on_click,
        )
        canvas.draw_rect(row, RAISED)
        canvas.draw_icon(name, (row.x + _ICON_COLUMN_WIDTH / 2 + 1, row.centery), 20)
        _draw_price_spaces(
            canvas,
            view,
            fuel_index,
            FRect(
                row.x + _ICON_COLUMN_WIDTH,
                row.y,
                row.w - _ICON_COLUMN_WIDTH - _RESUPPLY_COLUMN_WIDTH,
                row.h,
            ),
        )
        label_centre = row.right - _RESUPPLY_COLUMN_WIDTH / 2, row.centery
        canvas.draw_text(
            f"+{resupply_amounts[fuel_index]}", label_centre, 12, MUTED, anchor="center"
        )
        interaction.draw_outline(canvas, row, increment, interaction_state)


def _draw_price_spaces(
    canvas: Canvas, view: PowerGridViewModel, fuel_index: int, area: FRect
) -> None:
    state, name = view.state, RESOURCES[fuel_index]
    market = state.component_index.markets[fuel_index]
    slot_count = len(state.component_index.prices[fuel_index])
    first_stocked_slot = slot_count - state.stock[fuel_index]
    basket_slots = range(first_stocked_slot, first_stocked_slot + view.selection.basket[fuel_index])
    cells = split_into_grid(area.inflate(0, -4), len(market.prices), 1, 1)
    for index, (cell, price) in enumerate(zip(cells, market.prices, strict=True)):
        space_slots = range(index * market.per_space, (index + 1) * market.per_space)
        is_next = basket_slots.stop in space_slots
        canvas.draw_rect(cell, blend_colours(INK, BRASS, 0.3) if is_next else INK, radius=3)
        if is_next or len(cells) <= _MAX_PRICE_LABELS:
            text_colour = (
                PAPER if is_next else MUTED if space_slots.stop > first_stocked_slot else FAINT
            )
            canvas.draw_text(
                str(price), (cell.centerx, cell.bottom - 6), 12, text_colour, BOLD, "center"
            )
        slots_rect = FRect(cell.x + 1, cell.y + 1, cell.w - 2, cell.h - 13)
        for slot, slot_rect in zip(
            space_slots, split_into_grid(slots_rect, market.per_space, 1, 0), strict=True
        ):
            key = "token", name, slot
            view.element_rects[key] = canvas.convert_to_pixel_rect(slot_rect)
            if slot in basket_slots:
                canvas.draw_rect(slot_rect, view.get_seat_colour(view.viewer_seat), radius=2)
            if slot >= first_stocked_slot and key not in view.animation_player.hidden_keys:
                canvas.draw_icon(name, slot_rect.center, min(slot_rect.h, slot_rect.w * 1.3))
