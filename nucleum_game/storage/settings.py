"""User settings, stored as JSON in the data directory."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec

from nucleum_game.i18n import N_, NP_, _, describe_os_error
from nucleum_game.seats import MAX_NAME_LENGTH, Seat
from nucleum_game.storage.files import (
    get_data_directory,
    lock_data_directory,
    quarantine_file,
    write_file_atomically,
)

_MAX_FILE_SIZE = 1 << 16
_DECODE_ERRORS = (ValueError, msgspec.DecodeError, RecursionError)
_PROGRESS_FIELDS = frozenset({"tips_seen", "lessons_done"})
SPEEDS = ((0.5, N_("Slow")), (1.0, NP_("speed", "Normal")), (2.0, N_("Fast")), (4.0, N_("Fastest")))
"""The (value, label) choices for `animation_speed` and `baron_speed`."""


class Settings(msgspec.Struct):
    """All settings that persist between runs. A missing field takes its default."""

    language: str = msgspec.field(name="language", default="")
    """A code in `i18n.LANGUAGES`. Any other value selects the system language."""
    fullscreen: bool = msgspec.field(name="fullscreen", default=False)
    animation_speed: Annotated[float, msgspec.Meta(ge=0.25, le=8)] = msgspec.field(
        name="animation_speed", default=1.0
    )
    reduced_motion: bool = msgspec.field(name="reduced_motion", default=False)
    interface_scale: Annotated[float, msgspec.Meta(ge=0.5, le=2)] = msgspec.field(
        name="interface_scale", default=1.0
    )
    """A factor on the default scale; see `SceneManager.compute_scale`."""
    effects_volume: Annotated[float, msgspec.Meta(ge=0, le=1)] = msgspec.field(
        name="effects_volume", default=0.8
    )
    music_volume: Annotated[float, msgspec.Meta(ge=0, le=1)] = msgspec.field(
        name="music_volume", default=0.6
    )
    warn_before_draw: bool = msgspec.field(name="warn_before_draw", default=True)
    auto_end_turn: bool = msgspec.field(name="auto_end_turn", default=False)
    follow_active_board: bool = msgspec.field(name="follow_active_board", default=True)
    shuffle_seats: bool = msgspec.field(name="shuffle_seats", default=True)
    finished_a_game: bool = msgspec.field(name="finished_a_game", default=False)
    """Whether a game of Nucleum was completed. The first game uses an easier setup."""
    last_table: tuple[Seat, ...] = msgspec.field(name="last_table", default=())
    baron_speed: Annotated[float, msgspec.Meta(ge=0.25, le=8)] = msgspec.field(
        name="baron_speed", default=1.0
    )
    solo_barons: Annotated[int, msgspec.Meta(ge=1, le=2)] = msgspec.field(
        name="solo_barons", default=1
    )
    solo_challenges: tuple[str, ...] = msgspec.field(name="solo_challenges", default=())
    tips: bool = msgspec.field(name="tips", default=True)
    tips_seen: tuple[str, ...] = msgspec.field(name="tips_seen", default=())
    lessons_done: tuple[str, ...] = msgspec.field(name="lessons_done", default=())
    name: Annotated[str, msgspec.Meta(max_length=MAX_NAME_LENGTH)] = msgspec.field(
        name="name", default=""
    )
    """The player's display name in LAN games."""
    last_game: str = msgspec.field(name="last_game", default="")
    game_options: dict[str, dict[str, bool | str]] = msgspec.field(
        name="game_options", default_factory=dict
    )
    """The most recently selected non-default options, by game."""
    component_sets: dict[str, str] = msgspec.field(name="component_sets", default_factory=dict)
    """The directory of the most recently selected component set, by game."""


def get_settings_path() -> Path:
    """Return the path of the settings file."""
    return get_data_directory() / "settings.json"


def load_settings() -> tuple[Settings, str | None]:
    """Return the stored settings and a user-facing error message or None.

    Unreadable or invalid values take their defaults, and a corrupt file is quarantined.
    """
    try:
        try:
            stored_values = _read_settings_file()
        except _DECODE_ERRORS as error:
            message = _(
                "The settings file was damaged ({reason}), so the defaults are back. "
                "It is kept as {name}."
            )
            return Settings(), message.format(
                reason=error, name=quarantine_file(get_settings_path()).name
            )
        return _recover_settings(stored_values)
    except OSError as error:
        message = _("The settings could not be read ({reason}), so the defaults are in use.")
        return Settings(), message.format(reason=describe_os_error(error))


def _read_settings_file() -> dict[str, Any]:
    try:
        with get_settings_path().open("rb") as file:
            # Some text editors prepend a byte order mark.
            text = file.read(_MAX_FILE_SIZE).decode("utf-8-sig")
    except FileNotFoundError:
        return {}
    return msgspec.json.decode(text, type=dict[str, Any])


def _recover_settings(stored_values: dict[str, Any]) -> tuple[Settings, str | None]:
    """Return `Settings` from the valid `stored_values`, and an error message or None.

    If any value is invalid, quarantines the settings file and rewrites it with the valid values.
    """
    invalid_names = [
        name for name, value in stored_values.items() if not _is_valid_value(name, value)
    ]
    valid_values = {
        name: value for name, value in stored_values.items() if name not in invalid_names
    }
    settings = msgspec.convert(valid_values, Settings)
    if not invalid_names:
        return settings, None
    backup_path = quarantine_file(get_settings_path())
    with suppress(OSError):  # the next change rewrites the file or reports the error
        _write_settings_file(valid_values)
    message = _(
        "Some settings had wrong values and are back at their defaults: {settings}. "
        "The old file is kept as {name}."
    )
    return settings, message.format(settings=", ".join(invalid_names), name=backup_path.name)


def _is_valid_value(name: str, value: object) -> bool:
    try:
        msgspec.convert({name: value}, Settings)
    except _DECODE_ERRORS:
        return False
    return True


def _write_settings_file(stored_values: dict[str, Any]) -> None:
    write_file_atomically(
        get_settings_path(), msgspec.json.format(msgspec.json.encode(stored_values))
    )


def save_settings(settings: Settings, baseline: Settings | None = None) -> None:
    """Write the fields of `settings` that differ from `baseline`, or all if it is None.

    Other stored values are preserved, since another instance or a later release may have written
    them. An `OSError` leaves the file unchanged.
    """
    local_values = msgspec.to_builtins(settings)
    baseline_values = msgspec.to_builtins(baseline) or {}
    changes = {
        name: value for name, value in local_values.items() if value != baseline_values.get(name)
    }
    with lock_data_directory():
        try:
            msgspec.convert(stored_values := _read_settings_file(), Settings)
        except _DECODE_ERRORS:
            quarantine_file(get_settings_path())
            stored_values = {}
        for name in changes.keys() & baseline_values.keys() & _PROGRESS_FIELDS:
            added_items = [
                item
                for item in stored_values.get(name, ())
                if item not in (*baseline_values[name], *local_values[name])
            ]
            changes[name] = [*local_values[name], *added_items]
        _write_settings_file(local_values | stored_values | changes)
