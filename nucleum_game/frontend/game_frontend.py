"""The interface between the shared scenes and a game's user interface."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from nucleum_game.context import AppContext
from nucleum_game.frontend.setup import GameSetup
from nucleum_game.match import Match
from nucleum_game.seats import Seat
from nucleum_game.storage.settings import Settings
from nucleum_game.ui.hotspots import Action
from nucleum_game.ui.scene import Scene
lazy from nucleum_game.frontend.history import GameHistory
lazy from nucleum_game.frontend.tutorial import TutorialAdapter
lazy from nucleum_game.guide import GuideProvider
lazy from nucleum_game.table.delegate import TableDelegate
lazy from nucleum_game.table.log_formatter import LogFormatter
lazy from nucleum_game.table.scene import TableScene

type Frontends = Mapping[str, GameFrontend]
"""Every game's frontend, by game name."""


class MenuAction(NamedTuple):
    """A button with the hotspot key `(name,)`. `label` and `description` are translated."""

    name: str
    label: str
    action: Action
    description: str = ""


class GameFrontend(ABC):
    """A game's user interface. Only the abstract members are required.

    The title screen imports every frontend, so a subclass imports its table with `lazy`.
    """

    @property
    @abstractmethod
    def setup(self) -> GameSetup:
        """The game's options and texts for the setup screen and the lobby."""

    @property
    @abstractmethod
    def history(self) -> GameHistory:
        """The game's adapter for replays, charts and thumbnails."""

    @abstractmethod
    def create_table(
        self, context: AppContext, match: Match, delegate: TableDelegate
    ) -> TableScene:
        """Return a new table scene for `match`."""

    @property
    @abstractmethod
    def log_formatter_type(self) -> type[LogFormatter[Any]]:
        """The class that formats the game's log."""

    @property
    def guide(self) -> GuideProvider | None:
        """The game's rules guide, or None if it has none."""
        return None

    @property
    def tutorial_adapter_type(self) -> type[TutorialAdapter[Any]]:
        """The game's tutorial adapter, which is required if it has a `tutorial/course.toml`."""
        raise NotImplementedError(f"{type(self).__name__} has no tutorial_adapter_type")

    def list_title_actions(self, context: AppContext) -> Sequence[MenuAction]:
        """Return the game-specific buttons of the title screen."""
        return ()

    def list_results_actions(self, context: AppContext, match: Match) -> Sequence[MenuAction]:
        """Return the game-specific buttons of the results screen of `match`."""
        return ()

    def create_rematch_scene(self, context: AppContext, seats: Sequence[Seat]) -> Scene | None:
        """Return the scene that sets up a rematch of `seats`, or None for the shared one."""
        return None

    def has_progress(self, settings: Settings) -> bool:
        """Return whether the game-specific fields of `settings` record any previous play."""
        return False

    def on_match_opened(self, context: AppContext, match: Match) -> None:
        """Handle the opening of `match`, before its table is created."""
        return

    def on_game_over(self, context: AppContext, match: Match) -> None:
        """Handle the end of `match`. Called whenever a regular game's results are shown."""
        return

    def on_match_closed(self, context: AppContext, match: Match) -> None:
        """Handle the closing of `match`, whether or not the game is over."""
        return
