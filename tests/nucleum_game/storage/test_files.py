import errno
import os
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from nucleum_game.storage import files
from nucleum_game.storage.files import get_data_directory, write_file_atomically


def test_environment_variable_sets_data_directory(data_directory):
    assert get_data_directory() == data_directory


def test_empty_environment_variable_selects_platform_default(monkeypatch):
    monkeypatch.setenv("NUCLEUM_HOME", "")
    assert get_data_directory().is_absolute()
    assert get_data_directory().name == "nucleum"


def test_atomic_write_creates_directory_and_leaves_no_temporary_file(tmp_path):
    path = tmp_path / "a" / "b" / "file"
    write_file_atomically(path, b"old")
    write_file_atomically(path, b"new")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (b"new", [path])


def test_atomic_write_preserves_old_file_on_full_disk(tmp_path, monkeypatch):
    def raise_disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "file"
    write_file_atomically(path, b"old")
    monkeypatch.setattr("nucleum_game.storage.files._sync_to_disk", raise_disk_full)
    with pytest.raises(OSError, match="No space"):
        write_file_atomically(path, b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


def test_atomic_write_retries_after_permission_error(tmp_path, monkeypatch):
    errors, replace = [PermissionError(), PermissionError()], Path.replace

    def replace_after_errors(source, target):
        if errors:
            raise errors.pop()
        replace(source, target)

    monkeypatch.setattr(Path, "replace", replace_after_errors)
    write_file_atomically(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"new"


@pytest.fixture
def macos_fcntl(monkeypatch):
    if os.name != "posix":
        pytest.skip("needs to open a directory")
    fcntl = Mock(F_FULLFSYNC=51)
    monkeypatch.setitem(vars(files), "fcntl", fcntl)
    monkeypatch.setattr("nucleum_game.storage.files.sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(os, "fsync", Mock())
    return fcntl.fcntl


def test_macos_flushes_drive_cache_for_file_and_its_directory(macos_fcntl, tmp_path):
    write_file_atomically(tmp_path / "file", b"new")
    assert [call.args[1] for call in macos_fcntl.call_args_list] == [51, 51]
    assert os.fsync.call_count == 0


def test_macos_uses_fsync_only_where_full_sync_is_unsupported(macos_fcntl, tmp_path):
    macos_fcntl.side_effect = OSError(errno.ENOTSUP, "Operation not supported")
    write_file_atomically(tmp_path / "file", b"old")
    assert os.fsync.call_count == 2
    macos_fcntl.side_effect = OSError(errno.EIO, "Input/output error")
    with pytest.raises(OSError, match="Input/output"):
        write_file_atomically(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"old"
