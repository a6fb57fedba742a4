"""Polylines on a board, and the electric current effect along them.

An effect that takes `board_size` is drawn in the whole board's rectangle, at its current zoom.
"""

from dataclasses import dataclass
from itertools import pairwise

from pygame import FRect, Vector2

from nucleum_game.table.animation import particle_effects
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import ELECTRIC, PAPER, WHITE, Colour, blend_colours, replace_alpha
from nucleum_game.ui.tween import ease_in_out

_ARC_SHAPE_COUNT = 14
"""Number of times that an arc changes shape during its animation."""


@dataclass(frozen=True, slots=True)
class Polyline:
    """The path of fuel, power or a train across the board."""

    points: list[Vector2]
    colour: Colour = PAPER
    icon: str = ""

    @property
    def length(self) -> float:
        return max(1, sum(a.distance_to(b) for a, b in pairwise(self.points)))

    def sample_points(self, spacing: float, end_fraction: float = 1) -> list[Vector2]:
        """Return points `spacing` apart up to `end_fraction` of the length, plus the endpoint."""
        samples, next_distance, remaining_length = [], 0.0, end_fraction * self.length
        for start, end in pairwise(self.points):
            segment_length = min(start.distance_to(end), remaining_length)
            while next_distance < segment_length:
                samples.append(start.move_towards(end, next_distance))
                next_distance += spacing
            next_distance = next_distance - segment_length
            remaining_length = remaining_length - segment_length
        return [*samples, self.get_point_at(end_fraction)]

    def get_point_at(self, fraction: float) -> Vector2:
        distance = fraction * self.length
        for start, end in pairwise(self.points):
            if distance < start.distance_to(end):
                return start.move_towards(end, distance)
            distance -= start.distance_to(end)
        return self.points[-1]


def compute_path_between_rects(start: FRect, end: FRect) -> Polyline:
    """Return the part of the line between the centres of `start` and `end` that is outside both."""
    intersections = [
        Vector2(point) for rect in (start, end) for point in rect.clipline(start.center, end.center)
    ]
    return Polyline(intersections[1:3])


def compute_screen_point(board_size: Vector2, rect: FRect, point: Vector2) -> Vector2:
    return rect.topleft + point * (rect.w / board_size.x)


def compute_screen_rect(board_size: Vector2, rect: FRect, element_rect: FRect) -> FRect:
    """Convert `element_rect` from board units to window units, for a board of `board_size`
    displayed in `rect`.
    """
    position = compute_screen_point(board_size, rect, Vector2(element_rect.topleft))
    return FRect(position, Vector2(element_rect.size) * (rect.w / board_size.x))


def sample_screen_points(
    board_size: Vector2, rect: FRect, polyline: Polyline, end_fraction: float, spacing: float
) -> list[Vector2]:
    """Return evenly spaced points up to `end_fraction` of `polyline`, in window units."""
    scale = rect.w / board_size.x
    return [
        rect.topleft + point * scale
        for point in polyline.sample_points(spacing / scale, end_fraction)
    ]


def _draw_arc(
    canvas: Canvas, points: list[Vector2], seed: int, amplitude: float, colour: Colour, width: float
) -> None:
    displaced_points = [
        point
        + Vector2(
            particle_effects.sample_noise(seed + index) - 0.5,
            particle_effects.sample_noise(seed + index + 0.5) - 0.5,
        )
        * amplitude
        for index, point in enumerate(points[1:-1])
    ]
    canvas.draw_uncached_polyline([points[0], *displaced_points, points[-1]], colour, width)


def draw_current(
    board_size: Vector2,
    polyline: Polyline,
    power: int,
    reduced_motion: bool,
    canvas: Canvas,
    rect: FRect,
    progress: float,
) -> None:
    """Draw electric arcs along `polyline`. Their size and number increase with `power`."""
    points = sample_screen_points(
        board_size, rect, polyline, ease_in_out(min(1, progress * 1.8)), 13
    )
    intensity, power_fraction = min(1, 5 * (1 - progress)), min(power, 12) / 12
    canvas.draw_glows(
        points, 17 + round(4 * power_fraction) * 3, replace_alpha(ELECTRIC, 150 * intensity)
    )
    canvas.draw_glow(
        points[-1], 44, replace_alpha(blend_colours(ELECTRIC, WHITE, 0.5), 255 * intensity)
    )
    if intensity < 0.4:
        return
    seed = 0 if reduced_motion else int(progress * _ARC_SHAPE_COUNT) * 50
    for strand in range(1 + (power > 4) + (power > 8)):
        _draw_arc(
            canvas, points, seed + 1000 * (strand + 1), 13 + 9 * power_fraction, ELECTRIC, 1.2
        )
    _draw_arc(canvas, points, seed, 9, WHITE, 1.6 + 1.6 * power_fraction)
