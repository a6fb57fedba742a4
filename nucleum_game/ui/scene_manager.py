"""The scene manager: scene stack, input, dialogs, toasts and tooltips, without a window."""

import time
from collections.abc import Callable
from pathlib import Path

import pygame
from pygame import Event, FRect, Surface, Vector2

from nucleum_game.system_text import encode_file_name
from nucleum_game.ui import bindings, focus_indicators, gamepad
from nucleum_game.ui.cache import LruCache
from nucleum_game.ui.canvas import Canvas, RenderCache
from nucleum_game.ui.dialog import Dialog, ToastQueue
from nucleum_game.ui.fade import CrossFade
from nucleum_game.ui.hotspots import Action, ElementKey, Hotspot
from nucleum_game.ui.key_input import KeyDispatcher
from nucleum_game.ui.painter import DrawnText
from nucleum_game.ui.pointer_input import InputDispatcher
from nucleum_game.ui.scene import Scene
from nucleum_game.ui.sound import SoundPlayer
from nucleum_game.ui.text import Content
from nucleum_game.ui.theme import MIN_CANVAS_SIZE, PANEL
from nucleum_game.ui.tooltip import TooltipManager

TOOLTIP_DELAY = 0.35

_OVERLAY_FADE_SECONDS = 0.16
_SCENE_FADE_SECONDS = 0.45

_MOUSE_BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)
_ACTIVITY_EVENT_TYPES = (
    pygame.MOUSEMOTION,
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEBUTTONUP,
    pygame.MOUSEWHEEL,
    pygame.KEYDOWN,
    pygame.WINDOWFOCUSGAINED,
)


class SceneManager:
    """A scene stack with input and rendering. `texts` holds the last frame's text."""

    def __init__(self, surface: Surface, clock: Callable[[], float] = time.perf_counter) -> None:
        self.surface = surface
        self.pixel_ratio = 1.0
        self.clock = clock
        self.scenes: list[Scene] = []
        self.dialogs: list[Dialog] = []
        self.toasts = ToastQueue()
        self.input_dispatcher = InputDispatcher(
            clock, self._reject_input, lambda: self.sounds.play_effect("click")
        )
        self.pointer = self.input_dispatcher.pointer
        self.key_dispatcher = KeyDispatcher(self)
        self.covered_hotspots: list[Hotspot] = []
        """The hotspots of the screen that an overlay covers."""
        self.texts: list[DrawnText] = []
        self.tooltip_rect: FRect | None = None
        self.frame_count = 0
        self.sounds: SoundPlayer = SoundPlayer(clock)
        self.has_window_focus = True
        """Whether the window has the keyboard focus."""
        self.flash_requested = False
        """A request to flash the window once, ignored if the window has the focus."""
        self.interface_scale = 1.0
        self.last_input_time = clock()
        self.fade = CrossFade()
        self._render_cache = RenderCache()
        self._last_update_time = clock()
        self._held_keys: set[int] = set()
        self._requested_focus: ElementKey | None = None
        self._tooltips = TooltipManager(self.input_dispatcher, clock, TOOLTIP_DELAY)
        self._needs_redraw = True
        self._drawn_pointer_state: object = None

    @property
    def scene(self) -> Scene:
        """The top scene of the stack."""
        return self.scenes[-1]

    @property
    def scale(self) -> float:
        """The number of pixels per canvas unit, based on the topmost non-overlay scene."""
        base_scene = next((scene for scene in reversed(self.scenes) if not scene.is_overlay), Scene)
        return self.compute_scale(self.interface_scale, base_scene.reference_size)

    def compute_scale(self, factor: float, reference_size: tuple[int, int]) -> float:
        """Return `factor` times the larger of `pixel_ratio` and the scale that fits
        `reference_size` in the window.

        The result is raised to at least `pixel_ratio`, then capped so that `MIN_CANVAS_SIZE` fits.
        """
        fitted_scale, max_scale = (
            min(self.surface.width / width, self.surface.height / height)
            for width, height in (reference_size, MIN_CANVAS_SIZE)
        )
        scale = factor * max(fitted_scale, self.pixel_ratio)
        return min(max(scale, self.pixel_ratio), max_scale)

    @property
    def idle_seconds(self) -> float:
        """The seconds since the last input, or since the window regained the focus."""
        return self.clock() - self.last_input_time

    def push_scene(self, scene: Scene) -> None:
        """Push `scene` onto the stack."""
        self._start_fade(scene)
        self.scenes.append(scene)
        self._reset_input()

    def pop_scene(self) -> None:
        """Close the top scene and resume the one below it."""
        self._start_fade(self.scene)
        self.scenes.pop().close()
        self._reset_input()
        if self.scenes:
            self.scene.on_resume()

    def _start_fade(self, scene: Scene) -> None:
        self.fade.start_fade(
            self.surface, _OVERLAY_FADE_SECONDS if scene.is_overlay else _SCENE_FADE_SECONDS
        )

    def close_all_scenes(self) -> None:
        """Close every scene and dialog."""
        self.dialogs.clear()
        while self.scenes:
            self.scenes.pop().close()
        self._render_cache.clear()

    def show_dialog(self, dialog: Dialog, *, urgent: bool = False) -> None:
        """Show a modal dialog after those already queued, or before them if `urgent`."""
        self.fade.start_fade(self.surface, _OVERLAY_FADE_SECONDS)
        self.dialogs.insert(0 if urgent else len(self.dialogs), dialog)
        self._reset_input()

    def show_toast(self, text: Content) -> None:
        """Show `text` as a toast for a few seconds."""
        self.toasts.add_toast(text, self.clock())
        self.request_redraw()

    def _reject_input(self, reason: Content) -> None:
        self.sounds.play_effect("refuse")
        self.show_toast(reason)

    def request_focus(self, key: ElementKey) -> None:
        """Focus the hotspot `key` in the next frame."""
        self._requested_focus = key
        self.request_redraw()

    def request_redraw(self) -> None:
        """Request a redraw for a change made outside the handlers and `Scene.update`."""
        self._needs_redraw = True

    def refresh_translations(self) -> None:
        """Discard cached surfaces and text after a language change."""
        self._render_cache.clear()
        self.toasts = ToastQueue()
        for scene in self.scenes:
            scene.refresh_translations()
        self.request_redraw()

    def set_surface(self, surface: Surface, pixel_ratio: float = 1) -> None:
        """Render to `surface`, which has `pixel_ratio` pixels per mouse coordinate unit."""
        self.surface, self.pixel_ratio = surface, pixel_ratio
        self.request_redraw()

    def _reset_input(self) -> None:
        self.input_dispatcher.cancel_interaction()
        self.pointer.focused = self.key_dispatcher.virtual_keyboard = None
        self.request_redraw()

    def handle_event(self, event: Event) -> None:
        """Dispatch one pygame `event`."""
        dispatcher = self.input_dispatcher
        if event.type in _ACTIVITY_EVENT_TYPES:
            self.last_input_time = self.clock()
        if event.type == pygame.MOUSEMOTION:
            dispatcher.handle_mouse_motion(Vector2(event.pos) * self.pixel_ratio)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button in _MOUSE_BUTTONS:
            skip_only = self.scene.is_input_skip_only() and not self.dialogs
            self._needs_redraw |= self.scene.skip_animations()
            self._render_frame_if_stale()
            dispatcher.handle_mouse_motion(Vector2(event.pos) * self.pixel_ratio)
            if not skip_only:
                dispatcher.handle_mouse_down(event.button)
        elif event.type == pygame.MOUSEBUTTONUP and event.button in _MOUSE_BUTTONS:
            dispatcher.handle_mouse_motion(Vector2(event.pos) * self.pixel_ratio)
            self._render_frame_if_stale()
            dispatcher.handle_mouse_up(event.button)
        elif event.type == pygame.MOUSEWHEEL:
            self._render_frame_if_stale()
            dispatcher.handle_mouse_wheel(event.precise_y)
        elif event.type == pygame.KEYDOWN:
            self._render_frame_if_stale()
            self.key_dispatcher.handle_key_down(event, is_repeat=self.is_key_held(event.key))
            self._held_keys.add(event.key)
        elif event.type == pygame.KEYUP:
            self._held_keys.discard(event.key)
            self.key_dispatcher.handle_key_up(event)
        elif event.type in (pygame.TEXTINPUT, pygame.TEXTEDITING):
            self._render_frame_if_stale()
            self.key_dispatcher.handle_text_event(event)
        elif event.type in gamepad.EVENT_TYPES:
            self.key_dispatcher.handle_gamepad_event(event)
        elif event.type == pygame.DROPFILE and not self.dialogs:
            self.scene.handle_file_drop(Path(encode_file_name(event.file)))
            self.request_redraw()
        elif event.type == pygame.WINDOWFOCUSGAINED:
            self.has_window_focus = True
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.has_window_focus = False
            self._held_keys.clear()
            self.key_dispatcher.gamepads.release_all_inputs()
            dispatcher.cancel_interaction()
        elif event.type == pygame.WINDOWLEAVE and not pygame.mouse.get_pressed()[0]:
            dispatcher.handle_mouse_motion((-1, -1))

    def is_key_held(self, key: int) -> bool:
        """Return whether `key` is already down, in which case a new press is a repeat."""
        return key in self._held_keys

    def handle_global_shortcut(self, chord: str) -> bool:
        """Handle `chord` if it applies in every scene, and return whether it did."""
        return False

    def update(self) -> bool:
        """Update the active scenes to the current time, and return whether any changed."""
        now = self.clock()
        dt, self._last_update_time = now - self._last_update_time, now
        changed = False
        self.key_dispatcher.update(dt)
        for scene in [
            *(
                covered_scene
                for covered_scene in self.scenes[:-1]
                if covered_scene.updates_in_background
            ),
            self.scene,
        ]:
            changed |= scene in self.scenes and scene.update(dt)
        self._needs_redraw |= (
            self.toasts.remove_expired_toasts(now) or changed or self.fade.is_running
        )
        return changed

    def _render_frame_if_stale(self) -> None:
        """Redraw if needed, so that input is hit-tested against the current state."""
        if self._needs_redraw or self.input_dispatcher.handler_called:
            self.render_frame()

    def _get_pointer_state(self) -> object:
        """Return all pointer state that affects rendering."""
        pointer = self.pointer
        tooltip_hotspot = self._tooltips.find_active_hotspot()
        pointer_keys = pointer.hovered, pointer.pressed, pointer.focused, pointer.dragging
        input_mode = pointer.keyboard_mode, self.key_dispatcher.is_gamepad_active
        return (
            pointer_keys,
            input_mode,
            tuple(pointer.position) if pointer.dragging else None,
            tooltip_hotspot and tooltip_hotspot.key,
        )

    def open_help(self) -> bool:
        """Open the rules for the hovered or focused hotspot; return whether there are any."""
        tooltip_hotspot = self._tooltips.find_active_hotspot()
        key = tooltip_hotspot.key if tooltip_hotspot else self.pointer.hovered
        if action := self._get_help_action(key) if key else None:
            self.input_dispatcher.call_handler(action)
        return action is not None

    def _get_help_action(self, key: ElementKey) -> Action | None:
        return (
            None
            if self.dialogs or self.key_dispatcher.virtual_keyboard
            else self.scene.get_help_action(key)
        )

    def render_frame(self) -> bool:
        """Draw a frame if the last one is stale, and return whether one was drawn."""
        # A new frame can move the focus or change the hovered hotspot, which needs another pass.
        for attempt in range(4):
            pointer_state = self._get_pointer_state()
            if not (
                self._needs_redraw
                or self.input_dispatcher.handler_called
                or pointer_state != self._drawn_pointer_state
            ):
                return attempt > 0
            self._needs_redraw = self.input_dispatcher.handler_called = False
            self._drawn_pointer_state = pointer_state
            self._draw_frame()
        return True

    def draw_scenes(self, canvas: Canvas) -> None:
        """Draw the top scene and, if it is an overlay, the topmost non-overlay scene."""
        base_index = max(
            (index for index, scene in enumerate(self.scenes) if not scene.is_overlay), default=0
        )
        if not self.scenes[base_index].is_opaque:
            canvas.draw_rect(canvas.rect, PANEL, radius=0)
        self.scenes[base_index].draw(canvas)
        if self.scene is not self.scenes[base_index]:
            self.covered_hotspots = list(canvas.hotspots)
            canvas.begin_modal()
            self.scene.draw(canvas)

    def _draw_frame(self) -> None:
        self.frame_count += 1
        LruCache.capacity_scale = max(1, self.surface.width * self.surface.height / (1920 * 1080))
        canvas = Canvas(self.surface, self.scale, self.pointer, self._render_cache)
        self.draw_scenes(canvas)
        if self.dialogs:
            dialog = self.dialogs[0]
            dialog.draw(canvas, lambda: self.dismiss_dialog(dialog))
        if self.key_dispatcher.virtual_keyboard:
            self.key_dispatcher.virtual_keyboard.draw(canvas)
        self.input_dispatcher.set_hotspots(list(canvas.hotspots), self.scale)
        requested_key, self._requested_focus = self._requested_focus, None
        if requested_key:
            self.input_dispatcher.set_focus(self.input_dispatcher.find_hotspot(requested_key))
        self.key_dispatcher.update_focus(focus_requested=requested_key is not None)
        self._draw_focus(canvas)
        self.toasts.draw(canvas, self.scene.toast_top)
        guide_key = (
            bindings.GUIDE.button
            if self.key_dispatcher.is_gamepad_active
            else bindings.GUIDE.keys[0]
        )
        self.tooltip_rect = self._tooltips.draw(canvas, self._get_help_action, guide_key.upper())
        self.texts = [text for text in canvas.texts if text.rect]
        self.fade.draw(self.surface, self.clock())

    def dismiss_dialog(self, dialog: Dialog) -> None:
        """Close `dialog`, whether it is visible or queued."""
        self.dialogs.remove(dialog)
        self._reset_input()

    def _draw_focus(self, canvas: Canvas) -> None:
        hotspot = self.input_dispatcher.find_hotspot(self.pointer.focused)
        is_gamepad_active = self.key_dispatcher.is_gamepad_active
        if is_gamepad_active:
            focus_indicators.draw_button_legend(
                canvas, self.input_dispatcher, self.key_dispatcher.virtual_keyboard is not None
            )
        if (
            hotspot
            and hotspot.rect
            and self.pointer.keyboard_mode
            and (is_gamepad_active or not hotspot.editor)
        ):
            focus_indicators.draw_focus_ring(canvas, hotspot)
