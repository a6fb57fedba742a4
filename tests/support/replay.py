from copy import replace
from functools import cache

import pytest

from nucleum_game.app.frontends import FRONTENDS
from nucleum_game.bots import choose_bot_moves
from nucleum_game.game_registry import GAMES
from nucleum_game.replay.match import ReplayMatch
from nucleum_game.seats import parse_seats
from nucleum_game.storage import saves
from nucleum_game.storage.saves import SavedGame
from tests.support.driver import Driver

GAME_CONFIGURATIONS = [
    ("nucleum", "human,human,human,human"),
    ("nucleum", "human,baron,baron"),
    *(
        (name, ",".join(["human"] * game.SEATS[-1]))
        for name, game in GAMES.items()
        if name != "nucleum"
    ),
]


@cache
def _create_cached_game(game, seats, move_limit, level):
    saved_game = SavedGame.create_new_game(game, parse_seats(seats), {}, 3)
    saved_game.apply_pending_draws()
    while not saved_game.game_log.state.is_over and saved_game.move_count < move_limit:
        saved_game.game_log.play_moves(
            choose_bot_moves(
                game, level, saved_game.game_log.state, saved_game.seed, saved_game.move_count
            )
        )
        saved_game.apply_pending_draws()
    return saved_game


def create_played_game(
    game="nucleum", seats="human,human", move_limit=10**6, level="random", names=()
):
    """Return a game played by a `level` bot until it ends or reaches `move_limit` moves."""
    saved_game = _create_cached_game(game, seats, move_limit, level).copy()
    named_seats = [
        replace(seat, name=name) for seat, name in zip(saved_game.seats, names, strict=False)
    ]
    return replace(saved_game, seats=(*named_seats, *saved_game.seats[len(named_seats) :]))


def create_replay_match(saved_game):
    return ReplayMatch(saved_game, FRONTENDS[saved_game.game_log.game.NAME].history)


@pytest.fixture
def driver():
    driver = Driver()
    yield driver
    driver.app.close()


def open_replay(driver, game):
    """Open the replay of `game` from the save list, and return the scene.

    `game` is a path, or a `SavedGame` that is first written to disk.
    """
    path = saves.write_named_save(game, "Friday") if isinstance(game, SavedGame) else game
    driver.app.navigator.show_title()
    driver.click(("load",))
    driver.click(("replay", path))
    driver.advance_time(0)
    return driver.app.scene


def read_save_files(data_directory):
    return {path: path.read_bytes() for path in data_directory.rglob("*.nucleum")}
