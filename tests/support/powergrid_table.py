import pytest

from nucleum_game.match import Match
from nucleum_game.storage import saves
from nucleum_game.storage.saves import Autosaver, SavedGame
from rules import GameLog, powergrid
from tests.support.nucleum_table import create_seats

NAMES = ("Ada", "Jonas", "Mira", "Błażej", "Konstantin", "Zoë")


@pytest.fixture
def open_powergrid_table(open_table):
    """A factory that opens a Power Grid table on a state, or on a new game for a player count."""

    def open_powergrid_table(
        state_or_count, size=(1280, 650), kinds=(), seed=1, names=NAMES, **options
    ):
        if isinstance(state_or_count, int):
            return open_table(
                Match.create_new_game(
                    "powergrid", create_seats(state_or_count, names, kinds), options, seed
                ),
                size,
            )
        player_count = len(state_or_count.players)
        game_log = GameLog(powergrid, {"players": player_count}, base=state_or_count.to_data())
        saved_game = SavedGame("0" * 16, create_seats(player_count, names, kinds), seed, game_log)
        return open_table(
            Match(saved_game, autosaver=Autosaver(saves.choose_autosave_path(saved_game))), size
        )

    return open_powergrid_table
