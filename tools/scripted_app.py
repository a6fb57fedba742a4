"""Scripted games in the real application with a fake clock, for screenshots and benchmarks."""

import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pygame

from nucleum_game.app.application import Application
from nucleum_game.bots import choose_bot_moves
from nucleum_game.match import Match
from nucleum_game.seats import COLOURS, Seat
from nucleum_game.storage.settings import Settings
from nucleum_game.table.scene import TableScene
from rules import Event, Move
from rules.nucleum import tasks
from rules.nucleum.moves import ConvertUranium, ConvertWorker

PLAYER_NAMES = ("Jonas", "Ada", "Mira", "Otto", "Lena", "Paul")
FRAME_SECONDS = 1 / 60

CONVERSION_MOVES = (ConvertUranium, ConvertWorker)
BATCHED_TASKS = (
    tasks.PickBuilding, tasks.PickUrbanSite, tasks.PickIndustry,
    tasks.PickIndustrySite, tasks.PickContract, tasks.PickTarget, tasks.PickPlant,
    tasks.GatherFuel,
)  # fmt: skip
"""Tasks that the interface resolves in the same move batch as the preceding decision."""

_temp_data_directory = tempfile.TemporaryDirectory(prefix="nucleum-tools-")


def isolate_environment() -> None:
    """Default to SDL's dummy drivers, and set `NUCLEUM_HOME` to a temporary directory."""
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    os.environ["NUCLEUM_HOME"] = _temp_data_directory.name


@dataclass(frozen=True)
class ScriptedAction:
    """One move batch of a scripted game, with the events that it and its draws emit."""

    index: int
    round: int
    moves: list[Move]
    events: list[Event]

    def filter_events(self, event_type: type) -> list[Any]:
        return [event for event in self.events if isinstance(event, event_type)]


def create_match(game: str, seed: int, player_count: int) -> Match:
    """Create a match of `player_count` human seats, so that a script can submit all moves."""
    seats = [
        Seat(name, colour, "human") for name, colour in zip(PLAYER_NAMES, COLOURS, strict=False)
    ]
    match = Match.create_new_game(game, seats[:player_count], {}, seed)
    match.plays_automatic_moves = False
    match.update(bots_may_move=False)
    return match


def _count_batched_moves(state: Any, planned_moves: list[Move]) -> int:
    """Return the number of leading `planned_moves` that the UI submits as one batch in `state`."""
    state = state.copy()
    for count, move in enumerate(planned_moves, 1):
        state.apply(move)
        is_batch_open = state.tasks and isinstance(
            state.tasks[-1], (tasks.PickSpace, *BATCHED_TASKS)
        )
        if not (is_batch_open or isinstance(move, CONVERSION_MOVES)):
            return count
    return len(planned_moves)


def generate_script(
    seed: int, player_count: int = 4, game: str = "nucleum"
) -> list[ScriptedAction]:
    """Return the actions of a complete `game` that the easy bot plays from `seed`."""
    actions: list[ScriptedAction] = []
    planned_moves: list[Move] = []
    with create_match(game, seed, player_count) as match:
        while not match.state.is_over:
            start_index, round_number = len(match.history), getattr(match.state, "round", 0)
            planned_moves = planned_moves or choose_bot_moves(
                game, "easy", match.state, seed, start_index
            )
            batch_length = (
                _count_batched_moves(match.state, planned_moves)
                if game == "nucleum"
                else len(planned_moves)
            )
            moves, planned_moves = planned_moves[:batch_length], planned_moves[batch_length:]
            match.play_moves(moves)
            match.update(bots_may_move=False)
            events = [event for step in match.history[start_index:] for event in step.events]
            actions.append(ScriptedAction(len(actions), round_number, moves, events))
    return actions


class ScriptedApplication:
    """An application with a fake clock, which only `render_frame` and `click_hotspot` advance."""

    def __init__(self, surface: pygame.Surface) -> None:
        self.now = 0.0
        self.app = Application(surface, lambda: self.now, Settings(warn_before_draw=False))

    @property
    def table_scene(self) -> TableScene:
        return next(scene for scene in self.app.scenes if isinstance(scene, TableScene))

    def open_table(
        self,
        seed: int,
        prior_actions: Sequence[ScriptedAction],
        player_count: int = 4,
        game: str = "nucleum",
    ) -> None:
        """Open the table scene at the state after `prior_actions`."""
        match = create_match(game, seed, player_count)
        for action in prior_actions:
            match.play_moves(action.moves)
            match.update(bots_may_move=False)
        match.drain_updates()
        self.app.navigator.show_match(match)
        for _ in range(2):
            self.render_frame(1)

    def render_frame(self, seconds: float = FRAME_SECONDS) -> None:
        self.now += seconds
        self.app.update()
        self.app.render_frame()

    def generate_frames(
        self, action: ScriptedAction, seconds: float = FRAME_SECONDS
    ) -> Iterator[Callable[[], None]]:
        """Yield one callback per frame, from submitting `action` until its animations end."""

        def render_first_frame() -> None:
            self.table_scene.view.submit_moves(*action.moves)
            self.render_frame(seconds)

        yield render_first_frame
        while (
            self.table_scene.view.animation_player.is_running and self.app.scene is self.table_scene
        ):
            yield lambda: self.render_frame(seconds)

    def hover_hotspot(self, key: tuple[Any, ...]) -> None:
        hotspot = self.app.input_dispatcher.find_hotspot(key)
        if hotspot is None:
            raise LookupError(f"no hotspot has key {key}")
        self.app.handle_event(pygame.Event(pygame.MOUSEMOTION, pos=hotspot.rect.center))
        self.app.render_frame()

    def click_hotspot(self, key: tuple[Any, ...]) -> None:
        self.hover_hotspot(key)
        self.now += 1
        for event_type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            position = self.app.pointer.position * self.app.scale
            self.app.handle_event(pygame.Event(event_type, pos=position, button=pygame.BUTTON_LEFT))
        self.app.render_frame()
