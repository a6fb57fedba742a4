"""Headless replay of a crash report's recorded input against the real scenes."""

import os
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Final

import msgspec
import pygame
from pygame import Event, Surface

from nucleum_game.app.application import Application
from nucleum_game.game_registry import DEFAULT_GAME
from nucleum_game.match import Match, MovesUndone
from nucleum_game.seats import parse_seats
from nucleum_game.storage import saves, settings
from nucleum_game.storage.crash_report import RecordedInput, RecordingSegment
from nucleum_game.storage.files import get_data_directory, write_file_atomically
from nucleum_game.storage.saves import SavedGame
from nucleum_game.storage.saves import format as save_format
from nucleum_game.storage.saves.repository import get_autosaves_directory
from nucleum_game.tutorial.course import load_course
from rules import BadData, Data, Move
from rules.prefixes import count_common_prefix

_FULLY_RENDERED_INPUTS: Final = 300
"""Number of final inputs with every frame rendered; earlier, only those before an event."""
_BUSY_TIMEOUT: Final = 10.0
"""Wall-clock seconds to wait for background work that had finished in the recording."""


class _RecordedMatch(Match):
    """A match that takes draws, bot moves and remote moves from the recording."""

    def __init__(self, saved_game: SavedGame, local_seats: Sequence[int]) -> None:
        super().__init__(
            saved_game, autosaver=saves.Autosaver(saves.choose_autosave_path(saved_game))
        )
        self._local_seats = local_seats
        self._expected_moves: list[Move] | None = None

    def is_local_human(self, seat: int) -> bool:
        return seat in self._local_seats

    def set_expected_moves(self, common_count: int, moves: Sequence[Data]) -> None:
        """Make the next `update` truncate the log to `common_count` moves and append `moves`."""
        common_moves = [applied_move.move for applied_move in self.history[:common_count]]
        self._expected_moves = [*common_moves, *map(self.game.decode_move, moves)]

    def update(self, bots_may_move: bool) -> None:
        expected_moves, self._expected_moves = self._expected_moves, None
        if expected_moves is None:
            return
        common_count = count_common_prefix((step.move for step in self.history), expected_moves)
        if common_count < len(self.history):
            undone_moves = self._game_log.truncate_moves(common_count)
            self._on_state_changed([MovesUndone(tuple(undone_moves))])
        if new_moves := expected_moves[len(self.history) :]:
            self._on_moves_applied(
                [self._game_log.append_move(self.state.decider, move) for move in new_moves]
            )


class _ReproducerApplication(Application):
    def __init__(self, segment: RecordingSegment) -> None:
        self.now = segment.start_time
        self._is_within_timeout = True
        settings.save_settings(segment.settings)
        super().__init__(Surface(segment.geometry.size, 0, 32), lambda: self.now)
        self.pixel_ratio = segment.geometry.pixel_ratio
        self.pointer.keyboard_mode = segment.uses_keyboard
        self.enable_fades()

    def open_directory(self, directory: Path) -> bool:
        return True

    def open_segment(self, segment: RecordingSegment) -> None:
        """Show the initial screen of `segment`."""
        game, _slash, lesson = segment.lesson.partition("/")
        if lesson and load_course(game):
            self.navigator.start_lesson(game, lesson)
        elif not segment.save_data:
            self.navigator.show_title()
        else:
            write_file_atomically(path := get_data_directory() / "segment", segment.save_data)
            saved_game = saves.load_save(path).saved_game
            if segment.replay_index is None:
                self.navigator.show_match(_RecordedMatch(saved_game, segment.local_seats))
            else:
                self.navigator.show_title()
                self.navigator.open_replay(saved_game, segment.replay_index)

    def replay_inputs(self, inputs: Sequence[RecordedInput]) -> None:
        """Replay `inputs` in order, at their recorded timestamps."""
        for remaining_count, recorded_input in zip(range(len(inputs), 0, -1), inputs, strict=True):
            if not recorded_input.is_busy:
                self.wait_until_idle()
            self.now, match = recorded_input.timestamp, self.navigator.match
            if recorded_input.moves and isinstance(match, _RecordedMatch):
                match.set_expected_moves(*recorded_input.moves)
            if recorded_input.event:
                self.handle_event(Event(*recorded_input.event))
            elif recorded_input.geometry:
                self.set_surface(
                    Surface(recorded_input.geometry.size, 0, 32),
                    recorded_input.geometry.pixel_ratio,
                )
            else:
                self.update()
                if remaining_count <= _FULLY_RENDERED_INPUTS or inputs[1 - remaining_count].event:
                    self.render_frame()
            if isinstance(match, _RecordedMatch):
                match.update(bots_may_move=False)

    def wait_until_idle(self) -> None:
        """Update and render with a frozen clock until the scene is idle.

        Stops after `_BUSY_TIMEOUT` seconds, and later calls then return immediately.
        """
        deadline = time.monotonic() + _BUSY_TIMEOUT
        while self._is_within_timeout and self.scene.is_busy():
            self.update()
            self.render_frame()
            time.sleep(0.002)
            self._is_within_timeout = time.monotonic() < deadline


def _write_placeholder_save(path: Path, is_over: bool) -> None:
    """Write a new game as a placeholder for a save that the report omits."""
    saved_game = SavedGame.create_new_game(DEFAULT_GAME, parse_seats("human,human"), {}, seed=0)
    write_file_atomically(path, saved_game.to_bytes(), sync=False)
    if is_over:
        content = msgspec.structs.replace(save_format.read_save(path), is_over=True)
        write_file_atomically(path, save_format.encode_save(content), sync=False)


def replay_recording(
    segments: Sequence[RecordingSegment],
    attached_saves: Sequence[bytes],
    continue_index: int | None,
) -> None:
    """Replay `segments` in an empty data directory, propagating any scene's exception.

    `attached_saves` are first written as autosaves. An empty one becomes a placeholder, which is
    unfinished only at `continue_index`. Raises `BadData` if `segments` is empty.
    """
    if not segments:
        raise BadData("the report holds no input")
    pygame.display.init()
    for age, data in enumerate(attached_saves):
        path = get_autosaves_directory() / f"{age:016x}{saves.SAVE_SUFFIX}"
        if data:
            write_file_atomically(path, data)
        else:
            _write_placeholder_save(path, is_over=age != continue_index)
        os.utime(path, (time.time() - age,) * 2)
    with closing(_ReproducerApplication(segments[0])) as app:
        app.open_segment(segments[0])
        app.replay_inputs(
            [recorded_input for segment in segments for recorded_input in segment.inputs]
        )
        app.render_frame()
        app.update()
        # On another seat's turn the scene stays busy, because no recorded moves remain.
        if not app.navigator.match or app.navigator.match.is_local_turn:
            app.wait_until_idle()
        app.render_frame()
