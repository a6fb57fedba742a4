"""Tests that run the monkey test briefly and check that its liveness assertions can fail."""

import pytest

from nucleum_game.match.lan.discovery import start_address_probe
from nucleum_game.scenes.settings import SettingsScene
from nucleum_game.storage.crash_report import CrashReportedError
from nucleum_game.table.view_model import TableViewModel
from nucleum_game.ui import file_manager
from tools.robustness import liveness, scenarios
from tools.robustness.monkey import InputStatistics, run_scenario
from tools.robustness.sandbox import enter_sandbox
from tools.robustness.scenarios import SCENARIOS


@pytest.fixture(autouse=True)
def _sandboxed_environment(monkeypatch):
    # Each player count requires playing a complete game.
    monkeypatch.setattr(scenarios, "MAX_SEATS", 2)
    with enter_sandbox():
        yield


@pytest.mark.parametrize(("seed", "scenario_name"), list(enumerate(SCENARIOS)))
def test_random_input_causes_no_crash_or_liveness_error(seed, scenario_name):
    statistics = InputStatistics()
    run_scenario(scenario_name, seed, 60, statistics)
    assert statistics.screens.total() > 15


def test_modal_without_exit_fails_liveness_check(monkeypatch):
    monkeypatch.setattr(SettingsScene, "draw", lambda scene, canvas: None)
    with pytest.raises(CrashReportedError, match="LivenessError: SettingsScene was not left"):
        run_scenario("settings", 1, 0, InputStatistics())


def test_table_ignoring_moves_fails_liveness_check(monkeypatch):
    monkeypatch.setattr(liveness, "MAX_CLICKS_TO_MOVE", 30)
    monkeypatch.setattr(scenarios, "_sample_progress", lambda rng: 0)
    monkeypatch.setattr(scenarios, "_assign_random_bots", lambda rng, saved: saved)
    monkeypatch.setattr(TableViewModel, "submit_moves", lambda *arguments: None)
    with pytest.raises(CrashReportedError, match="LivenessError: no move was made"):
        run_scenario("powergrid table", 1, 0, InputStatistics())


def test_sandbox_blocks_file_manager_and_name_resolution():
    assert file_manager.open_directory.return_value is False
    assert start_address_probe("localhost:1", "127.0.0.1").future.result() is None
