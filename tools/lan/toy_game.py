"""A minimal dice race, fast enough to be simulated in thousands of fault schedules."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from enum import StrEnum, auto
from typing import Any, Final, Self

from rules import CHANCE, NOBODY, BadData, Data, Event, IllegalMove, Move

NAME: Final = "toy"
RULES_VERSION: Final = 1


class RaceMove(Move, Event, StrEnum):
    """A move, which is also the only event that it emits."""

    ROLL = auto()
    PASS = auto()
    STEP = auto()
    ONE = auto()
    TWO = auto()
    THREE = auto()


_DECISIONS: Final = (RaceMove.ROLL, RaceMove.PASS, RaceMove.STEP)
_DIE_FACES: Final = (RaceMove.ONE, RaceMove.TWO, RaceMove.THREE)


@dataclass
class RaceState:
    """The game state. A seat may "step" up to twice, and ends its turn with "roll" or "pass"."""

    points: tuple[int, ...]
    goal: int
    seat: int = 0
    step_count: int = 0
    is_rolling: bool = False

    @property
    def decider(self) -> int:
        return NOBODY if self.is_over else CHANCE if self.is_rolling else self.seat

    @property
    def is_over(self) -> bool:
        return sum(self.points) >= self.goal

    def legal_moves(self) -> Sequence[RaceMove]:
        if self.is_over:
            return ()
        return _DIE_FACES if self.is_rolling else _DECISIONS[: 3 if self.step_count < 2 else 2]

    def apply(self, move: RaceMove) -> Sequence[RaceMove]:
        if move not in self.legal_moves():
            raise IllegalMove(f"'{move}' is not a legal move here")
        points = list(self.points)
        points[self.seat] += _DIE_FACES.index(move) + 1 if self.is_rolling else move == "step"
        self.points, self.is_rolling = tuple(points), move == "roll"
        if move == "step":
            self.step_count += 1
        elif move != "roll":
            self.seat, self.step_count = (self.seat + 1) % len(points), 0
        return [move]

    def odds(self) -> Sequence[tuple[RaceMove, int]]:
        return [(face, 1) for face in _DIE_FACES] if self.decider == CHANCE else []

    def get_pending_draw(self) -> tuple[str, int]:
        return "die", 0

    def scores(self) -> list[int]:
        return list(self.points)

    def winners(self) -> list[int]:
        return [seat for seat, points in enumerate(self.points) if points == max(self.points)]

    def copy(self) -> Self:
        return replace(self)

    def digest(self) -> str:
        return f"{self.points}{self.seat}{self.step_count}{self.is_rolling:d}"

    def to_data(self) -> Data:
        return asdict(self)


def new_game(players: int, *, components: Data | None = None) -> RaceState:
    return RaceState((0,) * players, (components or standard_components())["goal"])


def from_options(options: Mapping[str, Any], components: Data | None = None) -> RaceState:
    goal = (components or standard_components()).get("goal")
    if options.get("players") not in (2, 3, 4) or not isinstance(goal, int):
        raise BadData(f"invalid options {options!r} or goal {goal!r}")
    return new_game(int(options["players"]), components=components)


def from_data(data: Data, components: Data | None = None) -> RaceState:
    raise BadData("the toy game cannot be restored from data")


def standard_components() -> Data:
    return {"goal": 24}


def encode_move(move: Move | str) -> Data:
    return {"move": str(move)}


def decode_move(data: Data) -> RaceMove:
    if data.get("move") not in tuple(RaceMove):
        raise BadData(f"data['move'] must be a RaceMove, got {data.get('move')!r}")
    return RaceMove(data["move"])
