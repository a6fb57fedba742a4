"""The save file format, specified in docs/saves.md. This module replays no moves."""

from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, Any, Final

import msgpack
import msgspec

from net import bounded_msgpack, limits
from nucleum_game.game_registry import GAMES
from nucleum_game.i18n import _, describe_os_error
from nucleum_game.seats import SEAT_KINDS, Seat, SeatError, validate_seats
from nucleum_game.storage.files import write_file_atomically
from nucleum_game.storage.saves.lan_state import LanSaveState
from rules import Data
from rules.component_sets import toml_parser

FORMAT_VERSION: Final = 2
SAVE_SUFFIX: Final = ".nucleum"
MAX_FILE_SIZE: Final = 8 * 2**20
MAX_MOVES: Final = limits.MAX_CONTAINER_ITEMS
MAX_SAVE_NAME: Final = 200
MAX_STRING_LENGTH: Final = toml_parser.MAX_FILE_SIZE
"""A save embeds its component set, in which a note can fill a whole file."""
SEED_RANGE: Final = range(-(2**63), 2**63)
"""The range of seeds that the format can store."""

_SHORT_LENGTH_LIMIT = msgspec.Meta(max_length=64)
_LOG_LENGTH_LIMIT = msgspec.Meta(max_length=MAX_MOVES)
_FILE_KIND: Final = "nucleum-save"
_MAGIC_BYTES: Final[bytes] = msgpack.packb("kind") + msgpack.packb(_FILE_KIND)
"""The bytes that follow the first byte of a save in every format version."""


class SaveError(Exception):
    """A failure to read or write a save, with a user-facing message."""


class UnsupportedSaveVersionError(SaveError):
    """A save that may be valid but requires a later release."""


class StoredMove(msgspec.Struct, frozen=True):
    """A serialized move. `text` remains readable if the rules can no longer decode `move`."""

    seat: int = msgspec.field(name="seat")
    move: Data = msgspec.field(name="move")
    text: str = msgspec.field(name="text")


class SaveContent(msgspec.Struct, frozen=True, kw_only=True):
    """The complete content of a save file."""

    game: str = msgspec.field(name="game")
    rules_version: int = msgspec.field(name="rules_version")
    id: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{16}\Z")] = msgspec.field(name="id")
    name: str | None = msgspec.field(name="name")
    seats: tuple[Seat, ...] = msgspec.field(name="seats")
    options: Data = msgspec.field(name="options")
    seed: Annotated[int, msgspec.Meta(ge=SEED_RANGE[0], le=SEED_RANGE[-1])] = msgspec.field(
        name="seed"
    )
    scores: list[int] = msgspec.field(name="scores")
    is_over: bool = msgspec.field(name="is_over")
    components: Data = msgspec.field(name="components")
    legacy_moves: list[StoredMove] = msgspec.field(name="earlier")
    base: Data | None = msgspec.field(name="base")
    log: list[StoredMove] = msgspec.field(name="log")
    undo_points: list[int] = msgspec.field(name="undo_points")
    snapshot: Data = msgspec.field(name="snapshot")
    digest: str = msgspec.field(name="digest")
    lan: LanSaveState | None = msgspec.field(name="lan", default=None)
    used_aids: tuple[str, ...] = msgspec.field(name="aids", default=())
    is_branch: bool = msgspec.field(name="is_branch", default=False)

    @property
    def all_moves(self) -> list[StoredMove]:
        """`legacy_moves`, followed by `log`."""
        return self.legacy_moves + self.log


class SaveHeader(msgspec.Struct, frozen=True, kw_only=True):
    """The `SaveContent` fields that the save list needs. The move lists remain encoded."""

    game: str = msgspec.field(name="game")
    rules_version: int = msgspec.field(name="rules_version")
    id: str = msgspec.field(name="id")
    name: str | None = msgspec.field(name="name")
    seats: Annotated[tuple[Seat, ...], _SHORT_LENGTH_LIMIT] = msgspec.field(name="seats")
    scores: Annotated[list[int], _SHORT_LENGTH_LIMIT] = msgspec.field(name="scores")
    is_over: bool = msgspec.field(name="is_over")
    legacy_moves: Annotated[list[msgspec.Raw], _LOG_LENGTH_LIMIT] = msgspec.field(name="earlier")
    log: Annotated[list[msgspec.Raw], _LOG_LENGTH_LIMIT] = msgspec.field(name="log")
    lan: Annotated[dict[str, msgspec.Raw], _SHORT_LENGTH_LIMIT] | None = msgspec.field(
        name="lan", default=None
    )


class _Envelope(msgspec.Struct):
    kind: str = msgspec.field(name="kind")
    format: int = msgspec.field(name="format")
    checksum: str = msgspec.field(name="checksum")
    content: msgspec.Raw = msgspec.field(name="content")


def encode_save(content: SaveContent) -> bytes:
    """Return the bytes of a save file for `content`."""
    encoded_content = msgspec.msgpack.encode(content)
    envelope = _Envelope(
        kind=_FILE_KIND,
        format=FORMAT_VERSION,
        checksum=_compute_checksum(encoded_content),
        content=msgspec.Raw(encoded_content),
    )
    return msgspec.msgpack.encode(envelope)


def write_save(path: Path, data: bytes) -> None:
    """Write `data` to `path` atomically. Raises `SaveError`."""
    try:
        write_file_atomically(path, data)
    except OSError as error:
        message = _("The game could not be saved in {folder}: {reason}.")
        raise SaveError(
            message.format(folder=path.parent, reason=describe_os_error(error))
        ) from error


def read_save(path: Path) -> SaveContent:
    """Decode the save at `path` and validate it without replay. Raises `SaveError`."""
    envelope = _decode_envelope(path, _read_bytes(path))
    try:
        if msgspec.convert(envelope["format"], int) > FORMAT_VERSION:
            raise _make_version_error(path)
        if envelope["checksum"] != _compute_checksum(msgpack.packb(envelope["content"])):
            raise make_corrupt_save_error(path, _("its checksum is wrong"))
        content = msgspec.convert(envelope["content"], SaveContent)
    except (KeyError, ValueError, msgspec.ValidationError) as error:
        raise make_corrupt_save_error(path, _("a part is missing or malformed")) from error
    _check_string_lengths(path, envelope, MAX_STRING_LENGTH)
    return _validate_content(path, content)


def read_save_header(path: Path) -> SaveHeader | SaveContent:
    """Decode the summary fields of the save at `path`, several times faster than `read_save`.

    If that fails, fall back to `read_save`, which raises `SaveError` with the cause.
    """
    with suppress(ValueError, msgspec.DecodeError, RecursionError):
        envelope = msgspec.msgpack.decode(_read_bytes(path), type=_Envelope)
        encoded_content = bytes(envelope.content)
        if envelope.format <= FORMAT_VERSION and envelope.checksum == _compute_checksum(
            encoded_content
        ):
            return _validate_content(path, msgspec.msgpack.decode(encoded_content, type=SaveHeader))
    return read_save(path)


def _validate_content[Content: (SaveContent, SaveHeader)](path: Path, content: Content) -> Content:
    if (
        content.game not in GAMES
        or content.rules_version > GAMES[content.game].RULES_VERSION
        or any(seat.kind not in SEAT_KINDS for seat in content.seats)
    ):
        raise _make_version_error(path)
    _check_string_lengths(
        path, [content.name, *(seat.name for seat in content.seats)], MAX_SAVE_NAME
    )
    try:
        seats = validate_seats(content.seats, content.game)
    except SeatError as error:
        raise make_corrupt_save_error(path, _("its seats cannot be played")) from error
    if len(content.scores) != len(seats):
        raise make_corrupt_save_error(path, _("its seats do not fit its game"))
    return msgspec.structs.replace(content, seats=seats)


def _check_string_lengths(path: Path, data: object, max_length: int) -> None:
    """Raise `SaveError` if a string or key at any depth of `data` is longer than `max_length`."""
    pending = [data]
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            pending += [*value, *value.values()]
        elif isinstance(value, list):
            pending += value
        elif isinstance(value, str) and len(value) > max_length:
            reason = _("it holds a text longer than the limit of {limit} characters")
            raise make_corrupt_save_error(path, reason.format(limit=max_length))


def make_corrupt_save_error(path: Path, reason: str) -> SaveError:
    """Return the `SaveError` for the corrupt save at `path`, citing `reason`."""
    return SaveError(_("{file} is damaged: {reason}.").format(file=path.name, reason=reason))


def _make_version_error(path: Path) -> UnsupportedSaveVersionError:
    message = _("{file} was saved by a newer release. Update the game to open it.")
    return UnsupportedSaveVersionError(message.format(file=path.name))


def _compute_checksum(encoded_content: bytes) -> str:
    return blake2b(encoded_content, digest_size=16).hexdigest()


def _read_bytes(path: Path) -> bytes:
    try:
        if not path.exists():
            raise SaveError(_("{file} does not exist.").format(file=path))
        # Opening a FIFO would block indefinitely.
        if not path.is_file():
            raise SaveError(_("{file} is not a file.").format(file=path))
        with path.open("rb") as file:
            data = file.read(MAX_FILE_SIZE + 1)
    except OSError as error:
        message = _("{file} cannot be read: {reason}.")
        raise SaveError(message.format(file=path, reason=describe_os_error(error))) from error
    if not data:
        raise SaveError(_("{file} is empty.").format(file=path.name))
    if data[0] >> 4 != 8 or not _MAGIC_BYTES.startswith(data[1 : len(_MAGIC_BYTES) + 1]):
        raise SaveError(_("{file} is not a Nucleum save.").format(file=path.name))
    if len(data) > MAX_FILE_SIZE:
        message = _("{file} is too large for a save: the limit is {limit} MiB.")
        raise SaveError(message.format(file=path.name, limit=MAX_FILE_SIZE // 2**20))
    return data


def _decode_envelope(path: Path, data: bytes) -> dict[str, Any]:
    try:
        envelope: dict[str, Any] = bounded_msgpack.decode_msgpack(data)
    except bounded_msgpack.TruncatedDataError as error:
        raise make_corrupt_save_error(path, _("it is cut short")) from error
    except bounded_msgpack.TrailingDataError as error:
        raise make_corrupt_save_error(path, _("it goes on past its end")) from error
    except bounded_msgpack.LimitExceededError as error:
        raise make_corrupt_save_error(path, _("it holds far more than any game")) from error
    except ValueError as error:
        raise make_corrupt_save_error(path, _("its data cannot be decoded")) from error
    return envelope
