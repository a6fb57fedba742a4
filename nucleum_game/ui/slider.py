"""A slider from 0 to 1, drawn as a row of bars of increasing height."""

from collections.abc import Callable
from functools import partial

from pygame import FRect
from pygame.math import clamp
from pygame.typing import RectLike

from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import ElementKey
from nucleum_game.ui.theme import BRASS, LINE, MUTED, PAPER

_STEP_COUNT = 10


def draw_slider(
    canvas: Canvas,
    key: ElementKey,
    rect: RectLike,
    level: float,
    on_change: Callable[[float], object],
) -> None:
    """Draw a slider at `level` that handles clicks, drags, the wheel and arrow keys.

    A step's hotspot key is `(*key, step)`, with `step` from 0 to 10.
    """
    area = FRect(rect)
    width, selected_step = area.w / (_STEP_COUNT + 1), round(level * _STEP_COUNT)

    def select_step(step: int) -> None:
        on_change(clamp(step, 0, _STEP_COUNT) / _STEP_COUNT)

    def handle_drag(_dx: float, _dy: float) -> None:
        step = max(0, min(_STEP_COUNT, int((canvas.pointer.position.x - area.x) // width)))
        if step != selected_step:
            select_step(step)

    def handle_arrow(dx: int, _dy: int) -> bool:
        if dx:
            select_step(selected_step + dx)
        return bool(dx)

    canvas.add_hotspot(key, area, on_arrow=handle_arrow)
    for step in range(_STEP_COUNT + 1):
        cell = FRect(area.x + step * width, area.y, width, area.h)
        interaction = canvas.add_hotspot(
            (*key, step),
            cell,
            partial(select_step, step),
            on_pan=handle_drag,
            mouse_only=True,
            on_wheel=lambda steps: select_step(selected_step + (1 if steps > 0 else -1)),
        )
        if step:
            height = area.h * (0.2 + 0.06 * step)
            colour = PAPER if interaction.hovered else BRASS if step <= selected_step else LINE
            canvas.draw_rect(
                (cell.x + 3, cell.bottom - 3 - height, width - 6, height), colour, radius=3
            )
        else:
            colour = PAPER if interaction.hovered else MUTED if selected_step else BRASS
            canvas.draw_icon("mute", cell.center, min(width, 20), colour)
