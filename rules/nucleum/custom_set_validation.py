"""Additional checks for user-edited component sets, beyond those that the rules require."""

from collections.abc import Iterator
from typing import Final

from rules.component_sets import ComponentSetLoader
from rules.component_sets.errors import (
    KeyPath,
    ValidationIssue,
    enumerate_with_paths,
    format_unknown_name,
)
from rules.game import Data
from rules.nucleum import component_validation, map_layout
from rules.nucleum.component_files import Components, standard_components
from rules.nucleum.component_index import load_component_index
from rules.nucleum.components import MapEntry
from rules.schema import build_stored_dict

_CAPITAL: Final = "Praha"
_CARD_CITY_FIELDS: Final = (
    "urban_rubble", "urban_rubble_with_three", "mining_rubble", "mining_rubble_with_three",
)  # fmt: skip


def _find_issues(data: Data) -> Iterator[ValidationIssue]:
    components = load_component_index(data).components
    yield from _find_unknown_names(components)
    yield from _find_display_limit_issues(components)
    for file, entry in components.maps.items():
        yield from _find_map_issues(file, entry)
        yield from map_layout.find_issues(file, entry)


def _find_unknown_names(components: Components) -> Iterator[ValidationIssue]:
    """Yield an issue for each unknown name that the rules would silently ignore."""
    all_city_names = [city.name for entry in components.maps.values() for city in entry.cities]
    for file, entry in components.maps.items():
        city_names = [city.name for city in entry.cities] if entry.setup_cards else all_city_names
        for key_path, card in component_validation.list_setup_cards(components, file):
            references = [("building", card.building)] if card.building else []
            references += [
                (key, name) for key in _CARD_CITY_FIELDS for name in build_stored_dict(card)[key]
            ]
            for key, name in references:
                if name not in city_names:
                    yield ValidationIssue(
                        (*key_path, key),
                        format_unknown_name("city", name, dict.fromkeys(city_names)),
                    )
    experiments = components.experiments.experiments
    for name in components.tiles.starting:
        if name not in experiments:
            yield ValidationIssue(
                ("tiles", "starting"), format_unknown_name("Experiment", name, experiments)
            )


def _find_display_limit_issues(components: Components) -> Iterator[ValidationIssue]:
    """Yield an issue for each quantity outside the range that the UI panels can display."""
    boards, table, track = components.boards, components.experiments, components.boards.milestones
    player_board = boards.player_board
    limits: list[tuple[KeyPath, int, int, int]] = [
        (("boards", "player_board", "tile_slots"), player_board.tile_slots, 1, 12),
        (("boards", "player_board", "contract_slots"), len(player_board.contract_slots), 1, 6),
        (("boards", "income", "vp", "vp"), len(boards.income.vp.vp), 2, 20),
        (("boards", "market", "prices"), len(boards.market.prices), 1, 8),
        (("boards", "market", "contract_offer"), len(boards.market.contract_offer), 1, 6),
        (("boards", "milestones", "segments"), len(track.segments), 1, 5),
        (("boards", "milestones", "tiers"), sum(len(item.spaces) for item in track.tiers), 1, 40),
        (("experiments", "levels"), len(table.levels), 2, 10),
        (("experiments", "experiments"), len(table.experiments), 4, 6),
    ]  # fmt: skip
    limits += [
        (("tiles", "starting", k), len(item), 1, 8) for k, item in components.tiles.starting.items()
    ]
    for key_path, count, minimum, maximum in limits:
        if not minimum <= count <= maximum:
            yield ValidationIssue(
                key_path, f"the table can show {minimum} to {maximum} of these, not {count}"
            )
    for key_path, level in enumerate_with_paths(("experiments", "levels"), table.levels):
        if level > 3:
            yield ValidationIssue(key_path, f"a technology's level is 1, 2 or 3, not {level}")


def _find_map_issues(file: str, entry: MapEntry) -> Iterator[ValidationIssue]:
    for key_path, city in enumerate_with_paths((file, "cities"), entry.cities):
        if city.colour == "every" and city.name != _CAPITAL:
            cause = f'contracts name the city of every colour, so it must be called "{_CAPITAL}"'
            yield ValidationIssue((*key_path, "colour"), cause)
        if city.turbines and city.plant != "nucleum":
            yield ValidationIssue(
                (*key_path, "turbines"), 'turbines need plant = "nucleum" in their city'
            )
        if not city.clockwise:
            yield ValidationIssue(key_path, "no link leads to this city")


def _list_test_game_options(data: Data) -> list[Data]:
    challenges = list(data["baron"]["challenges"]["changes"])
    solo_options = [
        {"players": 1, "barons": barons, "challenges": selected_challenges}
        for barons in range(1, component_validation.MAX_BARONS + 1)
        for selected_challenges in ([], challenges)
    ]
    return [
        *({"players": players} for players in component_validation.PLAYER_COUNTS),
        *solo_options,
    ]


KIT: Final = ComponentSetLoader(
    "rules.nucleum",
    Components,
    standard_components,
    _find_issues,
    _list_test_game_options,
    ("boards", "ending"),
)
