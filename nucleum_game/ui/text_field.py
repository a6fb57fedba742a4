"""A one-line text field."""

from collections.abc import Callable

import pygame
from pygame import Event, FRect
from pygame.typing import RectLike

from nucleum_game.ui import clipboard
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action, ElementKey
from nucleum_game.ui.keys import format_chord
from nucleum_game.ui.painter import Painter
from nucleum_game.ui.text_buffer import TextBuffer
from nucleum_game.ui.theme import BRASS, DANGER, ELECTRIC, FAINT, INK, LINE, MUTED, replace_alpha

_PADDING = 11
_CHORD_ALIASES = {
    "ctrl+insert": "ctrl+c",
    "shift+insert": "ctrl+v",
    "shift+delete": "ctrl+x",
    "ctrl+shift+z": "ctrl+y",
    "ctrl+home": "home",
    "ctrl+end": "end",
}
_KEY_DIRECTIONS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_BACKSPACE: -1, pygame.K_DELETE: 1}


class TextField(TextBuffer):
    """A text input widget. Keep one instance per field, and call `draw` every frame.

    Enter calls `on_submit` and Esc calls `on_cancel`; without a callback they only clear the focus.
    A gamepad types with the virtual keyboard.
    """

    def __init__(
        self,
        text: str = "",
        max_length: int = 40,
        *,
        on_change: Callable[[str], object] | None = None,
        on_submit: Action | None = None,
        on_cancel: Action | None = None,
    ) -> None:
        super().__init__(text, max_length, on_change)
        self._actions = {"return": on_submit, "escape": on_cancel}
        self._composition = ""
        self._composition_caret = 0
        self._prefix_widths = [0.0]
        self._widths_cache_key: object = None
        self._scroll_offset = 0.0

    @property
    def _caret_offsets(self) -> list[float]:
        return [_PADDING - self._scroll_offset + width for width in self._prefix_widths]

    @property
    def is_at_start(self) -> bool:
        """Whether the selection starts at index 0."""
        return self.selection[0] == 0

    @property
    def caret_x(self) -> float:
        """The caret's offset from the field's left edge in units, as last drawn."""
        return self._caret_offsets[min(self.selection[0], len(self._prefix_widths) - 1)]

    def on_focus(self) -> None:
        """Discard any IME composition and select all the text."""
        self._composition = ""
        self.select_range(0, len(self.text))

    def handle_click(self, x: float, click_count: int = 1, extend_selection: bool = False) -> None:
        """Move the caret to the index nearest `x` if `click_count` is 1.

        A `click_count` of 2 selects the word there, and a higher one selects all the text.
        """
        _distance, index = min(
            (abs(offset - x), index) for index, offset in enumerate(self._caret_offsets)
        )
        if click_count == 1:
            self.move_caret(index, extend_selection)
        elif click_count == 2:
            self.select_word(index)
        else:
            self.on_focus()

    def handle_event(self, event: Event) -> bool:
        """Handle a key or text `event`, and return whether it was consumed."""
        if event.type == pygame.TEXTEDITING:
            self._composition, self._composition_caret = event.text, event.start
        elif event.type == pygame.TEXTINPUT:
            self._composition = ""
            self.insert_text(event.text)
        elif not self._composition:  # During composition, the IME handles the keys.
            chord_name = format_chord(event)
            if chord_name not in _CHORD_ALIASES and event.key in _KEY_DIRECTIONS:
                self._handle_directional_key(event)
            else:
                return self._handle_chord(_CHORD_ALIASES.get(chord_name, chord_name))
        return True

    def _handle_directional_key(self, event: Event) -> None:
        """Move or delete by a character, by a word (Ctrl, Option) or to the end (Command)."""
        (start, end), direction = self.selection, _KEY_DIRECTIONS[event.key]
        by_word = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_ALT))
        target_index = (
            direction * len(self.text)
            if event.mod & pygame.KMOD_GUI
            else self.find_adjacent_boundary(direction, by_word)
        )
        extend_selection = bool(event.mod & pygame.KMOD_SHIFT)
        if event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if start == end:
                self.select_range(start, target_index)
            self.insert_text("")
        elif start < end and not (extend_selection or by_word or event.mod & pygame.KMOD_GUI):
            self.move_caret(start if direction < 0 else end)
        else:
            self.move_caret(target_index, extend_selection)

    def _handle_chord(self, chord_name: str) -> bool:
        start, end = self.selection
        match chord_name.replace("shift+", ""):
            case "home" | "end" as key:
                self.move_caret(len(self.text) if key == "end" else 0, "shift+" in chord_name)
            case "ctrl+a":
                self.on_focus()
            case "ctrl+c" | "ctrl+x" as key if start < end:
                clipboard.write_text(self.text[start:end])
                if key == "ctrl+x":
                    self.insert_text("")
            case "ctrl+v" if pasted := clipboard.read_text().strip():
                self.insert_text(pasted)
            case "ctrl+z" | "ctrl+y" as key:
                self.undo_edit(redo=key == "ctrl+y")
            case key if action := self._actions.get(key):
                action()
            case _:
                return False
        return True

    def draw(
        self,
        canvas: Canvas,
        key: ElementKey,
        rect: RectLike,
        placeholder: str = "",
        size: float = 14,
        invalid: bool = False,
    ) -> None:
        """Draw the field in `rect`, with `placeholder` if it is empty."""
        area = FRect(rect)
        interaction = canvas.add_hotspot(key, area, editor=self)
        if interaction.focused:
            self.draw_focused_editor(canvas, area, size, invalid)
        else:
            canvas.draw_rect(
                area, INK, DANGER if invalid else MUTED if interaction.hovered else LINE, 8
            )
            self._scroll_offset = 0
            self._measure_prefixes(canvas, self.text, size)
        text_position, available_width = (area.x + _PADDING, area.centery), area.w - 2 * _PADDING
        if not (self.text or (interaction.focused and self._composition)):
            canvas.draw_text(placeholder, text_position, size, FAINT, max_width=available_width)
        elif not interaction.focused:
            canvas.draw_text(self.text, text_position, size, max_width=available_width)

    def _measure_prefixes(self, painter: Painter, displayed_text: str, size: float) -> None:
        if (cache_key := (displayed_text, size, painter.scale)) != self._widths_cache_key:
            self._widths_cache_key = cache_key
            self._prefix_widths = [
                painter.measure_text(displayed_text[:length], size).x
                for length in range(len(displayed_text) + 1)
            ]

    def draw_focused_editor(
        self, painter: Painter, area: FRect, size: float, invalid: bool = False
    ) -> None:
        """Draw the field in its focused state, with the IME composition underlined."""
        painter.draw_rect(area, INK, DANGER if invalid else ELECTRIC, 8, 1.5)
        (start, end), composition = self.selection, self._composition
        displayed_text, caret = self.text, min(self.caret, len(self.text))
        if composition:
            displayed_text = displayed_text[:start] + composition + displayed_text[end:]
            caret = start + max(0, min(len(composition), self._composition_caret))
            end = start + len(composition)
        self._measure_prefixes(painter, displayed_text, size)
        # Scroll only when the caret would leave the field.
        widths, available_width = self._prefix_widths, area.w - 2 * _PADDING
        max_offset = min(widths[caret], widths[-1] - available_width)
        self._scroll_offset = max(
            0, widths[caret] - available_width, min(self._scroll_offset, max_offset)
        )
        caret_positions = [area.x + offset for offset in self._caret_offsets]
        top, height = area.centery - size * 0.7, size * 1.4
        with painter.clip_to_rect(area.inflate(-8, 0)):
            if composition:
                painter.draw_rect(
                    (
                        caret_positions[start],
                        top + height,
                        caret_positions[end] - caret_positions[start],
                        1.5,
                    ),
                    BRASS,
                    radius=0,
                )
            else:
                selection_rect = (
                    caret_positions[start],
                    top,
                    caret_positions[end] - caret_positions[start],
                    height,
                )
                painter.draw_rect(selection_rect, replace_alpha(BRASS, 100), radius=2)
            painter.draw_text(displayed_text, (caret_positions[0], area.centery), size)
            painter.draw_rect((caret_positions[caret], top, 1.5, height), ELECTRIC, radius=0)
