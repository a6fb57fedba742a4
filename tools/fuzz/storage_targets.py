"""Fuzz targets for stored data. A case raises its parser's own exception on rejection."""

import json
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from datetime import date
from hashlib import blake2b
from random import Random
from typing import Any

import msgpack
import msgspec

from nucleum_game.app.frontends import FRONTENDS
from nucleum_game.game_registry import GAMES
from nucleum_game.games.nucleum.solo import high_scores
from nucleum_game.games.nucleum.solo.high_scores_scene import HighScoresScene
from nucleum_game.games.nucleum.solo.setup_scene import SoloSetupScene
from nucleum_game.scenes.log_export import iter_log_lines
from nucleum_game.scenes.settings import SettingsScene
from nucleum_game.scenes.setup import SetupScene
from nucleum_game.seats import parse_seats
from nucleum_game.storage import saves, settings
from nucleum_game.storage.files import get_data_directory, write_file_atomically
from nucleum_game.storage.saves import SavedGame
from rules import BadData, GameLog, IllegalMove
from tools.fuzz.headless_app import HeadlessApplication
from tools.fuzz.mutation import corrupt_bytes, mutate_data
from tools.fuzz.samples import convert_to_lan_save, restore_peer, sample_game
from tools.random_games import play_random_moves

type ExerciseCallback = Callable[[HeadlessApplication], object]
"""A callback that must succeed once an input is accepted."""
type ParseCallback = Callable[[], ExerciseCallback]
"""A callback that passes a generated input to its parser."""


class SettingsRejectedError(Exception):
    """The settings file was rejected and replaced by the defaults."""


def generate_save_case(rng: Random) -> ParseCallback:
    """Write a mutated local or LAN save, and return a callback that loads it.

    Its checksum usually matches the mutated content.
    """
    saved_game = sample_game(rng, rng.choice((150, None)))
    data = (convert_to_lan_save(saved_game) if rng.random() < 0.4 else saved_game).to_bytes(
        "A name"
    )
    envelope = msgpack.unpackb(data)
    content = envelope["content"]
    if rng.random() < 0.3:  # another rules version forces loading from the snapshot
        content.update(rules_version=0, earlier=content["log"][:3], log=content["log"][1:4])
    field_name = rng.choice([*content, *["lan", "snapshot", "log", "components"] * 2])
    content |= mutate_data({field_name: content.pop(field_name)}, rng)
    envelope["checksum"] = blake2b(msgpack.packb(content), digest_size=16).hexdigest()
    path = get_data_directory() / "saves" / "damaged.nucleum"
    write_file_atomically(
        path, corrupt_bytes(data, rng) if rng.random() < 0.1 else msgpack.packb(envelope), False
    )

    def parse_input() -> ExerciseCallback:
        saves.list_saves()
        saves.read_final_state(path)
        loaded_game = saves.resume_save(path, keep_lan_state=True)[0]
        return lambda headless_app: _exercise_save(loaded_game, headless_app, rng)

    return parse_input


def _exercise_save(saved_game: SavedGame, headless_app: HeadlessApplication, rng: Random) -> None:
    list(iter_log_lines(FRONTENDS[saved_game.game_log.game.NAME], saved_game))
    if saved_game.lan_state is None:
        headless_app.play_game(saved_game, rng)
        return
    peer = restore_peer(saved_game)
    peer.run_timers()
    headless_app.render_peer(peer)


def _encode_mutated_json(valid_value: Any, rng: Random) -> bytes:
    data = msgspec.json.decode(msgspec.json.encode(valid_value))
    if rng.random() < 0.15:
        return corrupt_bytes(json.dumps(data).encode(), rng)
    return json.dumps(mutate_data(data, rng, allow_msgpack_types=False)).encode()


def generate_settings_case(rng: Random) -> ParseCallback:
    """Write a mutated settings file, and return a callback that loads it.

    Every list and mapping is non-empty before the mutation.
    """
    valid_value = settings.Settings(
        last_table=parse_seats("human,easy,expert"),
        solo_challenges=("x",),
        tips_seen=("x",),
        lessons_done=("x",),
        last_game=rng.choice(list(GAMES)),
        game_options={"nucleum": {"first_game": True}, "powergrid": {"map": "usa"}},
        component_sets=dict.fromkeys(GAMES, str(get_data_directory() / "no such set")),
    )
    write_file_atomically(
        settings.get_settings_path(), _encode_mutated_json(valid_value, rng), False
    )

    def exercise_scenes(_headless_app: HeadlessApplication) -> None:
        with closing(HeadlessApplication()) as headless_app:
            headless_app.app.navigator.show_title()
            context = headless_app.app.context
            headless_app.render_scene(SettingsScene(context))
            headless_app.render_scene(SetupScene(context, FRONTENDS))
            headless_app.render_scene(SoloSetupScene(context))

    def parse_input() -> ExerciseCallback:
        if error_message := settings.load_settings()[1]:
            raise SettingsRejectedError(error_message)
        return exercise_scenes

    return parse_input


def generate_high_scores_case(rng: Random) -> ParseCallback:
    """Write a mutated solo high scores file, and return a callback that loads it."""
    day = date(2026, 1, 2)
    valid_value = [
        high_scores.SoloResult("a", day, "Ada", 90, (80,), True, (), True, day, ("undo",))
    ] * 2
    write_file_atomically(
        high_scores.get_high_scores_path(), _encode_mutated_json(valid_value, rng), False
    )

    def exercise_scenes(headless_app: HeadlessApplication) -> None:
        headless_app.app.navigator.show_title()
        headless_app.render_scene(SoloSetupScene(headless_app.app.context))
        for result in high_scores.load_results()[:2]:
            headless_app.render_scene(HighScoresScene(headless_app.app.context, result.category))
        high_scores.record_result(msgspec.structs.replace(valid_value[0], game_id="b"))

    def parse_input() -> ExerciseCallback:
        high_scores.load_results()
        return exercise_scenes

    return parse_input


def _create_game_with_components(
    saved_game: SavedGame, components: Any, rng: Random
) -> ExerciseCallback:
    custom_game = replace(
        saved_game,
        game_log=GameLog(saved_game.game_log.game, saved_game.game_log.options, components),
    )

    def exercise_game(headless_app: HeadlessApplication) -> None:
        play_random_moves(custom_game, rng, rng.choice((0, 60, 400)))
        headless_app.play_game(custom_game, rng)

    return exercise_game


def generate_component_data_case(rng: Random) -> ParseCallback:
    """Return a callback that loads a mutated component set, as a save or host provides it."""
    saved_game = sample_game(rng, 1)
    data = mutate_data(saved_game.game_log.game.standard_components(), rng)
    return lambda: _create_game_with_components(saved_game, data, rng)


def generate_component_files_case(rng: Random) -> ParseCallback:
    """Return a callback that loads a component set with one corrupt TOML file."""
    saved_game = sample_game(rng, 1)
    loader = GAMES[saved_game.game_log.game.NAME].KIT
    file_name = rng.choice(list(loader.standard_files))
    lines = loader.standard_files[file_name].splitlines(keepends=True)
    lines[rng.randrange(len(lines))] = rng.choice(lines) * rng.randrange(2)
    corrupted_bytes = (
        corrupt_bytes(loader.standard_files[file_name], rng)
        if rng.random() < 0.5
        else b"".join(lines)
    )
    return lambda: _create_game_with_components(
        saved_game, loader.read({**loader.standard_files, file_name: corrupted_bytes}), rng
    )


def generate_state_case(rng: Random) -> ParseCallback:
    """Return a callback that parses a mutated serialized state with `from_data`."""
    saved_game = sample_game(rng)
    game, data = saved_game.game_log.game, mutate_data(saved_game.game_log.state.to_data(), rng)

    def parse_input() -> ExerciseCallback:
        game_log = GameLog(game, saved_game.game_log.options, None, data)
        if len(game_log.state.scores()) != len(saved_game.seats):
            raise BadData(f"the state does not have {len(saved_game.seats)} seats")
        return lambda headless_app: headless_app.play_game(
            replace(saved_game, game_log=game_log), rng
        )

    return parse_input


def generate_move_case(rng: Random) -> ParseCallback:
    """Return a callback that passes a mutated encoded move to `decode_move` and `apply`."""
    game_log = sample_game(rng).game_log
    game_log.truncate_moves(max(0, len(game_log.steps) - 1))
    game, state = game_log.game, game_log.state
    data = mutate_data([game.encode_move(rng.choice(state.legal_moves()))], rng)

    def parse_input() -> ExerciseCallback:
        move, digest_before = game.decode_move(data[0] if data else None), state.digest()  # type: ignore[arg-type]
        try:
            state.apply(move)
        except IllegalMove:
            assert state.digest() == digest_before, "a rejected move changed the state digest"
            raise
        return lambda _headless_app: game.from_data(state.to_data())

    return parse_input
