"""An on-screen keyboard, for typing with a gamepad."""

from functools import partial

import pygame
from pygame import Event, FRect

from nucleum_game.i18n import _
from nucleum_game.ui import bindings, keys
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action, TextEditor
from nucleum_game.ui.widgets import draw_button, draw_panel

INITIAL_FOCUS_KEY = ("keypad", "g")
"""The hotspot key of the central letter, which is closest to all the others."""
_ROWS = ("1234567890.:", "qwertyuiop-'", "asdfghjkl,?!", "zxcvbnméß_[]", "ąćęłńóśźżäöü")
_CELL_SIZE, _GAP, _PADDING, _FIELD_HEIGHT = 46, 5, 22, 56


class VirtualKeyboard:
    """An on-screen keyboard. A letter's hotspot key is `("keypad", letter)`, in lower case."""

    def __init__(self, editor: TextEditor, on_close: Action) -> None:
        self._editor = editor
        self._on_close = on_close
        self._shifted = False

    @property
    def _is_upper_case(self) -> bool:
        """Whether the next letter is upper case: either the caret is at index 0 or Shift is on, but
        not both.
        """
        return self._editor.is_at_start != self._shifted

    def _type_text(self, text: str) -> None:
        self._editor.handle_event(Event(pygame.TEXTINPUT, text=text))
        self._shifted = False

    def _press_key(self, chord: str) -> None:
        self._editor.handle_event(keys.create_key_event(chord))

    def _submit_text(self) -> None:
        self._on_close()
        self._press_key("return")

    def draw(self, canvas: Canvas) -> None:
        """Draw the keyboard and a copy of the text field as a modal overlay."""
        canvas.begin_modal(self._on_close)
        canvas.add_shortcut(("keypad", "close"), bindings.BACK.keys, self._on_close)
        body = FRect(
            0,
            0,
            len(_ROWS[0]) * _CELL_SIZE - _GAP,
            _FIELD_HEIGHT + (len(_ROWS) + 1) * _CELL_SIZE - _GAP,
        )
        body.center = canvas.rect.center
        draw_panel(canvas, body.inflate(2 * _PADDING, 2 * _PADDING))
        self._editor.draw_focused_editor(
            canvas, FRect(body.topleft, (body.w, _FIELD_HEIGHT - 14)), 17
        )

        def get_cell_rect(row: int, column: int, span: int = 1) -> FRect:
            corner = body.x + column * _CELL_SIZE, body.y + _FIELD_HEIGHT + row * _CELL_SIZE
            return FRect(corner, (span * _CELL_SIZE - _GAP, _CELL_SIZE - _GAP))

        for row, letters in enumerate(_ROWS):
            for column, letter in enumerate(letters):
                key_label = letter.upper() if self._is_upper_case and letter != "ß" else letter
                key, on_press = ("keypad", letter), partial(self._type_text, key_label)
                draw_button(canvas, key, get_cell_rect(row, column), key_label, on_press, size=17)
        toggle_shift = partial(setattr, self, "_shifted", not self._shifted)
        commands: tuple[tuple[str, str, Action, tuple[str, ...]], ...] = (
            ("shift", "Shift", toggle_shift, bindings.NEXT_PANEL.keys),
            (" ", _("Space bar"), partial(self._type_text, " "), bindings.END_TURN.keys),
            ("delete", _("Erase"), partial(self._press_key, "backspace"), bindings.ROTATE.keys),
            ("done", _("Done"), self._submit_text, bindings.MENU.keys),
        )
        for index, (name, label, action, shortcut) in enumerate(commands):
            rect = get_cell_rect(len(_ROWS), 3 * index, 3)
            draw_button(canvas, ("keypad", name), rect, label, action, size=14, shortcut=shortcut)
