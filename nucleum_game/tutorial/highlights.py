"""Lookup of table elements by name, and the rings and arrow that highlight them."""

import math
from fnmatch import fnmatchcase

from pygame import FRect, Vector2

from nucleum_game.frontend.tutorial import format_key
from nucleum_game.table.animation.player import MAP_VIEWPORT_KEY
from nucleum_game.table.view_model import TableViewModel
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import ElementKey, Hotspot
from nucleum_game.ui.theme import INK, Colour, replace_alpha

TUTORIAL_COLOUR: Colour = (120, 220, 255)
"""The tutorial's highlight colour, used nowhere else on a table."""
PULSE_SECONDS = 2.4
"""Duration of a new highlight's animation, after which no redraw is needed."""

_PULSE_COUNT = 3
_ARROW_POINTS = ((0, 0), (15, -11), (15, -4.5), (30, -4.5), (30, 4.5), (15, 4.5), (15, 11))
_ARROW_LENGTH = 40
_DIM_FRACTION = 0.38


def _matches_pattern(key: ElementKey, pattern: str) -> bool:
    name = format_key(key)
    return any(fnmatchcase(name, part.strip()) for part in pattern.split("|"))


def find_hotspots(canvas: Canvas, pattern: str) -> list[Hotspot]:
    """Return the hotspots drawn so far whose names match `pattern`.

    `pattern` is one or more globs, separated by vertical bars.
    """
    return [hotspot for hotspot in canvas.hotspots if _matches_pattern(hotspot.key, pattern)]


def find_bounding_rect(canvas: Canvas, view: TableViewModel, pattern: str) -> FRect | None:
    """Return the bounding rectangle of the visible hotspots that match `pattern`, or None.

    If no hotspot matches, `view.element_rects` is searched instead.
    """
    rects = [hotspot.rect for hotspot in find_hotspots(canvas, pattern)] or [
        rect for key, rect in view.element_rects.items() if _matches_pattern(key, pattern)
    ]
    visible_rects = [rect for rect in rects if rect]
    return (
        canvas.convert_to_unit_rect(visible_rects[0].unionall(visible_rects[1:]))
        if visible_rects
        else None
    )


def is_hidden_by_zoom(canvas: Canvas, view: TableViewModel, pattern: str) -> bool:
    """Return whether the map is zoomed and a map hotspot that matches `pattern` extends outside the
    viewport or overlaps a map button.
    """
    map_rect = view.element_rects[MAP_VIEWPORT_KEY]
    reset_buttons = find_hotspots(canvas, "zoom fit")
    if not (reset_buttons and reset_buttons[0].on_click):
        return False
    button_rects = [
        hotspot.rect
        for name in ("zoom *", "overlay *", "hint")
        for hotspot in find_hotspots(canvas, name)
    ]
    return any(
        hotspot.clip_rect == map_rect
        and hotspot.rect not in button_rects
        and (
            not map_rect.contains(hotspot.unclipped_rect)
            or hotspot.unclipped_rect.collidelist(button_rects) >= 0
        )
        for hotspot in find_hotspots(canvas, pattern)
    )


def _compute_pulse(age: float) -> float:
    """Return the pulse intensity, from 0 to 1, at `age` seconds; 0 after `PULSE_SECONDS`."""
    return math.sin(math.pi * _PULSE_COUNT * age / PULSE_SECONDS) ** 2 if age < PULSE_SECONDS else 0


def draw_spotlight(canvas: Canvas, rects: list[FRect]) -> None:
    """Dim the whole canvas except `rects`."""
    window = canvas.surface.get_rect()
    areas = [canvas.convert_to_pixel_rect(rect.inflate(6, 6)).clip(window) for rect in rects]
    saved_regions = [(canvas.surface.subsurface(area).copy(), area) for area in areas]
    canvas.darken_rect(canvas.rect, _DIM_FRACTION)
    canvas.surface.blits(saved_regions)


def draw_highlight_ring(canvas: Canvas, rect: FRect, age: float, faint: bool = False) -> None:
    """Draw a ring around `rect`. A `faint` ring marks a secondary highlight."""
    ring_rect = rect.inflate(8, 8).clip(canvas.rect)
    if spread := round(7 * _compute_pulse(age)):
        halo = ring_rect.inflate(2 * spread, 2 * spread)
        canvas.draw_rect(halo, None, replace_alpha(TUTORIAL_COLOUR, 110), 8 + spread, spread + 1)
    canvas.draw_rect(ring_rect.inflate(3, 3), None, INK, 9, 3)
    canvas.draw_rect(
        ring_rect,
        None,
        replace_alpha(TUTORIAL_COLOUR, 170) if faint else TUTORIAL_COLOUR,
        8,
        1.5 if faint else 3,
    )


def draw_arrow(canvas: Canvas, rect: FRect, age: float, avoided_rects: list[FRect]) -> None:
    """Draw an arrow that points at `rect`, on the side with the least overlap.

    Overlap with `avoided_rects` is minimised first, then overlap with controls and text.
    """
    text_rects = [canvas.convert_to_unit_rect(text.rect) for text in canvas.texts]
    clickable_rects = [
        canvas.convert_to_unit_rect(clickable.rect)
        for clickable in canvas.hotspots
        if clickable.on_click
    ]
    controls = [clickable for clickable in clickable_rects if not clickable.contains(rect)]
    sides = [
        (Vector2(rect.midtop), Vector2(0, -1)),
        (Vector2(rect.midleft), Vector2(-1, 0)),
        (Vector2(rect.midright), Vector2(1, 0)),
        (Vector2(rect.midbottom), Vector2(0, 1)),
    ]

    def compute_cost(side: tuple[Vector2, Vector2]) -> tuple[bool, bool, float]:
        edge, direction = side
        size = (_ARROW_LENGTH, 22) if direction.x else (22, _ARROW_LENGTH)
        arrow_rect = FRect((0, 0), size).move_to(center=edge + direction * (_ARROW_LENGTH / 2 + 5))
        overlap_area = sum(
            part.w * part.h for part in map(arrow_rect.clip, [*text_rects, *controls])
        )
        return (
            not canvas.rect.contains(arrow_rect),
            arrow_rect.collidelist(avoided_rects) >= 0,
            overlap_area,
        )

    edge, direction = min(sides, key=compute_cost)
    arrow_tip = edge + direction * (7 + round(8 * _compute_pulse(age)))
    normal = direction.rotate(90)
    canvas.draw_polygon(
        [arrow_tip + direction * x + normal * y for x, y in _ARROW_POINTS], TUTORIAL_COLOUR, INK, 2
    )
