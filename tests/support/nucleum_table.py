import pytest

from nucleum_game.match import Match
from nucleum_game.seats import COLOURS, Seat
from nucleum_game.storage import saves
from nucleum_game.storage.saves import Autosaver, SavedGame
from rules import GameLog, nucleum
from tests.support.driver import Driver

NAMES = ("Ada", "Jonas", "Mira", "Błażej")


def create_seats(seat_count, names=NAMES, kinds=()):
    kinds = [*kinds, *["human"] * seat_count]
    return tuple(Seat(*seat) for seat in zip(names[:seat_count], COLOURS, kinds, strict=False))


@pytest.fixture
def open_table():
    """A factory that closes the previous driver and opens any game's table on a match."""
    drivers = []

    def open_table(match, size=(1280, 650), pixel_ratio=1, warn_before_draw=False):
        if drivers:
            drivers.pop().app.close()
        driver = Driver(size, pixel_ratio)
        drivers.append(driver)
        driver.app.settings.apply_changes(warn_before_draw=warn_before_draw, tips=False)
        driver.app.navigator.show_match(match)
        driver.match, driver.view = match, driver.app.scene.view
        driver.advance_time(0)
        driver.app.scene.skip_animations()
        return driver

    yield open_table
    for driver in drivers:
        driver.app.close()


@pytest.fixture
def open_nucleum_table(open_table):
    """A factory that opens a Nucleum table on a state, or on a new game for a player count."""

    def open_nucleum_table(
        state_or_count,
        size=(1280, 650),
        pixel_ratio=1,
        names=NAMES,
        kinds=(),
        seed=1,
        warn_before_draw=False,
    ):
        if isinstance(state_or_count, int):
            match = Match.create_new_game(
                "nucleum", create_seats(state_or_count, names, kinds), {}, seed
            )
        else:
            player_count, baron_count = len(state_or_count.players), state_or_count.solo.barons
            options = {"players": player_count - baron_count, "barons": baron_count}
            game_log = GameLog(nucleum, options, base=state_or_count.to_data())
            saved_game = SavedGame(
                "0" * 16, create_seats(player_count, names, kinds), seed, game_log
            )
            match = Match(saved_game, autosaver=Autosaver(saves.choose_autosave_path(saved_game)))
        return open_table(match, size, pixel_ratio, warn_before_draw)

    return open_nucleum_table
