"""Unlocking of technologies. Each ongoing effect is applied by the action that it modifies."""

from collections.abc import Sequence

from rules.nucleum import resources, tasks
from rules.nucleum.component_index import Technology
from rules.nucleum.events import TileTaken, Unlocked
from rules.nucleum.moves import TAKE_VP, Move, Unlock
from rules.nucleum.position import Player, Position


def list_technology_moves(state: Position, task: tasks.PickTechnology) -> Sequence[Move]:
    player = state.players[task.seat]
    unlocks = [
        Unlock(technology.id)
        for technology in state.component_index.technologies[player.experiment]
        if technology.level <= task.level and technology.id not in player.technologies
    ]
    return [*unlocks, TAKE_VP] if unlocks else ()


def take_vp(state: Position, task: tasks.PickTechnology) -> None:
    resources.add_vp(state, state.players[task.seat], task.level)


def record_technology(player: Player, technology: Technology) -> None:
    """Record `technology` as unlocked by `player`, without triggering its immediate effect."""
    player.technologies = tuple(sorted((*player.technologies, technology.id)))
    if technology.name and not technology.is_immediate:
        player.effects = {**player.effects, technology.name: technology.effect}


def apply_technology_move(state: Position, task: tasks.PickTechnology, move: Move) -> None:
    if not isinstance(move, Unlock):
        take_vp(state, task)
        return
    seat, player = task.seat, state.players[task.seat]
    technology = state.component_index.technology[move.technology]
    record_technology(player, technology)
    state.events.append(Unlocked(seat, technology.id))
    if len(player.technologies) == len(state.component_index.technologies[player.experiment]):
        resources.meet_condition(state, player, "technologies")

    if technology.use:
        state.push_tasks(tasks.Actions(seat, (technology.use,)))
    elif technology.name == "tile_and_railway_now":
        state.push_tasks(tasks.PickFreeTile(seat, then_railway=True))
    elif technology.name == "special_tiles_now":
        for tile in state.component_index.components.tiles.special:
            player.hand += (tile.id,)
            state.events.append(TileTaken(seat, tile.id, None))
    elif technology.is_immediate:
        resources.grant_reward(state, player, technology.effect.reward)
