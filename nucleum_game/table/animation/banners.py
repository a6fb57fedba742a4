"""Text effects over the map: turn banners, move captions, headlines and announcements."""

from collections.abc import Sequence

from pygame import FRect, Vector2

from nucleum_game.table.animation import particle_effects
from nucleum_game.ui import confetti
from nucleum_game.ui import text as typeset
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.painter import DrawnText
from nucleum_game.ui.text import Content
from nucleum_game.ui.theme import (
    BODY,
    BOLD,
    INK,
    PAPER,
    TITLE,
    WHITE,
    Colour,
    Font,
    blend_colours,
    replace_alpha,
)
from nucleum_game.ui.tween import ease_out, ease_out_back

_ANNOUNCEMENT_WIDTH = 330


def draw_sliding_label(
    text: Content,
    colour: Colour,
    size: float,
    font: Font,
    canvas: Canvas,
    rect: FRect,
    progress: float,
) -> None:
    """Draw `text` as a label that slides in at the top of `rect` and fades out."""
    extent = canvas.measure_text(text, size, font) + Vector2(2.6 * size, 0.8 * size)
    extent.x = min(extent.x, rect.w - 20)

    def draw_content(sprite_canvas: Canvas) -> None:
        sprite_canvas.draw_rect(
            sprite_canvas.rect, replace_alpha(INK, 240), colour, extent.y / 2, 1.5
        )
        sprite_canvas.draw_text(
            text, sprite_canvas.rect.center, size, PAPER, font, "center", extent.x - size
        )

    centre = (rect.centerx, rect.y + extent.y / 2 - 10 + 16 * ease_out(min(1, 6 * progress)))
    key = "ribbon", typeset.create_runs(text, colour, font)
    canvas.draw_sprite(
        key,
        extent,
        draw_content,
        centre,
        alpha=255 * particle_effects.compute_fade_envelope(progress, 0.1),
    )


def draw_banner(
    text: Content, colour: Colour, canvas: Canvas, rect: FRect, progress: float
) -> None:
    draw_sliding_label(text, colour, 20, TITLE, canvas, rect, progress)


def draw_caption(
    text: Content, colour: Colour, canvas: Canvas, rect: FRect, progress: float
) -> None:
    draw_sliding_label(text, colour, 17, BODY, canvas, rect, progress)


def draw_headline(
    canvas: Canvas, text: str, centre: Vector2, size: float, colour: Colour, progress: float
) -> None:
    """Draw outlined `text` that moves down to `centre`, and fades out as `progress`
    approaches 1.
    """
    extent = canvas.measure_text(text, size, TITLE) + Vector2(10, 8)

    def draw_content(sprite_canvas: Canvas) -> None:
        middle = sprite_canvas.rect.center + Vector2(0, -1)
        for offset in (Vector2(0, 5), *(Vector2(2.5, 0).rotate(45 * step) for step in range(8))):
            sprite_canvas.draw_text(text, middle + offset, size, INK, TITLE, "center")
        sprite_canvas.draw_text(text, middle + Vector2(0, 2), size, colour, TITLE, "center")
        face_colour = blend_colours(colour, WHITE, 0.7)
        sprite_canvas.draw_text(text, middle, size, face_colour, TITLE, "center")

    rect = FRect((0, 0), extent).move_to(center=centre).clamp(canvas.rect)
    rect.y -= size * 0.6 * (1 - ease_out_back(min(1, 4 * progress)))
    alpha = 255 * min(1, 8 * (1 - progress))
    canvas.draw_sprite(("headline", text, colour), extent, draw_content, rect.center, alpha=alpha)
    canvas.texts.append(DrawnText(text, canvas.convert_to_pixel_rect(rect), False))


def draw_announcement(
    icon: str,
    title: Content,
    text: Content,
    colour: Colour,
    canvas: Canvas,
    rect: FRect,
    progress: float,
) -> None:
    """Draw a card with `title` and `text` centred in `rect`, below an animated `icon`."""
    fade = particle_effects.compute_fade_envelope(progress, 0.1)
    height = canvas.measure_paragraph(text, _ANNOUNCEMENT_WIDTH - 40, 14) + 86
    centre = rect.center + Vector2(0, 24 * (1 - ease_out_back(min(1, progress * 6))))
    emblem_centre = centre - Vector2(0, height / 2)

    def draw_content(sprite_canvas: Canvas) -> None:
        area = sprite_canvas.rect
        sprite_canvas.draw_rect(area, replace_alpha(INK, 245), colour, 14, 2)
        sprite_canvas.draw_rect(area.inflate(-10, -10), None, replace_alpha(colour, 70), 10)
        sprite_canvas.draw_text(title, (area.centerx, 48), 20, PAPER, TITLE, "center", area.w - 30)
        sprite_canvas.draw_paragraph(text, (20, 68, area.w - 40, 0), 14, align="center")

    emblem_progress = min(1, progress * 7)
    if emblem_progress == 1:
        particle_effects.draw_burst(
            canvas, emblem_centre, colour, min(1, (progress - 1 / 7) * 2.2), 130, 36
        )
    particle_effects.draw_rays(canvas, emblem_centre, colour, min(1, progress * 1.6), 130, 14)
    key = "card", typeset.create_runs(title, colour, BOLD), typeset.create_runs(text, colour, BODY)
    canvas.draw_sprite(key, (_ANNOUNCEMENT_WIDTH, height), draw_content, centre, alpha=255 * fade)
    canvas.draw_glow(emblem_centre, 60, replace_alpha(colour, 170 * fade))
    canvas.draw_circle(
        emblem_centre,
        27,
        replace_alpha(INK, round(255 * fade, -1)),
        replace_alpha(colour, round(255 * fade, -1)),
        2,
    )
    canvas.draw_icon(
        icon, emblem_centre, 36 + round(4 * (1 - emblem_progress)) * 10, colour, 255 * fade
    )


def draw_confetti_effect(
    colours: Sequence[Colour], canvas: Canvas, rect: FRect, progress: float
) -> None:
    with canvas.open_viewport(rect, (0, 0)) as viewport:
        confetti.draw_confetti(viewport, progress * confetti.DURATION_SECONDS, colours)
