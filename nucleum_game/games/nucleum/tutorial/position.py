"""Construction of a game state from the `[position]` table of a lesson file.

Omitted values default to the state after the draft, with an empty map.
"""

from collections.abc import Sequence

from msgspec import Struct, field

from rules import Data, codec
from rules.nucleum import BARON
from rules.nucleum.events import Condition
from rules.nucleum.position_builder import PositionBuilder
from rules.nucleum.state import State
from rules.schema import FrozenStruct, convert_data


class _SeatDescription(FrozenStruct, frozen=True):
    thaler: int | None = field(name="thaler", default=None)
    workers: int | None = field(name="workers", default=None)
    vp: int | None = field(name="vp", default=None)
    achievements: int | None = field(name="achievements", default=None)
    income: tuple[int, int, int] | None = field(name="income", default=None)
    hand: tuple[str, ...] = field(name="hand", default=())
    played: tuple[str, ...] = field(name="played", default=())
    contracts: tuple[str, ...] | None = field(name="contracts", default=None)
    technologies: tuple[str, ...] = field(name="technologies", default=())
    markers: tuple[int, ...] | None = field(name="markers", default=None)
    pieces: dict[str, str] = field(name="pieces", default_factory=dict)
    """Piece ids by site id."""
    lines: tuple[str, ...] = field(name="lines", default=())


class _PositionDescription(FrozenStruct, frozen=True):
    seats: tuple[_SeatDescription, ...] = field(name="seats", default=())
    round: int = field(name="round", default=1)
    nucleums: tuple[str, ...] = field(name="nucleums", default=())
    neutral: dict[str, str] = field(name="neutral", default_factory=dict)
    energized: tuple[str, ...] = field(name="energized", default=())
    market: tuple[str, ...] = field(name="market", default=())
    offer: tuple[str, ...] = field(name="offer", default=())
    milestone_tiles: tuple[str, ...] = field(name="milestone_tiles", default=())
    waiting_nucleums: tuple[bool, ...] = field(name="waiting_nucleums", default=())
    left: dict[str, int] = field(name="left", default_factory=dict)
    conditions: tuple[Condition, ...] = field(name="conditions", default=())
    """The end conditions that the last seat has met."""


def _get_specified_fields(struct: Struct, *field_names: str) -> Data:
    return {
        name: value for name in field_names if (value := getattr(struct, name)) not in (None, ())
    }


def build_position(description: Data, rivals: Sequence[str]) -> tuple[State, Data]:
    """Return the state for `description`, with seat 0 to move, and its game options.

    Raises `BadData` if `description` is invalid.
    """
    position: _PositionDescription = convert_data(
        description, _PositionDescription, "not a position"
    )
    seat_count, baron_count = 1 + len(rivals), rivals.count(BARON)
    builder = PositionBuilder(seat_count, barons=baron_count)
    with codec.convert_lookup_errors():
        _apply_description(builder, position)
    builder.add_end_conditions(*position.conditions, seat=seat_count - 1)
    return builder.build_state(round=position.round), {
        "players": seat_count - baron_count,
        "barons": baron_count,
    }


def _apply_description(builder: PositionBuilder, position: _PositionDescription) -> None:
    for seat_index, seat in enumerate(position.seats):
        builder.configure_seat(
            seat_index,
            hand=seat.hand,
            played=seat.played,
            contracts=seat.contracts,
            tech=seat.technologies,
            markers=seat.markers,
            **_get_specified_fields(seat, "thaler", "workers", "vp", "achievements", "income"),
        )
        builder.add_lines(seat_index, *seat.lines)
    pieces_by_owner = [*enumerate(seat.pieces for seat in position.seats), (None, position.neutral)]
    for owner, pieces in pieces_by_owner:
        for site, piece in pieces.items():
            builder.add_piece(owner, piece, site, energized=site in position.energized)
    builder.add_nucleums(*position.nucleums).set_deck_sizes(**position.left)
    builder.set_side_board(
        **_get_specified_fields(position, "market", "offer", "milestone_tiles", "waiting_nucleums")
    )
