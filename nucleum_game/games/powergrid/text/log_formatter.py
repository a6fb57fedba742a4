"""Power Grid's log formatter: one entry per auction and per player's turn in a phase."""

from dataclasses import replace

from nucleum_game.games.powergrid.text import phrases
from nucleum_game.i18n import N_, _
from nucleum_game.table import log_formatter, seat_labels
from nucleum_game.table.log_formatter import LogAction, LogEntry, LogLine
from nucleum_game.ui.rich_text import RichText, format_rich_text, join_rich_text
from nucleum_game.ui.text import Icon
from rules.powergrid import advice, events
from rules.powergrid.components import RESOURCES
from rules.powergrid.events import Event, Phase, Removal
from rules.powergrid.moves import Fuel
from rules.powergrid.position import Position
from rules.powergrid.state import State

_REMOVAL_TEMPLATES: dict[Removal, str] = {
    "small": N_("plant {n} was outgrown and left the market"),
    "unsold": N_("nothing was sold, so plant {n} left the market"),
    "step2": N_("plant {n} left the market for Step 2"),
    "step3": N_("plant {n} left the market for Step 3"),
    "lowest": N_("plant {n} left the market"),
    "buried": N_("plant {n} went under the deck"),
}


def format_plant_removal(event: events.PlantRemoved) -> RichText:
    return format_rich_text(_(_REMOVAL_TEMPLATES[event.why]), n=event.plant)


class PowerGridLogFormatter(log_formatter.LogFormatter[State, Event]):
    ICONS = phrases.ICONS

    def reset_entries(self) -> None:
        super().reset_entries()
        self._open_entry: LogEntry | None = None
        """The entry of the turn in progress, or None."""

    @property
    def _can_checkpoint(self) -> bool:
        return self._open_entry is None

    def _get_turn_entry(self, seat: int) -> LogEntry:
        if self._open_entry is None:
            self._open_entry = LogEntry(seat, [_("to move")])
            self.entries.append(self._open_entry)
        return self._open_entry

    def _append_line(self, text: RichText, always_visible: bool = False) -> None:
        self.entries[-1].lines.append(LogLine(None, text, always_visible=always_visible))

    def _format_event(self, state: Position, event: Event) -> None:
        match event:
            case events.RoundBegan(number):
                self.entries.append(
                    LogEntry(None, format_rich_text(_("Round {n}"), n=number), opens_round=True)
                )
            case events.OrderSet(order):
                seat_names = join_rich_text(
                    seat_labels.format_seat_name(self._seats[seat]) for seat in order
                )
                self._append_line(format_rich_text(_("order: {who}"), who=seat_names))
            case events.RegionChosen(seat, region):
                text = format_rich_text(
                    _("chose the region {place}"), place=phrases.format_region_name(region)
                )
                entry = self.entries[-1]
                entry.lines.append(LogLine(seat, text))
                short_text: RichText = [phrases.format_region_name(region)]
                self._set_actions(entry, *entry.actions, LogAction(seat, text, short_text))
            case events.StepBegan(step):
                self._append_line(
                    format_rich_text(_("Step {n} begins"), n=step), always_visible=True
                )
            case events.StepThreeDrawn():
                self._append_line([_("the Step 3 card was drawn")], always_visible=True)
            case events.PlantDrawn(plant):
                self._append_line(format_rich_text(_("plant {n} was drawn"), n=plant))
                entry = self.entries[-1]
                if entry.seat is not None and entry.actions:
                    *earlier_actions, action = entry.actions
                    keys = (*action.refill_keys, ("plant", plant))
                    self._set_actions(entry, *earlier_actions, replace(action, refill_keys=keys))
            case events.PlantRemoved():
                self._append_line(format_plant_removal(event))
            case events.Resupplied(added):
                self.entries.append(
                    LogEntry(None, [_("Resupply"), "  ", *phrases.format_fuel_tokens(added)])
                )
            case events.GameOver():
                self.entries.append(
                    LogEntry(None, [_("Final scoring")], lines=_build_ranking_lines(state))
                )
            case _:
                self._format_auction_event(event)
                self._format_turn_event(event)

    def _format_auction_event(self, event: Event) -> None:
        entry = self.entries[-1]

        def create_bidder_line(seat: int, text: RichText) -> LogLine:
            # The entry is reassigned to the winner, so each line includes the bidder's name.
            return LogLine(None, [*seat_labels.format_seat_name(self._seats[seat]), " ", *text])

        match event:
            case events.Offered(seat, plant, bid):
                opening_line = create_bidder_line(
                    seat, format_rich_text(_("bid {price}"), price=phrases.format_money(bid))
                )
                opening_line.element_keys = (("plant", plant),)
                self.entries.append(LogEntry(seat, [], [opening_line]))
                text = format_rich_text(_("offered plant {n}"), n=plant)
                action = LogAction(seat, text, [Icon("gavel"), str(plant)], (("plant", plant),))
                self._set_actions(self.entries[-1], action)
            case events.Raised(seat, _plant, bid):
                entry.lines.append(
                    create_bidder_line(
                        seat, format_rich_text(_("bid {price}"), price=phrases.format_money(bid))
                    )
                )
            case events.DroppedOut(seat):
                entry.lines.append(create_bidder_line(seat, [_("dropped out")]))
            case events.Passed(seat):
                self.entries.append(LogEntry(seat, []))
                self._set_actions(self.entries[-1], LogAction(seat, [_("passed")], [_("passed")]))
            case events.PlantBought(seat, plant, price):
                entry.seat = seat
                text = format_rich_text(
                    _("got plant {n} for {price}"), n=plant, price=phrases.format_money(price)
                )
                short_text: RichText = [Icon("plant"), f"{plant}: ", *phrases.format_money(price)]
                self._set_actions(entry, LogAction(seat, text, short_text))
                for line in entry.lines:
                    line.element_keys = ()
            case events.PlantScrapped(seat, plant, fuel):
                text = format_rich_text(_("scrapped plant {n}"), n=plant)
                entry.lines.append(_create_fuel_loss_line(seat, text, fuel))
                action = LogAction(seat, text, [Icon("close"), str(plant)])
                self._set_actions(entry, *entry.actions, action)
            case _:
                pass

    def _format_turn_event(self, event: Event) -> None:
        match event:
            case events.FuelBought(seat, resource, price):
                entry = self._get_turn_entry(seat)
                entry.lines = entry.lines or [LogLine(seat, [_("bought")])]
                line = entry.lines[0].add_change(seat, "money", -price)
                line.add_change(seat, resource, 1)
                basket = {name: line.changes.get((seat, name, True), 0) for name in RESOURCES}
                line.element_keys = tuple(("fuel", name) for name in RESOURCES if basket[name])
                tokens = phrases.format_fuel_tokens(tuple(basket.values()))
                short_text = join_rich_text(
                    ([Icon(name), f"×{count}"] for name, count in basket.items() if count), " "
                )
                text = [_("bought"), " ", *tokens]
                self._set_actions(entry, LogAction(seat, text, short_text, line.element_keys))
            case events.CityBuilt(seat, city):
                entry = self._get_turn_entry(seat)
                line = LogLine(seat, [city], (("city", city),))
                entry.lines.append(line.add_change(seat, "money", -event.price))
                cities = [str(key[1]) for key in entry.element_keys]
                text = format_rich_text(_("built in {city}"), city=", ".join(cities))
                short_text = [Icon("house"), f"×{len(cities)}"]
                self._set_actions(entry, LogAction(seat, text, short_text, entry.element_keys))
            case events.PlantFired(seat, plant, fuel):
                text = format_rich_text(_("ran plant {n}"), n=plant)
                self._get_turn_entry(seat).lines.append(_create_fuel_loss_line(seat, text, fuel))
            case events.Paid(seat, income):
                text = format_rich_text(
                    _("lit {n}{house} for {price}"),
                    n=event.powered,
                    price=phrases.format_money(income),
                )
                action = LogAction(seat, text, [Icon("power"), str(event.powered)])
                self._set_actions(self._get_turn_entry(seat), action)
            case events.Finished(seat, phase):
                entry, self._open_entry = self._get_turn_entry(seat), None
                if not entry.actions:
                    self._set_actions(entry, LogAction(seat, [format_empty_turn(phase)], ["–"]))
            case _:
                pass


def format_empty_turn(phase: Phase) -> str:
    return _("bought no fuel") if phase == "resources" else _("built nothing")


def _create_fuel_loss_line(seat: int, text: RichText, fuel: Fuel) -> LogLine:
    line = LogLine(seat, text)
    for name, count in zip(RESOURCES, fuel, strict=True):
        line.add_change(seat, name, -count)
    return line


def _build_ranking_lines(state: Position) -> list[LogLine]:
    return [
        LogLine(
            rank.seat,
            format_rich_text(
                _("powers {n}{house}, with {cash}"),
                n=rank.powered,
                cash=phrases.format_money(rank.money),
            ),
        )
        for rank in advice.ranking(state)
    ]
