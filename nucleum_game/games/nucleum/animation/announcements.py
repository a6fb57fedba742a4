"""Announcement animations for events that affect every player."""

from functools import partial

from nucleum_game.games.nucleum import sprites
from nucleum_game.games.nucleum.technologies import get_technology_name
from nucleum_game.games.nucleum.text import baron_messages, descriptions, phrases
from nucleum_game.i18n import _
from nucleum_game.table.animation import banners, particle_effects
from nucleum_game.table.animation.event_animator import EventAnimator
from nucleum_game.table.animation.player import MAP_VIEWPORT_KEY
from nucleum_game.ui.rich_text import format_rich_text, join_rich_text
from nucleum_game.ui.theme import BRASS, ELECTRIC, PAPER, WARNING
from rules.nucleum import events
from rules.nucleum.events import Event
from rules.nucleum.state import State


def announce_event(animator: EventAnimator[State, Event], state: State, event: Event) -> None:
    """Queue the announcement of `event`, if it has one."""
    component_index = state.component_index
    match event:
        case events.ContractFulfilled(seat, contract):
            contract_definition = component_index.contract[contract]
            text = format_rich_text(
                _("{who} fulfils it for {gain}."),
                who=animator.format_seat_name(seat),
                gain=phrases.format_rewards(contract_definition.reward),
            )
            animator.add_announcement(
                "contract",
                phrases.format_contract_name(contract_definition),
                text,
                sprites.get_deck_colour(component_index, contract),
                "fulfil",
            )
        case events.Unlocked(seat, name):
            title = format_rich_text(
                _("{who} unlocks {id}"),
                who=animator.format_seat_name(seat),
                id=get_technology_name(component_index.technology[name]),
            )
            text = descriptions.format_technology(
                component_index,
                state.players[seat].experiment,
                component_index.technology[name],
            )
            animator.add_announcement(
                "technology", title, text, animator.get_seat_colour(seat), "technology"
            )
        case events.KingsDay(awards):
            winners = [
                format_rich_text("{who} +{n}{vp}", who=animator.format_seat_name(winner_seat), n=vp)
                for winner_seat, vp in enumerate(awards)
                if vp
            ]
            if not animator.reduced_motion:
                confetti_colours = ELECTRIC, BRASS, PAPER, *sprites.CITY_COLOURS.values()
                animator.add_effect(
                    partial(banners.draw_confetti_effect, confetti_colours),
                    MAP_VIEWPORT_KEY,
                    duration=2.8,
                )
            animator.add_announcement(
                "crown",
                _("King's Day"),
                format_rich_text(_("For the highest markers: {who}"), who=join_rich_text(winners))
                if winners
                else _("Nobody scores."),
                ELECTRIC,
                "fanfare",
            )
        case events.ConditionMet(seat, condition):
            name = baron_messages.format_condition(state, condition)
            animator.add_effect(
                partial(particle_effects.draw_pulse, ELECTRIC),
                ("condition", condition),
                duration=1,
            )
            title = format_rich_text(
                _("{who} meets an end condition"), who=animator.format_seat_name(seat)
            )
            animator.add_announcement(
                phrases.get_condition_icon(condition), title, name, BRASS, "condition"
            )
        case events.EndTriggered():
            text = [_("This round is finished, and then everyone has one more turn.")]
            animator.add_announcement("flag", _("The end is near"), text, WARNING, "last_round")
        case _:
            pass
