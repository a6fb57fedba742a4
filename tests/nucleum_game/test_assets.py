"""Tests of the SVG assets with the game's renderer."""

import re
from pathlib import Path
from xml.etree import ElementTree as ET

import pygame
import pytest

ASSETS = Path(__file__).resolve().parents[2] / "nucleum_game" / "assets"
ICONS = sorted((ASSETS / "icons").glob("*.svg"))
BACKDROPS = sorted((ASSETS / "art").glob("*.svg"))

# The renderer silently ignores unsupported features, so only supported ones are allowed.
ELEMENTS = {"svg", "g", "defs", "path", "rect", "circle", "ellipse"}
ELEMENTS |= {"linearGradient", "radialGradient", "stop"}
ATTRIBUTES = {"viewBox", "id", "transform", "opacity", "fill", "fill-rule", "stroke"}
ATTRIBUTES |= {"stroke-width", "stroke-linecap", "stroke-linejoin", "stroke-dasharray"}
ATTRIBUTES |= {"d", "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"}
ATTRIBUTES |= {"gradientUnits", "x1", "y1", "x2", "y2", "offset", "stop-color", "stop-opacity"}

TINT = "#ff00ff"
FIXED_COLOUR = {"thaler", "uranium", "achievement", "vp", "power", "coal", "nucleum", "technology"}
FIXED_COLOUR |= {"thaler_income", "worker_income", "vp_income", "any_income", "colour_wild", "app"}
FIXED_COLOUR |= {"oil", "garbage", "elektro"}


def parametrize_paths(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def test_required_backdrops_exist():
    assert {path.stem for path in BACKDROPS} >= {"cutout_train", "title"}


@parametrize_paths(ICONS + BACKDROPS)
def test_svg_uses_only_supported_features(path):
    elements = list(ET.parse(path).iter())
    gradients = {f"url(#{e.get('id')})" for e in elements if e.tag.endswith("Gradient")}
    for element in elements:
        assert element.tag.removeprefix("{http://www.w3.org/2000/svg}") in ELEMENTS
        assert set(element.attrib) <= ATTRIBUTES
        for attribute in ("fill", "stroke", "stop-color"):
            paint = element.get(attribute, "none")
            assert paint in gradients or re.fullmatch("none|#[0-9a-f]{6}", paint)


@parametrize_paths(ICONS)
def test_icon_fills_view_box_at_small_size(path):
    assert ET.parse(path).getroot().get("viewBox") == "0 0 64 64"
    image = pygame.image.load_sized_svg(path, (16, 16))
    assert max(image.get_bounding_rect().size) >= 13
    assert pygame.mask.from_surface(image).count() >= 24


@parametrize_paths(ICONS)
def test_icon_has_tint_colour_unless_fixed(path):
    assert (TINT in path.read_text("utf-8")) == (path.stem not in FIXED_COLOUR)


@parametrize_paths([path for path in BACKDROPS if not path.stem.startswith("cutout_")])
def test_backdrop_is_opaque_varied_and_small(path):
    image = pygame.image.load_sized_svg(path, (480, 480))
    width, height = image.get_size()
    assert pygame.mask.from_surface(image, 250).count() == width * height
    assert len({tuple(image.get_at((x, x * height // width))) for x in range(width)}) > 30
    assert path.stat().st_size < 150_000
