"""An iterative solver that moves a graph's rectangles apart, leaving space for edge labels."""

from collections.abc import Sequence

from pygame import FRect, Vector2

from nucleum_game.table.animation.paths import compute_path_between_rects

_MAX_ITERATIONS = 200
_GAP = 1
_SPREAD = 1
"""The initial distance added between centres in a correction, which staggers a full column."""


def separate_rects(
    rects: Sequence[FRect],
    edges: Sequence[tuple[int, int]],
    label_size: Vector2,
    bounds: FRect,
    obstacle: FRect,
) -> bool:
    """Separate `rects` in place, within `bounds` and outside `obstacle`.

    Return whether this converged within `_MAX_ITERATIONS`.

    `edges` are index pairs into `rects`, each with a label of `label_size` midway between its
    rectangles. Edges are also moved away from other rectangles, but a remaining crossing does not
    count as failure.
    """
    owners: list[tuple[int, ...]] = [(), *((index,) for index in range(len(rects))), *edges]
    for iteration in range(_MAX_ITERATIONS):
        for rect in rects:
            rect.clamp_ip(bounds)
        boxes = [
            obstacle,
            *rects,
            *(_compute_label_rect(rects[a], rects[b], label_size) for a, b in edges),
        ]
        spread = _SPREAD * (1 - iteration / _MAX_ITERATIONS)
        corrections = [
            (
                owners[index],
                owners[other_index],
                _compute_separation(box, boxes[other_index], spread),
            )
            for index, box in enumerate(boxes)
            for other_index in box.inflate(_GAP, _GAP).collidelistall(boxes[:index])
        ]
        if iteration < _MAX_ITERATIONS * 0.6:
            corrections += _list_crossing_corrections(rects, edges)
        if not corrections:
            return True
        for first_indices, second_indices, offset in corrections:
            # A label that overlaps one of its own endpoints moves them in opposite directions.
            for index in {*first_indices} - {*second_indices}:
                rects[index].move_ip(offset)
            for index in second_indices:
                rects[index].move_ip(-offset)
    return False


def _compute_label_rect(start: FRect, end: FRect, size: Vector2) -> FRect:
    if start.colliderect(end):
        return FRect()
    return FRect((0, 0), size).move_to(
        center=compute_path_between_rects(start, end).get_point_at(0.5)
    )


def _compute_separation(rect: FRect, other: FRect, spread: float) -> Vector2:
    """Return the offset to add to `rect` and subtract from `other` to separate them by `_GAP`, plus
    `spread` along the line between their centres.
    """
    rect = rect.inflate(_GAP, _GAP)
    dx = min(other.right - rect.left, other.left - rect.right, key=abs)
    dy = min(other.bottom - rect.top, other.top - rect.bottom, key=abs)
    offset = Vector2(dx, 0) if abs(dx) < abs(dy) else Vector2(0, dy)
    direction = Vector2(rect.center) - other.center or Vector2(1, 0)
    return offset / 2 + direction.normalize() * spread


def _list_crossing_corrections(
    rects: Sequence[FRect], edges: Sequence[tuple[int, int]]
) -> list[tuple[tuple[int], tuple[int, int], Vector2]]:
    """Return (rectangle indices, edge, unit normal) for each crossing of one of `rects` by an edge
    between two others.
    """
    corrections = []
    for a, b in edges:
        start, end = Vector2(rects[a].center), Vector2(rects[b].center)
        for index in rects[a].union(rects[b]).collidelistall(rects):
            if index not in (a, b) and start != end and rects[index].clipline(start, end):
                normal = (end - start).normalize().rotate(90)
                is_positive_side = normal.dot(rects[index].center - start) >= 0
                corrections.append(((index,), (a, b), normal if is_positive_side else -normal))
    return corrections
