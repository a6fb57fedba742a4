"""A beam search over the seat's own turns, widened iteratively within its budget."""

from collections.abc import Callable
from heapq import nlargest
from operator import attrgetter
from statistics import fmean
from typing import Final, NamedTuple

from nucleum_game.bots.nucleum.action_candidates import ActionCandidateGenerator
from nucleum_game.bots.nucleum.evaluation import Evaluator, ValueModel, count_remaining_turns
from nucleum_game.bots.nucleum.turn_search import BeamWidths, TurnSearch
from nucleum_game.bots.nucleum.variations import Variation, get_value
from rules.nucleum import State, scoring, tasks
from rules.nucleum.moves import Use

_DISCOUNT_FACTOR: Final = 0.85
"""The discount per turn on future gains, since the search assumes that opponents pass."""
_BEAM_WIDTH_SCHEDULE: Final = (2, 4, 6, 9, 13, 18, 25, 35, 50, 70, 100, 140, 200, 300, 500, 1000)


class Level(NamedTuple):
    """The search parameters of one difficulty level."""

    depth: int
    """The number of the seat's own turns to search, including the current one."""
    evaluation_budget: int
    """Evaluations per turn. The current turn is searched first, under separate limits."""
    current_turn_widths: BeamWidths
    later_turn_widths: BeamWidths
    evaluates_opponents: bool = False
    """Whether the evaluation includes the turn's effect on the opponents' positions."""
    random_margin: float = 0
    """If nonzero, select randomly among the turns within this many VP of the best."""


class _Node:
    """One turn in the search tree. `root_variation` is the first turn of its path."""

    __slots__ = ("children", "root_variation", "score", "variation")

    def __init__(self, variation: Variation, root_variation: Variation, score: float) -> None:
        self.variation, self.root_variation, self.score = variation, root_variation, score
        self.children: list[_Node] | None = None


class _BudgetExhausted(Exception):
    """Raised to unwind the search when its budget is exhausted."""


def _evaluate_opponents(model: ValueModel, root_state: State, state: State) -> float:
    """Return the mean value of `state` for the opponents of the decider in `root_state`."""
    return fmean(
        scoring.compute_score(state, opponent).total
        if opponent.is_baron
        else Evaluator(model, root_state, opponent.seat, use_end_bonus=False).evaluate_state(state)
        for opponent in state.players
        if opponent.seat != root_state.decider
    )


class BeamSearch:
    """A search for the deciding seat's best variation."""

    def __init__(
        self,
        model: ValueModel,
        state: State,
        level: Level,
        is_timed_out: Callable[[], bool] = lambda: False,
    ) -> None:
        self._is_timed_out = is_timed_out
        self.evaluator = Evaluator(model, state, state.decider)
        self._candidate_generator, self._level = ActionCandidateGenerator(state.decider), level
        self.variations = self._create_turn_search(level.current_turn_widths).search_completions(
            Variation(state, state.decider)
        )
        """The completions of the current turn, in descending order of value."""
        if level.evaluates_opponents and len(self.variations) > 1:
            baseline = _evaluate_opponents(model, state, state)
            for variation in self.variations:
                opponent_gain = _evaluate_opponents(model, state, variation.state) - baseline
                variation.opponent_gain = variation.opponent_gain + opponent_gain
                variation.value = variation.value - opponent_gain
            self.variations.sort(key=get_value, reverse=True)

    def list_top_variations(self) -> list[Variation]:
        """Return the best variation, and those within `random_margin` that take an action."""
        best, *others = self.variations
        within_margin = [
            variation
            for variation in others
            if variation.value >= best.value - self._level.random_margin
        ]
        return [
            best,
            *[variation for variation in within_margin if Use in map(type, variation.moves)],
        ]

    def find_best_variation(self, is_budget_exhausted: Callable[[], bool]) -> Variation:
        """Search with increasing beam widths until they are exhausted or `is_budget_exhausted()`.

        Return the first turn of the best path in the last deepest pass.
        """
        roots = [_Node(variation, variation, variation.value) for variation in self.variations]
        best, max_depth_reached = roots[0], 0
        try:
            for width in _BEAM_WIDTH_SCHEDULE:
                beam = roots[: 2 * width]
                for depth in range(1, self._level.depth):
                    if all(node.root_variation is beam[0].root_variation for node in beam):
                        best = beam[0]
                        break
                    beam = self._expand_beam(beam, depth, width, is_budget_exhausted)
                    if depth >= max_depth_reached:
                        best, max_depth_reached = beam[0], depth
                if not max_depth_reached:
                    break
        except _BudgetExhausted:
            pass
        return best.root_variation

    def _create_turn_search(self, beam_widths: BeamWidths) -> TurnSearch:
        return TurnSearch(
            self.evaluator, self._candidate_generator, beam_widths, self._is_timed_out
        )

    def _expand_beam(
        self, beam: list[_Node], depth: int, width: int, is_budget_exhausted: Callable[[], bool]
    ) -> list[_Node]:
        nodes_by_value: dict[float, _Node] = {}
        for node in beam:
            if node.children is None:
                if is_budget_exhausted():
                    raise _BudgetExhausted
                node.children = self._expand_node(node, _DISCOUNT_FACTOR**depth)
            for child in node.children:
                duplicate = nodes_by_value.setdefault(child.variation.value, child)
                if child.score > duplicate.score:
                    nodes_by_value[child.variation.value] = child
        return nlargest(width, nodes_by_value.values(), key=attrgetter("score"))

    def _expand_node(self, node: _Node, discount: float) -> list[_Node]:
        parent = node.variation
        if count_remaining_turns(parent.state, parent.seat) == 0:
            return [node]
        start = Variation(parent.state.copy(), parent.seat, (), parent.opponent_gain)
        assert isinstance(start.advance_to_decision(0), tasks.Turn)
        return [
            _Node(
                variation,
                node.root_variation,
                node.score + discount * (variation.value - parent.value),
            )
            for variation in self._create_turn_search(
                self._level.later_turn_widths
            ).search_completions(start)[:3]
        ]
