"""Tests of the frontend registry, and of a frontend with only the required members."""

from contextlib import closing

from nucleum_game.app.frontends import FRONTENDS
from nucleum_game.frontend.game_frontend import GameFrontend
from nucleum_game.game_registry import GAMES
from nucleum_game.match import Match
from nucleum_game.seats import parse_seats
from nucleum_game.tutorial import course
from tests.support.driver import Driver
from tests.support.replay import create_played_game


def test_every_game_has_frontend():
    assert list(FRONTENDS) == list(GAMES)


def test_chart_of_game_without_setup_starts_at_round_zero(monkeypatch):
    history = FRONTENDS["powergrid"].history
    monkeypatch.setattr(type(history), "get_round_number", lambda _self, _state: 1)
    match = Match.create_with_autosave(create_played_game("powergrid", move_limit=20))
    with closing(match):
        points = history.list_chart_points(match)
    assert [point[:2] for point in points] == [(0, 0), (1, len(match.history))]


def test_game_without_guide_and_course_shows_no_buttons_for_them(monkeypatch, tmp_path, request):
    for name in ("guide", "tutorial_adapter_type"):
        monkeypatch.setattr(type(FRONTENDS["powergrid"]), name, getattr(GameFrontend, name))
    monkeypatch.setattr(course, "_GAMES_DIRECTORY", tmp_path)
    course.load_course.cache_clear()
    request.addfinalizer(course.load_course.cache_clear)
    with closing((driver := Driver()).app) as app:
        app.navigator.show_title()
        driver.click(("guide",))
        assert driver.has_text("Nucleum")
        assert not driver.has_text("Power Grid")
        app.navigator.show_match(
            Match.create_new_game("powergrid", parse_seats("human,human"), {}, 1)
        )
        driver.advance_time(1)
        assert app.scene.extensions == []
        assert ("aid",) not in driver.get_clickable_keys()
        driver.click(("menu",))
        assert ("settings",) in driver.get_clickable_keys()
        assert ("guide",) not in driver.get_clickable_keys()
