"""The layout of the decision card: its title, text, options and main button."""

from collections.abc import Sequence
from functools import partial
from itertools import batched
from math import ceil
from typing import NamedTuple

from pygame import FRect

from nucleum_game.games.nucleum.interactions import QuotedInteraction
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.table import interaction as elements
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import ElementKey, Tooltip
from nucleum_game.ui.rich_text import join_rich_text
from nucleum_game.ui.text import Content
from nucleum_game.ui.theme import BOLD, BRASS, FAINT, HOVER, PAPER, RAISED, TITLE
from nucleum_game.ui.widgets import draw_button, measure_button_width

_TEXT_SIZE, _OPTION_GAP, _OPTION_PADDING, _MAX_OPTION_PITCH = 12, 4, 14, 40


class CardOption(NamedTuple):
    key: ElementKey
    label: Content
    interaction: QuotedInteraction
    help_text: Content = ""
    sub_options: Sequence[CardOption] = ()
    """Buttons to the right of the option, each of which also makes its follow-up choice."""


class DecisionCard:
    """A layout that adds content from the top and its main button from the right."""

    def __init__(self, canvas: Canvas, view: NucleumViewModel, area: FRect) -> None:
        self.canvas, self.view = canvas, view
        self.free_rect = area.inflate(-20, -6)

    def allocate_row(self, height: float) -> FRect:
        row_rect = FRect(self.free_rect.topleft, (self.free_rect.w, height))
        self.free_rect = FRect(row_rect.bottomleft, (row_rect.w, self.free_rect.h - height))
        return row_rect

    def draw_title(self, text: Content) -> None:
        position = self.allocate_row(21).move(0, 1).midleft
        self.canvas.draw_text(text, position, 14, BRASS, TITLE, max_width=self.free_rect.w)

    def draw_lines(self, *lines: Content, is_centred: bool = True) -> None:
        """Draw the non-empty `lines`, joined into one truncated paragraph if they exceed the
        remaining height.
        """
        canvas, paragraphs = self.canvas, [line for line in lines if line]
        measure_height = partial(canvas.measure_paragraph, width=self.free_rect.w, size=_TEXT_SIZE)
        max_lines = int((self.free_rect.h + 1) // measure_height("0"))
        if not max_lines:
            return
        if sum(map(measure_height, paragraphs)) > self.free_rect.h + 1:
            paragraphs = [join_rich_text(paragraphs, "  ")]
        spare_height = self.free_rect.h - sum(map(measure_height, paragraphs))
        if is_centred:
            self.allocate_row(min(max(0, spare_height / 2), 16))
        for paragraph in paragraphs:
            self.allocate_row(
                canvas.draw_paragraph(paragraph, self.free_rect, _TEXT_SIZE, max_lines=max_lines)
            )

    def _measure_label(self, option: CardOption, size: float) -> float:
        return self.canvas.measure_text(option.label, size, BOLD).x + _OPTION_PADDING + _OPTION_GAP

    def _measure_row(self, options: Sequence[CardOption], size: float) -> float:
        return sum(
            self._measure_label(part, size)
            for option in options
            for part in (option, *option.sub_options)
        )

    def draw_options(self, options: Sequence[CardOption], focus_priority: int = 1) -> None:
        """Draw `options` as buttons that fit the width, minimising the row count and then
        maximising the font size.
        """
        if not options:
            return
        row_width = self.free_rect.w + _OPTION_GAP
        candidates = [
            (list(batched(options, ceil(len(options) / row_count), strict=False)), size)
            for row_count in range(1, len(options) + 1)
            for size in (15, 13, _TEXT_SIZE)
            if size == _TEXT_SIZE or 2 * size * row_count <= self.free_rect.h
        ]
        rows, size = next(
            (
                (rows, size)
                for rows, size in candidates
                if all(self._measure_row(row, size) <= row_width for row in rows)
            ),
            candidates[-1],
        )
        pitch = min(_MAX_OPTION_PITCH, self.free_rect.h / len(rows))
        for row in rows:
            row_rect = self.allocate_row(pitch)
            x, extra_width = row_rect.x, (row_width - self._measure_row(row, size)) / len(row)
            for option in row:
                for part in (option, *option.sub_options):
                    width = self._measure_label(part, size) + (extra_width if part is option else 0)
                    rect = FRect(x, row_rect.y + 1, width - _OPTION_GAP, pitch - _OPTION_GAP)
                    self._draw_option(part, rect, size, focus_priority)
                    x += width

    def _draw_option(
        self, option: CardOption, rect: FRect, size: float, focus_priority: int
    ) -> None:
        interaction = option.interaction
        tooltip = partial(Tooltip, "", [option.help_text]) if option.help_text else None
        # With an action selected, focus prefers its targets.
        focus_priority = -1 if self.view.selection.use else focus_priority
        interaction_state = elements.register_element(
            self.canvas,
            self.view,
            option.key,
            rect,
            interaction,
            tooltip,
            focus_priority=focus_priority,
        )
        self.canvas.draw_rect(
            rect,
            HOVER if interaction_state.hovered and interaction.highlighted else RAISED,
            radius=6,
        )
        text_colour = PAPER if interaction.highlighted or interaction.selected else FAINT
        self.canvas.draw_text(
            option.label, rect.center, size, text_colour, BOLD, "center", rect.w - 8
        )
        elements.draw_outline(self.canvas, rect, interaction, interaction_state)

    def draw_main_button(
        self,
        key: ElementKey,
        label: Content,
        interaction: QuotedInteraction,
        primary: bool = True,
        *,
        is_choice: bool = True,
    ) -> None:
        """Draw a button at the right edge. Call it before adding the content beside it.

        If `is_choice`, the button is debounced and belongs to the decision's tab order.
        """
        rect = FRect(0, 0, measure_button_width(self.canvas, label) - 8, 36)
        rect.midright = self.free_rect.midright
        self.free_rect.w -= rect.w + 8
        self.view.element_rects[key] = self.canvas.convert_to_pixel_rect(rect)
        draw_button(
            self.canvas,
            key,
            rect,
            label,
            interaction.on_click,
            style="primary" if primary else "normal",
            disabled_reason=interaction.disabled_reason,
            debounce=is_choice,
        )
