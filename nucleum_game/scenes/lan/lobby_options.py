"""The lobby's game and table options: editable for the host, read-only for guests."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from pygame import FRect

from net import LobbyState, PeerSnapshot
from nucleum_game.context import AppContext
from nucleum_game.frontend.setup import GameOption, GameOptionsForm
from nucleum_game.game_registry import GAMES
from nucleum_game.i18n import _
from nucleum_game.match.lan import session_factory
from nucleum_game.match.lan.session import Session
from nucleum_game.scenes import components, option_widgets
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.theme import BRASS, MUTED, PAPER, RAISED, TITLE
from nucleum_game.ui.widgets import draw_tabs, draw_toggle
from rules.component_sets.errors import truncate_text

_GAME_TABS_WIDTH, _SET_BUTTON_WIDTH = 300, 220


class LobbyOptionsPanel:
    """The options panel. A game's key is `("game", name)`, and a toggle's is `(name,)`."""

    def __init__(
        self,
        context: AppContext,
        session: Session,
        form: GameOptionsForm,
        on_game_selected: Callable[[str], object],
        shuffle: bool,
    ) -> None:
        self.shuffle = shuffle
        self._context = context
        self._session = session
        self._form = form
        self._on_game_selected = on_game_selected

    def publish_options(self) -> None:
        """Apply the form's game, options and component set, if this peer hosts a new game."""
        form = self._form
        session_factory.configure_lobby(self._session, form.options, form.component_data, form.game)

    def _set_option(self, name: str, value: bool | str) -> None:
        self._form.set_option(name, value)
        self.publish_options()

    def draw_game_row(
        self, canvas: Canvas, area: FRect, snapshot: PeerSnapshot, lobby_state: LobbyState
    ) -> None:
        """Draw the game selector, the game's non-boolean options and its component set."""
        form = self._form
        choice_options = [option for option in form.available_options if option.choices]
        if snapshot.role != "host" or lobby_state.phase != "lobby":
            title_rect = canvas.draw_text(_(GAMES[form.game].TITLE), area.midleft, 21, BRASS, TITLE)
            summary_parts = [
                _format_option(
                    choice_option,
                    lobby_state.options.get(choice_option.name, choice_option.default),
                )
                for choice_option in choice_options
            ]
            if lobby_state.options.get(session_factory.CUSTOM_SET_OPTION):
                summary_parts.append(_("The host's own component set"))
            text_position = (title_rect.right + 18, area.centery + 1)
            remaining_width = area.right - title_rect.right - 18
            canvas.draw_text(
                "  ·  ".join(summary_parts), text_position, 14, PAPER, max_width=remaining_width
            )
            return
        games = [(name, _(definition.TITLE)) for name, definition in GAMES.items()]
        widget_rect = area.move_to(w=_GAME_TABS_WIDTH)
        draw_tabs(canvas, ("game",), widget_rect, games, form.game, self._on_game_selected, size=15)
        width = (area.w - _GAME_TABS_WIDTH - _SET_BUTTON_WIDTH - 12) / max(1, len(choice_options))
        for column, option in enumerate(choice_options):
            cell = FRect(widget_rect.right + 12 + column * width, area.y, width - 12, area.h)
            on_choose = partial(self._set_option, option.name)
            option_widgets.draw_option_selector(
                canvas, cell, option, form.options[option.name], on_choose
            )
        widget_rect = FRect(area.right - _SET_BUTTON_WIDTH, area.y, _SET_BUTTON_WIDTH, area.h)
        components.draw_component_set_button(canvas, widget_rect, self._context, form)

    def draw_toggles(
        self, canvas: Canvas, area: FRect, snapshot: PeerSnapshot, lobby_state: LobbyState
    ) -> None:
        """Draw a row with the table's and the game's boolean options."""
        is_host, seating = snapshot.role == "host", lobby_state.seating
        clocks_description = _("Show the time that each player has used.")
        hints_description = _("Players may ask what the expert bot would do.")
        toggles: list[tuple[GameOption, bool, Callable[[bool], object]]] = [
            (
                GameOption(name, label, description, enabled),
                enabled,
                partial(self._set_table_option, name),
            )
            for name, label, description, enabled in (
                ("shows_clocks", _("Clocks"), clocks_description, seating.shows_clocks),
                ("allows_hints", _("Hints"), hints_description, seating.allows_hints),
            )
        ]
        if lobby_state.phase == "lobby":
            toggles += [
                (
                    game_option,
                    bool(lobby_state.options.get(game_option.name)),
                    partial(self._set_option, game_option.name),
                )
                for game_option in self._form.available_options
                if not game_option.choices
            ]
        else:
            resume_text = _("The game goes on from the furthest save here: move {n}.").format(
                n=lobby_state.move_count
            )
            canvas.draw_paragraph(
                resume_text, (area.centerx + 14, area.y + 6, area.w / 2 - 14, 0), 14, PAPER
            )
        if lobby_state.phase == "lobby" and is_host:
            description = _("Chance decides the order of play.")
            shuffle_option = GameOption("shuffle", _("Shuffle seats"), description, True)
            toggles.append((shuffle_option, self.shuffle, partial(setattr, self, "shuffle")))
        width = (area.w + 10) / max(4, len(toggles)) - 10
        for column, (option, enabled, on_change) in enumerate(toggles):
            cell = FRect(area.x + column * (width + 10), area.y, width, area.h)
            canvas.draw_rect(cell, RAISED, radius=10)
            toggle_rect = cell.inflate(-28, -14)
            tooltip = Tooltip(option.label, [option.description])
            if is_host:
                draw_toggle(
                    canvas,
                    (option.name,),
                    toggle_rect,
                    option.label,
                    enabled,
                    on_change,
                    size=14,
                    tooltip=tooltip,
                )
            else:
                canvas.add_hotspot((option.name,), toggle_rect, tooltip=tooltip)
                canvas.draw_text(
                    option.label, toggle_rect.midleft, 14, max_width=toggle_rect.w - 50
                )
                state_text = _("On") if enabled else _("Off")
                canvas.draw_text(state_text, toggle_rect.midright, 14, MUTED, anchor="midright")

    def _set_table_option(self, name: str, enabled: bool) -> None:
        self._session.commands.edit_seating(lambda seating: replace(seating, **{name: enabled}))


def _format_option(option: GameOption, value: Any) -> str:
    """Return "option: choice" text for `value`, using the raw `value` if it has no label.

    A guest in the lobby has no labels for the values of the host's custom component set.
    """
    label = next(
        (label for choice_value, label in option.choices if choice_value == value),
        truncate_text(value),
    )
    return _("{option}: {choice}").format(option=option.label, choice=label)
