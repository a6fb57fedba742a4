"""Tests of the benchmark's counts and ratios. None installs catanatron or asserts a time."""

import json
import sys
from pathlib import Path

import pytest

from nucleum_game.game_registry import GAMES
from rules import CHANCE, nucleum
from tests.support.games import create_random_game
from tools import bench
from tools.benchmarks import rules_speed

PEER_RESULTS = {
    "version": "9",
    "random_decisions_per_s": 100,
    "random_games_per_s": 4,
    "copy_us": 30,
}
OWN_RESULTS = {
    "python": "3.11.0",
    "random_decisions_per_s": 200,
    "random_games_per_s": 2,
    "easy_decisions_per_s": 150,
    "easy_games_per_s": 1,
    "copy_us": 3,
    "load_ms": 20,
    "baron_turn_us": 200,
}


@pytest.fixture
def stub_benchmarks(monkeypatch):
    monkeypatch.setattr(bench.run, "prepare_environment", lambda _requirements: None)
    monkeypatch.setattr(bench, "install_peer", lambda: None)
    results = {(name,): {**OWN_RESULTS, "title": game.TITLE} for name, game in GAMES.items()}
    power_grid_results = {**results["powergrid",], "random_decisions_per_s": 500}
    del power_grid_results["baron_turn_us"]
    results |= {("powergrid",): power_grid_results, (): PEER_RESULTS}
    monkeypatch.setattr(
        bench, "run_timed_benchmark", lambda _python, _module, _seconds, *game: results[game]
    )


def test_json_ratios_are_speedups_over_peer(stub_benchmarks, capsys):
    assert bench.main(["--json"]) == 0
    assert json.loads(capsys.readouterr().out)["ratios"] == {
        "random_decisions_per_s": 2,
        "random_games_per_s": 0.5,
        "easy_decisions_per_s": 1.5,
        "easy_games_per_s": 0.25,
        "copy_us": 10,
    }


def test_results_table_shows_both_measurements_and_ratio(stub_benchmarks, capsys):
    assert bench.main([]) == 0
    assert capsys.readouterr().out.splitlines()[2].split()[-3:] == ["200.0", "100.0", "2.00"]


def test_rules_suite_reports_every_game(stub_benchmarks, capsys):
    assert sorted(GAMES) == bench.GAME_NAMES
    assert bench.main(["--json"]) == 0
    assert json.loads(capsys.readouterr().out)["powergrid"]["ratios"]["random_decisions_per_s"] == 5
    assert bench.main([]) == 0
    tables = capsys.readouterr().out.split("\n\n")
    assert len(tables) == len(GAMES)
    heading, first_row, *other_rows = tables[bench.GAME_NAMES.index("powergrid")].splitlines()
    assert heading.split()[:2] == ["Power", "Grid"]
    assert first_row.split()[-3:] == ["500.0", "100.0", "5.00"]
    assert not any("Baron" in line for line in other_rows)


def test_install_peer_skips_current_installation(monkeypatch, tmp_path):
    commands = []
    monkeypatch.setattr(bench.run, "PYTHON", Path(sys.executable))
    monkeypatch.setattr(
        bench.run, "run_setup_command", lambda command, _error_message: commands.append(command)
    )
    monkeypatch.setattr(bench, "PEER_ENVIRONMENT", tmp_path)
    monkeypatch.setattr(bench, "PEER_PYTHON", Path(sys.executable))
    bench.install_peer()
    bench.install_peer()
    assert [command[command.index("-m") + 1] for command in commands] == ["venv", "pip"]


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "1e9"])
def test_main_rejects_out_of_range_seconds(seconds, capsys):
    with pytest.raises(SystemExit):
        bench.main(["--seconds", seconds])
    assert "--seconds must be above 0" in capsys.readouterr().err


def test_decision_count_excludes_draws():
    steps = create_random_game(10**6, seed=3, seats="human," * 4).game_log.steps
    decision_count = sum(step.seat != CHANCE for step in steps)
    assert decision_count < len(steps)
    assert rules_speed.play_random_game(nucleum, 3) == decision_count
    assert rules_speed.replay_moves(nucleum, [step.move for step in steps]) == decision_count


@pytest.mark.parametrize(
    ("game", "expected_missing"), [("nucleum", []), ("powergrid", ["baron_turn_us"])]
)
def test_rules_benchmark_reports_every_metric(game, expected_missing):
    measurements = bench.run_timed_benchmark(
        Path(sys.executable), "tools.benchmarks.rules_speed", 0.01, game
    )
    assert [
        row.metric for row in bench.METRIC_ROWS if not measurements.get(row.metric, 0) > 0
    ] == expected_missing
