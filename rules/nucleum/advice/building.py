"""Quotes for buildings, mines and turbines."""

from rules.bitmasks import iter_members
from rules.nucleum import board, industrialize, tasks, urbanize
from rules.nucleum.advice.quotes import (
    ActionSource,
    Obstacle,
    Quote,
    create_blocked_quote,
    find_action_source,
    quote_moves,
    select_cheapest_quote,
)
from rules.nucleum.component_index import Piece
from rules.nucleum.components import Reward
from rules.nucleum.map_index import Ground, Site
from rules.nucleum.moves import Move, Use
from rules.nucleum.state import State


def _find_build_source(state: State, seat: int, ground: Ground, use: Use | None) -> ActionSource:
    if ground != "urban":
        return find_action_source(state, seat, "industrialize", use)
    source = find_action_source(state, seat, "urbanize", use)
    if source.active_task:
        return source
    return ActionSource(
        urbanize.apply_technology_perks(state.players[seat], source.perks),
        source.opening_moves,
        None,
        source.timing,
    )


def quote_build(state: State, seat: int, piece: Piece, site: Site, use: Use | None = None) -> Quote:
    """Return the `Quote` for `seat` to build `piece` on `site`, preferring the action `use` if
    several are available.
    """
    source = _find_build_source(state, seat, piece.ground, use)
    return _quote_build_from_source(state, seat, piece, site, source)


def _quote_build_from_source(
    state: State, seat: int, piece: Piece, site: Site, source: ActionSource
) -> Quote:
    player = state.players[seat]
    if player.built & piece.bit:
        return create_blocked_quote("built")
    if not state.free_sites & site.bit:
        return create_blocked_quote("occupied")
    if site.ground != piece.ground:
        return create_blocked_quote("ground")
    if not board.get_reachable_sites(state, player, source.perks.anywhere) & site.bit:
        return create_blocked_quote("network")
    if piece.ground == "urban":
        if not urbanize.get_compatible_sites(state, piece) & site.bit:
            return create_blocked_quote("icon")
        if len(site.icons) > 1 and urbanize.get_reserved_sites(state, piece) & site.bit:
            return create_blocked_quote("reserved")
        thaler, workers = urbanize.compute_price(state, source.perks, piece, site), 0
    else:
        thaler = industrialize.compute_price(state, source.perks, site)
        workers = industrialize.compute_worker_cost(source.perks, piece)

    moves: tuple[Move, ...] = (*source.opening_moves, piece.choose_move, site.build_move)
    timing = source.timing
    if isinstance(source.active_task, tasks.PickUrbanSite | tasks.PickIndustrySite):
        moves = (site.build_move,)
        timing = None if source.active_task.piece == piece.id else Obstacle("busy")
    return quote_moves(state, seat, moves, timing, thaler, workers)


def quote_cheapest_site(state: State, seat: int, piece: Piece, use: Use | None = None) -> Quote:
    player, source = state.players[seat], _find_build_source(state, seat, piece.ground, use)
    if player.built & piece.bit:
        return create_blocked_quote("built")
    sites = state.free_sites & state.map.ground[piece.ground]
    sites &= board.get_reachable_sites(state, player, source.perks.anywhere)
    quotes = [
        _quote_build_from_source(state, seat, piece, site, source)
        for site in iter_members(sites, state.map.sites)
    ]
    return select_cheapest_quote(quotes, "no_site")


def quote_cheapest_piece(state: State, seat: int, site: Site, use: Use | None = None) -> Quote:
    player, source = state.players[seat], _find_build_source(state, seat, site.ground, use)
    if not board.get_reachable_sites(state, player, source.perks.anywhere) & site.bit:
        return create_blocked_quote("network")
    pieces = [
        p
        for p in state.component_index.pieces
        if p.ground == site.ground and not player.built & p.bit
    ]
    return select_cheapest_quote(
        [_quote_build_from_source(state, seat, piece, site, source) for piece in pieces], "icon"
    )


def compute_base_cost(state: State, seat: int, piece: Piece, use: Use | None = None) -> int:
    """Return the discounted cost of `piece` on a black site: Thaler if urban, else workers."""
    perks = _find_build_source(state, seat, piece.ground, use).perks
    if piece.ground == "urban":
        return board.compute_site_price(state, piece.cost, False, perks.thaler_off)
    return industrialize.compute_worker_cost(perks, piece)


def list_industry_rewards(
    state: State, seat: int, piece: Piece, site: Site, use: Use | None = None
) -> list[Reward]:
    perks = _find_build_source(state, seat, piece.ground, use).perks
    return industrialize.list_rewards(state, state.players[seat], perks, piece, site)
