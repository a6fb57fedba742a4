"""Draws the map's contents from back to front: plots, pieces, labels and name plates."""

from pygame import FRect, Vector2

from nucleum_game.games.nucleum import piece_sprites
from nucleum_game.games.nucleum.geometry import MapGeometry
from nucleum_game.games.nucleum.map import cities, tracks
from nucleum_game.games.nucleum.piece_sprites import PIECE_SIZE, convert_model_point
from nucleum_game.games.nucleum.text import phrases
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.table.map_patcher import PieceRegion
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.rich_text import RichText
from nucleum_game.ui.text import Icon
from nucleum_game.ui.theme import (
    BOLD,
    ELECTRIC,
    INK,
    MUTED,
    PAPER,
    URANIUM,
    Colour,
    blend_colours,
    replace_alpha,
)
from rules.bitmasks import iter_members
from rules.nucleum import tasks
from rules.nucleum.component_index import Piece
from rules.nucleum.map_index import City, Site, Space
from rules.nucleum.position import PlacedPiece
from rules.nucleum.railway import is_wild_railway

_GLOW_RADIUS = 78
_MARGINS = 120, 130
"""The inflation of a city or space that covers its glow, smoke, labels and worker."""
_LABEL_FONT_SIZE = 15
_LABEL_POINT = Vector2(0, 14)
"""The model point of a piece's label, between the pieces of the next row."""


def get_cache_key(view: NucleumViewModel) -> object:
    """Return a cache key of the `view.state` fields that this module draws."""
    state = view.state
    inauguration_tasks = [task for task in state.tasks if isinstance(task, tasks.Inaugurate)]
    player_values = [(player.cubes, player.effects) for player in state.players]
    site_values = state.pieces, state.rubble, state.energized, state.nucleums
    return site_values, state.railways, inauguration_tasks, state.coal_sold, player_values


def get_displayed_piece(view: NucleumViewModel, site: Site) -> PlacedPiece | None:
    """Return the placed piece on `site`, or None if the site is empty or hidden by an animation."""
    is_hidden = ("site", site.id) in view.animation_player.hidden_keys
    return None if is_hidden else view.state.pieces[site.index]


def is_shown_energized(view: NucleumViewModel, site: Site) -> bool:
    return (
        bool(view.state.energized & site.bit)
        and ("lit", site.id) not in view.animation_player.hidden_keys
    )


def is_nucleum_shown(view: NucleumViewModel, city: City) -> bool:
    is_hidden = ("plant", city.name) in view.animation_player.hidden_keys
    return bool(view.state.nucleums & city.bit) and not is_hidden


def _get_site_cache_key(view: NucleumViewModel, site: Site) -> object:
    placed_piece, cube_count = get_displayed_piece(view, site), None
    if placed_piece and site.ground == "mine" and placed_piece.owner is not None:
        cube_count = view.state.players[placed_piece.owner].cubes[placed_piece.piece.row]
    return placed_piece, cube_count, is_shown_energized(view, site), view.state.rubble & site.bit


def _get_space_cache_key(view: NucleumViewModel, space: Space) -> object:
    railway = view.state.railways[space.index]
    return railway and (
        railway,
        is_wild_railway(view.state, railway),
        ("space", space.id) in view.animation_player.hidden_keys,
        tracks.is_line_opened(view, space),
        tracks.has_rails(view, space.link),
    )


def list_regions(view: NucleumViewModel, map_geometry: MapGeometry) -> list[PieceRegion]:
    """Return a `PieceRegion`, used to detect changes, for each coal area, city and link."""
    state = view.state
    regions = [
        PieceRegion(map_geometry.coal_areas[area.name].inflate(_MARGINS), sold_count)
        for area, sold_count in zip(state.map.coal, state.coal_sold, strict=True)
    ]
    for city in state.map.cities:
        keys = [
            _get_site_cache_key(view, site) for site in iter_members(city.sites, state.map.sites)
        ]
        rect = map_geometry.cities[city.name].inflate(_MARGINS)
        regions.append(PieceRegion(rect, (keys, is_nucleum_shown(view, city))))
    for link in state.map.links:
        keys = [_get_space_cache_key(view, state.map.spaces[index]) for index in link.spaces]
        regions.append(PieceRegion(map_geometry.get_link_bounds(link).inflate(_MARGINS), keys))
    return regions


def draw_pieces(canvas: Canvas, view: NucleumViewModel, map_geometry: MapGeometry) -> None:
    state = view.state
    # Skip what lies outside the viewport, to avoid rasterising it.
    for space in state.map.spaces:
        space_rect = map_geometry.spaces[space.id]
        if space_rect.rect.inflate(_MARGINS).colliderect(canvas.rect):
            tracks.draw_space(canvas, view, space, space_rect)
    visible_cities = [
        city
        for city in state.map.cities
        if map_geometry.cities[city.name].inflate(_MARGINS).colliderect(canvas.rect)
    ]
    for city in visible_cities:
        _draw_city(canvas, view, city, map_geometry)
    draw_name_plates(canvas, view, map_geometry)


def draw_name_plates(canvas: Canvas, view: NucleumViewModel, map_geometry: MapGeometry) -> None:
    """Draw the coal areas and the visible city name plates, which form the map's top layer."""
    state = view.state
    for area in state.map.coal:
        rect = map_geometry.coal_areas[area.name]
        tracks.draw_coal_area(canvas, area, state.coal_sold[area.index], rect)
    for city in state.map.cities:
        rect = map_geometry.name_plates[city.name]
        if rect.inflate(_MARGINS).colliderect(canvas.rect):
            content, colour = cities.format_name_plate(state, city), cities.get_city_colour(city)
            cities.draw_name_plate(canvas, content, rect.midtop, colour)


def _draw_city(
    canvas: Canvas, view: NucleumViewModel, city: City, map_geometry: MapGeometry
) -> None:
    state, rim_colour = view.state, cities.get_city_colour(city)
    sites = [
        (site, map_geometry.sites[site.id], get_displayed_piece(view, site))
        for site in iter_members(city.sites, state.map.sites)
    ]
    plant_rect, has_nucleum = map_geometry.plants.get(city.name), is_nucleum_shown(view, city)
    if plant_rect:
        cities.draw_plot(canvas, plant_rect, rim_colour)
    for site, rect, placed_piece in sites:
        is_rubble = state.rubble & site.bit
        cities.draw_plot(canvas, rect, rim_colour, site.red and not is_rubble)
        if is_rubble:
            canvas.draw_icon("rubble", convert_model_point(rect, (0, -3)), 36, MUTED)
        elif not placed_piece:
            cities.draw_site_print(canvas, site, rect, state.component_index.costs.red_fee)
    glow_centres = [
        convert_model_point(rect) for site, rect, _piece in sites if is_shown_energized(view, site)
    ]
    glow_alpha = 230 / max(1, len(glow_centres)) ** 0.3
    canvas.draw_glows(glow_centres, _GLOW_RADIUS, replace_alpha(ELECTRIC, glow_alpha))
    if plant_rect:
        if has_nucleum:
            canvas.draw_glow(plant_rect.center, _GLOW_RADIUS, replace_alpha(URANIUM, 190))
        piece_sprites.draw_plant(canvas, plant_rect, city.plant == "coal", has_nucleum)
        piece_sprites.draw_smoke(canvas, plant_rect, None)
    for site, rect, placed_piece in sites:
        if placed_piece:
            piece, owner = placed_piece.piece, placed_piece.owner
            colour = piece_sprites.NEUTRAL_COLOUR if owner is None else view.get_seat_colour(owner)
            is_energized = is_shown_energized(view, site)
            piece_sprites.draw_piece(canvas, piece, rect, colour, is_energized)
            if is_energized:
                piece_sprites.draw_smoke(canvas, rect, piece)
    for site, rect, _piece in sites:
        draw_site_labels(canvas, view, site, rect)
    if plant_rect:
        draw_plant_label(canvas, view, city, plant_rect)


def draw_plant_label(canvas: Canvas, view: NucleumViewModel, city: City, rect: FRect) -> None:
    """Draw a label with the Nucleum placement bonus of `city`, if its plant accepts a Nucleum and
    shows none.
    """
    if city.plant == "nucleum" and not is_nucleum_shown(view, city):
        bonus = view.state.component_index.boards.nucleum_bonus.plants[city.name]
        centre = convert_model_point(rect, _LABEL_POINT)
        _draw_label(canvas, phrases.format_rewards_short(bonus), centre, URANIUM)


def _draw_label(canvas: Canvas, content: RichText, centre: Vector2, colour: Colour) -> None:
    size = canvas.measure_text(content, _LABEL_FONT_SIZE, BOLD)

    def draw_sprite(sprite_canvas: Canvas) -> None:
        bounds = sprite_canvas.rect
        sprite_canvas.draw_rect(bounds, INK, blend_colours(INK, colour, 0.55), 7)
        sprite_canvas.draw_text(content, bounds.center, _LABEL_FONT_SIZE, colour, BOLD, "center")

    key = "piece label", tuple(content), colour
    canvas.draw_sprite(key, (size.x + 4, size.y * 0.92), draw_sprite, centre)


def draw_power_label(canvas: Canvas, piece: Piece, rect: FRect) -> None:
    """Draw a label showing `piece.power` and a power icon on the piece rectangle `rect`."""
    centre = convert_model_point(rect, _LABEL_POINT)
    _draw_label(canvas, [str(piece.power), Icon("power")], centre, ELECTRIC)


def draw_mine_cubes(canvas: Canvas, piece: Piece, rect: FRect, cube_count: int) -> None:
    size = min(15, 50 / max(1, piece.uranium_capacity)) * rect.h / PIECE_SIZE
    centre = convert_model_point(rect, _LABEL_POINT)
    piece_sprites.draw_uranium_cubes(canvas, cube_count, piece.uranium_capacity, centre, size)


def draw_site_labels(canvas: Canvas, view: NucleumViewModel, site: Site, rect: FRect) -> None:
    """Draw the labels of the piece on `site`, if one is displayed.

    A non-Baron player's mine shows its uranium cubes. An unenergized building shows its required
    power and, if neutral, its reward.
    """
    placed_piece = get_displayed_piece(view, site)
    if placed_piece is None:
        return
    piece, owner = placed_piece.piece, placed_piece.owner
    if piece.ground == "mine" and owner is not None and not view.state.players[owner].is_baron:
        draw_mine_cubes(canvas, piece, rect, view.state.players[owner].cubes[piece.row])
    if piece.ground != "urban" or is_shown_energized(view, site):
        return
    draw_power_label(canvas, piece, rect)
    if owner is None:
        # One reward per line, so that the labels fit between the plots of the row behind.
        line_height = canvas.measure_text("0", _LABEL_FONT_SIZE).y * 0.92
        rewards = phrases.list_rewards_short(piece.reward)
        x, bottom = convert_model_point(rect, (0, -25))
        bottom = max(bottom, (len(rewards) - 0.4) * line_height)  # stay below the seat cards
        for index, content in enumerate(rewards):
            centre = Vector2(x, bottom - (index + 0.5) * line_height)
            _draw_label(canvas, content, centre, PAPER)
