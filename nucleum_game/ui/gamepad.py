"""Gamepad input through SDL's game controller API, which normalises button layouts."""

from collections.abc import Callable
from contextlib import suppress

import pygame
from pygame import Event, Vector2
from pygame._sdl2 import controller

BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "x",
    pygame.CONTROLLER_BUTTON_Y: "y",
    pygame.CONTROLLER_BUTTON_BACK: "back",
    pygame.CONTROLLER_BUTTON_START: "start",
    pygame.CONTROLLER_BUTTON_LEFTSTICK: "ls",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "rs",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "rb",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "dpad:up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "dpad:down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "dpad:left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "dpad:right",
}
TRIGGERS = {pygame.CONTROLLER_AXIS_TRIGGERLEFT: "lt", pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "rt"}
LEFT_STICK = (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY)
RIGHT_STICK = (pygame.CONTROLLER_AXIS_RIGHTX, pygame.CONTROLLER_AXIS_RIGHTY)
EVENT_TYPES = (
    pygame.CONTROLLERBUTTONDOWN,
    pygame.CONTROLLERBUTTONUP,
    pygame.CONTROLLERAXISMOTION,
    pygame.CONTROLLERDEVICEREMOVED,
)
AXIS_MAX = 32767
REPEAT_DELAY, REPEAT_INTERVAL = 0.38, 0.11

_PRESS_THRESHOLD, _RELEASE_THRESHOLD = 0.55, 0.35
"""Hysteresis thresholds, so that a jittering stick or trigger generates only one press."""
_DEAD_ZONE = 0.25


class GamepadInput:
    """A converter from gamepad events to the names in `bindings.list_button_keys`."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._axes: dict[int, dict[int, float]] = {}
        self._held_controls: set[tuple[int, str]] = set()
        self._repeat: tuple[int, str, float] | None = None

    def handle_event(self, event: Event) -> str | None:
        """Process `event`, and return the name of the button that it presses, or None."""
        device_id = event.instance_id
        if event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._axes.pop(device_id, None)
            self._held_controls = {
                held_control for held_control in self._held_controls if held_control[0] != device_id
            }
            self._stop_repeat(device_id, "")
        elif event.type == pygame.CONTROLLERAXISMOTION:
            self._axes.setdefault(device_id, {})[event.axis] = event.value / AXIS_MAX
            return self._handle_axis_motion(device_id, event.axis)
        elif button_name := BUTTONS.get(event.button):
            if event.type == pygame.CONTROLLERBUTTONDOWN:
                return self._reset_repeat_timer(device_id, button_name)
            self._stop_repeat(device_id, button_name)
        return None

    def _get_stick_vector(self, device_id: int, axes: tuple[int, int]) -> Vector2:
        return Vector2([self._axes[device_id].get(axis, 0) for axis in axes])

    def _handle_axis_motion(self, device_id: int, axis: int) -> str | None:
        if axis in TRIGGERS:
            control = button_name = TRIGGERS[axis]
            deflection = self._axes[device_id][axis]
        elif axis in LEFT_STICK:
            stick = self._get_stick_vector(device_id, LEFT_STICK)
            horizontal = "right" if stick.x > 0 else "left"
            vertical = "down" if stick.y > 0 else "up"
            control, deflection = "left stick", stick.length()
            button_name = f"{control}:{horizontal if abs(stick.x) > abs(stick.y) else vertical}"
        else:
            return None
        if deflection < _RELEASE_THRESHOLD:
            self._held_controls.discard((device_id, control))
            self._stop_repeat(device_id, control)
        elif (device_id, control) in self._held_controls:
            if (
                self._repeat
                and self._repeat[0] == device_id
                and self._repeat[1].startswith(control)
            ):
                self._repeat = device_id, button_name, self._repeat[2]  # a held stick can turn
        elif deflection > _PRESS_THRESHOLD:
            self._held_controls.add((device_id, control))
            return self._reset_repeat_timer(device_id, button_name)
        return None

    def _reset_repeat_timer(self, device_id: int, button_name: str) -> str:
        repeats = ":" in button_name or button_name in ("lb", "rb")
        self._repeat = (device_id, button_name, self._clock() + REPEAT_DELAY) if repeats else None
        return button_name

    def _stop_repeat(self, device_id: int, control: str) -> None:
        if self._repeat and self._repeat[0] == device_id and self._repeat[1].startswith(control):
            self._repeat = None

    def poll_repeat(self) -> str | None:
        """Return the held direction or shoulder button if its repeat is due, or else None."""
        if not self._repeat or self._clock() < self._repeat[2]:
            return None
        device_id, button_name, _deadline = self._repeat
        self._repeat = device_id, button_name, self._clock() + REPEAT_INTERVAL
        return button_name

    @property
    def right_stick(self) -> Vector2:
        """The summed deflection of the right sticks beyond the dead zone, each from 0 to 1."""
        total = Vector2()
        for device_id in self._axes:
            stick = self._get_stick_vector(device_id, RIGHT_STICK)
            if (deflection := min(1, stick.length())) > _DEAD_ZONE:
                total += stick.normalize() * (deflection - _DEAD_ZONE) / (1 - _DEAD_ZONE)
        return total

    def release_all_inputs(self) -> None:
        """Reset all held buttons and axes."""
        self._axes, self._held_controls, self._repeat = {}, set(), None


class GamepadDevices:
    """The open gamepads. SDL sends events only for devices that are open."""

    def __init__(self) -> None:
        with suppress(pygame.error):  # the mouse and keyboard work without this subsystem
            controller.init()
        self.open_devices: set[controller.Controller] = set()

    def handle_event(self, event: Event) -> None:
        """Open the gamepad that `event` adds, or close all detached gamepads on a removal.

        SDL also sends an add event for each gamepad that is connected at startup.
        """
        if event.type == pygame.CONTROLLERDEVICEADDED:
            with suppress(pygame.error):  # the device is already disconnected
                self.open_devices.add(controller.Controller(event.device_index))
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            for detached_device in [
                device_handle for device_handle in self.open_devices if not device_handle.attached()
            ]:
                detached_device.quit()
                self.open_devices.remove(detached_device)

    def close(self) -> None:
        """Close all gamepads."""
        controller.quit()
        self.open_devices.clear()
