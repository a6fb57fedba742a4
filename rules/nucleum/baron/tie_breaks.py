"""The Baron's tie-break filters, which record their reasons, and the Logic deck."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from rules.nucleum import tasks
from rules.nucleum.baron_components import LogicCard
from rules.nucleum.baron_reasons import Reason, ReasonCode
from rules.nucleum.decks import DrawDistribution
from rules.nucleum.events import Event, LogicCardDrawn, Reasoned
from rules.nucleum.map_index import City
from rules.nucleum.position import Player, Position


class LogicCardRequired(Exception):
    """Raised, before any state change, if a task needs a Logic card.

    The task reruns after the draw.
    """


class CoalDrawRequired(Exception):
    """Raised, before any state change, if coal `areas` tie. The task reruns after one is drawn."""

    def __init__(self, areas: tuple[str, ...]) -> None:
        super().__init__(areas)
        self.areas = areas


class ActionForfeited(Exception):
    """Raised if the Baron cannot execute an action."""

    def __init__(self, reason_code: ReasonCode) -> None:
        super().__init__(reason_code)
        self.reason = Reason(reason_code)


def get_logic_card(state: Position) -> LogicCard:
    """Return this turn's Logic card, or raise `LogicCardRequired` (ruling B3)."""
    if not state.solo.card:
        raise LogicCardRequired
    return state.component_index.logic_card[state.solo.card]


def create_distribution(
    state: Position, name: str, weights: Iterable[tuple[str, int]]
) -> DrawDistribution:
    """Return a distribution of `weights` for the die or deck `name`.

    Each name has its own draw count, so that its sequence does not depend on play.
    """
    return DrawDistribution(name, state.solo.draws.get(name, 0), list(weights))


def increment_draw_count(state: Position, name: str) -> None:
    draws = state.solo.draws
    state.solo = replace(state.solo, draws={**draws, name: draws.get(name, 0) + 1})


def _get_discards(state: Position) -> tuple[str, ...]:
    """Return the cards excluded from the next draw; none if the deck must be reshuffled."""
    return state.solo.seen if len(state.solo.seen) < len(state.component_index.logic_card) else ()


def get_logic_card_distribution(state: Position, _task: tasks.DealLogicCard) -> DrawDistribution:
    discards = _get_discards(state)
    return create_distribution(
        state,
        "logic",
        [(name, 1) for name in state.component_index.logic_card if name not in discards],
    )


def deal_logic_card(state: Position, task: tasks.DealLogicCard, name: str) -> None:
    state.events.append(LogicCardDrawn(task.seat, name))
    increment_draw_count(state, "logic")
    state.solo = replace(state.solo, card=name, seen=(*_get_discards(state), name))
    state.push_tasks(task.then)


def emit_with_reasons(
    state: Position, baron: Player, event: Event, reasons: Iterable[Reason]
) -> None:
    state.events += (event, Reasoned(baron.seat, tuple(reasons)))


class CandidateFilter[T]:
    """A tie-break filter over `candidates`.

    Each step that removes a candidate appends a `Reason` to `reasons`.
    """

    def __init__(
        self, candidates: Iterable[T], get_name: Callable[[T], str], reasons: list[Reason]
    ) -> None:
        self.candidates, self._get_name, self._reasons = list(candidates), get_name, reasons

    def record_reason(self, reason_code: ReasonCode, number: int = 0) -> None:
        """Append a reason with `reason_code`, `number` and the names of the current candidates."""
        self._reasons.append(
            Reason(reason_code, tuple(map(self._get_name, self.candidates)), number)
        )

    def prefer_matching_candidates(
        self, reason_code: ReasonCode, predicate: Callable[[T], object], number: int = 0
    ) -> None:
        """Filter the candidates by `predicate`, unless none satisfies it.

        Records `reason_code` and `number` if a candidate is removed.
        """
        matching = [candidate for candidate in self.candidates if predicate(candidate)]
        if 0 < len(matching) < len(self.candidates):
            self.candidates = matching
            self.record_reason(reason_code, number)

    def keep_highest_candidates(self, reason_code: ReasonCode, key: Callable[[T], int]) -> None:
        maximum = max(map(key, self.candidates))
        self.prefer_matching_candidates(
            reason_code, lambda candidate: key(candidate) == maximum, maximum
        )

    def keep_lowest_candidates(self, reason_code: ReasonCode, key: Callable[[T], int]) -> None:
        minimum = min(map(key, self.candidates))
        self.prefer_matching_candidates(
            reason_code, lambda candidate: key(candidate) == minimum, minimum
        )

    def choose_city_by_card(self, state: Position, cities: Iterable[City]) -> City:
        """Return the highest- or lowest-numbered of `cities`, as the Logic card specifies, and
        record the reason. A sole city is returned without a card or reason.
        """
        tied_cities = sorted(dict.fromkeys(cities), key=lambda city: city.number)
        if len(tied_cities) == 1:
            return tied_cities[0]
        use_highest = get_logic_card(state).city == "highest"
        city = tied_cities[-1] if use_highest else tied_cities[0]
        reason_code: ReasonCode = "highest_city" if use_highest else "lowest_city"
        self._reasons.append(Reason(reason_code, (city.name,), city.number))
        return city

    def filter_by_card(self, state: Position, get_city: Callable[[T], City]) -> None:
        city = self.choose_city_by_card(state, map(get_city, self.candidates))
        self.candidates = [
            candidate for candidate in self.candidates if get_city(candidate) is city
        ]

    def choose_first_candidate(self, reason_code: ReasonCode = "first_listed") -> T:
        chosen = self.candidates[0]
        self.prefer_matching_candidates(reason_code, lambda candidate: candidate is chosen)
        return chosen
