"""Helpers that choose Nucleum moves and perform them through the table's controls."""

from collections import Counter
from itertools import takewhile

from nucleum_game.bots.nucleum import choose_moves
from nucleum_game.games.nucleum.interactions import get_uranium_destinations
from nucleum_game.games.nucleum.map.targets import get_hovered_preview
from rules.nucleum import moves as m
from rules.nucleum import tasks
from rules.nucleum.advice.automatic_moves import list_automatic_moves
from tools.scripted_app import BATCHED_TASKS, CONVERSION_MOVES


def _is_batch_incomplete(state, previous_task, move):
    task = state.tasks[-1] if state.tasks else None
    if isinstance(previous_task, tasks.PickMine):
        return previous_task.cubes > 1 and task == tasks.PickMine(
            previous_task.seat, previous_task.cubes - 1
        )
    if move == m.RECHARGE:
        return sum(isinstance(option, m.PlaceMarker) for option in state.legal_moves()) == 1
    if isinstance(move, m.StartRailway):
        return True
    return isinstance(task, BATCHED_TASKS) or (isinstance(move, m.Use) and move.action == "develop")


def choose_move_batch(state, rng, is_preferred=lambda move: False, randomness=0.25):
    """Return legal moves that the table submits as one batch.

    Moves that satisfy `is_preferred` take priority. Otherwise the batch is random with probability
    `randomness`, or else the bot's choice.
    """
    state, batch, is_random = state.copy(), [], rng.random() < randomness
    bot_plan = []
    while True:
        legal_moves = [
            candidate
            for candidate in state.legal_moves()
            if not (batch and isinstance(candidate, CONVERSION_MOVES))
        ]
        preferred_moves = [move for move in legal_moves if is_preferred(move)]
        if not preferred_moves and not is_random and not bot_plan:
            bot_plan = choose_moves(state, rng)
        if not preferred_moves and bot_plan and bot_plan[0] in legal_moves:
            move = bot_plan.pop(0)
        else:
            move, bot_plan = rng.choice(preferred_moves or legal_moves), []
        previous_task = state.tasks[-1]
        state.apply(move)
        batch.append(move)
        if isinstance(move, CONVERSION_MOVES) or not _is_batch_incomplete(
            state, previous_task, move
        ):
            return batch


def perform_moves(driver, moves, drag=False):
    """Perform `moves` by clicking, or dragging if `drag`, and assert the resulting state."""
    expected_state = driver.match.state.copy()
    for move in moves:
        expected_state.apply(move)
    seat, start_index = driver.match.state.decider, len(driver.match.history)
    if driver.match.plays_automatic_moves:
        may_end_turn = driver.app.settings.current.auto_end_turn
        for move in list_automatic_moves(expected_state, seat, may_end_turn):
            expected_state.apply(move)
    _click_controls(driver, moves, drag)
    while driver.app.dialogs:
        driver.click(("dialog", len(driver.app.dialogs[0].buttons) - 1))
    new_steps = driver.match.history[start_index:]
    applied_count = len(list(takewhile(lambda step: step.seat == seat, new_steps)))
    assert applied_count, moves
    actual_state = driver.match.get_state_at(start_index + applied_count)
    assert actual_state.digest() == expected_state.digest(), (
        moves,
        driver.match.history[start_index:],
    )


def _drag_or_click_element(driver, source, target, drag):
    if drag:
        driver.drag(source, target)
    else:
        driver.click(source)
        driver.click(target)


def _click_controls(driver, moves, drag):
    state, click = driver.match.state, driver.click
    seat, task = state.decider, state.tasks[-1]
    if isinstance(task, tasks.PickMine) and not isinstance(moves[0], CONVERSION_MOVES):
        _store_uranium(driver, moves)
        return
    if len(moves) > 1 and isinstance(moves[0], m.Use):
        click(("use", moves[0]))
        moves = moves[1:]
    match moves:
        case [m.ChooseExperiment(name)]:
            click(("experiment", name))
        case [m.PlayTile(tile)]:
            _drag_or_click_element(
                driver, ("hand", seat, tile), ("board",) if drag else ("play",), drag
            )
        case [m.StartRailway(tile), m.LayRailway() as lay_move]:
            (driver.start_drag if drag else click)(("hand", seat, tile))
            _lay_railway(driver, lay_move, drag)
        case [m.LayRailway() as lay_move]:
            _lay_railway(driver, lay_move, drag=False)
        case [m.ChoosePiece(piece), m.Build(site)]:
            _drag_or_click_element(driver, ("piece", seat, piece), ("site", site), drag)
        case [m.Build(site)]:
            click(("site", site))
        case [m.TakeTile(tile)]:
            click(("market", state.market.index(tile)))
        case [m.TakeContract(contract)] if (
            driver.match.plays_automatic_moves
            and state.players[seat].contracts.count(None) == 1
            and not drag
        ):
            click(("offer", state.offer.index(contract)))
        case [m.TakeContract(contract, slot)]:
            _drag_or_click_element(
                driver, ("offer", state.offer.index(contract)), ("held", seat, slot), drag
            )
        case [*_, m.Energize()]:
            _perform_energize(driver, moves)
        case [m.Fulfil(contract)] if contract in state.purple:
            click(("purple", contract))
        case [m.Fulfil(contract)]:
            click(("held", seat, state.players[seat].contracts.index(contract)))
        case [m.ConvertUranium() as move]:
            click(("convert", "uranium"))
            if driver.app.dialogs:
                conversions = [
                    candidate
                    for candidate in state.legal_moves()
                    if isinstance(candidate, m.ConvertUranium)
                ]
                click(("dialog", 1 + conversions.index(move)))
        case [move] | [m.Recharge() as move, _]:
            click(_get_control_key(move))
        case _:
            raise AssertionError(f"no control is known for {moves}")


def _get_control_key(move):
    match move:
        case m.Use():
            return ("use", move)
        case m.TakeSlotReward(slot):
            return ("reward", slot)
        case m.AdvanceIncome(track):
            return ("income", track)
        case m.Unlock(technology):
            return ("technology", technology)
        case m.PlaceMarker(space):
            return ("milestone", space)
        case m.PlaceNucleum(city):
            return ("plant", city)
    return {
        m.RECHARGE: ("recharge",),
        m.TAKE_WORKER: ("take", "worker"),
        m.TAKE_THALER: ("take", "thaler"),
        m.TAKE_VP: ("take_vp",),
        m.CONVERT_WORKER: ("convert", "worker"),
        m.SKIP: ("skip",),
        m.END_TURN: ("end_turn",),
    }[move]


def _lay_railway(driver, lay_move, drag):
    key = ("space", lay_move.space)
    driver.hover(key)
    if get_hovered_preview(driver.view)[1].railway.turned != lay_move.turned:
        driver.scroll_wheel(1) if drag else driver.right_click(key)
    driver.release_mouse_button() if drag else driver.click(key)


def _store_uranium(driver, moves):
    expected_counts = Counter(getattr(move, "mine", None) for move in moves)
    expected_counts[None] += len(get_uranium_destinations(driver.view)) - len(moves)
    for _ in range(30):
        missing_counts = expected_counts - Counter(get_uranium_destinations(driver.view))
        if missing_counts:
            driver.click(("store", next(iter(missing_counts))))
    driver.click(("store", "confirm"))


def _perform_energize(driver, moves):
    state = driver.match.state.copy()
    if driver.view.selection.use:
        state.apply(driver.view.selection.use)
    for move in moves[:-1]:
        state.apply(move)
    target_task = state.tasks[-1]
    if not driver.view.get_energize_plan():
        driver.click(("site", target_task.site))
    driver.click(("plan", "plant", target_task.plant))

    def get_planned_fuel():
        return driver.view.get_energize_plan()[1].fuel

    for button, sign in (("less", 1), ("more", -1)):
        for row, cubes in enumerate(target_task.fuel.cubes):
            for _ in range(sign * (get_planned_fuel().cubes[row] - cubes)):
                driver.click(("fuel", "mine", row, button))
        for area, coal in zip(state.map.coal, target_task.fuel.coal, strict=True):
            for _ in range(sign * (get_planned_fuel().coal[area.index] - coal)):
                driver.click(("fuel", "coal", area.name, button))
    for _ in range(10):
        for opponent in list(Counter(target_task.fuel.rented) - Counter(get_planned_fuel().rented))[
            :1
        ]:
            driver.click(("fuel", "turbine", opponent, "more"))
    driver.click(("energize",))
