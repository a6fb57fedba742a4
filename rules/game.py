"""The protocols that every game implements, and on which saves, bots and the network depend."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, Protocol, Self

from rules.text import replace_unprintable

CHANCE: Final = -1
"""The value of `decider` while a draw or die roll is pending."""

NOBODY: Final = -2
"""The value of `decider` once the game is over."""

type Data = dict[str, Any]
"""Plain data with string keys, serializable as msgpack and JSON."""


class Move:
    """Base class of every game's moves. A move is immutable, hashable and formatted by `str`."""

    __slots__ = ()


class Event:
    """Base class of every game's events. An event is an immutable record of a move's effect."""

    __slots__ = ()


class AutomaticMove(Event):
    """Marker base class for events of an automated opponent, which block undo."""

    __slots__ = ()


class _RulesError(ValueError):
    """An error whose message is sanitized and truncated to one printable line."""

    def __str__(self) -> str:
        text = super().__str__()
        text = f"{text[:200]}...{text[-100:]}" if len(text) > 400 else text
        return replace_unprintable(text)


class IllegalMove(_RulesError):
    """A well-formed move that is not legal in the current state."""


class BadData(_RulesError):
    """Data that is not a valid move, state, component set or set of options."""


class State[M: Move = Any, E: Event = Any](Protocol):
    """A mutable game state with moves `M` and events `E`, which `apply` modifies in place.

    A bare `State` is the state of any game, for code that only passes the game's moves back to it.
    """

    @property
    def decider(self) -> int:
        """The seat that must move now, or `CHANCE` or `NOBODY`."""

    @property
    def is_over(self) -> bool:
        """Whether the game has ended and the scores are final."""

    def legal_moves(self) -> Sequence[M]:
        """Return the legal moves in a fixed order; empty only if the game is over."""

    def apply(self, move: M) -> Sequence[E]:
        """Apply `move` and return the resulting events.

        Raises `IllegalMove`, leaving the state unchanged, if `move` is not legal.
        """

    def odds(self) -> Sequence[tuple[M, int]]:
        """Return `(move, weight)` for each outcome of the pending draw; empty if there is none."""

    def get_pending_draw(self) -> tuple[str, int]:
        """Return the name of the deck or die of the pending draw, and its previous draw count."""

    def scores(self) -> list[int]:
        """Return each seat's score as if the game ended in this state."""

    def winners(self) -> list[int]:
        """Return the winning seats, after tie-breaks, as if the game ended in this state."""

    def copy(self) -> Self:
        """Return an independent copy of this state."""

    def digest(self) -> str:
        """Return a platform-independent hash of this state."""

    def to_data(self) -> Data:
        """Serialize this state to the plain data that `Game.from_data` accepts."""


class Game[M: Move = Any](Protocol):
    """The interface of a rules package, such as `rules.nucleum`.

    `components` is always a complete component set as plain data, with one entry per file; None
    selects the standard set. Every function that decodes data raises `BadData` with the cause.
    """

    @property
    def NAME(self) -> str:
        """The game's identifier in saves and on the command line."""

    @property
    def RULES_VERSION(self) -> int:
        """A version that is incremented whenever an existing log might replay differently."""

    def new_game(self, players: int, *, components: Data | None = None) -> State[M]:
        """Create the initial state for `players` seats, with default options."""

    def from_options(self, options: Mapping[str, Any], components: Data | None = None) -> State[M]:
        """Create the initial state from `options`, the keyword arguments of `new_game`."""

    def from_data(self, data: Data, components: Data | None = None) -> State[M]:
        """Restore the state that `State.to_data` serialized to `data`."""

    def standard_components(self) -> Data:
        """Return the packaged component set, which the caller must not modify."""

    def encode_move(self, move: Move) -> Data:
        """Serialize `move` to plain data with named fields."""

    def decode_move(self, data: Data) -> M:
        """Restore the move that `encode_move` serialized to `data`."""
