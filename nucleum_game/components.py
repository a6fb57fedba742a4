"""Export, listing and loading of component sets stored as directories of TOML files."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from typing import Final

from nucleum_game.game_registry import GAMES
from nucleum_game.i18n import _, describe_os_error
from nucleum_game.storage.files import get_data_directory, write_file_atomically
from nucleum_game.system_text import decode_system_text
from rules import CHANCE, BadData, Data, Dealer, GameDefinition
from rules.component_sets import (
    InvalidComponentsError,
    ValidationIssue,
    normalize_file_stem,
    select_component_files,
)
from rules.component_sets.toml_parser import MAX_FILE_SIZE
from rules.text import fold_text

MAX_FILE_COUNT: Final = 32
MAX_PLAYOUT_MOVES: Final = 20_000
"""Move limit of a validation playout. Random play on a standard set needs far fewer."""


@dataclass(frozen=True, slots=True)
class ExportResult:
    """The names of the files written, and of those skipped because they were edited."""

    written: list[str]
    edited: list[str]


def get_components_directory() -> Path:
    """Return the directory of the component sets that the GUI lists. It may not exist."""
    return get_data_directory() / "components"


def list_component_sets(game: str) -> list[Path]:
    """Return the directories of the user's component sets for `game`, sorted by name."""
    directories = []
    with suppress(OSError):
        for directory in get_components_directory().iterdir():
            with suppress(InvalidComponentsError):
                if not directory.name.startswith(".") and detect_game(directory) == game:
                    directories.append(directory)
    return sorted(directories, key=lambda directory: fold_text(directory.name))


def create_standard_copy(game: str) -> Path:
    """Export the standard set of `game` to a new subdirectory, and return its path."""
    candidates = (get_components_directory() / f"{game}-{number}" for number in count(1))
    directory = next(candidate for candidate in candidates if not candidate.exists())
    export_standard_set(game, directory)
    return directory


def export_standard_set(game: str, directory: Path) -> ExportResult:
    """Write the standard files of `game` that `directory` lacks; return an `ExportResult`.

    Raises `InvalidComponentsError` if `directory` contains another game's set or a write fails.
    """
    existing_paths = _list_component_files(directory) if directory.exists() else []
    if (detected_game := _infer_game(existing_paths)) and detected_game != game:
        message = _("This folder holds a set for {game}. Choose another folder.")
        raise InvalidComponentsError(message.format(game=_(GAMES[detected_game].TITLE)))
    paths_by_stem = {normalize_file_stem(path.name): path for path in existing_paths}
    result = ExportResult([], [])
    for name, standard_content in GAMES[game].KIT.standard_files.items():
        if path := paths_by_stem.get(normalize_file_stem(name)):
            if _read_component_file(path) != standard_content:
                result.edited.append(path.name)
            continue
        try:
            write_file_atomically(directory / name, standard_content)
        except OSError as error:
            message = _("{file} cannot be written: {reason}.")
            raise InvalidComponentsError(
                message.format(file=name, reason=describe_os_error(error))
            ) from error
        result.written.append(name)
    return result


def detect_game(directory: Path) -> str:
    """Return the game whose files are in `directory`. Raises `InvalidComponentsError`."""
    if game := _infer_game(_list_component_files(directory)):
        return game
    raise InvalidComponentsError(
        _("This folder holds no component files. Export a set to it first.")
    )


def load(folder: Path, game: str) -> Data | None:
    """Load and validate the set for `game` in `folder`; return None if it is the standard set.

    Raises `InvalidComponentsError` if the set is invalid.
    """
    definition = GAMES[game]
    if (detected_game := detect_game(folder)) != game:
        message = _("This set is for {found}, not for {game}.")
        raise InvalidComponentsError(
            message.format(found=_(GAMES[detected_game].TITLE), game=_(definition.TITLE))
        )
    try:
        data = definition.KIT.read(read_files(folder))
    except InvalidComponentsError:
        raise
    except BadData as error:
        raise InvalidComponentsError(str(error)) from error
    if data == definition.standard_components():
        return None
    for options in definition.KIT.list_test_game_options(data):
        if error_message := _check_termination(definition, options, data):
            raise InvalidComponentsError(
                ValidationIssue(definition.KIT.end_condition_path, error_message).format_message(
                    data
                )
            )
    return data


def read_files(directory: Path) -> dict[str, bytes]:
    """Return the content of a set's files, by file name. Raises `InvalidComponentsError`."""
    return {
        decode_system_text(path.name): _read_component_file(path)
        for path in _list_component_files(directory)
    }


def _check_termination(definition: GameDefinition, options: Data, data: Data) -> str | None:
    """Return an error message if a random game reaches `MAX_PLAYOUT_MOVES`, else None.

    Validation of individual values in `data` cannot prove termination.
    """
    state, dealer, rng = definition.from_options(options, data), Dealer(1), Random(1)
    for _move in range(MAX_PLAYOUT_MOVES):
        if state.is_over:
            return None
        is_draw = state.decider == CHANCE
        state.apply(dealer.draw(state) if is_draw else rng.choice(state.legal_moves()))
    message = _(
        "a trial game with {seats} seats had not ended after {moves} random moves. "
        "Make the end easier to reach"
    )
    return message.format(seats=len(state.scores()), moves=MAX_PLAYOUT_MOVES)


def _infer_game(paths: Iterable[Path]) -> str | None:
    stems = {normalize_file_stem(path.name) for path in paths}
    match_counts = {
        name: len(stems & set(map(normalize_file_stem, definition.KIT.standard_files)))
        for name, definition in GAMES.items()
    }
    return max(match_counts, key=match_counts.__getitem__) if any(match_counts.values()) else None


def _list_component_files(directory: Path) -> list[Path]:
    try:
        paths = [
            directory / name
            for name in select_component_files(path.name for path in directory.iterdir())
        ]
    except FileNotFoundError, ValueError:  # ValueError: an invalid path name
        raise InvalidComponentsError(_("There is no such folder.")) from None
    except NotADirectoryError:
        raise InvalidComponentsError(_("This is a file. A set is a folder of files.")) from None
    except OSError as error:
        message = _("The folder cannot be read: {reason}.")
        raise InvalidComponentsError(message.format(reason=describe_os_error(error))) from error
    if len(paths) > MAX_FILE_COUNT:
        message = _("This folder has more TOML files than the limit of {limit}.")
        raise InvalidComponentsError(message.format(limit=MAX_FILE_COUNT))
    return paths


def _read_component_file(path: Path) -> bytes:
    """Return up to `MAX_FILE_SIZE + 1` bytes of `path`, so that oversize is detectable.

    Raises `InvalidComponentsError` if `path` is unreadable or not a regular file.
    """
    try:
        if not path.is_file():  # opening a FIFO would block indefinitely
            raise InvalidComponentsError(
                _("{file} is not an ordinary file.").format(file=path.name)
            )
        with path.open("rb") as file:
            return file.read(MAX_FILE_SIZE + 1)
    except OSError as error:
        message = _("{file} cannot be read: {reason}.")
        raise InvalidComponentsError(
            message.format(file=path.name, reason=describe_os_error(error))
        ) from error
