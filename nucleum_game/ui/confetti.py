"""The confetti animation for a winner."""

import math
import random
from collections.abc import Sequence
from functools import partial

from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import Colour

DURATION_SECONDS = 4.0
_PARTICLE_COUNT = 130


def _draw_particle(colour: Colour, width: int, canvas: Canvas) -> None:
    canvas.draw_rect((5 - width / 2, 0, width, 12), colour, radius=1)


def draw_confetti(canvas: Canvas, elapsed: float, colours: Sequence[Colour]) -> None:
    """Draw the confetti `elapsed` seconds after its launch from both lower corners."""
    if not 0 < elapsed < DURATION_SECONDS:
        return
    rng, area = random.Random(1), canvas.rect
    for index in range(_PARTICLE_COUNT):
        horizontal_speed, vertical_speed, delay, spin = (rng.random() for _ in range(4))
        age = elapsed - 0.35 * delay
        if age <= 0:
            continue
        launch_progress = 1 - math.exp(-3.2 * age)
        x = area.w * (0.03 + 0.5 * horizontal_speed) * launch_progress + 14 * math.sin(
            age * 4 + index
        )
        y = area.h * (
            1.02
            - (0.55 + 0.6 * vertical_speed) * launch_progress
            + (0.075 + 0.03 * spin) * age * age
        )
        # Angles and widths are quantised, so that each sprite is rendered once and cached.
        angle = (index + int(age * (8 + 14 * spin))) % 12 * 15
        width = (7, 5, 2, 5)[(index + int(age * 9)) % 4]
        colour = colours[index // 2 % len(colours)]
        canvas.draw_sprite(
            ("confetti", colour, width),
            (10, 12),
            partial(_draw_particle, colour, width),
            (area.x + x if index % 2 else area.right - x, area.y + y),
            angle,
            255 * min(1, (DURATION_SECONDS - elapsed) / 0.6),
        )
