"""The side board's floating panels: the tile market with the contracts, and the milestones."""

from functools import partial
from math import ceil
from typing import NamedTuple

from pygame import FRect

from nucleum_game.games.nucleum import interactions, sprites, tooltips
from nucleum_game.games.nucleum.panels import contracts, milestones
from nucleum_game.games.nucleum.panels.headings import HEADING_HEIGHT, draw_heading
from nucleum_game.games.nucleum.text import quote_text
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import _
from nucleum_game.table import interaction as elements
from nucleum_game.table.floating_panel import draw_floating_panel
from nucleum_game.table.layout import GAP
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.rich_text import format_rich_text
from nucleum_game.ui.theme import BOLD, BRASS, ELECTRIC, INK, LINE, MUTED, blend_colours
from rules.nucleum import decks

_COIN_RADIUS = 9.5


class _SectionSizes(NamedTuple):
    """Section sizes for a column at least `min_height` tall.

    The contracts fill the remaining height.
    """

    min_height: float
    market_column_count: int
    market_row_height: float
    milestones_height: float


_SECTION_SIZES = (
    _SectionSizes(640, 2, 48, 214),
    _SectionSizes(570, 2, 44, 156),
    _SectionSizes(525, 2, 43, 152),
    _SectionSizes(470, 2, 43, 100),
    _SectionSizes(0, 3, 35, 100),
)


def draw_side_board(
    canvas: Canvas, view: NucleumViewModel, column_rect: FRect, deferred: bool
) -> None:
    """Draw the offers and milestones panels in `column_rect`.

    If `deferred`, reuse their cached images where possible.
    """
    sizes = next(sizes for sizes in _SECTION_SIZES if column_rect.h >= sizes.min_height)
    offers_rect = FRect(column_rect.topleft, (column_rect.w, column_rect.h - GAP))
    offers_rect.h -= sizes.milestones_height
    draw_floating_panel(
        canvas,
        "side",
        offers_rect,
        partial(_draw_offers, canvas, view, sizes),
        (view.cache_key, view.animation_player.filter_hidden_keys("market", "offer")),
        deferred=deferred,
    )
    milestones_rect = FRect(0, 0, column_rect.w, sizes.milestones_height)
    milestones_rect.bottomleft = column_rect.bottomleft
    milestones.draw_panel(canvas, view, milestones_rect, deferred)


def _draw_offers(canvas: Canvas, view: NucleumViewModel, sizes: _SectionSizes, area: FRect) -> None:
    state, area = view.state, area.inflate(0, 4)
    row_count = ceil(len(state.market) / sizes.market_column_count)
    market_rect = FRect(
        area.topleft, (area.w, HEADING_HEIGHT + row_count * sizes.market_row_height)
    )
    tiles_text = _("{n} left").format(n=decks.count_remaining_tiles(state))
    grid_rect = draw_heading(canvas, market_rect, _("Tile market"), tiles_text)
    cells = split_into_grid(grid_rect, sizes.market_column_count, row_count, 0)
    for slot in range(len(state.market)):
        _draw_market_slot(canvas, view, slot, cells[slot])
    if len(state.market) < len(cells):
        _draw_second_tile_fee(canvas, view, cells[-1])
    contracts_rect = FRect(area.x, market_rect.bottom + 1, area.w, area.h - market_rect.h - 1)
    contracts_text = _("{n} left").format(n=decks.count_remaining_contracts(state))
    contracts.draw_offer(
        canvas, view, draw_heading(canvas, contracts_rect, _("Contracts"), contracts_text)
    )


def _draw_market_slot(canvas: Canvas, view: NucleumViewModel, slot: int, cell: FRect) -> None:
    state, key = view.state, ("market", slot)
    tile_id, tile_height = state.market[slot], min(cell.h - 3, (cell.w - 14) / 2)
    rect = FRect(cell.topleft, (2 * tile_height, tile_height))
    price = state.component_index.boards.market.prices[slot]
    coin_centre = min(rect.right + _COIN_RADIUS - 1, cell.right - _COIN_RADIUS + 1), rect.centery
    if not tile_id or key in view.animation_player.hidden_keys:
        canvas.draw_rect(rect, INK, LINE, 6)
    else:
        interaction = interactions.get_market_tile_interaction(view, tile_id)
        quote = interaction.quote
        price = quote.thaler if quote else price
        lines = quote_text.list_price_lines(quote) if quote else []
        interaction_state = elements.register_element(
            canvas,
            view,
            key,
            FRect(rect.topleft, (coin_centre[0] + _COIN_RADIUS - rect.x - 1, rect.h)),
            interaction,
            partial(tooltips.build_tile_tooltip, view, tile_id, *lines),
        )
        sprites.draw_tile(canvas, state.component_index, tile_id, rect)
        elements.draw_outline(canvas, rect.inflate(3, 3), interaction, interaction_state, 7, 2)
    # Animations use the tile's rect, without the coin.
    view.element_rects[key] = canvas.convert_to_pixel_rect(rect)
    canvas.draw_circle(coin_centre, _COIN_RADIUS, ELECTRIC, blend_colours(BRASS, INK, 0.45), 1.5)
    canvas.draw_text(str(price), coin_centre, 13, INK, BOLD, "center")


def _draw_second_tile_fee(canvas: Canvas, view: NucleumViewModel, cell: FRect) -> None:
    fee = view.state.component_index.boards.market.second_tile_fee
    template = _(
        "Develop buys one tile at the price on its coin, and a second for {n}{thaler} more."
    )
    tooltip = Tooltip(_("Tile market"), [format_rich_text(template, n=fee)])
    canvas.add_hotspot(("market", "fee"), cell, tooltip=tooltip)
    fee_text = format_rich_text(_("2nd +{n}{thaler}"), n=fee)
    canvas.draw_text(fee_text, cell.center, 12, MUTED, anchor="center", max_width=cell.w)
