"""Map thumbnails for saved games, drawn with the table's sprites, thicker lines and no text."""

from collections.abc import Sequence

from nucleum_game.games.nucleum import piece_sprites
from nucleum_game.games.nucleum.geometry import MapGeometry
from nucleum_game.games.nucleum.map import cities
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import ELECTRIC, INK, LAND, MUTED, Colour, blend_colours, replace_alpha
from rules.nucleum.position import Position


def draw_map_thumbnail(canvas: Canvas, state: Position, seat_colours: Sequence[Colour]) -> None:
    # The table's geometry is not reused, as its aspect ratio follows the window.
    map_geometry = MapGeometry(state.map)
    canvas.draw_rect(canvas.rect, blend_colours(LAND, INK, 0.25), radius=0)
    zoom = min(canvas.rect.w / map_geometry.size.x, canvas.rect.h / map_geometry.size.y)
    offset = canvas.rect.center - map_geometry.size * zoom / 2
    with canvas.open_viewport(canvas.rect, offset, zoom) as board_canvas:
        _draw_lines(board_canvas, state, map_geometry, seat_colours)
        _draw_cities(board_canvas, state, map_geometry, seat_colours)


def _draw_lines(
    canvas: Canvas, state: Position, map_geometry: MapGeometry, seat_colours: Sequence[Colour]
) -> None:
    for link in state.map.links:
        endpoints = [map_geometry.positions[city.name] for city in link.cities]
        canvas.draw_uncached_polyline(endpoints, blend_colours(LAND, MUTED, 0.4), 7)
    for space, railway in zip(state.map.spaces, state.railways, strict=True):
        if railway:
            endpoints = [map_geometry.spaces[space.id].get_end_point(side) for side in (0, 1)]
            canvas.draw_uncached_polyline(endpoints, seat_colours[railway.owner], 22)


def _draw_cities(
    canvas: Canvas, state: Position, map_geometry: MapGeometry, seat_colours: Sequence[Colour]
) -> None:
    for site in state.map.sites:
        rim_colour = cities.get_city_colour(site.city)
        cities.draw_plot(canvas, map_geometry.sites[site.id], rim_colour, site.red)
    for city in state.map.plants:
        rect = map_geometry.plants[city.name]
        cities.draw_plot(canvas, rect, cities.get_city_colour(city))
        piece_sprites.draw_plant(
            canvas, rect, city.plant == "coal", bool(state.nucleums & city.bit)
        )
    for site, placed_piece in zip(state.map.sites, state.pieces, strict=True):
        if placed_piece:
            rect, owner = map_geometry.sites[site.id], placed_piece.owner
            colour = piece_sprites.NEUTRAL_COLOUR if owner is None else seat_colours[owner]
            is_energized = bool(state.energized & site.bit)
            if is_energized:
                canvas.draw_glow(rect.center, 80, replace_alpha(ELECTRIC, 150))
            piece_sprites.draw_piece(canvas, placed_piece.piece, rect, colour, is_energized)
