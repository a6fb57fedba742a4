"""Figures and figure items for the guide, drawn with the table's sprite functions."""

from collections.abc import Sequence
from dataclasses import replace

from pygame import FRect, Vector2

from nucleum_game.games.nucleum import piece_sprites, sprites
from nucleum_game.games.nucleum.map import cities, pieces, tracks
from nucleum_game.games.nucleum.text import phrases
from nucleum_game.guide.entries import Figure
from nucleum_game.guide.figures import FigureItem, create_row_figure
from nucleum_game.guide.page import FIGURE_WIDTH
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.text import Content
from nucleum_game.ui.theme import (
    BOLD,
    BRASS,
    ELECTRIC,
    INK,
    LINE,
    MUTED,
    PAPER,
    RAISED,
    SEAT_COLOURS,
    URANIUM,
    replace_alpha,
)
from rules.nucleum.component_index import ComponentIndex, Piece, Tile
from rules.nucleum.components import Colour as CityColour
from rules.nucleum.components import Contract, SiteIcon
from rules.nucleum.map_index import CoalArea, Ground
from rules.nucleum.position import Position

PLAYER_COLOUR, RIVAL_COLOUR = "teal", "red"
_SITE_SIZE = 52


def create_tile_item(
    component_index: ComponentIndex, tile_id: str, swap_ends: bool = False
) -> FigureItem:
    return lambda canvas, rect: sprites.draw_tile_face(
        canvas, component_index, tile_id, rect, swap_ends=swap_ends
    )


def create_tiles_figure(
    component_index: ComponentIndex, tile_ids: Sequence[str], caption: Content = ""
) -> Figure:
    return create_row_figure(
        [create_tile_item(component_index, tile_id) for tile_id in tile_ids], caption, (124, 62)
    )


def find_example_tiles(component_index: ComponentIndex, *actions: str) -> list[str]:
    """Return the ids of the first plain tile and first modified tile for each of `actions`."""
    examples: dict[tuple[str, bool], str] = {}
    for tile in component_index.tile.values():
        for use in tile.uses if tile.colours else ():
            perks = component_index.perks[use]
            has_modifier = any((perks.thaler_off, perks.workers_off, perks.power, perks.double))
            if use.action in actions:
                examples.setdefault((use.action, has_modifier), tile.id)
    return list(dict.fromkeys(examples.values()))


def find_two_colour_tile(component_index: ComponentIndex) -> Tile:
    """Return an example tile, with two different colours if the component set has one."""
    tiles = [tile for tile in component_index.tile.values() if tile.colours]
    return max(tiles, key=lambda tile: len({*tile.colours} - {None}))


def create_piece_item(
    piece: Piece, energized: bool = False, cube_count: int = 0, seat_colour: str = PLAYER_COLOUR
) -> FigureItem:
    def draw_item(canvas: Canvas, rect: FRect) -> None:
        if energized:
            canvas.draw_glow(rect.center, rect.w * 0.72, replace_alpha(ELECTRIC, 200))
        sprites.draw_piece(
            canvas,
            piece,
            rect,
            SEAT_COLOURS[seat_colour] if piece.bit else sprites.NEUTRAL_COLOUR,
            energized,
        )
        # Offset the label, which would otherwise extend below `rect`.
        label_rect = rect.move(rect.w * 0.16, -7)
        if piece.ground == "mine":
            pieces.draw_mine_cubes(canvas, piece, label_rect, cube_count)
        elif piece.ground == "urban" and not energized:
            pieces.draw_power_label(canvas, piece, label_rect)

    return draw_item


def create_plant_item(is_coal_only: bool) -> FigureItem:
    return lambda canvas, rect: piece_sprites.draw_plant(
        canvas, rect, is_coal_only, has_nucleum=False
    )


def draw_nucleum(canvas: Canvas, rect: FRect) -> None:
    canvas.draw_glow(rect.center, rect.h * 0.72, replace_alpha(URANIUM, 150))
    piece_sprites.draw_plant(canvas, rect, is_coal_only=False, has_nucleum=True)


def create_site_item(
    state: Position, ground: Ground, *icons: SiteIcon, red: bool = False, bonus: int = 0
) -> FigureItem:
    example_site = replace(state.map.sites[0], ground=ground, icons=icons, red=red, bonus=bonus)

    def draw_item(canvas: Canvas, rect: FRect) -> None:
        piece_rect = piece_sprites.compute_piece_rect(rect.center, rect.h)
        cities.draw_plot(canvas, piece_rect, MUTED, red)
        cities.draw_site_print(
            canvas, example_site, piece_rect, state.component_index.costs.red_fee
        )

    return draw_item


def create_city_item(
    state: Position, colour: CityColour | None, site_item: FigureItem | None = None
) -> FigureItem:
    """Return a figure item that draws an example city of `colour` with one site.

    It uses the shortest city name of that colour. `site_item` draws the site, and defaults to an
    empty residence site.
    """
    base_city = min(state.map.cities, key=lambda city: (city.colour != colour, len(city.name)))
    example_city = replace(base_city, colour=colour, bit=0)
    example_site = replace(
        state.map.sites[0], ground="urban", icons=("residence",), red=False, bonus=0
    )

    def draw_item(canvas: Canvas, rect: FRect) -> None:
        rim_colour = cities.get_city_colour(example_city)
        plot_centre = Vector2(rect.centerx, rect.y + 35)
        piece_rect = piece_sprites.compute_piece_rect(plot_centre, _SITE_SIZE)
        cities.draw_plot(canvas, piece_rect, rim_colour)
        if site_item:
            site_item(canvas, piece_rect)
        else:
            cities.draw_site_print(canvas, example_site, piece_rect, red_fee=0)
        content = cities.format_name_plate(state, example_city)
        cities.draw_name_plate(canvas, content, plot_centre + Vector2(0, 21), rim_colour, 13)

    return draw_item


def create_track_item(seat_colour: str) -> FigureItem:
    def draw_item(canvas: Canvas, rect: FRect) -> None:
        sprites.draw_track(canvas, rect, SEAT_COLOURS[seat_colour], 0)
        tracks.draw_track_worker(canvas, rect, SEAT_COLOURS[seat_colour])

    return draw_item


def create_railway_item(
    component_index: ComponentIndex, tile_id: str, seat_colour: str, swap_ends: bool = False
) -> FigureItem:
    def draw_item(canvas: Canvas, rect: FRect) -> None:
        sprites.draw_space_outline(
            canvas, rect.inflate(5, 5), 0, SEAT_COLOURS[seat_colour], SEAT_COLOURS[seat_colour]
        )
        sprites.draw_tile_face(canvas, component_index, tile_id, rect, swap_ends=swap_ends)
        tracks.draw_tile_worker(canvas, rect, 0, SEAT_COLOURS[seat_colour])

    return draw_item


def draw_empty_space(canvas: Canvas, rect: FRect) -> None:
    tracks.draw_empty_space(canvas, rect)


def create_link_figure(
    left_city: FigureItem,
    space_items: Sequence[FigureItem],
    right_city: FigureItem,
    caption: Content,
    matched_joints: Sequence[int] = (),
) -> Figure:
    """Return a figure of two cities and the link between them.

    `matched_joints` are the indices, from the left, of the joints that get a check mark.
    """
    width = 112 + 112 + 76 * len(space_items)
    zoom = FIGURE_WIDTH / width

    def draw_figure(figure_canvas: Canvas) -> None:
        with figure_canvas.open_viewport(
            figure_canvas.rect.inflate(24, 24), (0, 0), zoom
        ) as canvas:
            for y in (38, 45):
                canvas.draw_rect((55, y, width - 110, 1.5), MUTED, radius=0)
            for index, draw_space in enumerate(space_items):
                draw_space(canvas, FRect(115 + 76 * index, 24, 70, 35))
            left_city(canvas, FRect(2, 4, 106, 78))
            right_city(canvas, FRect(width - 108, 4, 106, 78))
            for joint in matched_joints:
                canvas.draw_circle((112 + 76 * joint, 13), 10, URANIUM, INK, 2)
                canvas.draw_icon("check", (112 + 76 * joint, 13), 14, INK)

    return Figure((FIGURE_WIDTH, 86 * zoom), draw_figure, caption)


def create_coal_item(area: CoalArea, sold_count: int) -> FigureItem:
    return lambda canvas, rect: tracks.draw_coal_area(canvas, area, sold_count, rect)


def create_contracts_figure(
    component_index: ComponentIndex, contracts: Sequence[Contract], caption: Content = ""
) -> Figure:
    def create_card_item(contract: Contract) -> FigureItem:
        def draw_item(canvas: Canvas, rect: FRect) -> None:
            sprites.draw_contract_back(
                canvas, component_index, contract.id, FRect(rect.topleft, (46, rect.h)), 255
            )
            x, text_width = rect.x + 56, rect.w - 56
            name, reward = (
                phrases.format_contract_name(contract),
                phrases.format_rewards_short(contract.reward),
            )
            canvas.draw_text(name, (x, rect.y + 10), 13, PAPER, BOLD, max_width=text_width)
            canvas.draw_text(reward, (x, rect.y + 29), 13, max_width=text_width)

        return draw_item

    return create_row_figure(
        [create_card_item(contract) for contract in contracts], caption, (FIGURE_WIDTH, 40)
    )


def create_milestone_figure(
    component_index: ComponentIndex, markers: dict[int, str], caption: Content
) -> Figure:
    """Return a figure of the milestone track, one row per segment, the lowest at the bottom.

    `markers` maps a space number to the name of a seat colour.
    """
    row_count = len(component_index.boards.milestones.segments)
    spaces_by_segment = [
        [
            milestone
            for milestone in component_index.milestone.values()
            if milestone.segment == segment_index
        ]
        for segment_index in range(row_count)
    ]

    def draw_figure(canvas: Canvas) -> None:
        for segment, row_rect in zip(
            spaces_by_segment[::-1], split_into_grid(canvas.rect, 1, row_count), strict=True
        ):
            canvas.draw_rect(row_rect, RAISED)
            cells = split_into_grid(row_rect, max(map(len, spaces_by_segment)), 1, 0)
            for milestone, cell in zip(segment, cells, strict=False):
                centre, seat_colour = (cell.centerx, cell.y + 16), markers.get(milestone.space)
                canvas.draw_circle(
                    centre, 12, SEAT_COLOURS[seat_colour] if seat_colour else INK, LINE
                )
                canvas.draw_text(
                    str(milestone.space), centre, 12, INK if seat_colour else PAPER, BOLD, "center"
                )
                label_position = cell.centerx, cell.y + 38
                canvas.draw_text(
                    f"×{milestone.multiplier}", label_position, 11, BRASS, anchor="center"
                )

    return Figure((FIGURE_WIDTH, row_count * 52 - 4), draw_figure, caption)
