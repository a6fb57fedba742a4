"""Helpers that perform a bot's Power Grid moves through the table's controls."""

from nucleum_game.bots import choose_bot_moves
from rules.powergrid import moves


def choose_move_batch(match, level="normal"):
    return choose_bot_moves("powergrid", level, match.state, match.seed, len(match.history))


def perform_moves(input_driver, batch):
    """Perform `batch` with `input_driver`, which is a `Driver` or an `InputDriver`."""
    view, start_index = input_driver.view, len(input_driver.match.history)
    match first_move := batch[0]:
        case moves.ChooseRegion(region):
            input_driver.click(("region", region))
        case moves.Offer(plant, bid):
            input_driver.click(("plant", plant))
            _place_bid(input_driver, bid - plant)
        case moves.Raise(bid):
            _place_bid(input_driver, bid - view.state.auction.bid - 1)
        case moves.DropOut():
            input_driver.click(("drop",))
        case moves.Pass():
            input_driver.click(("pass",))
        case moves.Scrap(plant):
            input_driver.click(("own", plant))
            input_driver.click(("scrap",))
        case _:
            _PHASE_HANDLERS[view.state.phase](input_driver, batch)
    applied_moves = [step.move for step in input_driver.match.history[start_index:]]
    assert applied_moves, first_move
    assert first_move in applied_moves or isinstance(first_move, moves.Scrap | moves.Fire), (
        batch,
        applied_moves,
    )
    input_driver.app.scene.skip_animations()


def _place_bid(input_driver, increment):
    for step in [5] * (increment // 5) + [1] * (increment % 5):
        input_driver.click(("raise", step))
    input_driver.click(("bid",))


def _buy_fuel(input_driver, batch):
    purchases = [move for move in batch if isinstance(move, moves.Buy)]
    for purchase in purchases:
        input_driver.click(("fuel", purchase.resource))
    input_driver.click(("buy",) if purchases else ("done",))
    if input_driver.app.dialogs:
        input_driver.click(("dialog", 1))


def _build_cities(input_driver, batch):
    cities = [move.city for move in batch if isinstance(move, moves.Build)]
    for city in cities:
        input_driver.click(("city", city))
    input_driver.click(("build",) if cities else ("done",))
    if input_driver.app.dialogs:
        input_driver.click(("dialog", 1))


def _run_plants(input_driver, batch):
    fired_plants = {move.plant for move in batch if isinstance(move, moves.Fire)}
    for plant in set(input_driver.view.firing.plants) - fired_plants:
        input_driver.click(("own", plant))
    for plant in fired_plants - set(input_driver.view.firing.plants):
        input_driver.click(("own", plant))
    input_driver.click(("run",))


_PHASE_HANDLERS = {"resources": _buy_fuel, "building": _build_cities, "bureaucracy": _run_plants}


def play_to_end(input_driver, before_move=lambda: None):
    while not input_driver.match.state.is_over:
        if input_driver.view.is_local_decision:
            before_move()
            perform_moves(input_driver, choose_move_batch(input_driver.match))
        else:
            input_driver.advance_time(1)
    input_driver.wait_until_idle()
