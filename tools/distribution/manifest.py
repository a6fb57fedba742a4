"""The files of a distribution, discovered by pattern so that new files need no registration."""

import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Final

from packaging.requirements import Requirement

ROOT: Final = Path(__file__).resolve().parents[2]
PACKAGES: Final = ("net", "nucleum_game", "rules")
DOCUMENT_FILES: Final = (
    Path("README.md"),
    Path("CHANGELOG.md"),
    Path("LICENSE"),
    Path("NOTICE.md"),
)


def list_files(*directories: str) -> list[Path]:
    """Return the files in `directories`, relative to `ROOT`, except caches and hidden files."""
    paths = (
        path
        for directory in directories
        for path in (ROOT / directory).rglob("*")
        if path.is_file()
    )
    return sorted(
        path
        for path in (path.relative_to(ROOT) for path in paths)
        if not any(part == "__pycache__" or part.startswith(".") for part in path.parts)
    )


def list_modules() -> list[str]:
    """Return the names of all modules in `PACKAGES`, many of which are imported dynamically."""
    sources = (path for path in list_files(*PACKAGES) if path.suffix == ".py")
    return [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in sources]


def list_data_files() -> list[Path]:
    """Return the files in `PACKAGES` that are not Python modules."""
    return [path for path in list_files(*PACKAGES) if path.suffix != ".py"]


def read_requirements(markers: Mapping[str, str] | None = None) -> list[Requirement]:
    """Return the pinned requirements that match `markers`, by default those of this platform."""
    lines = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
    requirements = (Requirement(text) for line in lines if (text := line.partition("#")[0].strip()))
    return [
        requirement
        for requirement in requirements
        if not requirement.marker or requirement.marker.evaluate(markers)
    ]


def copy_files(
    paths: Iterable[Path], target_directory: Path, source_directory: Path = ROOT
) -> None:
    """Copy the relative `paths` from `source_directory` to `target_directory`, creating parent
    directories. Permission bits are omitted, since a USB drive may reject them.
    """
    for path in paths:
        (target_directory / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source_directory / path, target_directory / path)
