"""The replicated log, and the game state that every peer derives from it in lockstep."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from net.protocol.messages import (
    HUMAN,
    FullLog,
    LogEntry,
    LogRank,
    LogSetup,
    MoveEntry,
    RulesVersion,
    Seating,
    SeatingEntry,
    UndoEntry,
)
from rules import AppliedMove, BadData, Game, GameLog, IllegalMove, Move


class InvalidEntryError(ValueError):
    """A log entry that the local rules reject, or that yields a different state digest."""


@dataclass(frozen=True, slots=True)
class GameConfig:
    """The application's configuration of a game: rules, colours, bots and valid seatings."""

    game: Game
    colours: tuple[str, ...]
    bot_kinds: tuple[str, ...]
    is_playable: Callable[[Seating], bool] = lambda seating: True

    @property
    def rules_version(self) -> RulesVersion:
        """The game name and rules version, which all peers must share."""
        return self.game.NAME, self.game.RULES_VERSION

    def is_valid_seating(self, seating: Seating) -> bool:
        """Return whether the application can display and play `seating`."""
        assignments = seating.assignments
        return (
            len({assignment.colour for assignment in assignments} & set(self.colours))
            == len(assignments)
            and all(
                self.is_valid_player_kind(assignment.kind)
                for assignment in assignments
                if assignment.owner
            )
            and all(
                assignment.substitute_bot in ("", *self.bot_kinds) for assignment in assignments
            )
            and self.is_playable(seating)
        )

    def is_valid_player_kind(self, kind: str) -> bool:
        """Return whether a guest may request a seat for a player of this `kind`."""
        return kind == HUMAN or kind in self.bot_kinds


def compute_log_rank(entries: Sequence[LogEntry]) -> LogRank:
    """Return the `LogRank` of `entries`. Entries appended under epoch 0 only break ties."""
    seating_entries = (
        (index, entry) for index, entry in enumerate(entries) if type(entry) is SeatingEntry
    )
    return _compute_rank(seating_entries, len(entries))


def compute_full_log_rank(full_log: FullLog) -> LogRank:
    """Return the `LogRank` of `full_log`."""
    return max(full_log.base_rank, compute_log_rank(full_log.entries))


def _compute_rank(seating_entries: Iterable[tuple[int, SeatingEntry]], entry_count: int) -> LogRank:
    epoch, elected_length = 0, entry_count
    for index, entry in seating_entries:
        epoch, elected_length = (
            (entry.epoch, entry_count) if entry.epoch else (epoch, min(elected_length, index))
        )
    return epoch, elected_length, entry_count


def create_game_log(game: Game, setup: LogSetup) -> GameLog:
    """Return a game log without moves for `setup`. Raises `BadData`."""
    components = None if setup.components == game.standard_components() else setup.components
    return GameLog(game, setup.options, components, setup.base)


def apply_action(game_log: GameLog, entry: MoveEntry | UndoEntry) -> list[AppliedMove]:
    """Apply `entry` to `game_log`, and return the moves that it added or removed.

    Raises `BadData` or `IllegalMove`. The digest is not verified.
    """
    if isinstance(entry, UndoEntry):
        if undone_moves := game_log.undo_moves():
            return undone_moves
        raise IllegalMove("the log has no undoable move batch")
    if entry.seat != game_log.state.decider:
        raise IllegalMove(f"entry.seat is {entry.seat}, expected {game_log.state.decider}")
    moves = list(map(game_log.game.decode_move, entry.moves))
    return game_log.play_moves(moves, undoable=entry.undoable)


class ReplicatedLog:
    """A log of entries validated by the rules. `InvalidEntryError` leaves it unchanged.

    If `setup.base` replaces entries that no longer replay, `base_rank` is their rank.
    """

    def __init__(
        self,
        config: GameConfig,
        setup: LogSetup,
        entries: Sequence[LogEntry] = (),
        base_rank: LogRank = (0, 0, 0),
    ) -> None:
        self.config = config
        self.setup = setup
        self.base_rank = base_rank
        try:
            self.game_log = create_game_log(config.game, setup)
        except BadData as error:
            raise InvalidEntryError(str(error)) from error
        self.entries: list[LogEntry] = []
        self.seating: Seating | None = None
        self.epoch = 0
        """The latest host's epoch, or 0 if that host was not elected."""
        self.action_count = 0
        """The number of move and undo entries, which a proposal must quote."""
        self._seating_entries: list[tuple[int, SeatingEntry]] = []
        self.digest = self.game_log.state.digest()
        self.elapsed_ms = [0] * len(self.game_log.state.scores())
        for entry in entries:
            self._apply_entry(entry, self.game_log)  # no copy: an error here aborts construction

    @staticmethod
    def extract_setup(game_log: GameLog) -> LogSetup:
        """Return the options, components and base state of `game_log`."""
        components = game_log.components or game_log.game.standard_components()
        return LogSetup(game_log.options, components, game_log.base)

    @classmethod
    def from_game_log(
        cls, config: GameConfig, game_log: GameLog, base_rank: LogRank = (0, 0, 0)
    ) -> Self:
        """Create a log from the moves of `game_log`, a game played outside this table."""
        log = cls(config, cls.extract_setup(game_log), base_rank=base_rank)
        for applied_move in game_log.steps:
            log.append_moves([applied_move.move], undoable=False)
        return log

    @classmethod
    def restore(
        cls, config: GameConfig, game_log: GameLog, entries: Sequence[LogEntry], seating: Seating
    ) -> Self:
        """Create the log of a saved `game_log` by replaying `entries`.

        If replay fails or the digest differs, rebuild it from the moves of `game_log` with
        `seating`, preserving the rank of `entries`.
        """
        with suppress(InvalidEntryError):
            log = cls(config, cls.extract_setup(game_log), entries)
            if log.digest == game_log.state.digest():
                return log
        rank = compute_log_rank(entries)
        log = cls.from_game_log(config, game_log, rank)
        with suppress(InvalidEntryError):
            log.append_entry(SeatingEntry(seating, rank[0]))
        return log

    @property
    def rank(self) -> LogRank:
        """The `LogRank` of this log."""
        return max(self.base_rank, _compute_rank(self._seating_entries, len(self.entries)))

    def to_message(self) -> FullLog:
        """Return the setup and all entries as a `FullLog` message."""
        return FullLog(self.setup, tuple(self.entries), self.base_rank)

    def append_moves(
        self, moves: Sequence[Move], undoable: bool, duration_ms: int = 0
    ) -> MoveEntry:
        """Apply the deciding seat's `moves` as one entry (host only). Raises `IllegalMove`."""
        seat = self.game_log.state.decider
        applied_moves = self.game_log.play_moves(moves, undoable=undoable)
        encoded_moves = tuple(
            self.config.game.encode_move(applied_move.move) for applied_move in applied_moves
        )
        entry = MoveEntry(seat, encoded_moves, self.game_log.state.digest(), undoable, duration_ms)
        self._record_action(entry, seat)
        return entry

    def append_undo(self, duration_ms: int = 0) -> UndoEntry:
        """Undo the last move batch as a new entry (host only). Raises `IllegalMove`."""
        seat = self.game_log.state.decider
        if not self.game_log.undo_moves():
            raise IllegalMove("the log has no undoable move batch")
        entry = UndoEntry(self.game_log.state.digest(), duration_ms)
        self._record_action(entry, seat)
        return entry

    def append_entry(self, entry: LogEntry) -> None:
        """Validate and append a host's `entry`. Raises `InvalidEntryError`."""
        self._apply_entry(entry, self.game_log.copy())

    def _apply_entry(self, entry: LogEntry, game_log: GameLog) -> None:
        if isinstance(entry, SeatingEntry):
            assignments = entry.seating.assignments
            if len(assignments) != len(self.elapsed_ms) or not self.config.is_valid_seating(
                entry.seating
            ):
                raise InvalidEntryError(f"invalid seating for {len(self.elapsed_ms)} seats")
            self.seating, self.epoch = entry.seating, entry.epoch
            self._seating_entries.append((len(self.entries), entry))
            self.entries.append(entry)
            return
        seat = game_log.state.decider
        try:
            apply_action(game_log, entry)
        except (BadData, IllegalMove) as error:
            raise InvalidEntryError(str(error)) from error
        if game_log.state.digest() != entry.digest:
            raise InvalidEntryError(f"entry.digest {entry.digest!r} differs from the local digest")
        self.game_log = game_log
        self._record_action(entry, seat)

    def _record_action(self, entry: MoveEntry | UndoEntry, seat: int) -> None:
        self.entries.append(entry)
        self.action_count += 1
        self.digest = entry.digest
        if seat >= 0:
            self.elapsed_ms[seat] += entry.duration_ms
