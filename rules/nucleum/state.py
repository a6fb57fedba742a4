"""The Nucleum implementation of the `State` protocol."""

from typing import Self

from msgspec.structs import replace

from rules import codec
from rules.game import CHANCE, NOBODY, Data, IllegalMove
from rules.nucleum import resources, scoring, setup, snapshot
from rules.nucleum.component_index import ComponentIndex, get_standard_index
from rules.nucleum.decks import DrawDistribution
from rules.nucleum.events import Event
from rules.nucleum.moves import ConvertUranium, ConvertWorker, Draw, Move
from rules.nucleum.position import Player, Position, SoloState
from rules.nucleum.task_handlers import TASK_HANDLERS, DecisionHandler, DrawHandler
from rules.nucleum.tasks import Decision

_CONVERSIONS = (ConvertUranium, ConvertWorker)


class State(Position, eq=False):
    """A game state. Between moves, the top task is a decision or a draw with legal moves."""

    decider: int = NOBODY
    _moves: tuple[Move, ...] = ()
    _distribution: DrawDistribution | None = None

    @classmethod
    def create_empty(
        cls, component_index: ComponentIndex, player_count: int, workers: int = 0
    ) -> Self:
        """Create a state with an empty map, full decks and no tasks."""
        map_index, boards = component_index.maps[player_count], component_index.boards
        slots = (None,) * len(boards.player_board.contract_slots)
        return cls(
            component_index=component_index,
            map=map_index,
            solo=SoloState(component_index.components.baron.rules),
            players=[
                Player(seat, boards.start.thaler, workers, slots) for seat in range(player_count)
            ],
            tasks=[],
            decks=setup.create_full_decks(component_index, player_count),
            market=(None,) * len(boards.market.prices),
            offer=(None,) * len(boards.market.contract_offer),
            coal_sold=(0,) * len(map_index.coal),
            waiting_nucleums=tuple(segment.nucleum for segment in boards.milestones.segments),
            pieces=(None,) * len(map_index.sites),
            railways=(None,) * len(map_index.spaces),
            free_sites=map_index.all_sites,
            open_spaces=map_index.end_spaces,
            connected_cities=tuple(city.bit for city in map_index.cities),
        )

    def __repr__(self) -> str:
        current_task = repr(self.tasks[-1]) if self.tasks else "over"
        return f"<Nucleum, {len(self.players)} players, round {self.round}: {current_task}>"

    @property
    def is_over(self) -> bool:
        return not self.tasks

    def legal_moves(self) -> tuple[Move, ...]:
        return self._moves

    def odds(self) -> list[tuple[Move, int]]:
        weights = self._distribution.weights if self._distribution else ()
        return [(move, weight) for move, (_, weight) in zip(self._moves, weights, strict=False)]

    def get_pending_draw(self) -> tuple[str, int]:
        if self._distribution is None:
            raise IllegalMove(f"no draw is pending: decider is {self.decider}, not CHANCE")
        return self._distribution.name, self._distribution.draw_count

    def apply(self, move: Move, events: list[Event] | None = None) -> list[Event]:
        """Apply `move`, run automatic tasks, and return `events` (default: a new list) with the
        resulting events appended. Raises `IllegalMove`.
        """
        move = codec.find_legal_move(move, self._moves)
        self.events = events = [] if events is None else events
        if isinstance(move, _CONVERSIONS):
            resources.apply_conversion(self, self.players[self.decider], move)
        else:
            task = self.tasks.pop()
            handler = TASK_HANDLERS[type(task)]
            if isinstance(handler, DecisionHandler):
                handler.apply_move(self, task, move)
            else:
                assert isinstance(handler, DrawHandler)
                assert isinstance(move, Draw)
                handler.deal_item(self, task, move.item)
        self.resolve_automatic_tasks()
        self.events = []
        return events

    def resolve_automatic_tasks(self) -> None:
        """Run tasks until one needs a decision or draw, then set `decider` and the legal moves."""
        stack = self.tasks
        self._distribution = None
        while stack:
            task = stack[-1]
            handler = TASK_HANDLERS[type(task)]
            if isinstance(handler, DecisionHandler):
                if options := handler.list_moves(self, task):
                    assert isinstance(task, Decision)
                    self.decider = task.seat
                    self._moves = (*options, *self._list_safe_conversions(handler, task))
                    return
                stack.pop()
                if handler.on_no_moves:
                    handler.on_no_moves(self, task)
            elif isinstance(handler, DrawHandler):
                distribution = handler.get_distribution(self, task)
                if distribution and distribution.weights:
                    self.decider, self._distribution = CHANCE, distribution
                    self._moves = tuple([Draw(item) for item, _ in distribution.weights])
                    return
                stack.pop()
            else:
                handler.run_task(self, stack.pop())
        self.decider, self._moves = NOBODY, ()

    def _list_safe_conversions[T: Decision, M: Move](
        self, handler: DecisionHandler[T, M], task: T
    ) -> list[ConvertUranium | ConvertWorker]:
        moves = resources.list_conversion_moves(self.players[task.seat])
        if handler.blocking_conversion is None:
            return moves
        safe_moves = []
        for move in moves:
            if type(move) is handler.blocking_conversion:
                state_copy = self.copy()
                resources.apply_conversion(state_copy, state_copy.players[task.seat], move)
                if not handler.list_moves(state_copy, task):
                    continue
            safe_moves.append(move)
        return safe_moves

    def copy(self) -> Self:
        state_copy = replace(self)
        state_copy.players = [replace(player) for player in self.players]
        state_copy.tasks = self.tasks.copy()
        state_copy.events = []
        return state_copy

    def __deepcopy__(self, _memo: object) -> Self:
        return self.copy()

    def scores(self) -> list[int]:
        return [scoring.compute_score(self, player).total for player in self.players]

    def winners(self) -> list[int]:
        """Return the winning seats. Tied players share the win; a Baron wins ties (ruling B19)."""
        ranks = [(score, p.is_baron) for score, p in zip(self.scores(), self.players, strict=True)]
        return [seat for seat, rank in enumerate(ranks) if rank == max(ranks)]

    def to_data(self) -> Data:
        custom_components = (
            None if self.component_index is get_standard_index() else self.component_index.data
        )
        return codec.encode_snapshot(snapshot.create_snapshot(self), custom_components)

    def digest(self) -> str:
        return codec.compute_digest(snapshot.create_snapshot(self))
