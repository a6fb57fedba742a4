"""Tests of the launcher in a minimal checkout, with real virtual environments and a fake pip."""

import ast
import importlib.util
import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
ECHO_SCRIPT = """
import json, os, sys
print(json.dumps({"arguments": sys.argv[1:], "cwd": os.getcwd(), "prefix": sys.prefix}))
sys.exit(7)
"""
# Run with -S. Initializes `site` while every file reports macOS's hidden flag.
IMPORT_WITH_HIDDEN_FILES = """
import os, site, stat, types
lstat = os.lstat
os.lstat = lambda path: types.SimpleNamespace(st_flags=stat.UF_HIDDEN, st_mode=lstat(path).st_mode)
site.main()
os.lstat = lstat
import net, nucleum_game, rules, tests, tools.distribution
for package in (net, nucleum_game, rules, tests, tools.distribution):
    print(package.__file__)
"""


class FakeCheckout:
    def __init__(self, root, monkeypatch, packages=("nucleum_game", "tools/distribution")):
        self.root, self.setup_steps, self.pip_error = root, [], None
        (root / "tools").mkdir(parents=True)
        self.script_path = shutil.copy(ROOT / "tools/run.py", root / "tools")
        for package in packages:
            (root / package).mkdir()
            (root / package / "__init__.py").touch()
            (root / package / "__main__.py").write_text(ECHO_SCRIPT)
        for requirements_file in (
            "requirements.txt",
            "requirements-dev.txt",
            "requirements-build.txt",
        ):
            (root / requirements_file).write_text("# no pins\n")
        spec = importlib.util.spec_from_file_location("launcher", self.script_path)
        self.launcher = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(self.launcher)
        monkeypatch.setattr(self.launcher, "exec_module", lambda *_: 0)
        monkeypatch.setattr(self.launcher, "run_setup_command", self._run_fake_setup_command)
        monkeypatch.setattr(os, "environ", os.environ.copy())

    def _run_fake_setup_command(self, command, error_message):
        if "venv" in command:
            self.setup_steps.append("venv")
            subprocess.run([*command, "--without-pip"], check=True)
        elif self.pip_error:
            raise self.pip_error
        else:
            self.setup_steps.append(Path(command[-1]).name)
            self.pip_command = command
            self.pip_environment = dict(os.environ)

    def run_launcher(self, *arguments, expected_status=0):
        """Call the launcher's `main` with `arguments`, assert `expected_status`, and return the
        setup steps that it ran.
        """
        self.setup_steps = []
        assert self.launcher.main(list(arguments)) == expected_status
        return self.setup_steps

    def run_subprocess(self, working_directory, *arguments):
        """Run the launcher as a subprocess in `working_directory`, assert exit status 7 and empty
        stderr, and return stdout parsed as JSON. Installations fail, as pip is absent.
        """
        process = subprocess.run(
            [sys.executable, self.script_path, *arguments],
            cwd=working_directory,
            capture_output=True,
            check=False,
        )
        assert (process.returncode, process.stderr) == (7, b"")
        return json.loads(process.stdout)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    return FakeCheckout(tmp_path / "Błażej's games", monkeypatch)


def test_launcher_installs_once_and_adds_test_requirements_on_demand(checkout):
    assert checkout.run_launcher() == ["venv", "requirements.txt"]
    assert checkout.run_launcher("play") == []
    assert checkout.run_launcher("test") == ["requirements-dev.txt"]
    assert checkout.run_launcher("test") == checkout.run_launcher() == []


def test_launcher_reinstalls_changed_requirements(checkout):
    checkout.run_launcher("test")
    (checkout.root / "requirements-dev.txt").write_text("# other tools\n")
    assert checkout.run_launcher() == []
    assert checkout.run_launcher("test") == ["requirements-dev.txt"]
    (checkout.root / "requirements.txt").write_text("# other pins\n")
    assert checkout.run_launcher("test") == ["venv", "requirements.txt", "requirements-dev.txt"]


def test_launcher_recreates_environment_after_interrupt(checkout, capsys):
    checkout.pip_error = KeyboardInterrupt()
    checkout.run_launcher(expected_status=130)
    assert "interrupted" in capsys.readouterr().err
    partial_file = checkout.launcher.ENVIRONMENT / "half-written"
    partial_file.touch()
    checkout.pip_error = None
    assert checkout.run_launcher() == ["venv", "requirements.txt"]
    assert not partial_file.exists()


def test_launcher_recreates_environment_without_interpreter(checkout):
    checkout.run_launcher()
    checkout.launcher.PYTHON.unlink()
    assert checkout.run_launcher() == ["venv", "requirements.txt"]


def test_launcher_recreates_environment_after_python_upgrade(checkout, monkeypatch):
    checkout.run_launcher()
    monkeypatch.setattr(subprocess, "check_output", lambda *_, **__: b"(3, 99)")
    assert checkout.run_launcher() == ["venv", "requirements.txt"]


def test_launcher_removes_incomplete_dist_info(checkout):
    checkout.run_launcher()
    complete, incomplete = (
        checkout.launcher.find_site_packages() / f"{name}-1.dist-info" for name in "ab"
    )
    for dist_info in (complete, incomplete):
        dist_info.mkdir()
        (dist_info / "METADATA").touch()
    (complete / "INSTALLER").touch()
    checkout.run_launcher("test")
    assert (complete.exists(), incomplete.exists()) == (True, False)


def test_launcher_waits_for_setup_lock(checkout, monkeypatch, capsys):
    with (checkout.root / ".venv-nucleum.lock").open("a") as lock_file:
        assert checkout.launcher.try_lock(lock_file.fileno())

        def release_lock(_seconds):
            assert checkout.setup_steps == []
            lock_file.close()

        monkeypatch.setattr(checkout.launcher, "time", SimpleNamespace(sleep=release_lock))
        assert checkout.run_launcher() == ["venv", "requirements.txt"]
        assert lock_file.closed
    assert "Waiting for another set-up" in capsys.readouterr().err


def test_offline_bundle_installs_into_home_directory(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "home")
    (tmp_path / "home").mkdir()
    (tmp_path / "E/wheels").mkdir(parents=True)
    bundle = FakeCheckout(tmp_path / "E", monkeypatch, packages=())
    initial_paths = sorted(bundle.root.rglob("*"))
    assert bundle.run_launcher() == ["venv", "requirements.txt"]
    assert {"--no-index", "--isolated", str(bundle.root / "wheels")} <= set(bundle.pip_command)
    assert sorted(bundle.root.rglob("*")) == initial_paths
    # no .pth file for the bundle
    assert not any(bundle.launcher.find_site_packages().iterdir())
    assert bundle.run_launcher("test", expected_status=2) == []
    assert "needs a clone" in capsys.readouterr().err

    (tmp_path / "F/wheels").mkdir(parents=True)
    assert FakeCheckout(tmp_path / "F", monkeypatch, packages=()).run_launcher() == []


def test_failed_test_requirements_keep_game_installed(checkout, capsys):
    checkout.run_launcher()
    checkout.pip_error = checkout.launcher.SetupError("no connection")
    assert (
        checkout.run_launcher("test", expected_status=1)
        == checkout.run_launcher("test", expected_status=1)
        == []
    )
    assert "Set-up failed: no connection" in capsys.readouterr().err
    assert checkout.run_launcher() == []


def test_launcher_reports_unsupported_python_version(checkout, monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 14, 8))
        assert checkout.run_launcher(expected_status=1) == []
    assert "needs Python 3.15 or newer" in capsys.readouterr().err


def test_launcher_parses_as_python_3_6_and_matches_requires_python(checkout):
    ast.parse(Path(checkout.script_path).read_text("utf-8"), feature_version=(3, 6))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["requires-python"] == ">={}.{}".format(*checkout.launcher.MIN_PYTHON_VERSION)


def test_pip_builds_zeroconf_without_compiler(checkout):
    checkout.run_launcher()
    assert checkout.pip_environment["SKIP_CYTHON"] == "1"


def test_checkout_is_importable_with_hidden_environment_files(tmp_path, monkeypatch):
    packages = ("net", "nucleum_game", "rules", "tests", "tools/distribution")
    checkout = FakeCheckout(tmp_path / "Błażej's games", monkeypatch, packages)
    checkout.run_launcher()
    command = [checkout.launcher.PYTHON, "-I", "-S", "-Xutf8", "-c", IMPORT_WITH_HIDDEN_FILES]
    output = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert output.splitlines() == [str(checkout.root / name / "__init__.py") for name in packages]


def test_launcher_forwards_arguments_and_working_directory(checkout, tmp_path):
    checkout.run_launcher()
    (tmp_path / "nucleum_game.py").write_text("raise SystemExit('imported from the cwd')")
    assert checkout.run_subprocess(tmp_path, "verify", "my game.nucleum") == {
        "arguments": ["verify", "my game.nucleum"],
        "cwd": str(tmp_path),
        "prefix": str(checkout.root / ".venv-nucleum"),
    }


def test_test_command_runs_parallel_pytest_in_checkout(checkout, tmp_path):
    checkout.run_launcher("test")
    (checkout.launcher.find_site_packages() / "pytest.py").write_text(ECHO_SCRIPT)
    result = checkout.run_subprocess(tmp_path, "test", "-k", "undo")
    assert (result["arguments"], result["cwd"]) == (
        ["-n", "auto", "-k", "undo"],
        str(checkout.root),
    )


@pytest.mark.parametrize("command", ["build", "pack"])
def test_packaging_commands_install_requirements_and_keep_working_directory(
    checkout, tmp_path, command
):
    assert checkout.run_launcher(command) == ["venv", "requirements.txt", "requirements-build.txt"]
    result = checkout.run_subprocess(tmp_path, command, "my stick")
    assert (result["arguments"], result["cwd"]) == ([command, "my stick"], str(tmp_path))


def read_pinned_versions(file_name):
    lines = (ROOT / file_name).read_text("utf-8").splitlines()
    return {tuple(line.split()[0].split("==")) for line in lines if line[0] != " "}


def test_requirements_files_are_complete_and_consistent():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    game_pins, dev_pins, build_pins = (
        read_pinned_versions(f"requirements{suffix}.txt") for suffix in ("", "-dev", "-build")
    )
    assert {Requirement(dependency).name for dependency in project["dependencies"]} <= dict(
        game_pins
    ).keys()
    for extra, extra_pins in (("dev", dev_pins), ("build", build_pins)):
        assert set(project["optional-dependencies"][extra]) <= dict(extra_pins).keys()
        assert game_pins <= extra_pins
    assert {pin for pin in build_pins if pin[0] in dict(dev_pins)} <= dev_pins
