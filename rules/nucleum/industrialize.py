"""The Industrialize action: choice of a mine or turbine, then of a site."""

from collections.abc import Sequence

from rules.bitmasks import iter_members
from rules.nucleum import board, counts, resources, tasks
from rules.nucleum.component_index import Piece
from rules.nucleum.components import Reward
from rules.nucleum.events import Built
from rules.nucleum.map_index import Site
from rules.nucleum.moves import Build, ChoosePiece
from rules.nucleum.position import Player, Position
from rules.nucleum.tasks import Perks


def compute_worker_cost(perks: Perks, piece: Piece) -> int:
    return max(0, piece.cost - perks.workers_off)


def compute_price(state: Position, perks: Perks, site: Site) -> int:
    return board.compute_site_price(state, 0, site.red, perks.thaler_off)


def _get_available_sites(state: Position, player: Player, perks: Perks) -> int:
    """Return the bitmask of free sites, of any site type, that `player` can reach and afford with
    `perks`.
    """
    sites = state.free_sites & board.get_reachable_sites(state, player, perks.anywhere)
    return sites & board.get_affordable_sites(state, player.thaler, 0, perks.thaler_off)


def _list_buildable_pieces(state: Position, player: Player, perks: Perks) -> list[ChoosePiece]:
    sites, ground = _get_available_sites(state, player, perks), state.map.ground
    return [
        piece.choose_move
        for piece in state.component_index.industry
        if sites & ground[piece.ground]
        and not player.built & piece.bit
        and compute_worker_cost(perks, piece) <= player.workers
    ]


def can_industrialize(state: Position, player: Player, perks: Perks) -> bool:
    return bool(_list_buildable_pieces(state, player, perks))


def begin_action(state: Position, player: Player, perks: Perks) -> None:
    state.push_tasks(tasks.PickIndustry(player.seat, perks))


def list_piece_moves(state: Position, task: tasks.PickIndustry) -> Sequence[ChoosePiece]:
    return _list_buildable_pieces(state, state.players[task.seat], task.perks)


def pick_piece(state: Position, task: tasks.PickIndustry, move: ChoosePiece) -> None:
    state.push_tasks(tasks.PickIndustrySite(task.seat, task.perks, move.piece))


def list_site_moves(state: Position, task: tasks.PickIndustrySite) -> Sequence[Build]:
    player, piece = state.players[task.seat], state.component_index.piece[task.piece]
    if compute_worker_cost(task.perks, piece) > player.workers:
        return ()
    sites = _get_available_sites(state, player, task.perks) & state.map.ground[piece.ground]
    return [site.build_move for site in iter_members(sites, state.map.sites)]


def list_rewards(
    state: Position, player: Player, perks: Perks, piece: Piece, site: Site
) -> list[Reward]:
    """Return the rewards for building `piece` on `site`, in order (ruling A22)."""
    component_index, gains = state.component_index, []
    if piece.ground == "mine":
        gains.append(Reward(uranium=counts.count_items(state, player, "mines") + 1 + site.bonus))
    if effect := player.effects.get("uranium_after_industry"):
        gains.append(effect.reward)
    partner = (component_index.turbines if piece.ground == "mine" else component_index.mines)[
        piece.row
    ]
    if player.built & partner.bit:
        gains.append(component_index.boards.industry.rows[piece.row].pair)
    if perks.uranium:
        gains.append(Reward(uranium=perks.uranium))
    return gains


def build_piece(state: Position, task: tasks.PickIndustrySite, move: Build) -> None:
    player, perks = state.players[task.seat], task.perks
    piece, site = state.component_index.piece[task.piece], state.map.site[move.site]
    state.push_tasks(
        *[tasks.Gain(task.seat, gain) for gain in list_rewards(state, player, perks, piece, site)]
    )
    state.events.append(Built(task.seat, piece.id, site.id))
    resources.add_workers(state, player, -compute_worker_cost(perks, piece))
    resources.add_thaler(state, player, -compute_price(state, perks, site))
    board.place_piece(state, task.seat, piece, site)
