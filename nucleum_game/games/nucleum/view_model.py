"""Nucleum's view model: state, viewer seat, selection and move submission."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from msgspec.structs import replace

from nucleum_game.context import AppContext
from nucleum_game.games.nucleum import selection as selections
from nucleum_game.games.nucleum.animation.event_animator import NucleumAnimator
from nucleum_game.games.nucleum.display_steps import split_move
from nucleum_game.games.nucleum.narration import BaronStep, describe_step
from nucleum_game.games.nucleum.selection import Selection
from nucleum_game.games.nucleum.text import descriptions, phrases, quote_text
from nucleum_game.games.nucleum.text.log_formatter import NucleumLogFormatter
from nucleum_game.i18n import _, pgettext
from nucleum_game.match import Match
from nucleum_game.table.log_formatter import LogEntry
from nucleum_game.table.view_model import TableViewModel
from nucleum_game.ui.dialog import Dialog, DialogButton
from nucleum_game.ui.hotspots import ElementKey
from nucleum_game.ui.rich_text import format_rich_text, join_rich_text
from rules import CHANCE, UndoBlockReason
from rules.nucleum import tasks
from rules.nucleum.advice import baron as baron_advice
from rules.nucleum.advice import forecast
from rules.nucleum.advice.automatic_moves import list_automatic_moves
from rules.nucleum.advice.plans import EnergizePlan, EnergizePlanner
from rules.nucleum.advice.quotes import Quote
from rules.nucleum.events import Event
from rules.nucleum.moves import END_TURN, SKIP, Move, Use
from rules.nucleum.position import Player
from rules.nucleum.state import State

type BoardTab = Literal["income", "buildings", "industry", "technology"]
type CardChoice = Literal["experiment", "technology"]
type MapOverlay = Literal["networks", "connected"]


class NucleumViewModel(TableViewModel[State, Move, Event]):
    def __init__(self, context: AppContext, match: Match) -> None:
        super().__init__(context, match, NucleumAnimator, NucleumLogFormatter, split_move)
        self.overlay: MapOverlay | None = None
        self._selection: Selection | None = None
        self._selected_tab: BoardTab | None = None
        self._inspected_seat: int | None = None
        self._are_choice_cards_hidden = False

    @property
    def round_number(self) -> int:
        return self.state.round

    @property
    def forecast_state(self) -> State:
        """The state used for forecasts, which excludes the opponent steps being animated."""
        return self.playback.state_before_rivals

    @property
    def baron_step(self) -> BaronStep | None:
        """The step of a Baron that is being animated, or None."""
        steps = self.playback.rival_steps
        if not (steps and steps[0].is_narrated):
            return None
        return self.get_cached_value(
            ("baron step",), lambda: describe_step(steps, self.playback.history)
        )

    def is_expanded_by_default(self, entries: Sequence[LogEntry], index: int) -> bool:
        """Return whether `entries[index]` is the last entry or one of the latest Baron turns."""
        players = self.state.players
        is_recent = index > 0 and index >= len(entries) - len(players)
        is_recent_baron_turn = is_recent and players[entries[index].seat or 0].is_baron
        return is_recent_baron_turn or super().is_expanded_by_default(entries, index)

    def resolve_element_key(self, key: ElementKey) -> ElementKey:
        match key:
            case ("market tile", str(tile)) if tile in self.state.market:
                return "market", self.state.market.index(tile)
            case _:
                return key

    @property
    def task(self) -> tasks.Task | None:
        """The pending task of the viewer, or None.

        It is None during a rival's animation, and while another local seat previews a move.
        """
        return (
            self.state.tasks[-1]
            if self.is_local_decision and self.viewer_seat == self.state.decider
            else None
        )

    @property
    def _turn_seat(self) -> int:
        return self.state.turn

    @property
    def viewer_seat(self) -> int:
        return self._selection.seat if self._selection else super().viewer_seat

    @property
    def player(self) -> Player:
        return self.state.players[self.viewer_seat]

    @property
    def displayed_seat(self) -> int:
        """The seat whose player board is displayed."""
        if self._inspected_seat is not None:
            return self._inspected_seat
        follows_active_board = (
            self.context.settings.current.follow_active_board and not self.is_over
        )
        return (
            self.active_seat if follows_active_board and not self._selection else self.viewer_seat
        )

    @property
    def is_inspecting_other_board(self) -> bool:
        return self._inspected_seat not in (None, self.viewer_seat)

    @property
    def selection(self) -> Selection:
        implied_selection = (
            selections.get_implied_selection(self.state) if self.is_local_decision else None
        )
        return self._selection or implied_selection or Selection(self.viewer_seat)

    @property
    def can_cancel(self) -> bool:
        return self._selection is not None

    @property
    def tab(self) -> BoardTab:
        """The selected player board tab, or else the tab that the pending choice needs."""
        if self._selected_tab:
            return self._selected_tab
        state, selection = self.state, self.selection
        if self.displayed_seat != self.viewer_seat:
            return "income"
        if selection.piece or selection.site:
            piece_or_site = (
                state.component_index.piece[selection.piece]
                if selection.piece
                else state.map.site[selection.site or ""]
            )
            return "buildings" if piece_or_site.ground == "urban" else "industry"
        task = self.task
        uses = (
            [selection.use]
            if selection.use
            else task.offers
            if isinstance(task, tasks.Actions)
            else ()
        )
        actions = [use.action for use in uses]
        if "urbanize" in actions or isinstance(task, tasks.PickBuilding):
            return "buildings"
        if "industrialize" in actions or isinstance(task, tasks.PickIndustry | tasks.PickMine):
            return "industry"
        return "income"

    @property
    def pending_choice(self) -> CardChoice | None:
        """The viewer's pending card choice: "experiment", "technology" or None.

        It is None while `is_inspecting_other_board` or `can_cancel` is true.
        """
        if self.is_inspecting_other_board or self.can_cancel:
            return None
        if not (self.state.round or self.player.experiment or self.player.is_baron):
            return "experiment"
        return "technology" if isinstance(self.task, tasks.PickTechnology) else None

    @property
    def open_choice(self) -> CardChoice | None:
        """`pending_choice`, or None if the player hid its cards or `is_map_required` is true."""
        return (
            None if self._are_choice_cards_hidden or self.is_map_required else self.pending_choice
        )

    def toggle_choice_cards(self) -> None:
        self._are_choice_cards_hidden = not self._are_choice_cards_hidden

    @property
    def cache_key(self) -> object:
        selection_key = (
            self._selection,
            self.displayed_seat,
            self._inspected_seat,
            self._selected_tab,
            self.open_choice,
        )
        return super().cache_key, selection_key

    def get_energize_plan(self) -> tuple[EnergizePlanner, EnergizePlan] | None:
        """Return the planner and plan for the selected Energize target, or None."""
        selection = self.selection

        def create_planner(site_id: str) -> tuple[EnergizePlanner, EnergizePlan]:
            planner = EnergizePlanner(
                self.state, selection.seat, self.state.map.site[site_id], selection.use
            )
            return planner, selection.plan or planner.get_default_plan()

        return (
            self.get_cached_value(("plan",), partial(create_planner, selection.target))
            if selection.target
            else None
        )

    def set_selection(self, selection: Selection | None) -> None:
        if selection and (selection.tile or selection.piece or selection.contract):
            self.context.scenes.sounds.play_effect("lift")
        self._selection, self._selected_tab, self._inspected_seat = selection, None, None

    def set_plan(self, plan: EnergizePlan) -> None:
        self.set_selection(replace(self.selection, plan=plan))

    def show_tab(self, tab: BoardTab) -> None:
        self._selected_tab = tab

    def toggle_board(self, seat: int) -> None:
        """Clear the selection, and toggle between the board of `seat` and the default board."""
        self._selection = None
        self._inspected_seat = None if self._inspected_seat == seat else seat

    def clear_selection(self) -> None:
        self.set_selection(None)

    def _on_position_changed(self, moved_seats: set[int]) -> None:
        decider, selection = self.state.decider, self._selection
        is_new_local_decision = self.is_local_decision and decider != self._local_decider
        if (
            not selection
            or selection.seat in moved_seats
            or not self.is_local_seat(selection.seat)
            or (self.is_local_decision and decider != selection.seat)
        ):
            self._selection = None
        elif moved_seats:
            self._selection = selections.revalidate_selection(selection, self.state)
        if is_new_local_decision or any(map(self.is_local_seat, moved_seats)):
            self._selected_tab = self._inspected_seat = None
            self._are_choice_cards_hidden = False

    def submit_quote(self, quote: Quote) -> None:
        """Submit the moves of `quote`.

        If they need conversions and `match.confirms_risky_moves` is true, show a confirmation
        dialog first.
        """
        if not (quote.conversions and self.match.confirms_risky_moves):
            self.submit_moves(*quote.moves)
            return
        text = format_rich_text(
            _("This costs {cost}, which is more than you hold. Convert {goods} to pay for it?"),
            cost=phrases.format_cost(quote.thaler, quote.workers),
            goods=quote_text.format_conversions(quote),
        )
        confirm_button = DialogButton(
            _("Convert and pay"), partial(self.submit_moves, *quote.moves), "primary"
        )
        self.show_dialog(
            Dialog(_("Pay by converting?"), text, [DialogButton(_("Cancel")), confirm_button])
        )

    def submit_end_move(self, move: Move) -> None:
        """Submit the End turn or Skip `move`.

        If it forfeits a move and `match.confirms_risky_moves` is true, show a confirmation dialog
        first.
        """
        forfeited_moves = forecast.list_forfeited_moves(self.state, move)
        if not (forfeited_moves and self.match.confirms_risky_moves):
            self.submit_moves(move)
            return
        component_index = self.state.component_index
        names = [
            descriptions.format_use(component_index, forfeited_move)
            if isinstance(forfeited_move, Use)
            else format_rich_text(
                pgettext("left undone", "fulfil “{what}”"),
                what=phrases.format_contract_name(
                    component_index.contract[forfeited_move.contract]
                ),
            )
            for forfeited_move in forfeited_moves
        ]
        title, label = _("Skip?"), _("Skip anyway")
        if move == END_TURN:
            title, label = _("End your turn?"), _("End turn anyway")
        buttons = [
            DialogButton(_("Go back"), style="primary"),
            DialogButton(label, partial(self.submit_moves, move)),
        ]
        self.show_dialog(
            Dialog(
                title,
                format_rich_text(_("You could still: {what}."), what=join_rich_text(names)),
                buttons,
            )
        )

    def _list_automatic_moves(self, previous_moves: Sequence[Move]) -> Sequence[Move]:
        return list_automatic_moves(
            forecast.simulate_moves(self.state, previous_moves),
            self.state.decider,
            self.context.settings.current.auto_end_turn,
        )

    def _ends_turn_after_draws(self, state: State) -> bool:
        """Return whether the turn ends automatically after the draws pending in `state`."""
        if not self.context.settings.current.auto_end_turn:
            return False
        state = state.copy()
        while state.decider == CHANCE:
            state.apply(state.legal_moves()[0])
        return END_TURN in list_automatic_moves(state, self.state.decider, may_end_turn=True)

    def _predict_undo_block(self, moves: Sequence[Move]) -> UndoBlockReason | None:
        next_state = forecast.simulate_moves(self.state, moves)
        causes_draw = forecast.is_player_draw(next_state)
        if causes_draw and self._ends_turn_after_draws(next_state):
            return None
        is_next_human = next_state.decider >= 0 and self.match.seats[next_state.decider].is_human
        passes_control = not (causes_draw or next_state.is_over or is_next_human)
        passes_control |= baron_advice.triggers_baron_action(self.state, moves)
        if passes_control and moves[-1] not in (END_TURN, SKIP):
            return UndoBlockReason.OTHER_PLAYER
        return UndoBlockReason.DRAW if causes_draw else None
