"""Nucleum's implementation of the `GameFrontend` interface."""

from collections.abc import Sequence
from functools import partial

from nucleum_game.context import AppContext
from nucleum_game.frontend.game_frontend import GameFrontend, MenuAction
from nucleum_game.frontend.setup import GameSetup
from nucleum_game.games.nucleum import setup
from nucleum_game.games.nucleum.solo import daily_attempts, high_scores
from nucleum_game.games.nucleum.solo.high_scores_scene import HighScoresScene
from nucleum_game.games.nucleum.solo.setup_scene import SoloSetupScene, start_daily_game
from nucleum_game.i18n import _
from nucleum_game.match import Match
from nucleum_game.seats import Seat
from nucleum_game.storage.settings import Settings
lazy from nucleum_game.games.nucleum import guide
lazy from nucleum_game.games.nucleum.history import NucleumHistory
lazy from nucleum_game.games.nucleum.scene import NucleumScene
lazy from nucleum_game.games.nucleum.text.log_formatter import NucleumLogFormatter
lazy from nucleum_game.games.nucleum.tutorial.adapter import NucleumTutorial
lazy from nucleum_game.guide import GuideProvider
lazy from nucleum_game.table.delegate import TableDelegate


class NucleumFrontend(GameFrontend):
    @property
    def setup(self) -> GameSetup:
        return setup

    @property
    def history(self) -> NucleumHistory:
        return NucleumHistory()

    def create_table(
        self, context: AppContext, match: Match, delegate: TableDelegate
    ) -> NucleumScene:
        return NucleumScene(context, match, delegate)

    @property
    def log_formatter_type(self) -> type[NucleumLogFormatter]:
        return NucleumLogFormatter

    @property
    def guide(self) -> GuideProvider:
        return guide

    @property
    def tutorial_adapter_type(self) -> type[NucleumTutorial]:
        return NucleumTutorial

    def list_title_actions(self, context: AppContext) -> Sequence[MenuAction]:
        return (
            MenuAction(
                "solo",
                _("Solo"),
                lambda: context.scenes.push_scene(SoloSetupScene(context)),
                _("Play against Baron von Automat."),
            ),
            MenuAction(
                "daily",
                _("Daily game"),
                partial(start_daily_game, context),
                _("Against the Baron, with the same setup and decks for everyone who plays today."),
            ),
            MenuAction(
                "records",
                _("Records"),
                lambda: context.scenes.push_scene(HighScoresScene(context)),
                _("Your solo results."),
            ),
        )

    def list_results_actions(self, context: AppContext, match: Match) -> Sequence[MenuAction]:
        if not (result := high_scores.extract_result(match)):
            return ()

        def open_high_scores() -> None:
            context.scenes.push_scene(HighScoresScene(context, result.category))

        return (MenuAction("records", _("High scores"), open_high_scores),)

    def create_rematch_scene(
        self, context: AppContext, seats: Sequence[Seat]
    ) -> SoloSetupScene | None:
        return SoloSetupScene(context) if seats[-1].is_solo_opponent else None

    def has_progress(self, settings: Settings) -> bool:
        return settings.finished_a_game

    def on_match_opened(self, context: AppContext, match: Match) -> None:
        _register_daily_attempt(context, match)

    def on_game_over(self, context: AppContext, match: Match) -> None:
        if any(seat.is_human for seat in match.seats):
            context.settings.apply_changes(finished_a_game=True)
        _record_solo_result(context, match)

    def on_match_closed(self, context: AppContext, match: Match) -> None:
        _register_daily_attempt(context, match)
        # The player may have left during the Baron's last turn, before the results scene.
        _record_solo_result(context, match)


def _register_daily_attempt(context: AppContext, match: Match) -> None:
    if context.settings.is_persistent:
        for message in daily_attempts.record_daily_attempt(match):
            context.scenes.show_toast(message)


def _record_solo_result(context: AppContext, match: Match) -> None:
    if context.settings.is_persistent and (result := high_scores.extract_result(match)):
        for message in high_scores.record_result(result):
            context.scenes.show_toast(message)
