"""The quantities counted by contracts, milestone tiles and goals."""

from collections.abc import Callable

from rules.nucleum.component_index import PieceKind
from rules.nucleum.components import Colour, Count
from rules.nucleum.position import Player, Position

type CountFunction = Callable[[Position, Player], int]

KIND_COUNTS: dict[Count, PieceKind] = {
    "residences": "residence",
    "factories": "factory",
    "laboratories": "laboratory",
    "governments": "government",
    "mines": "mine",
    "turbines": "turbine",
}
COLOUR_COUNTS: dict[Count, Colour] = {
    "white_pieces": "white",
    "purple_pieces": "purple",
    "green_pieces": "green",
    "orange_pieces": "orange",
}


def count_items(state: Position, player: Player, count_kind: Count) -> int:
    return _COUNTERS[count_kind](state, player)


def _create_kind_counter(kind: PieceKind) -> CountFunction:
    return lambda state, player: (player.built & state.component_index.piece_bits[kind]).bit_count()


def _create_colour_counter(colour: Colour) -> CountFunction:
    return lambda state, player: (player.sites & state.map.colour_sites[colour]).bit_count()


def _get_building_sites(state: Position, player: Player) -> int:
    return player.sites & state.map.ground["urban"]


def _count_building_colours(state: Position, player: Player) -> int:
    buildings = _get_building_sites(state, player)
    return sum([bool(buildings & sites) for sites in state.map.colour_sites.values()])


def _count_high_milestones(state: Position, player: Player) -> int:
    return sum(
        [space >= state.component_index.boards.scoring.high_milestone for space in player.markers]
    )


_COUNTERS: dict[Count, CountFunction] = {
    **{count_kind: _create_kind_counter(kind) for count_kind, kind in KIND_COUNTS.items()},
    **{count_kind: _create_colour_counter(colour) for count_kind, colour in COLOUR_COUNTS.items()},
    "achievements": lambda _, player: player.achievements,
    "action_tiles": lambda _, player: len(player.hand) + len(player.played),
    "building_colours": _count_building_colours,
    "buildings": lambda state, player: _get_building_sites(state, player).bit_count(),
    "buildings_in_praha": lambda state, player: (
        _get_building_sites(state, player) & state.map.capital_sites
    ).bit_count(),
    "cities": lambda state, player: state.map.get_cities_containing(player.sites).bit_count(),
    "energized": lambda state, player: (player.sites & state.energized).bit_count(),
    "energized_cities": lambda state, player: state.map.get_cities_containing(
        player.sites & state.energized
    ).bit_count(),
    "energized_in_praha": (
        lambda state, player: (player.sites & state.energized & state.map.capital_sites).bit_count()
    ),
    "fulfilled": lambda _, player: len(player.fulfilled),
    "high_milestones": _count_high_milestones,
    "largest_network": lambda _, player: max(map(int.bit_count, player.networks), default=0),
    "railways": lambda _, player: player.railways,
    "uranium": lambda _, player: sum(player.cubes),
}
