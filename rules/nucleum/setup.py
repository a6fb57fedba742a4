"""Setup: initial draws, neutral buildings, rubble and the Experiment draft."""

from collections.abc import Callable, Iterable, Sequence

from rules.bitmasks import iter_members
from rules.nucleum import board, decks, tasks, urbanize
from rules.nucleum.component_index import DIRECTIVE, ComponentIndex, Piece
from rules.nucleum.events import ExperimentChosen, NeutralBuilt, NucleumPlaced
from rules.nucleum.map_index import Ground, Site
from rules.nucleum.moves import ChooseExperiment
from rules.nucleum.position import Deck, Position
from rules.nucleum.tasks import Task
from rules.tuples import replace_item

PURPLE_DECKS = ("purple_1", "purple_2", "purple_3")


def create_full_decks(component_index: ComponentIndex, player_count: int) -> dict[str, Deck]:
    components, market = component_index.components, component_index.boards.market
    items = {
        "base": tuple(tile.id for tile in components.tiles.base),
        "advanced": tuple(tile.id for tile in components.tiles.advanced),
        **{
            name: tuple(c.id for c in deck) for name, deck in component_index.contract_decks.items()
        },
        "milestones": tuple(component_index.milestone_tile),
        "setup": tuple(card.id for card in component_index.setup_decks[player_count]),
        "neutral": tuple(piece.id for piece in component_index.neutral),
    }
    deck_sizes = {
        "advanced": market.advanced_tiles[player_count],
        "silver": market.silver_contracts[player_count],
        "gold": market.gold_contracts[player_count],
    }
    return {name: Deck(ids, deck_sizes.get(name, len(ids))) for name, ids in items.items()}


def _create_draft_tasks(state: Position) -> list[Task]:
    """Return the tasks of the Experiment draft, or of its solo replacement (ruling B1)."""
    solo, seats = state.solo, range(len(state.players))
    if not solo.barons:
        return [*map(tasks.PickExperiment, reversed(seats))]
    draft_tasks: list[Task] = [
        (tasks.DealExperiment if solo.dealt_experiment else tasks.PickExperiment)(0)
    ]
    for seat in seats[1:]:
        draft_tasks += [
            tasks.DealExperiment(seat),
            *[tasks.DealFirstCity(seat)] * solo.rules.start_buildings,
        ]
    return draft_tasks


def create_setup_tasks(state: Position) -> list[Task]:
    """Return all tasks that precede the first turn, in execution order."""
    component_index, player_count = state.component_index, len(state.players) - state.solo.barons
    offer = enumerate(component_index.boards.market.contract_offer)
    return [
        tasks.DealTile(0),
        *map(tasks.DealInitialContract, range(player_count)),
        *map(tasks.DealPurpleContract, PURPLE_DECKS),
        *[tasks.DealContract(0, colour, space) for space, colour in offer],
        *[tasks.DealMilestoneTile()] * len(component_index.boards.milestones.segments),
        *[
            tasks.DealSetupCard(first=card == 0)
            for card in range(component_index.components.setup.cards_drawn)
        ],
        *_create_draft_tasks(state),
        tasks.NextTurn(),
    ]


def get_initial_contract_distribution(
    state: Position, _task: tasks.DealInitialContract
) -> decks.DrawDistribution:
    return decks.get_distribution(state, "initial")


def deal_initial_contract(state: Position, task: tasks.DealInitialContract, contract: str) -> None:
    decks.remove_from_deck(state, "initial", contract)
    player = state.players[task.seat]
    player.contracts = replace_item(player.contracts, len(player.contracts) - 1, contract)


def get_purple_contract_distribution(
    state: Position, task: tasks.DealPurpleContract
) -> decks.DrawDistribution:
    return decks.get_distribution(state, task.deck)


def deal_purple_contract(state: Position, task: tasks.DealPurpleContract, contract: str) -> None:
    decks.remove_from_deck(state, task.deck, contract)
    state.purple += (contract,)


def get_milestone_distribution(
    state: Position, _task: tasks.DealMilestoneTile
) -> decks.DrawDistribution:
    return decks.get_distribution(state, "milestones")


def deal_milestone_tile(state: Position, _task: tasks.DealMilestoneTile, tile: str) -> None:
    decks.remove_from_deck(state, "milestones", tile)
    state.milestone_tiles += (tile,)


def get_setup_card_distribution(
    state: Position, _task: tasks.DealSetupCard
) -> decks.DrawDistribution:
    return decks.get_distribution(state, "setup")


def deal_setup_card(state: Position, task: tasks.DealSetupCard, card: str) -> None:
    decks.remove_from_deck(state, "setup", card)
    if task.first:
        state.push_tasks(tasks.FinishSetupCard(card))
    city = state.component_index.setup_card[card].building
    if city in state.map.city:
        state.push_tasks(tasks.DealNeutralBuilding(city))


def _get_urban_sort_key(site: Site) -> tuple[int, ...]:
    return not site.red, len(site.icons)


def _get_mining_sort_key(site: Site) -> tuple[int, ...]:
    return site.bonus, not site.red


def _find_first_free_site(
    state: Position, city: str, site_mask: int, sort_key: Callable[[Site], tuple[int, ...]]
) -> Site | None:
    sites = iter_members(state.map.city[city].sites & state.free_sites & site_mask, state.map.sites)
    return min(sites, key=sort_key, default=None)


def _find_neutral_site(state: Position, city: str, piece: Piece) -> Site | None:
    return _find_first_free_site(
        state, city, urbanize.get_compatible_sites(state, piece), _get_urban_sort_key
    )


def get_neutral_building_distribution(
    state: Position, task: tasks.DealNeutralBuilding
) -> decks.DrawDistribution:
    """Return the distribution over the neutral buildings that fit `task.city`.

    This is equivalent to redrawing until one fits (ruling A3).
    """
    distribution = decks.get_distribution(state, "neutral")
    compatible_weights = [
        pair
        for pair in distribution.weights
        if _find_neutral_site(state, task.city, state.component_index.piece[pair[0]])
    ]
    return decks.DrawDistribution(distribution.name, distribution.draw_count, compatible_weights)


def deal_neutral_building(state: Position, task: tasks.DealNeutralBuilding, building: str) -> None:
    decks.remove_from_deck(state, "neutral", building)
    piece = state.component_index.piece[building]
    site = _find_neutral_site(state, task.city, piece)
    assert site is not None
    board.place_piece(state, None, piece, site)
    state.events.append(NeutralBuilt(building, site.id))


def finish_setup_card(state: Position, task: tasks.FinishSetupCard) -> None:
    card, player_count = state.component_index.setup_card[task.card], len(state.players)
    state.nucleums |= state.map.city[card.nucleum].bit
    state.events.append(NucleumPlaced(None, card.nucleum))
    if player_count > 3:
        return
    urban, mining = card.urban_rubble, card.mining_rubble
    if player_count == 3:
        urban += card.urban_rubble_with_three
        mining += card.mining_rubble_with_three
        for site in state.map.sites:
            if site.rubble_with_three:
                board.place_rubble(state, site)
    tiles = state.component_index.components.setup.rubble_tiles
    _distribute_rubble(state, urban, "urban", tiles.urban)
    _distribute_rubble(state, mining, "mine", tiles.mining)


def _distribute_rubble(
    state: Position, cities: Iterable[str], ground: Ground, tile_count: int
) -> None:
    sort_key = _get_urban_sort_key if ground == "urban" else _get_mining_sort_key
    for city in cities:
        if tile_count and city in state.map.city:
            site = _find_first_free_site(state, city, state.map.ground[ground], sort_key)
            if site:
                board.place_rubble(state, site)
                tile_count -= 1


def list_available_experiments(state: Position) -> list[str]:
    taken = [player.experiment for player in state.players]
    return [name for name in sorted(state.component_index.experiments) if name not in taken]


def list_experiment_moves(
    state: Position, _task: tasks.PickExperiment
) -> Sequence[ChooseExperiment]:
    return [*map(ChooseExperiment, list_available_experiments(state))]


def get_starting_tiles(component_index: ComponentIndex, experiment: str) -> tuple[str, ...]:
    return (*[tile.id for tile in component_index.components.tiles.starting[experiment]], DIRECTIVE)


def pick_experiment(state: Position, task: tasks.PickExperiment, move: ChooseExperiment) -> None:
    player = state.players[task.seat]
    player.experiment = move.experiment
    player.hand = get_starting_tiles(state.component_index, move.experiment)
    state.events.append(ExperimentChosen(task.seat, move.experiment))
