"""Formatting of the prompt, which names the deciding seat and its pending decision."""

from nucleum_game.games.nucleum.text import descriptions, log_formatter, phrases
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import N_, _, pgettext
from nucleum_game.ui.rich_text import RichText, format_rich_text, join_rich_text
from rules.nucleum import railway, resources, tasks, turn
from rules.nucleum.advice import side_board
from rules.nucleum.advice.quotes import find_action_source
from rules.nucleum.components import MainAction
from rules.nucleum.moves import Fulfil, Use

_PROMPT_BY_ACTION = {
    "urbanize": N_("pick a building and a site for it"),
    "industrialize": N_("pick a mine or turbine and a site for it"),
    "develop": N_("buy a tile from the market"),
    "contract": N_("take a silver or gold contract"),
    "energize": N_("pick a building on the map to energize"),
}
_PROMPT_BY_TASK: dict[type, str] = {
    tasks.Turn: N_("pick a tile from your hand, or Recharge"),
    tasks.PickBuilding: _PROMPT_BY_ACTION["urbanize"],
    tasks.PickIndustry: _PROMPT_BY_ACTION["industrialize"],
    tasks.PickContract: _PROMPT_BY_ACTION["contract"],
    tasks.PickTarget: _PROMPT_BY_ACTION["energize"],
    tasks.BuyTile: _PROMPT_BY_ACTION["develop"],
    tasks.PickFreeTile: N_("take a free tile from the market"),
    tasks.PickSlotReward: N_("take the reward of another contract slot"),
    tasks.PickMine: N_("store your new uranium"),
    tasks.PickTrack: N_("pick an income to advance"),
    tasks.PickSubsidy: N_("take Thaler or a worker"),
    tasks.PickTechnology: N_("unlock a technology, or take VP"),
    tasks.PickMilestone: N_("place a marker on the milestone track"),
    tasks.PickNucleumPlant: N_("pick a power plant for the Nucleum"),
    tasks.PickLastMilestone: N_("place your last milestone marker"),
}


def format_prompt(view: NucleumViewModel) -> RichText:
    state = view.state
    if step := view.baron_step:
        line = log_formatter.create_log_line(state, step.event)
        return [*view.format_seat_name(step.seat), " ", *(line.text if line else [_("to move")])]
    if state.is_over and not view.is_over:
        return [_("Counting the points…")]
    if state.is_over:
        return format_rich_text(
            _("Game over. Won by {who}."),
            who=join_rich_text(map(view.format_seat_name, state.winners())),
        )
    if state.decider < 0 and view.acting_seat is None:
        return [_("Dealing…")]
    seat_name = view.format_seat_name(view.active_seat)
    if state.round and not _is_last_marker_pending(view):
        is_before_turn = view.acting_seat is not None and not view.playback.rival_steps
        if view.active_seat != state.turn and not is_before_turn:
            seat_name = format_rich_text(_("{who} (off turn)"), who=seat_name)
        elif state.round == state.last_round:
            seat_name = format_rich_text(_("{who} (last turn)"), who=seat_name)
    if view.task:
        return format_rich_text(
            _("{who}: {what}"), who=seat_name, what=_format_instruction(view, view.task)
        )
    if view.can_cancel:
        return format_rich_text(
            _("Waiting for {who}. {other} is looking ahead."),
            who=seat_name,
            other=view.format_seat_name(view.viewer_seat),
        )
    return format_rich_text(_("{who} is deciding…"), who=seat_name)


def _is_last_marker_pending(view: NucleumViewModel) -> bool:
    return isinstance(view.state.tasks[-1], tasks.PickLastMilestone)


def _format_instruction(view: NucleumViewModel, task: tasks.Task) -> str:
    selection, component_index = view.selection, view.state.component_index
    if selection.tile and isinstance(task, tasks.Turn):
        if not component_index.tile[selection.tile].colours:
            return _("play the Directive on your board")
        if not railway.get_legal_spaces(view.state, resources.maximize_resources(view.player)):
            return _("play the tile on your board; a railway needs a worker")
        return _("play it on your board, or lay it on a lit track")
    if selection.tile and isinstance(task, tasks.PickSpace):
        return _("lay the tile on a lit track")
    if selection.target or selection.piece:
        action: MainAction = "energize"
        if selection.piece:
            action = (
                "urbanize"
                if component_index.piece[selection.piece].ground == "urban"
                else "industrialize"
            )
        if find_action_source(view.state, view.viewer_seat, action).timing:
            return _("only a preview, until you have {action}").format(
                action=descriptions.get_action_name(action)
            )
    if selection.target:
        return _("check the fuel, then energize")
    if selection.piece:
        return _("pick a site for {piece}").format(
            piece=phrases.format_piece_name(component_index.piece[selection.piece])
        )
    if selection.site:
        city = view.state.map.site[selection.site].city.name
        return _("pick from your board what to build in {city}").format(city=city)
    if selection.contract:
        return _("pick a slot for the contract")
    if selection.use:
        return _(_PROMPT_BY_ACTION[selection.use.action])
    match task:
        case tasks.Turn() if not view.player.hand or not turn.has_free_slot(
            view.state, view.player
        ):
            return (
                _("lay a railway, or Recharge")
                if view.player.hand
                else pgettext("do it", "Recharge")
            )
        case tasks.Actions():
            return _format_actions_instruction(view, task)
        case tasks.PickExperiment():
            contract_name = phrases.format_contract_name(
                component_index.contract[next(filter(None, view.player.contracts))]
            )
            return _("choose your Experiment. Your contract: {what}").format(what=contract_name)
        case tasks.BuyTile(second=True):
            return _("buy a second tile, or stop at one")
        case tasks.PickFreeTile(or_workers=workers) if workers:
            return _("take a free tile from the market, or a worker")
        case _:
            return _(_PROMPT_BY_TASK[type(task)])


def _format_actions_instruction(view: NucleumViewModel, task: tasks.Actions) -> str:
    legal_moves = view.state.legal_moves()
    uses = [move for move in legal_moves if isinstance(move, Use)]
    if len(uses) == 1 and uses[0].action in _PROMPT_BY_ACTION:
        return _(_PROMPT_BY_ACTION[uses[0].action])
    if uses:
        return _("use your actions, in any order") if len(task.offers) == 2 else _("use an action")
    if any(isinstance(move, Fulfil) for move in legal_moves):
        return _("fulfil a lit contract")
    if any(
        not side_board.quote_action(view.state, view.viewer_seat, use).disabled_reason
        for use in task.offers
    ):
        return _("an action can be paid for by converting")
    if task.offers:
        return _("no action can be used, so end your turn") if task.ends_turn else _("skip")
    return _("end your turn")
