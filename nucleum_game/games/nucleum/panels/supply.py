"""The buildings and industry tabs of the player board."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from nucleum_game.games.nucleum import interactions, sprites, tooltips
from nucleum_game.games.nucleum.interactions import QuotedInteraction
from nucleum_game.games.nucleum.text import descriptions, phrases, quote_text
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import _
from nucleum_game.table import interaction as elements
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.rich_text import RichText, format_rich_text
from nucleum_game.ui.text import Icon
from nucleum_game.ui.theme import BOLD, BRASS, FAINT, INK, LINE, MUTED, PAPER, RAISED, blend_colours
from rules.bitmasks import iter_members
from rules.nucleum import fuel_supply
from rules.nucleum.advice import building
from rules.nucleum.component_index import BUILDING_KINDS, Piece
from rules.nucleum.map_index import Site
from rules.nucleum.position import Player

_BUILT_SPRITE_SIZE = 13
_PIECE_BACKGROUND = blend_colours(RAISED, MUTED, 0.55)
"""A light background, since unenergized pieces are dark."""


def _find_piece_site(view: NucleumViewModel, player: Player, piece: Piece) -> Site | None:
    for site in iter_members(player.sites, view.state.map.sites):
        if (placed_piece := view.state.pieces[site.index]) and placed_piece.piece is piece:
            return site
    return None


def _format_cost(
    view: NucleumViewModel, seat: int, piece: Piece, interaction: QuotedInteraction
) -> RichText:
    """Format the discounted cost of `piece`: workers for industry, or Thaler for a building.

    A building's cost includes the selected site's fee if `interaction` is highlighted.
    """
    selection = view.selection
    cost = building.compute_base_cost(view.state, seat, piece, selection.use)
    if piece.ground != "urban":
        return phrases.format_amount_short("workers", cost)
    return phrases.format_amount_short(
        "thaler",
        interaction.quote.thaler
        if selection.site and interaction.quote and interaction.highlighted
        else cost,
    )


def _draw_piece_cell(
    canvas: Canvas,
    view: NucleumViewModel,
    player: Player,
    piece: Piece,
    rect: FRect,
    upper_text: RichText,
    lower_text: RichText,
) -> None:
    seat, site = player.seat, _find_piece_site(view, player, piece)
    interaction = interactions.get_board_piece_interaction(view, seat, piece)
    energized = bool(site and view.state.energized & site.bit)
    price_lines = (
        quote_text.list_price_lines(interaction.quote)
        if interaction.quote and view.selection.site
        else []
    )
    tooltip = partial(
        tooltips.build_piece_tooltip, view, seat, piece, *price_lines, energized=energized
    )
    interaction_state = elements.register_element(
        canvas, view, ("piece", seat, piece.id), rect, interaction, tooltip
    )
    canvas.draw_rect(rect, INK if site else RAISED, LINE if site else None, 5)
    sprite_size = _BUILT_SPRITE_SIZE if site else min(rect.h - 3, rect.w * 0.22)
    sprite_rect = FRect(rect.x + 1, rect.centery - sprite_size / 2, sprite_size, sprite_size)
    if site:
        sprite_rect.move_ip(2, 7)  # below the city name, which needs the full width
    else:
        with canvas.clip_to_rect((rect.x, rect.y, sprite_size + 2, rect.h)):
            canvas.draw_rect(rect, _PIECE_BACKGROUND, radius=5)
    sprites.draw_piece(
        canvas,
        piece,
        sprite_rect.inflate(6, 6),
        view.get_seat_colour(seat),
        energized,
        110 if site and not energized else 255,
    )
    x, text_width = sprite_rect.right + 3, rect.right - sprite_rect.right - 4
    upper_y, lower_y = rect.centery - 7.5, rect.centery + 7.5
    if site:
        canvas.draw_text(site.city.name, (rect.x + 4, upper_y), 12, MUTED, max_width=rect.w - 6)
        if piece.ground == "urban":
            lower_text = (
                format_rich_text(_("{bulb} lit"))
                if energized
                else [*upper_text, "   ", *lower_text]
            )
        elif piece.ground == "mine":
            lower_text = format_rich_text(
                "{held}/{holds}{uranium}",
                held=player.cubes[piece.row],
                holds=piece.uranium_capacity,
            )
    else:
        canvas.draw_text(
            _format_cost(view, seat, piece, interaction), (x, upper_y), 12, PAPER, BOLD
        )
        if upper_text:
            canvas.draw_text(upper_text, (rect.right - 2, upper_y), 12, MUTED, anchor="midright")
        if piece.ground == "urban":
            vp_text: RichText = [
                f"{piece.vp_each}×" if piece.vp_each else str(piece.vp),
                Icon("vp"),
            ]
            canvas.draw_text(vp_text, (rect.right - 2, lower_y), 12, MUTED, anchor="midright")
    canvas.draw_text(lower_text, (x, lower_y), 12, MUTED, max_width=text_width)
    elements.draw_outline(canvas, rect.inflate(2, 2), interaction, interaction_state, 6, 1)


def draw_buildings(canvas: Canvas, view: NucleumViewModel, player: Player, area: FRect) -> None:
    buildings = view.state.component_index.buildings
    cells = split_into_grid(area, len(buildings) // len(BUILDING_KINDS), len(BUILDING_KINDS), 3)
    for piece, rect in zip(buildings, cells, strict=True):
        power_text: RichText = [str(piece.power), Icon("power")]
        _draw_piece_cell(
            canvas,
            view,
            player,
            piece,
            rect,
            power_text,
            phrases.format_rewards_short(piece.reward),
        )


def draw_industry(canvas: Canvas, view: NucleumViewModel, player: Player, area: FRect) -> None:
    state, component_index = view.state, view.state.component_index
    for row, column_rect in enumerate(split_into_grid(area, len(component_index.mines), 1, 3)):
        cell_height = (column_rect.h - 18) / 2
        mine, turbine = component_index.mines[row], component_index.turbines[row]
        capacity_text = format_rich_text(_("holds {n}{uranium}"), n=mine.uranium_capacity)
        _draw_piece_cell(
            canvas,
            view,
            player,
            mine,
            FRect(column_rect.topleft, (column_rect.w, cell_height)),
            [],
            capacity_text,
        )
        is_effect_known = player.experiment or component_index.boards.industry.rows[row].turbine
        effect_text = (
            descriptions.format_turbine_effect_short(
                fuel_supply.get_turbine_effect(state, player, row)
            )
            if is_effect_known
            else []
        )
        _draw_piece_cell(
            canvas,
            view,
            player,
            turbine,
            FRect(column_rect.x, column_rect.bottom - cell_height, column_rect.w, cell_height),
            [],
            effect_text,
        )
        is_pair_built = player.built & mine.bit and player.built & turbine.bit
        pair_text = format_rich_text(
            _("both: {gain}"),
            gain=phrases.format_rewards_short(component_index.boards.industry.rows[row].pair),
        )
        canvas.draw_text(
            [Icon("check"), *pair_text] if is_pair_built else pair_text,
            column_rect.center,
            12,
            FAINT if is_pair_built else BRASS,
            anchor="center",
        )


def _draw_piece_row(
    canvas: Canvas, view: NucleumViewModel, player: Player, pieces: Sequence[Piece], area: FRect
) -> None:
    """Draw the count of unbuilt `pieces` in `area`, above a row with a sprite for each unbuilt
    piece and a dot for each built one.
    """
    unbuilt_count = sum(not player.built & piece.bit for piece in pieces)
    count_text = _("{n} to build").format(n=unbuilt_count)
    canvas.draw_text(count_text, (area.right, area.y + 7), 12, MUTED, anchor="midright")
    row_rect = FRect(area.x, area.bottom - 17, area.w, 17)
    canvas.draw_rect(row_rect.inflate(4, 0), _PIECE_BACKGROUND, radius=4)
    for piece, cell in zip(pieces, split_into_grid(row_rect, len(pieces), 1, 0), strict=True):
        if player.built & piece.bit:
            canvas.draw_circle(cell.center, 2, INK)
        else:
            rect = FRect(0, 0, 18, 18).move_to(center=cell.center)
            sprites.draw_piece(canvas, piece, rect, view.get_seat_colour(player.seat))


def draw_buildings_summary(
    canvas: Canvas, view: NucleumViewModel, player: Player, area: FRect
) -> None:
    _draw_piece_row(canvas, view, player, view.state.component_index.buildings, area)


def draw_industry_summary(
    canvas: Canvas, view: NucleumViewModel, player: Player, area: FRect
) -> None:
    component_index = view.state.component_index
    _draw_piece_row(canvas, view, player, [*component_index.mines, *component_index.turbines], area)
