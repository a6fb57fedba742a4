"""Dispatch of mouse and text editing events to the hotspots of the latest frame."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import pygame
from pygame import Event, Vector2
from pygame.typing import Point

from nucleum_game.ui.clipboard import ClipboardError
from nucleum_game.ui.hotspots import ElementKey, Hotspot, Pointer
from nucleum_game.ui.text import Content

DOUBLE_CLICK_SECONDS = 0.35
"""Maximum interval between two clicks at one position that form a double click."""

_DRAG_THRESHOLD = 6
"""Maximum distance, in units, that the mouse may move during a click."""
_OFFSCREEN_POSITION = Vector2(-99, -99)


class _Click(NamedTuple):
    time: float
    pixel: Vector2 | None
    key: ElementKey


class InputDispatcher:
    """A dispatcher of mouse and edit events. `handler_called` is set when a handler runs."""

    def __init__(
        self,
        clock: Callable[[], float],
        on_reject: Callable[[Content], object],
        on_accept: Callable[[], object],
    ) -> None:
        self.pointer = Pointer()
        self.hotspots: list[Hotspot] = []
        self.handler_called = False
        self.shift_held = False
        self.panning_key: ElementKey | None = None
        self.click_position: Vector2 | None = None
        """Pixel of the last handled click or drop, until the mouse moves away from it."""
        self._clock = clock
        self._on_reject = on_reject
        self._on_accept = on_accept
        self._scale = 1.0
        self._mouse_position = Vector2(-1, -1)
        self._press_position: Vector2 | None = None
        self._press_time = 0.0
        self._pan_button = pygame.BUTTON_LEFT
        self._last_click: _Click | None = None
        self._field_clicks: list[_Click] = []
        self._wheel_target: ElementKey | None = None
        self._wheel_remainder = 0.0

    def set_hotspots(self, hotspots: list[Hotspot], scale: float) -> None:
        """Replace the hotspots with those of a new frame, and update the focus and hover."""
        self.hotspots, self._scale = hotspots, scale
        regions = [hotspot.rect for hotspot in hotspots if hotspot.is_scroll_region]
        for hotspot in hotspots:
            hotspot.in_scroll_region = hotspot.clip_rect in regions
        focused = self.find_hotspot(self.pointer.focused)
        if not (focused and focused.focusable):
            self.pointer.focused = None
        self.update_hover()

    def find_hotspot(self, key: ElementKey | None) -> Hotspot | None:
        """Return the topmost hotspot with `key`, or None."""
        if key is None:
            return None
        return next((hotspot for hotspot in reversed(self.hotspots) if hotspot.key == key), None)

    def find_hotspot_at(
        self,
        pixel: Point,
        handler_name: Literal["on_drop", "on_wheel", "on_pan", "on_right_click"] | None = None,
    ) -> Hotspot | None:
        """Return the topmost hotspot at `pixel`, or None.

        If `handler_name` is given, skip hotspots without that handler, stopping at a solid one.
        """
        for hotspot in reversed(self.hotspots):
            if hotspot.contains_pixel(pixel):
                if handler_name is None or getattr(hotspot, handler_name):
                    return hotspot
                if hotspot.solid:
                    break
        return None

    def find_mouse_target(self, pixel: Point) -> Hotspot | None:
        """Return the hotspot under `pixel`, preferring a drop target during a drag."""
        return (
            self.find_hotspot_at(pixel, "on_drop") if self.pointer.dragging else None
        ) or self.find_hotspot_at(pixel)

    def update_hover(self) -> None:
        """Set `pointer.hovered` to the focus in keyboard mode, or else to the mouse's target."""
        pointer = self.pointer
        if pointer.keyboard_mode:
            pointer.hovered = pointer.focused
        else:
            hotspot = None if self.panning_key else self.find_mouse_target(self._mouse_position)
            pointer.hovered = hotspot.key if hotspot else None

    def call_handler(self, handler: Callable[..., object], *arguments: float) -> None:
        """Call `handler` with `arguments`, and set `handler_called`."""
        self.handler_called = True
        handler(*arguments)

    def cancel_interaction(self) -> None:
        """Cancel any press, drag or pan in progress."""
        self._press_position = self.panning_key = self.pointer.pressed = self.pointer.dragging = (
            None
        )

    def handle_mouse_motion(self, pixel: Point) -> None:
        """Handle a mouse movement to `pixel`."""
        previous_position, self._mouse_position = self._mouse_position, Vector2(pixel[0], pixel[1])
        pointer = self.pointer
        pointer.position = self._mouse_position / self._scale
        if self._mouse_position != previous_position:
            pointer.keyboard_mode = False
        if self.click_position is not None and self._exceeds_drag_threshold(
            self.click_position, self._mouse_position
        ):
            self.click_position = None
        pressed = self.find_hotspot(pointer.pressed)
        if self._press_position is not None and pressed and pressed.editor:
            if self._mouse_position != previous_position and self._exceeds_drag_threshold(
                self._press_position, self._mouse_position
            ):
                self._place_caret(pressed, self._press_position, extend_selection=False)
                self._place_caret(pressed, self._mouse_position, extend_selection=True)
        elif self._press_position is not None and self._exceeds_drag_threshold(
            self._press_position, self._mouse_position
        ):
            previous_position = self._press_position
            self._start_drag(self._press_position)
        panned = self.find_hotspot(self.panning_key)
        if panned and panned.on_pan and self._mouse_position != previous_position:
            self.call_handler(
                panned.on_pan, *((self._mouse_position - previous_position) / panned.scale)
            )
        self.update_hover()

    def _place_caret(
        self, field: Hotspot, pixel: Vector2, extend_selection: bool, click_count: int = 1
    ) -> None:
        if field.editor:
            self.call_handler(
                field.editor.handle_click,
                (pixel.x - field.unclipped_rect.x) / field.scale,
                click_count,
                extend_selection,
            )

    def _handle_field_press(self, field: Hotspot) -> None:
        """Place the caret in `field` if it has the focus; otherwise focus it and select all its
        text.

        Consecutive clicks are counted to detect double and triple clicks.
        """
        click = _Click(self._clock(), self._mouse_position, field.key)
        last_click = self._field_clicks[-1] if self._field_clicks else click
        if click.time - last_click.time >= DOUBLE_CLICK_SECONDS or self._exceeds_drag_threshold(
            self._mouse_position, last_click.pixel or _OFFSCREEN_POSITION
        ):
            self._field_clicks.clear()
        self._field_clicks.append(click)
        if self.pointer.focused == field.key:
            self._place_caret(field, self._mouse_position, self.shift_held, len(self._field_clicks))
        else:
            self.set_focus(field)

    def _exceeds_drag_threshold(self, first: Vector2, second: Vector2) -> bool:
        return first.distance_to(second) > _DRAG_THRESHOLD * self._scale

    def _start_drag(self, start: Vector2) -> None:
        pressed = self.find_hotspot(self.pointer.pressed)
        if pressed and pressed.on_drag:
            self.cancel_interaction()
            self.pointer.dragging = pressed.key
            self.call_handler(pressed.on_drag)
        else:
            self._start_pan(start, pygame.BUTTON_LEFT)

    def _start_pan(self, start: Vector2, button: int) -> None:
        if panned := self.find_hotspot_at(start, "on_pan"):
            self.cancel_interaction()
            self.panning_key, self._pan_button = panned.key, button

    def handle_mouse_down(self, button: int) -> None:
        """Handle a press of the mouse `button`."""
        pointer = self.pointer
        pointer.keyboard_mode = False
        if button == pygame.BUTTON_LEFT:
            self.cancel_interaction()
            hotspot = self.find_hotspot_at(self._mouse_position)
            self._press_position, self._press_time = self._mouse_position, self._clock()
            pointer.pressed = hotspot.key if hotspot else None
            if hotspot and hotspot.editor:
                self._handle_field_press(hotspot)
            else:
                self.set_focus(None)
        elif button == pygame.BUTTON_MIDDLE and not pointer.dragging:
            self._start_pan(self._mouse_position, button)
        elif button == pygame.BUTTON_RIGHT:
            hotspot = self.find_hotspot_at(self._mouse_position, "on_right_click")
            if hotspot and hotspot.on_right_click:
                self.call_handler(hotspot.on_right_click)
        self.update_hover()

    def handle_mouse_up(self, button: int) -> None:
        """Handle a release of the mouse `button`, which completes a click or a drop."""
        if button != (self._pan_button if self.panning_key else pygame.BUTTON_LEFT):
            return
        hotspot = self.find_mouse_target(self._mouse_position)
        dragged, pressed = self.pointer.dragging, self.pointer.pressed
        self.cancel_interaction()
        if hotspot and dragged:
            if hotspot.on_drop:
                self.click_position = self._mouse_position
                self.call_handler(hotspot.on_drop)
            elif hotspot.disabled_reason:
                self._on_reject(hotspot.disabled_reason)
        elif hotspot and hotspot.key == pressed:
            self._activate_hotspot(
                hotspot, _Click(self._press_time, self._mouse_position, hotspot.key)
            )
        self.update_hover()

    def handle_mouse_wheel(self, steps: float) -> None:
        """Pass `steps` to the topmost wheel handler under the mouse."""
        hotspot = self.find_hotspot_at(self._mouse_position, "on_wheel")
        if not (hotspot and hotspot.on_wheel and steps):
            return
        if delta := steps if hotspot.smooth_wheel else self._accumulate_wheel(hotspot.key, steps):
            self.call_handler(hotspot.on_wheel, delta)

    def _accumulate_wheel(self, target: ElementKey, delta: float) -> int:
        """Add a trackpad's fractional `delta`, and return the whole steps that it completes.

        The remainder is discarded when `target` or the direction changes.
        """
        if target != self._wheel_target or delta * self._wheel_remainder < 0:
            self._wheel_target, self._wheel_remainder = target, 0.0
        total = self._wheel_remainder + delta
        step_count = int(round(total, 4))  # ten deltas of 0.1 sum to 0.999…
        self._wheel_remainder = total - step_count
        return step_count

    def _activate_hotspot(self, hotspot: Hotspot, click: _Click) -> None:
        if self._is_duplicate_click(hotspot, click):
            if click.pixel is None:
                # Repeated key presses extend the debounce interval.
                self._last_click = click
            return
        if hotspot.on_click:
            self._last_click = click._replace(time=self._clock())
            self.click_position = click.pixel
            self._on_accept()
            self.call_handler(hotspot.on_click)
        elif hotspot.disabled_reason:
            self._on_reject(hotspot.disabled_reason)

    def _is_duplicate_click(self, hotspot: Hotspot, click: _Click) -> bool:
        """Return whether `click` completes a double click that `hotspot` must ignore."""
        last_click = self._last_click
        if last_click is None or click.time - last_click.time >= DOUBLE_CLICK_SECONDS:
            return False
        if click.pixel is None or last_click.pixel is None:
            return hotspot.debounce and (
                click.key == last_click.key or click.pixel is last_click.pixel is None
            )
        return not self._exceeds_drag_threshold(click.pixel, last_click.pixel) and (
            hotspot.debounce or click.key != last_click.key
        )

    def set_focus(self, hotspot: Hotspot | None, select_text: bool = True) -> None:
        """Focus `hotspot` and scroll it into view, or clear the focus if it is None.

        If `select_text` is true, a text field's content is selected.
        """
        self.pointer.focused = hotspot.key if hotspot else None
        if hotspot and hotspot.editor and select_text:
            self.call_handler(hotspot.editor.on_focus)
        if hotspot and hotspot.scroll_into_view:
            self.call_handler(hotspot.scroll_into_view)
        self.update_hover()

    def dispatch_edit_event(self, event: Event) -> bool:
        """Pass `event` to the focused text field, and return whether it was consumed.

        A `ClipboardError` is reported through `_on_reject` and counts as consumed.
        """
        hotspot = self.find_hotspot(self.pointer.focused)
        try:
            consumed = bool(hotspot and hotspot.editor and hotspot.editor.handle_event(event))
        except ClipboardError as error:
            self._on_reject(str(error))
            return True
        self.handler_called |= consumed
        return consumed

    @property
    def is_typing(self) -> bool:
        """Whether a text field has focus."""
        hotspot = self.find_hotspot(self.pointer.focused)
        return bool(hotspot and hotspot.editor)

    def activate_by_key(self, hotspot: Hotspot) -> None:
        """Activate `hotspot` as the result of a key press."""
        self._activate_hotspot(hotspot, _Click(self._clock(), None, hotspot.key))

    def find_shortcut_hotspot(self, chord: str) -> Hotspot | None:
        """Return the topmost hotspot with the shortcut `chord`, or None."""
        return next(
            (hotspot for hotspot in reversed(self.hotspots) if chord in hotspot.shortcuts), None
        )

    @property
    def cursor(self) -> int:
        """The system cursor for the hotspot under the mouse."""
        hotspot = self.find_hotspot_at(self._mouse_position)
        if self.panning_key:
            return pygame.SYSTEM_CURSOR_SIZEALL
        if self.pointer.dragging or (hotspot and (hotspot.on_click or hotspot.on_drag)):
            return pygame.SYSTEM_CURSOR_HAND
        return (
            pygame.SYSTEM_CURSOR_IBEAM if hotspot and hotspot.editor else pygame.SYSTEM_CURSOR_ARROW
        )
