"""Placement of headlines and tokens that minimises their overlap with city name plates."""

from pygame import FRect, Vector2

from nucleum_game.games.nucleum.geometry import MapGeometry

_SUBJECT_WEIGHT = 3
"""The cost of covering the subject, relative to the same area of a name plate."""
_DISTANCE_WEIGHT = 10
"""The cost of one unit of distance from the subject, in square units of a name plate."""


def find_overlay_rect(map_geometry: MapGeometry, subject_rect: FRect, size: Vector2) -> FRect:
    """Return a rectangle of `size` above or below `subject_rect`, in board units.

    It minimises a weighted sum of its overlap with the name plates and `subject_rect`, and its
    distance from `subject_rect`.
    """
    board_rect, centre = FRect((0, 0), map_geometry.size), Vector2(subject_rect.center)
    above_offset = Vector2(0, -(subject_rect.h + size.y) / 2)
    candidates = [
        FRect((0, 0), size)
        .move_to(center=centre + above_offset * side + Vector2(x, -side * gap))
        .clamp(board_rect)
        for side in (1, -1)
        for gap in range(0, 101, 25)
        for x in range(-180, 181, 60)
    ]

    def compute_cost(rect: FRect) -> float:
        def compute_overlap_area(other_rect: FRect) -> float:
            overlap = rect.clip(other_rect)
            return overlap.w * overlap.h

        return (
            sum(map(compute_overlap_area, map_geometry.name_plates.values()))
            + _SUBJECT_WEIGHT * compute_overlap_area(subject_rect)
            + _DISTANCE_WEIGHT * centre.distance_to(rect.center)
        )

    return min(candidates, key=compute_cost)
