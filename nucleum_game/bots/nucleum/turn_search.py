"""A beam search over the actions of one turn."""

from collections.abc import Callable, Iterable, Sequence
from heapq import nlargest
from typing import Final, NamedTuple

from nucleum_game.bots.nucleum import action_candidates, railway_candidates
from nucleum_game.bots.nucleum.action_candidates import ActionCandidateGenerator
from nucleum_game.bots.nucleum.evaluation import Evaluator, count_remaining_turns
from nucleum_game.bots.nucleum.variations import Variation, get_value
from rules.nucleum import State, actions, contracts, tasks, turn
from rules.nucleum.component_index import MAIN_ACTIONS, Tile
from rules.nucleum.moves import (
    END_TURN,
    ENERGIZE,
    RECHARGE,
    SKIP,
    AddUranium,
    Fulfil,
    Move,
    PlaceMarker,
    StartRailway,
    StoreUranium,
    Use,
)

_END_OF_TURN_DEPTH: Final = 1
"""The depth of the task stack when a turn is over."""
_PERK_VALUE: Final = 0.8
_ENERGIZE_SKIP_MARGIN: Final = 2
"""An Energize is skipped only if it loses more VP than this, the network's error margin."""
_OPTIONAL_ACTIONS: Final = (*MAIN_ACTIONS, "paid_income")
"""Actions that may be skipped. All others are pure gains and are always taken."""
_TURN_EVALUATION_BUDGET: Final = 40_000
"""Evaluations per turn. Without a limit, technologies that grant actions, which unlock further
technologies, would cause unbounded branching.
"""
_OPENING_BUDGET_DIVISOR: Final = 4
"""Each opening may use the remaining budget divided by this."""


class BeamWidths(NamedTuple):
    """The number of top candidates of each kind that are simulated."""

    tiles: int
    railways: int
    sites: int
    """Sites per piece, and fuel mixes per building."""
    action_candidates: int
    """Candidates per action, once an earlier evaluation in the turn has ranked them."""
    partial_variations: int
    """Incomplete variations retained after each action."""


def select_best_variations(variations: Iterable[Variation], max_count: int) -> list[Variation]:
    """Return the `max_count` highest-valued `variations`, best first, keeping only the first of any
    with equal value.
    """
    variations_by_value: dict[float, Variation] = {}
    for variation in variations:
        variations_by_value.setdefault(variation.value, variation)
    return nlargest(max_count, variations_by_value.values(), key=get_value)


class TurnSearch:
    """A search of one turn, or of the seat's remaining part of it.

    When an opening's budget is exhausted or `is_timed_out` returns True, it stops branching and
    completes each variation greedily.
    """

    def __init__(
        self,
        evaluator: Evaluator,
        candidate_generator: ActionCandidateGenerator,
        beam_widths: BeamWidths,
        is_timed_out: Callable[[], bool] = lambda: False,
    ) -> None:
        self._evaluator = evaluator
        self._candidate_generator = candidate_generator
        self._beam_widths = beam_widths
        self._seat = evaluator.seat
        self._gains: dict[tuple[Move, ...], float] = {}
        self._is_timed_out = is_timed_out
        self._turn_evaluation_limit = evaluator.evaluation_count + _TURN_EVALUATION_BUDGET
        self._reset_opening_budget()

    def _reset_opening_budget(self) -> None:
        evaluation_count = self._evaluator.evaluation_count
        self._opening_evaluation_limit = (
            evaluation_count
            + (self._turn_evaluation_limit - evaluation_count) // _OPENING_BUDGET_DIVISOR
        )

    def _is_greedy(self) -> bool:
        return (
            self._evaluator.evaluation_count > self._opening_evaluation_limit
            or self._is_timed_out()
        )

    def search_completions(self, variation: Variation) -> list[Variation]:
        """Return completions of `variation` to the end of the turn, best first."""
        if isinstance(variation.state.tasks[-1], tasks.Turn):
            openings = self._list_openings(variation)
        else:
            openings = self._resolve_decisions(
                variation.copy_with_moves(()), self._find_actions_depth(variation.state)
            )
        completions = []
        for opening in openings:
            self._reset_opening_budget()
            completions += self._search_action_orders(opening)
        return select_best_variations(completions, len(completions))

    def _find_actions_depth(self, state: State) -> int:
        """Return the stack depth at which the seat next selects an action."""
        for stack_depth in range(len(state.tasks), _END_OF_TURN_DEPTH, -1):
            task = state.tasks[stack_depth - 1]
            if type(task) is tasks.Actions and task.seat == self._seat:
                return stack_depth
        return _END_OF_TURN_DEPTH

    def _evaluate_variation(self, variation: Variation) -> Variation:
        variation.value = self._evaluator.evaluate_state(variation.state) - variation.opponent_gain
        return variation

    def _list_openings(self, variation: Variation) -> list[Variation]:
        """Return variations for the best tile plays and railway placements, and a Recharge."""
        state, beam_widths = variation.state, self._beam_widths
        player = state.players[self._seat]
        hand = [state.component_index.tile[tile] for tile in player.hand]
        gains = self._estimate_action_gains(variation, hand)
        openings: list[Sequence[Move]] = []
        if turn.has_free_slot(state, player):
            best_tiles = nlargest(
                beam_widths.tiles,
                hand,
                key=lambda hand_tile: self._estimate_tile_value(variation, hand_tile, gains),
            )
            openings += [[tile.play_move] for tile in best_tiles]
        if tiles := [tile.id for tile in hand if tile.railway_move]:
            for railway_candidate in railway_candidates.list_best_railways(
                self._evaluator, state, tiles, gains, beam_widths.railways
            ):
                openings.append(
                    [
                        *railway_candidate.conversions,
                        StartRailway(railway_candidate.tile),
                        railway_candidate.move,
                    ]
                )
        variations = [
            self._evaluate_variation(variation.copy_with_moves(opening)) for opening in openings
        ]
        if player.played or not variations:
            self._reset_opening_budget()
            variations += self._resolve_decisions(
                variation.copy_with_moves([RECHARGE]), _END_OF_TURN_DEPTH
            )
        return variations

    def _estimate_action_gains(
        self, variation: Variation, hand: Sequence[Tile]
    ) -> dict[str, float]:
        """Estimate the gain of each action in `hand` by simulating it once."""
        baseline = self._evaluate_variation(variation).value
        gains: dict[str, float] = {}
        for action, use in {use.action: use for tile in hand for use in tile.uses}.items():
            simulation = variation.copy_with_moves(())
            simulation.state.tasks[-1] = tasks.Actions(self._seat, (use,), ends_turn=True)
            simulation.value = baseline
            self._reset_opening_budget()
            gains[action] = (
                max([baseline, *map(get_value, self._expand_action(simulation, use, 1))]) - baseline
            )
        return gains

    def _estimate_tile_value(
        self, variation: Variation, tile: Tile, gains: dict[str, float]
    ) -> float:
        state_copy, end_gains = variation.state.copy(), [0.0, 0.0]
        for use in tile.uses:
            perks = state_copy.component_index.perks[use]
            perk_total = perks.thaler_off + perks.workers_off + perks.power + perks.uranium
            gain = gains[use.action] + _PERK_VALUE * (perk_total + perks.double + perks.amount - 1)
            end_gains[use.end] = max(end_gains[use.end], gain)
        turn.apply_turn_move(state_copy, tasks.Turn(self._seat), tile.play_move)
        return self._evaluator.evaluate_state(state_copy) + sum(end_gains)

    def _search_action_orders(
        self, start: Variation, stack_depth: int = _END_OF_TURN_DEPTH, width: int = 0
    ) -> list[Variation]:
        """Return the completions of `start` down to `stack_depth`, by beam search of `width`.

        A `width` of 0 selects the default for partial variations.
        """
        width = width or self._beam_widths.partial_variations
        beam, completions = [start], []
        while beam:
            successors = []
            for variation in beam:
                task = variation.advance_to_decision(stack_depth)
                if task is None:
                    completions.append(self._evaluate_variation(variation))
                elif isinstance(task, tasks.Actions):
                    successors += self._expand_actions(variation, task, width)
                else:
                    successors += self._resolve_decisions(variation, len(variation.state.tasks) - 1)
            beam = select_best_variations(successors, 1 if self._is_greedy() else width)
        return completions

    def _expand_actions(
        self, variation: Variation, task: tasks.Actions, width: int
    ) -> list[Variation]:
        """Return the successors of `variation` for the unpruned actions and fulfilments of `task`,
        plus one that ends `task` if allowed.
        """
        state, variations, can_stop = variation.state, [], True
        for use in task.offers:
            successors = self._expand_action(
                variation, use, min(width, self._beam_widths.action_candidates)
            )
            is_optional = use.action in _OPTIONAL_ACTIONS
            if (
                use.action == "energize"
                and successors
                and count_remaining_turns(state, self._seat) != 0
            ):
                is_optional = successors[0].value < variation.value - _ENERGIZE_SKIP_MARGIN
            can_stop &= is_optional
            # An action with a negative gain may still fulfil a contract or enable another.
            margin = _PERK_VALUE * (len(task.offers) > 1 or task.may_fulfil) * width
            variations += [
                successor
                for successor in successors
                if not is_optional or successor.value > variation.value - margin
            ]
        fulfilments: list[Fulfil] = []
        if actions.can_fulfil_contract(state, task):
            fulfilments = contracts.list_fulfil_moves(state, state.players[self._seat])
        for move in fulfilments:
            variations += self._resolve_decisions(
                variation.copy_with_moves([move]), len(state.tasks)
            )[:1]
        if can_stop and not fulfilments:
            stop_variation = variation.copy_with_moves(())
            if task.ends_turn:
                stop_variation.apply_moves([END_TURN])
            elif stop_variation.list_options():
                stop_variation.apply_moves([SKIP])
            stop_variation.value = variation.value
            variations.append(stop_variation)
        return variations

    def _expand_action(self, variation: Variation, use: Use, max_count: int) -> list[Variation]:
        """Return the best `max_count` variations for `use`, with all resulting decisions made."""
        state, gains, stack_depth = variation.state, self._gains, len(variation.state.tasks)
        candidates = self._candidate_generator.list_candidates(state, use, self._beam_widths.sites)
        ranked = [candidate for candidate in candidates if candidate.moves in gains]
        if len(ranked) > self._beam_widths.action_candidates:
            ranked = nlargest(
                self._beam_widths.action_candidates,
                ranked,
                key=lambda candidate: gains[candidate.moves],
            )
        variations, is_greedy = [], self._is_greedy()
        for candidate in ranked + [
            candidate for candidate in candidates if candidate.moves not in gains
        ]:
            conversion_moves = action_candidates.find_conversions(state, self._seat, candidate)
            if conversion_moves is None:
                continue
            successor = variation.copy_with_moves([*conversion_moves, use, *candidate.moves])
            if is_greedy:
                successor.advance_to_decision(stack_depth)
                variations.append(self._evaluate_variation(successor))
                continue
            # Search for a second tile only after the best first tiles.
            if use.action == "develop":
                self._evaluate_variation(successor)
            else:
                successor = self._resolve_decisions(successor, stack_depth)[0]
            gains[candidate.moves] = successor.value - variation.value
            variations.append(successor)
        variations = select_best_variations(variations, 1 if is_greedy else max_count)
        if is_greedy or use.action == "develop":
            return [self._resolve_decisions(successor, stack_depth)[0] for successor in variations]
        return variations

    def _resolve_decisions(self, variation: Variation, stack_depth: int) -> list[Variation]:
        """Resolve decisions until the stack is at `stack_depth`, mutating `variation`.

        Return one variation for each option of the first branching decision, best first.
        """
        while task := variation.advance_to_decision(stack_depth):
            if isinstance(task, tasks.Actions):
                completions = self._search_action_orders(
                    self._evaluate_variation(variation), len(variation.state.tasks) - 1, width=1
                )
                variation = max(completions, key=get_value)
                continue
            options = self._list_promising_options(variation, task)
            if len(options) == 1:
                variation.apply_moves(options)
            elif options and (isinstance(task, tasks.PickTrack) or self._is_greedy()):
                variation = max(
                    [
                        self._evaluate_variation(variation.copy_with_moves([move]))
                        for move in options
                    ],
                    key=get_value,
                )
            elif options:
                variations = [
                    self._resolve_decisions(variation.copy_with_moves([move]), stack_depth)[0]
                    for move in options
                ]
                return select_best_variations(variations, len(variations))
        return [self._evaluate_variation(variation)]

    def _list_promising_options(self, variation: Variation, task: tasks.Decision) -> Sequence[Move]:
        """Return the heuristically pruned moves for `task` in `variation`, excluding
        conversions.
        """
        state, moves = variation.state, variation.list_options()
        if len(moves) <= 1:
            return moves
        match task:
            case tasks.PickMine():  # Uranium converts to a worker at any time, so store it.
                rows = action_candidates.rank_mine_rows(state, state.players[self._seat])
                return [next(move for move in map(StoreUranium, rows) if move in moves)]
            case tasks.PickSpace():
                placements = railway_candidates.list_best_railways(
                    self._evaluator, state, [task.tile], {}, self._beam_widths.railways
                )
                railway_moves: list[Move] = [
                    railway_candidate.move
                    for railway_candidate in placements
                    if railway_candidate.move in moves
                ]
                return railway_moves + [SKIP] * task.optional or moves[:1]
            case tasks.GatherFuel():
                cubes: list[Move] = [move for move in moves if type(move) is AddUranium]
                return [ENERGIZE] if ENERGIZE in moves else (cubes or moves)[:1]
            case tasks.PickMilestone():
                highest: dict[tuple[int, int], Move] = {}
                for move in moves:
                    if type(move) is PlaceMarker and (
                        milestone := state.component_index.milestone.get(move.space)
                    ):
                        highest[milestone.tier, milestone.segment] = move
                return [*highest.values(), moves[0]]
            case tasks.PickLastMilestone():
                return [move for move in moves if move != SKIP]
        return moves
