"""Cached rasterisation of shapes, icons and glows, in pixels.

Surfaces have premultiplied alpha, so they rotate, scale and blend without dark edges. Shapes use
the SVG rasteriser, as `pygame.draw` cannot antialias and blend all of them.
"""

import io
import math
import re
from functools import cache, lru_cache

import pygame
from pygame import Rect, Surface

from nucleum_game.ui.cache import MEGABYTE, LruCache, count_surface_bytes
from nucleum_game.ui.theme import ASSET_DIRECTORY, BLACK, WHITE, Colour, blend_colours, get_alpha

type Size = tuple[int, int]
type Fragments = list[tuple[Surface, tuple[int, int]]]

_BAND_HEIGHT = 48

_surface_cache: LruCache[Surface] = LruCache(14 * MEGABYTE, count_surface_bytes)
_glow_cache: LruCache[Surface] = LruCache(8 * MEGABYTE, count_surface_bytes)
_path_cache: LruCache[Fragments] = LruCache(
    3 * MEGABYTE,
    lambda fragments: sum(count_surface_bytes(surface) for surface, _position in fragments),
)


def create_transparent_surface(size: Size) -> Surface:
    """Return a transparent surface of `size`."""
    return Surface(size, pygame.SRCALPHA, 32)


def premultiply_alpha(surface: Surface) -> Surface:
    """Return a premultiplied copy of `surface`, in the channel order that blits fastest."""
    converted = create_transparent_surface(surface.size)
    converted.blit(surface, (0, 0))
    return converted.premul_alpha()


def blit_premultiplied_surface(
    target: Surface, surface: Surface, position: tuple[int, int], alpha: float = 255
) -> None:
    """Blit the premultiplied `surface` onto `target` at `position`, with opacity `alpha`."""
    if alpha < 255:
        surface = surface.copy()
        surface.fill([max(0, round(alpha))] * 4, special_flags=pygame.BLEND_RGBA_MULT)
    target.blit(surface, position, special_flags=pygame.BLEND_PREMULTIPLIED)


def transform_supersampled_surface(
    supersampled: Surface, angle: float, zoom: float, height_scale: float = 1
) -> Surface:
    """Rotate `supersampled` clockwise by `angle`, scale it by `zoom` and halve its size."""
    if height_scale != 1:
        height = max(2, round(supersampled.height * height_scale))
        supersampled = pygame.transform.smoothscale(supersampled, (supersampled.width, height))
    padded = create_transparent_surface((supersampled.width + 8, supersampled.height + 8))
    blit_premultiplied_surface(padded, supersampled, (4, 4))
    rotated = pygame.transform.rotozoom(padded, -angle, zoom)
    return pygame.transform.smoothscale(
        rotated, (max(1, rotated.width // 2), max(1, rotated.height // 2))
    )


def _format_hex_colour(colour: Colour) -> str:
    return f"#{colour[0]:02x}{colour[1]:02x}{colour[2]:02x}"


def format_svg_paint(attribute: str, colour: Colour | None) -> str:
    """Return the SVG attributes that set `attribute` ("fill" or "stroke") to `colour`."""
    if colour is None:
        return f'{attribute}="none"'
    opacity = get_alpha(colour) / 255
    return f'{attribute}="{_format_hex_colour(colour)}" {attribute}-opacity="{opacity:.3f}"'


def _rasterise_svg(svg: str, size: Size) -> Surface:
    return pygame.image.load_sized_svg(io.BytesIO(svg.encode()), size)


def rasterise_elements(body: str, size: Size) -> Surface:
    """Rasterise the SVG elements in `body`, with straight alpha."""
    return _rasterise_svg(f'<svg width="{size[0]}" height="{size[1]}">{body}</svg>', size)


def render_rounded_rect(
    size: Size, fill: Colour | None, border: Colour | None, radius: int, width: float
) -> Surface:
    """Return a cached rounded rectangle with an inset border."""

    def render_surface() -> Surface:
        # Nine-slice scaling: rasterise the corners, and stretch one row and one column.
        corner_size = max(radius, math.ceil(width)) + 1
        w, h = (min(side, 2 * corner_size + 1) for side in size)
        body = f'<rect width="{w}" height="{h}" rx="{radius}" {format_svg_paint("fill", fill)}/>'
        if border:
            body += (
                f'<rect x="{width / 2}" y="{width / 2}" width="{w - width}" height="{h - width}" '
                f'rx="{max(0, radius - width / 2)}" fill="none" stroke-width="{width}" '
                f"{format_svg_paint('stroke', border)}/>"
            )
        minimal_surface = premultiply_alpha(rasterise_elements(body, (w, h)))
        full_surface = create_transparent_surface(size)
        for x, source_width, target_x, target_width in _compute_slices(w, size[0], corner_size):
            for y, source_height, target_y, target_height in _compute_slices(
                h, size[1], corner_size
            ):
                part = minimal_surface.subsurface(x, y, source_width, source_height)
                target = full_surface.subsurface(target_x, target_y, target_width, target_height)
                pygame.transform.scale(part, target.size, target)
        return full_surface

    return _surface_cache.get_or_create_value(
        ("box", size, fill, border, radius, width), render_surface
    )


def _compute_slices(
    source_length: int, target_length: int, corner_size: int
) -> list[tuple[int, int, int, int]]:
    """Return the nine-slice segments of one axis, as tuples of source start, source length, target
    start and target length.
    """
    if source_length == target_length:
        return [(0, source_length, 0, target_length)]
    return [
        (0, corner_size, 0, corner_size),
        (corner_size, 1, corner_size, target_length - 2 * corner_size),
        (corner_size + 1, corner_size, target_length - corner_size, corner_size),
    ]


def render_path(
    points: tuple[tuple[float, float], ...],
    size: Size,
    fill: Colour | None,
    stroke: Colour | None,
    width: float,
    dashes: tuple[float, ...],
    closed: bool,
) -> Fragments:
    """Return a cached polygon (if `closed`) or polyline, as horizontal bands cropped to content."""

    def render_surface() -> Fragments:
        dash_attribute = f'stroke-dasharray="{" ".join(f"{dash:.2f}" for dash in dashes)}"'
        body = (
            f"<{'polygon' if closed else 'polyline'} "
            f'points="{" ".join(f"{x},{y}" for x, y in points)}" {format_svg_paint("fill", fill)} '
            f'{format_svg_paint("stroke", stroke)} stroke-width="{width}" stroke-linejoin="round" '
            f"""{dash_attribute if dashes else 'stroke-linecap="round"'}/>"""
        )
        full_surface = rasterise_elements(body, size)
        fragments = []
        for top in range(0, full_surface.height, _BAND_HEIGHT):
            band = full_surface.subsurface(
                Rect(0, top, full_surface.width, _BAND_HEIGHT).clip(full_surface.get_rect())
            )
            if content_rect := band.get_bounding_rect():
                fragments.append(
                    (
                        premultiply_alpha(band.subsurface(content_rect)),
                        (content_rect.x, top + content_rect.y),
                    )
                )
        return fragments

    return _path_cache.get_or_create_value(
        (points, size, fill, stroke, width, dashes, closed), render_surface
    )


@cache
def _render_white_glow() -> Surface:
    surface = Surface((128, 128), 0, 32)
    for radius in range(63, 0, -1):
        pygame.draw.circle(
            surface, blend_colours(BLACK, WHITE, (1 - radius / 64) ** 2), (64, 64), radius
        )
    return surface


def render_glow(radius: int, colour: Colour) -> Surface:
    """Return a cached additive glow. `colour`'s alpha is its intensity, in 15 steps."""
    tint = blend_colours(BLACK, colour, round(get_alpha(colour) / 17) / 15)

    def scale_white_glow() -> Surface:
        return pygame.transform.smoothscale(_render_white_glow(), (2 * radius, 2 * radius))

    def render_surface() -> Surface:
        surface = _glow_cache.get_or_create_value(radius, scale_white_glow).copy()
        surface.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
        return surface

    return _glow_cache.get_or_create_value((radius, tint), render_surface)


@lru_cache(maxsize=512)
def read_svg_asset(directory: str, name: str) -> str:
    """Return the text of assets/`directory`/`name`.svg."""
    return (ASSET_DIRECTORY / directory / f"{name}.svg").read_text(encoding="utf-8")


def render_art(name: str, size: Size, area: Rect) -> Surface:
    """Return the `area` crop of the SVG art `name`, centred and scaled to cover `size`, with
    premultiplied alpha.

    The result is not cached, as callers draw it into a layer or a sprite. Raises `ValueError` if
    the SVG has no viewBox.
    """
    svg = read_svg_asset("art", name)
    svg_match = re.search(r'<svg[^>]*viewBox="([^"]*)"[^>]*>(.*)</svg>', svg, re.DOTALL)
    if svg_match is None:
        raise ValueError(f"art {name!r} has no viewBox attribute")
    left, top, width, height = map(float, svg_match[1].split())
    scale = max(size[0] / width, size[1] / height)
    dx, dy = size[0] / 2 - (left + width / 2) * scale, size[1] / 2 - (top + height / 2) * scale
    body = (
        f'<g transform="translate({dx - area.x} {dy - area.y}) scale({scale})">{svg_match[2]}</g>'
    )
    return premultiply_alpha(rasterise_elements(body, area.size))


def render_straight_alpha_icon(name: str, size: int, colour: Colour) -> Surface:
    """Return the icon `name` in `colour` with straight alpha, as the window system needs."""
    svg = read_svg_asset("icons", name)
    for placeholder, replacement in (
        ("#800080", blend_colours(colour, BLACK, 0.45)),
        ("#ff80ff", blend_colours(colour, WHITE, 0.5)),
        ("#ff00ff", colour),
    ):
        svg = svg.replace(placeholder, _format_hex_colour(replacement))
    return _rasterise_svg(svg, (size, size))


def render_icon(name: str, size: int, colour: Colour, angle: int = 0) -> Surface:
    """Return a cached icon of `size`, rotated clockwise. `colour`'s alpha is ignored."""

    def render_surface() -> Surface:
        if angle:
            return transform_supersampled_surface(render_icon(name, 2 * size, colour), angle, 1)
        return premultiply_alpha(render_straight_alpha_icon(name, size, colour))

    return _surface_cache.get_or_create_value(
        ("icon", name, size, colour[:3], angle), render_surface
    )
