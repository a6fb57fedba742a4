"""Mapping from game events to animations, shared by human, bot and remote moves."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import cast

from nucleum_game.context import AppContext
from nucleum_game.games.nucleum.animation.announcements import announce_event
from nucleum_game.games.nucleum.animation.component_moves import (
    animate_piece_event,
    animate_tile_event,
)
from nucleum_game.games.nucleum.animation.map_sequences import (
    animate_energize,
    animate_line_opening,
)
from nucleum_game.games.nucleum.animation.match_sequence import animate_matches
from nucleum_game.games.nucleum.narration import PAUSE_SECONDS, compute_reading_seconds
from nucleum_game.games.nucleum.text import log_formatter, phrases
from nucleum_game.i18n import _
from nucleum_game.seats import Seat
from nucleum_game.table.animation import particle_effects
from nucleum_game.table.animation.event_animator import EventAnimator
from nucleum_game.table.animation.player import (
    Animation,
    AnimationPlayer,
    CounterDelta,
)
from nucleum_game.table.display_step import DisplayStep
from nucleum_game.ui.hotspots import ElementKey
from nucleum_game.ui.theme import BRASS, ELECTRIC, ORANGE, PAPER, URANIUM, Colour
from rules.nucleum import events, tasks
from rules.nucleum.events import Event
from rules.nucleum.state import State

_RESOURCE_EFFECTS: dict[str, tuple[str, Colour]] = {
    "thaler": ("coin", ELECTRIC),
    "workers": ("worker", PAPER),
    "uranium": ("cube", URANIUM),
    "achievements": ("star", ORANGE),
    "vp": ("vp", BRASS),
}
"""The sound name and glow colour of each resource."""
_UNCAPTIONED_EVENTS = (events.Converted, events.ActionsLost)
_INCOME_TRACK_BY_RESOURCE = {
    "thaler": "thaler_income",
    "workers": "worker_income",
    "vp": "vp_income",
}


class NucleumAnimator(EventAnimator[State, Event]):
    """The scheduler of the animation and sound of each Nucleum event."""

    MAP_ELEMENT_KINDS = (*EventAnimator.MAP_ELEMENT_KINDS, "site", "space", "plant")

    def __init__(
        self, context: AppContext, animation_player: AnimationPlayer, seats: Sequence[Seat]
    ) -> None:
        super().__init__(context, animation_player, seats)
        self._energize_payment: tuple[float, ElementKey] | None = None
        """The start time and target key of an Energize payment, which precedes the effect."""

    def _get_turn_template(self, state: State, seat: int) -> str:
        template = super()._get_turn_template(state, seat)
        if not state.round:
            template = _("{who}, your choice")
        elif isinstance(state.tasks[-1], tasks.PickLastMilestone):
            template = _("{who}, your last marker")
        elif state.turn != seat:
            template = _("{who}, your railway was matched")
        elif state.round == state.last_round:
            template = _("{who}, your last turn")
        return template

    def animate_step(self, step: DisplayStep[State, Event], is_captioned: bool) -> None:
        self._energize_payment, start_time = None, self.next_start
        if step.is_narrated:
            self._add_pause(PAUSE_SECONDS[type(step.events[0])])
        for event_type, group in groupby(step.events, type):
            if event_type is events.Matched:
                animate_matches(self, step.state, cast("list[events.Matched]", list(group)))
            else:
                for event in group:
                    self._animate_event(step.state, event)
            if isinstance(event, events.Reasoned):
                self._add_pause(compute_reading_seconds(step.state, event))
        log_lines = (
            log_formatter.create_log_line(step.state, event)
            for event in step.events
            if is_captioned and not isinstance(event, _UNCAPTIONED_EVENTS)
        )
        log_line = next(filter(None, log_lines), None)
        if log_line and log_line.seat is not None:
            self._add_move_caption(
                log_line.seat,
                [*self.format_seat_name(log_line.seat), " ", *log_line.text],
                start_time,
            )

    def _animate_resource_change(self, event: events.Changed) -> None:
        find_rect = self.animation_player.find_element_rect
        seat = event.seat
        resource = event.resource
        card_key, cause_key = ("seat", seat), self.source_key
        if cause_key == ("board",) and resource in _INCOME_TRACK_BY_RESOURCE:
            cause_key = ("track", seat, _INCOME_TRACK_BY_RESOURCE[resource])
            pitch = 2 * list(_INCOME_TRACK_BY_RESOURCE).index(resource)
            self.add_effect(
                partial(particle_effects.draw_sweep, self.get_seat_colour(seat)),
                cause_key,
                "income",
                pitch=pitch,
            )
            self.next_start += 0.25
        counter_keys: tuple[ElementKey, ...] = (("counter", seat, resource), card_key)
        sound, colour = _RESOURCE_EFFECTS.get(resource, ("income", BRASS))
        source_rect = find_rect(cause_key, card_key)
        target_keys = counter_keys
        start_time = self.next_start
        if event.amount < 0:
            start_time, cause_key = self._energize_payment or (start_time, cause_key)
            cause_key = ("site", event.site) if event.site else cause_key
            source_rect, target_keys, sound = find_rect(*counter_keys), (cause_key, card_key), "pay"
        delta, icon = CounterDelta(seat, resource, event.amount), phrases.RESOURCE_ICONS[resource]
        self.animate_counter_delta(delta, icon, colour, source_rect, target_keys, sound, start_time)

    def _animate_event(self, state: State, event: Event) -> None:
        match event:
            case events.Changed():
                self._animate_resource_change(event)
            case events.Energized():
                self._energize_payment = animate_energize(self, state, event)
            case events.LineOpened(link):
                animate_line_opening(self, state, link)
            case events.Recharged(seat):
                self.animation_player.add_animation(
                    Animation(sound="recharge"), self.next_start, 0.2
                )
                self.next_start += 0.2
                self.source_key = ("baron",) if state.players[seat].is_baron else ("board",)
            case events.Converted(seat) | events.ThalerTaken(seat):
                self.source_key = ("seat", seat)
            case events.ActionBegan(seat, use):
                self.source_key = (
                    ("use", use)
                    if self.animation_player.find_element_rect(("use", use))
                    else ("seat", seat)
                )
            case _:
                animate_tile_event(self, state, event)
                animate_piece_event(self, state, event)
                announce_event(self, state, event)
