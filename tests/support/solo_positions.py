"""Solo test positions, in which seat 0 is about to end its turn and seat 1 is the Baron."""

from rules import CHANCE, Dealer
from rules.nucleum import events, tasks
from rules.nucleum.baron import turn
from rules.nucleum.baron.queue import STOPBLOCK
from tests.support.nucleum_positions import PositionBuilder, play_moves

URBANIZE, INDUSTRIALIZE, DEVELOP, CONTRACT, ENERGIZE = "T21", "T28", "T32", "T37", "T43"
"""Tiles with one main action, and a Subsidize action that then gives the Baron 1 Thaler."""


class SoloPositionBuilder(PositionBuilder):
    """A solo position builder.

    The Baron's queue is SB1 to SB4, which cover every main action, then the stopblock.
    """

    def __init__(self, barons=1, challenges=()):
        super().__init__(1 + barons, barons=barons, challenges=challenges)

    def configure_baron(self, *front_tiles, seat=1, recharges=0, **fields):
        """Move `front_tiles` to the front of the queue of the Baron in `seat`, and set its
        `recharges` and `fields`.
        """
        baron = self._state.players[seat]
        baron.hand = (*front_tiles, *[tile for tile in baron.hand if tile not in front_tiles])
        baron.recharges, baron.markers = (
            recharges,
            turn.compute_marker_spaces(self._state, recharges),
        )
        return self.configure_seat(seat, **fields)

    def set_queue(self, *tiles):
        """Replace the Baron's queue with `tiles`, appending the stopblock if it is absent.

        The player receives the starting tiles that `tiles` omits.
        """
        player, baron = self._state.players[:2]
        tiles = tiles if STOPBLOCK in tiles else (*tiles, STOPBLOCK)
        player.hand += tuple(tile for tile in baron.hand if tile not in tiles)
        baron.hand = tiles
        return self

    def force_tile_actions(self, tile, **fields):
        """Make the Baron take the actions of `tile` on a roll of 1.

        Puts `tile` first in the queue and removes the workers that a railway would need.
        """
        return self.configure_baron(tile, workers=0, **fields)

    def _distribute_spare_tiles(self, state, spares):
        state.players[0].hand += spares

    def build_turn_end_state(self, **timing):
        """Return a state in which seat 0 can end its turn. `timing` is passed to `build_state`."""
        state = self.build_state(**timing)
        state.tasks[-1] = tasks.Actions(0, ends_turn=True)
        state.resolve_automatic_tasks()
        return state

    def play_baron_turn(self, *draws, **timing):
        """Play the Baron's turn with `draws` as its chance outcomes, and return the `TurnRecorder`.

        Raises `AssertionError` unless the turn consumes exactly these draws.
        """
        return TurnRecorder(
            self.build_turn_end_state(**timing), "end turn", *[f"draw {item}" for item in draws]
        )


class TurnRecorder:
    """A recorder that plays moves, refills the market and the offer, and collects the events."""

    def __init__(self, state, *moves):
        self.state, self.events = state, []
        self.player, self.baron = state.players[:2]
        self.play_moves(*moves)

    def play_moves(self, *moves):
        state = self.state
        for move in moves:
            self.events += play_moves(state, move)
            while state.tasks and isinstance(state.tasks[-1], tasks.DealTile | tasks.DealContract):
                self.events += state.apply(Dealer(1).draw(state))
        assert state.decider != CHANCE, f"missing draw {state.get_pending_draw()}"
        return self

    def filter_events(self, event_type):
        return [event for event in self.events if isinstance(event, event_type)]

    @property
    def built_pieces(self):
        return [(event.piece, event.site) for event in self.filter_events(events.Built)]

    @property
    def laid_railways(self):
        return [(event.space, event.turned) for event in self.filter_events(events.RailwayLaid)]

    @property
    def energized_sites(self):
        return [
            (event.site, event.plant, event.fuel.coal)
            for event in self.filter_events(events.Energized)
        ]

    @property
    def taken_items(self):
        tiles = [event.tile for event in self.filter_events(events.TileTaken)]
        return tiles + [event.contract for event in self.filter_events(events.ContractTaken)]

    def list_reasons(self, event_type):
        """Return the reasons for the first event of `event_type`, each as "rule name name ..."."""
        later_events = self.events[self.events.index(self.filter_events(event_type)[0]) :]
        reasoned_event = next(event for event in later_events if isinstance(event, events.Reasoned))
        return [" ".join([reason.why, *reason.names]) for reason in reasoned_event.reasons]


def complete_setup(state, *forced_draws, seed=1):
    """Finish the setup of `state`, choosing Experiment A, and return the events.

    `forced_draws` are applied in order, each at the first Baron or Experiment draw where it is
    legal. Other draws use `seed`.
    """
    forced_draws, setup_events = list(forced_draws), []
    while not state.round:
        is_baron_draw = isinstance(state.tasks[-1], tasks.BaronTask | tasks.DealExperiment)
        if state.decider != CHANCE:
            setup_events += play_moves(state, "choose Experiment A")
        elif (
            is_baron_draw
            and forced_draws
            and f"draw {forced_draws[0]}" in map(str, state.legal_moves())
        ):
            setup_events += play_moves(state, f"draw {forced_draws.pop(0)}")
        else:
            setup_events += state.apply(Dealer(seed).draw(state))
    assert not forced_draws
    return setup_events
