"""Candidate move sequences for main actions, and the conversions that pay for them."""

from collections.abc import Hashable, Iterable, Iterator
from heapq import nsmallest
from typing import Final, NamedTuple

from nucleum_game.bots.nucleum.power_distances import compute_power_distances, find_distance
from rules.bitmasks import iter_members
from rules.nucleum import (
    State,
    contracts,
    develop,
    energize,
    fuel_supply,
    industrialize,
    resources,
    scoring,
    tasks,
    urbanize,
)
from rules.nucleum.component_index import Piece
from rules.nucleum.counts import COLOUR_COUNTS
from rules.nucleum.map_index import Site
from rules.nucleum.moves import (
    CONVERT_WORKER,
    ENERGIZE,
    AddUranium,
    Build,
    ConvertUranium,
    ConvertWorker,
    Move,
    TakeTile,
    Use,
)
from rules.nucleum.position import Player, Position
from rules.nucleum.tasks import Perks
from rules.schema import MAX_AMOUNT

# Heuristic weights in Thaler, used only to order candidates. The network evaluates them.
_DISTANCE_PENALTY: Final = 1.5
_CONTRACT_COLOUR_BONUS: Final = 1.5
_BUILDING_VP_WEIGHT: Final = 0.7
_URANIUM_VALUE: Final = 1.3


class ActionCandidate(NamedTuple):
    """The moves that follow a `Use`, and the resources that they require."""

    moves: tuple[Move, ...]
    thaler: int = 0
    workers: int = 0
    cubes: tuple[int, ...] = (0, 0, 0, 0)


def rank_mine_rows(state: Position, player: Player) -> list[int]:
    """Return the row indices of the mines of `player`, nearest to a Nucleum first."""
    masks = compute_power_distances(state, player).nucleum
    rows = [
        (find_distance(masks, site.city.bit), row) for row, site in enumerate(player.mines) if site
    ]
    return [row for _, row in sorted(rows)]


def can_afford_candidate(player: Player, candidate: ActionCandidate) -> bool:
    """Return whether the resource totals of `player` cover `candidate` after conversions.

    `find_conversions` is the exact test.
    """
    workers = player.workers + sum(player.cubes) - sum(candidate.cubes) - candidate.workers
    return workers >= 0 and player.thaler + workers >= candidate.thaler


def find_conversions(state: State, seat: int, candidate: ActionCandidate) -> list[Move] | None:
    """Return the fewest conversions that pay for `candidate`, or None if unaffordable."""
    player = state.players[seat]
    if player.thaler >= candidate.thaler and player.workers >= candidate.workers:
        return []
    state_copy = state.copy()
    player = state_copy.players[seat]
    moves: list[Move] = []
    while player.thaler < candidate.thaler or player.workers < candidate.workers:
        move: ConvertUranium | ConvertWorker = CONVERT_WORKER
        if player.workers <= candidate.workers:
            spare_rows = [
                row
                for row in rank_mine_rows(state_copy, player)
                if player.cubes[row] > candidate.cubes[row]
            ]
            if not spare_rows:
                return None
            move = ConvertUranium(spare_rows[-1])
        resources.apply_conversion(state_copy, player, move)
        moves.append(move)
    return moves


class ActionCandidateGenerator:
    """A candidate generator for one seat. It caches build candidates, which rarely change."""

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self._build_cache: dict[Hashable, list[list[ActionCandidate]]] = {}

    def list_candidates(self, state: State, use: Use, max_sites: int) -> list[ActionCandidate]:
        """Return the affordable candidates for `use`, with at most `max_sites` per piece."""
        player, perks = state.players[self.seat], state.component_index.perks[use]
        candidates: list[ActionCandidate] = []
        match use.action:
            case "urbanize" | "industrialize":
                for piece_candidates in self._list_build_candidates(state, use):
                    candidates += [
                        candidate
                        for candidate in piece_candidates
                        if can_afford_candidate(player, candidate)
                    ][:max_sites]
                return candidates
            case "energize":
                candidates += _generate_energize_candidates(state, player, perks, max_sites)
            case "develop":
                task = tasks.BuyTile(self.seat, perks.thaler_off)
                for slot, tile in enumerate(state.market):
                    if tile:
                        candidates.append(
                            ActionCandidate(
                                (TakeTile(tile),), develop.compute_tile_price(state, task, slot)
                            )
                        )
            case "contract":
                contract_moves = contracts.list_contract_moves(
                    state, tasks.PickContract(self.seat, perks)
                )
                candidates += [ActionCandidate((move,)) for move in contract_moves]
            case "paid_income":
                candidates.append(ActionCandidate((), state.component_index.costs.paid_income))
            case _:
                candidates.append(ActionCandidate(()))
        return [candidate for candidate in candidates if can_afford_candidate(player, candidate)]

    def _list_build_candidates(self, state: State, use: Use) -> list[list[ActionCandidate]]:
        """Return a cached list of candidates per piece for `use`, one per city, in heuristic order
        and ignoring affordability.
        """
        player, perks = state.players[self.seat], state.component_index.perks[use]
        is_urbanize = use.action == "urbanize"
        if is_urbanize:
            perks = urbanize.apply_technology_perks(player, perks)
        cache_key = (
            is_urbanize,
            perks,
            state.free_sites,
            player.built,
            player.networks,
            state.connected_cities,
        )
        if (cached := self._build_cache.get(cache_key)) is None:
            # With unlimited resources, the rules list every site that conversions could pay for.
            unlimited_state = state.copy()
            player = unlimited_state.players[self.seat]
            player.thaler = player.workers = MAX_AMOUNT
            cached = self._build_cache[cache_key] = list(
                (
                    _generate_urbanize_candidates
                    if is_urbanize
                    else _generate_industrialize_candidates
                )(unlimited_state, player, perks)
            )
        return cached


def _find_contract_sites(state: Position, player: Player) -> int:
    """Return the bitmask of the sites that count toward a city-colour contract of `player`."""
    sites = 0
    for contract in player.contracts:
        if contract and (
            colour := COLOUR_COUNTS.get(state.component_index.contract[contract].count)
        ):
            sites |= state.map.colour_sites[colour]
    return sites


def _extract_sites(state: Position, moves: Iterable[Move]) -> list[Site]:
    return [state.map.site[move.site] for move in moves if type(move) is Build]


def _select_best_per_city(
    piece: Piece, scored_sites: list[tuple[float, int, int, Site]], workers: int
) -> list[ActionCandidate]:
    candidates = {}
    for _, _, price, site in sorted(scored_sites):
        if (site.city, price) not in candidates:
            candidates[site.city, price] = ActionCandidate(
                (piece.choose_move, site.build_move), price, workers
            )
    return list(candidates.values())


def _generate_urbanize_candidates(
    state: Position, player: Player, perks: Perks
) -> Iterator[list[ActionCandidate]]:
    distances = compute_power_distances(state, player)
    contract_sites = _find_contract_sites(state, player)
    penalties: dict[Site, float] = {}
    sites_by_icons: dict[Hashable, list[Site]] = {}
    for piece in state.component_index.buildings:
        if player.built & piece.bit:
            continue
        if piece.icons not in sites_by_icons:
            task = tasks.PickUrbanSite(player.seat, perks, piece.id)
            sites_by_icons[piece.icons] = _extract_sites(
                state, urbanize.list_site_moves(state, task)
            )
        scored_sites = []
        for site in sites_by_icons[piece.icons]:
            if (penalty := penalties.get(site)) is None:
                city = site.city.bit
                power_distance = min(
                    find_distance(distances.uranium, city),
                    find_distance(distances.coal, city) + 0.5,
                )
                penalty = penalties[site] = (
                    _DISTANCE_PENALTY * power_distance
                    - _CONTRACT_COLOUR_BONUS * (site.bit & contract_sites > 0)
                )
            price = urbanize.compute_price(state, perks, piece, site)
            vp = scoring.compute_building_vp(state, player, piece, site)
            scored_sites.append(
                (price + penalty - _BUILDING_VP_WEIGHT * vp, site.index, price, site)
            )
        yield _select_best_per_city(piece, scored_sites, 0)


def _generate_industrialize_candidates(
    state: Position, player: Player, perks: Perks
) -> Iterator[list[ActionCandidate]]:
    distances = compute_power_distances(state, player)
    contract_sites = _find_contract_sites(state, player)
    scored_sites: dict[str, list[tuple[float, int, int, Site]]] = {}
    for piece in state.component_index.industry:
        if player.built & piece.bit:
            continue
        if piece.ground not in scored_sites:
            scored_sites[piece.ground] = []
            task = tasks.PickIndustrySite(player.seat, perks, piece.id)
            for site in _extract_sites(state, industrialize.list_site_moves(state, task)):
                city, price = site.city.bit, industrialize.compute_price(state, perks, site)
                power_distance = find_distance(
                    distances.nucleum if piece.ground == "mine" else distances.uranium, city
                )
                power_distance += piece.ground == "turbine" and not city & state.nucleums
                bonus = _URANIUM_VALUE * site.bonus + _CONTRACT_COLOUR_BONUS * (
                    site.bit & contract_sites > 0
                )
                scored_sites[piece.ground].append(
                    (price + _DISTANCE_PENALTY * power_distance - bonus, site.index, price, site)
                )
        yield _select_best_per_city(
            piece, scored_sites[piece.ground], industrialize.compute_worker_cost(perks, piece)
        )


def _generate_energize_candidates(
    state: Position, player: Player, perks: Perks, max_mixes: int
) -> Iterator[ActionCandidate]:
    """Yield the `max_mixes` cheapest fuel mixes for each unenergized building."""
    empty_fuel, supplies = fuel_supply.create_empty_fuel(state), {}
    for site in iter_members(energize.get_unenergized_sites(state, player), state.map.sites):
        power, options = energize.get_building(state, site).power, {}
        for plant in energize.list_connected_plants(state, player, site):
            if plant not in supplies:
                supplies[plant] = fuel_supply.compute_supply(state, player, perks, plant)
            for cubes, coal, thaler_cost in supplies[plant].iter_completions(empty_fuel, power):
                if thaler_cost <= player.thaler + player.workers + sum(player.cubes) - cubes:
                    cost = (
                        thaler_cost + max(0, thaler_cost - player.thaler) + _URANIUM_VALUE * cubes
                    )
                    options[cost, cubes] = supplies[plant], coal, thaler_cost
        for key in nsmallest(max_mixes, options):
            (plant_supply, coal, thaler_cost), fuel = options[key], empty_fuel
            moves: list[Move] = [site.target_move, plant_supply.plant.choose_move]
            for _ in range(key[1]):
                cube = next(
                    addition
                    for addition in energize.list_fuel_additions(plant_supply, fuel)
                    if type(addition) is AddUranium
                )
                fuel = energize.add_fuel(state, fuel, cube)
                moves.append(cube)
            moves += [
                state.map.coal[area].add_move
                for _, area in plant_supply.list_cheapest_coal(fuel, coal)
            ]
            yield ActionCandidate((*moves, ENERGIZE), thaler_cost, cubes=fuel.cubes)
