"""The application object: the scene stack and the services of `AppContext`."""

import signal
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import pygame
from pygame import Event, Surface

from nucleum_game import i18n
from nucleum_game.app import attract
from nucleum_game.app.input_recorder import InputRecorder
from nucleum_game.app.navigator import AppNavigator
from nucleum_game.scenes.shortcuts import ShortcutsScene
from nucleum_game.storage.settings import Settings, load_settings
from nucleum_game.storage.settings_store import SettingsStore
from nucleum_game.ui import bindings, file_manager, keys
from nucleum_game.ui.background_tasks import BackgroundTaskQueue
from nucleum_game.ui.scene_manager import SceneManager


class Application(SceneManager):
    """The root scene manager. It applies the settings, records input and needs no window."""

    def __init__(
        self,
        surface: Surface,
        clock: Callable[[], float] = time.perf_counter,
        settings_override: Settings | None = None,
        system_languages: Sequence[str] = (),
    ) -> None:
        """Initialize the application.

        If `settings_override` is given, the settings file is not used and the language is not
        changed. `system_languages` lists the system's language codes in order of preference.
        """
        super().__init__(surface, clock)
        self._fades_enabled = False
        self._system_languages = system_languages
        error_message = None
        if settings_override is None:
            self._apply_language()  # a corrupt settings file is reported in the system language
            initial_settings, error_message = load_settings()
        else:
            initial_settings = settings_override
        self.settings = SettingsStore(
            initial_settings, settings_override is None, self._apply_settings, self.show_toast
        )
        self.tasks = BackgroundTaskQueue()
        self.navigator = AppNavigator(self, self.settings, self.tasks, self.open_directory)
        self.context = self.navigator.context
        self.input_recorder = InputRecorder(self.navigator)
        self._apply_settings()
        if error_message:
            self.show_toast(error_message)

    def _apply_language(self, *preferred_languages: str) -> None:
        language = i18n.select_language((*preferred_languages, *self._system_languages))
        if language != i18n.get_language():
            i18n.set_language(language)
            self.refresh_translations()

    def _apply_settings(self) -> None:
        settings = self.settings.current
        if self.settings.is_persistent:
            self._apply_language(settings.language)
        self.fade.enabled = self._fades_enabled and not settings.reduced_motion
        self.interface_scale = settings.interface_scale
        self.sounds.set_volumes(settings.effects_volume, settings.music_volume)
        self.request_redraw()

    def enable_fades(self) -> None:
        """Enable fade transitions between scenes. They are off by default, for screenshots."""
        self._fades_enabled = True
        self._apply_settings()

    def open_directory(self, directory: Path) -> bool:
        """Open `directory` in the system's file manager. Return whether that succeeded."""
        return file_manager.open_directory(directory)

    def update(self) -> bool:
        """Deliver background results, record the frame and update the scenes.

        Start attract mode if it is due. Return whether a redraw is needed.
        """
        if has_delivered := self.tasks.deliver_results():
            self.request_redraw()
        self.input_recorder.record_frame()
        changed = super().update()
        if attract.is_attract_mode_due(self.context):
            self.push_scene(attract.AttractScene(self.context))
        return changed or has_delivered

    def set_surface(self, surface: Surface, pixel_ratio: float = 1) -> None:
        """Switch to `surface` and record the resize."""
        super().set_surface(surface, pixel_ratio)
        self.input_recorder.record_resize()

    def handle_signal(self, number: int) -> None:
        """Quit on signal `number`, confirming if moves are unsaved.

        SIGINT exits by raising `KeyboardInterrupt`.
        """
        if number == signal.SIGINT:
            self.navigator.confirm_leave(lambda: signal.default_int_handler(number, None))
        else:
            self.navigator.quit_application()

    def handle_global_shortcut(self, chord: str) -> bool:
        """Toggle the shortcuts page if `chord` is its key. Return whether it was handled."""
        if chord not in bindings.SHORTCUTS.keys:
            return False
        if isinstance(self.scene, ShortcutsScene):
            self.pop_scene()
        else:
            self.push_scene(ShortcutsScene(self.context))
        return True

    def handle_event(self, event: Event) -> None:
        """Record `event`, handle quit events and the fullscreen key, then dispatch it."""
        self.input_recorder.record_event(event)
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.navigator.quit_application()
        elif (
            event.type == pygame.KEYDOWN
            and keys.format_chord(event) in bindings.FULL_SCREEN.keys
            and not self.is_key_held(event.key)
        ):
            self.settings.apply_changes(fullscreen=not self.settings.current.fullscreen)
        super().handle_event(event)

    def close(self) -> None:
        """Close all scenes and the open match, which flushes its autosave."""
        self.navigator.close_scenes_and_match()
