"""The implementation of `Navigator`."""

from collections.abc import Callable
from pathlib import Path
from weakref import ref

from nucleum_game.app.frontends import FRONTENDS
from nucleum_game.context import AppContext, Navigator
from nucleum_game.i18n import N_, _
from nucleum_game.match import Match
from nucleum_game.scenes.load import LoadScene
from nucleum_game.scenes.title import TitleScene
from nucleum_game.storage.files import get_data_directory
from nucleum_game.storage.saves import SavedGame
from nucleum_game.storage.settings_store import SettingsStore
from nucleum_game.ui.background_tasks import BackgroundTaskQueue
from nucleum_game.ui.dialog import Dialog, DialogButton
from nucleum_game.ui.scene_manager import SceneManager
lazy from nucleum_game.app.table_delegates import LanTableDelegate, LocalTableDelegate
lazy from nucleum_game.match.lan.match import LanMatch
lazy from nucleum_game.match.lan.session import Session
lazy from nucleum_game.replay.scene import ReplayScene
lazy from nucleum_game.scenes.lan import lobby
lazy from nucleum_game.table.delegate import TableDelegate
lazy from nucleum_game.tutorial.course import load_course
lazy from nucleum_game.tutorial.match import LessonMatch
lazy from nucleum_game.tutorial.scenes import LessonListScene
lazy from nucleum_game.tutorial.table_delegate import LessonTableDelegate


class AppNavigator(Navigator):
    """The application's `Navigator`. It creates `context`, which references it."""

    match: Match | None = None

    def __init__(
        self,
        scenes: SceneManager,
        settings: SettingsStore,
        tasks: BackgroundTaskQueue,
        open_directory: Callable[[Path], bool],
    ) -> None:
        self.context = AppContext(scenes, settings, tasks, self, open_directory)
        self.is_running = True
        self.opened_save_path = None
        self.lesson_id = ""
        """The ID of the open lesson, for crash reports."""
        self._scenes = scenes
        self._leave_warning = ""
        self._replay_reference: ref[ReplayScene] | None = None
        self._unsaved_dialog: Dialog | None = None

    def show_title(self) -> None:
        self.close_scenes_and_match()
        self._scenes.sounds.play_music("title")
        self._scenes.push_scene(TitleScene(self.context, FRONTENDS))

    def show_match(self, match: Match) -> None:
        self._show_table(match, LocalTableDelegate(self.context, match))

    def show_lan_match(self, match: LanMatch) -> None:
        self._show_table(match, LanTableDelegate(self.context, match))
        self._leave_warning = N_("You will leave the LAN table.")

    def start_match(self, create_match: Callable[[], Match]) -> None:
        self.confirm_leave(lambda: self.show_match(create_match()))

    def start_lesson(self, game_name: str, lesson_name: str) -> None:
        if not (course := load_course(game_name)):
            raise LookupError(f"game {game_name!r} has no course")
        frontend = FRONTENDS[game_name]
        learner_name = self.context.settings.current.name
        match = LessonMatch(course, frontend.tutorial_adapter_type, lesson_name, learner_name)
        self._show_table(match, LessonTableDelegate(self.context, frontend, match))
        self.lesson_id = course.get_item_id(lesson_name)

    def _show_table(self, match: Match, delegate: TableDelegate) -> None:
        if match is not self.match:
            self.close_scenes_and_match()
        self._scenes.close_all_scenes()
        self.match = match
        frontend = FRONTENDS[match.game.NAME]
        frontend.on_match_opened(self.context, match)
        self._scenes.sounds.play_music("table")
        self._scenes.sounds.play_effect("page")
        self._scenes.push_scene(frontend.create_table(self.context, match, delegate))

    def open_lesson_list(self, game_name: str = "") -> None:
        self._scenes.push_scene(LessonListScene(self.context, game_name))

    def open_save_list(self) -> None:
        self._scenes.push_scene(LoadScene(self.context, FRONTENDS))

    def open_lobby(self, session: Session) -> None:
        lobby.open_lobby(self.context, FRONTENDS, session)

    def open_replay(self, saved: SavedGame, index: int = 0, *, with_review: bool = False) -> None:
        frontend = FRONTENDS[saved.game_log.game.NAME]
        replay = ReplayScene(self.context, frontend, saved, index, self._leave_warning)
        self._replay_reference = ref(replay)
        self._scenes.push_scene(replay)
        if with_review:
            replay.open_review()

    def get_active_replay(self) -> ReplayScene | None:
        """Return the top scene if it is a replay, or else None.

        This avoids `isinstance`, which would require importing the table modules.
        """
        replay = self._replay_reference() if self._replay_reference else None
        return replay if replay is self._scenes.scene else None

    def confirm_leave(self, action: Callable[[], object]) -> None:
        """Save the open match and call `action`; if saving fails, show a confirmation dialog.

        A call while that dialog is open replaces it without confirming it.
        """
        if self._unsaved_dialog and self._unsaved_dialog in self._scenes.dialogs:
            self._scenes.dismiss_dialog(self._unsaved_dialog)
        if not self.match or self.match.ensure_game_saved():
            action()
            return
        text = _(
            "The last moves could not be written to the disk. Make room on it, or allow writing "
            "in {folder}, and try again."
        ).format(folder=get_data_directory())
        buttons = (
            DialogButton(_("Leave without them"), action),
            DialogButton(_("Cancel")),
            DialogButton(_("Try again"), lambda: self.confirm_leave(action), "primary"),
        )
        self._unsaved_dialog = Dialog(_("The game was not saved"), text, buttons)
        self._scenes.show_dialog(self._unsaved_dialog, urgent=True)

    def quit_application(self) -> None:
        self.confirm_leave(lambda: setattr(self, "is_running", False))

    def close_scenes_and_match(self) -> None:
        """Close all scenes and the open match, which flushes its autosave."""
        match, self.match = self.match, None
        self.lesson_id = self._leave_warning = ""
        try:
            self._scenes.close_all_scenes()
        finally:
            if match:
                match.close()
                FRONTENDS[match.game.NAME].on_match_closed(self.context, match)
