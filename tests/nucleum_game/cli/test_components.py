"""Tests of the `components` command, the `--components` flag, and game-specific options."""

import json
import shutil

import pytest

from nucleum_game.cli import main
from nucleum_game.cli.arguments import parse_arguments
from nucleum_game.game_registry import GAMES
from nucleum_game.storage import saves
from tests.support.component_files import (
    edit_component_file,
    export_component_set,
    export_high_thaler_set,
)


@pytest.fixture
def cli_runner(capsys):
    def run_command(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        out, err = capsys.readouterr()
        assert err.count("\n") == bool(status)
        return out + err

    return run_command


@pytest.mark.parametrize("game", GAMES)
def test_exported_set_is_valid_and_check_detects_game(cli_runner, game, tmp_path):
    directory = tmp_path / "new" / "set"
    cli_runner("components", "export", directory, "--game", game)
    assert {path.name: path.read_bytes() for path in directory.iterdir()} == GAMES[
        game
    ].KIT.standard_files
    assert f"sound set for {GAMES[game].TITLE}" in cli_runner("components", "check", directory)
    assert "nothing was written" in cli_runner("components", "export", directory)


def test_export_restores_missing_files_without_overwriting(cli_runner, tmp_path):
    edited_path = (export_high_thaler_set(tmp_path) / "boards.toml").rename(
        tmp_path / "Boards.TOML"
    )
    original_bytes = edited_path.read_bytes()
    (tmp_path / "tiles.toml").unlink()
    assert "Kept your edited Boards.TOML" in cli_runner("components", "export", tmp_path)
    assert edited_path.read_bytes() == original_bytes
    assert "trial games" in cli_runner("components", "check", tmp_path)
    output = cli_runner("components", "export", tmp_path, "--game", "powergrid", status=1)
    assert "holds a set for Nucleum" in output
    assert len(list(tmp_path.iterdir())) == 8


def test_check_lists_all_errors_and_other_commands_list_first(cli_runner, tmp_path):
    edit_component_file(
        export_component_set(tmp_path),
        "boards",
        "thaler = 4",
        "taler = 4",
        "red_fee = 2",
        "red_fee = -2",
    )
    assert "costs > red_fee" in cli_runner("components", "check", tmp_path, status=1)
    for command in (["play"], ["host"], ["simulate", "--seats", "random,random"]):
        output = cli_runner(*command, "--components", tmp_path, status=1)
        assert 'boards.toml: start: unknown key "taler". Did you mean "thaler"? (1 more' in output


@pytest.mark.parametrize(
    ("game", "replacement"),
    [
        ("nucleum", ("boards", "thaler = 4", "thaler = 9")),
        ("powergrid", ("tables", "starting_money = 50", "starting_money = 90")),
    ],
)
def test_save_loads_without_its_component_directory(cli_runner, game, replacement, tmp_path):
    directory = edit_component_file(export_component_set(tmp_path / "set", game), *replacement)
    arguments = ("simulate", "--seats", "random,random", "--seed", 1, "--json")
    simulate_output = cli_runner(*arguments, "--components", directory, "--save", tmp_path)
    assert (
        json.loads(simulate_output)["digest"]
        != json.loads(cli_runner(*arguments, "--game", game))["digest"]
    )
    shutil.rmtree(directory)
    assert cli_runner("verify", tmp_path / f"{game}-1.nucleum", "--json") == simulate_output


def test_challenge_names_come_from_component_set(tmp_path):
    edit_component_file(export_component_set(tmp_path), "baron", "showman =", '"Big Show" =')
    arguments = ["play", "--seats", "human,baron", "--components", str(tmp_path), "--challenges"]
    assert parse_arguments([*arguments, "big-show"]).options["challenges"] == ["Big Show"]


def test_simulate_applies_power_grid_options_with_six_bots(cli_runner, tmp_path):
    options = ("--game", " Power Grid", "--map", "USA ", "--open-money", "--seed", 3)
    assert " cities" in cli_runner(
        "simulate", "--seats", "random," * 6, *options, "--save", tmp_path
    )
    path = tmp_path / "powergrid-3.nucleum"
    state = saves.load_save(path).saved_game.game_log.state
    assert (len(state.players), state.map.id, state.open_money) == (6, "usa", True)
    assert "is sound" in cli_runner("verify", path)
    assert "is a game of Power Grid" in cli_runner("play", path, "--game", "nucleum", status=1)


@pytest.mark.parametrize(
    ("command_line", "status", "expected_message"),
    [
        ("play --map usa", 2, "--map is for Power Grid (--game powergrid), not for Nucleum"),
        ("host --open-money", 2, "--open-money is for Power Grid"),
        ("host --game powergrid --first-game", 2, "--first-game is for Nucleum"),
        ("play --game powergrid --daily", 2, "--daily is for Nucleum"),
        ("play --game powergrid --challenges all", 2, "--challenges is for Nucleum"),
        ("play --game powergrid --seats human,baron", 2, "The Baron does not play Power Grid"),
        ("host --game powergrid --map mars", 2, "choose from: germany, usa"),
        ("play --seats easy,easy,easy,easy,easy", 2, "2 to 4 seats, not 5"),
        ("play --game powergrid --seats easy,easy,easy,easy,easy,easy,easy", 2, "2 to 6 seats"),
        ("play old.nucleum --components SET", 2, "--components is for a new game"),
        ("host old.nucleum --map usa", 2, "--map is for a new game"),
        ("play --daily --components SET", 2, "--daily fixes the game"),
        ("play --game powergrid --components SET", 1, "is for Nucleum, not for Power Grid"),
        ("components check SET/none", 1, "There is no such folder."),
        ("components check SET/tiles.toml", 1, "This is a file."),
        ("components export SET/tiles.toml", 1, "This is a file."),
        ("components check SET/..", 1, "holds no component files"),
        ("components", 2, "ACTION"),
    ],
)
def test_invalid_arguments_print_one_line_error(
    cli_runner, command_line, status, expected_message, tmp_path
):
    directory = str(export_component_set(tmp_path / "set"))
    assert expected_message in cli_runner(
        *(argument.replace("SET", directory) for argument in command_line.split()), status=status
    )
