"""Effects for tokens that move between two table elements."""

from pygame import FRect, Rect, Vector2

from nucleum_game.table.animation import particle_effects
from nucleum_game.ui.badges import draw_badge
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.text import Content, Icon
from nucleum_game.ui.theme import DANGER, INK, PAPER, Colour, replace_alpha
from nucleum_game.ui.tween import ease_in_out

_MAX_TOKEN_COUNT = 12


def compute_arc_height(progress: float) -> float:
    """Return the parabolic height at `progress`: 0 at both ends and 1 at 0.5."""
    return 4 * progress * (1 - progress)


def quantise_value(value: float, step: float) -> float:
    """Round `value` to a multiple of `step`, to limit the number of cached sprites."""
    return round(value / step) * step


def draw_token_stream(
    icon: str,
    amount: int,
    colour: Colour,
    source: Rect,
    canvas: Canvas,
    rect: FRect,
    progress: float,
) -> None:
    """Draw a gain or cost of `amount` as staggered tokens moving from `source` to `rect`."""
    start, end = Vector2(canvas.convert_to_unit_rect(source).center), Vector2(rect.center)
    count = min(abs(amount), _MAX_TOKEN_COUNT)
    stagger = min(0.06, 0.45 / count)
    points = []
    for index in range(count):
        token_progress = (progress - index * stagger) / (1 - stagger * (count - 1))
        if 0 < token_progress < 1:
            arc_offset = (
                Vector2(
                    particle_effects.sample_noise(index) - 0.5,
                    -0.3 - particle_effects.sample_noise(index + 0.5),
                )
                * 60
            )
            points.append(
                start.lerp(end, ease_in_out(token_progress))
                + arc_offset * compute_arc_height(token_progress)
            )
    canvas.draw_glows(points, 20, replace_alpha(colour, 130))
    for point in points:
        canvas.draw_icon(icon, point, 20)
    label: Content = [f"+{amount}" if amount > 0 else f"−{-amount}", Icon(icon)]
    counter_position = end if amount > 0 else start
    if (progress > 0.45) == (amount > 0):
        draw_badge(
            canvas,
            label,
            counter_position - Vector2(0, 13 + 8 * progress),
            INK,
            PAPER if amount > 0 else DANGER,
            13,
        )
