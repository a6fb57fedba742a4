"""Tests of attract mode with the real table scene."""

from contextlib import closing

from nucleum_game.app import attract
from nucleum_game.games.nucleum.scene import NucleumScene
from tests.support.driver import Driver


def test_attract_mode_plays_bots_and_writes_no_files(data_directory):
    driver = Driver()
    with closing(driver.app) as app:
        app.navigator.show_title()
        driver.advance_time(attract.IDLE_TIMEOUT)
        match = app.scene.match
        while not app.scene.demo_app.scenes:
            driver.advance_time(0.01)
        first_round = match.state.round
        assert first_round > 3
        while match.state.round == first_round:
            driver.advance_time(1)
        assert isinstance(app.scene.demo_app.scene, NucleumScene)
        assert driver.has_text("Demonstration")
        assert driver.get_clickable_keys() == []
        assert (app.navigator.match, app.sounds.current_track) == (None, "title")
        driver.press_keys("escape")
        driver.advance_time(0.01)
        assert ("continue",) not in driver.get_clickable_keys()
    assert [path for path in data_directory.rglob("*") if path.is_file()] == []
