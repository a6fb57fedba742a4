"""The save directory: file naming, listing, resuming and deletion."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import count
from pathlib import Path
from typing import Final

from net import sanitize_text
from nucleum_game.i18n import _, describe_os_error
from nucleum_game.seats import Seat
from nucleum_game.storage.files import get_data_directory
from nucleum_game.storage.saves.format import (
    MAX_SAVE_NAME,
    SAVE_SUFFIX,
    SaveContent,
    SaveError,
    UnsupportedSaveVersionError,
    read_save,
    read_save_header,
    write_save,
)
from nucleum_game.storage.saves.saved_game import SavedGame, load_save, restore_snapshot_state
from nucleum_game.system_text import decode_system_text, encode_file_name
from rules import State
from rules.prefixes import is_prefix
from rules.text import fold_case

AUTOSAVE_BACKUP_COUNT: Final = 3
_SUMMARY_CACHE_SIZE: Final = 10_000
"""The number of cached summaries. An entry is invalidated when its file changes."""

_AUTOSAVE_STEM: Final = re.compile(r"[0-9a-f]{16}(-window-\d+)?(-\d+)?")
_WINDOWS_DEVICE_NAMES: Final = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]")


@dataclass(frozen=True, slots=True)
class SaveSummary:
    """A row of the save list. With an `error_message`, only `path` and `modified_at` are set."""

    path: Path
    modified_at: float
    """The modification time as a Unix timestamp."""
    error_message: str | None = None
    name: str | None = None
    """The user-entered name, or None for an autosave."""
    game: str = ""
    game_id: str = ""
    seats: tuple[Seat, ...] = ()
    move_count: int = 0
    is_over: bool = False
    scores: tuple[int, ...] = ()
    is_lan: bool = False


def get_saves_directory() -> Path:
    """Return the directory of named saves."""
    return get_data_directory() / "saves"


def get_autosaves_directory() -> Path:
    """Return the directory of each game's latest autosave."""
    return get_saves_directory() / "auto"


def list_backup_paths(path: Path) -> list[Path]:
    """Return the backup paths of the autosave at `path`, newest first."""
    numbers = range(1, AUTOSAVE_BACKUP_COUNT + 1)
    return [path.parent / "earlier" / f"{path.stem}.{number}{SAVE_SUFFIX}" for number in numbers]


def choose_autosave_path(saved_game: SavedGame) -> Path:
    """Return an autosave path for `saved_game` at which no stored move would be lost."""
    moves = saved_game.serialize_all_moves()

    def can_overwrite(content: SaveContent) -> bool:
        return content.id == saved_game.id and is_prefix(content.all_moves, moves)

    return _find_available_path(get_autosaves_directory(), saved_game.id, can_overwrite)


def contains_all_moves(path: Path, saved_game: SavedGame) -> bool:
    """Return whether the save at `path` has the ID of `saved_game` and starts with all its moves.

    Returns False if the save is unreadable.
    """
    try:
        content = read_save(path)
    except SaveError:
        return False
    moves = saved_game.serialize_all_moves()
    return content.id == saved_game.id and is_prefix(moves, content.all_moves)


def write_named_save(saved_game: SavedGame, name: str) -> Path:
    """Save `saved_game` as `name` and return the path. Raises `SaveError`.

    Only a save of the same game with the same name is overwritten.
    """
    name = sanitize_text(name)
    if not name:
        raise SaveError(_("A save needs a name."))
    if len(name) > MAX_SAVE_NAME:
        message = _("A save's name can have at most {limit} characters.")
        raise SaveError(message.format(limit=MAX_SAVE_NAME))

    def is_same_save(content: SaveContent) -> bool:
        return content.id == saved_game.id and fold_case(content.name or "") == fold_case(name)

    path = _find_available_path(get_saves_directory(), _derive_file_stem(name), is_same_save)
    write_save(path, saved_game.to_bytes(name))
    return path


def _derive_file_stem(name: str) -> str:
    stem = "-".join(re.findall(r"\w+", name.lower()))[:40]
    if not stem or _WINDOWS_DEVICE_NAMES.fullmatch(stem):
        stem = f"game-{stem}".rstrip("-")
    return encode_file_name(stem)


def save_diverged_game(saved_game: SavedGame) -> str:
    """Save a diverged LAN game as an independent game, and return the save's name."""
    name = _("Set aside at move {number}").format(number=saved_game.move_count)
    write_named_save(saved_game.to_local_game(), name)
    return name


def save_to_directory(directory: Path, stem: str, game_id: str, data: bytes) -> Path:
    """Write `data` to a file in `directory` named after `stem`, and return its path.

    Only a save with the same `game_id` is overwritten.
    """
    path = _find_available_path(directory, stem, lambda content: content.id == game_id)
    write_save(path, data)
    return path


def resume_save(path: Path, keep_lan_state: bool = False) -> tuple[SavedGame, Path, list[str]]:
    """Load `path` for play. Return the game, its autosave path and user-facing warnings.

    A LAN game is converted to a local game unless `keep_lan_state` is true.
    """
    load_result, error = _read_save_with_fallback(path, load_save)
    warnings = []
    if error:
        warnings.append(
            _("{problem} An earlier autosave was opened instead.").format(problem=error)
        )
    if load_result.log_error:
        warnings.append(
            _(
                "This game was saved under other rules. It goes on from the saved position, "
                "and its earlier moves cannot be undone."
            )
        )
    if load_result.saved_game.lan_state and not keep_lan_state:
        local_game = load_result.saved_game.to_local_game()
        return local_game, choose_autosave_path(local_game), warnings
    can_overwrite = _is_autosave(path) and not error
    return (
        load_result.saved_game,
        path.absolute() if can_overwrite else choose_autosave_path(load_result.saved_game),
        warnings,
    )


def load_save_for_viewing(path: Path) -> SavedGame:
    """Return the game at `path`, with the same backup fallback as `resume_save`."""
    return _read_save_with_fallback(path, load_save)[0].saved_game


def read_final_state(path: Path) -> State | None:
    """Return the snapshot state of the save at `path`, or None if it cannot be read."""
    try:
        return restore_snapshot_state(_read_save_with_fallback(path, read_save)[0])
    except SaveError:
        return None


def delete_save(path: Path) -> None:
    """Delete the save at `path` and its backups. Raises `SaveError`."""
    for file_path in (path, *list_backup_paths(path)):
        try:
            file_path.unlink(missing_ok=True)
        except OSError as error:
            raise SaveError(f"{file_path.name}: {describe_os_error(error)}.") from error


def list_saves() -> list[SaveSummary]:
    """Return summaries of all named saves and autosaves, newest first, without replay.

    If saves share a game ID and name, each duplicate is listed under its file name.
    """
    summaries = list(_iter_summaries())
    paths_by_identity: dict[tuple[str, str], list[Path]] = {}
    for summary in summaries:
        if summary.name:
            paths_by_identity.setdefault((summary.game_id, summary.name), []).append(summary.path)
    copy_paths = {
        path
        for (_game_id, name), paths in paths_by_identity.items()
        for path in sorted(paths, key=partial(_rank_save_path, name))[1:]
    }
    return [
        replace(summary, name=_format_file_stem(summary.path))
        if summary.path in copy_paths
        else summary
        for summary in summaries
    ]


def _rank_save_path(name: str, path: Path) -> tuple[bool, int, Path]:
    """Return a sort key for `path` that orders the original file of the save `name`
    before copies.
    """
    return not path.stem.startswith(_derive_file_stem(name)), len(path.stem), path


def _format_file_stem(path: Path) -> str:
    return sanitize_text(decode_system_text(path.stem))


def find_latest_unfinished_save() -> SaveSummary | None:
    """Return the current save of the latest unfinished game, which "Continue" opens."""
    summaries = [summary for summary in _iter_summaries() if summary.error_message is None]
    saves_by_game: dict[str, list[SaveSummary]] = {}
    for summary in summaries:
        saves_by_game.setdefault(summary.game_id, []).append(summary)
    for summary in summaries:
        if not summary.is_over and summary is _select_current_save(saves_by_game[summary.game_id]):
            return summary
    return None


def _select_current_save(summaries: Sequence[SaveSummary]) -> SaveSummary:
    """Return the most advanced of one game's `summaries`, which are sorted newest first.

    The autosave is preferred, unless a save with more moves is at least as recent or continues its
    log. Modification times alone are unreliable, as copying and syncing change them.
    """
    current = next((summary for summary in summaries if summary.name is None), summaries[0])
    for other in summaries:
        if other.move_count > current.move_count and (
            other.modified_at >= current.modified_at or _is_superseded(current, other)
        ):
            current = other
    return current


def _is_superseded(summary: SaveSummary, other: SaveSummary) -> bool:
    """Return whether `other` continues the log of `summary`, and those moves were not undone."""
    if summary.name is None:
        for path in list_backup_paths(summary.path):
            with suppress(SaveError):
                previous = read_save_header(path)
                if len(previous.legacy_moves) + len(previous.log) > summary.move_count:
                    return False
    try:
        first, second = (
            _read_save_with_fallback(path, read_save)[0] for path in (summary.path, other.path)
        )
    except SaveError:
        return False
    return is_prefix(first.all_moves, second.all_moves)


def clear_summary_cache() -> None:
    """Clear the summary cache, so that the next listing reads every file."""
    _read_summary.cache_clear()


def _iter_summaries() -> Iterator[SaveSummary]:
    """Yield summaries newest first, reading each file lazily."""
    files = []
    for directory in (get_saves_directory(), get_autosaves_directory()):
        # Hidden files belong to the system, such as the "._NAME" metadata files of macOS.
        for path in directory.glob(f"[!.~]*{SAVE_SUFFIX}"):
            with suppress(OSError):  # a dangling symlink, or a concurrently deleted file
                stat = path.stat()
                files.append((stat.st_mtime, path, (stat.st_size, stat.st_ino, stat.st_ctime_ns)))
    for modified_at, path, file_version in sorted(files, reverse=True):
        try:
            yield _read_summary(path, modified_at, file_version)
        except SaveError as error:
            yield SaveSummary(path, modified_at, error_message=str(error))


@lru_cache(maxsize=_SUMMARY_CACHE_SIZE)
def _read_summary(path: Path, modified_at: float, _file_version: tuple[int, ...]) -> SaveSummary:
    content = _read_save_with_fallback(path, read_save_header)[0]
    name = sanitize_text(content.name) if content.name else _format_file_stem(path)
    return SaveSummary(
        path,
        modified_at,
        name=None if _is_autosave(path) else name,
        game=content.game,
        game_id=content.id,
        seats=content.seats,
        move_count=len(content.legacy_moves) + len(content.log),
        is_over=content.is_over,
        scores=tuple(content.scores),
        is_lan=content.lan is not None,
    )


def _is_autosave(path: Path) -> bool:
    """Return whether `path` is an autosave. A copy, such as "ID (1)", is not."""
    if not _AUTOSAVE_STEM.fullmatch(path.stem):
        return False
    try:
        return path.is_file() and path.parent.samefile(get_autosaves_directory())
    except OSError:
        return False


def _read_save_with_fallback[T](
    path: Path, reader: Callable[[Path], T]
) -> tuple[T, SaveError | None]:
    """Return `(reader(path), None)`, falling back to a backup if `path` is a corrupt autosave.

    The fallback returns the newest readable backup and the original `SaveError`. Without a readable
    backup, or for an unsupported version, the error is re-raised.
    """
    try:
        return reader(path), None
    except UnsupportedSaveVersionError:
        raise
    except SaveError as error:
        if _is_autosave(path):
            for backup_path in list_backup_paths(path):
                with suppress(SaveError):
                    return reader(backup_path), error
        raise


def _find_available_path(
    directory: Path, stem: str, can_overwrite: Callable[[SaveContent], bool]
) -> Path:
    """Return the first of `stem`, `stem-2`, ... that is unused or satisfies `can_overwrite`."""
    for number in count(1):
        path = directory / (
            f"{stem}{SAVE_SUFFIX}" if number == 1 else f"{stem}-{number}{SAVE_SUFFIX}"
        )
        try:
            if not path.exists() or can_overwrite(read_save(path)):
                break
        except SaveError:
            continue
        except OSError:
            break  # the subsequent write will fail and report the cause
    return path
