"""Panels drawn over the map, cached independently of their background."""

from collections.abc import Callable, Hashable

from pygame import FRect

from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import BLACK, BRASS, PANEL, Colour, blend_colours, replace_alpha

PANEL_RADIUS = 10
PANEL_PADDING = 8
SHADOW_MARGIN = 7
"""The distance by which a panel's shadow, and its cached layer, exceed its rectangle."""
_EDGE_COLOUR = blend_colours(PANEL, BRASS, 0.6)


def get_content_rect(rect: FRect) -> FRect:
    """Return `rect` without the panel's padding."""
    return rect.inflate(-2 * PANEL_PADDING, -2 * PANEL_PADDING)


def draw_panel_background(
    canvas: Canvas, rect: FRect, accent: Colour | None = None, radius: float = PANEL_RADIUS
) -> None:
    """Draw an empty panel with a shadow in `rect`.

    `accent`, if given, tints its fill and sets its border colour.
    """
    canvas.occlude_texts(rect)
    for spread in (5, 3, 1):
        shadow_rect = rect.inflate(2 * spread, 2 * spread).move(0, 2)
        canvas.draw_rect(shadow_rect, replace_alpha(BLACK, 40), radius=radius + spread)
    if accent:
        canvas.draw_rect(rect, blend_colours(PANEL, accent, 0.14), accent, radius, 2)
    else:
        canvas.draw_rect(rect, PANEL, _EDGE_COLOUR, radius)


def draw_floating_panel(
    canvas: Canvas,
    name: Hashable,
    rect: FRect,
    draw_content: Callable[[FRect], object],
    cache_key: object,
    *,
    accent: Colour | None = None,
    deferred: bool = False,
) -> None:
    """Draw a cached panel that blocks pointer input, calling `draw_content` with its padded area.

    `name`, `cache_key` and `deferred` are as in `Canvas.draw_layer`. For content without a
    background, such as the hand, use `Canvas.draw_transparent_layer`.
    """

    def draw_panel(_canvas: Canvas) -> None:
        canvas.add_hotspot(("panel", name), rect, solid=True)
        draw_panel_background(canvas, rect, accent)
        draw_content(get_content_rect(rect))

    canvas.occlude_texts(rect)
    layer_rect = rect.inflate(2 * SHADOW_MARGIN, 2 * SHADOW_MARGIN)
    canvas.draw_transparent_layer(name, (cache_key, accent), layer_rect, draw_panel, deferred)


def draw_expandable_panel(
    canvas: Canvas,
    name: Hashable,
    summary_rect: FRect,
    expanded_rect: FRect,
    draw_content: Callable[[FRect, bool], object],
    cache_key: object,
    *,
    force_expanded: bool = False,
    covers_choices: bool = False,
    accent: Colour | None = None,
    deferred: bool = False,
) -> bool:
    """Draw a panel that expands if hovered, focused or `force_expanded`, and return whether it is
    expanded.

    `draw_content(area, is_expanded)` draws either state. `expanded_rect` must contain
    `summary_rect`. A control shown in both states must keep its key and should keep its position.
    The panel's own focus key is `("expand", name)`. If `covers_choices`, hovering expands it only
    within `summary_rect`.
    """
    is_mouse_outside = not (
        canvas.pointer.keyboard_mode or summary_rect.collidepoint(canvas.pointer.position)
    )
    is_active = canvas.is_layer_active(name) and not (covers_choices and is_mouse_outside)
    is_expanded = force_expanded or is_active
    rect = expanded_rect if is_expanded else summary_rect

    def draw_state(area: FRect) -> None:
        canvas.add_hotspot(("expand", name), summary_rect, on_arrow=lambda _dx, _dy: False)
        draw_content(area, is_expanded)

    draw_floating_panel(
        canvas, name, rect, draw_state, (cache_key, is_expanded), accent=accent, deferred=deferred
    )
    return is_expanded
