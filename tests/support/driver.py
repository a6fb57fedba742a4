"""A test driver that sends pygame events to an `Application`'s drawn hotspots on a fake clock."""

from itertools import product

import pygame
from pygame import Event, Surface, Vector2

from nucleum_game import i18n
from nucleum_game.app.application import Application
from nucleum_game.ui import gamepad
from nucleum_game.ui.bindings import ARROWS
from nucleum_game.ui.pointer_input import DOUBLE_CLICK_SECONDS
from nucleum_game.ui.scene_manager import TOOLTIP_DELAY

MODIFIERS = {
    "ctrl": pygame.KMOD_LCTRL,
    "shift": pygame.KMOD_LSHIFT,
    "cmd": pygame.KMOD_LGUI,
    "alt": pygame.KMOD_LALT,
    "altgr": pygame.KMOD_RALT,
}
BUTTONS = {name: number for number, name in gamepad.BUTTONS.items()}
TRIGGERS = {name: number for number, name in gamepad.TRIGGERS.items()}
STICKS = {"left stick": gamepad.LEFT_STICK, "right stick": gamepad.RIGHT_STICK}
_SAMPLE_FRACTIONS = (0.5, 0.3, 0.7, 0.15, 0.85, 0.4, 0.6, 0.04, 0.96)


class Driver:
    """A headless application whose window has `size` points and `pixel_ratio` pixels per point.

    Mouse positions are in points. A `target` is a hotspot key or a `Vector2` in layout units. Open
    a scene before sending input.
    """

    def __init__(self, size=(1280, 650), pixel_ratio=1):
        pygame.display.init()
        self.now = 0.0
        self.mouse_position = (-1, -1)
        self.app = Application(
            Surface((1, 1)), lambda: self.now, system_languages=[i18n.get_language()]
        )
        self.resize(size, pixel_ratio)

    def resize(self, size, pixel_ratio=1):
        self.app.set_surface(
            Surface((round(size[0] * pixel_ratio), round(size[1] * pixel_ratio)), 0, 32),
            pixel_ratio,
        )

    def send_event(self, event_type, **attributes):
        self.app.handle_event(Event(event_type, attributes))

    def advance_time(self, seconds):
        """Advance the clock by `seconds`, then call `app.update` once and return its result."""
        self.now += seconds
        return self.app.update()

    def wait_until_idle(self, max_updates=100_000):
        """Advance the clock in 0.25-second updates until the scene is neither animating nor busy.

        Raises `AssertionError` after `max_updates`.
        """
        for _ in range(max_updates):
            if not self.advance_time(0.25) and not self.app.scene.is_busy():
                return
        raise AssertionError(f"the scene is not idle after {max_updates} updates")

    def get_hotspots(self):
        self.app.render_frame()
        return self.app.input_dispatcher.hotspots

    def get_hotspot(self, key):
        self.app.render_frame()
        hotspot = self.app.input_dispatcher.find_hotspot(key)
        assert hotspot, f"hotspot {key} is not drawn; clickable keys: {self.get_clickable_keys()}"
        return hotspot

    def get_clickable_keys(self):
        """Return the keys of the visible, clickable hotspots in draw order."""
        return list(
            dict.fromkeys(
                hotspot.key for hotspot in self.get_hotspots() if hotspot.on_click and hotspot.rect
            )
        )

    def get_texts(self):
        """Return the text lines drawn above the last modal backdrop, with icons as `[name]`."""
        self.app.render_frame()
        return [drawn_text.text for drawn_text in self.app.texts]

    def has_text(self, text):
        """Return whether `text` is on the screen, possibly wrapped across lines."""
        return text.replace("\N{NO-BREAK SPACE}", " ") in " ".join(self.get_texts())

    def find_text_layout_errors(self):
        """Return a message for each text that is truncated, touches the window edge or overlaps."""
        self.app.render_frame()
        texts = self.app.texts
        window_rect = self.app.surface.get_rect().inflate(-2, -2)
        errors = [f"cut: {drawn_text.text}" for drawn_text in texts if drawn_text.is_truncated]
        errors += [
            f"outside: {drawn_text.text}"
            for drawn_text in texts
            if not window_rect.contains(drawn_text.rect)
        ]
        rects = [drawn_text.rect.inflate(-1, -drawn_text.rect.h // 6) for drawn_text in texts]
        for index, rect in enumerate(rects):
            for other_index in rect.collidelistall(rects[:index]):
                errors.append(f"overlap: {texts[other_index].text} / {texts[index].text}")
        return errors

    def find_hit_position(self, target):
        """Return a mouse position at which `target` is the topmost hotspot, or convert a `Vector2`
        target to points. Raises `AssertionError` if it is occluded.
        """
        app = self.app
        if isinstance(target, Vector2):
            return tuple(round(coordinate * app.scale / app.pixel_ratio) for coordinate in target)
        rect = self.get_hotspot(target).rect
        for y_fraction, x_fraction in product(_SAMPLE_FRACTIONS, _SAMPLE_FRACTIONS):
            pixel = Vector2(rect.x + rect.w * x_fraction, rect.y + rect.h * y_fraction)
            position = tuple(int(coordinate / app.pixel_ratio) for coordinate in pixel)
            top_hotspot = app.input_dispatcher.find_mouse_target(
                Vector2(position) * app.pixel_ratio
            )
            if top_hotspot and top_hotspot.key == target:
                return position
        raise AssertionError(f"hotspot {target} is covered or clipped at every sample point")

    def _move_mouse(self, position):
        self.mouse_position = position
        self.send_event(pygame.MOUSEMOTION, pos=position)
        self.app.render_frame()

    def hover(self, target, tooltip=False):
        """Move the mouse to `target`. If `tooltip` is true, wait until its tooltip is shown."""
        self._move_mouse(self.find_hit_position(target))
        if tooltip:
            self.advance_time(TOOLTIP_DELAY + 0.01)
            self.app.render_frame()

    def press_mouse_button(self, button=pygame.BUTTON_LEFT):
        self.send_event(pygame.MOUSEBUTTONDOWN, pos=self.mouse_position, button=button)

    def release_mouse_button(self, button=pygame.BUTTON_LEFT):
        self.send_event(pygame.MOUSEBUTTONUP, pos=self.mouse_position, button=button)

    def _skip_double_click_interval(self):
        """Advance the clock past the double-click interval without updating the scene."""
        self.now += DOUBLE_CLICK_SECONDS + 0.01

    def click(self, target, button=pygame.BUTTON_LEFT):
        """Click `target` once with `button`, without updating the scene; call `advance_time` or
        `wait_until_idle` for that.
        """
        position = self.find_hit_position(target)
        self._skip_double_click_interval()
        self._move_mouse(position)
        self.press_mouse_button(button)
        self.release_mouse_button(button)

    def right_click(self, target):
        self.click(target, pygame.BUTTON_RIGHT)

    def double_click(self, target):
        self.click(target)
        self.now += 0.12
        self.press_mouse_button()
        self.release_mouse_button()

    def start_drag(self, target):
        """Press the mouse button on `target` and move far enough to start a drag or a pan."""
        x, y = self.find_hit_position(target)
        self._skip_double_click_interval()
        self._move_mouse((x, y))
        self.press_mouse_button()
        self._move_mouse((x + round(12 * self.app.scale / self.app.pixel_ratio), y))

    def drag(self, source, target):
        """Drag from `source` to `target`, which may appear only after the drag has started."""
        self.start_drag(source)
        self._move_mouse(self.find_hit_position(target))
        self.release_mouse_button()

    def scroll_wheel(self, steps, target=None):
        """Scroll by `steps` (positive is up), over `target` if given.

        Also sends the button events that pygame emits for a wheel.
        """
        if target is not None:
            self._move_mouse(self.find_hit_position(target))
        button = pygame.BUTTON_WHEELUP if steps > 0 else pygame.BUTTON_WHEELDOWN
        self.press_mouse_button(button)
        self.release_mouse_button(button)
        self.send_event(pygame.MOUSEWHEEL, x=0, y=int(steps), precise_x=0.0, precise_y=float(steps))

    def press_keys(self, *chords, pause=True):
        """Press and release each of `chords`, such as "tab", "r" or "ctrl+z"."""
        for chord in chords:
            *modifiers, key_name = chord.split("+")
            modifier_mask = sum(MODIFIERS[modifier] for modifier in modifiers)
            self.app.render_frame()
            if pause:
                self._skip_double_click_interval()
            self._send_keystroke(pygame.key.key_code(key_name), modifier_mask)

    def press_buttons(self, *buttons, pause=True):
        """Press and release gamepad `buttons`, such as "a", "dpad:up" or "left stick:down"."""
        for button in buttons:
            self.app.render_frame()
            if pause:
                self._skip_double_click_interval()
            self.hold_button(button)
            self.hold_button(button, 0)

    def hold_button(self, button, amount=1, device=0):
        """Hold a gamepad button, or deflect a stick or trigger by `amount`; 0 releases it."""
        control, _, direction = button.partition(":")
        if button in BUTTONS:
            event_type = pygame.CONTROLLERBUTTONDOWN if amount else pygame.CONTROLLERBUTTONUP
            self.send_event(event_type, instance_id=device, button=BUTTONS[button])
            return
        axis_signs = (
            zip(STICKS[control], ARROWS[direction], strict=True)
            if direction
            else [(TRIGGERS[button], 1)]
        )
        for axis, sign in axis_signs:
            value = round(sign * amount * gamepad.AXIS_MAX)
            self.send_event(pygame.CONTROLLERAXISMOTION, instance_id=device, axis=axis, value=value)

    @property
    def focus(self):
        """The key of the focused hotspot."""
        self.app.render_frame()
        return self.app.pointer.focused

    def _send_keystroke(self, key, modifier_mask, text=""):
        self.app.render_frame()
        self.send_event(pygame.KEYDOWN, key=key, mod=modifier_mask, unicode=text)
        if text:
            self.send_event(pygame.TEXTINPUT, text=text)
        self.send_event(pygame.KEYUP, key=key, mod=modifier_mask)

    def type_text(self, text):
        """Send a keystroke for each character of `text`.

        A non-ASCII character uses Ctrl+AltGr+Z, simulating AltGr input on Windows.
        """
        for character in text:
            if character.isascii():
                self._send_keystroke(
                    ord(character.lower()), pygame.KMOD_LSHIFT * character.isupper(), character
                )
            else:
                self._send_keystroke(pygame.K_z, pygame.KMOD_LCTRL | pygame.KMOD_RALT, character)
