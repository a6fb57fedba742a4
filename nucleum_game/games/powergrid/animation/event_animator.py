"""Mapping from game events to animations, identical for every player's moves."""

from collections.abc import Sequence
from functools import partial

from nucleum_game.context import AppContext
from nucleum_game.games.powergrid import sprites
from nucleum_game.games.powergrid.animation import effects
from nucleum_game.games.powergrid.geometry import get_geometry
from nucleum_game.games.powergrid.text import log_formatter, phrases
from nucleum_game.i18n import _
from nucleum_game.seats import Seat
from nucleum_game.table.animation import banners, particle_effects
from nucleum_game.table.animation.event_animator import (
    TRANSFER_SECONDS,
    EventAnimator,
    create_banner_animation,
)
from nucleum_game.table.animation.player import (
    BOARD_KEY,
    MAP_VIEWPORT_KEY,
    Animation,
    AnimationPlayer,
    CounterDelta,
)
from nucleum_game.table.display_step import DisplayStep
from nucleum_game.ui.hotspots import ElementKey
from nucleum_game.ui.rich_text import format_rich_text
from nucleum_game.ui.text import Content, Icon
from nucleum_game.ui.theme import BRASS, ELECTRIC, MUTED, WARNING
from nucleum_game.ui.tween import ease_in_out, ease_out
from rules import AppliedMove
from rules.powergrid import State, advice, events
from rules.powergrid.components import RESOURCES
from rules.powergrid.events import Event

_SPEECH_BUBBLE_SECONDS = 1.1
_TURN_ACTION_EVENTS = (events.FuelBought, events.CityBuilt, events.PlantFired, events.Paid)


class PowerGridAnimator(EventAnimator[State, Event]):
    MAP_ELEMENT_KINDS = (*EventAnimator.MAP_ELEMENT_KINDS, "city")

    def __init__(
        self, context: AppContext, animation_player: AnimationPlayer, seats: Sequence[Seat]
    ) -> None:
        super().__init__(context, animation_player, seats)
        self._raise_count = 0
        """The number of raises in the current auction. Each one raises the sound's pitch."""
        self._is_turn_empty = True
        """Whether the turn being animated has had no action yet."""
        self._animated_plants: set[int] = set()

    def begin_sequence(self) -> None:
        super().begin_sequence()
        self._animated_plants.clear()

    def resume_after_history(self, history: Sequence[AppliedMove]) -> None:
        turn_events = (
            event
            for applied_move in reversed(history)
            for event in reversed(applied_move.events)
            if isinstance(event, (*_TURN_ACTION_EVENTS, events.Finished))
        )
        self._is_turn_empty = not isinstance(next(turn_events, None), _TURN_ACTION_EVENTS)

    def _get_turn_template(self, state: State, seat: int) -> str:
        return _("{who}, your bid") if state.auction else super()._get_turn_template(state, seat)

    def animate_step(self, step: DisplayStep[State, Event], is_captioned: bool) -> None:
        """Queue the animations for the events of `step`.

        `is_captioned` is ignored, because this table uses speech bubbles instead of captions.
        """
        state = step.state
        for event in step.events:
            self._animate_auction_event(state, event)
            self._animate_market_event(state, event)
            self._animate_turn_event(state, event)
            self._animate_global_event(state, event)

    def _show_speech_bubble(
        self, seat: int, text: Content, sound: str, pitch: int = 0, pause_seconds: float = 0.4
    ) -> None:
        effect = partial(effects.draw_speech_bubble, text, self.get_seat_colour(seat))
        # A background animation, so the bubble stays visible while the next player's starts.
        animation = Animation(effect, (("seat", seat),), sound=sound, pitch=pitch, z_order=3)
        self.animation_player.add_background_animation(
            animation,
            self.next_start,
            _SPEECH_BUBBLE_SECONDS if pause_seconds else _SPEECH_BUBBLE_SECONDS / 2,
        )
        if pause_seconds:
            self._add_pause(pause_seconds)

    def _animate_payment(self, seat: int, amount: int, element_key: ElementKey) -> None:
        """Animate `amount` moving from `element_key` to `seat`, or the reverse if negative."""
        counter_key: ElementKey = "counter", seat, "money"
        source, target = (element_key, counter_key) if amount > 0 else (counter_key, element_key)
        delta, sound = CounterDelta(seat, "money", amount), "coin" if amount > 0 else "pay"
        if amount:
            self.animate_counter_delta(
                delta,
                "elektro",
                ELECTRIC,
                self.animation_player.find_element_rect(source),
                (target,),
                sound,
                self.next_start,
            )

    def _animate_auction_event(self, state: State, event: Event) -> None:
        # If only bots are bidding, their raises do not delay later animations.
        bidders = state.auction.bidders if state.auction else ()
        is_bots_only = bool(bidders) and not any(self.seats[seat].is_human for seat in bidders)
        match event:
            case events.Offered(seat, plant, bid) | events.Raised(seat, plant, bid):
                self._raise_count = (
                    0 if isinstance(event, events.Offered) else self._raise_count + 1
                )
                bid_text = [Icon("gavel"), " ", *phrases.format_money(bid)]
                if is_bots_only and self._raise_count:
                    self._show_speech_bubble(
                        seat, bid_text, "match", self._raise_count, pause_seconds=0
                    )
                else:
                    self.add_effect(
                        partial(particle_effects.draw_pulse, self.get_seat_colour(seat)),
                        ("plant", plant),
                    )
                    self._show_speech_bubble(seat, bid_text, "match", self._raise_count)
            case events.DroppedOut(seat):
                self._show_speech_bubble(
                    seat, _("Out"), "slide", pause_seconds=0 if is_bots_only else 0.25
                )
            case events.Passed(seat):
                self._show_speech_bubble(seat, _("Pass"), "slide", pause_seconds=0.25)
            case events.PlantBought(seat, number, price):
                plant_card, plant_key = state.component_index.plant[number], ("plant", number)
                start_time = self.next_start
                source = self.animation_player.find_element_rect(plant_key)
                template = _("Plant {n} goes to {who} for {price}")
                caption_text = format_rich_text(
                    template,
                    n=number,
                    who=self.format_seat_name(seat),
                    price=phrases.format_money(price),
                )
                self.animation_player.add_animation(
                    Animation(effects.draw_gavel, (plant_key,), z_order=3), start_time, 0.6
                )
                self.animation_player.add_animation(
                    Animation(sound="thunk"), start_time + 0.24, 0.1
                )
                self._animate_payment(seat, -price, plant_key)
                self.next_start = start_time + 0.45
                self.animate_transfer(
                    partial(effects.draw_bought_plant, plant_card),
                    source,
                    (("owned", number), ("seat", seat)),
                )
                self.add_effect(
                    partial(particle_effects.draw_impact, self.get_seat_colour(seat)),
                    ("owned", number),
                    "build",
                )
                self._add_move_caption(seat, caption_text, start_time)
            case events.PlantScrapped(seat, number):
                self._show_speech_bubble(seat, [Icon("trash"), f" {number}"], "mine")
            case _:
                pass

    def _animate_market_event(self, state: State, event: Event) -> None:
        plants, find_rect = state.component_index.plant, self.animation_player.find_element_rect
        match event:
            case events.PlantRemoved(number):
                self._animated_plants.add(number)
                if source := find_rect(("plant", number)):
                    animation = Animation(
                        partial(effects.draw_removed_plant, plants[number]),
                        (("plant", number),),
                        source,
                        visible_before_start=True,
                        sound="slide",
                        z_order=1,
                    )
                    self.animation_player.add_animation(
                        animation, self.next_start, TRANSFER_SECONDS
                    )
                if event.why not in ("buried", "lowest"):
                    caption_effect = partial(
                        banners.draw_caption, log_formatter.format_plant_removal(event), MUTED
                    )
                    self.animation_player.add_background_animation(
                        create_banner_animation(caption_effect), self.next_start, 1.8
                    )
                self.next_start += TRANSFER_SECONDS / 2
            case events.PlantDrawn(number):
                self._animated_plants.add(number)
            case events.PlantBought():
                pass
            case _:
                return
        for number in event.market:
            if number not in self._animated_plants:
                self._animated_plants.add(number)
                key = "plant", number
                effect = partial(
                    effects.draw_sliding_plant,
                    plants[number],
                    plants[number] not in state.current_market,
                )
                self.animate_transfer(effect, find_rect(key), (key,), time_step=0)
        if isinstance(event, events.PlantDrawn):
            key, plant_card = ("plant", event.plant), plants[event.plant]
            self.animate_transfer(
                partial(
                    effects.draw_dealt_plant, plant_card, plant_card not in state.current_market
                ),
                None,
                (key,),
                "deal",
                TRANSFER_SECONDS / 2,
            )

    def _animate_turn_event(self, state: State, event: Event) -> None:
        match event:
            case events.FuelBought(seat, resource, price, slot):
                source = self.animation_player.find_element_rect(("token", resource, slot))
                animation = Animation(
                    partial(effects.draw_bought_fuel, resource),
                    (("seat", seat),),
                    source,
                    counter_delta=CounterDelta(seat, "money", -price),
                    visible_before_start=True,
                    sound="cube",
                    z_order=2,
                )
                self.animation_player.add_animation(animation, self.next_start, 0.6, ease_in_out)
                self.next_start += 0.1
            case events.CityBuilt():
                self._animate_city_built(state, event)
            case events.PlantFired(seat, number):
                tint = sprites.FUEL_COLOURS[state.component_index.plant[number].fuel]
                self.add_effect(
                    partial(particle_effects.draw_pulse, tint), ("owned", number), "spin_up", 0.7
                )
                self.next_start += 0.12
            case events.Paid():
                self._animate_cities_powered(state, event)
            case events.Finished(seat, phase):
                if self._is_turn_empty:
                    self._show_speech_bubble(
                        seat, log_formatter.format_empty_turn(phase), "", pause_seconds=0.25
                    )
                self._is_turn_empty = True
                return
            case _:
                return
        self._is_turn_empty = False

    def _animate_city_built(self, state: State, event: events.CityBuilt) -> None:
        geometry, seat, city_key = get_geometry(state), event.seat, ("city", event.city)
        colour = self.get_seat_colour(seat)
        self._animate_payment(seat, -event.price, city_key)
        if len(event.route) > 1:
            polyline = geometry.build_polyline(event.route, colour)
            duration = 0.35 + polyline.length / 900
            self.add_effect(
                partial(effects.draw_new_connection, geometry.size, polyline),
                BOARD_KEY,
                "wagon",
                duration,
            )
            self.next_start += duration * 0.45
        animation = Animation(
            partial(
                effects.draw_rising_house, f"seat_{self.seats[seat].colour}", colour, event.house
            ),
            (city_key,),
            hidden_key=("house", event.city, seat),
            counter_delta=CounterDelta(seat, "cities", 1),
            clip_to_map=True,
            z_order=2,
        )
        self.animation_player.add_animation(animation, self.next_start, 0.35, ease_out)
        self.next_start += 0.25
        self.add_effect(partial(particle_effects.draw_impact, colour), city_key, "build")
        if event.cities == state.terms.end_cities:
            text = _("The game ends once everyone has built.")
            self.add_announcement("flag", _("The last round"), text, WARNING, "last_round")

    def _animate_cities_powered(self, state: State, event: events.Paid) -> None:
        geometry, seat, start_time = get_geometry(state), event.seat, self.next_start
        routes = advice.wiring(state, event.cities)
        duration = 0.5 + 0.05 * len(routes)
        if polylines := [geometry.build_polyline(route, ELECTRIC) for route in routes[1:]]:
            self.add_effect(
                partial(
                    effects.draw_network_current, geometry.size, polylines, self.reduced_motion
                ),
                BOARD_KEY,
                "current",
                duration,
            )
        for index, route in enumerate(routes):
            self.next_start = start_time + duration * (
                0.5 * index / len(routes) + 0.2 * bool(index)
            )
            # Redrawing the map is expensive, so all of these animations end on the same frame.
            glow_animation = Animation(
                partial(
                    effects.draw_powered_house,
                    f"seat_{self.seats[seat].colour}",
                    self.get_seat_colour(seat),
                    state.houses[state.map.city[route[-1]].index].index(seat),
                ),
                (("city", route[-1]),),
                hidden_key=("lit", route[-1], seat),
                clip_to_map=True,
            )
            self.animation_player.add_animation(
                glow_animation, self.next_start, start_time + duration + 0.2 - self.next_start
            )
            pitch = min(7, index * 8 // max(8, len(routes)))
            sound = "flare" if index % 3 == 0 else ""
            self.add_effect(
                partial(effects.draw_city_flash, self.reduced_motion),
                ("city", route[-1]),
                sound,
                0.6,
                pitch,
            )
        if routes:
            self.dim_map(start_time, duration + 0.2)
        self._animate_payment(
            seat, event.income, ("city", routes[-1][-1]) if routes else MAP_VIEWPORT_KEY
        )
        text = [
            str(event.powered),
            phrases.POWERED_ICON,
            "  +",
            *phrases.format_money(event.income),
        ]
        self._show_speech_bubble(seat, text, "", pause_seconds=0.3)

    def _animate_global_event(self, state: State, event: Event) -> None:
        match event:
            case events.RegionChosen(seat, region):
                for city in state.map.get_area(state.map.region[region].bit).cities:
                    self.add_effect(
                        partial(particle_effects.draw_pulse, self.get_seat_colour(seat)),
                        ("city", city.name),
                        "marker",
                    )
                self._show_speech_bubble(seat, phrases.format_region_name(region), "")
            case events.Resupplied(added, stock):
                for name, added_count, stock_count, prices in zip(
                    RESOURCES, added, stock, state.component_index.prices, strict=True
                ):
                    first_slot = len(prices) - stock_count
                    for slot in reversed(range(first_slot, first_slot + added_count)):
                        effect = partial(effects.draw_resupplied_fuel, name)
                        self.animate_transfer(effect, None, (("token", name, slot),), "deal", 0.04)
            case events.RoundBegan(number):
                banner_effect = partial(
                    banners.draw_banner, format_rich_text(_("Round {n}"), n=number), BRASS
                )
                self.animation_player.add_animation(
                    create_banner_animation(banner_effect, "recharge"), self.next_start, 1
                )
                self.next_start += 0.7
            case events.StepBegan(step):
                title = format_rich_text(_("Step {n}"), n=step)
                self.add_announcement(
                    "pylon", title, phrases.format_step_changes(step), ELECTRIC, "fanfare"
                )
            case _:
                pass
