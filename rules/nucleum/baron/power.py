"""The Baron's Energize action (rulings B14 and B15)."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec.structs import replace

from rules.bitmasks import iter_members
from rules.nucleum import board, energize, resources, tasks
from rules.nucleum.baron import tie_breaks
from rules.nucleum.baron.tie_breaks import ActionForfeited, CandidateFilter, CoalDrawRequired
from rules.nucleum.baron_reasons import Reason, ReasonCode
from rules.nucleum.decks import DrawDistribution
from rules.nucleum.events import Energized
from rules.nucleum.map_index import City, CoalArea, Site
from rules.nucleum.position import Player, Position
from rules.nucleum.tasks import Fuel


def _list_connected_coal_areas(state: Position, city: City) -> list[CoalArea]:
    return [area for area in state.map.coal if area.cities & state.connected_cities[city.index]]


def _get_connected_sites(state: Position, baron: Player, city: City) -> int:
    return baron.sites & state.map.get_sites_in(state.connected_cities[city.index])


def _is_supplied(state: Position, baron: Player, site: Site) -> bool:
    if not energize.list_connected_plants(state, baron, site):
        return False
    mines = _get_connected_sites(state, baron, site.city) & state.map.ground["mine"]
    return bool(mines or _list_connected_coal_areas(state, site.city))


def _choose_target(state: Position, baron: Player, reasons: list[Reason]) -> Site:
    unenergized_sites = iter_members(energize.get_unenergized_sites(state, baron), state.map.sites)
    sites = CandidateFilter(
        [s for s in unenergized_sites if _is_supplied(state, baron, s)], attrgetter("id"), reasons
    )
    if not sites.candidates:
        raise ActionForfeited("no_target")

    def is_own_government(site: Site) -> bool:
        return bool(
            energize.get_building(state, site).bit & state.component_index.piece_bits["government"]
        )

    def get_required_power(site: Site) -> int:
        return energize.get_building(state, site).power

    sites.record_reason("targets")
    sites.prefer_matching_candidates("government", is_own_government)
    sites.prefer_matching_candidates("own_building", lambda site: site.bit & baron.sites)
    if sites.candidates[0].bit & baron.sites and not is_own_government(sites.candidates[0]):
        sites.keep_lowest_candidates("lowest_power", get_required_power)
    sites.filter_by_card(state, attrgetter("city"))
    sites.keep_lowest_candidates("lowest_power", get_required_power)
    return sites.choose_first_candidate()


def _choose_plant(state: Position, baron: Player, site: Site, reasons: list[Reason]) -> City:
    plants = CandidateFilter(
        energize.list_connected_plants(state, baron, site), attrgetter("name"), reasons
    )
    plants.prefer_matching_candidates(
        "plant_in_network", lambda plant: board.get_network(baron, plant)
    )
    plants.prefer_matching_candidates("plant_has_nucleum", lambda plant: state.nucleums & plant.bit)
    return plants.choose_first_candidate("first_plant")


def _choose_coal(
    state: Position, plant: City, site: Site, drawn_areas: Sequence[str], reasons: list[Reason]
) -> tuple[int, ...]:
    """Return the coal count per area for energizing `site` from `plant`, and append to `reasons`.

    `drawn_areas` resolves ties between areas, in order. Raises `CoalDrawRequired` on an unresolved
    tie.
    """
    is_neutral = site.bit & state.neutral_sites
    amount = 1 if is_neutral else energize.get_building(state, site).row + 1
    areas = _list_connected_coal_areas(state, plant)
    coal = [0] * len(state.map.coal)
    unused_draws = list(drawn_areas)

    def get_sort_key(area: CoalArea) -> tuple[int, int]:
        sold = state.coal_sold[area.index] + coal[area.index]
        (price,) = area.get_next_prices(sold, 1)
        return price, -area.prices[sold:].count(price)

    for _ in range(amount if areas else 0):
        best_key = min(map(get_sort_key, areas))
        tied_areas = tuple([area.name for area in areas if get_sort_key(area) == best_key])
        if len(tied_areas) > 1 and not unused_draws:
            raise CoalDrawRequired(tied_areas)
        coal[
            state.map.coal_area[unused_draws.pop(0) if len(tied_areas) > 1 else tied_areas[0]].index
        ] += 1
    if areas:
        reason_code: ReasonCode = "neutral_coal" if is_neutral else "coal"
        reasons.append(Reason(reason_code, tuple([a.name for a in areas if coal[a.index]]), amount))
    if drawn_areas:
        reasons.append(Reason("random_coal", tuple(drawn_areas)))
    return tuple(coal)


def get_coal_area_distribution(state: Position, task: tasks.DealCoalArea) -> DrawDistribution:
    return tie_breaks.create_distribution(state, "coal", [(area, 1) for area in task.areas])


def deal_coal_area(state: Position, task: tasks.DealCoalArea, area: str) -> None:
    tie_breaks.increment_draw_count(state, "coal")
    state.push_tasks(replace(task.then, coal=(*task.then.coal, area)))


def execute_energize(state: Position, baron: Player, cost: int, drawn_areas: Sequence[str]) -> None:
    rules, ground = state.solo.rules, state.map.ground
    reasons: list[Reason] = []
    site = _choose_target(state, baron, reasons)
    plant, building = _choose_plant(state, baron, site, reasons), energize.get_building(state, site)
    coal = _choose_coal(state, plant, site, drawn_areas, reasons)

    pieces = _get_connected_sites(state, baron, plant)
    mines = pieces & ground["mine"] if state.nucleums & plant.bit else 0
    gains: dict[ReasonCode, int] = {
        "turbines": (pieces & ground["turbine"]).bit_count() * rules.vp_per_piece,
        "mines": mines.bit_count() * rules.vp_per_piece,
        "energize_bonus": rules.energize_vp,
    }
    reasons += [Reason(reason_code, number=vp) for reason_code, vp in gains.items() if vp]
    event = Energized(baron.seat, site.id, plant.name, Fuel(coal), building.power)
    tie_breaks.emit_with_reasons(state, baron, event, reasons)
    resources.add_thaler(state, baron, -cost)
    energize.mark_site_energized(state, site, coal)
    resources.add_vp(state, baron, sum(gains.values()))
