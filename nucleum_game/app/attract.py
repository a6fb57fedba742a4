"""Attract mode: a bot-only demo game that runs until the next input event."""

import msgspec
from pygame import FRect

from nucleum_game.app.navigator import AppNavigator
from nucleum_game.context import AppContext
from nucleum_game.game_registry import DEFAULT_GAME
from nucleum_game.i18n import _
from nucleum_game.match import Match
from nucleum_game.scenes.title import TitleScene
from nucleum_game.seats import COLOURS, Seat
from nucleum_game.storage.saves import SavedGame, generate_seed
from nucleum_game.storage.settings_store import SettingsStore
from nucleum_game.ui.background_tasks import BackgroundTaskQueue
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.scene import Scene
from nucleum_game.ui.scene_manager import SceneManager
from nucleum_game.ui.text import Content, Icon, Span
from nucleum_game.ui.theme import (
    BLACK,
    BOLD,
    BRASS,
    ELECTRIC,
    INK,
    TABLE_CANVAS_SIZE,
    replace_alpha,
)

IDLE_TIMEOUT = 40.0
"""Seconds without input on the title screen before attract mode starts."""

_BOT_NAMES = ("Clara", "Emil", "Hedwig", "Otto")
_VOLUME_FACTOR = 0.7
_SKIPPED_MOVE_COUNT = 320
"""The number of moves played before the table is shown, so that the map is not empty."""
_RESULTS_SECONDS = 16.0
"""Seconds for which the results are shown."""


def is_attract_mode_due(context: AppContext) -> bool:
    """Return whether the title screen has been idle for `IDLE_TIMEOUT` seconds.

    Returns False if the window is unfocused, a dialog is open or `reduced_motion` is set.
    """
    scenes = context.scenes
    return (
        isinstance(scenes.scene, TitleScene)
        and scenes.scene.idle_seconds >= IDLE_TIMEOUT
        and scenes.has_window_focus
        and not (scenes.dialogs or context.settings.current.reduced_motion)
    )


class _DemoApplication(SceneManager):
    """A scene stack with its own navigator and a copy of the settings that is never stored."""

    def __init__(self, parent: AppContext) -> None:
        super().__init__(parent.scenes.surface, parent.scenes.clock)
        settings = msgspec.structs.replace(
            parent.settings.current, animation_speed=1.25, follow_active_board=True
        )
        self.interface_scale = settings.interface_scale
        self.sounds.set_volumes(settings.effects_volume * _VOLUME_FACTOR, settings.music_volume)
        store = SettingsStore(settings, False, self.request_redraw, self.show_toast)
        self.navigator = AppNavigator(self, store, BackgroundTaskQueue(), parent.open_directory)


class AttractScene(Scene):
    """A demo game on a separate scene stack, isolated from settings, saves and input."""

    is_opaque = True
    reference_size = TABLE_CANVAS_SIZE

    def __init__(self, context: AppContext) -> None:
        self._scenes = scenes = context.scenes
        self.demo_app = _DemoApplication(context)
        seats = [
            Seat(name, colour, "easy") for name, colour in zip(_BOT_NAMES, COLOURS, strict=False)
        ]
        self.match = self.demo_app.navigator.match = Match(
            SavedGame.create_new_game(DEFAULT_GAME, seats, {}, generate_seed())
        )
        self._title_scene = scenes.scene
        self._initial_input_time = scenes.last_input_time
        self._seconds_since_game_over = 0.0

    def update(self, dt: float) -> bool:
        """Advance the demo game, and return whether a redraw is needed.

        Pops this scene after input, a loss of window focus or `_RESULTS_SECONDS` of results. This
        runs after event dispatch, so the click that ends the demo cannot activate a title screen
        button.
        """
        scenes, demo_app = self._scenes, self.demo_app
        if len(demo_app.scenes) > 1:
            self._seconds_since_game_over += dt
        if (
            scenes.last_input_time != self._initial_input_time
            or not scenes.has_window_focus
            or self._seconds_since_game_over > _RESULTS_SECONDS
        ):
            scenes.pop_scene()
            return True
        if demo_app.scenes:
            return demo_app.update()
        self.match.update(bots_may_move=True)
        if len(self.match.history) >= _SKIPPED_MOVE_COUNT:
            self._show_table()
        return bool(demo_app.scenes)

    def _show_table(self) -> None:
        scenes, demo_app = self._scenes, self.demo_app
        self.match.drain_updates()
        scenes.fade.start_fade(scenes.surface, 1)
        demo_app.navigator.show_match(self.match)
        demo_app.sounds.play_music(scenes.sounds.current_track)
        if scenes.sounds.output:
            demo_app.sounds.connect_output(scenes.sounds.output)

    def is_busy(self) -> bool:
        """Return True, as the bots never wait for input."""
        return True

    def draw(self, canvas: Canvas) -> None:
        """Draw the table (or the title until it is ready) with input blocked, and a banner."""
        if self.demo_app.scenes:
            self.demo_app.set_surface(self._scenes.surface, self._scenes.pixel_ratio)
            self.demo_app.draw_scenes(canvas)
        else:
            self._title_scene.draw(canvas)
        canvas.begin_modal(dim_fraction=0)
        banner_text: Content = [
            Icon("play", ELECTRIC),
            Span(" " + _("Demonstration"), ELECTRIC),
            "   " + _("Press any key to play"),
        ]
        banner_rect = FRect(0, 0, canvas.measure_text(banner_text, 15, BOLD).x + 44, 34)
        banner_rect.midbottom = (canvas.rect.centerx, canvas.rect.bottom - 8)
        canvas.draw_rect(banner_rect.inflate(8, 8), replace_alpha(BLACK, 110), radius=21)
        canvas.draw_rect(banner_rect, INK, BRASS, radius=17)
        canvas.draw_text(banner_text, banner_rect.center, 15, font=BOLD, anchor="center")

    def close(self) -> None:
        """Close the demo app, which stops its bots."""
        self.demo_app.navigator.close_scenes_and_match()
