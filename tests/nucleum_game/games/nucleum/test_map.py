"""Tests of the map's layout, piece sprites and printed values."""

import re
import tomllib
import zlib
from itertools import combinations, product
from pathlib import Path
from random import Random

import msgspec
import pygame
import pytest
from pygame import FRect, Surface, Vector2

from nucleum_game.games.nucleum import piece_sprites
from nucleum_game.games.nucleum.geometry import MapGeometry
from nucleum_game.games.nucleum.map import cities, pieces
from nucleum_game.ui.canvas import Canvas, RenderCache
from nucleum_game.ui.theme import SEAT_COLOURS
from rules import nucleum
from rules.nucleum.advice.plans import DeliveryRoutes
from rules.nucleum.component_index import get_standard_index
from rules.nucleum.components import MapEntry
from rules.nucleum.map_index import MapIndex
from tests.support.nucleum_mouse import choose_move_batch
from tests.support.nucleum_positions import PositionBuilder

MAX_PENETRATION = 3
"""The accepted overlap of two elements, in board units."""


def load_map(name):
    if name != "documented":
        return get_standard_index().maps[{"small": 2, "large": 4}[name]]
    manual = (Path(__file__).parents[4] / "docs" / "components.md").read_text("utf-8")
    source = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)[0]
    return MapIndex(msgspec.convert(tomllib.loads(source), MapEntry, str_keys=True), 2, (1, 2, 3))


def list_corners(rect, angle=0):
    corners = rect.topleft, rect.topright, rect.bottomright, rect.bottomleft
    return [rect.center + (Vector2(corner) - rect.center).rotate(angle) for corner in corners]


def compute_penetration(first, second):
    """Return the overlap depth of two rectangles' corner lists, by the separating axis theorem."""
    axes = [(shape[1] - shape[index]).normalize() for shape in (first, second) for index in (0, 2)]
    projections = [
        [[axis.dot(point) for point in shape] for shape in (first, second)] for axis in axes
    ]
    return min(min(max(a) - min(b), max(b) - min(a)) for a, b in projections)


@pytest.mark.parametrize("aspect_ratio", [1.2, 1.8, 2.2, 2.7, 3.2])
@pytest.mark.parametrize("map_name", ["small", "large", "documented"])
def test_elements_are_inside_board_and_do_not_overlap(map_name, aspect_ratio):
    map_index = load_map(map_name)
    geometry = MapGeometry(map_index, aspect_ratio)
    assert geometry.size.x / geometry.size.y == pytest.approx(aspect_ratio)
    shapes = [(name, list_corners(rect)) for name, rect in geometry.name_plates.items()]
    shapes += [(name, list_corners(rect)) for name, rect in geometry.coal_areas.items()]
    shapes += [
        (key, list_corners(space.rect, space.angle)) for key, space in geometry.spaces.items()
    ]
    shapes += [
        (site.city.name, list_corners(geometry.sites[site.id].scale_by(0.8)))
        for site in map_index.sites
    ]
    board_rect = FRect((0, 0), geometry.size).inflate(2 * MAX_PENETRATION, 2 * MAX_PENETRATION)
    assert [
        name for name, corners in shapes if not all(map(board_rect.collidepoint, corners))
    ] == []
    overlaps = [
        (first_name, second_name)
        for (first_name, first), (second_name, second) in combinations(shapes, 2)
        if first_name != second_name
        and first[0].distance_to(second[0]) < 300
        and compute_penetration(first, second) > MAX_PENETRATION
    ]
    assert overlaps == []


@pytest.mark.parametrize("player_count", [2, 4])
def test_railway_spaces_are_at_least_56_by_28_pixels_at_1366_by_768(
    open_nucleum_table, player_count
):
    driver = open_nucleum_table(PositionBuilder(player_count).build_state(), (1366, 768))
    rects = [
        hotspot.unclipped_rect for hotspot in driver.get_hotspots() if hotspot.key[0] == "space"
    ]
    assert min(rect.w for rect in rects) >= 56
    assert min(rect.h for rect in rects) >= 28


def test_coal_path_reaches_plant_without_printed_route():
    map_index = load_map("large")
    geometry, plant = MapGeometry(map_index), map_index.city["Glashütte"]
    routes = DeliveryRoutes(coal={"Ruhr": [plant]}, uranium={}, power=[plant])
    coal_path, _power_path = geometry.list_delivery_paths(routes, plant.name, "Dresden 1")
    assert coal_path.points[0] == geometry.coal_areas["Ruhr"].center
    assert coal_path.points[-1] == geometry.plants[plant.name].center


def render_piece(piece_id, colour="red", **options):
    surface, piece = Surface((90, 100), pygame.SRCALPHA, 32), get_standard_index().piece[piece_id]
    rect = FRect(17, 24, 56, 56)
    piece_sprites.draw_piece(Canvas(surface, 1), piece, rect, SEAT_COLOURS[colour], **options)
    return surface


def test_buildings_differ_in_outline_and_grow_with_level():
    kinds, levels = ("residence", "factory", "laboratory"), (1, 2, 3, 4)
    masks = {
        (kind, level): pygame.mask.from_surface(render_piece(f"{kind} {level}"), 200)
        for kind, level in product(kinds, levels)
    }
    for kind in kinds:
        areas = [masks[kind, level].count() for level in levels]
        assert areas == sorted(set(areas))
    for level, (first_kind, second_kind) in product(levels, combinations(kinds, 2)):
        first, second = masks[first_kind, level], masks[second_kind, level]
        assert first.count() + second.count() - 2 * first.overlap_area(second, (0, 0)) > 60


def test_height_fraction_raises_building_and_lit_fraction_brightens_it():
    fractions = 0.25, 0.5, 0.75, 1
    heights = [
        render_piece("residence 4", height_fraction=fraction).get_bounding_rect().h
        for fraction in fractions
    ]
    assert heights == sorted(set(heights))
    surfaces = [render_piece("residence 4", lit_fraction=fraction) for fraction in fractions]
    brightness = [sum(pygame.image.tobytes(surface, "RGB")) for surface in surfaces]
    assert brightness == sorted(set(brightness))
    energized = render_piece("residence 4", energized=True)
    assert pygame.image.tobytes(energized, "RGBA") == pygame.image.tobytes(surfaces[-1], "RGBA")


def test_name_plates_show_multiplier_coal_routes_and_solo_numbers(open_nucleum_table):
    driver = open_nucleum_table(PositionBuilder(4).build_state())
    assert driver.has_text("Praha ×2")
    coal_plates = [text for text in driver.get_texts() if re.match(r"\[colour_.*\[wagon\]", text)]
    assert [text.split()[1] for text in coal_plates] == ["Leipzig", "Plauen", "Görlitz", "Riesa"]
    solo_state = nucleum.new_game(1, barons=1)
    for city in solo_state.map.cities:
        assert cities.format_name_plate(solo_state, city)[1].text.strip() == f"{city.number}."


def test_patched_map_equals_full_redraw(open_nucleum_table):
    driver, rng = open_nucleum_table(2, seed=3), Random(3)
    match, map_view = driver.match, driver.app.scene.map_view
    window_rect, play_area = FRect(0, 0, 900, 460), FRect(0, 20, 880, 400)
    render_cache = RenderCache()

    def render_map():
        canvas = Canvas(Surface(window_rect.size, 0, 32), 1, render_cache=render_cache)
        canvas.discard_layers("map", "map_pieces")
        map_view.draw(canvas, window_rect, play_area)
        texts = sorted((text.text, tuple(text.rect)) for text in canvas.texts)
        return zlib.crc32(canvas.surface.get_buffer()), texts

    render_map()
    while match.state.round < 14:
        cache_key = pieces.get_cache_key(driver.view)
        match.play_moves(choose_move_batch(match.state, rng, randomness=0))
        match.update(bots_may_move=False)
        driver.view.process_updates()
        driver.app.scene.skip_animations()
        if pieces.get_cache_key(driver.view) != cache_key:
            # The second frame has no changed region, so it is drawn in full.
            assert render_map() == render_map(), match.history[-1].move
    assert match.state.energized


@pytest.mark.usefixtures("language")
@pytest.mark.parametrize("player_count", [2, 4])
def test_connection_labels_cover_no_text(open_nucleum_table, player_count):
    driver = open_nucleum_table(PositionBuilder(player_count).build_state())
    driver.click(("overlay", "connected"))
    assert driver.view.overlay == "connected"
    assert driver.find_text_layout_errors() == []
