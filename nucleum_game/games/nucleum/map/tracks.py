"""Drawing functions for links, railways, coal routes and coal areas."""

from pygame import FRect, Vector2

from nucleum_game.games.nucleum import piece_sprites, sprites
from nucleum_game.games.nucleum.geometry import MapGeometry, RotatedRect
from nucleum_game.games.nucleum.map.cities import RED_BORDER_COLOUR, RED_FILL_COLOUR
from nucleum_game.games.nucleum.text import phrases
from nucleum_game.games.nucleum.text.phrases import format_amount_short
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.table.animation.paths import Polyline
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.text import Icon
from nucleum_game.ui.theme import (
    BOLD,
    BRASS,
    INK,
    LAND,
    LINE,
    PAPER,
    TITLE,
    Colour,
    blend_colours,
    replace_alpha,
)
from rules.bitmasks import iter_members
from rules.nucleum import board, tasks
from rules.nucleum.map_index import CoalArea, Link, Space
from rules.nucleum.railway import is_wild_railway

_SEGMENT_SIZE = Vector2(48, 17)
"""The size of the sprite of sleepers that is repeated along a link."""
_SLEEPER_COUNT = 6
_SPACE_BORDER_COLOUR = blend_colours(LAND, PAPER, 0.55)


def is_line_opened(view: NucleumViewModel, space: Space) -> bool:
    """Return whether `space` is displayed as part of an inaugurated line, track side up."""
    state = view.state
    if (
        not board.is_link_complete(state, space.link)
        or ("line", space.id) in view.animation_player.hidden_keys
    ):
        return False
    return tasks.Inaugurate(space.link.id) not in state.tasks


def has_rails(view: NucleumViewModel, link: Link) -> bool:
    """Return whether `link` is displayed as continuous track from city to city."""
    is_opened = is_line_opened(view, view.state.map.spaces[link.spaces[0]])
    return is_opened and ("rails", link.id) not in view.animation_player.hidden_keys


def draw_dashed_line(canvas: Canvas, path: Polyline, colour: Colour, width: float) -> None:
    points = path.sample_points(9)
    for segment in zip(points[::2], points[1::2], strict=False):
        canvas.draw_uncached_polyline(segment, colour, width)


def draw_tracks(canvas: Canvas, view: NucleumViewModel, map_geometry: MapGeometry) -> None:
    """Draw the coal routes, and each link as track or, until it is finished, as a dashed line."""
    map_index = view.state.map
    for route in map_geometry.coal_routes.values():
        if not any(map(canvas.rect.inflate(200, 200).collidepoint, route.points)):
            continue
        canvas.draw_uncached_polyline(route.points, blend_colours(INK, LAND, 0.2), 7)
        draw_dashed_line(canvas, route, blend_colours(INK, BRASS, 0.7), 2.5)
    for link in map_index.links:
        if not map_geometry.get_link_bounds(link).inflate(40, 40).colliderect(canvas.rect):
            continue
        start, end = (map_geometry.positions[city.name] for city in link.cities)
        if has_rails(view, link):
            draw_rails(canvas, start, end)
            continue
        first, last = (
            map_geometry.spaces[map_index.spaces[link.spaces[index]].id] for index in (0, -1)
        )
        for points in ([first.get_end_point(0), start], [last.get_end_point(1), end]):
            draw_dashed_line(canvas, Polyline(points), _SPACE_BORDER_COLOUR, 2.5)


def _draw_sleepers(canvas: Canvas) -> None:
    pitch = canvas.rect.w / _SLEEPER_COUNT
    for index in range(_SLEEPER_COUNT):
        sleeper_rect = (index + 0.28) * pitch, 0, pitch * 0.44, canvas.rect.h
        canvas.draw_rect(sleeper_rect, piece_sprites.SLEEPER_COLOUR, radius=0)


def draw_rails(canvas: Canvas, start: Vector2, end: Vector2) -> None:
    """Draw ballast, sleepers and two rails from `start` to `end`, in board units."""
    length, angle = (end - start).as_polar()
    canvas.draw_uncached_polyline((start, end), piece_sprites.BALLAST_COLOUR, _SEGMENT_SIZE.y + 4)
    for index in range(round(length / _SEGMENT_SIZE.x)):
        centre = start.move_towards(end, (index + 0.5) * _SEGMENT_SIZE.x)
        canvas.draw_sprite("sleepers", _SEGMENT_SIZE, _draw_sleepers, centre, angle)
    normal = Vector2(0, piece_sprites.TRACK_GAUGE / 2).rotate(angle)
    for offset in (normal, -normal):
        canvas.draw_uncached_polyline(
            (start + offset, end + offset), piece_sprites.RAIL_COLOUR, 1.6
        )


def draw_empty_space(canvas: Canvas, rect: FRect, angle: float = 0, is_red: bool = False) -> None:
    fill, border = (RED_FILL_COLOUR, RED_BORDER_COLOUR) if is_red else (INK, _SPACE_BORDER_COLOUR)
    piece_sprites.draw_space_outline(
        canvas, rect.inflate(-3, -8), angle, replace_alpha(fill, 190), border, 1.5
    )


def draw_track_worker(canvas: Canvas, rect: FRect, colour: Colour) -> None:
    """Draw a worker in `colour` on the finished track of the railway space `rect`."""
    piece_sprites.draw_worker(canvas, rect.center - Vector2(0, rect.h * 0.2), rect.h * 0.86, colour)


def draw_tile_worker(canvas: Canvas, rect: FRect, angle: float, colour: Colour) -> None:
    """Draw a worker in `colour` on the upper edge of the tile in `rect`, clear of both action
    icons.
    """
    offset = Vector2(0, rect.h * 0.62).rotate(angle)
    centre = rect.center + (offset if offset.y < 0 else -offset)
    piece_sprites.draw_worker(canvas, centre, rect.h * 0.64, colour)


def draw_space(
    canvas: Canvas, view: NucleumViewModel, space: Space, space_rect: RotatedRect
) -> None:
    """Draw `space` as empty, as a tile with its worker, or as a worker on finished track."""
    state, rect, angle, link = view.state, space_rect.rect, space_rect.angle, space.link
    hidden_keys, railway = view.animation_player.hidden_keys, state.railways[space.index]
    if railway is None or ("space", space.id) in hidden_keys:
        draw_empty_space(canvas, rect, angle, space.red)
        first_free_space = next(
            iter_members(link.mask & ~state.occupied_spaces | space.bit, state.map.spaces)
        )
        label = (
            format_amount_short("thaler", state.component_index.costs.red_fee) if space.red else []
        )
        if link.inauguration and (link.per_tile or space is first_free_space):
            label = [*label, str(link.inauguration), Icon("vp_income")]
        if label:
            canvas.draw_text(label, rect.center, 17, blend_colours(PAPER, INK, 0.2), BOLD, "center")
        return
    colour = view.get_seat_colour(railway.owner)
    if is_line_opened(view, space):
        if not has_rails(view, link):
            piece_sprites.draw_track(canvas, rect, colour, angle)
        draw_track_worker(canvas, rect, colour)
        return
    piece_sprites.draw_space_outline(canvas, rect.inflate(5, 5), angle, colour, colour)
    wild = is_wild_railway(state, railway)
    sprites.draw_tile(
        canvas, state.component_index, railway.tile, rect, angle + 180 * railway.turned, wild=wild
    )
    draw_tile_worker(canvas, rect, angle, colour)


def draw_coal_area(canvas: Canvas, area: CoalArea, sold_count: int, rect: FRect) -> None:
    """Draw the name, next coal price and wagons of `area` in `rect`, after `sold_count`
    purchases.
    """
    canvas.draw_rect(rect, INK, blend_colours(INK, BRASS, 0.6), 12, 1.5)
    price = format_amount_short("thaler", area.get_next_prices(sold_count, 1)[0])
    y = rect.y + rect.h * 0.29
    canvas.draw_text(phrases.translate_area_name(area.name), (rect.x + 9, y), 18, BRASS, TITLE)
    canvas.draw_text(price, (rect.right - 5, y), 18, PAPER, BOLD, "midright")
    pitch = (rect.w - 14) / max(1, area.wagons)
    for wagon_index in range(area.wagons):
        # All wagons are flipped before the first is removed.
        flip_count = (sold_count + area.wagons - 1 - wagon_index) // area.wagons
        colour = (PAPER, blend_colours(BRASS, INK, 0.35), replace_alpha(LINE, 110))[flip_count]
        centre = rect.x + 7 + (wagon_index + 0.5) * pitch, rect.y + rect.h * 0.73
        canvas.draw_icon("wagon", centre, min(pitch, 22), colour)
