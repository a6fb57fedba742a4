"""The application services that every scene receives. This module imports no scene."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from nucleum_game.match import Match
from nucleum_game.storage.saves import SavedGame
from nucleum_game.storage.settings_store import SettingsStore
from nucleum_game.ui.background_tasks import BackgroundTaskQueue
from nucleum_game.ui.scene_manager import SceneManager
lazy from nucleum_game.match.lan.match import LanMatch
lazy from nucleum_game.match.lan.session import Session


class Navigator(Protocol):
    """The interface for screen transitions. The navigator owns and closes the open match."""

    opened_save_path: Path | None
    """The save that was last opened from the title or the save list, for crash reports."""

    @property
    def match(self) -> Match | None:
        """The open match, or None. Replays are excluded."""

    def show_title(self) -> None:
        """Close any open match and show the title screen."""

    def show_match(self, match: Match) -> None:
        """Show the table of the local `match`, closing any other open match."""

    def show_lan_match(self, match: LanMatch) -> None:
        """Show the table of the LAN `match`, closing any other open match."""

    def start_match(self, create_match: Callable[[], Match]) -> None:
        """Confirm leaving the open match, then show the match that `create_match` returns."""

    def start_lesson(self, game_name: str, lesson_name: str) -> None:
        """Show the table of a lesson, closing any open match."""

    def open_lesson_list(self, game_name: str = "") -> None:
        """Push the lesson list, selecting the tab of `game_name` (default: the first tab)."""

    def open_save_list(self) -> None:
        """Push the list of saved games."""

    def open_lobby(self, session: Session) -> None:
        """Show the lobby of `session` over the title screen, closing any open match."""

    def open_replay(self, saved: SavedGame, index: int = 0, *, with_review: bool = False) -> None:
        """Push a replay of `saved` at the move `index`, and its review if `with_review`."""

    def confirm_leave(self, action: Callable[[], object]) -> None:
        """Call `action`, which closes the match, after confirmation if moves are unsaved."""

    def quit_application(self) -> None:
        """Stop the main loop after this frame, after confirmation if moves are unsaved."""


@dataclass(frozen=True, slots=True)
class AppContext:
    """The services of one application instance."""

    scenes: SceneManager
    settings: SettingsStore
    tasks: BackgroundTaskQueue
    navigator: Navigator
    open_directory: Callable[[Path], bool]
    """Opens a directory in the system's file manager, and returns whether that succeeded."""
