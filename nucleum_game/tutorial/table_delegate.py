"""The table delegate of a lesson."""

from collections.abc import Sequence

from nucleum_game.context import AppContext
from nucleum_game.frontend.game_frontend import GameFrontend
from nucleum_game.table.delegate import ScoreRow, TableDelegate
from nucleum_game.table.extension import TableExtension
from nucleum_game.table.view_model import TableViewModel
from nucleum_game.tutorial.lesson_controller import LessonController
from nucleum_game.tutorial.match import LessonMatch
from nucleum_game.tutorial.scenes import LessonMenu, LessonScoresScene


class LessonTableDelegate(TableDelegate):
    """The delegate of a lesson: its controller, its menu and a plain score table."""

    def __init__(self, context: AppContext, frontend: GameFrontend, match: LessonMatch) -> None:
        self.guide = frontend.guide
        self._context = context
        self._frontend = frontend
        self._match = match

    def create_extensions(self, view: TableViewModel) -> Sequence[TableExtension]:
        return [LessonController(view, self._match, self._frontend.tutorial_adapter_type(view))]

    def open_menu(self) -> None:
        self._context.scenes.push_scene(LessonMenu(self._context, self._frontend, self._match))

    def show_results(self, rows: Sequence[ScoreRow]) -> None:
        self._context.scenes.push_scene(LessonScoresScene(self._context, self._match, rows))
