"""Setup: the initial player order and the choice of regions."""

from collections.abc import Sequence

from rules.bitmasks import iter_members, union_masks
from rules.component_sets.errors import normalize_key
from rules.game import BadData
from rules.powergrid import events
from rules.powergrid.component_index import ComponentIndex
from rules.powergrid.components import MARKET_SIZE, Terms
from rules.powergrid.map_index import MapIndex
from rules.powergrid.moves import ChooseRegion, DrawSeat
from rules.powergrid.position import Deck, Position
from rules.text import filter_by_name


def create_full_deck(component_index: ComponentIndex, terms: Terms) -> Deck:
    top_plant = component_index.tables.top_plant
    unseen = tuple(
        plant.number for plant in component_index.plants[MARKET_SIZE:] if plant.number != top_plant
    )
    return Deck(top_plant, unseen, len(unseen) - terms.plants_removed)


def find_map(component_index: ComponentIndex, name: str) -> MapIndex:
    if keys := filter_by_name(list(component_index.maps), normalize_key(name), normalize_key):
        return component_index.maps[keys[0]]
    raise BadData(f"there is no map {name!r}; choose from: {', '.join(component_index.maps)}")


def parse_regions(map_index: MapIndex, names: Sequence[str], count: int) -> int:
    """Return the bitmask of the regions `names`, ignoring case and surrounding whitespace.

    Raises `BadData` unless they are `count` distinct, connected regions of `map_index`.
    """
    bits = []
    for name in names:
        matches = filter_by_name(map_index.regions, name.strip(), lambda region: region.id.strip())
        if not matches:
            known_regions = ", ".join(map_index.region)
            raise BadData(f"{map_index.name} has no region {name!r}; choose from: {known_regions}")
        bits.append(matches[0].bit)
    selected_regions = union_masks(bits)
    if not len(names) == selected_regions.bit_count() == count:
        raise BadData(f"this many players need {count} different regions")
    if selected_regions not in map_index.list_playable_region_sets(count):
        raise BadData(f"these regions are not connected: {', '.join(names)}")
    return selected_regions


def list_seat_draws(state: Position) -> tuple[DrawSeat, ...]:
    return tuple(
        DrawSeat(player.seat) for player in state.players if player.seat not in state.order
    )


def draw_seat(state: Position, move: DrawSeat) -> None:
    state.order += (move.seat,)
    if len(state.order) == len(state.players):
        state.events.append(events.OrderSet(state.order))


def get_choosing_seat(state: Position) -> int:
    """Return the seat that chooses the next region, cycling through the player order."""
    return state.order[len(state.area.regions) % len(state.order)]


def list_region_moves(state: Position) -> tuple[ChooseRegion, ...]:
    """Return a move for each region that extends the chosen regions toward a playable set.

    After the first choice, only adjacent regions qualify.
    """
    map_index, selected_regions = state.map, state.area.region_bits
    candidate_regions = union_masks(
        region_set
        for region_set in map_index.list_playable_region_sets(state.terms.regions)
        if not selected_regions & ~region_set
    )
    if selected_regions:
        candidate_regions &= map_index.get_adjacent_regions(selected_regions)
    return tuple(
        region.choose_move for region in iter_members(candidate_regions, map_index.regions)
    )


def choose_region(state: Position, move: ChooseRegion) -> None:
    state.events.append(events.RegionChosen(get_choosing_seat(state), move.region))
    state.area = state.map.get_area(state.area.region_bits | state.map.region[move.region].bit)
