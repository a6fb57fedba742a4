"""Setup of the Barons' seats, queues and first buildings (rulings B1, B2 and B20)."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.game import BadData
from rules.nucleum import decks, setup, tasks, urbanize
from rules.nucleum.baron import building, tie_breaks
from rules.nucleum.baron_reasons import Reason
from rules.nucleum.component_index import ComponentIndex, Piece
from rules.nucleum.component_validation import MAX_BARONS
from rules.nucleum.decks import DrawDistribution
from rules.nucleum.events import QueueShuffled
from rules.nucleum.moves import ChooseExperiment
from rules.nucleum.position import Player, Position, SoloState
from rules.tuples import remove_item


def create_solo_state(
    component_index: ComponentIndex,
    players: int,
    barons: int,
    challenges: Sequence[str],
    dealt_experiment: bool,
) -> SoloState:
    """Validate the solo options and return the initial `SoloState`, or raise `BadData`."""
    if players != 1 or type(barons) is not int or not 1 <= barons <= MAX_BARONS:
        raise BadData(
            f"a solo game is one player against one or two Barons, not {players!r} and {barons!r}"
        )
    if isinstance(challenges, str):
        raise BadData("challenges must be a list of names, not one string")
    for name in challenges:
        if name not in component_index.challenges:
            raise BadData(
                f"there is no challenge {name!r}; there are {', '.join(component_index.challenges)}"
            )
    selected_challenges = tuple([name for name in component_index.challenges if name in challenges])
    return SoloState(
        component_index.components.baron.apply_challenges(selected_challenges),
        barons,
        selected_challenges,
        dealt_experiment,
    )


def seat_barons(state: Position, solo: SoloState) -> None:
    """Store `solo` in the empty `state`, initialize the last `solo.barons` seats as Barons, and set
    the initial coal prices.
    """
    state.solo, rules = solo, solo.rules
    for baron in state.players[-solo.barons :]:
        baron.is_baron, baron.markers = True, (rules.start_marker,)
        baron.thaler, baron.workers = rules.start_thaler, rules.start_workers
    state.coal_sold = tuple(
        sum([price < rules.coal_start_price for price in area.prices]) for area in state.map.coal
    )


def get_experiment_distribution(state: Position, _task: tasks.DealExperiment) -> DrawDistribution:
    return tie_breaks.create_distribution(
        state, "experiments", [(name, 1) for name in setup.list_available_experiments(state)]
    )


def deal_experiment(state: Position, task: tasks.DealExperiment, name: str) -> None:
    tie_breaks.increment_draw_count(state, "experiments")
    setup.pick_experiment(state, tasks.PickExperiment(task.seat), ChooseExperiment(name))
    if state.players[task.seat].is_baron:
        spare_tasks = [tasks.DealSpareTile(task.seat)] * state.solo.rules.spare_tiles
        state.push_tasks(*spare_tasks, tasks.ShuffleQueue(task.seat))


def get_spare_tile_distribution(state: Position, _task: tasks.DealSpareTile) -> DrawDistribution:
    """Return a uniform distribution over the unseen advanced tiles.

    Each is equally likely to be among those excluded from the deck.
    """
    deck = state.decks["advanced"]
    return DrawDistribution("spare tiles", deck.spares, [(tile, 1) for tile in deck.unseen])


def deal_spare_tile(state: Position, task: tasks.DealSpareTile, tile: str) -> None:
    deck, baron = state.decks["advanced"], state.players[task.seat]
    remaining_deck = replace(deck, unseen=remove_item(deck.unseen, tile), spares=deck.spares + 1)
    state.decks = {**state.decks, "advanced": remaining_deck}
    baron.hand = (tile, *baron.hand)


def get_queue_distribution(state: Position, task: tasks.ShuffleQueue) -> DrawDistribution:
    tiles = state.players[task.seat].hand[task.placed : -1]
    return tie_breaks.create_distribution(state, "queue", [(tile, 1) for tile in sorted(tiles)])


def deal_queue_tile(state: Position, task: tasks.ShuffleQueue, tile: str) -> None:
    baron, placed_count = state.players[task.seat], task.placed
    tie_breaks.increment_draw_count(state, "queue")
    baron.hand = (*baron.hand[:placed_count], tile, *remove_item(baron.hand[placed_count:], tile))
    if len(baron.hand[placed_count + 1 : -1]) > 1:
        state.push_tasks(tasks.ShuffleQueue(task.seat, placed_count + 1))
    else:
        state.events.append(QueueShuffled(task.seat, baron.hand))


def _get_starting_sites(state: Position, city: str, piece: Piece) -> int:
    """Return the free sites for `piece` in `city`, excluding red and government sites."""
    excluded_sites = state.map.red_sites | state.map.icon_sites["government"]
    return (
        state.map.city[city].sites
        & state.free_sites
        & ~excluded_sites
        & urbanize.get_compatible_sites(state, piece)
    )


def list_first_buildings(state: Position, baron: Player, city: str) -> list[Piece]:
    """Return the unbuilt level I buildings with the lowest power requirement that fit `city`."""
    unbuilt = [p for p in state.component_index.buildings if not p.row and not baron.built & p.bit]
    compatible_pieces = [
        piece
        for piece in unbuilt
        if city in state.map.city and _get_starting_sites(state, city, piece)
    ]
    return [
        piece
        for piece in compatible_pieces
        if piece.power == min([other.power for other in compatible_pieces])
    ]


def get_first_city_distribution(state: Position, _task: tasks.DealFirstCity) -> DrawDistribution:
    return decks.get_distribution(state, "setup")


def deal_first_city(state: Position, task: tasks.DealFirstCity, card: str) -> None:
    decks.remove_from_deck(state, "setup", card)
    baron, city = state.players[task.seat], state.component_index.setup_card[card].building
    pieces = list_first_buildings(state, baron, city)
    if not pieces:
        state.push_tasks(task)
    elif len(pieces) > 1:
        state.push_tasks(tasks.DealFirstBuilding(task.seat, city))
    else:
        _place_first_building(state, baron, pieces[0], city, [])


def get_first_building_distribution(
    state: Position, task: tasks.DealFirstBuilding
) -> DrawDistribution:
    pieces = list_first_buildings(state, state.players[task.seat], task.city)
    return tie_breaks.create_distribution(
        state, "first building", [(piece.id, 1) for piece in pieces]
    )


def deal_first_building(state: Position, task: tasks.DealFirstBuilding, name: str) -> None:
    tie_breaks.increment_draw_count(state, "first building")
    _place_first_building(
        state,
        state.players[task.seat],
        state.component_index.piece[name],
        task.city,
        [Reason("random_kind")],
    )


def _place_first_building(
    state: Position, baron: Player, piece: Piece, city: str, tie_break_reasons: list[Reason]
) -> None:
    reasons = [Reason("setup_card", (city,)), *tie_break_reasons]
    site = building.choose_urban_site(state, _get_starting_sites(state, city, piece), reasons)
    building.build_piece(state, baron, piece, site, reasons)
