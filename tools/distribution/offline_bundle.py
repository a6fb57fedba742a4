"""The offline bundle, from which tools/run.py installs the game on any supported platform."""

import hashlib
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from nucleum_game import __version__
from tools.distribution import manifest

PYTHON_VERSIONS: Final = ("3.15",)
_INSTRUCTIONS_TEMPLATE: Final = """\
Nucleum {version}, an unofficial fan edition

Open a terminal in this folder and type one line. It needs no internet.

    Windows:            py tools\\run.py
    macOS and Linux:    python3 tools/run.py

The game is installed in .venv-nucleum in your home folder, so the stick can go on to the next
player. It fits these systems:

{systems}

There is more in docs/install.md.
"""


@dataclass(frozen=True, slots=True)
class TargetPlatform:
    """A supported platform: its environment marker values and its wheel tags."""

    title: str
    platform: str
    machine: str
    wheel_tags: tuple[str, ...]

    def list_requirements(self, python_version: str) -> list[str]:
        """Return this platform's requirement specifiers for `python_version`.

        Markers are stripped, since pip would evaluate them for the build machine.
        """
        markers = {
            "implementation_name": "cpython",
            "os_name": "nt" if self.platform == "win32" else "posix",
            "platform_machine": self.machine,
            "platform_python_implementation": "CPython",
            "platform_system": {"win32": "Windows"}.get(self.platform, self.platform.title()),
            "python_full_version": f"{python_version}.0",
            "python_version": python_version,
            "sys_platform": self.platform,
        }
        return [
            f"{requirement.name}{requirement.specifier}"
            for requirement in manifest.read_requirements(markers)
        ]


TARGET_PLATFORMS: Final = (
    TargetPlatform("Windows, x86-64", "win32", "AMD64", ("win_amd64",)),
    TargetPlatform("macOS, Apple silicon", "darwin", "arm64", ("macosx_11_0_arm64",)),
    TargetPlatform("macOS, Intel", "darwin", "x86_64", ("macosx_11_0_x86_64",)),
    TargetPlatform(
        "Linux, x86-64", "linux", "x86_64", ("manylinux2014_x86_64", "manylinux_2_28_x86_64")
    ),
)


def build_bundle(parent_directory: Path) -> Path:
    """Create or update the bundle in `parent_directory`, and return its path.

    An existing bundle is modified only after all downloads have succeeded.
    """
    output_directory = parent_directory / "nucleum-stick"
    output_directory.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as temp_directory:
        staging_directory = Path(temp_directory)
        _stage_files(staging_directory)
        for old_wheel in output_directory.glob("wheels/*.whl"):
            old_wheel.unlink()
        files = sorted(
            path.relative_to(staging_directory)
            for path in staging_directory.rglob("*")
            if path.is_file()
        )
        manifest.copy_files(files, output_directory, staging_directory)
    return output_directory


def build_game_wheel(output_directory: Path) -> Path:
    """Build the wheel into `output_directory` from a clean copy, and return its path.

    In the checkout, setuptools would include stale files from earlier builds.
    """
    with TemporaryDirectory() as source_directory:
        files = [
            *manifest.list_files(*manifest.PACKAGES),
            *manifest.DOCUMENT_FILES,
            Path("pyproject.toml"),
        ]
        manifest.copy_files(files, Path(source_directory))
        _run_pip("wheel", "--wheel-dir", str(output_directory), source_directory)
    return next(output_directory.glob("nucleum_game-*.whl"))


def _stage_files(staging_directory: Path) -> None:
    wheel_directory = staging_directory / "wheels"
    manifest.copy_files(
        [*manifest.DOCUMENT_FILES, *manifest.list_files("docs"), Path("tools/run.py")],
        staging_directory,
    )
    # The digest forces a reinstallation when the bundle contains a different build.
    digest = hashlib.sha256(build_game_wheel(wheel_directory).read_bytes()).hexdigest()
    requirements = (manifest.ROOT / "requirements.txt").read_text("utf-8")
    requirements += f"nucleum-game=={__version__}  # {digest}\n"
    (staging_directory / "requirements.txt").write_text(requirements, "utf-8")
    _build_pure_zeroconf_wheel(wheel_directory)
    for platform in TARGET_PLATFORMS:
        for python_version in PYTHON_VERSIONS:
            print(f"Fetching for {platform.title}, Python {python_version}", file=sys.stderr)
            _download_wheels(
                wheel_directory,
                python_version,
                platform.wheel_tags,
                platform.list_requirements(python_version),
            )
    _download_wheels(wheel_directory, PYTHON_VERSIONS[0], ("any",), ["pip"])
    next(wheel_directory.glob("pip-*.whl")).rename(staging_directory / "tools/pip.whl")
    platform_lines = (
        f"    {platform.title}: Python {', '.join(PYTHON_VERSIONS)}"
        for platform in TARGET_PLATFORMS
    )
    instructions = _INSTRUCTIONS_TEMPLATE.format(
        version=__version__, systems="\n".join(platform_lines)
    )
    (staging_directory / "START.txt").write_text(instructions, "utf-8")


def _build_pure_zeroconf_wheel(wheel_directory: Path) -> None:
    """Build a pure-Python zeroconf wheel in `wheel_directory`, for Intel Macs, which have no
    published wheel.
    """
    requirement = next(str(pin) for pin in manifest.read_requirements() if pin.name == "zeroconf")
    # pip's cache may hold a wheel that was built with the extension modules.
    options = ["--no-binary=zeroconf", "--no-cache-dir"]
    _run_pip("wheel", "--wheel-dir", str(wheel_directory), *options, requirement)
    # The build tags the wheel for the current platform even when it compiles nothing.
    tags = ["--python-tag=py3", "--abi-tag=none", "--platform-tag=any"]
    wheel_path = next(wheel_directory.glob("zeroconf-*.whl"))
    _run_module("wheel", "tags", "--remove", *tags, str(wheel_path))


def _download_wheels(
    wheel_directory: Path, python_version: str, wheel_tags: tuple[str, ...], requirements: list[str]
) -> None:
    target_arguments = [
        f"--python-version={python_version}",
        *(f"--platform={tag}" for tag in wheel_tags),
    ]
    sources = ["--only-binary=:all:", f"--find-links={wheel_directory}"]
    _run_pip("download", "--dest", str(wheel_directory), *target_arguments, *sources, *requirements)


def _run_pip(command: str, *arguments: str) -> None:
    _run_module("pip", command, "-q", "--disable-pip-version-check", "--no-deps", *arguments)


def _run_module(module: str, *arguments: str) -> None:
    command = [sys.executable, "-I", "-m", module, *arguments]
    environment = {**os.environ, "SKIP_CYTHON": "1"}  # read by zeroconf's build script
    subprocess.run(command, check=True, stdout=sys.stderr, env=environment)
