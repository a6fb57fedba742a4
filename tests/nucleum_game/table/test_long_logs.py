"""Tests that incrementally updated logs equal logs computed from the start."""

from random import Random

import pytest

from nucleum_game.games.nucleum.text.log_formatter import NucleumLogFormatter
from nucleum_game.games.powergrid.text.log_formatter import PowerGridLogFormatter
from nucleum_game.match import Match
from nucleum_game.seats import parse_seats
from nucleum_game.storage.saves import SavedGame
from nucleum_game.storage.saves.saved_game import EncodedLogCache
from nucleum_game.table.log_panel import LogPanel
from nucleum_game.ui.text import convert_to_plain_text, create_runs
from nucleum_game.ui.theme import BODY, PAPER
from tests.support.driver import Driver
from tools.benchmarks.scaling import create_long_game
from tools.fuzz.samples import GAME_SETUPS
from tools.random_games import play_random_moves


def iter_advances_and_rewinds(configuration):
    """Yield the same `SavedGame` for `configuration` after each of 12 alternating advances and
    truncations, some beyond the undo limit.
    """
    saved_game, rng = (
        SavedGame.create_new_game(configuration[0], parse_seats(configuration[1]), {}, 1),
        Random(1),
    )
    for _ in range(12):
        play_random_moves(saved_game, rng, 50)
        yield saved_game
        saved_game.game_log.truncate_moves(max(0, saved_game.move_count - rng.choice((1, 3, 40))))
        yield saved_game


def get_plain_lines(formatter):
    return [
        convert_to_plain_text(create_runs(text, PAPER, BODY))
        for entry in formatter.entries
        for text in (entry.headline, *(formatter.format_line(entry, line) for line in entry.lines))
    ]


@pytest.mark.parametrize("configuration", GAME_SETUPS, ids=str)
def test_rewound_formatter_equals_new_formatter(configuration):
    formatter_type = {"nucleum": NucleumLogFormatter, "powergrid": PowerGridLogFormatter}[
        configuration[0]
    ]
    incremental = formatter_type(parse_seats(configuration[1]))
    for saved_game in iter_advances_and_rewinds(configuration):
        fresh, game_log = formatter_type(saved_game.seats), saved_game.game_log
        incremental.rewind_to_checkpoint(game_log.steps)
        for formatter in (incremental, fresh):
            formatter.format_new_moves(game_log.state, game_log.steps)
        assert get_plain_lines(incremental) == get_plain_lines(fresh)


@pytest.mark.parametrize("configuration", GAME_SETUPS, ids=str)
def test_incrementally_encoded_log_produces_same_bytes(configuration):
    log_cache = EncodedLogCache()
    for saved_game in iter_advances_and_rewinds(configuration):
        assert saved_game.copy().to_bytes(log_cache=log_cache) == saved_game.to_bytes()


def test_undo_in_long_game_reformats_and_measures_only_log_tail(monkeypatch):
    driver = Driver()
    driver.app.navigator.show_match(Match(create_long_game(1500), is_live=False))
    table_scene, calls = driver.app.scene, []
    initial_texts = driver.get_texts()
    for owner, name in (
        (type(table_scene.view.log_formatter), "_format_event"),
        (LogPanel, "_iter_rows"),
    ):
        original = getattr(owner, name)
        monkeypatch.setattr(
            owner,
            name,
            lambda *arguments, original=original: calls.append(1) or original(*arguments),
        )
    for action in (table_scene.view.undo_moves, table_scene.view.redo_moves):
        action()
        table_scene.skip_animations()
        driver.app.request_redraw()
        driver.app.render_frame()
    assert 0 < len(calls) < len(table_scene.view.log_formatter.entries) / 2
    assert {text for text in initial_texts if text.startswith("Player")} <= set(driver.get_texts())
    driver.app.close()
