"""The cx_Freeze build of the game and its interpreter, for the current platform."""

import platform
import shutil
import sys
import sysconfig
from contextlib import chdir, redirect_stdout
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

from PIL import Image
lazy import pygame  # loads after nucleum_game has disabled pygame's banner
lazy from cx_Freeze import setup  # installed for `build`, but not for the tests

from net.transport.discovery import SERVICE_TYPE
from nucleum_game import __version__
from nucleum_game.ui import raster, theme
from tools.distribution import manifest

_PACKAGE_DIRECTORY: Final = Path(__file__).parent
_LICENCE_FILE_PREFIXES: Final = ("LICEN", "COPYING", "LGPL", "NOTICE")
_ICON_SIZE: Final = 1024
_EXCLUDED_MODULES: Final = (
    # Development packages in the same environment, which dependencies import optionally.
    *("PIL", "_pytest", "numpy", "pkg_resources", "pytest", "rich", "setuptools"),
    # Unused parts of the standard library, each of which links to another shared library.
    *("_bz2", "_curses", "_hashlib", "_lzma", "_remote_debugging", "_sqlite3", "_ssl", "_uuid"),
    *("_zstd", "readline", "tkinter"),
    "ssl",  # cx_Freeze would add the build machine's CA certificates
    # Unused subpackages, which would be copied as package data.
    *("pygame.docs", "pygame.examples", "pygame.tests"),
)


def build_executable(parent_directory: Path) -> Path:
    """Build into `parent_directory`, replacing any previous build, and return the build's path."""
    output_directory = (
        parent_directory / f"nucleum-{platform.system()}-{platform.machine()}".lower()
    )
    parent_directory.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=parent_directory, prefix=".building-") as temp_directory:
        dist_directory = _freeze_program(Path(temp_directory).resolve())
        manifest.copy_files(
            [*manifest.DOCUMENT_FILES, *manifest.list_files("docs")], dist_directory
        )
        write_licences(dist_directory / "licences")
        if output_directory.exists():
            shutil.rmtree(output_directory)
        dist_directory.rename(output_directory)
    return output_directory


def _freeze_program(work_directory: Path) -> Path:
    """Run cx_Freeze in `work_directory`, and return the directory that contains the program."""
    write_icons(work_directory)
    with chdir(work_directory), redirect_stdout(sys.stderr):
        setup(**get_setup_arguments(sys.platform))
    output_directory = work_directory / "program"
    if sys.platform == "darwin":
        output_directory = work_directory / "bundle"
        output_directory.mkdir()
        (work_directory / "build/Nucleum.app").move_into(output_directory)
    return output_directory


def write_icons(output_directory: Path) -> None:
    """Write icon.ico for Windows and icon.icns for macOS to `output_directory`."""
    surface = raster.render_straight_alpha_icon("app", _ICON_SIZE, theme.URANIUM)
    image = Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA"))
    for name in ("icon.ico", "icon.icns"):
        image.save(output_directory / name)


def get_setup_arguments(target_platform: str) -> dict[str, Any]:
    """Return the `cx_Freeze.setup` arguments for `target_platform`, a `sys.platform` value.

    Relative paths refer to the working directory, which must contain the icons.
    """
    console_executable = {"script": _PACKAGE_DIRECTORY / "entry_point.py", "target_name": "nucleum"}
    executables = [console_executable]
    command = "build_exe"
    options: dict[str, dict[str, object]] = {
        "build_exe": {
            "build_exe": "program",
            "path": [str(manifest.ROOT), *sys.path],
            # cx_Freeze cannot detect imports by a computed name or from an extension module.
            "includes": [*manifest.list_modules(), "_cffi_backend", "_pydecimal"],
            "packages": ["msgspec", "pygame", "zeroconf"],
            "excludes": list(_EXCLUDED_MODULES),
            "bin_excludes": ["_decimal.*"],  # links to libmpdec; a hook overrides "excludes"
            "include_files": [
                (manifest.ROOT / path, "lib" / path) for path in manifest.list_data_files()
            ],
            "include_msvcr": target_platform == "win32",
            "replace_paths": [("*", "")],  # keeps the builder's directories out of tracebacks
            "silent_level": 2,
        }
    }
    if target_platform == "win32":  # an executable there either always has a console or never does
        console_executable["icon"] = "icon.ico"
        executables.append({**console_executable, "target_name": "Play Nucleum", "base": "gui"})
    if target_platform == "darwin":
        command = "bdist_mac"
        options[command] = {
            "bundle_name": "Nucleum",
            "iconfile": "icon.icns",
            "plist_items": list(build_info_plist().items()),
            "codesign_identity": "-",  # an ad hoc signature, which needs no certificate
        }
    return {
        "name": "Nucleum",
        "version": __version__,
        "executables": executables,
        "options": options,
        "script_args": ["--quiet", command],
    }


def write_licences(output_directory: Path) -> None:
    """Copy the licences of Python, the fonts, the packages and their bundled libraries to
    `output_directory`.

    Raises `FileNotFoundError` if a component has no licence file.
    """
    python_directory = Path(
        sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    )
    licence_paths = {
        "python": list(python_directory.glob("LICENSE*.txt")),
        "fonts": list(manifest.ROOT.glob("nucleum_game/assets/fonts/OFL-*.txt")),
        "libraries": list((_PACKAGE_DIRECTORY / "licences").iterdir()),
    }
    for package in (distribution(requirement.name) for requirement in manifest.read_requirements()):
        files = (
            file for file in package.files or () if file.name.startswith(_LICENCE_FILE_PREFIXES)
        )
        licence_paths[f"{package.name}-{package.version}"] = [Path(file.locate()) for file in files]
    for component, paths in licence_paths.items():
        if not paths:
            raise FileNotFoundError(f"no licence was found for {component}")
        for path in paths:
            manifest.copy_files([Path(path.name)], output_directory / component, path.parent)


def build_info_plist() -> dict[str, object]:
    """Return the Info.plist entries, including the two that macOS requires for local network
    access.
    """
    return {
        "CFBundleIdentifier": "fan-edition.nucleum",
        "CFBundleName": "Nucleum",
        "CFBundleShortVersionString": __version__,
        "LSApplicationCategoryType": "public.app-category.board-games",
        "NSHighResolutionCapable": True,
        "NSLocalNetworkUsageDescription": "Nucleum finds and hosts games on your local network.",
        "NSBonjourServices": [SERVICE_TYPE.removesuffix(".local.")],
    }
