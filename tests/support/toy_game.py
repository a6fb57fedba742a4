"""A minimal game for testing game-independent code. A seat adds a point, rolls a die or passes."""

from dataclasses import dataclass, replace

from rules import CHANCE, IllegalMove


@dataclass
class ToyState:
    points: tuple = (0, 0)
    seat: int = 0
    rolling: bool = False
    rolls: int = 0
    die: str = "die"
    weights: tuple = (1, 1, 1, 1, 1, 1)
    is_over = False

    @property
    def decider(self):
        return CHANCE if self.rolling else self.seat

    def odds(self):
        return list(enumerate(self.weights, 1)) if self.rolling else []

    def get_pending_draw(self):
        return self.die, self.rolls

    def legal_moves(self):
        return [face for face, _ in self.odds()] or ["add", "roll", "pass"]

    def apply(self, move):
        if move not in self.legal_moves():
            raise IllegalMove(str(move))
        if move == "pass":
            self.seat = 1 - self.seat
        elif move == "roll":
            self.rolling = True
        else:
            points = list(self.points)
            points[self.seat] += 1 if move == "add" else move
            self.points, self.rolls, self.rolling = tuple(points), self.rolls + self.rolling, False
        return [f"did {move}"]

    def copy(self):
        return replace(self)


def from_options(options, components=None):
    return ToyState(**options)


def from_data(data, components=None):
    return ToyState(**data)
