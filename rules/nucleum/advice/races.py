"""Per-seat standings for purple contracts, milestone tiles, King's Day and the end conditions."""

from rules.nucleum import counts
from rules.nucleum.events import Condition
from rules.nucleum.position import Position


def get_contract_standings(state: Position, contract_id: str) -> dict[int, int]:
    """Return each seat's count of the items that `contract_id` requires, omitting Barons, who
    cannot fulfil it.
    """
    count_kind = state.component_index.contract[contract_id].count
    return {
        player.seat: counts.count_items(state, player, count_kind)
        for player in state.players
        if not player.is_baron
    }


def get_milestone_standings(state: Position, segment: int) -> dict[int, int]:
    """Return each seat's count of the items that the milestone tile of `segment` scores."""
    tile = state.component_index.milestone_tile[state.milestone_tiles[segment]]
    return {player.seat: counts.count_items(state, player, tile.count) for player in state.players}


def get_kings_day_standings(state: Position) -> dict[int, int]:
    """Return the space of each seat's highest milestone marker, or 0 if it has none."""
    return {player.seat: max(player.markers, default=0) for player in state.players}


def list_seats_before_kings_day(state: Position) -> list[int]:
    """Return the seats that must recharge before the next King's Day, or an empty list if no King's
    Day remains.
    """
    held_count = min(player.recharges for player in state.players)
    if held_count >= state.component_index.boards.ending.recharges:
        return []
    return [player.seat for player in state.players if player.recharges == held_count]


def get_condition_standings(state: Position, condition: Condition) -> dict[int, int]:
    """Return each eligible seat's progress towards `condition`, or an empty dict for "tiles" and
    "contracts".

    In a solo game, only the Barons' Recharges and the player's VP and technologies count (ruling
    B18).
    """
    barons = [player for player in state.players if player.is_baron]
    non_barons = [player for player in state.players if not player.is_baron]
    match condition:
        case "recharges":
            limit = state.component_index.boards.ending.recharges
            return {player.seat: min(player.recharges, limit) for player in barons or non_barons}
        case "technologies":
            return {player.seat: len(player.technologies) for player in non_barons}
        case "vp":
            return {player.seat: player.vp for player in non_barons}
        case "tiles" | "contracts":
            return {}
