"""Serialization of a game to `SaveContent`, and its restoration through the rules."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from msgspec import Raw, msgpack

from nucleum_game.game_registry import GAMES
from nucleum_game.i18n import _
from nucleum_game.seats import SOLO_OPPONENTS, Seat, count_solo_opponents, validate_seats
from nucleum_game.storage.saves.format import (
    SEED_RANGE,
    SaveContent,
    StoredMove,
    encode_save,
    make_corrupt_save_error,
    read_save,
)
from nucleum_game.storage.saves.lan_state import LanSaveState
from rules import CHANCE, AppliedMove, BadData, Data, Dealer, GameLog, IllegalMove, Move, State
from rules.game_log import count_common_moves


def generate_seed() -> int:
    """Return a random seed from 0 to 999,999,999."""
    return secrets.randbelow(10**9)


def _has_matching_opponents(seats: Sequence[Seat], options: Mapping[str, Any]) -> bool:
    """Return whether `options` gives the same numbers of solo opponents as `seats` has."""
    counts = count_solo_opponents(seats)
    option_names = (opponent.count_option for opponent in SOLO_OPPONENTS.values())
    return all(options.get(name, 0) == counts[name] for name in option_names)


def _serialize_move(game_log: GameLog, applied_move: AppliedMove) -> StoredMove:
    return StoredMove(
        applied_move.seat, game_log.game.encode_move(applied_move.move), str(applied_move.move)
    )


class EncodedLogCache:
    """A cache of encoded moves, so that successive saves encode each move only once."""

    def __init__(self) -> None:
        self._applied_moves: list[AppliedMove] = []
        self._encoded_moves: list[Any] = []

    def encode_log(self, game_log: GameLog) -> list[StoredMove]:
        """Return the moves of `game_log` as raw msgpack values, usable only for encoding."""
        common_count = count_common_moves(self._applied_moves, game_log.steps)
        self._applied_moves[common_count:] = new_moves = game_log.steps[common_count:]
        self._encoded_moves[common_count:] = [
            Raw(msgpack.encode(_serialize_move(game_log, applied_move)))
            for applied_move in new_moves
        ]
        return self._encoded_moves


@dataclass(frozen=True, slots=True)
class SavedGame:
    """The in-memory form of a save."""

    id: str
    """The game ID, shared by all saves of one game."""
    seats: tuple[Seat, ...]
    seed: int
    game_log: GameLog
    legacy_moves: tuple[StoredMove, ...] = ()
    """Moves before the base state of `game_log`, which the current rules cannot replay."""
    lan_state: LanSaveState | None = None
    """The replication state of a LAN game, or None."""
    used_aids: tuple[str, ...] = ()
    """The subset of "hints" and "undo" that was used."""
    is_branch: bool = False
    """Whether it branches from a replay or repeats a daily game, so the records exclude it."""

    @classmethod
    def create_new_game(
        cls,
        game_name: str,
        seats: Sequence[Seat],
        options: Mapping[str, Any],
        seed: int,
        components: Data | None = None,
    ) -> Self:
        """Return a new game before its first draw, with the seat count options derived from
        `seats`.

        Raises `SeatError` for invalid `seats`, and `BadData` if `seed` is out of range or `options`
        contradicts `seats`.
        """
        seats = validate_seats(seats, game_name)
        if seed not in SEED_RANGE:
            raise BadData("a seed must fit in 64 bits")
        opponent_counts = count_solo_opponents(seats)
        player_count = len(seats) - opponent_counts.total()
        options = {"players": player_count, **opponent_counts, **options}
        if options["players"] != player_count:
            raise BadData(f"{player_count} seats cannot play a game for {options['players']}")
        if not _has_matching_opponents(seats, options):
            raise BadData(f"the solo opponents in seats do not match options {options}")
        game_log = GameLog(GAMES[game_name], options, components)
        return cls(secrets.token_hex(8), seats, seed, game_log)

    @property
    def move_count(self) -> int:
        """The total number of moves, including `legacy_moves` and draws."""
        return len(self.legacy_moves) + len(self.game_log.steps)

    def apply_pending_draws(
        self, draw_move: Callable[[State], Move] | None = None
    ) -> list[AppliedMove]:
        """Apply and return all pending draws, chosen by `draw_move` or else by `seed`."""
        draw_move = draw_move or Dealer(self.seed).draw
        game_log, applied_moves = self.game_log, []
        while game_log.state.decider == CHANCE:
            applied_moves.append(game_log.append_move(CHANCE, draw_move(game_log.state)))
        return applied_moves

    def copy(self) -> Self:
        """Return a copy that later moves do not affect."""
        return replace(self, game_log=self.game_log.copy())

    def to_local_game(self) -> Self:
        """Return a shallow copy with a new ID and seed and without `lan_state`."""
        return replace(self, id=secrets.token_hex(8), seed=generate_seed(), lan_state=None)

    def create_branch(self, move_count: int) -> Self:
        """Return a new local game from the first `move_count` moves.

        It gets a new seed, because a replay reveals the deck order.
        """
        game_log = self.game_log.copy()
        game_log.truncate_moves(move_count)
        game_log.restore_undo_points([])
        return replace(self.to_local_game(), game_log=game_log, is_branch=True)

    def serialize_moves(self) -> list[StoredMove]:
        """Return the moves of `game_log` in their stored form."""
        return [
            _serialize_move(self.game_log, applied_move) for applied_move in self.game_log.steps
        ]

    def serialize_all_moves(self) -> list[StoredMove]:
        """Return `legacy_moves`, followed by the moves of `game_log` in their stored form."""
        return [*self.legacy_moves, *self.serialize_moves()]

    def to_bytes(self, name: str | None = None, log_cache: EncodedLogCache | None = None) -> bytes:
        """Serialize the game to the bytes of a save file, storing `name` as the save's name."""
        game_log, game, state = self.game_log, self.game_log.game, self.game_log.state
        content = SaveContent(
            game=game.NAME,
            rules_version=game.RULES_VERSION,
            id=self.id,
            name=name,
            seats=self.seats,
            options=game_log.options,
            seed=self.seed,
            scores=state.scores(),
            is_over=state.is_over,
            components=game_log.components or game.standard_components(),
            legacy_moves=list(self.legacy_moves),
            base=game_log.base,
            log=log_cache.encode_log(game_log) if log_cache else self.serialize_moves(),
            undo_points=game_log.undo_points,
            snapshot=state.to_data(),
            digest=state.digest(),
            lan=self.lan_state,
            used_aids=self.used_aids,
            is_branch=self.is_branch,
        )
        return encode_save(content)


@dataclass(frozen=True, slots=True)
class LoadResult:
    """A loaded game and the results of its verification."""

    saved_game: SavedGame
    rules_version: int
    """The rules version that wrote the file."""
    log_error: str | None
    """The reason why the log does not replay, in which case the snapshot is used."""
    snapshot_error: str | None
    """The reason why the snapshot is unusable, in which case the log is used."""


class _RestoreError(Exception):
    """A failure to restore the state from a save's log or from its snapshot."""


def load_save(path: Path) -> LoadResult:
    """Read `path`, replay its log and verify its snapshot. Raises `SaveError` if both fail."""
    content = read_save(path)
    components = _get_custom_components(content)
    game_log = log_error = snapshot_error = None
    # An older release may have used another digest algorithm, so accept the snapshot's too.
    accepted_digests = {content.digest}
    try:
        game_log = _restore_from_snapshot(content, components)
        accepted_digests.add(game_log.state.digest())
    except _RestoreError as error:
        snapshot_error = str(error)
    legacy_moves = content.legacy_moves
    try:
        game_log = _restore_from_log(content, components, accepted_digests)
    except _RestoreError as error:
        log_error = str(error)
        legacy_moves = content.all_moves
    if game_log is None:
        raise make_corrupt_save_error(path, f"{log_error}; {snapshot_error}")
    has_unknown_seat = any(move.seat >= len(content.seats) for move in legacy_moves)
    if (
        has_unknown_seat
        or len(game_log.state.scores()) != len(content.seats)
        or not _has_matching_opponents(content.seats, content.options)
    ):
        raise make_corrupt_save_error(path, _("its seats do not fit its game"))
    saved_game = SavedGame(
        content.id,
        content.seats,
        content.seed,
        game_log,
        tuple(legacy_moves),
        content.lan,
        content.used_aids,
        content.is_branch,
    )
    return LoadResult(saved_game, content.rules_version, log_error, snapshot_error)


def restore_snapshot_state(content: SaveContent) -> State | None:
    """Return the state in the snapshot of `content`, or None if it is unreadable."""
    try:
        return _restore_from_snapshot(content, _get_custom_components(content)).state
    except _RestoreError:
        return None


def _get_custom_components(content: SaveContent) -> Data | None:
    is_standard = content.components == GAMES[content.game].standard_components()
    return None if is_standard else content.components


def _restore_from_log(
    content: SaveContent, components: Data | None, accepted_digests: set[str]
) -> GameLog:
    game = GAMES[content.game]
    try:
        game_log = GameLog(game, content.options, components, content.base)
    except BadData as error:
        raise _RestoreError(
            _("the log's start cannot be set up ({why})").format(why=error)
        ) from error
    for move_number, entry in enumerate(content.log, len(content.legacy_moves) + 1):
        try:
            game_log.append_move(entry.seat, game.decode_move(entry.move))
        except (BadData, IllegalMove) as error:
            message = _("move {number}, {text!r}, does not replay ({why})")
            raise _RestoreError(
                message.format(number=move_number, text=entry.text, why=error)
            ) from error
    if game_log.state.digest() not in accepted_digests:
        raise _RestoreError(_("the log leads to another position than the one saved"))
    try:
        game_log.restore_undo_points(content.undo_points)
    except BadData as error:
        raise _RestoreError(str(error)) from error
    return game_log


def _restore_from_snapshot(content: SaveContent, components: Data | None) -> GameLog:
    game = GAMES[content.game]
    is_older_version = content.rules_version < game.RULES_VERSION
    try:
        game_log = GameLog(game, content.options, components, content.snapshot)
    except BadData as error:
        if is_older_version and components is not None:
            # The current rules may require component fields that the older release lacked.
            return _restore_from_snapshot(content, None)
        raise _RestoreError(_("the snapshot cannot be read ({why})").format(why=error)) from error
    if not is_older_version and game_log.state.digest() != content.digest:
        raise _RestoreError(_("the snapshot does not match its digest"))
    return game_log
