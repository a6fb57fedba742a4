"""Pure functions that transform a `Seating`. A disallowed change is a no-op."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from net.protocol import limits
from net.protocol.messages import PlayerRequest, PreviousOwner, SeatAssignment, Seating
from net.replication.replicated_log import GameConfig
from rules.text import fold_case


def replace_assignments(seating: Seating, assignments: Sequence[SeatAssignment]) -> Seating:
    """Return `seating` with `assignments` and updated voters: owners and the host are added, and
    former owners without a seat are removed.
    """
    owners = [assignment.owner for assignment in assignments if assignment.owner]
    removed_owners = {assignment.owner for assignment in seating.assignments} - {
        *owners,
        seating.host,
    }
    voters = [public_key for public_key in seating.voters if public_key not in removed_owners]
    all_voters = tuple(dict.fromkeys([*voters, seating.host, *owners]))
    return replace(
        seating, assignments=tuple(assignments), voters=all_voters[-2 * limits.MAX_SEATS :]
    )


def replace_assignment(seating: Seating, seat: int, assignment: SeatAssignment) -> Seating:
    """Return `seating` with `assignment` at index `seat`."""
    return replace_assignments(
        seating, [*seating.assignments[:seat], assignment, *seating.assignments[seat + 1 :]]
    )


def set_seat_colour(seating: Seating, seat: int, colour: str) -> Seating:
    """Return `seating` with `seat` in `colour`, swapping with any seat that has it."""
    old_colour = seating.assignments[seat].colour
    assignments = [
        replace(existing, colour=old_colour) if existing.colour == colour else existing
        for existing in seating.assignments
    ]
    assignments[seat] = replace(assignments[seat], colour=colour)
    return replace_assignments(seating, assignments)


def assign_players(
    seating: Seating, public_key: str, players: Sequence[PlayerRequest], colours: Sequence[str]
) -> Seating:
    """Return `seating` with `players` in the seats of `public_key`, then in open seats.

    For new games only.
    """
    owned_seats = seating.list_owned_seats(public_key)
    for seat in owned_seats[len(players) :]:
        seating = replace_assignment(
            seating, seat, SeatAssignment("", seating.assignments[seat].colour)
        )
    open_seats = [seat for seat, assignment in enumerate(seating.assignments) if assignment.is_open]
    for seat, player in zip(owned_seats + open_seats, players, strict=False):
        name = _make_name_unique(player.name, seating, seat)
        assignment = SeatAssignment(name, seating.assignments[seat].colour, player.kind, public_key)
        seating = replace_assignment(seating, seat, assignment)
        colour_holders = [
            existing for existing in seating.assignments if existing.colour == player.colour
        ]
        if player.colour in colours and all(
            existing.owner in ("", public_key) for existing in colour_holders
        ):
            seating = set_seat_colour(seating, seat, player.colour)
    return seating


def adapt_seating(seating: Seating, config: GameConfig) -> Seating:
    """Adapt `seating` to the game in `config`, dropping surplus open seats, then bot seats."""
    assignments = [
        existing
        if config.is_valid_player_kind(existing.kind)
        else SeatAssignment("", existing.colour)
        for existing in seating.assignments
    ]
    seats_by_priority = sorted(
        range(len(assignments)),
        key=lambda index: (not assignments[index].owner, assignments[index].is_open),
    )
    assignments = [assignments[seat] for seat in sorted(seats_by_priority[: len(config.colours)])]
    unused_colours = (
        colour
        for colour in config.colours
        if all(existing.colour != colour for existing in assignments)
    )
    recoloured = [
        existing
        if existing.colour in config.colours
        else replace(existing, colour=next(unused_colours))
        for existing in assignments
    ]
    return replace_assignments(seating, recoloured)


def restore_owner(seating: Seating, public_key: str, players: Sequence[PlayerRequest]) -> Seating:
    """Return `seating` with substitute bots removed from the seats of `public_key`, and their kind
    set to that of `players[0]`, if any.
    """
    for seat in seating.list_owned_seats(public_key):
        assignment = seating.assignments[seat]
        kind = players[0].kind if players else assignment.kind
        seating = replace_assignment(
            seating, seat, replace(assignment, kind=kind, substitute_bot="")
        )
    return seating


def transfer_seat(seating: Seating, seat: int, public_key: str, player: PlayerRequest) -> Seating:
    """Return `seating` with `seat` owned by `public_key` as `player`.

    The original owner is recorded, or restored if it is `public_key`.
    """
    assignment = seating.assignments[seat]
    previous_owner = assignment.previous_owner or (
        PreviousOwner(assignment.name, assignment.owner) if assignment.owner else None
    )
    name = player.name
    if previous_owner and previous_owner.public_key == public_key:
        name, previous_owner = previous_owner.name, None
    name = _make_name_unique(name, seating, seat)
    return replace_assignment(
        seating,
        seat,
        SeatAssignment(
            name, assignment.colour, player.kind, public_key, previous_owner=previous_owner
        ),
    )


def _make_name_unique(name: str, seating: Seating, seat: int) -> str:
    used_names = {
        fold_case(assignment.name)
        for candidate, assignment in enumerate(seating.assignments)
        if candidate != seat
    }
    if not name or fold_case(name) not in used_names:
        return name
    numbered_names = (
        f"{name[: limits.MAX_NAME_LENGTH - 2].rstrip()} {number}" for number in count(2)
    )
    return next(candidate for candidate in numbered_names if fold_case(candidate) not in used_names)
