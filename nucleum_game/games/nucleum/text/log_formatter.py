"""Nucleum's log formatter, which converts events to one log entry per turn."""

from collections.abc import Iterator
from dataclasses import replace

from nucleum_game.games.nucleum.technologies import get_technology_name
from nucleum_game.games.nucleum.text import baron_messages, descriptions, phrases
from nucleum_game.games.nucleum.text.log_actions import create_log_action, format_unresolved_subsidy
from nucleum_game.games.nucleum.text.score_sources import list_final_sources
from nucleum_game.i18n import _
from nucleum_game.table import log_formatter
from nucleum_game.table.log_formatter import LogEntry, LogLine
from nucleum_game.ui.hotspots import ElementKey
from nucleum_game.ui.rich_text import RichText, format_rich_text, join_rich_text
from nucleum_game.ui.text import Icon
from rules.nucleum import events
from rules.nucleum.component_index import MAIN_ACTIONS
from rules.nucleum.events import Event
from rules.nucleum.position import Player, Position
from rules.nucleum.state import State


class NucleumLogFormatter(log_formatter.LogFormatter[State, Event]):
    ICONS = phrases.RESOURCE_ICONS

    def get_reasons_title(self) -> str:
        return _("Why did he do that?")

    def _format_event(self, state: Position, event: Event) -> None:
        starts_turn = isinstance(event, events.TilePlayed | events.RailwayLaid | events.Recharged)
        # The log starts from a mid-game position.
        if starts_turn and len(self.entries) == 1:
            self._format_event(state, events.TurnBegan(getattr(event, "seat", 0), state.round))
        entry = self.entries[-1]
        match event:
            case events.TurnBegan(seat):
                self.entries.append(LogEntry(seat, [_("to move")], opens_round=seat == 0))
            case events.PlayEnded():
                self.entries.append(LogEntry(None, [_("Final scoring")]))
            case events.GameOver():
                entry.lines += [
                    line
                    for player in state.players
                    for line in _iter_final_score_lines(state, player)
                ]
            case events.Changed(seat, "achievements", amount) if amount < 0:
                achievements = phrases.format_amount_short("achievements", -amount)
                text = format_rich_text(_("gave up {what}"), what=achievements)
                entry.lines.append(LogLine(seat, text))
            case events.Changed(seat, resource, amount) if entry.lines:
                _find_gain_line(state, entry.lines).add_change(seat, resource, amount)
                self._resolve_subsidy(entry, event)
            case events.TileDealt(tile):
                self._add_refilled_element(entry, ("market tile", tile))
            case events.Reasoned(reasons=reasons) if entry.lines:
                entry.lines[-1].reasons += baron_messages.format_reasons(state, reasons)
            case _:
                if line := create_log_line(state, event):
                    entry.lines.append(line)
                if action := create_log_action(state, event):
                    self._set_actions(entry, *entry.actions, action)
                elif starts_turn or isinstance(event, events.TileUsed):
                    entry.headline = [_("played a tile")]

    def _resolve_subsidy(self, entry: LogEntry, change: events.Changed) -> None:
        """Put `change` in the `short_text` of the last action, if it is that Subsidy's gain."""
        if entry.actions and entry.actions[-1].text == entry.lines[-1].text:
            *earlier_actions, action = entry.actions
            if action.short_text == format_unresolved_subsidy() and change.amount > 0:
                gain: RichText = [Icon(self.ICONS[change.resource]), f"+{change.amount}"]
                self._set_actions(entry, *earlier_actions, replace(action, short_text=gain))

    def _add_refilled_element(self, entry: LogEntry, key: ElementKey) -> None:
        """Add `key` to `refill_keys` of the last action of `entry`, which caused the refill."""
        if entry.seat is not None and entry.actions:
            *earlier_actions, action = entry.actions
            action = replace(action, refill_keys=(*action.refill_keys, key))
            self._set_actions(entry, *earlier_actions, action)


def _find_gain_line(state: Position, lines: list[LogLine]) -> LogLine:
    """Return the last of `lines`, or the preceding one if the last is the end-of-game notice."""
    last_line = lines[-1]
    if last_line.always_visible and state.last_round and len(lines) > 1:
        end_notice = create_log_line(state, events.EndTriggered(state.last_round))
        return lines[-2] if last_line == end_notice else last_line
    return last_line


def _iter_final_score_lines(state: Position, player: Player) -> Iterator[LogLine]:
    """Yield one log line for each source of the points that `player` gains in final scoring."""
    for sources in list_final_sources(state, player):
        for source in sources:
            line = LogLine(player.seat, source.label, source.element_keys)
            yield line.add_change(player.seat, "vp", source.points)


def create_log_line(state: Position, event: Event) -> LogLine | None:
    component_index, map_index = state.component_index, state.map
    if baron_line := baron_messages.format_event(state, event):
        return LogLine(*baron_line)
    match event:
        case events.LogicCardDrawn(seat, card):
            card_rows = baron_messages.format_logic_card(component_index.logic_card[card])
            return LogLine(seat, [_("drew a Logic card")], reasons=card_rows)
        case events.ExperimentChosen(seat, experiment):
            return LogLine(seat, format_rich_text(_("chose Experiment {x}"), x=experiment))
        case events.NeutralBuilt(building, site):
            return LogLine(
                None,
                [
                    phrases.format_piece_location(
                        component_index.piece[building], map_index.site[site]
                    )
                ],
                (("site", site),),
            )
        case events.TilePlayed(seat, tile):
            return LogLine(
                seat,
                format_rich_text(
                    _("played {what}"), what=descriptions.format_tile_name(component_index, tile)
                ),
            )
        # A main action is logged through the event of its result.
        case events.ActionBegan(seat, use) if use.action not in MAIN_ACTIONS:
            return LogLine(
                seat,
                format_rich_text(_("used {what}"), what=descriptions.get_action_name(use.action)),
            )
        case events.ActionsLost(seat, uses):
            names = dict.fromkeys(descriptions.get_action_name(use.action) for use in uses)
            lost_text = (
                descriptions.format_tile_name(component_index, uses[0].source)
                if len(uses) > 2
                else join_rich_text(names)
            )
            return LogLine(seat, format_rich_text(_("did not use {what}"), what=lost_text))
        case events.Converted(seat):
            return LogLine(seat, [_("converted")])
        case events.RailwayLaid(seat, _tile, space):
            link = phrases.format_link_name(map_index.space[space].link)
            return LogLine(
                seat,
                format_rich_text(_("laid a railway on {link}"), link=link),
                (("space", space),),
            )
        case events.Matched(seat, space, use):
            text = format_rich_text(
                _("matched {what}"), what=descriptions.get_action_name(use.action)
            )
            return LogLine(seat, text, (("space", space),))
        case events.LineOpened(link):
            element_keys = tuple(
                ("space", map_index.spaces[index].id) for index in map_index.link[link].spaces
            )
            return LogLine(
                None,
                format_rich_text(
                    _("{link} opened"), link=phrases.format_link_name(map_index.link[link])
                ),
                element_keys,
            )
        case events.Built(seat, piece, site):
            text = format_rich_text(
                _("built {what}"),
                what=phrases.format_piece_location(
                    component_index.piece[piece], map_index.site[site]
                ),
            )
            return LogLine(seat, text, (("site", site),))
        case events.TileTaken(seat, tile):
            return LogLine(
                seat,
                format_rich_text(
                    _("took the tile {what}"),
                    what=descriptions.format_tile_name(component_index, tile),
                ),
            )
        case events.ContractTaken(seat, contract):
            return LogLine(
                seat,
                format_rich_text(
                    _("took “{what}”"),
                    what=phrases.format_contract_name(component_index.contract[contract]),
                ),
            )
        case events.ContractFulfilled(seat, contract):
            return LogLine(
                seat,
                format_rich_text(
                    _("fulfilled “{what}”"),
                    what=phrases.format_contract_name(component_index.contract[contract]),
                ),
            )
        case events.Energized(seat, site, plant):
            template = _("energized a building in {place} from {source}")
            text = format_rich_text(template, place=map_index.site[site].city.name, source=plant)
            return LogLine(seat, text, (("site", site), ("plant", plant)))
        case events.Unlocked(seat, technology):
            description = descriptions.format_technology_short(
                component_index, component_index.technology[technology]
            )
            name = get_technology_name(component_index.technology[technology])
            return LogLine(
                seat, format_rich_text(_("unlocked {id} ({what})"), id=name, what=description)
            )
        case events.Recharged(seat):
            return LogLine(seat, [_("took income")])
        case events.MarkerPlaced(seat, space):
            return LogLine(
                seat, format_rich_text(_("marked milestone {n}"), n=space), (("milestone", space),)
            )
        case events.NucleumPlaced(owner, city):
            return LogLine(
                owner, format_rich_text(_("Nucleum to {place}"), place=city), (("plant", city),)
            )
        case events.KingsDay():
            return LogLine(None, [_("King's Day, for the highest markers:")], always_visible=True)
        case events.EndTriggered(last_round):
            return LogLine(
                None,
                format_rich_text(_("The game ends with round {n}"), n=last_round),
                always_visible=True,
            )
        case events.TilesReturned(seat):
            return LogLine(seat, [_("took back their tiles")]) if event.tiles else None
        case events.ConditionMet(seat, condition):
            name = baron_messages.format_condition(state, condition)
            return LogLine(
                seat,
                format_rich_text(_("met an end condition: {what}"), what=name),
                always_visible=True,
            )
        case _:
            return None
