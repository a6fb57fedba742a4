"""The prompt, undo, redo and the main button."""

from collections.abc import Callable

from pygame import FRect

from nucleum_game.i18n import N_, _
from nucleum_game.table.floating_panel import SHADOW_MARGIN, draw_panel_background
from nucleum_game.table.layout import GAP
from nucleum_game.table.view_model import TableViewModel
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action, ElementKey, Tooltip
from nucleum_game.ui.rich_text import format_rich_text
from nucleum_game.ui.text import Content
from nucleum_game.ui.theme import (
    BLACK,
    BRASS,
    ELECTRIC,
    FAINT,
    HOVER,
    INK,
    LINE,
    PANEL,
    PAPER,
    TITLE,
    WHITE,
    blend_colours,
    replace_alpha,
)
from nucleum_game.ui.widgets import draw_button, measure_button_width
from rules import UndoBlockReason

PROMPT_BAR_KEY = ("bar",)
"""The element key of the prompt's strip, which a replay's controls replace."""
_UNDO_BLOCK_MESSAGES = {
    UndoBlockReason.NOTHING: N_("There is nothing to undo."),
    UndoBlockReason.DRAW: N_("Something new was turned up, so the moves before it stand."),
    UndoBlockReason.OTHER_PLAYER: N_("Another player's move cannot be undone."),
}


def draw_prompt(
    canvas: Canvas,
    view: TableViewModel,
    strip: FRect,
    format_prompt: Callable[[], Content],
    cancel_label: str = "",
    centre_x: float | None = None,
) -> None:
    """Draw the prompt as a pill in `strip`, with a button if `cancel_label` is given.

    The pill is as near to `centre_x` as it fits. The default is the centre of `strip`. While the
    recap is replayed, it shows a replay notice and a button that ends the replay instead.
    """
    is_replaying = view.playback.is_replaying
    on_cancel: Action = view.clear_selection
    if is_replaying:
        cancel_label, on_cancel = _("Stop (Esc)"), view.skip_animations

    def draw_pill(_canvas: Canvas) -> None:
        prompt = _format_replay_prompt(view) if is_replaying else format_prompt()
        colour = BRASS if view.is_over else view.get_seat_colour(view.active_seat)
        icon_width = 0 if view.is_over else 22
        button_width = measure_button_width(canvas, cancel_label) if cancel_label else 0
        reserved_width = 32 + icon_width + button_width
        width = min(strip.w, canvas.measure_text(prompt, 16).x + reserved_width + 1)
        rect = (
            FRect(0, 0, width, strip.h)
            .move_to(center=(centre_x or strip.centerx, strip.centery))
            .clamp(strip)
        )
        canvas.add_hotspot(("panel", "prompt"), rect, solid=True)
        draw_panel_background(canvas, rect, colour, rect.h / 2)
        if icon_width:
            icon_name = view.get_seat_icon_name(view.active_seat)
            canvas.draw_icon(icon_name, (rect.x + 22, rect.centery), 15, colour)
        left, text_width = rect.x + 16 + icon_width, width - reserved_width
        if canvas.measure_text(prompt, 12).x <= text_width:
            canvas.draw_text(prompt, (left, rect.centery), 16, max_width=text_width)
        else:
            canvas.draw_paragraph(prompt, (left, rect.y + 1, text_width, 0), 12, max_lines=2)
        if cancel_label:
            button_rect = FRect(
                rect.right - 5 - button_width, rect.y + 5, button_width, rect.h - 10
            )
            draw_button(
                canvas,
                ("cancel",),
                button_rect,
                cancel_label,
                on_cancel,
                shortcut="escape",
            )

    view.element_rects[PROMPT_BAR_KEY] = canvas.convert_to_pixel_rect(strip)
    layer_rect = strip.inflate(2 * SHADOW_MARGIN, 2 * SHADOW_MARGIN)
    if view.match.shows_prompt:
        canvas.draw_transparent_layer(("prompt", "pill"), view.cache_key, layer_rect, draw_pill)


def _format_replay_prompt(view: TableViewModel) -> Content:
    seat_name = view.format_seat_name(view.active_seat)
    return format_rich_text(_("Watching again: {who}"), who=seat_name)


def draw_controls(
    canvas: Canvas,
    view: TableViewModel,
    area: FRect,
    show_results: Action,
    draw_turn_button: Callable[[FRect], object] | None = None,
) -> None:
    """Draw the undo, redo and main buttons in `area` if `match.shows_prompt`.

    The main button calls `show_results` once the game is over; until then, `draw_turn_button` draws
    it.
    """

    def draw_buttons(_canvas: Canvas) -> None:
        undo_rect = FRect(area.x, area.centery - 18, 36, 36)
        redo_rect = undo_rect.move(40, 0)
        main_rect = FRect(redo_rect.right + GAP, area.y, area.right - redo_rect.right - GAP, area.h)
        canvas.add_hotspot(("panel", "controls"), area, solid=True)
        _draw_undo_buttons(canvas, view, redo_rect, undo_rect)
        if view.is_over:
            draw_main_button(canvas, ("results",), main_rect, _("Results"), show_results, True)
        elif draw_turn_button:
            draw_turn_button(main_rect)

    layer_rect = area.inflate(2 * SHADOW_MARGIN, 2 * SHADOW_MARGIN)
    if view.match.shows_prompt:
        canvas.draw_transparent_layer(
            ("prompt", "controls"), view.cache_key, layer_rect, draw_buttons
        )


def draw_main_button(
    canvas: Canvas,
    key: ElementKey,
    rect: FRect,
    label: str,
    on_click: Action | None,
    is_primary: bool = False,
    *,
    disabled_reason: str | None = None,
    shortcut: str | None = None,
    debounce: bool = False,
) -> None:
    """Draw a large raised button. The keyword arguments are as in `Canvas.add_hotspot`."""
    interaction = canvas.add_hotspot(
        key,
        rect,
        on_click,
        disabled_reason=disabled_reason,
        shortcut=shortcut,
        debounce=debounce,
        focus_priority=2 if is_primary else -2 if debounce else 0,
        label=label,
    )
    fill = ELECTRIC if is_primary else HOVER if on_click else PANEL
    if on_click and interaction.hovered:
        fill = blend_colours(fill, WHITE, 0.2)
    face_rect = FRect(rect.topleft, (rect.w, rect.h - 4))
    face_rect.y += 3 if interaction.pressed or not on_click else 0
    canvas.draw_rect(rect.move(0, 2).inflate(4, 2), replace_alpha(BLACK, 80), radius=13)
    if on_click:
        canvas.draw_rect(
            rect.move(0, 1.5).inflate(0, -3), blend_colours(fill, BLACK, 0.45), radius=11
        )
    canvas.draw_rect(face_rect, fill, None if is_primary else BRASS if on_click else LINE, 11)
    colour = INK if is_primary else PAPER if on_click else FAINT
    canvas.draw_text(label, face_rect.center, 21, colour, TITLE, "center", rect.w - 14)


def _draw_undo_buttons(
    canvas: Canvas, view: TableViewModel, redo_rect: FRect, undo_rect: FRect
) -> None:
    block_reason = view.match.undo_block_reason
    draw_button(
        canvas,
        ("undo",),
        undo_rect,
        on_click=None if block_reason else view.undo_moves,
        icon="undo",
        tooltip=Tooltip(_("Undo (Ctrl+Z)")),
        disabled_reason=_(_UNDO_BLOCK_MESSAGES[block_reason]) if block_reason else None,
        shortcut="ctrl+z",
    )
    draw_button(
        canvas,
        ("redo",),
        redo_rect,
        on_click=view.redo_moves if view.match.can_redo else None,
        icon="redo",
        tooltip=Tooltip(_("Redo (Ctrl+Y)")),
        disabled_reason=_("There is nothing to redo."),
        shortcut=("ctrl+y", "ctrl+shift+z"),
    )
