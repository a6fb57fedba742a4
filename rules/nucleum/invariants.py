"""State invariants, which a deserialized state must satisfy before play resumes."""

from collections import Counter
from collections.abc import Iterator

from rules.nucleum import recharge, resources, setup, task_invariants, tasks
from rules.nucleum.baron import invariants as baron
from rules.nucleum.component_index import DIRECTIVE
from rules.nucleum.position import Player, Position


def find_violations(state: Position) -> Iterator[str]:
    """Yield a message for each invariant that `state` violates.

    An unknown id may raise `LookupError`.
    """
    yield from _find_global_violations(state)
    yield from _find_map_violations(state)
    yield from _find_conservation_violations(state)
    yield from _find_location_violations(state)
    yield from baron.find_solo_violations(state)
    for player in state.players:
        yield from (
            f"seat {player.seat} {violation}"
            for violation in _find_player_violations(state, player)
        )
    yield from task_invariants.find_violations(state)


def _find_global_violations(state: Position) -> Iterator[str]:
    boards, seat_count = state.component_index.boards, len(state.players)
    segment_count = len(boards.milestones.segments)
    if (len(state.market), len(state.offer), len(state.waiting_nucleums)) != (
        len(boards.market.prices),
        len(boards.market.contract_offer),
        segment_count,
    ):
        yield "market, offer or waiting_nucleums has the wrong number of spaces"
    pending_tile_count = sum(isinstance(task, tasks.DealMilestoneTile) for task in state.tasks)
    if len(state.milestone_tiles) + pending_tile_count != segment_count:
        yield f"each of {segment_count} milestone segments needs one tile: {state.milestone_tiles}"
    if state.turn >= seat_count or any(seat >= seat_count for _, seat in state.conditions):
        yield f"turn {state.turn} or conditions {state.conditions} has a seat not at the table"
    if len(dict(state.conditions)) != len(state.conditions):
        yield f"an end condition was met twice: {state.conditions}"
    if (state.last_round is not None) != resources.is_end_triggered(state):
        yield f"last round {state.last_round} is inconsistent with conditions {state.conditions}"
    if state.last_round not in (None, state.round, state.round + 1):
        yield f"last round {state.last_round} is neither this one nor the next: round={state.round}"
    has_played = [p.recharges if p.is_baron else p.networks or p.markers for p in state.players]
    if not state.round and (state.conditions or any(has_played)):
        yield "round is 0, but play began before the setup was finished"
    experiments = [player.experiment for player in state.players if player.experiment]
    if len(set(experiments)) != len(experiments):
        yield f"two seats have the same Experiment: {experiments}"
    is_market_compact = sorted(state.market, key=bool) == list(state.market)
    if not is_market_compact and not (state.tasks and isinstance(state.tasks[-1], tasks.BuyTile)):
        yield f"the market has a gap outside a BuyTile task: {state.market}"


def _find_map_violations(state: Position) -> Iterator[str]:
    piece_counts: Counter[tuple[str, int | None]] = Counter()
    for site, placed_piece in zip(state.map.sites, state.pieces, strict=True):
        if placed_piece:
            piece = placed_piece.piece
            piece_counts[piece.id, placed_piece.owner] += 1
            is_compatible = site.red or site.ground != "urban" or set(piece.icons) & set(site.icons)
            if piece.ground != site.ground or not is_compatible or state.rubble & site.bit:
                yield f"{piece.id} cannot stand on {site.id}"
            if (placed_piece.owner is None) != (piece in state.component_index.neutral):
                yield f"{piece.id} on {site.id} has the wrong kind of owner"
    yield from (
        f"{piece} is on the map twice" for (piece, _), count in piece_counts.items() if count > 1
    )
    for link in state.map.links:
        if (
            state.occupied_spaces & link.mask
            and not state.occupied_spaces & link.mask & state.map.end_spaces
        ):
            yield f"a railway on {link.id} touches nothing: both end spaces are empty"
    if state.energized & (state.free_sites | state.rubble | ~state.map.ground["urban"]):
        yield f"energized mask {state.energized:#x} includes a site other than a building"
    if any(state.nucleums & city.bit and city.plant != "nucleum" for city in state.map.cities):
        yield f"nucleums mask {state.nucleums:#x} includes a city that cannot take one"
    if any(state.coal_sold[area.index] > len(area.prices) for area in state.map.coal):
        yield f"coal_sold {state.coal_sold} exceeds the capacity of an area's wagons"


def _find_conservation_violations(state: Position) -> Iterator[str]:
    """Yield a message for each inconsistent deck and each drawn item that is not in exactly one
    location.
    """
    component_index = state.component_index
    tiles = Counter(railway.tile for railway in state.railways if railway)
    if DIRECTIVE in tiles:
        yield "a Special Directive is a railway"
    tiles.update(filter(None, state.market))
    contracts = Counter(filter(None, state.offer + state.purple))
    placed_items = {
        "milestones": state.milestone_tiles,
        "neutral": [s.piece.id for s in state.pieces if s and s.owner is None],
    }
    expected_tiles: Counter[str] = Counter()
    expected_contracts: Counter[str] = Counter()
    for player in state.players:
        tiles.update(player.hand + player.played)
        contracts.update(filter(None, player.contracts + player.fulfilled))
        if player.experiment:
            expected_tiles.update(setup.get_starting_tiles(component_index, player.experiment))
        if any(
            component_index.technology[t].name == "special_tiles_now" for t in player.technologies
        ):
            expected_tiles.update(tile.id for tile in component_index.components.tiles.special)
    for name, full_deck in setup.create_full_decks(component_index, len(state.players)).items():
        deck = state.decks[name]
        seen = set(full_deck.unseen).difference(deck.unseen)
        sizes = (len(seen), len(full_deck.unseen) - len(deck.unseen), full_deck.left - deck.left)
        removed_count = deck.drawn + deck.spares
        if sizes != (removed_count, removed_count, deck.drawn) or sorted(
            placed_items.get(name, seen)
        ) != sorted(seen):
            yield f"the {name} deck has inconsistent contents: {deck}"
        if name in component_index.contract_decks:
            expected_contracts.update(seen)
        elif name in ("base", "advanced"):
            expected_tiles.update(seen)
    for kind, actual, expected in (
        ("tile", tiles, expected_tiles),
        ("contract", contracts, expected_contracts),
    ):
        for item in sorted((actual - expected) + (expected - actual)):
            yield f"{kind} {item} is in {actual[item]} places, not {expected[item]}"


def _find_location_violations(state: Position) -> Iterator[str]:
    """Yield a message for tiles or contracts in a location that is invalid for their kind."""
    component_index = state.component_index
    if any(component_index.contract_deck[c] not in ("silver", "gold") for c in state.offer if c):
        yield f"offer {state.offer} has a contract that is neither silver nor gold"
    if any(component_index.contract_deck[c] not in setup.PURPLE_DECKS for c in state.purple):
        yield f"purple {state.purple} has a contract that is not purple"
    for player in state.players:
        if (player.hand + player.played).count(DIRECTIVE) != bool(player.experiment):
            yield f"seat {player.seat} does not hold exactly one Special Directive"


def _find_player_violations(state: Position, player: Player) -> Iterator[str]:
    component_index, board = state.component_index, state.component_index.boards.player_board
    if min(player.thaler, player.workers, player.vp, player.achievements, *player.cubes) < 0:
        yield "has a negative thaler, workers, vp, achievements or cubes count"
    if resources.count_reserve_workers(state, player) < 0:
        yield f"has more workers than workers_in_all allows: {player.workers}"
    if len(player.cubes) != len(component_index.mines):
        yield f"has the wrong number of mines: len(cubes) is {len(player.cubes)}"
    elif min(resources.get_free_mine_capacity(state, player)) < 0 or any(
        cubes and not site for cubes, site in zip(player.cubes, player.mines, strict=True)
    ):
        yield f"has uranium that no mine holds: cubes={player.cubes}"
    if not all(1 <= space <= component_index.last_income_space for space in player.income):
        yield f"has an income marker off its track: income={player.income}"
    if len(player.played) > board.tile_slots or len(player.contracts) != len(board.contract_slots):
        yield f"has the wrong number of slots: {player.played} played, {player.contracts} held"
    experiment_tasks = (tasks.PickExperiment(player.seat), tasks.DealExperiment(player.seat))
    if not player.experiment and not any(task in state.tasks for task in experiment_tasks):
        yield "has no Experiment"
    if player.is_baron:
        yield from baron.find_seat_violations(state, player)
        return
    if player.face_down:
        yield f"has face_down={player.face_down}, but only a Baron has face-down contracts"
    tiers = recharge.list_used_tiers(state, player)
    if len(set(tiers)) != len(tiers):
        yield f"has two markers in one tier: {player.markers}"
    had_last_marker = (
        task_invariants.has_play_ended(state)
        and tasks.PickLastMilestone(player.seat) not in state.tasks
    )
    if not 0 <= len(player.markers) - player.recharges <= had_last_marker:
        yield f"has markers {player.markers}, inconsistent with {player.recharges} Recharges made"
    own_technologies = {tech.id for tech in component_index.technologies.get(player.experiment, ())}
    if len(own_technologies.intersection(player.technologies)) != len(player.technologies):
        yield f"has a duplicate technology, or one of another Experiment: {player.technologies}"
