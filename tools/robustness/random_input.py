"""A random input generator for monkey testing, with a fake clock."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Final

import pygame
from pygame import Event, Surface

from nucleum_game.app.application import Application
from nucleum_game.storage.files import get_data_directory
from nucleum_game.table.scene import TableScene
from nucleum_game.ui import bindings, gamepad, keys
from nucleum_game.ui.hotspots import ElementKey, Hotspot

_KEYS: Final = (
    *(key for binding in bindings.ALL_BINDINGS for key in binding.keys),
    *("tab", "return", "left", "right", "up", "down") * 3,
    *"abcdhlmnpqstuvw123456,./[]",
    *("backspace", "delete", "home", "end", "shift+home", "ctrl+backspace", "ctrl+f"),
    *("ctrl+a", "ctrl+c", "ctrl+v", "ctrl+x"),
)
_TEXTS: Final = (
    *("a", "7", " ", "Ada", "Błażej Żółć", "coal", "KRAFT", "{name}", "%s", "[x](y)", "../..", "*"),
    *("\t\n", "\u202e", "e\u0301\u0301", "日本語", "🚂", "ß" * 20, "W" * 300, "127.0.0.1:1", "CON"),
)
_WINDOW_SIZES: Final = (
    (1280, 650),
    (1280, 720),
    (1366, 698),
    (1024, 530),
    (800, 530),
    (1280, 1024),
)
_LARGE_WINDOW_SIZES: Final = ((1920, 1080), (2560, 1080), (1080, 1850))
_INPUT_DELAYS: Final = (0, 0, 0.016, 0.1, 0.4, 0.4, 0.4, 1, 3)
_RENDER_PROBABILITY: Final = 0.25
_AXES: Final = (*gamepad.LEFT_STICK, *gamepad.RIGHT_STICK, *gamepad.TRIGGERS)


def describe_screen(app: Application) -> str:
    """Return the class name of the top scene of `app` or, for a table, a label with its game and
    match type.
    """
    scene = app.scene
    if not isinstance(scene, TableScene):
        return type(scene).__name__
    return f"Table, {scene.match.game.NAME}, {type(scene.match).__name__}"


class Monkey:
    """A source of random input. A click, drag or keystroke counts as one input."""

    def __init__(self, rng: Random, language: str) -> None:
        pygame.display.init()
        self.rng = rng
        self.now = 0.0
        self.app = Application(
            Surface(_WINDOW_SIZES[0], 0, 32), lambda: self.now, system_languages=[language]
        )
        self.counts_by_screen: Counter[str] = Counter()
        self.counts_by_kind: Counter[str] = Counter()
        self.suggested_texts: Sequence[str] = ()
        """Strings that are meaningful in this scenario, such as a join code."""
        self.on_frame: Callable[[], object] = lambda: None
        """A callback that updates the other peers once per frame."""
        self._input_weights: dict[Callable[[], None], float] = {
            self.click_hotspot: 36,
            self.press_key: 26,
            self.send_gamepad_input: 12,
            self.click_random_position: 6,
            self.drag_pointer: 6,
            self.scroll_wheel: 4,
            self.type_random_text: 4,
            self.hover_pointer: 3,
            self.send_unpaired_event: 1.5,
            self.drop_file: 0.2,
            self.resize_window: 0.2,
        }

    def send_random_input(self) -> None:
        """Send one input of a weighted random kind, advance the clock by a random delay, and render
        with probability `_RENDER_PROBABILITY`.
        """
        (send_input,) = self.rng.choices(
            list(self._input_weights), list(self._input_weights.values())
        )
        send_input()
        self.now += self.rng.choice(_INPUT_DELAYS)
        if self.rng.random() < _RENDER_PROBABILITY:  # otherwise the next input shares this frame
            self.render_frame(0)

    def render_frame(self, seconds: float) -> None:
        """Advance the clock by `seconds`, call `on_frame`, then update and render the
        application.
        """
        self.now += seconds
        self.on_frame()
        self.app.update()
        self.app.render_frame()

    def list_clickable_hotspots(self) -> list[Hotspot]:
        """Render, and return the visible hotspots that have a click handler."""
        self.app.render_frame()
        return [
            hotspot
            for hotspot in self.app.input_dispatcher.hotspots
            if hotspot.on_click and hotspot.rect
        ]

    def click_hotspot(self, hotspot: Hotspot | None = None) -> None:
        """Click `hotspot`, by default a random clickable one."""
        self._record_input("click")
        self._click_position(
            self._sample_point_in_hotspot(hotspot)
            if hotspot
            else self._sample_position(clickable_only=True),
            pygame.BUTTON_LEFT,
        )

    def click_random_position(self) -> None:
        self._record_input("click")
        self._click_position(self._sample_position(), self.rng.choice((1, 1, 2, 3, 3, 6)))

    def press_key(self, key_name: str = "") -> None:
        """Press and release `key_name`, by default a random key."""
        self._record_input("key")
        key_name = key_name or self.rng.choice(_KEYS)
        key_event = keys.create_key_event(key_name)
        self._send_event(
            pygame.KEYDOWN,
            key=key_event.key,
            mod=key_event.mod,
            unicode=key_name * (len(key_name) == 1),
        )
        if len(key_name) == 1:
            self._send_event(pygame.TEXTINPUT, text=key_name)
        self._send_event(pygame.KEYUP, key=key_event.key, mod=0)

    def send_gamepad_input(self) -> None:
        self._record_input("controller")
        if self.rng.random() < 0.7:
            button = self.rng.choice([*gamepad.BUTTONS, *[pygame.CONTROLLER_BUTTON_A] * 4])
            self._send_event(pygame.CONTROLLERBUTTONDOWN, instance_id=0, button=button)
            self._send_event(pygame.CONTROLLERBUTTONUP, instance_id=0, button=button)
        else:
            axis = self.rng.choice(_AXES)
            axis_value = self.rng.choice((-gamepad.AXIS_MAX, gamepad.AXIS_MAX))
            self._send_event(
                pygame.CONTROLLERAXISMOTION, instance_id=0, axis=axis, value=axis_value
            )
            self.render_frame(0.05)
            self._send_event(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=axis, value=0)

    def drag_pointer(self) -> None:
        self._record_input("drag")
        x, y = self._sample_position(clickable_only=True)
        self._send_event(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=pygame.BUTTON_LEFT)
        self._send_event(pygame.MOUSEMOTION, pos=(x + 20, y))
        self.app.render_frame()
        self._send_event(
            pygame.MOUSEBUTTONUP,
            pos=self._sample_position(clickable_only=True),
            button=pygame.BUTTON_LEFT,
        )

    def scroll_wheel(self) -> None:
        self._record_input("wheel")
        self._send_event(pygame.MOUSEMOTION, pos=self._sample_position())
        self._send_event(pygame.MOUSEWHEEL, precise_y=self.rng.choice((-30, -1, -1, -0.1, 1, 1, 3)))

    def type_random_text(self) -> None:
        self._record_input("text")
        fields = [
            hotspot
            for hotspot in self.app.input_dispatcher.hotspots
            if hotspot.editor and hotspot.rect
        ]
        if fields and not self.app.input_dispatcher.is_typing:
            self._click_position(
                self._sample_point_in_hotspot(self.rng.choice(fields)), pygame.BUTTON_LEFT
            )
        text = self.rng.choice(self.rng.choice((_TEXTS, self.suggested_texts or _TEXTS)))
        if self.rng.random() < 0.1:
            self._send_event(pygame.TEXTEDITING, text=text, start=0, length=0)
        else:
            self._send_event(pygame.TEXTINPUT, text=text)

    def type_in_field(self, field_key: ElementKey, text: str) -> None:
        """Focus the field `field_key`, and type `text`."""
        self._record_input("text")
        self.app.request_focus(field_key)
        self.app.render_frame()
        self._send_event(pygame.TEXTINPUT, text=text)

    def hover_pointer(self) -> None:
        self._record_input("hover")
        self._send_event(pygame.MOUSEMOTION, pos=self._sample_position())
        self.render_frame(0.4)

    def send_unpaired_event(self) -> None:
        """Send an unpaired mouse button press or release, or else a focus loss, controller removal
        and focus gain.
        """
        self._record_input("unpaired event")
        if self.rng.random() < 0.7:
            event_type = self.rng.choice((pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP))
            self._send_event(
                event_type,
                pos=self._sample_position(clickable_only=True),
                button=self.rng.choice((1, 1, 2)),
            )
        else:
            self._send_event(pygame.WINDOWFOCUSLOST)
            self._send_event(pygame.CONTROLLERDEVICEREMOVED, instance_id=0)
            self._send_event(pygame.WINDOWFOCUSGAINED)

    def drop_file(self) -> None:
        self._record_input("dropped file")
        path = self.rng.choice(
            [get_data_directory() / "missing", *sorted(get_data_directory().rglob("*"))]
        )
        self._send_event(pygame.DROPFILE, file=str(path))

    def resize_window(self) -> None:
        self._record_input("resize")
        rng = self.rng
        random_size = rng.randrange(640, 1500), rng.randrange(360, 900)
        size = rng.choice(
            rng.choices((_WINDOW_SIZES, [random_size], _LARGE_WINDOW_SIZES), (10, 9, 1))[0]
        )
        self.app.set_surface(Surface(size, 0, 32), rng.choice((1, 1, 1, 1.25, 2)))

    def _record_input(self, kind: str) -> None:
        self.counts_by_screen[describe_screen(self.app)] += 1
        self.counts_by_kind[kind] += 1

    def _send_event(self, event_type: int, **attributes: Any) -> None:
        self.app.handle_event(Event(event_type, attributes))

    def _click_position(self, position: tuple[float, float], button: int) -> None:
        self._send_event(pygame.MOUSEMOTION, pos=position)
        self._send_event(pygame.MOUSEBUTTONDOWN, pos=position, button=button)
        self._send_event(pygame.MOUSEBUTTONUP, pos=position, button=button)

    def _sample_point_in_hotspot(self, hotspot: Hotspot) -> tuple[float, float]:
        rect, pixel_ratio = hotspot.rect, self.app.pixel_ratio
        x_fraction, y_fraction = self.rng.triangular(), self.rng.triangular()
        return (rect.x + rect.w * x_fraction) / pixel_ratio, (
            rect.y + rect.h * y_fraction
        ) / pixel_ratio

    def _sample_position(self, clickable_only: bool = False) -> tuple[float, float]:
        """Return a random point on a hotspot of the last frame, a clickable one if
        `clickable_only`.

        With 7% probability or no such hotspot, return any point in or near the window.
        """
        hotspots = [
            hotspot
            for hotspot in self.app.input_dispatcher.hotspots
            if hotspot.rect and (hotspot.on_click or not clickable_only)
        ]
        if hotspots and self.rng.random() < 0.93:
            return self._sample_point_in_hotspot(self.rng.choice(hotspots))
        width, height = self.app.surface.size
        return self.rng.randrange(-9, width + 9), self.rng.randrange(-9, height + 9)
