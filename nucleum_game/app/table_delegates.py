"""The table delegates of regular games, local and on a LAN."""

from collections.abc import Sequence
from functools import partial

from nucleum_game.app.frontends import FRONTENDS
from nucleum_game.context import AppContext
from nucleum_game.frontend.game_frontend import MenuAction
from nucleum_game.i18n import _
from nucleum_game.match import Match
from nucleum_game.scenes.menu import MenuScene
from nucleum_game.scenes.results import ResultsScene
from nucleum_game.scenes.setup import SetupScene
from nucleum_game.table.delegate import ScoreRow, TableDelegate
from nucleum_game.table.extension import TableExtension
from nucleum_game.table.view_model import TableViewModel
from nucleum_game.tutorial.course import load_course
from nucleum_game.tutorial.tips import TipController
lazy from nucleum_game.match.lan.match import LanMatch
lazy from nucleum_game.scenes.lan.rematch import show_rematch_dialog
lazy from nucleum_game.scenes.lan.table_overlay import LanTableExtension


class LocalTableDelegate(TableDelegate):
    """The delegate of a local game: tips, the full menu, and results with a rematch."""

    def __init__(self, context: AppContext, match: Match) -> None:
        self._context = context
        self._match = match
        self._frontend = FRONTENDS[match.game.NAME]
        self.guide = self._frontend.guide

    def create_extensions(self, view: TableViewModel) -> Sequence[TableExtension]:
        # Without persistence, the same tips would appear in every run.
        if self._context.settings.is_persistent and (course := load_course(self._match.game.NAME)):
            return [TipController(view, course, self._frontend.tutorial_adapter_type(view))]
        return []

    def open_menu(self) -> None:
        self._context.scenes.push_scene(MenuScene(self._context, self._frontend, self._match))

    def show_results(self, rows: Sequence[ScoreRow]) -> None:
        context, match = self._context, self._match

        def open_replay(index: int = 0, with_review: bool = False) -> None:
            context.navigator.open_replay(match.to_saved_game(), index, with_review=with_review)

        self._frontend.on_game_over(context, match)
        open_review = partial(open_replay, with_review=True)
        context.scenes.push_scene(
            ResultsScene(
                context,
                self._frontend,
                match,
                rows,
                open_replay,
                open_review,
                self._list_results_actions,
            )
        )

    def _list_results_actions(self) -> Sequence[MenuAction]:
        navigator = self._context.navigator
        return (
            *self._frontend.list_results_actions(self._context, self._match),
            MenuAction("title", _("Title"), partial(navigator.confirm_leave, navigator.show_title)),
            MenuAction("again", _("Play again"), self._start_rematch),
        )

    def _start_rematch(self) -> None:
        context, match = self._context, self._match
        context.scenes.push_scene(
            self._frontend.create_rematch_scene(context, match.seats)
            or SetupScene(context, FRONTENDS, match.seats, match.game.NAME)
        )


class LanTableDelegate(LocalTableDelegate):
    """The delegate of a LAN game, which adds the LAN overlay and a LAN rematch."""

    _match: LanMatch

    def create_extensions(self, view: TableViewModel) -> Sequence[TableExtension]:
        overlay = LanTableExtension(self._context, self._match, view.element_rects)
        return [*super().create_extensions(view), overlay]

    def _start_rematch(self) -> None:
        show_rematch_dialog(self._context, FRONTENDS)
