"""Tests of opening a directory on each platform, with the system's launcher replaced."""

import os
import subprocess
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from nucleum_game.ui import file_manager


@pytest.fixture
def popen(monkeypatch):
    popen = Mock()
    popen.return_value.wait.return_value = 0
    monkeypatch.setattr(subprocess, "Popen", popen)
    monkeypatch.setattr(file_manager, "sys", SimpleNamespace(platform="linux"))
    return popen


@pytest.mark.parametrize(
    ("platform", "name", "expected"),
    [
        ("linux", "my set", ("xdg-open",)),
        ("darwin", "my set", ("open",)),
        ("darwin", "set.app", ("open", "-R")),
    ],
)
def test_open_directory_passes_path_to_launcher(popen, tmp_path, platform, name, expected):
    file_manager.sys.platform = platform
    assert file_manager.open_directory(tmp_path / name)
    assert popen.call_args.args == ((*expected, str(tmp_path / name)),)


def test_open_directory_uses_startfile_on_windows(popen, monkeypatch, tmp_path):
    file_manager.sys.platform = "win32"
    monkeypatch.setattr(os, "startfile", Mock(), raising=False)
    assert file_manager.open_directory(tmp_path)
    os.startfile.assert_called_once_with(tmp_path)


def test_open_directory_fails_only_for_missing_or_failed_launcher(popen, tmp_path):
    popen.return_value.wait.side_effect = [3, subprocess.TimeoutExpired("xdg-open", 1)]
    assert not file_manager.open_directory(tmp_path)
    assert file_manager.open_directory(tmp_path)
    popen.side_effect = FileNotFoundError
    assert not file_manager.open_directory(tmp_path)
