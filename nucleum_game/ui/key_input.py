"""Dispatch of key presses, and of gamepad buttons as synthetic key presses."""

from collections.abc import Callable
from typing import Protocol

import pygame
from pygame import Event

from nucleum_game.i18n import _
from nucleum_game.ui import bindings, focus_navigation, keys
from nucleum_game.ui.bindings import ARROWS
from nucleum_game.ui.dialog import Dialog
from nucleum_game.ui.focus import FocusManager
from nucleum_game.ui.gamepad import GamepadInput
from nucleum_game.ui.hotspots import Action, ElementKey
from nucleum_game.ui.pointer_input import DOUBLE_CLICK_SECONDS, InputDispatcher
from nucleum_game.ui.scene import Scene
from nucleum_game.ui.text import Content
from nucleum_game.ui.virtual_keyboard import INITIAL_FOCUS_KEY, VirtualKeyboard

_NAVIGATION_KEYS = {
    key
    for binding in (
        *(bindings.MOVE_FOCUS, bindings.INSPECT, bindings.NEXT, bindings.PREVIOUS),
        *(bindings.NEXT_PANEL, bindings.PREVIOUS_PANEL, bindings.PAN, bindings.PAGE),
    )
    for key in binding.keys
}
"""Navigation keys, which repeat when held."""
_FIELD_PASSTHROUGH_KEYS = {
    *_NAVIGATION_KEYS,
    *bindings.GUIDE.keys,
    *bindings.MENU.keys,
    *bindings.SHORTCUTS.keys,
}
_PAN_FRACTION = 0.15
_PAGE_FRACTION = 0.85
_STICK_SPEED = 1.4
"""Panning speed at full deflection, in viewport widths or heights per second."""


class KeyTarget(Protocol):
    """The members of `SceneManager` on which key and gamepad input acts."""

    clock: Callable[[], float]
    scenes: list[Scene]
    dialogs: list[Dialog]
    input_dispatcher: InputDispatcher
    has_window_focus: bool
    last_input_time: float

    @property
    def scene(self) -> Scene: ...
    def handle_event(self, event: Event) -> None: ...
    def handle_global_shortcut(self, chord: str) -> bool: ...
    def open_help(self) -> bool: ...
    def render_frame(self) -> bool: ...
    def request_focus(self, key: ElementKey) -> None: ...
    def request_redraw(self) -> None: ...
    def show_toast(self, text: Content) -> None: ...


class KeyDispatcher:
    """The keyboard and gamepad event dispatcher of a `SceneManager`."""

    def __init__(self, manager: KeyTarget) -> None:
        self._manager = manager
        self._dispatcher = manager.input_dispatcher
        self.focus_manager = FocusManager(manager.input_dispatcher)
        self.gamepads = GamepadInput(manager.clock)
        self.virtual_keyboard: VirtualKeyboard | None = None
        self._gamepad_id: int | None = None
        self._debounce_deadline = 0.0
        self._accepts_text = True
        self._discards_text = False
        """Whether the pressed key is a shortcut, whose TEXTINPUT event must be ignored."""

    @property
    def is_gamepad_active(self) -> bool:
        """Whether a gamepad has been used more recently than the keyboard and the mouse."""
        return self._gamepad_id is not None and self._dispatcher.pointer.keyboard_mode

    def update_focus(self, focus_requested: bool) -> None:
        """Update the focus for a new frame.

        Starts the debounce if autofocus moved the focus or `focus_requested` is true, and clears
        the active gamepad outside keyboard mode.
        """
        manager = self._manager
        screens = [*manager.scenes, *manager.dialogs[:1], *filter(None, [self.virtual_keyboard])]
        if self.focus_manager.update_focus(screens) or focus_requested:
            self._start_debounce()
        if not self._dispatcher.pointer.keyboard_mode:
            self._gamepad_id = None

    def _start_debounce(self) -> None:
        """Ignore Enter for `DOUBLE_CLICK_SECONDS`, or until the focus moves.

        This prevents repeated presses from confirming a prompt.
        """
        self._debounce_deadline = self._manager.clock() + DOUBLE_CLICK_SECONDS

    def handle_text_event(self, event: Event) -> None:
        """Pass a text `event` to the focused field, or else to the scene.

        Text from a key that triggered a command is discarded, as the command may have focused a
        field.
        """
        if self._discards_text:
            return
        if self._accepts_text and self._dispatcher.dispatch_edit_event(event):
            self._debounce_deadline = 0
        elif event.type == pygame.TEXTINPUT and not (
            self._dispatcher.is_typing or self._manager.dialogs
        ):
            self._manager.scene.handle_text(event.text)

    def handle_key_up(self, event: Event) -> None:
        """Re-enable text input, and update `shift_held` from the key release `event`."""
        self._accepts_text, self._discards_text = True, False
        self._dispatcher.shift_held = bool(event.mod & pygame.KMOD_SHIFT)

    def handle_key_down(self, event: Event, is_repeat: bool) -> None:
        """Handle a key press. `is_repeat` is whether the key was already held."""
        dispatcher, chord = self._dispatcher, keys.format_chord(event)
        is_synthetic = keys.is_synthetic_event(event)
        dispatcher.shift_held = bool(event.mod & pygame.KMOD_SHIFT)
        if not is_synthetic:
            self._gamepad_id = None
            if self.virtual_keyboard:
                self._close_virtual_keyboard()
                self._manager.render_frame()
                if chord == "escape":
                    return
        is_typing = dispatcher.is_typing and not is_synthetic
        self._accepts_text = is_typing
        if not is_repeat:
            # On X11, Ctrl with a non-Latin letter also sends that letter as text, even when
            # `event.unicode` is empty, as it can be if one frame has two presses of the key.
            self._discards_text = chord.startswith("ctrl+") and not is_synthetic
        activates = chord == "return" or (chord == "space" and not is_typing)
        # A held Enter must not confirm consecutive prompts.
        if is_repeat and (
            activates or chord == "escape" or not (is_typing or chord in _NAVIGATION_KEYS)
        ):
            return
        if activates and self._consume_early_activation(is_typing):
            return
        if is_typing and self._dispatch_to_field(event, chord):
            return
        if chord in bindings.BACK.keys:
            if dispatcher.pointer.dragging:
                dispatcher.cancel_interaction()
            elif self.focus_manager.return_to_choices():
                return
        if activates and self._activate_focus():
            return
        if chord and (
            (is_typing and chord in _NAVIGATION_KEYS) or not self._dispatch_command(event, chord)
        ):
            self._handle_navigation_key(chord)
        elif chord:
            self._discards_text = True

    def _consume_early_activation(self, is_typing: bool) -> bool:
        """Skip the scene's animations, unless `is_typing` or a dialog is open.

        Returns whether the skip or the debounce consumes the activation key, and restarts the
        debounce if so.
        """
        manager = self._manager
        consumed = manager.clock() < self._debounce_deadline
        if not (is_typing or manager.dialogs):
            # A table's animations never block input; on other screens the press only skips them.
            skip_only = manager.scene.is_input_skip_only() or not focus_navigation.is_table_screen(
                self._dispatcher.hotspots
            )
            if manager.scene.skip_animations():
                manager.request_redraw()
                manager.render_frame()
                consumed |= skip_only or manager.clock() < self._debounce_deadline
        if consumed:
            self._start_debounce()
        return consumed

    def _dispatch_to_field(self, event: Event, chord: str) -> bool:
        dispatcher = self._dispatcher
        if dispatcher.dispatch_edit_event(event):
            return True
        if chord in ("return", "escape"):
            self.focus_manager.resume_autofocus(is_backtracking=False)
            dispatcher.set_focus(None)
            self._manager.request_redraw()
        return chord not in _FIELD_PASSTHROUGH_KEYS

    def _activate_focus(self) -> bool:
        dispatcher, hotspot = self._dispatcher, self.focus_manager.focused_hotspot
        if not (hotspot and dispatcher.pointer.keyboard_mode):
            return False
        if hotspot.editor:
            self.virtual_keyboard = VirtualKeyboard(hotspot.editor, self._close_virtual_keyboard)
            self._manager.request_focus(INITIAL_FOCUS_KEY)
        elif hotspot.on_click or hotspot.disabled_reason:
            if self.focus_manager.record_activation(hotspot):
                self._start_debounce()
            dispatcher.activate_by_key(hotspot)
        return bool(
            hotspot.editor
            or hotspot.on_click
            or hotspot.disabled_reason
            or hotspot.highlighted is not None
        )

    def _close_virtual_keyboard(self) -> None:
        self.virtual_keyboard = None
        self._dispatcher.set_focus(None)
        self._manager.request_redraw()

    def _dispatch_command(self, event: Event, chord: str) -> bool:
        """Dispatch `chord` to help, shortcuts, the scene and the hovered hotspot, in that order.

        Returns whether one of them handled it.
        """
        manager, dispatcher = self._manager, self._dispatcher
        if chord in bindings.ACTIVATE.keys:
            dispatcher.pointer.keyboard_mode |= not focus_navigation.is_table_screen(
                dispatcher.hotspots
            )
        if chord in bindings.GUIDE.keys and manager.open_help():
            return True
        if hotspot := dispatcher.find_shortcut_hotspot(chord):
            self.focus_manager.resume_autofocus(chord in (*bindings.BACK.keys, *bindings.UNDO.keys))
            dispatcher.activate_by_key(hotspot)
            return True
        if not (manager.dialogs or self.virtual_keyboard) and (
            manager.handle_global_shortcut(chord) or manager.scene.handle_key(event)
        ):
            manager.request_redraw()
            return True
        if rotate_handler := self._find_rotate_handler(chord):
            dispatcher.call_handler(rotate_handler)
            return True
        return False

    def _find_rotate_handler(self, chord: str) -> Action | None:
        """Return the hovered hotspot's rotation handler if `chord` is a rotation key, or None."""
        hotspot = self._dispatcher.find_hotspot(self._dispatcher.pointer.hovered)
        return hotspot.on_right_click if hotspot and chord in bindings.ROTATE.keys else None

    def _handle_navigation_key(self, chord: str) -> None:
        focus_manager, direction = self.focus_manager, ARROWS.get(chord.rpartition("+")[2], (0, 0))
        if chord in bindings.PAN.keys:
            focus_manager.pan_region(direction[0] * _PAN_FRACTION, direction[1] * _PAN_FRACTION)
        elif chord in bindings.PAGE.keys:
            focus_manager.pan_region(0, -_PAGE_FRACTION if chord == "page up" else _PAGE_FRACTION)
        elif chord in (*bindings.MOVE_FOCUS.keys, *bindings.INSPECT.keys):
            focus_manager.move_focus(direction, include_all=chord in bindings.INSPECT.keys)
        elif chord in (*bindings.NEXT.keys, *bindings.PREVIOUS.keys):
            focus_manager.cycle_choices(1 if chord in bindings.NEXT.keys else -1)
        elif chord in (*bindings.NEXT_PANEL.keys, *bindings.PREVIOUS_PANEL.keys):
            focus_manager.cycle_zones(1 if chord in bindings.NEXT_PANEL.keys else -1)
        elif chord in bindings.ACTIVATE.keys and (
            focus_manager.focused_hotspot
            or focus_navigation.list_choices(self._dispatcher.hotspots)
        ):
            focus_manager.begin_navigation()
            self._start_debounce()
        if chord in _NAVIGATION_KEYS:
            self._debounce_deadline = 0

    def handle_gamepad_event(self, event: Event) -> None:
        """Handle a gamepad button, axis or removal `event`."""
        manager, button = self._manager, self.gamepads.handle_event(event)
        if event.type == pygame.CONTROLLERDEVICEREMOVED:
            if self.is_gamepad_active and event.instance_id == self._gamepad_id:
                manager.show_toast(_("The controller was disconnected."))
                self._gamepad_id = None
        elif manager.has_window_focus and (button or self.gamepads.right_stick):
            focus_was_hidden = not self._dispatcher.pointer.keyboard_mode
            self._gamepad_id, self._dispatcher.pointer.keyboard_mode = event.instance_id, True
            if focus_was_hidden:
                self._start_debounce()
            # Render first, so that a press after mouse input shows the focus before using it.
            manager.render_frame()
            if button and not (
                focus_was_hidden and button.partition(":")[0] in ("dpad", "left stick")
            ):
                self._emit_button_keys(button)
            manager.last_input_time = manager.clock()

    def _emit_button_keys(self, button: str) -> None:
        chords = bindings.list_button_keys(button)
        handled_chords = (
            candidate
            for candidate in chords
            if self._find_rotate_handler(candidate)
            or ((hotspot := self._dispatcher.find_shortcut_hotspot(candidate)) and hotspot.on_click)
        )
        chord = next(handled_chords, chords[0])
        for event_type in (pygame.KEYDOWN, pygame.KEYUP):
            self._manager.handle_event(keys.create_key_event(chord, event_type))

    def update(self, dt: float) -> None:
        """Repeat a held gamepad button, and pan by the right stick for `dt` seconds."""
        manager = self._manager
        if not (manager.has_window_focus and self.is_gamepad_active):
            return
        if button := self.gamepads.poll_repeat():
            self._emit_button_keys(button)
        if pan_offset := self.gamepads.right_stick * _STICK_SPEED * min(dt, 0.1):
            manager.last_input_time = manager.clock()
            manager.render_frame()
            self.focus_manager.pan_region(pan_offset.x, pan_offset.y)
