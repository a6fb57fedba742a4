"""Tests of the bot match and training tools, using a few short games."""

from dataclasses import asdict

import pytest

from nucleum_game.bots.nucleum import neural_network
from nucleum_game.bots.powergrid.parameters import NORMAL
from nucleum_game.cli.statistics import WinStatistics
from tools.benchmarks import bot_match
from tools.training import train_nucleum, tune_powergrid


def test_win_statistics_report_wilson_interval_and_mean():
    statistics = WinStatistics("VP")
    for game_index in range(100):
        statistics.add_game(90 + 20 * (game_index % 2), game_index < 70)
    assert statistics.compute_win_interval() == pytest.approx((0.6041, 0.7811), abs=1e-4)
    assert str(statistics) == "won 70 of 100 (70%, 60% to 78%), 100.0 ± 2.0 VP on average"


def test_bot_match_tracks_entrants_across_seat_rotations():
    seat_kinds = ["easy", "random"]
    games = [bot_match.play_game((seat_kinds, 1, game_index)) for game_index in range(2)]
    lines = list(bot_match.format_report(seat_kinds, games, include_components=False))
    assert lines[1].startswith("easy: won 2 of 2")
    assert lines[3].startswith("random: won 0 of 2")


def test_bot_match_reports_power_grid_scores_in_cities():
    seat_kinds = ["easy", "random"]
    games = [
        bot_match.play_game((seat_kinds, 1, game_index), "powergrid") for game_index in range(4)
    ]
    lines = list(
        bot_match.format_report(seat_kinds, games, include_components=False, unit="cities")
    )
    assert lines[1].startswith("easy: won 4 of 4")
    assert lines[1].endswith("cities on average")
    assert lines[3].startswith("random: won 0 of 4")
    assert len(lines) == 5


def test_bot_match_rejects_unsupported_seat_kind(capsys):
    with pytest.raises(SystemExit):
        bot_match.main(["easy", "baron", "--game", "powergrid"])
    assert "Power Grid" in capsys.readouterr().err


def test_power_grid_tuner_changes_only_perturbed_parameters():
    tuned = tune_powergrid.tune_parameters(NORMAL, range(1, 7), learning_rate=0.1)
    changed = {
        name
        for name, initial_value in asdict(NORMAL).items()
        if getattr(tuned, name) != initial_value
    }
    assert {"cities_per_round", "late_capacity_value", "cash_reserve"} <= changed
    assert changed <= set(tune_powergrid.PERTURBATION_SIZES)


def test_bot_match_of_identical_bots_plays_distinct_games():
    games = [bot_match.play_game((["random", "random"], 1, game_index)) for game_index in range(2)]
    first, second = (
        {frozenset(result.component_ids) for result in results} for _, results in games
    )
    assert first != second


def test_training_writes_weights_and_stores_games(tmp_path):
    minimal_arguments = ["--rounds", "1", "--games", "1", "--passes", "1", "--processes", "1"]
    train_nucleum.main(
        [*minimal_arguments, "--out", str(tmp_path), "--store", str(tmp_path / "games")]
    )
    assert [file.name for file in (tmp_path / "games").iterdir()] == ["0000.msgpack"]
    for name in ("value", "clock"):
        trained_weights = neural_network.parse_weights(
            (tmp_path / f"{name}.txt").read_text("utf-8")
        )
        assert (
            trained_weights["always"] != neural_network.load_bundled_network(name).weights["always"]
        )
