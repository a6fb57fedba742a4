"""Tests of replaying a saved game and branching from it."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from pygame import Vector2

from nucleum_game.app.frontends import FRONTENDS
from nucleum_game.games.nucleum.solo import high_scores
from nucleum_game.match import Match, PositionReset
from nucleum_game.replay.scene import ReplayScene
from nucleum_game.scenes.load import LoadScene
from nucleum_game.scenes.results import ResultsScene
from nucleum_game.seats import parse_seats
from nucleum_game.storage import saves
from nucleum_game.storage.saves import SavedGame, StoredMove
from nucleum_game.storage.saves.format import read_save
from nucleum_game.table.prompt_bar import PROMPT_BAR_KEY
from rules import CHANCE
from tests.support.games import rewrite_save_fields
from tests.support.replay import (
    GAME_CONFIGURATIONS,
    create_played_game,
    create_replay_match,
    open_replay,
    read_save_files,
)
from tools.random_games import play_random_moves


@pytest.mark.parametrize(("game", "seats"), GAME_CONFIGURATIONS)
def test_random_seeks_reproduce_recorded_states(game, seats):
    saved_game, rng = create_played_game(game, seats), Random(1)
    replay_match = create_replay_match(saved_game)
    for _ in range(60):
        replay_match.seek_to_move(rng.randrange(-5, replay_match.last_index + 5))
        for _ in range(rng.randrange(3)):
            replay_match.apply_next_move()
        assert (
            replay_match.state.digest()
            == saved_game.game_log.get_state_at(replay_match.current_index).digest()
        )
        assert not replay_match.is_local_turn
    assert replay_match.full_match.state.is_over


def test_seek_reports_position_reset():
    replay_match = create_replay_match(create_played_game(move_limit=60))
    for _ in range(2):
        replay_match.seek_to_move(replay_match.last_index)
    assert replay_match.drain_updates() == [PositionReset()]


def test_powergrid_turn_is_consecutive_moves_of_one_seat():
    saved_game = create_played_game(*GAME_CONFIGURATIONS[2])
    turns = create_replay_match(saved_game).turns
    for turn, next_turn in zip(turns, [*turns[1:], None], strict=True):
        assert {step.seat for step in saved_game.game_log.steps[turn.start : turn.end]} - {
            CHANCE
        } == {turn.seat}
        assert next_turn is None or (next_turn.start, next_turn.seat != turn.seat) == (turn.end, 1)


def test_nucleum_round_has_one_turn_per_seat():
    saved_game = create_played_game(*GAME_CONFIGURATIONS[0])
    seats = [turn.seat for turn in create_replay_match(saved_game).turns]
    assert seats == [0, 1, 2, 3] * saved_game.game_log.state.round + [None]


@pytest.mark.parametrize(("game", "seats"), GAME_CONFIGURATIONS)
@pytest.mark.usefixtures("language")
def test_keyboard_and_mouse_navigate_without_modifying_files(driver, data_directory, game, seats):
    replay = open_replay(driver, create_played_game(game, seats, names=["W" * 16]))
    replay_match, before = replay.replay_match, read_save_files(data_directory)
    assert replay_match.current_index == replay_match.first_index
    driver.press_keys("right", "right", "left")
    assert replay_match.current_index == replay_match.move_boundaries[1]
    driver.press_keys("end", "page up", "page up", "page down")
    assert replay_match.current_index == replay_match.turn_boundaries[-2]
    driver.press_keys("home")
    driver.click(("replay", "turn on"))
    assert replay_match.current_index == replay_match.turn_boundaries[1]
    timeline_rect = driver.get_hotspot(("replay", "timeline")).rect
    driver.drag(("replay", "timeline"), Vector2(timeline_rect.x + timeline_rect.w * 0.25, 300))
    driver.advance_time(0)
    assert replay_match.current_index / replay_match.last_index == pytest.approx(0.25, abs=0.05)
    driver.click(("replay", "timeline"))
    driver.advance_time(0)
    assert replay_match.current_index / replay_match.last_index == pytest.approx(0.5, abs=0.05)
    replay.seek_to_move([turn.start for turn in replay_match.turns if turn.seat == 0][-1])
    driver.hover(Vector2(0, 0))
    bar_rect = replay.table.view.element_rects[PROMPT_BAR_KEY]
    assert not [
        text for text in driver.app.texts if text.is_truncated and bar_rect.colliderect(text.rect)
    ]
    assert all(
        bar_rect.contains(driver.get_hotspot(key).rect)
        for key in driver.get_clickable_keys()
        if key[0] == "replay"
    )
    assert not {("undo",), ("end_turn",)} & {hotspot.key for hotspot in driver.get_hotspots()}
    driver.press_keys("escape")
    driver.click(("leave",))
    assert isinstance(driver.app.scene, LoadScene)
    assert read_save_files(data_directory) == before


def count_positioned_texts(driver):
    driver.app.render_frame()
    return Counter((drawn_text.text, *drawn_text.rect) for drawn_text in driver.app.texts)


@pytest.mark.parametrize(("game", "seats"), GAME_CONFIGURATIONS)
def test_playback_animates_and_ends_with_same_text_as_seek(driver, game, seats):
    driver.app.settings.apply_changes(reduced_motion=True)
    replay = open_replay(driver, create_played_game(game, seats, move_limit=90))
    driver.hover(Vector2(0, 0))
    driver.press_keys("space")
    has_animated = False
    while replay.is_playing:
        driver.advance_time(0.5)
        has_animated |= replay.table.view.animation_player.is_running
        driver.app.render_frame()
    driver.advance_time(10)
    assert (has_animated, replay.replay_match.current_index) == (
        True,
        replay.replay_match.last_index,
    )
    # A partial redraw of the map changes the draw order, so compare positions instead.
    expected_texts = count_positioned_texts(driver)
    driver.press_keys("home", "end")
    assert count_positioned_texts(driver) == expected_texts


def test_higher_speed_advances_further(driver):
    replay, reached_indexes = open_replay(driver, create_played_game()), []
    for speed in ("×1", "×2", "×4"):
        assert speed in driver.get_texts()
        driver.press_keys("home", "space")
        for _ in range(200):
            driver.advance_time(0.05)
        reached_indexes.append(replay.replay_match.current_index)
        driver.press_keys("s")
    assert reached_indexes == sorted(set(reached_indexes))


def test_save_before_first_draw_can_be_replayed(driver):
    replay = open_replay(
        driver, SavedGame.create_new_game("nucleum", parse_seats("human,easy"), {}, 1)
    )
    driver.press_keys("right", "end", "space", "v")
    assert driver.has_text("has not finished a turn yet")
    assert replay.replay_match.current_index == 0


def test_unreplayable_moves_are_counted_and_reported(driver):
    saved_game = create_played_game(move_limit=60)
    path = saves.write_named_save(saved_game, "Old")
    rewrite_save_fields(
        path, log=[StoredMove(0, {"type": "Gone"}, "a move of old"), *read_save(path).log]
    )
    open_replay(driver, path)
    move_count = saved_game.move_count + 1
    assert driver.has_text(f"Move {move_count} of {move_count}")
    assert "other rules" in driver.app.toasts.messages[0]
    driver.click(("replay", "play on"))
    driver.press_keys("return")
    assert driver.app.navigator.match.state.digest() == saved_game.game_log.state.digest()


def test_branch_is_separate_game_without_high_score(driver, data_directory):
    saved_game = create_played_game(seats="human,baron")
    replay = open_replay(driver, saved_game)
    before = read_save_files(data_directory)
    driver.press_keys("end", "page up", "page up", "page up")
    digest = replay.replay_match.state.digest()
    driver.click(("replay", "play on"))
    driver.press_keys("return")
    match = driver.app.navigator.match
    assert (match.state.digest(), match.undo_block_reason is None) == (digest, False)
    assert match.id != saved_game.id
    assert match.seed != saved_game.seed
    driver.app.close()
    assert read_save_files(data_directory) == {
        **before,
        match.autosave_path: match.autosave_path.read_bytes(),
    }
    branch = saves.load_save(match.autosave_path).saved_game
    branch.apply_pending_draws()
    play_random_moves(branch, Random(1), 10**6)
    assert high_scores.extract_result(Match(branch, is_live=False)) is None
    assert high_scores.extract_result(Match(replace(branch, is_branch=False), is_live=False))


def test_replay_results_record_no_high_score(driver):
    open_replay(driver, create_played_game(seats="human,baron"))
    driver.press_keys("end")
    driver.advance_time(1)
    driver.click(("replay", "results"))
    assert isinstance(driver.app.scene, ResultsScene)
    driver.app.close()
    assert (high_scores.load_results(), driver.app.settings.current.finished_a_game) == ([], False)


@pytest.mark.parametrize(("game", "seats"), GAME_CONFIGURATIONS)
def test_results_chart_opens_replay_at_round_and_returns(driver, game, seats):
    saved_game = create_played_game(game, seats, names=["W" * 16, "Błażej Żółć"])
    match = Match.create_with_autosave(saved_game)
    driver.app.navigator.show_match(match)
    driver.advance_time(0)
    driver.wait_until_idle()
    assert driver.find_text_layout_errors() == []
    last_round = FRONTENDS[game].history.get_round_number(saved_game.game_log.state)
    assert [key[1] for key in driver.get_clickable_keys() if key[0] == "chart"] == list(
        range(last_round + 1)
    )
    driver.hover(("chart", last_round), tooltip=True)
    for seat, score in zip(saved_game.seats, saved_game.game_log.state.scores(), strict=True):
        assert driver.has_text(f"{seat.name}  {score}".replace("-", "−"))
    driver.click(("chart", 2))
    assert isinstance(driver.app.scene, ReplayScene)
    assert driver.app.scene.table.view.round_number == 3
    driver.click(("replay", "leave"))
    assert (type(driver.app.scene), driver.app.navigator.match) == (ResultsScene, match)
    assert driver.has_text("Tie-break: Elektro") == (game == "powergrid")


def test_gamepad_focuses_and_moves_timeline(driver):
    replay_match = open_replay(driver, create_played_game(move_limit=90)).replay_match
    for _ in range(200):
        if driver.focus == ("replay", "timeline"):
            break
        driver.press_buttons("rb")
    driver.press_buttons("dpad:right", "dpad:right")
    assert replay_match.current_index == replay_match.move_boundaries[2]
