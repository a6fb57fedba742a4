"""The plant market and its deck."""

from msgspec.structs import replace

from rules.powergrid import events
from rules.powergrid.components import Plant
from rules.powergrid.moves import DrawPlant, DrawStepThree
from rules.powergrid.position import Deck, Position
from rules.tuples import remove_item


def get_plant_numbers(plants: tuple[Plant, ...]) -> tuple[int, ...]:
    return tuple([plant.number for plant in plants])


def insert_plant(plants: tuple[Plant, ...], plant: Plant) -> tuple[Plant, ...]:
    return tuple(sorted((*plants, plant), key=lambda item: item.number))


def list_draw_moves(deck: Deck) -> tuple[DrawPlant | DrawStepThree, ...]:
    """Return the possible outcomes of the next draw from `deck`, all equally likely."""
    if deck.top is not None:
        return (DrawPlant(deck.top),)
    if deck.left:
        return tuple(map(DrawPlant, deck.unseen))
    return (DrawStepThree(),) if deck.has_step_three else ()


def draw_plant(state: Position, move: DrawPlant) -> None:
    deck = state.deck
    if deck.top is None:
        remaining_plants = remove_item(deck.unseen, move.plant)
        state.deck = replace(
            deck, unseen=remaining_plants, left=deck.left - 1, drawn=deck.drawn + 1
        )
    else:
        state.deck = replace(deck, top=None)
    state.draw_due = False
    state.market = insert_plant(state.market, state.component_index.plant[move.plant])
    state.events.append(events.PlantDrawn(move.plant, get_plant_numbers(state.market)))


def draw_step_three(state: Position, _move: DrawStepThree) -> None:
    """Draw the Step 3 card and make `deck.under` the deck.

    Also remove the lowest plant, except in the auction phase, where the card stays in the market
    until the phase ends.
    """
    deck = state.deck
    state.deck = Deck(None, deck.under, len(deck.under), has_step_three=False, drawn=deck.drawn)
    state.draw_due = False
    state.events.append(events.StepThreeDrawn())
    if state.phase != "auction":
        remove_lowest_plant(state, "step3")


def remove_lowest_plant(state: Position, reason: events.Removal) -> None:
    """Remove the lowest plant, and schedule a replacement draw unless `reason` is "step3"."""
    if state.market:
        lowest, state.market = state.market[0], state.market[1:]
        state.draw_due = reason != "step3"
        state.events.append(
            events.PlantRemoved(lowest.number, reason, get_plant_numbers(state.market))
        )


def move_highest_under_deck(state: Position) -> None:
    highest, state.market = state.market[-1].number, state.market[:-1]
    state.deck = replace(state.deck, under=tuple(sorted((*state.deck.under, highest))))
    state.draw_due = True
    state.events.append(events.PlantRemoved(highest, "buried", get_plant_numbers(state.market)))
