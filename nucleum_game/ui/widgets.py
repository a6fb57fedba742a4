"""Immediate-mode widgets: functions that draw a control and register its hotspots."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Literal

from pygame import FRect
from pygame.typing import RectLike

from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action, ElementKey, InteractionState, TooltipSource
from nucleum_game.ui.text import Content, Icon
from nucleum_game.ui.theme import (
    BLACK,
    BOLD,
    BRASS,
    DANGER,
    ELECTRIC,
    FAINT,
    HOVER,
    INK,
    LINE,
    MUTED,
    PANEL,
    PAPER,
    RAISED,
    WHITE,
    Colour,
    blend_colours,
    replace_alpha,
)

type ButtonStyle = Literal["primary", "normal", "quiet", "danger"]


def _get_button_colours(
    style: ButtonStyle, enabled: bool, hovered: bool
) -> tuple[Colour | None, ...]:
    """Return the fill, border and text colours of a button."""
    if not enabled:
        return (None, None, FAINT) if style == "quiet" else (PANEL, replace_alpha(LINE, 150), FAINT)
    if style in ("primary", "danger"):
        fill = ELECTRIC if style == "primary" else DANGER
        return blend_colours(fill, WHITE, 0.3) if hovered else fill, None, INK
    if style == "quiet":
        return (HOVER, None, PAPER) if hovered else (None, None, MUTED)
    return (HOVER, BRASS, PAPER) if hovered else (RAISED, LINE, PAPER)


def draw_button(
    canvas: Canvas,
    key: ElementKey,
    rect: RectLike,
    label: Content = "",
    on_click: Action | None = None,
    *,
    style: ButtonStyle = "normal",
    icon: str | None = None,
    size: float = 13,
    tooltip: TooltipSource = None,
    disabled_reason: Content | None = None,
    shortcut: str | Sequence[str] | None = None,
    debounce: bool = False,
    focus_priority: int = 0,
) -> InteractionState:
    """Draw a button with a `label`, an `icon` or both. Without `on_click` it is disabled.

    Unless `focus_priority` is given, a labelled primary button has a high priority, and any other
    `debounce` button a low one; see `Canvas.add_hotspot`.
    """
    area = FRect(rect)
    interaction = canvas.add_hotspot(
        key,
        area,
        on_click,
        tooltip=tooltip,
        disabled_reason=disabled_reason,
        shortcut=shortcut,
        debounce=debounce,
        focus_priority=focus_priority
        or (2 if style == "primary" and label else -2 if debounce else 0),
        label=label,
    )
    fill, border, text_colour = _get_button_colours(
        style, on_click is not None, interaction.hovered
    )
    if on_click and interaction.pressed and interaction.hovered:
        area.y += 1
        fill = blend_colours(fill or RAISED, BLACK, 0.2)
    if fill or border:
        canvas.draw_rect(area, fill, border, radius=min(area.h / 2, 24))
    if icon and not label:
        canvas.draw_icon(icon, area.center, min(area.size) * 0.58, text_colour)
        return interaction
    if icon:
        label = [Icon(icon), " ", *([label] if isinstance(label, str) else label)]
    canvas.draw_text(label, area.center, size, text_colour or PAPER, BOLD, "center", area.w - 14)
    return interaction


def measure_button_width(
    canvas: Canvas, label: Content, size: float = 13, has_icon: bool = False
) -> float:
    """Return the preferred width of a button with `label`."""
    return canvas.measure_text(label, size, BOLD).x + 2.4 * size + (1.6 * size if has_icon else 0)


def draw_tabs[T: Hashable](
    canvas: Canvas,
    key: ElementKey,
    rect: RectLike,
    options: Sequence[tuple[T, Content]],
    selected: T,
    on_select: Callable[[T], object],
    *,
    size: float = 13,
    colour: Colour = BRASS,
) -> None:
    """Draw a tab for each (value, label) of `options`, with the key `(*key, value)`."""
    area = FRect(rect)
    canvas.draw_rect(area, INK, LINE, radius=area.h / 2)
    inner = area.inflate(-6, -6)
    widths = [canvas.measure_text(label, size, BOLD).x for _value, label in options]
    extra_width = (inner.w - sum(widths)) / len(options)
    x = inner.x
    for (value, label), width in zip(options, widths, strict=True):
        tab_width = width + extra_width if extra_width > 0 else width * inner.w / sum(widths)
        cell = FRect(x, inner.y, tab_width, inner.h)
        x += tab_width
        interaction = canvas.add_hotspot(
            (*key, value), cell.inflate(0, 6), partial(on_select, value)
        )
        if value == selected or interaction.hovered:
            canvas.draw_rect(cell, colour if value == selected else HOVER, radius=cell.h / 2)
        text_colour = INK if value == selected else PAPER if interaction.hovered else MUTED
        canvas.draw_text(label, cell.center, size, text_colour, BOLD, "center", cell.w - 6)


def draw_toggle(
    canvas: Canvas,
    key: ElementKey,
    rect: RectLike,
    label: Content,
    is_on: bool,
    on_change: Callable[[bool], object],
    *,
    size: float = 13,
    tooltip: TooltipSource = None,
) -> InteractionState:
    """Draw `label` with a switch on its right. All of `rect` is clickable."""
    area = FRect(rect)
    interaction = canvas.add_hotspot(key, area, lambda: on_change(not is_on), tooltip=tooltip)
    height = min(22, area.h)
    track = FRect(0, 0, height * 1.8, height).move_to(midright=area.midright)
    border_colour = PAPER if interaction.hovered else None if is_on else LINE
    canvas.draw_rect(track, BRASS if is_on else INK, border_colour, radius=height / 2)
    knob = (track.right - height / 2 if is_on else track.x + height / 2, track.centery)
    canvas.draw_circle(knob, height / 2 - 3, INK if is_on else MUTED)
    if is_on:
        canvas.draw_icon("check", knob, height / 2, BRASS)
    canvas.draw_text(label, area.midleft, size, max_width=track.x - area.x - 8)
    return interaction


def draw_panel(canvas: Canvas, rect: RectLike) -> None:
    """Draw a floating panel in `rect` that blocks input to the hotspots below it."""
    area = FRect(rect)
    canvas.add_hotspot(("panel", *area.topleft), area, solid=True)
    canvas.draw_rect(area.inflate(12, 12).move(0, 4), replace_alpha(BLACK, 70), radius=18)
    canvas.draw_rect(area, PANEL, replace_alpha(BRASS, 190), radius=12)
    canvas.draw_rect(area.inflate(-10, -10), border=replace_alpha(BRASS, 45), radius=8)
