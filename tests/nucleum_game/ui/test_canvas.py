"""Tests of canvas shapes, text, views and caches."""

from functools import partial

import pygame
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pygame import Rect, Surface, Vector2

from nucleum_game.ui import raster
from nucleum_game.ui.cache import LruCache
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.text import Icon, Span
from nucleum_game.ui.theme import BODY, BOLD, DANGER, TITLE, WHITE, replace_alpha

A, B = ("a",), ("b",)


def create_canvas(scale=1, background=(0, 0, 0)):
    surface = Surface((round(400 * scale), round(200 * scale)), 0, 32)
    surface.fill(background)
    return Canvas(surface, scale)


def get_pixel_bytes(canvas):
    return pygame.image.tobytes(canvas.surface, "RGB")


def find_drawn_bounds(canvas):
    mask = pygame.mask.from_threshold(canvas.surface, (0, 0, 0), (8, 8, 8))
    mask.invert()
    first_rect, *other_rects = mask.get_bounding_rects()
    return first_rect.unionall(other_rects)


@pytest.mark.parametrize("scale", [1, 1.5, 3])
def test_draw_rect_antialiases_corners_and_blends_alpha(scale):
    canvas = create_canvas(scale, (0, 0, 200))
    canvas.draw_rect((10, 10, 300, 100), replace_alpha(WHITE, 128), radius=20)
    pixel_rect = canvas.convert_to_pixel_rect((10, 10, 300, 100))
    surface = canvas.surface
    assert surface.get_at(pixel_rect.center)[:3] == pytest.approx((128, 128, 228), abs=2)
    assert surface.get_at((pixel_rect.right - 1, pixel_rect.centery)) == surface.get_at(
        pixel_rect.center
    )
    assert surface.get_at((pixel_rect.right, pixel_rect.centery))[:3] == (0, 0, 200)
    assert surface.get_at(pixel_rect.topleft)[:3] == (0, 0, 200)
    assert (
        len(
            {
                surface.get_at((pixel_rect.x + x, pixel_rect.y + 2)).r
                for x in range(pixel_rect.w // 2)
            }
        )
        > 3
    )


def test_white_shapes_have_no_dark_fringe():
    canvas = create_canvas(background=WHITE)
    canvas.draw_circle((30, 30), 20, WHITE)
    canvas.draw_line((0, 0), (300, 170), WHITE, 3, (5, 3))
    canvas.draw_polygon([(100, 10), (200, 40), (130, 90)], WHITE)
    canvas.draw_text("White", (10, 150), 30, WHITE)
    canvas.draw_sprite(
        "s", (60, 30), lambda c: c.draw_rect(c.rect, WHITE), (300, 60), angle=33, alpha=150
    )
    assert min(get_pixel_bytes(canvas)) >= 250


def test_glow_intensity_is_proportional_to_alpha():
    opaque_canvas, translucent_canvas = (
        create_canvas(background=(40, 40, 40)),
        create_canvas(background=(40, 40, 40)),
    )
    opaque_canvas.draw_glow((100, 100), 50, (200, 0, 0))
    translucent_canvas.draw_glow((100, 100), 50, (200, 0, 0, 128))
    assert opaque_canvas.surface.get_at((100, 100))[:3] == pytest.approx((230, 40, 40), abs=8)
    assert translucent_canvas.surface.get_at((100, 100))[:3] == pytest.approx((135, 40, 40), abs=8)


def test_icon_uses_requested_colour():
    canvas = create_canvas()
    canvas.draw_icon("plus", (50, 50), 60, DANGER)
    assert canvas.surface.get_at((50, 50))[:3] == DANGER


def test_art_covers_rect_without_seams():
    canvas = Canvas(Surface((1400, 300), 0, 32), 1)
    canvas.surface.fill((255, 0, 255))
    canvas.draw_art("title", canvas.rect)
    assert not pygame.mask.from_threshold(canvas.surface, (255, 0, 255), (90, 90, 90)).count()


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.text(st.characters(), max_size=30), st.sampled_from([BODY, TITLE]), st.integers(20, 300))
@example("\0", BODY, 50)
@example("\ud800", TITLE, 50)
@example("\u200b\u200d\u00ad\ufe0f", BODY, 50)
@example("\u0301", TITLE, 50)
@example("a\nb\r\n", BODY, 50)
@example("W" * 100_000, BODY, 50)
def test_arbitrary_text_fits_max_width(text, font, width):
    canvas = create_canvas()
    assert canvas.draw_text(text, (0, 100), font=font, max_width=width).w <= width
    height = canvas.draw_paragraph([text[:200], Icon("plus")], (0, 0, width, 0), font=font)
    assert height == canvas.measure_paragraph([text[:200], Icon("plus")], width, font=font)


def test_text_shrinks_to_minimum_size_before_truncation():
    canvas = create_canvas()
    text = "The Kingdom of Saxony"
    minimum_size = canvas.measure_text(text, 11)
    assert canvas.measure_text(text, 5) == minimum_size
    assert canvas.draw_text(text, (0, 50), 20, max_width=minimum_size.x).size == pytest.approx(
        tuple(minimum_size)
    )
    canvas.draw_text(text, (0, 90), 20, max_width=minimum_size.x - 1)
    assert [text_record.is_truncated for text_record in canvas.texts] == [False, True]


def test_title_font_falls_back_for_missing_glyphs():
    def render_text(text, font):
        canvas = create_canvas()
        canvas.draw_text(text, (10, 50), 20, font=font)
        return get_pixel_bytes(canvas)

    assert render_text("Жанна", TITLE) == render_text("Жанна", BOLD)
    assert render_text("Błażej Żółć", TITLE) != render_text("Błażej Żółć", BOLD)


@pytest.mark.parametrize("font", [BODY, TITLE])
def test_capitals_are_centred_and_accents_preserve_baseline(font):
    plain, accented = create_canvas(), create_canvas()
    plain.draw_text("H", (50, 100), 40, font=font)
    accented.draw_text("HŻǺ", (50, 100), 40, font=font)
    assert find_drawn_bounds(plain).centery == pytest.approx(100, abs=1)
    assert find_drawn_bounds(accented).bottom == pytest.approx(
        find_drawn_bounds(plain).bottom, abs=1
    )


def test_strings_are_not_parsed_as_markup():
    canvas = create_canvas()
    canvas.draw_text(["<b>{x}</b> ", Span("[vp]", DANGER), Icon("plus")], (0, 50))
    assert canvas.texts[0].text == "<b>{x}</b> [vp][plus]"


def test_paragraph_wraps_at_spaces_and_newlines():
    canvas = create_canvas()
    content = ["one two ", Span("three", DANGER), ", four\n\nfive"]
    canvas.draw_paragraph(content, (0, 0, canvas.measure_text("one two three").x + 1, 0))
    assert [text_record.text for text_record in canvas.texts] == ["one two", "three, four", "five"]


def test_view_transforms_and_clips_drawing_and_hotspots():
    canvas = create_canvas(2)
    with canvas.open_viewport((100, 50, 100, 100), (80, 40), 2) as view:
        view.draw_rect((0, 10, 30, 10), WHITE, radius=0)
        view.add_hotspot(A, (0, 10, 30, 10))
        assert view.convert_to_units(view.convert_to_pixels((7, 9))) == Vector2(7, 9)
        assert view.rect == (10, 5, 50, 50)
    assert find_drawn_bounds(canvas) == canvas.hotspots[0].rect == Rect(200, 120, 80, 40)


def test_zoomed_text_is_rasterised_at_zoomed_size():
    zoomed, large = create_canvas(), create_canvas()
    with zoomed.open_viewport(zoomed.rect, (0, 0), 3) as view:
        view.draw_text("Praha", (10, 20), 12)
    large.draw_text("Praha", (30, 60), 36)
    assert get_pixel_bytes(zoomed) == get_pixel_bytes(large)


def test_sprite_is_cached_and_rotates_clockwise():
    paint_calls = []

    def paint_content(canvas):
        paint_calls.append(canvas.rect.size)
        canvas.draw_rect((60, 0, 20, 20), WHITE, radius=0)

    canvas = create_canvas()
    for angle in (10, 20, 90):
        canvas.surface.fill((0, 0, 0))
        canvas.draw_sprite("tile", (80, 20), paint_content, (100, 100), angle)
    assert paint_calls == [(80, 20)]
    assert find_drawn_bounds(canvas).center == pytest.approx((100, 130), abs=1)


def test_layer_repaints_only_when_invalidated(driver_factory, calls):
    cache_key, paint_calls = [0], []

    def paint_content(canvas):
        paint_calls.append(canvas.add_hotspot(A, (10, 10, 50, 50), calls("a")).hovered)
        canvas.draw_text("kept", (100, 50))

    def draw_scene(canvas):
        canvas.draw_layer("panel", cache_key[0], (0, 0, 200, 100), paint_content)
        canvas.add_hotspot(B, (300, 10, 50, 50), calls("b"))

    driver = driver_factory(draw_scene)
    initial_pixels = pygame.image.tobytes(driver.app.surface, "RGB")
    driver.click(B)
    assert (paint_calls, driver.get_clickable_keys(), driver.get_texts()) == (
        [False],
        [A, B],
        ["kept"],
    )
    assert pygame.image.tobytes(driver.app.surface, "RGB") == initial_pixels
    driver.hover(A)
    driver.hover(B)
    assert paint_calls == [False, True, False]
    cache_key[0] = 1
    driver.click(B)
    driver.app.render_frame()
    assert len(paint_calls) == 4
    driver.resize((1920, 1080))
    driver.app.render_frame()
    assert len(paint_calls) == 5


def test_cache_evicts_least_recently_used_values():
    cache = LruCache(100_000, lambda surface: surface.width * 400)
    for key in range(50):
        cache.get_or_create_value(key, lambda: raster.create_transparent_surface((50, 100)))
        cache.get_value(0)
        assert cache.used_bytes <= cache.max_bytes
    assert [key for key in range(50) if cache.get_value(key)] == [0, 47, 48, 49]


@pytest.mark.parametrize("scale", [0.9, 1, 1.5])
def test_thin_rect_covers_at_least_one_pixel(scale):
    canvas = create_canvas(scale)
    for y in range(400):
        assert min(canvas.convert_to_pixel_rect((y / 4, y / 4, 1, 1)).size) >= 1


@pytest.mark.parametrize(("is_hovered", "expected_revision"), [(False, 0), (True, 1)])
def test_layer_defers_redraw_only_while_not_hovered(is_hovered, expected_revision):
    canvas, drawn_revisions = Canvas(pygame.Surface((40, 40)), 1), []
    canvas.pointer.hovered = ("card",) if is_hovered else None

    def draw_card(revision, layer_canvas):
        layer_canvas.add_hotspot(("card",), layer_canvas.rect)
        drawn_revisions.append(revision)

    for revision in (0, 1):
        canvas.draw_layer("cards", revision, canvas.rect, partial(draw_card, revision), True)
    assert drawn_revisions[-1] == expected_revision
