"""Drawing in resolution-independent units, rasterised at the displayed pixel size."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from math import floor
from typing import Literal, NamedTuple

import pygame
from pygame import FRect, Rect, Surface, Vector2
from pygame.typing import Point, RectLike

from nucleum_game.ui import raster
from nucleum_game.ui import text as typeset
from nucleum_game.ui.text import Content
from nucleum_game.ui.theme import BODY, ELECTRIC, INK, MIN_FONT_SIZE, PAPER, Colour, Font, get_alpha

type Anchor = Literal[
    "topleft",
    "midtop",
    "topright",
    "midleft",
    "center",
    "midright",
    "bottomleft",
    "midbottom",
    "bottomright",
]

_LINE_SPACING = 1.35
_BAND_HEIGHT = 32


def _round_pixels_half_up(pixels: float) -> int:
    """Round `pixels` half up. `round` rounds half to even, which makes equal lengths differ."""
    return math.floor(pixels + 0.5)


class DrawnText(NamedTuple):
    """A drawn line: its plain text, visible pixel rectangle and truncation flag."""

    text: str
    rect: Rect
    is_truncated: bool


class Painter:
    """A surface addressed in units. Angles are degrees clockwise; colours may have alpha.

    If `surface` has an alpha channel, it is premultiplied. `scale` is pixels per unit.
    """

    def __init__(self, surface: Surface, scale: float) -> None:
        self.surface = surface
        self.scale = scale
        self.rect = FRect(0, 0, surface.width / scale, surface.height / scale)
        self.texts: list[DrawnText] = []
        self._origin = (0, 0)
        self._min_font_size = max(1, round(MIN_FONT_SIZE * scale))

    def convert_to_pixels(self, point: Point) -> tuple[float, float]:
        """Convert `point` from units to pixels of `surface`."""
        return point[0] * self.scale + self._origin[0], point[1] * self.scale + self._origin[1]

    def convert_to_units(self, pixel: Point) -> Vector2:
        """Convert `pixel` of `surface` to units."""
        return (Vector2(pixel[0], pixel[1]) - self._origin) / self.scale

    def convert_to_pixel_rect(self, rect: RectLike) -> Rect:
        """Convert `rect` to pixels, leaving no gap between adjacent rectangles."""
        x, y, w, h = FRect(rect)
        scale = self.scale
        left, top = floor(x * scale + 0.5), floor(y * scale + 0.5)
        # A positive length covers at least one pixel.
        width = floor((x + w) * scale + 0.5) - left or w > 0
        height = floor((y + h) * scale + 0.5) - top or h > 0
        return Rect(left + self._origin[0], top + self._origin[1], width, height)

    def convert_to_unit_rect(self, pixel_area: Rect) -> FRect:
        """Convert `pixel_area` of `surface` to units."""
        return FRect(
            self.convert_to_units(pixel_area.topleft), Vector2(pixel_area.size) / self.scale
        )

    def _compute_pixel_length(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def _compute_blit_position(self, surface: Surface, centre: Point) -> tuple[int, int]:
        x, y = self.convert_to_pixels(centre)
        return _round_pixels_half_up(x - surface.width / 2), _round_pixels_half_up(
            y - surface.height / 2
        )

    @contextmanager
    def clip_to_rect(self, rect: RectLike) -> Iterator[None]:
        """Clip drawing, and a canvas's hotspots, to `rect` within this context."""
        previous_clip = self.surface.get_clip()
        self.surface.set_clip(self.convert_to_pixel_rect(rect).clip(previous_clip))
        try:
            yield
        finally:
            self.surface.set_clip(previous_clip)

    def draw_rect(
        self,
        rect: RectLike,
        fill: Colour | None = None,
        border: Colour | None = None,
        radius: float = 6,
        width: float = 1,
    ) -> None:
        """Draw a rounded rectangle with an inset border."""
        self._draw_pixel_rect(self.convert_to_pixel_rect(rect), fill, border, radius, width)

    def _draw_pixel_rect(
        self, area: Rect, fill: Colour | None, border: Colour | None, radius: float, width: float
    ) -> None:
        visible = area.clip(self.surface.get_clip())
        if area.w <= 0 or area.h <= 0 or not visible:
            return
        if not radius and not border and fill and get_alpha(fill) == 255:
            self.surface.fill(fill, visible)
            return
        corner_radius = min(round(radius * self.scale), (min(area.size) + 1) // 2)
        stroke_width = max(1, round(width * self.scale * 2) / 2)
        cap_height = max(corner_radius, math.ceil(stroke_width)) + 1
        if area.h < 2 * cap_height + 4 * _BAND_HEIGHT:
            raster.blit_premultiplied_surface(
                self.surface,
                raster.render_rounded_rect(area.size, fill, border, corner_radius, stroke_width),
                area.topleft,
            )
            return
        # Draw a tall rectangle by repeating a short one's middle band, to avoid a large surface.
        short_surface = raster.render_rounded_rect(
            (area.w, 2 * cap_height + _BAND_HEIGHT), fill, border, corner_radius, stroke_width
        )
        bands = [
            (area.y, 0, cap_height),
            (area.bottom - cap_height, cap_height + _BAND_HEIGHT, cap_height),
        ]
        for y in range(area.y + cap_height, area.bottom - cap_height, _BAND_HEIGHT):
            bands.append((y, cap_height, min(_BAND_HEIGHT, area.bottom - cap_height - y)))
        for y, top, height in bands:
            raster.blit_premultiplied_surface(
                self.surface, short_surface.subsurface(0, top, area.w, height), (area.x, y)
            )

    def draw_circle(
        self,
        centre: Point,
        radius: float,
        fill: Colour | None = None,
        border: Colour | None = None,
        width: float = 1,
    ) -> None:
        """Draw a circle with an inset border."""
        x, y = self.convert_to_pixels(centre)
        diameter = self._compute_pixel_length(2 * radius)
        area = Rect(
            _round_pixels_half_up(x - diameter / 2),
            _round_pixels_half_up(y - diameter / 2),
            diameter,
            diameter,
        )
        self._draw_pixel_rect(area, fill, border, 2 * radius, width)

    def draw_line(
        self,
        start: Point,
        end: Point,
        colour: Colour,
        width: float = 1,
        dashes: Sequence[float] = (),
    ) -> None:
        """Draw a line with round caps. `dashes` is the dash length, then the gap length."""
        self._draw_path((start, end), None, colour, width, dashes, False)

    def draw_polyline(
        self,
        points: Sequence[Point],
        colour: Colour,
        width: float = 1,
        dashes: Sequence[float] = (),
    ) -> None:
        """Draw an open polyline through `points`."""
        self._draw_path(points, None, colour, width, dashes, False)

    def draw_polygon(
        self,
        points: Sequence[Point],
        fill: Colour | None = None,
        border: Colour | None = None,
        width: float = 1,
    ) -> None:
        """Draw a polygon with its border centred on the edge."""
        self._draw_path(points, fill, border, width, (), True)

    def _draw_path(
        self,
        points: Sequence[Point],
        fill: Colour | None,
        stroke: Colour | None,
        width: float,
        dashes: Sequence[float],
        closed: bool,
    ) -> None:
        if len(points) < 2:
            return
        pixels = [self.convert_to_pixels(point) for point in points]
        xs, ys = zip(*pixels, strict=True)
        width = round(max(1, width * self.scale), 2)
        margin = math.ceil(width / 2) + 1
        left, top = math.floor(min(xs)) - margin, math.floor(min(ys)) - margin
        area = Rect(left, top, max(xs) + margin + 1 - left, max(ys) + margin + 1 - top)
        clip = self.surface.get_clip()
        if not area.colliderect(clip):
            return
        # An uncropped shape stays cached while the view pans, so crop only a very large one.
        if area.w * area.h > 2 * self.surface.width * self.surface.height:
            area = area.clip(clip)
        local_points = tuple((round(x - area.x, 1), round(y - area.y, 1)) for x, y in pixels)
        pattern = tuple(dash * self.scale for dash in dashes)
        for fragment, (x, y) in raster.render_path(
            local_points, area.size, fill, stroke, width, pattern, closed
        ):
            raster.blit_premultiplied_surface(self.surface, fragment, (area.x + x, area.y + y))

    def draw_glow(self, centre: Point, radius: float, colour: Colour) -> None:
        """Draw an additive glow that fades out at `radius`; `colour`'s alpha is its intensity."""
        glow_surface = raster.render_glow(self._compute_pixel_length(radius), colour)
        self.surface.blit(
            glow_surface,
            self._compute_blit_position(glow_surface, centre),
            special_flags=pygame.BLEND_RGB_ADD,
        )

    def draw_glows(self, points: Iterable[Point], radius: float, colour: Colour) -> None:
        """Draw the same glow as `draw_glow` at each of `points`."""
        pixel_radius = self._compute_pixel_length(radius)
        glow_surface, scale = raster.render_glow(pixel_radius, colour), self.scale
        left, top = self._origin[0] - pixel_radius, self._origin[1] - pixel_radius
        blits = [
            (glow_surface, (point[0] * scale + left, point[1] * scale + top)) for point in points
        ]
        self.surface.fblits(blits, pygame.BLEND_RGB_ADD)

    def draw_uncached_polyline(
        self, points: Iterable[Point], colour: Colour, width: float = 1
    ) -> None:
        """Draw an opaque polyline on an opaque surface without caching, for animations."""
        pixel_width = self._compute_pixel_length(width)
        for start, end in pairwise(map(self.convert_to_pixels, points)):
            pygame.draw.aaline(self.surface, colour, start, end, pixel_width)

    def darken_rect(self, rect: RectLike, fraction: float) -> None:
        """Darken `rect` by `fraction`, from 0 to 1."""
        area = self.convert_to_pixel_rect(rect).clip(self.surface.get_clip())
        self.surface.fill([round(255 * (1 - fraction))] * 3, area, pygame.BLEND_RGB_MULT)

    def shift_pixels(self, rect: RectLike, offset: Point) -> None:
        """Shift the pixels inside `rect` by `offset`."""
        area = self.convert_to_pixel_rect(rect).clip(self.surface.get_clip())
        self.surface.subsurface(area).scroll(
            round(offset[0] * self.scale), round(offset[1] * self.scale)
        )

    def draw_progress_bar(
        self,
        rect: RectLike,
        fraction: float,
        colour: Colour = ELECTRIC,
        track_colour: Colour | None = INK,
    ) -> None:
        """Draw a bar filled from the left to `fraction`, from 0 to 1."""
        area = FRect(rect)
        if track_colour:
            self.draw_rect(area, track_colour, radius=area.h / 2)
        if fraction > 0:
            length = max(area.w * min(fraction, 1), min(area.h, area.w))
            self.draw_rect((area.x, area.y, length, area.h), colour, radius=area.h / 2)

    def draw_icon(
        self,
        name: str,
        centre: Point,
        size: float,
        colour: Colour | None = None,
        alpha: float = 255,
        angle: float = 0,
    ) -> None:
        """Draw assets/icons/`name`.svg in a square of `size` at `centre`."""
        bounds = FRect(0, 0, 1.5 * size * self.scale + 8, 1.5 * size * self.scale + 8)
        bounds.center = self.convert_to_pixels(centre)
        if not bounds.colliderect(self.surface.get_clip()):
            return
        colour = colour or PAPER
        surface = raster.render_icon(
            name, self._compute_pixel_length(size), colour, round(angle) % 360
        )
        position = self._compute_blit_position(surface, centre)
        raster.blit_premultiplied_surface(
            self.surface, surface, position, alpha * get_alpha(colour) / 255
        )

    def draw_art(self, name: str, rect: RectLike) -> None:
        """Draw assets/art/`name`.svg scaled to cover `rect` and cropped to it."""
        area = self.convert_to_pixel_rect(rect)
        if visible := area.clip(self.surface.get_clip()):
            surface = raster.render_art(name, area.size, visible.move(-area.x, -area.y))
            raster.blit_premultiplied_surface(self.surface, surface, visible.topleft)

    def _compute_pixel_font_size(self, size: float) -> int:
        return max(self._min_font_size, round(size * self.scale))

    def draw_text(
        self,
        text: Content,
        position: Point,
        size: float = 13,
        colour: Colour = PAPER,
        font: Font = BODY,
        anchor: Anchor = "midleft",
        max_width: float | None = None,
    ) -> FRect:
        """Draw one line and return its rectangle.

        To fit `max_width`, the font shrinks, and then the text is truncated with an ellipsis.
        """
        return self._draw_runs(
            typeset.create_runs(text, colour, font), position, size, anchor, max_width
        )

    def _draw_runs(
        self,
        runs: typeset.Runs,
        position: Point,
        size: float,
        anchor: Anchor,
        max_width: float | None,
    ) -> FRect:
        max_pixel_width = None if max_width is None else self._compute_pixel_width(max_width)
        line = typeset.render_line(
            runs, self._compute_pixel_font_size(size), self._min_font_size, max_pixel_width
        )
        rect = FRect(
            0, 0, line.surface.width / self.scale, line.size * typeset.LINE_HEIGHT / self.scale
        )
        setattr(rect, anchor, (position[0], position[1]))
        raster.blit_premultiplied_surface(
            self.surface, line.surface, self._compute_blit_position(line.surface, rect.center)
        )
        area = self.convert_to_pixel_rect(rect)
        if visible := area.clip(self.surface.get_clip()):
            self.texts.append(
                DrawnText(typeset.convert_to_plain_text(runs), visible, line.is_truncated)
            )
        return rect

    def _compute_pixel_width(self, width: float) -> int:
        # The epsilon lets text fit the width from `measure_text` after FRect's rounding.
        return int(width * self.scale + 0.01)

    def measure_text(self, content: Content, size: float = 13, font: Font = BODY) -> Vector2:
        """Return the width and height of `content` on one line, in units."""
        font_size = self._compute_pixel_font_size(size)
        width = typeset.measure_runs(typeset.create_runs(content, PAPER, font), font_size)
        return Vector2(width, font_size * typeset.LINE_HEIGHT) / self.scale

    def draw_paragraph(
        self,
        content: Content,
        rect: RectLike,
        size: float = 13,
        colour: Colour = PAPER,
        font: Font = BODY,
        align: Literal["left", "center", "right"] = "left",
        max_lines: int | None = None,
    ) -> float:
        """Draw `content` wrapped to the width of `rect`, and return the height used.

        The height of `rect` is ignored. Text beyond `max_lines` is truncated in the last line.
        """
        area = FRect(rect)
        font_size = self._compute_pixel_font_size(size)
        lines = typeset.wrap_runs(
            typeset.create_runs(content, colour, font), font_size, self._compute_pixel_width(area.w)
        )
        if max_lines is not None and len(lines) > max_lines:
            space = typeset.create_runs(" ", colour, font)
            remaining_runs = tuple(
                run for line in lines[max_lines - 1 :][:3] for run in line + space
            )
            lines = (*lines[: max_lines - 1], remaining_runs)
        anchors: dict[str, Anchor] = {"left": "midleft", "center": "center", "right": "midright"}
        x = getattr(area, anchors[align])[0]
        line_height = font_size * _LINE_SPACING / self.scale
        for row, line in enumerate(lines):
            self._draw_runs(
                line, (x, area.y + (row + 0.5) * line_height), size, anchors[align], area.w
            )
        return len(lines) * line_height

    def iter_run_rects(
        self, content: Content, rect: FRect, size: float = 13, font: Font = BODY
    ) -> Iterator[tuple[typeset.Run, FRect]]:
        """Yield each run of a left-aligned paragraph in `rect`, with its rectangle."""
        font_size = self._compute_pixel_font_size(size)
        line_height = font_size * _LINE_SPACING / self.scale
        lines = typeset.wrap_runs(
            typeset.create_runs(content, PAPER, font), font_size, self._compute_pixel_width(rect.w)
        )
        for row, line in enumerate(lines):
            x = rect.x
            for run in line:
                width = typeset.measure_runs((run,), font_size) / self.scale
                yield run, FRect(x, rect.y + row * line_height, width, line_height)
                x += width

    def measure_paragraph(
        self, content: Content, width: float, size: float = 13, font: Font = BODY
    ) -> float:
        """Return the height of `content` wrapped to `width`."""
        font_size = self._compute_pixel_font_size(size)
        lines = typeset.wrap_runs(
            typeset.create_runs(content, PAPER, font), font_size, self._compute_pixel_width(width)
        )
        return len(lines) * font_size * _LINE_SPACING / self.scale
