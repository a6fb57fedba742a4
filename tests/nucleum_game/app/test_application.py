"""Tests of the main loop and of screenshots."""

import pygame
import pytest

from nucleum_game.app import main_loop
from nucleum_game.match import Match
from nucleum_game.storage import saves
from tests.support.games import save_match_as
from tests.support.scenes import StubTableScene, create_match

pytestmark = pytest.mark.usefixtures("stub_table_scene")


@pytest.mark.parametrize("should_crash", [False, True])
def test_quit_or_crash_closes_match_and_saves_last_move(monkeypatch, should_crash):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    match, close_calls = create_match(), []
    close = match.close
    monkeypatch.setattr(match, "close", lambda: close_calls.append(close()))
    move_count = len(match.history)

    def play_move_and_exit(table, dt):
        if len(match.history) == move_count:
            match.play_moves([match.state.legal_moves()[0]])
        if should_crash:
            raise RuntimeError("a fault in the table")
        pygame.event.post(pygame.Event(pygame.QUIT))
        return True

    monkeypatch.setattr(StubTableScene, "update", play_move_and_exit)
    if should_crash:
        with pytest.raises(RuntimeError, match="a fault"):
            main_loop.run_application(match)
    else:
        main_loop.run_application(match)
    assert len(close_calls) == 1
    assert saves.load_save(match.autosave_path).saved_game.move_count == move_count + 1


def test_screenshot_needs_no_display_and_writes_only_image(data_directory, tmp_path):
    with create_match() as match:
        path = save_match_as(match, "still")
    (data_directory / "settings.json").write_text("damaged")
    files = {file: file.read_bytes() for file in data_directory.rglob("*") if file.is_file()}
    pygame.display.quit()
    main_loop.save_screenshot(Match.from_save_at_move(path), (1500, 700), tmp_path / "picture")
    assert pygame.image.load(tmp_path / "picture", "png").size == (1500, 700)
    assert {
        file: file.read_bytes() for file in data_directory.rglob("*") if file.is_file()
    } == files
