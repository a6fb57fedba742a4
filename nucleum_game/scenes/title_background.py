"""The animated title background. It decelerates to a stop when there is no input."""

import math
import random

from pygame import FRect

from nucleum_game.context import AppContext
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import ELECTRIC, PAPER, URANIUM, replace_alpha

IDLE_TIMEOUT = 5.0
"""Seconds after the last input at which the animation stops."""

_SPEED_RAMP_SECONDS = 1.2
_IMAGE_SIZE = (1600, 900)
_SVG_SCALE = 1.006
"""The factor by which title.svg scales its contents."""
_VIADUCT_RECT = FRect(536, 600, 604, 113)
_TRAIN_RECT = FRect(590, 672, 400, 44)
_MOON_POSITION = (225, 190)
_FUNNEL_POSITION = (836, 674)
_TRAIN_SPEED = 30
_TRAIN_LOOP_LENGTH = 1050
_STEAM_COLOUR = (150, 175, 185)

_rng = random.Random(1890)
_STARS = [
    (x + _rng.uniform(0, 440), _rng.uniform(70, 320), _rng.uniform(0, math.tau))
    for x in (10, 1150) * 11
]
_WATER_REFLECTIONS = [
    (x + _rng.uniform(-spread, spread), _rng.uniform(780, 835), _rng.uniform(0, math.tau), colour)
    for x, spread, colour in ((300, 190, ELECTRIC), (1330, 160, URANIUM)) * 14
]


def _quantize_alpha(fraction: float, max_alpha: int) -> int:
    """Return `fraction * max_alpha`, quantized to 24 steps so that each level can be cached."""
    return round(fraction * 24) * max_alpha // 24


class TitleBackground:
    """The title background. `time` is its animation clock, which stops while idle."""

    def __init__(self, context: AppContext) -> None:
        self.time = 0.0
        self._context = context
        self._speed = 1.0

    def update(self, dt: float) -> bool:
        """Advance the animation by `dt` seconds, and return whether it moved."""
        context = self._context
        if context.settings.current.reduced_motion or not context.scenes.has_window_focus:
            self._speed = 0
            return False
        # Clamp `dt`, so that the animation does not jump after a modal scene has covered it.
        clamped_dt = min(dt, 0.1)
        self._speed = max(
            0,
            min(
                self._speed + clamped_dt / _SPEED_RAMP_SECONDS,
                1,
                (IDLE_TIMEOUT - context.scenes.idle_seconds) / _SPEED_RAMP_SECONDS,
            ),
        )
        self.time += clamped_dt * self._speed
        return self._speed > 0

    def draw(self, canvas: Canvas) -> None:
        """Draw the background, scaled to cover `canvas`."""
        canvas_rect = canvas.rect
        canvas.draw_layer(
            "skyline",
            None,
            canvas_rect,
            lambda layer_canvas: layer_canvas.draw_art("title", canvas_rect),
        )
        zoom = max(canvas_rect.w / _IMAGE_SIZE[0], canvas_rect.h / _IMAGE_SIZE[1])
        origin = (
            canvas_rect.centerx - _IMAGE_SIZE[0] * zoom / 2,
            canvas_rect.centery - _IMAGE_SIZE[1] * zoom / 2,
        )
        with canvas.open_viewport(canvas_rect, origin, zoom * _SVG_SCALE) as image_canvas:
            self._draw_lights(image_canvas)
            with image_canvas.clip_to_rect(_VIADUCT_RECT):
                self._draw_train(image_canvas)

    def _sample_sine(self, period: float, phase: float = 0) -> float:
        return (1 + math.sin(math.tau * self.time / period + phase)) / 2

    def _draw_lights(self, image_canvas: Canvas) -> None:
        for x, y, phase in _STARS:
            if math.dist((x, y), _MOON_POSITION) < 70:
                continue
            image_canvas.draw_glow(
                (x, y),
                5,
                replace_alpha(
                    PAPER, _quantize_alpha(self._sample_sine(2.5 + phase / 3, phase) ** 3, 255)
                ),
            )
        for x, y, phase, colour in _WATER_REFLECTIONS:
            reflection_colour = replace_alpha(
                colour, _quantize_alpha(self._sample_sine(1.7 + phase / 5, phase) ** 2, 130)
            )
            image_canvas.draw_rect(
                (x + 9 * self._sample_sine(4, phase), y, 16, 1.2), reflection_colour, radius=0
            )
        image_canvas.draw_glow(
            (1340, 540), 120, replace_alpha(URANIUM, _quantize_alpha(self._sample_sine(3.4), 80))
        )
        for index in range(9):
            progress = (self.time / 7 + index / 9) % 1
            x = 1340 + 22 * progress * math.sin(index * 2.4 + progress * 5)
            particle_colour = replace_alpha(
                URANIUM, _quantize_alpha(math.sin(math.pi * progress), 255)
            )
            image_canvas.draw_glow((x, 400 - 380 * progress), 7, particle_colour)

    def _draw_train(self, image_canvas: Canvas) -> None:
        x_offset = (self.time * _TRAIN_SPEED + 470) % _TRAIN_LOOP_LENGTH - 470
        for index in range(26):
            age = (self.time / 5 + index / 26) % 1
            x = _FUNNEL_POSITION[0] + x_offset - age * 190
            y = _FUNNEL_POSITION[1] - 34 * math.sqrt(age) + 5 * age * math.sin(index * 2.4)
            image_canvas.draw_glow(
                (x, y),
                round(9 + 22 * age),
                replace_alpha(_STEAM_COLOUR, _quantize_alpha((1 - age) ** 1.5, 80)),
            )
        centre = _TRAIN_RECT.move(x_offset, 0).center
        image_canvas.draw_sprite(
            "train",
            _TRAIN_RECT.size,
            lambda layer_canvas: layer_canvas.draw_art("cutout_train", layer_canvas.rect),
            centre,
        )
