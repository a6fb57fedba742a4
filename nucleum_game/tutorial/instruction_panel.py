"""The instruction panel of lessons and tips."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pygame import FRect

from nucleum_game.table.floating_panel import draw_panel_background
from nucleum_game.tutorial.highlights import TUTORIAL_COLOUR
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action, ElementKey
from nucleum_game.ui.text import Content
from nucleum_game.ui.theme import BODY, PAPER, Colour, Font
from nucleum_game.ui.tooltip import INSTRUCTION_PANEL_KEY
from nucleum_game.ui.widgets import ButtonStyle, draw_button

_PADDING, _GAP, _BUTTON_HEIGHT = 10, 6, 28
_FONT_SCALES = (1, 0.93, 0.86, 0.8)


class Paragraph(NamedTuple):
    """A paragraph of the panel, with its style."""

    content: Content
    size: float = 14
    colour: Colour = PAPER
    font: Font = BODY


class PanelButton(NamedTuple):
    """A panel button. Without a `label`, it is square and shares a row with the next button."""

    key: ElementKey
    label: str
    action: Action | None
    style: ButtonStyle = "normal"
    icon: str | None = None
    shortcut: str | None = None


@dataclass(frozen=True, slots=True)
class InstructionPanel:
    """A panel of paragraphs above buttons. `progress` (0 to 1) is drawn as a bar at the top."""

    paragraphs: Sequence[Paragraph]
    buttons: Sequence[PanelButton] = ()
    progress: float | None = None
    min_text_height: float = 0
    """The minimum height above the buttons, which keeps the first at a fixed position."""

    @property
    def _buttons_height(self) -> float:
        return sum(_BUTTON_HEIGHT + _GAP for panel_button in self.buttons if panel_button.label)

    def _fit_to_area(self, canvas: Canvas, area: FRect) -> tuple[float, float]:
        """Return the first of `_FONT_SCALES` that fits `area` (else the last), and the panel
        height.
        """
        fixed_height = 2 * _PADDING - _GAP + self._buttons_height
        fixed_height += 0 if self.progress is None else 4 + _GAP
        for font_scale in _FONT_SCALES:
            height = fixed_height + sum(
                canvas.measure_paragraph(
                    paragraph.content,
                    area.w - 2 * _PADDING,
                    paragraph.size * font_scale,
                    paragraph.font,
                )
                + _GAP
                for paragraph in self.paragraphs
            )
            if height <= area.h + 0.01:  # `FRect` rounds to single precision
                break
        return font_scale, max(height, min(self.min_text_height + self._buttons_height, area.h))

    def measure_height(self, canvas: Canvas, area: FRect) -> float:
        """Return the panel's height at the width of `area`, shrinking the text to fit in it."""
        return self._fit_to_area(canvas, area)[1]

    def draw(self, canvas: Canvas, area: FRect) -> FRect:
        """Draw the panel at the top of `area`, and return its rectangle."""
        font_scale, height = self._fit_to_area(canvas, area)
        panel_rect = FRect(area.topleft, (area.w, height))
        canvas.add_hotspot(INSTRUCTION_PANEL_KEY, panel_rect, solid=True)
        draw_panel_background(canvas, panel_rect, TUTORIAL_COLOUR)
        x, y, width = panel_rect.x + _PADDING, panel_rect.y + _PADDING, panel_rect.w - 2 * _PADDING
        if self.progress is not None:
            canvas.draw_progress_bar((x, y, width, 4), self.progress, TUTORIAL_COLOUR)
            y += 4 + _GAP
        for content, size, colour, font in self.paragraphs:
            y += (
                canvas.draw_paragraph(content, (x, y, width, 0), size * font_scale, colour, font)
                + _GAP
            )
        left, y = x, panel_rect.bottom - _PADDING + _GAP - self._buttons_height
        for panel_button in self.buttons:
            rect = FRect(
                left, y, x + width - left if panel_button.label else _BUTTON_HEIGHT, _BUTTON_HEIGHT
            )
            draw_button(
                canvas,
                panel_button.key,
                rect,
                panel_button.label,
                panel_button.action,
                style=panel_button.style,
                icon=panel_button.icon,
                shortcut=panel_button.shortcut,
                debounce=True,
                focus_priority=-3 if panel_button.style == "quiet" else 0,  # never autofocused
            )
            left, y = (x, rect.bottom + _GAP) if panel_button.label else (rect.right + _GAP, y)
        return panel_rect
