"""The prompt text, which names the deciding seat and its decision."""

from nucleum_game.games.powergrid.view_model import PowerGridViewModel
from nucleum_game.i18n import _
from nucleum_game.ui.rich_text import RichText, format_rich_text


def format_prompt(view: PowerGridViewModel) -> RichText:
    state = view.settled_state
    if state.is_over:
        return [_("The game is over")]
    if state.decider < 0:
        return [_("Drawing…")]
    template = (
        _get_instruction_template(view) if view.is_local_decision else _get_status_template(view)
    )
    return format_rich_text(
        template,
        who=view.format_seat_name(state.decider),
        n=state.auction.plant if state.auction else 0,
    )


def _get_instruction_template(view: PowerGridViewModel) -> str:
    state = view.state
    if state.scrapping:
        return _("{who}, pick one of your plants to scrap")
    if state.auction:
        return _("{who}, bid on plant {n} or drop out")
    if state.phase == "auction" and view.selection.plant:
        return _("{who}, confirm your offer")
    if state.phase == "auction" and state.round == 1:
        return _("{who}, pick a plant from the market's top row")
    return {
        "regions": _("{who}, pick a region to play in"),
        "auction": _("{who}, pick a plant from the market, or pass"),
        "resources": _("{who}, buy fuel for your plants"),
        "building": _("{who}, pick cities on the map to build in"),
        "bureaucracy": _("{who}, run your plants to power your cities"),
    }[state.phase]


def _get_status_template(view: PowerGridViewModel) -> str:
    state = view.settled_state
    if state.scrapping:
        return _("{who} is scrapping a plant")
    if state.auction:
        return _("{who} may bid on plant {n}")
    return {
        "regions": _("{who} is picking a region"),
        "auction": _("{who} is picking a plant"),
        "resources": _("{who} is buying fuel"),
        "building": _("{who} is building"),
        "bureaucracy": _("{who} is running plants"),
    }[state.phase]
