"""The scaling suite of tools/bench.py: each operation at 1 and 10 times its typical size.

It prints one JSON object with each operation's CPU milliseconds and peak kilobytes at both sizes. A
per-move operation should take constant time, and any other at most linear time.
"""

import json
import os
import statistics
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from random import Random
from typing import Final
from unittest import mock

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame

from net.protocol import framing
from net.protocol.messages import Address, ChatMessage, ChatRequest, FullLog, TableInfo
from net.replication.replicated_log import ReplicatedLog
from net.transport.sockets import ProbeResult
from nucleum_game.match import Match
from nucleum_game.scenes.lan import join
from nucleum_game.seats import parse_seats
from nucleum_game.storage import saves
from nucleum_game.storage.files import get_data_directory, write_file_atomically
from nucleum_game.storage.saves import Autosaver, SavedGame
from nucleum_game.storage.saves.repository import clear_summary_cache
from tools.fuzz.headless_app import HeadlessApplication
from tools.fuzz.samples import convert_to_lan_save, restore_peer

MOVE_COUNT, CHAT_LINE_COUNT, SAVE_COUNT, TABLE_COUNT = 1500, 100, 30, 6
"""Typical input sizes."""
_REPEAT_COUNT: Final = 7
type BenchmarkCases = Iterator[tuple[str, Callable[[], object]]]


def create_long_game(min_moves: int) -> SavedGame:
    """Return a six-player Power Grid game of at least `min_moves` whose last move is undoable.

    No player builds, so that the game does not end.
    """
    saved_game, rng = (
        SavedGame.create_new_game("powergrid", parse_seats("human," * 6), {}, 1),
        Random(1),
    )
    game_log = saved_game.game_log
    while (
        saved_game.apply_pending_draws()
        or saved_game.move_count < min_moves
        or game_log.undo_block_reason
    ):
        non_build_moves = [
            move for move in game_log.state.legal_moves() if not str(move).startswith("build")
        ]
        game_log.play_moves([rng.choice(non_build_moves)])
    return saved_game


def _chain_calls(*callbacks: Callable[[], object]) -> Callable[[], object]:
    return lambda: [callback() for callback in callbacks]


def _generate_log_cases(scale: int, headless_app: HeadlessApplication) -> BenchmarkCases:
    saved_game = create_long_game(scale * MOVE_COUNT)
    last_moves = [saved_game.game_log.steps[-1].move]
    headless_app.app.navigator.show_match(match := Match(saved_game.copy(), is_live=False))
    # Some panels defer their repaint by one frame.
    render_two_frames = _chain_calls(headless_app.render_frame, headless_app.render_frame)
    yield "table_frame", _chain_calls(headless_app.app.request_redraw, headless_app.render_frame)
    yield (
        "table_undo_and_redo",
        _chain_calls(
            match.undo_move_batch, render_two_frames, match.redo_move_batch, render_two_frames
        ),
    )
    yield (
        "table_opening",
        _chain_calls(
            lambda: headless_app.app.navigator.show_match(Match(saved_game.copy(), is_live=False)),
            render_two_frames,
        ),
    )
    with closing(Autosaver(get_data_directory() / "autosave")) as autosaver:

        def autosave_move() -> None:
            saved_game.game_log.undo_moves()
            saved_game.game_log.play_moves(last_moves)
            autosaver.schedule_save(saved_game)
            autosaver.flush()

        yield "autosave_of_a_move", autosave_move
        yield "load", lambda: saves.load_save(autosaver.path)
    yield from _generate_lan_cases(convert_to_lan_save(saved_game), scale, headless_app)


def _generate_lan_cases(
    saved_game: SavedGame, scale: int, headless_app: HeadlessApplication
) -> BenchmarkCases:
    peer = restore_peer(saved_game)
    peer_state, log = peer.peer_state, peer.peer_state.log
    assert log
    frame = framing.encode_frame(log.to_message())

    def replay_full_log() -> None:
        full_log = framing.decode_message(frame[4:])
        assert isinstance(full_log, FullLog)
        ReplicatedLog(peer_state.config, full_log.setup, full_log.entries)

    yield "lan_catch_up", replay_full_log
    host_log = ReplicatedLog(peer_state.config, log.setup, log.entries)
    for _ in range(_REPEAT_COUNT + 2):
        host_log.append_moves(host_log.game_log.state.legal_moves()[:1], undoable=False)
    yield (
        "lan_move",
        _chain_calls(
            lambda: log.append_entry(host_log.entries[len(log.entries)]), peer.create_snapshot
        ),
    )
    for index in range(scale * CHAT_LINE_COUNT):
        peer_state.record_chat(
            ChatMessage("Ada", "red", ChatRequest(f"Line {index} of what was said at this table"))
        )
    headless_app.render_peer(peer)
    yield (
        "frame_with_chat",
        _chain_calls(headless_app.app.request_redraw, headless_app.render_frame),
    )


def _generate_list_cases(scale: int, headless_app: HeadlessApplication) -> BenchmarkCases:
    saved_game = create_long_game(MOVE_COUNT)
    data = saved_game.to_bytes("A name")
    for index in range(scale * SAVE_COUNT):
        write_file_atomically(
            get_data_directory() / "saves" / f"{index}{saves.SAVE_SUFFIX}", data, sync=False
        )
    yield "list_of_saves", _chain_calls(clear_summary_cache, saves.list_saves)
    table_info = TableInfo(1, saved_game.id, "nucleum", 1, True, "Ada", "lobby", 4, 1)
    probe_result = ProbeResult(table_info, "", Address("127.0.0.1", 1))
    tables = [replace(probe_result, public_key=str(index)) for index in range(scale * TABLE_COUNT)]
    with mock.patch.object(join, "TableBrowser", return_value=mock.Mock(tables=tables)):
        headless_app.app.close()
        headless_app.app.push_scene(join.JoinScene(headless_app.app.context, None))
    yield (
        "frame_with_tables",
        _chain_calls(headless_app.app.request_redraw, headless_app.render_frame),
    )


def _measure_cost(operation: Callable[[], object]) -> tuple[float, int]:
    operation()
    durations = []
    for _ in range(_REPEAT_COUNT):
        start = time.process_time()
        operation()
        durations.append(time.process_time() - start)
    tracemalloc.start()
    operation()
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return round(1000 * statistics.median(durations), 2), peak_bytes // 1000


def run_benchmarks() -> dict[str, dict[str, list[float]]]:
    """Return each operation's CPU milliseconds and peak kilobytes at scales 1 and 10."""
    pygame.display.init()
    measurements: dict[str, dict[str, list[float]]] = {}
    for scale in (1, 10):
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as data_directory,
            mock.patch.dict(os.environ, NUCLEUM_HOME=data_directory),
            closing(HeadlessApplication()) as headless_app,
        ):
            for generate_cases in (_generate_log_cases, _generate_list_cases):
                for name, operation in generate_cases(scale, headless_app):
                    row = measurements.setdefault(name, {"ms": [], "peak_kb": []})
                    for column, measurement in zip(
                        row.values(), _measure_cost(operation), strict=True
                    ):
                        column.append(measurement)
    return measurements


if __name__ == "__main__":
    print(json.dumps(run_benchmarks()))
