"""The entry points that run an `Application`: the window's main loop and screenshots."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import pygame
from pygame import Surface

from nucleum_game import i18n
from nucleum_game.app.application import Application
from nucleum_game.app.crash.exception_handler import handle_crashes
from nucleum_game.context import AppContext
from nucleum_game.match import Match
from nucleum_game.storage.settings import Settings
from nucleum_game.ui.audio_device import AudioDevice
from nucleum_game.ui.signals import defer_signals
from nucleum_game.ui.window import Window

_FRAMES_PER_SECOND = 60


def run_application(
    match: Match | None = None, show_first_scene: Callable[[AppContext], object] | None = None
) -> None:
    """Open the window and run the main loop until the application quits.

    Shows `match` if given, else calls `show_first_scene` if given, else shows the title screen. On
    an unhandled exception, saves the game, writes a report and raises `CrashReportedError`.
    """
    sdl_languages = [locale["language"] for locale in pygame.system.get_pref_locales()]
    system_languages = i18n.get_preferred_languages(sdl_languages)
    with closing(Application(Surface((1, 1)), system_languages=system_languages)) as app:
        app.navigator.match = match  # so that it is closed if the window cannot be opened
        with (
            closing(Window("Nucleum", "app", app.settings.current.fullscreen)) as window,
            defer_signals() as pending_signals,
            handle_crashes(app) as check_threads,
            closing(AudioDevice()) as audio_device,
        ):
            window.attach_surface(app)
            app.sounds.connect_output(audio_device)
            app.enable_fades()
            app.tasks.start_worker()
            if match:
                app.navigator.show_match(match)
            elif show_first_scene:
                show_first_scene(app.context)
            else:
                app.navigator.show_title()
            clock = pygame.Clock()
            while app.navigator.is_running:
                window.set_fullscreen(app.settings.current.fullscreen)
                window.run_frame(app)
                if pending_signals:
                    app.handle_signal(pending_signals.pop())
                check_threads()
                clock.tick(_FRAMES_PER_SECOND)


def save_screenshot(match: Match, size: tuple[int, int], output_path: Path | str) -> None:
    """Render the table of `match` at `size`, without animation, as a PNG at `output_path`.

    No move is applied and no other file is written.
    """
    app = Application(Surface(size, 0, 32), settings_override=Settings())
    app.navigator.show_match(match)
    app.scene.skip_animations()
    app.render_frame()
    app.close_all_scenes()
    with Path(output_path).open("wb") as file:
        pygame.image.save(app.surface, file, "png")
