"""Tests of the procedural landscape."""

from dataclasses import replace
from random import Random

import pygame
import pytest
from pygame import FRect, Rect, Surface

from nucleum_game.table.landscape import scenery
from nucleum_game.table.landscape.geography import Geography, RegionTint, River
from nucleum_game.table.landscape.layout import LandLayout
from nucleum_game.table.landscape.renderer import Landscape, get_landscape
from nucleum_game.table.landscape.sprites import BASELINE
from nucleum_game.ui.canvas import Canvas

GEOGRAPHY = Geography(
    (0, 0, 800, 500),
    ((60, 80, 140, 100), (600, 80, 140, 100), (330, 260, 140, 100)),
    (((130, 130), (670, 130)),),
)
MAGENTA = (255, 0, 255)


def render_landscape(landscape, offset=(0, 0), zoom=0.5, tints=(), clip_rects=((0, 0, 400, 250),)):
    canvas = Canvas(Surface((400, 250), 0, 32), 1)
    canvas.surface.fill(MAGENTA)
    for clip_rect in clip_rects:
        with canvas.open_viewport(clip_rect, offset, zoom) as board_canvas:
            landscape.draw(board_canvas, tints)
    return canvas.surface


def read_pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def test_equal_geographies_render_equal_images_in_any_strips():
    strips = [(x, 0, 50, 250) for x in range(0, 400, 50)]
    assert read_pixels(render_landscape(get_landscape(GEOGRAPHY))) == read_pixels(
        render_landscape(Landscape(GEOGRAPHY), clip_rects=strips)
    )


@pytest.mark.parametrize(
    ("offset", "zoom"), [((0, 0), 0.5), ((-913, -377), 3.37), ((200, 125), 0.03), ((9000, 0), 1)]
)
def test_landscape_covers_viewport_without_gaps(offset, zoom):
    surface = render_landscape(get_landscape(GEOGRAPHY), offset, zoom)
    assert not pygame.mask.from_threshold(surface, MAGENTA, (9, 9, 9)).count()


def test_no_tree_or_peak_stands_in_clearing_or_on_link():
    layout = LandLayout(GEOGRAPHY, Random(1))
    sprites = scenery.place_sprites(layout, Random(1))
    assert {style[0] for _rect, style in sprites} == {"conifer", "broadleaf", "peak"}
    start, end = layout.links[0]
    obstacles = [FRect(start, (end.x - start.x, 0)).inflate(0, 4)]
    obstacles += [clearing.inflate(-4, -4) for clearing in layout.clearings]
    for rect, _style in sprites:
        assert FRect(rect.centerx, rect.y + rect.h * BASELINE, 0.1, 0.1).collidelist(obstacles) < 0


def test_sea_and_river_are_blue_and_tint_covers_only_its_land():
    geography = replace(
        GEOGRAPHY,
        rivers=(River(tuple((x, 440) for x in range(0, 601, 20)), 24),),
        ridges=(),
        coast=((0, 0), (300, 0), (600, 0), (600, 250), (600, 500), (300, 500), (0, 500)),
    )
    landscape = Landscape(geography)
    tint = RegionTint((((300, 0), (800, 0), (800, 300), (300, 300)),), (255, 0, 0, 200))
    plain, tinted = (render_landscape(landscape, tints=tints) for tints in ((), (tint,)))

    def get_dominant_channel(surface, x, y):
        colour = pygame.transform.average_color(surface, Rect(x / 2 - 2, y / 2 - 2, 4, 4))
        return "rgb"[colour.index(max(colour[:3]))]

    points = [(130, 130), (450, 130), (700, 130), (300, 440)]
    assert [get_dominant_channel(plain, *point) for point in points] == ["g", "g", "b", "b"]
    assert [get_dominant_channel(tinted, *point) for point in points] == ["g", "r", "b", "b"]


@pytest.mark.parametrize(
    "geography",
    [
        Geography((0, 0, 9000, 200), ((10, 10, 100, 100),), ()),
        Geography((0, 0, 200, 9000), (), (), (River((), 6), River(((5, 5), (5, 5)), 6))),
        replace(GEOGRAPHY, coast=((5, 5),)),
    ],
    ids=["wide", "tall with degenerate rivers", "degenerate coast"],
)
def test_extreme_geography_renders(geography):
    surface = render_landscape(Landscape(geography))
    assert len(set(read_pixels(surface))) > 10


def test_changing_one_tint_renders_same_image_as_new_landscape():
    def create_tint(x, colour):
        return RegionTint((((x, 100), (x + 150, 100), (x + 150, 300), (x, 300)),), colour)

    unchanged_tint, landscape = create_tint(20, (0, 0, 255, 90)), Landscape(GEOGRAPHY)
    render_landscape(landscape, tints=(unchanged_tint, create_tint(600, (0, 255, 0, 90))))
    for x in (600, 250, 330):
        tints = unchanged_tint, create_tint(x, (255, 0, 0, 90))
        expected = render_landscape(Landscape(GEOGRAPHY), tints=tints)
        assert read_pixels(render_landscape(landscape, tints=tints)) == read_pixels(expected)
