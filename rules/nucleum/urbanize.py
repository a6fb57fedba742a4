"""The Urbanize action: choice of a building, then of a site."""

from collections.abc import Sequence

from rules.bitmasks import iter_members
from rules.nucleum import board, resources, tasks
from rules.nucleum.component_index import Piece
from rules.nucleum.events import Built
from rules.nucleum.map_index import Site
from rules.nucleum.moves import Build, ChoosePiece
from rules.nucleum.position import Player, Position
from rules.nucleum.tasks import Perks


def apply_technology_perks(player: Player, perks: Perks) -> Perks:
    effect = player.effects.get("urbanize_anywhere")
    return Perks(perks.thaler_off + effect.discount, anywhere=True) if effect else perks


def get_compatible_sites(state: Position, piece: Piece) -> int:
    """Return the bitmask of urban sites that are red or show an icon of `piece`."""
    map_index = state.map
    sites = map_index.red_sites & map_index.ground["urban"]
    for icon in piece.icons:
        sites |= map_index.icon_sites[icon]
    return sites


def get_reserved_sites(state: Position, piece: Piece) -> int:
    """Return the two-icon sites in cities with a free one-icon site for `piece` (ruling A21)."""
    map_index = state.map
    black_sites = get_compatible_sites(state, piece) & ~map_index.red_sites
    cities = map_index.get_cities_containing(
        black_sites & state.free_sites & map_index.one_icon_sites
    )
    return map_index.get_sites_in(cities) & black_sites & ~map_index.one_icon_sites


def compute_price(state: Position, perks: Perks, piece: Piece, site: Site) -> int:
    return board.compute_site_price(state, piece.cost, site.red, perks.thaler_off)


def _get_available_sites(state: Position, player: Player, perks: Perks, piece: Piece) -> int:
    """Return the bitmask of free sites for `piece` that `player` can reach and afford.

    It includes reserved sites, since each implies a legal site in the same city.
    """
    sites = board.get_affordable_sites(state, player.thaler, piece.cost, perks.thaler_off)
    if not sites:
        return 0
    sites &= state.free_sites & board.get_reachable_sites(state, player, perks.anywhere)
    return sites & get_compatible_sites(state, piece)


def can_urbanize(state: Position, player: Player, perks: Perks) -> bool:
    perks = apply_technology_perks(player, perks)
    return any(
        not player.built & piece.bit and _get_available_sites(state, player, perks, piece)
        for piece in state.component_index.buildings
    )


def begin_action(state: Position, player: Player, perks: Perks) -> None:
    state.push_tasks(tasks.PickBuilding(player.seat, apply_technology_perks(player, perks)))


def list_building_moves(state: Position, task: tasks.PickBuilding) -> Sequence[ChoosePiece]:
    player = state.players[task.seat]
    return [
        piece.choose_move
        for piece in state.component_index.buildings
        if not player.built & piece.bit and _get_available_sites(state, player, task.perks, piece)
    ]


def pick_building(state: Position, task: tasks.PickBuilding, move: ChoosePiece) -> None:
    state.push_tasks(tasks.PickUrbanSite(task.seat, task.perks, move.piece))


def list_site_moves(state: Position, task: tasks.PickUrbanSite) -> Sequence[Build]:
    piece = state.component_index.piece[task.piece]
    sites = _get_available_sites(
        state, state.players[task.seat], task.perks, piece
    ) & ~get_reserved_sites(state, piece)
    return [site.build_move for site in iter_members(sites, state.map.sites)]


def build_piece(state: Position, task: tasks.PickUrbanSite, move: Build) -> None:
    piece, site = state.component_index.piece[task.piece], state.map.site[move.site]
    state.events.append(Built(task.seat, piece.id, site.id))
    resources.add_thaler(
        state, state.players[task.seat], -compute_price(state, task.perks, piece, site)
    )
    board.place_piece(state, task.seat, piece, site)
