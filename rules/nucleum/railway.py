"""Railway placement, colour matches, and inauguration of completed lines."""

from collections.abc import Sequence

from rules.nucleum import board, resources, tasks
from rules.nucleum.components import Colour
from rules.nucleum.events import LineOpened, Matched, RailwayLaid
from rules.nucleum.map_index import Link, Space
from rules.nucleum.moves import SKIP, LayRailway, Move
from rules.nucleum.position import Player, Position, Railway
from rules.nucleum.tasks import Task
from rules.tuples import remove_item


def compute_price(state: Position, space: Space) -> int:
    return state.component_index.costs.red_fee if space.red else 0


def get_legal_spaces(state: Position, player: Player) -> int:
    """Return the bitmask of spaces where `player` can lay a railway without conversions."""
    if not player.workers:
        return 0
    if player.thaler < state.component_index.costs.red_fee:
        return state.open_spaces & ~state.map.red_spaces
    return state.open_spaces


def list_space_moves(state: Position, task: tasks.PickSpace) -> Sequence[Move]:
    player = state.players[task.seat]
    mask = get_legal_spaces(state, player)
    moves: list[Move] = [
        move for space in state.map.spaces if space.bit & mask for move in space.lay_moves
    ]
    if task.optional and (mask or get_legal_spaces(state, resources.maximize_resources(player))):
        moves.append(SKIP)
    return moves


def get_end_colour(state: Position, railway: Railway, end: int) -> Colour | None:
    """Return the colour of `end` of `railway`, or None if it is wild."""
    if "wild_railways" in state.players[railway.owner].effects:
        return None
    return state.component_index.tile[railway.tile].colours[end]


def is_wild_railway(state: Position, railway: Railway) -> bool:
    """Return whether both ends of `railway` are wild."""
    return all(get_end_colour(state, railway, end) is None for end in (0, 1))


def find_matches(state: Position, railway: Railway, space: Space) -> list[Matched]:
    """Return the matches of laying `railway` on `space`, including those of adjacent tiles."""
    link, tiles = space.link, state.component_index.tile
    matches = []
    for side, adjacent_index in enumerate((space.index - 1, space.index + 1)):
        end = side ^ railway.turned
        neighbour_matches = []
        if adjacent_index not in link.spaces:
            facing_colour = link.cities[side].colour
        elif neighbour := state.railways[adjacent_index]:
            neighbour_end = (1 - side) ^ neighbour.turned
            facing_colour = get_end_colour(state, neighbour, neighbour_end)
            use = tiles[neighbour.tile].uses[neighbour_end]
            neighbour_matches = [Matched(neighbour.owner, state.map.spaces[adjacent_index].id, use)]
        else:
            continue
        colour = get_end_colour(state, railway, end)
        if colour is None or facing_colour is None or colour == facing_colour:
            matches += [
                Matched(railway.owner, space.id, tiles[railway.tile].uses[end]),
                *neighbour_matches,
            ]
    return matches


def pay_and_place_railway(state: Position, railway: Railway, space: Space, fee: int) -> None:
    """Pay `fee` and one worker, and move the tile of `railway` from its owner's hand to `space`.

    If that completes a line, push an `Inaugurate` task, which runs after any task that the caller
    pushes next.
    """
    player = state.players[railway.owner]
    state.events.append(RailwayLaid(player.seat, railway.tile, space.id, railway.turned))
    resources.add_thaler(state, player, -fee)
    resources.add_workers(state, player, -1)
    player.hand = remove_item(player.hand, railway.tile)
    board.place_railway(state, railway, space)
    if board.is_link_complete(state, space.link):
        state.push_tasks(tasks.Inaugurate(space.link.id))


def lay_railway(state: Position, task: tasks.PickSpace, move: Move) -> None:
    """If `move` is a `LayRailway`, pay for and place `task.tile`, then resolve its effects in the
    order of ruling A15.
    """
    if not isinstance(move, LayRailway):
        return
    player, space = state.players[task.seat], state.map.space[move.space]
    railway = Railway(task.seat, task.tile, move.turned)
    matched = find_matches(state, railway, space)
    pay_and_place_railway(state, railway, space, compute_price(state, space))
    state.push_tasks(*_create_match_tasks(state, task, space, matched))
    for name in ("achievement_after_railway", "thaler_after_railway"):
        if effect := player.effects.get(name):
            resources.grant_reward(state, player, effect.reward)
    state.events += matched


def _create_match_tasks(
    state: Position, task: tasks.PickSpace, space: Space, matched: list[Matched]
) -> list[Task]:
    """Return the action tasks that `matched` grants, in the order of ruling D2.

    The order is the new tile on `space`, the other tiles of `task.seat`, then rivals clockwise.
    """
    seat = task.seat
    may_fulfil = seat == state.turn and "wild_railways" in state.players[seat].effects
    new_uses = tuple([m.use for m in matched if m.space == space.id])
    neighbour_matches = [m for m in matched if m.space != space.id]
    if own_uses := tuple([m.use for m in neighbour_matches if m.seat == seat]):
        next_tasks: list[Task] = [
            tasks.Actions(seat, new_uses, may_fulfil),
            tasks.Actions(seat, own_uses, may_fulfil, ends_turn=not task.optional),
        ]
    else:
        next_tasks = [tasks.Actions(seat, new_uses, may_fulfil, ends_turn=not task.optional)]
    return (
        next_tasks + create_rival_tasks(state, seat, neighbour_matches)
        if neighbour_matches
        else next_tasks
    )


def create_rival_tasks(state: Position, seat: int, matched: list[Matched]) -> list[Task]:
    """Return the action tasks that `matched` grants to the rivals of `seat`, clockwise."""
    next_tasks: list[Task] = []
    for rival in state.players[seat + 1 :] + state.players[:seat]:
        if uses := tuple([m.use for m in matched if m.seat == rival.seat]):
            next_tasks.append(
                (tasks.BaronActions if rival.is_baron else tasks.Actions)(rival.seat, uses)
            )
    return next_tasks


def compute_inauguration_steps(link: Link, owners: list[int], seat: int) -> int:
    """Return the VP income steps for `seat`, given the `owners` of the tiles on `link`."""
    tile_count = owners.count(seat)
    return link.inauguration * (tile_count if link.per_tile else min(tile_count, 1))


def inaugurate_line(state: Position, task: tasks.Inaugurate) -> None:
    link = state.map.link[task.link]
    state.events.append(LineOpened(link.id))
    if link.inauguration:
        owners = board.list_railway_owners(state, link)
        for player in state.list_players_clockwise():
            steps = compute_inauguration_steps(link, owners, player.seat)
            if player.is_baron:
                resources.add_vp(state, player, steps)
            else:
                resources.advance_income(state, player, "vp_income", steps)
