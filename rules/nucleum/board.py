"""Placement on the map, and the resulting networks and connections."""

from collections import deque

from rules.nucleum.component_index import Piece
from rules.nucleum.map_index import City, Link, Site, Space
from rules.nucleum.position import PlacedPiece, Player, Position, Railway
from rules.tuples import replace_item


def place_piece(state: Position, owner: int | None, piece: Piece, site: Site) -> None:
    state.pieces = replace_item(state.pieces, site.index, PlacedPiece(piece, owner))
    state.free_sites &= ~site.bit
    if owner is None:
        state.neutral_sites |= site.bit
        return
    player = state.players[owner]
    player.built |= piece.bit
    player.sites |= site.bit
    if piece.ground == "mine":
        player.mines = replace_item(player.mines, piece.row, site)
    _merge_networks(player, site.city)


def place_rubble(state: Position, site: Site) -> None:
    state.rubble |= site.bit
    state.free_sites &= ~site.bit


def place_railway(state: Position, railway: Railway, space: Space) -> None:
    link = space.link
    state.railways = replace_item(state.railways, space.index, railway)
    state.occupied_spaces |= space.bit
    state.open_spaces = (
        state.open_spaces | (space.bit << 1 | space.bit >> 1) & link.mask
    ) & ~state.occupied_spaces
    state.players[railway.owner].railways += 1

    link_railways = state.railways[link.spaces.start : link.spaces.stop]
    first, second = link.cities
    if is_link_complete(state, link):
        merged = state.connected_cities[first.index] | state.connected_cities[second.index]
        state.connected_cities = tuple(
            [merged if group & merged else group for group in state.connected_cities]
        )
        for seat in list_railway_owners(state, link):
            _merge_networks(state.players[seat], first, second)
        return
    # A contiguous run of tiles from a city adds it to each owner's network (ruling D4).
    for city, railway_sequence in ((first, link_railways), (second, link_railways[::-1])):
        for placed_railway in railway_sequence:
            if placed_railway is None:
                break
            _merge_networks(state.players[placed_railway.owner], city)


def _merge_networks(player: Player, *cities: City) -> None:
    """Merge `cities` and every network of `player` that contains one of them, updating
    `player.networks` and `player.network_sites`.
    """
    merged = 0
    for city in cities:
        merged |= city.bit
        player.network_sites |= city.sites
    other_networks = []
    for network in player.networks:
        if network & merged:
            merged |= network
        else:
            other_networks.append(network)
    player.networks = tuple(sorted([*other_networks, merged]))


def is_link_complete(state: Position, link: Link) -> bool:
    return state.occupied_spaces & link.mask == link.mask


def list_railway_owners(state: Position, link: Link) -> list[int]:
    """Return the owner of each railway on `link`."""
    return [railway.owner for index in link.spaces if (railway := state.railways[index])]


def get_network(player: Player, city: City) -> int:
    """Return the city bitmask of the network of `player` that contains `city`, or 0."""
    return next((network for network in player.networks if network & city.bit), 0)


def get_reachable_sites(state: Position, player: Player, anywhere: bool) -> int:
    """Return the bitmask of sites where `player` may build.

    That is every site if `anywhere` is true or the player has no network yet (ruling A18).
    """
    return state.map.all_sites if anywhere or not player.networks else player.network_sites


def compute_site_price(state: Position, cost: int, red: bool, thaler_off: int) -> int:
    """Return `cost` plus any red fee, less `thaler_off`, with a minimum of 0 (ruling A7)."""
    return max(0, cost - thaler_off + (state.component_index.costs.red_fee if red else 0))


def get_affordable_sites(state: Position, thaler: int, cost: int, thaler_off: int) -> int:
    """Return the bitmask of sites priced at `thaler` or less: all, the black ones or none."""
    if compute_site_price(state, cost, True, thaler_off) <= thaler:
        return state.map.all_sites
    if compute_site_price(state, cost, False, thaler_off) <= thaler:
        return state.map.all_sites & ~state.map.red_sites
    return 0


def find_shortest_route(state: Position, start: City, goals: int) -> list[City] | None:
    """Return the path with the fewest lines from `start` to the bitmask `goals`, or None."""
    lines = [link.cities for link in state.map.links if is_link_complete(state, link)]
    visited, paths = start.bit, deque([[start]])
    while paths:
        path = paths.popleft()
        if path[-1].bit & goals:
            return path
        for first, second in lines:
            for from_city, to_city in ((first, second), (second, first)):
                if from_city is path[-1] and not to_city.bit & visited:
                    visited |= to_city.bit
                    paths.append([*path, to_city])
    return None
