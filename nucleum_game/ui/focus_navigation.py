"""Spatial focus navigation, as pure functions of one frame's hotspots."""

from collections.abc import Hashable, Sequence

from pygame import Rect, Vector2

from nucleum_game.ui.hotspots import Hotspot

_CONTAINER_GAP = 12
"""The gap in pixels assigned to a hotspot around the focus, so that an adjacent sibling wins."""
_REGION_ENTRY_GAP = 150
"""The pixels added to the gap of a hotspot in a table's map or list that the focus is not in."""


def is_table_screen(hotspots: Sequence[Hotspot]) -> bool:
    """Return whether `hotspots` belong to a table: whether any of them sets `highlighted`."""
    return any(hotspot.highlighted is not None for hotspot in hotspots)


def list_focusable_hotspots(hotspots: Sequence[Hotspot]) -> list[Hotspot]:
    """Return the focusable `hotspots` in drawing order, one for each key."""
    return list({hotspot.key: hotspot for hotspot in hotspots if hotspot.focusable}.values())


def list_choices(hotspots: Sequence[Hotspot]) -> list[Hotspot]:
    """Return the enabled `hotspots` that are choices, one per `on_click` handler.

    A choice is `highlighted`, has a positive `focus_priority`, or is a `debounce` control on a
    table screen.
    """
    on_table, choice_by_handler = is_table_screen(hotspots), dict[int, Hotspot]()
    for hotspot in list_focusable_hotspots(hotspots):
        if hotspot.on_click and (
            hotspot.highlighted or hotspot.focus_priority > 0 or (on_table and hotspot.debounce)
        ):
            choice_by_handler.setdefault(id(hotspot.on_click), hotspot)
    return list(choice_by_handler.values())


def list_controls(hotspots: Sequence[Hotspot]) -> list[Hotspot]:
    """Return the focusable hotspots that have a handler, rather than only a tooltip."""
    return [
        hotspot
        for hotspot in list_focusable_hotspots(hotspots)
        if hotspot.on_click or hotspot.editor or hotspot.on_arrow
    ]


def list_tab_order(hotspots: Sequence[Hotspot]) -> list[Hotspot]:
    """Return the hotspots that Tab cycles through: a table's choices, or else all controls.

    If there is only one choice, its sibling controls are included.
    """
    tab_order = list_choices(hotspots) if is_table_screen(hotspots) else []
    if len(tab_order) == 1:
        tab_order = [
            candidate
            for candidate in list_controls(hotspots)
            if candidate is tab_order[0] or _is_sibling_control(candidate, tab_order[0])
        ]
    return tab_order or list_controls(hotspots)


def _is_sibling_control(hotspot: Hotspot, choice: Hotspot) -> bool:
    return hotspot.highlighted is None and hotspot.zone == choice.zone


def measure_distance(hotspot: Hotspot, rect: Rect | None) -> float:
    """Return the pixel distance from `hotspot` to `rect`, or 0 if `rect` is None."""
    return Vector2(hotspot.unclipped_rect.center).distance_to(rect.center) if rect else 0


def find_next_in_tab_order(
    hotspots: Sequence[Hotspot], current: Hotspot, direction: int
) -> Hotspot:
    """Return the hotspot after (1) or before (-1) `current` in the tab order.

    If `current` is not in the tab order, return the nearest hotspot that is.
    """
    tab_order = list_tab_order(hotspots)
    keys = [hotspot.key for hotspot in tab_order]
    if current.key in keys:
        return tab_order[(keys.index(current.key) + direction) % len(tab_order)]
    return min(
        tab_order,
        key=lambda hotspot: measure_distance(hotspot, current.unclipped_rect),
        default=current,
    )


def find_neighbour(
    hotspots: Sequence[Hotspot], current: Hotspot, direction: tuple[int, int], include_all: bool
) -> Hotspot:
    """Return the neighbour of `current` in `direction`, or `current` if there is none.

    Unless `include_all` is true, the neighbour of a table's choice must be a choice or a button in
    the same zone, and controls are preferred in a menu.
    """
    on_table = is_table_screen(hotspots)
    candidates = list_choices(hotspots) if on_table else list_controls(hotspots)
    if not include_all and any(hotspot.key == current.key for hotspot in candidates):
        if on_table:
            candidates += [
                candidate
                for candidate in list_controls(hotspots)
                if _is_sibling_control(candidate, current)
            ]
        if (
            neighbour := _find_hotspot_in_direction(candidates, current, Vector2(direction))
        ) or on_table:
            return neighbour or current
    return (
        _find_hotspot_in_direction(list_focusable_hotspots(hotspots), current, Vector2(direction))
        or current
    )


def _find_hotspot_in_direction(
    hotspots: Sequence[Hotspot], current: Hotspot, direction: Vector2
) -> Hotspot | None:
    current_rect, on_table = current.unclipped_rect, is_table_screen(hotspots)

    def measure_gaps(hotspot: Hotspot) -> tuple[int, int]:
        """Return the forward and lateral gaps between `current` and `hotspot`."""
        other_rect = hotspot.unclipped_rect
        gap_x = max(
            0, other_rect.left - current_rect.right + 1, current_rect.left - other_rect.right + 1
        )
        gap_y = max(
            0, other_rect.top - current_rect.bottom + 1, current_rect.top - other_rect.bottom + 1
        )
        return (gap_x, gap_y) if direction.x else (gap_y, gap_x)

    def compute_cost(hotspot: Hotspot) -> tuple[bool, float]:
        forward_gap, lateral_gap = measure_gaps(hotspot)
        # A hotspot scrolled out of view overlaps other panels, so penalise it outside its own.
        is_hidden_elsewhere = not hotspot.rect and hotspot.clip_rect != current.clip_rect
        if hotspot.unclipped_rect.contains(current_rect):
            forward_gap = _CONTAINER_GAP
        # A map extends under the panels and between them, so prefer a nearby panel to it.
        if on_table and hotspot.in_scroll_region and not current.in_scroll_region:
            forward_gap += _REGION_ENTRY_GAP
        # Quantise the distance, so that the first of two halves of a row always wins.
        return is_hidden_elsewhere, forward_gap + 3 * lateral_gap + measure_distance(
            hotspot, current_rect
        ) // 16 * 4

    def is_ahead(hotspot: Hotspot) -> bool:
        other_rect = hotspot.unclipped_rect
        forward_offset = (Vector2(other_rect.center) - current_rect.center) * direction
        if current_rect.contains(other_rect) or other_rect.contains(current_rect):
            return forward_offset > 0
        return (
            forward_offset
            > (
                min(current_rect.w, other_rect.w)
                if direction.x
                else min(current_rect.h, other_rect.h)
            )
            / 2
        )

    candidates = [
        hotspot for hotspot in hotspots if hotspot.key != current.key and is_ahead(hotspot)
    ]
    # The focus leaves a map or a list only at its end, though other panels may be nearer.
    region_candidates = [
        hotspot
        for hotspot in candidates
        if current.in_scroll_region and hotspot.clip_rect == current.clip_rect
    ]
    stays_in_region = any(
        lateral_gap <= forward_gap
        for forward_gap, lateral_gap in map(measure_gaps, region_candidates)
    )
    return min(region_candidates if stays_in_region else candidates, key=compute_cost, default=None)


def group_by_zone(hotspots: Sequence[Hotspot]) -> dict[Hashable, list[Hotspot]]:
    """Return the focusable `hotspots` of each zone, in drawing order."""
    hotspots_by_zone: dict[Hashable, list[Hotspot]] = {}
    for hotspot in list_focusable_hotspots(hotspots):
        hotspots_by_zone.setdefault(hotspot.zone, []).append(hotspot)
    return hotspots_by_zone


def find_scroll_region(hotspots: Sequence[Hotspot], current: Hotspot | None) -> Hotspot | None:
    """Return the scroll region that contains `current`, or else the largest one, or None."""
    return max(
        (hotspot for hotspot in hotspots if hotspot.is_scroll_region),
        key=lambda hotspot: (
            bool(current and hotspot.contains_hotspot(current)),
            hotspot.rect.w * hotspot.rect.h,
        ),
        default=None,
    )
