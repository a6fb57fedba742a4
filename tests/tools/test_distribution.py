"""Tests of the contents of the wheel, executable and offline bundle. Nothing is downloaded."""

import re
import subprocess
import sys
import zipfile
from pathlib import Path, PurePosixPath

import pytest
from PIL import Image

from net.transport.discovery import SERVICE_TYPE
from nucleum_game import __version__, cli
from nucleum_game.game_registry import GAMES
from tools.distribution import entry_point, executable, manifest, offline_bundle, smoke_test
from tools.distribution.__main__ import main

BUILD_WHEEL_SCRIPT = "import sys, setuptools.build_meta as meta; meta.build_wheel(sys.argv[1])"


def list_tracked_files(*directories):
    if not (manifest.ROOT / ".git").exists():
        pytest.skip("needs a clone")
    git_output = subprocess.check_output(["git", "ls-files", "-z", *directories], cwd=manifest.ROOT)
    return {name for name in git_output.decode().split("\0") if (manifest.ROOT / name).is_file()}


def test_wheel_contains_all_tracked_package_files_and_no_caches(tmp_path):
    files = [
        *manifest.list_files(*manifest.PACKAGES),
        *manifest.DOCUMENT_FILES,
        Path("pyproject.toml"),
    ]
    manifest.copy_files(files, tmp_path)
    (tmp_path / "rules/__pycache__").mkdir()
    (tmp_path / "rules/__pycache__/game.pyc").touch()
    subprocess.run([sys.executable, "-c", BUILD_WHEEL_SCRIPT, "made"], cwd=tmp_path, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("made/*.whl"))) as wheel:
        names = set(wheel.namelist())
    assert f"nucleum_game-{__version__}.dist-info/METADATA" in names
    assert list_tracked_files(*manifest.PACKAGES) - names == set()
    assert [name for name in names if "__pycache__" in name] == []


def test_manifest_lists_all_tracked_package_files():
    names = list_tracked_files(*manifest.PACKAGES)
    data_files = {name for name in names if not name.endswith(".py")}
    options = executable.get_setup_arguments(sys.platform)["options"]["build_exe"]
    assert {(manifest.ROOT / name, Path("lib", name)) for name in data_files} <= {
        *options["include_files"]
    }
    modules = {
        re.sub(r"(/__init__)?\.py$", "", name).replace("/", ".") for name in names - data_files
    }
    assert modules <= set(options["includes"])
    assert set(smoke_test.GAMES) == set(GAMES)


@pytest.mark.parametrize(
    ("target_platform", "expected_command", "expected_bases"),
    [
        ("linux", "build_exe", {"nucleum": None}),
        ("darwin", "bdist_mac", {"nucleum": None}),
        ("win32", "build_exe", {"nucleum": None, "Play Nucleum": "gui"}),
    ],
)
def test_executables_have_documented_names(target_platform, expected_command, expected_bases):
    arguments = executable.get_setup_arguments(target_platform)
    assert arguments["script_args"][-1] == expected_command
    bases = {entry["target_name"]: entry.get("base") for entry in arguments["executables"]}
    assert bases == expected_bases


@pytest.mark.parametrize("target_platform", ["linux", "darwin", "win32"])
def test_executable_scripts_exist(target_platform):
    executables = executable.get_setup_arguments(target_platform)["executables"]
    assert {entry["script"] for entry in executables} == {Path(entry_point.__file__)}


def test_write_icons_creates_icons_named_in_setup_arguments(tmp_path):
    executable.write_icons(tmp_path)
    windows_icon = executable.get_setup_arguments("win32")["executables"][1]["icon"]
    mac_icon = executable.get_setup_arguments("darwin")["options"]["bdist_mac"]["iconfile"]
    for name, expected_format in ((windows_icon, "ICO"), (mac_icon, "ICNS")):
        with Image.open(tmp_path / name) as image:
            assert image.format == expected_format


def test_tracked_paths_are_valid_on_windows_and_macos():
    names = list_tracked_files()
    assert len({name.casefold() for name in names}) == len(names)
    for name in names:
        assert len(name) < 100  # Windows allows 260 for the whole path
        for part in PurePosixPath(name).parts:
            assert re.fullmatch(r"[\w.-]*\w", part, re.ASCII), name
            assert not re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", part.split(".")[0]), name


def test_write_licences_covers_every_package(tmp_path):
    executable.write_licences(tmp_path)
    licensed_components = {
        path.parent.name.lower() for path in tmp_path.glob("*/*") if path.stat().st_size
    }
    packages = {
        str(requirement.specifier).replace("==", f"{requirement.name}-")
        for requirement in manifest.read_requirements()
    }
    assert licensed_components == {"python", "fonts", "libraries", *packages}


def test_info_plist_declares_local_network_and_bonjour_service():
    options = executable.get_setup_arguments("darwin")["options"]["bdist_mac"]
    assert options["bundle_name"] == "Nucleum"
    properties = dict(options["plist_items"])
    assert properties["NSLocalNetworkUsageDescription"]
    assert [f"{service}.local." for service in properties["NSBonjourServices"]] == [SERVICE_TYPE]


def test_entry_point_shows_message_box_without_console(monkeypatch):
    messages = []
    monkeypatch.setattr("pygame.display.message_box", lambda _, text, **__: messages.append(text))
    monkeypatch.setattr(sys, "argv", ["nucleum", "verify", "none"])
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", None)
        for had_window in (False, True):
            patch.setattr("pygame.display.get_init", had_window.__bool__)
            assert entry_point.run_cli() == 1
        patch.setattr(cli, "main", lambda: 0)
        assert entry_point.run_cli() == 0
    assert messages == ["nucleum: none does not exist."]


@pytest.mark.parametrize("target", offline_bundle.TARGET_PLATFORMS, ids=lambda target: target.title)
def test_platform_requirements_follow_environment_markers(target):
    for python_version in offline_bundle.PYTHON_VERSIONS:
        requirements = [
            requirement.split("==") for requirement in target.list_requirements(python_version)
        ]
        versions = dict(requirements)
        assert len(versions) == len(requirements)
        assert ("colorama" in versions) == (target.platform == "win32")
        assert {"cffi", "pycparser", "pygame-ce", "zeroconf"} <= versions.keys()


def retag_wheel(*arguments):
    """Rename the wheel in `arguments` with the given tags, as a fake of `python -m wheel tags
    --remove`.
    """
    assert arguments[:3] == ("wheel", "tags", "--remove")
    tags = "-".join(option.partition("=")[2] for option in arguments[3:-1])
    wheel_path = Path(arguments[-1])
    wheel_path.rename(wheel_path.with_name(f"zeroconf-1-{tags}.whl"))


@pytest.fixture
def fake_pip(monkeypatch):
    """A fake pip that creates one wheel file per call."""

    def run_fake_pip(command, *arguments):
        if run_fake_pip.fails:
            raise subprocess.CalledProcessError(1, "pip")
        output_directory = Path(arguments[1])
        output_directory.mkdir(exist_ok=True)
        if "--no-binary=zeroconf" in arguments:
            (output_directory / "zeroconf-1-cp315-cp315-linux_x86_64.whl").touch()
        elif command == "wheel":
            (output_directory / "nucleum_game-1.whl").write_bytes(run_fake_pip.wheel_bytes)
        else:
            name = "pip" if arguments[-1] == "pip" else "".join(arguments[2:4])
            (output_directory / f"{name}-1.whl").touch()

    run_fake_pip.fails, run_fake_pip.wheel_bytes = False, b"first"
    monkeypatch.setattr(offline_bundle, "_run_pip", run_fake_pip)
    monkeypatch.setattr(offline_bundle, "_run_module", retag_wheel)
    return run_fake_pip


def test_bundle_update_preserves_unrelated_files(fake_pip, tmp_path):
    output_directory = offline_bundle.build_bundle(tmp_path)
    assert len(list(output_directory.glob("wheels/*"))) == 2 + len(
        offline_bundle.PYTHON_VERSIONS
    ) * len(offline_bundle.TARGET_PLATFORMS)
    assert (output_directory / "wheels/zeroconf-1-py3-none-any.whl").exists()
    assert {"run.py", "pip.whl"} == {path.name for path in output_directory.glob("tools/*")}
    old_requirements = (output_directory / "requirements.txt").read_bytes()
    (output_directory / "wheels/old-1.whl").touch()
    (output_directory / "holiday.nucleum").touch()
    fake_pip.wheel_bytes = b"second"
    assert main(["pack", str(tmp_path)]) == 0
    assert not (output_directory / "wheels/old-1.whl").exists()
    assert (output_directory / "holiday.nucleum").exists()
    assert (
        output_directory / "requirements.txt"
    ).read_bytes() != old_requirements  # forces reinstallation


def test_failed_download_leaves_bundle_unchanged(fake_pip, tmp_path, capsys):
    initial_paths = sorted(offline_bundle.build_bundle(tmp_path).rglob("*"))
    fake_pip.fails = True
    with pytest.raises(SystemExit, match="1"):
        main(["pack", str(tmp_path)])
    assert "pack failed" in capsys.readouterr().err
    assert sorted((tmp_path / "nucleum-stick").rglob("*")) == initial_paths
