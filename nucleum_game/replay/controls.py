"""The replay controls, which replace the prompt bar."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect

from nucleum_game.i18n import _
from nucleum_game.replay.match import ReplayMatch
from nucleum_game.table.floating_panel import draw_panel_background
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action, Tooltip
from nucleum_game.ui.rich_text import RichText
from nucleum_game.ui.text import Span
from nucleum_game.ui.theme import (
    BOLD,
    BRASS,
    ELECTRIC,
    INK,
    LINE,
    MUTED,
    PAPER,
    WHITE,
)
from nucleum_game.ui.widgets import ButtonStyle, draw_button, measure_button_width

BAR_HEIGHT = 41
_ROW_HEIGHT, _ICON_BUTTON_WIDTH, _GAP = 24, 28, 3


class ReplayButton(NamedTuple):
    """A button with the key `("replay", name)`. It shows `icon`, or else `label`."""

    name: str
    action: Action | None
    tooltip: Tooltip
    icon: str | None = None
    label: str = ""
    shortcut: tuple[str, ...] = ()
    style: ButtonStyle = "normal"


def draw_control_bar(
    canvas: Canvas,
    area: FRect,
    left_buttons: list[ReplayButton],
    right_buttons: list[ReplayButton],
    caption: RichText,
    counter_text: str,
) -> None:
    """Draw `left_buttons`, `caption` and `right_buttons` in `area`.

    `counter_text` is drawn after `caption` only if it fits.
    """
    canvas.add_hotspot(("panel", "replay"), area, solid=True)
    draw_panel_background(canvas, area)
    start, end, top = area.x + 8, area.right - 8, area.y + 3
    for control in left_buttons:
        width = _measure_control(canvas, control)
        _draw_control(canvas, control, FRect(start, top, width, _ROW_HEIGHT))
        start += width + _GAP
    end -= sum(_measure_control(canvas, control) + _GAP for control in right_buttons) - _GAP
    titled_caption: RichText = [Span(_("Replay"), BRASS, BOLD), "   ", *caption]
    # The status block and the seat cards also show the round and the active seat.
    caption = next(
        (
            candidate
            for candidate in (titled_caption, caption)
            if canvas.measure_text(candidate).x < end - start - 12
        ),
        titled_caption[:1],
    )
    caption_rect = canvas.draw_text(
        caption, (start + 6, top + _ROW_HEIGHT / 2), 13, max_width=end - start - 12
    )
    if caption_rect.right + canvas.measure_text(counter_text, 12).x + 20 < end:
        canvas.draw_text(
            counter_text, (end - 10, caption_rect.centery), 12, MUTED, anchor="midright"
        )
    for control in right_buttons:
        width = _measure_control(canvas, control)
        _draw_control(canvas, control, FRect(end, top, width, _ROW_HEIGHT))
        end += width + _GAP


def format_move_counter(replay_match: ReplayMatch) -> str:
    """Return the replay's move counter, numbered as in `nucleum screenshot --move`."""
    total_count = len(replay_match.legacy_moves) + replay_match.last_index
    return _("Move {number} of {count}").format(number=replay_match.move_count, count=total_count)


def _measure_control(canvas: Canvas, control: ReplayButton) -> float:
    return (
        _ICON_BUTTON_WIDTH
        if control.icon
        else max(44, measure_button_width(canvas, control.label, 12) - 8)
    )


def _draw_control(canvas: Canvas, control: ReplayButton, rect: FRect) -> None:
    name, action, tooltip, icon, label, shortcut, style = control
    key = "replay", name
    draw_button(
        canvas,
        key,
        rect,
        label,
        action,
        style=style,
        icon=icon,
        size=12,
        tooltip=tooltip,
        shortcut=shortcut,
        focus_priority=2 if style == "primary" else 0,
    )


def draw_timeline(
    canvas: Canvas,
    area: FRect,
    replay_match: ReplayMatch,
    on_seek: Callable[[int], object],
    on_step: Callable[[int], object],
) -> None:
    """Draw the seek bar along the bottom of `area`, with a tick at each round's start."""
    strip = FRect(area.x, area.y + _ROW_HEIGHT + 3, area.w, area.h - _ROW_HEIGHT - 3)
    track = FRect(0, 0, strip.w - 28, 5).move_to(center=strip.center)
    first_index = replay_match.first_index
    length = max(1, replay_match.last_index - replay_match.first_index)
    pointer = canvas.pointer

    def get_x_at(index: int) -> float:
        return track.x + track.w * (index - first_index) / length

    def seek_to_pointer(*_pan_delta: float) -> None:
        if not pointer.keyboard_mode:
            on_seek(
                min(
                    replay_match.move_boundaries,
                    key=lambda index: abs(get_x_at(index) - pointer.position.x),
                )
            )

    def handle_arrow(dx: int, _dy: int) -> bool:
        if dx:
            on_step(dx)
        return bool(dx)

    tooltip = Tooltip(
        format_move_counter(replay_match),
        [_("Click or drag to go anywhere in the game. Home and End go to its two ends.")],
    )
    interaction = canvas.add_hotspot(
        ("replay", "timeline"),
        strip,
        seek_to_pointer,
        tooltip=tooltip,
        on_pan=seek_to_pointer,
        on_wheel=lambda steps: on_step(-1 if steps > 0 else 1),
        on_arrow=handle_arrow,
    )
    thumb_x = get_x_at(replay_match.current_index)
    canvas.draw_rect(track, LINE, radius=2.5)
    canvas.draw_rect((track.x, track.y, thumb_x - track.x, track.h), BRASS, radius=0)
    for index in replay_match.round_starts:
        tick = (get_x_at(max(first_index, index)), track.y, 1, track.h)
        canvas.draw_rect(tick, INK if index <= replay_match.current_index else MUTED, radius=0)
    canvas.draw_circle(
        (thumb_x, track.centery), 6, WHITE if interaction.hovered else ELECTRIC, PAPER
    )
