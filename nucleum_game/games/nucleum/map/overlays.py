"""Optional map overlays: networks, connections and the routes of an Energize plan."""

from collections.abc import Iterable

from pygame import FRect, Vector2
from pygame.typing import Point

from nucleum_game.games.nucleum import sprites
from nucleum_game.games.nucleum.geometry import MapGeometry
from nucleum_game.games.nucleum.map import pieces, tracks
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import _
from nucleum_game.ui.badges import draw_badge
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.rich_text import RichText, format_rich_text
from nucleum_game.ui.text import Icon
from nucleum_game.ui.theme import (
    BOLD,
    ELECTRIC,
    INK,
    LAND,
    MUTED,
    WHITE,
    Colour,
    blend_colours,
    replace_alpha,
)
from rules.bitmasks import iter_members, union_masks
from rules.nucleum import board
from rules.nucleum.advice import plans
from rules.nucleum.energize import get_unenergized_sites
from rules.nucleum.map_index import City

_LABEL_FONT_SIZE = 17


def format_caption(view: NucleumViewModel) -> RichText:
    seat_name = view.format_seat_name(view.displayed_seat)
    if view.overlay == "connected":
        return format_rich_text(_("Connected by any line"))
    if not view.state.players[view.displayed_seat].networks:
        return format_rich_text(_("{who}: anywhere"), who=seat_name)
    return format_rich_text(_("{who}: networks"), who=seat_name)


def _list_city_groups(view: NucleumViewModel) -> list[tuple[int, Colour]]:
    state = view.state
    if view.overlay == "networks":
        return [
            (network, view.get_seat_colour(view.displayed_seat))
            for network in state.players[view.displayed_seat].networks
        ]
    plant_cities = union_masks(city.bit for city in state.map.plants)
    groups = [
        group
        for group in sorted(set(state.connected_cities))
        if group.bit_count() > 1 or group & plant_cities
    ]
    return [(group, ELECTRIC if group & plant_cities else MUTED) for group in groups]


def draw_group_backgrounds(
    canvas: Canvas, view: NucleumViewModel, map_geometry: MapGeometry
) -> None:
    """Draw each group of cities and its lines as one coloured region, below the pieces."""
    state = view.state
    for group, colour in _list_city_groups(view):
        for link in state.map.links:
            is_included = (
                view.overlay == "connected"
                or view.displayed_seat in board.list_railway_owners(state, link)
            )
            if is_included and link.cities[0].bit & group and board.is_link_complete(state, link):
                canvas.draw_uncached_polyline(
                    [map_geometry.positions[city.name] for city in link.cities],
                    blend_colours(LAND, colour, 0.45),
                    52,
                )
        for city in iter_members(group, state.map.cities):
            canvas.draw_rect(
                map_geometry.cities[city.name].inflate(26, 14),
                replace_alpha(colour, 110),
                colour,
                34,
                2,
            )


def _find_label_position(
    map_geometry: MapGeometry, cities: Iterable[City], label_size: Vector2
) -> Point:
    """Return the centre for a label of `label_size` beside one of `cities`, minimising overlaps
    with text, then with railway spaces.
    """
    board_rect = FRect((0, 0), map_geometry.size)
    text_rects = [*map_geometry.name_plates.values(), *map_geometry.coal_areas.values()]
    space_rects = [space.rect for space in map_geometry.spaces.values()]
    city_rects = [map_geometry.cities[city.name] for city in cities]
    candidates = [
        FRect((0, 0), label_size).move_to(center=anchor).clamp(board_rect)
        for rect in city_rects
        for anchor in (rect.topright, rect.topleft, rect.midtop, rect.move(0, 14).midbottom)
    ]
    return min(
        candidates,
        key=lambda rect: (
            len(rect.collidelistall(text_rects)),
            len(rect.collidelistall(space_rects)),
        ),
    ).center


def draw_group_labels(canvas: Canvas, view: NucleumViewModel, map_geometry: MapGeometry) -> None:
    """Label each city group with its size or coal access, and dim ungrouped cities if any group
    exists.

    The "connected" overlay also circles the displayed seat's unenergized sites.
    """
    state, groups = view.state, _list_city_groups(view)
    grouped_cities = union_masks(group for group, _colour in groups)
    for city in state.map.cities:
        if grouped_cities and not city.bit & grouped_cities:
            canvas.draw_rect(
                map_geometry.cities[city.name].inflate(26, 14), replace_alpha(INK, 130), radius=34
            )
    for group, colour in groups:
        if view.overlay == "networks":
            label: RichText = [str(group.bit_count()), Icon("city")]
        elif any(area.cities & group for area in state.map.coal):
            label = [Icon("check"), Icon("coal")]
        else:
            label = [_("no coal")]
        label_size = canvas.measure_text(label, _LABEL_FONT_SIZE, BOLD) + Vector2(10, 0)
        centre = _find_label_position(
            map_geometry, iter_members(group, state.map.cities), label_size
        )
        draw_badge(canvas, label, centre, colour, INK, _LABEL_FONT_SIZE)
    if view.overlay == "connected":
        for site in iter_members(
            get_unenergized_sites(state, state.players[view.displayed_seat]), state.map.sites
        ):
            canvas.draw_circle(map_geometry.sites[site.id].center, 36, None, WHITE, 3.5)
            pieces.draw_site_labels(canvas, view, site, map_geometry.sites[site.id])


def draw_routes(canvas: Canvas, view: NucleumViewModel, map_geometry: MapGeometry) -> None:
    planner_and_plan = view.get_energize_plan()
    if planner_and_plan is None:
        return
    planner, plan = planner_and_plan
    routes = plans.find_delivery_routes(view.state, view.viewer_seat, planner.site, plan)
    paths = map_geometry.list_delivery_paths(routes, plan.plant, planner.site.id)
    for path in reversed(paths):
        canvas.draw_glows(path.sample_points(10), 18, replace_alpha(path.colour, 70))
        if path is paths[-1]:
            canvas.draw_uncached_polyline(path.points, path.colour, 7)
        else:
            tracks.draw_dashed_line(canvas, path, blend_colours(path.colour, INK, 0.1), 4)
    for path in paths:
        canvas.draw_circle(path.get_point_at(0.5), 17, INK, path.colour, 2)
        canvas.draw_icon(path.icon, path.get_point_at(0.5), 24)
    target_rect = map_geometry.sites[planner.site.id]
    colour = (
        view.get_seat_colour(view.viewer_seat)
        if view.player.sites & planner.site.bit
        else sprites.NEUTRAL_COLOUR
    )
    canvas.draw_glow(target_rect.center, target_rect.h * 1.5, ELECTRIC)
    sprites.draw_piece(canvas, planner.building, target_rect, colour, energized=True)
    # Redraw the name plates above the routes. The pieces layer has already recorded their texts.
    text_count = len(canvas.texts)
    pieces.draw_name_plates(canvas, view, map_geometry)
    del canvas.texts[text_count:]
