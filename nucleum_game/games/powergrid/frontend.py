"""Power Grid's implementation of the `GameFrontend` interface."""

from nucleum_game.context import AppContext
from nucleum_game.frontend.game_frontend import GameFrontend
from nucleum_game.frontend.setup import GameSetup
from nucleum_game.games.powergrid import setup
from nucleum_game.match import Match
lazy from nucleum_game.games.powergrid import guide
lazy from nucleum_game.games.powergrid.history import PowerGridHistory
lazy from nucleum_game.games.powergrid.scene import PowerGridScene
lazy from nucleum_game.games.powergrid.text.log_formatter import PowerGridLogFormatter
lazy from nucleum_game.games.powergrid.tutorial.adapter import PowerGridTutorial
lazy from nucleum_game.guide import GuideProvider
lazy from nucleum_game.table.delegate import TableDelegate


class PowerGridFrontend(GameFrontend):
    @property
    def setup(self) -> GameSetup:
        return setup

    @property
    def history(self) -> PowerGridHistory:
        return PowerGridHistory()

    def create_table(
        self, context: AppContext, match: Match, delegate: TableDelegate
    ) -> PowerGridScene:
        return PowerGridScene(context, match, delegate)

    @property
    def log_formatter_type(self) -> type[PowerGridLogFormatter]:
        return PowerGridLogFormatter

    @property
    def guide(self) -> GuideProvider:
        return guide

    @property
    def tutorial_adapter_type(self) -> type[PowerGridTutorial]:
        return PowerGridTutorial
