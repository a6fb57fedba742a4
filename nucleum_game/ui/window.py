"""The native window, which is the only toolkit component that requires a display."""

import ctypes
import os
import sys
from contextlib import suppress

import pygame
from pygame import Event, Rect

from nucleum_game.i18n import _
from nucleum_game.ui import raster
from nucleum_game.ui.gamepad import GamepadDevices
from nucleum_game.ui.keyboard_layouts import normalize_key_event
from nucleum_game.ui.scene_manager import SceneManager
from nucleum_game.ui.theme import MIN_CANVAS_SIZE, URANIUM

_DECORATION_HEIGHT = 70
"""The desktop height reserved for the title bar and the task bar."""
_UNSCALED_DPI = 96


def _get_desktop_size() -> tuple[int, int]:
    """Return the primary display's size in DPI-scaled points, the unit of window sizes."""
    width, height = pygame.display.get_desktop_sizes()[0]
    if sys.platform == "win32":  # on Windows, SDL reports only this size in physical pixels
        scale = ctypes.windll.user32.GetDpiForSystem() / _UNSCALED_DPI
        width, height = round(width / scale), round(height / scale)
    return width, height


def compute_window_sizes(desktop_size: tuple[int, int]) -> tuple[tuple[int, int], tuple[int, int]]:
    """Return the initial and minimum window sizes for `desktop_size`."""
    min_size = (
        min(MIN_CANVAS_SIZE[0], desktop_size[0]),
        min(MIN_CANVAS_SIZE[1], desktop_size[1] - _DECORATION_HEIGHT),
    )
    height = max(min_size[1], round(desktop_size[1] * 0.85))
    width = max(min_size[0], min(round(desktop_size[0] * 0.92), height * 17 // 9))
    return (width, height), min_size


def _get_events(manager: SceneManager) -> list[Event]:
    """Return the queued events.

    If a dropped name is not UTF-8, discard the drop events and show a toast.
    """
    # pygame discards the whole batch when one event cannot be decoded, so drops are read alone.
    try:
        drop_events = pygame.event.get((pygame.DROPFILE, pygame.DROPTEXT))
    except SystemError as error:
        if not isinstance(error.__cause__, UnicodeDecodeError):
            raise
        drop_events = []
        manager.show_toast(_("The dropped item cannot be opened: its name is not UTF-8."))
    return pygame.event.get(pump=False) + drop_events


class Window:
    """A resizable window that passes events to a `SceneManager` and presents its frames."""

    def __init__(self, title: str, icon: str, fullscreen: bool = False) -> None:
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # sizes in points, as on macOS
        os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
        os.environ.setdefault("SDL_IME_SHOW_UI", "1")
        os.environ.setdefault("SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK", "1")
        pygame.display.init()
        pygame.key.set_repeat(400, 35)
        size, min_size = compute_window_sizes(_get_desktop_size())
        self.native = pygame.Window(title, size, resizable=True, allow_high_dpi=True)
        self.native.minimum_size = min_size
        self.native.set_icon(raster.render_straight_alpha_icon(icon, 128, URANIUM))
        self.devices = GamepadDevices()
        self._fullscreen = False
        self._cursor = pygame.SYSTEM_CURSOR_ARROW
        self._geometry: object = None
        self.set_fullscreen(fullscreen)

    def set_fullscreen(self, enabled: bool) -> None:
        """Switch to desktop fullscreen if `enabled`, and to windowed mode otherwise."""
        with suppress(pygame.error):  # on failure, the window keeps its current mode
            if enabled and not self._fullscreen:
                self.native.set_fullscreen(desktop=True)
            elif self._fullscreen and not enabled:
                self.native.set_windowed()
        self._fullscreen = enabled

    def attach_surface(self, manager: SceneManager, force: bool = False) -> None:
        """Set the window's surface on `manager`, if a resize replaced it or `force` is true."""
        surface = self.native.get_surface()
        geometry = (surface.size, self.native.size)
        if force or geometry != self._geometry or surface is not manager.surface:
            self._geometry = geometry
            manager.set_surface(surface, surface.width / self.native.size[0])

    def run_frame(self, manager: SceneManager) -> None:
        """Dispatch pending events, update `manager`, and present a new frame if it drew one."""
        events = _get_events(manager)
        invalidating_types = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED)
        self.attach_surface(manager, any(event.type in invalidating_types for event in events))
        previous_frame_count = manager.frame_count
        for event in events:
            self.devices.handle_event(event)
            manager.handle_event(normalize_key_event(event))
        manager.update()
        if manager.flash_requested and not manager.has_window_focus:
            with suppress(pygame.error):  # unsupported on some desktops
                self.native.flash(pygame.FLASH_UNTIL_FOCUSED)
        manager.flash_requested = False
        manager.render_frame()
        if manager.frame_count != previous_frame_count:
            self.native.flip()
            self._sync_cursor_and_ime(manager)

    def _sync_cursor_and_ime(self, manager: SceneManager) -> None:
        """Update the system cursor and the IME's position for the latest frame."""
        if (cursor := manager.input_dispatcher.cursor) != self._cursor:
            self._cursor = cursor
            # A display with no pointer has no system cursors.
            with suppress(pygame.error):
                pygame.mouse.set_cursor(cursor)
        field = manager.input_dispatcher.find_hotspot(manager.pointer.focused)
        if field and field.editor:
            caret = field.rect.move(field.editor.caret_x * field.scale, 0).clip(field.rect)
            pygame.key.set_text_input_rect(
                Rect([coordinate / manager.pixel_ratio for coordinate in caret])
            )

    def close(self) -> None:
        """Close the gamepads and destroy the window."""
        self.devices.close()
        self.native.destroy()
