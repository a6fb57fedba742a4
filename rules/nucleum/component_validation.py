"""Cross-reference checks that a component set must pass for the rules to run."""

from collections.abc import Iterator

from rules.component_sets.errors import (
    KeyPath,
    ValidationIssue,
    enumerate_with_paths,
    find_duplicates,
    format_unknown_name,
)
from rules.nucleum.component_files import Components
from rules.nucleum.components import ActionTile, MapEntry, SetupCard, Tiles
from rules.schema import build_stored_dict

PLAYER_COUNTS = (2, 3, 4)
MAX_BARONS = 2


def find_issues(components: Components) -> Iterator[ValidationIssue]:
    """Yield every inconsistency in `components`."""
    yield from _find_board_issues(components)
    yield from _find_deck_issues(components)
    yield from _find_experiment_issues(components)
    counts = [count for entry in components.maps.values() for count in entry.players]
    if sorted(counts) != list(PLAYER_COUNTS):
        cause = f"each number of players from 2 to 4 needs exactly one map, but they have {counts}"
        yield from (ValidationIssue((file, "players"), cause) for file in components.maps)
    for file, entry in components.maps.items():
        yield from _find_map_issues(file, entry)
        yield from _find_plant_issues(components, file, entry)
    yield from _find_baron_issues(components)


def list_tiles_with_paths(tiles: Tiles) -> list[tuple[KeyPath, ActionTile]]:
    """Return every action tile in `tiles`, paired with its key path."""
    entries = []
    for name in ("base", "advanced", "special"):
        entries += enumerate_with_paths(("tiles", name), build_stored_dict(tiles)[name])
    for name, group in tiles.starting.items():
        entries += enumerate_with_paths(("tiles", "starting", name), group)
    return entries


def list_setup_cards(components: Components, file: str) -> list[tuple[KeyPath, SetupCard]]:
    """Return `(key_path, card)` for the setup cards of the map `file`, or for the shared cards if
    it has none.
    """
    map_cards = enumerate_with_paths((file, "setup_cards"), components.maps[file].setup_cards)
    return map_cards or enumerate_with_paths(("setup", "cards"), components.setup.cards)


def _find_board_issues(components: Components) -> Iterator[ValidationIssue]:
    boards = components.boards
    start, income, milestones = boards.start, boards.income, boards.milestones
    if max(start.workers, start.workers_first_games) > start.workers_in_all:
        yield ValidationIssue(
            ("boards", "start"), "players start with more workers than workers_in_all"
        )
    if list(boards.costs.coal) != sorted(boards.costs.coal):
        yield ValidationIssue(("boards", "costs", "coal"), "coal prices must not fall")
    if len(income.reach) != (expected_length := boards.player_board.tile_slots + 1):
        cause = (
            f"income reach needs {expected_length} entries, "
            "one more than player_board has tile_slots"
        )
        yield ValidationIssue(("boards", "income", "reach"), cause)
    for name in ("thaler", "worker", "vp"):
        for resource, row in build_stored_dict(build_stored_dict(income)[name]).items():
            if row and len(row) != len(income.vp.vp):
                lengths = f"this has {len(row)} entries and vp.vp has {len(income.vp.vp)}"
                cause = f"the income tracks differ in length: {lengths}"
                yield ValidationIssue(("boards", "income", name, resource), cause)
    track_path = ("boards", "milestones")
    tiers = enumerate_with_paths((*track_path, "tiers"), milestones.tiers)
    spaces = [(key_path, space) for key_path, tier in tiers for space in tier.spaces]
    yield from find_duplicates("milestone space", spaces)
    counts = [tile.count for tile in milestones.tiles]
    yield from find_duplicates(
        "milestone tile", enumerate_with_paths((*track_path, "tiles"), counts)
    )
    for key_path, space in spaces:
        if sum(segment.first <= space <= segment.last for segment in milestones.segments) != 1:
            yield ValidationIssue(
                key_path, f"milestone space {space} must lie in exactly one segment"
            )
    if len(counts) < len(milestones.segments):
        cause = f"there are fewer milestone tiles than the {len(milestones.segments)} segments"
        yield ValidationIssue((*track_path, "tiles"), cause)


def _find_deck_issues(components: Components) -> Iterator[ValidationIssue]:
    boards, tiles, contracts = components.boards, components.tiles, components.contracts
    decks = [
        enumerate_with_paths(("contracts", name), deck)
        for name, deck in build_stored_dict(contracts).items()
    ]
    yield from find_duplicates(
        "contract", ((key_path, item.id) for deck in decks for key_path, item in deck)
    )
    cards = enumerate_with_paths(("setup", "cards"), components.setup.cards)
    for file, entry in components.maps.items():
        cards += enumerate_with_paths((file, "setup_cards"), entry.setup_cards)
    yield from find_duplicates("setup card", ((key_path, card.id) for key_path, card in cards))
    colours = [(("tiles", "colours", c), a) for c, group in tiles.colours.items() for a in group]
    yield from find_duplicates("the colour of", colours)
    coloured_actions = {action for _, action in colours}
    for key_path, tile in list_tiles_with_paths(tiles):
        for action in (end.action for end in tile.ends if not end.wild):
            if action not in coloured_actions:
                cause = "is neither coloured nor wild. Add it to [colours], or give it wild = true"
                yield ValidationIssue(key_path, f"its {action} end {cause}")
    market = boards.market
    for players in PLAYER_COUNTS:
        if players not in boards.ending.conditions:
            cause = f"the number of end conditions for {players} players is missing"
            yield ValidationIssue(("boards", "ending", "conditions"), cause)
        for key, file, deck, size in (
            ("advanced_tiles", "tiles", "advanced", len(tiles.advanced)),
            ("silver_contracts", "contracts", "silver", len(contracts.silver)),
            ("gold_contracts", "contracts", "gold", len(contracts.gold)),
        ):
            required_count = build_stored_dict(market)[key].get(players)
            if required_count is None:
                cause = f"the number for {players} players is missing"
                yield ValidationIssue(("boards", "market", key), cause)
            elif required_count > size:
                requirement = (
                    f"market.{key} in boards.toml deals {required_count} to {players} players"
                )
                yield ValidationIssue(
                    (file, deck), f"too few {file}: {requirement}, which is above {size}"
                )
        dealt_count = market.silver_contracts.get(players, 0) + market.gold_contracts.get(
            players, 0
        )
        if dealt_count <= len(market.contract_offer):
            cause = f"{players} players have too few contracts to fill the offer and leave a deck"
            yield ValidationIssue(("boards", "market", "contract_offer"), cause)
    if len(tiles.base) <= len(market.prices):
        size_details = f"there are {len(tiles.base)}, and it takes {len(market.prices) + 1}"
        cause = f"too few base tiles to fill the market and leave a deck: {size_details}"
        yield ValidationIssue(("tiles", "base"), cause)
    if len(contracts.initial) < max(PLAYER_COUNTS):
        yield ValidationIssue(
            ("contracts", "initial"), "there are fewer initial contracts than 4 seats"
        )


def _find_experiment_issues(components: Components) -> Iterator[ValidationIssue]:
    table, root_path = components.experiments, ("experiments", "experiments")
    if len(table.experiments) < max(PLAYER_COUNTS):
        yield ValidationIssue(root_path, "there are fewer Experiments than 4 seats")
    effects = [effect for entry in table.experiments.values() for effect in entry.technologies]
    if effects.count("special_tiles_now") > 1:
        yield ValidationIssue(root_path, "only one technology can give the special tiles")
    for name, experiment in table.experiments.items():
        if name not in components.tiles.starting:
            yield ValidationIssue(("tiles", "starting"), f"Experiment {name} has no starting tiles")
        if len(experiment.technologies) + 1 != len(table.levels):
            requirement = f"{len(table.levels) - 1}, one for each level listed but the goal's"
            yield ValidationIssue((*root_path, name, "technologies"), f"it needs {requirement}")
        if len(experiment.goal.at_least) != len(table.goal_vp):
            requirement = f"one goal step for each of the {len(table.goal_vp)} goal_vp"
            yield ValidationIssue((*root_path, name, "goal", "at_least"), f"it needs {requirement}")
        for key_path, effect in enumerate_with_paths(
            (*root_path, name, "technologies"), experiment.technologies
        ):
            if effect not in table.effects:
                yield ValidationIssue(
                    key_path, f"undefined effect: {effect} is not under [effects]"
                )


def _find_baron_issues(components: Components) -> Iterator[ValidationIssue]:
    baron, boards = components.baron, components.boards
    cards = enumerate_with_paths(("baron", "logic_cards"), baron.logic_cards)
    yield from find_duplicates("Logic card", ((key_path, card.id) for key_path, card in cards))
    for key_path, card in cards:
        yield from find_duplicates(
            "the kind", enumerate_with_paths((*key_path, "urbanize"), card.urbanize)
        )
    deck_sizes = (boards.market.advanced_tiles.get(1 + n, 0) for n in range(1, MAX_BARONS + 1))
    spare_tile_count = len(components.tiles.advanced) - max(deck_sizes)
    segment_count = len(boards.milestones.segments)
    # Each check reads one field, so challenges that pass separately also pass in combination.
    for name, changes in [
        (None, build_stored_dict(baron.rules)),
        *baron.challenges.changes.items(),
    ]:
        rules = baron.apply_challenges([] if name is None else [name])
        causes = {
            "stack_order": sorted(rules.stack_order) != [1, 2, 3, 4]
            and "the Baron's stack order must name each level once",
            "start_workers": rules.start_workers > boards.start.workers_in_all
            and "the Baron starts with more workers than he owns",
            "start_marker": all(rules.start_marker not in t.spaces for t in boards.milestones.tiers)
            and "the Baron's first marker is not on the milestone track",
            "milestone_multipliers": len(rules.milestone_multipliers) != segment_count
            and f"the Baron needs one multiplier for each milestone segment, so {segment_count}",
            "spare_tiles": rules.spare_tiles * MAX_BARONS > spare_tile_count
            and "too few advanced tiles are left out of the deck for the Barons' queues",
        }
        table_path = (
            ("baron", "rules") if name is None else ("baron", "challenges", "changes", name)
        )
        for key, cause in causes.items():
            if cause and key in changes:
                yield ValidationIssue((*table_path, key), cause)


def _find_map_issues(file: str, entry: MapEntry) -> Iterator[ValidationIssue]:
    cities = enumerate_with_paths((file, "cities"), entry.cities)
    links = enumerate_with_paths((file, "links"), entry.links)
    coal = enumerate_with_paths((file, "coal"), entry.coal)
    city_names = [city.name for city in entry.cities]
    yield from find_duplicates("city", ((key_path, city.name) for key_path, city in cities))
    yield from find_duplicates(
        "city number", ((key_path, city.number) for key_path, city in cities)
    )
    yield from find_duplicates("coal area", ((key_path, area.name) for key_path, area in coal))
    yield from find_duplicates(
        "link", ((key_path, "-".join(sorted(item.between))) for key_path, item in links)
    )
    references = [
        ((*key_path, "between"), name) for key_path, item in links for name in item.between
    ]
    references += [((*key_path, "cities"), name) for key_path, item in coal for name in item.cities]
    references += [
        ((*key_path, "clockwise"), name) for key_path, item in cities for name in item.clockwise
    ]
    unknown_references = [
        (key_path, name) for key_path, name in references if name not in city_names
    ]
    for key_path, name in unknown_references:
        yield ValidationIssue(key_path, format_unknown_name("city", name, city_names))
    for key_path, link in links:
        if link.between[0] == link.between[1]:
            yield ValidationIssue(key_path, f"it joins {link.between[0]} to itself")
    for key_path, area in coal:
        for players in entry.players:
            if players not in area.wagons:
                yield ValidationIssue(
                    (*key_path, "wagons"), f"the wagons for {players} players are missing"
                )
    for key_path, city in cities:
        ends = [name for link in entry.links if city.name in link.between for name in link.between]
        neighbours = sorted(name for name in ends if name != city.name)
        if not unknown_references and sorted(city.clockwise) != neighbours:
            cause = f"it must name each of its neighbours once: {', '.join(neighbours) or 'none'}"
            yield ValidationIssue((*key_path, "clockwise"), cause)
        if any(site.kinds for site in city.mines + city.turbines):
            yield ValidationIssue(
                key_path, "a mining site or turbine space shows a kind of building"
            )
        if any(site.rubble_with_three for site in city.sites + city.mines):
            yield ValidationIssue(
                key_path, "rubble_with_three is on something other than a turbine space"
            )


def _find_plant_issues(
    components: Components, file: str, entry: MapEntry
) -> Iterator[ValidationIssue]:
    plants = [city.name for city in entry.cities if city.plant == "nucleum"]
    for name in plants:
        if name not in components.boards.nucleum_bonus.plants:
            cause = f"{name}, a plant in {file}.toml, has no Nucleum bonus"
            yield ValidationIssue(("boards", "nucleum_bonus", "plants"), cause)
    for key_path, card in list_setup_cards(components, file):
        if card.nucleum not in plants:
            cause = f"{card.nucleum} cannot take one on {file}.toml"
            if not entry.setup_cards:
                cause += ", which has no setup_cards of its own"
            suggestion = format_unknown_name("Nucleum plant", card.nucleum, plants)
            yield ValidationIssue((*key_path, "nucleum"), f"{cause}: {suggestion}")
