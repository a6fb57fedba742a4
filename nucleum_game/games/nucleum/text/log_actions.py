"""Conversion of events to the `LogAction` values displayed in log headlines and the recap."""

from nucleum_game.games.nucleum.text import descriptions, phrases
from nucleum_game.i18n import _
from nucleum_game.table.log_formatter import LogAction
from nucleum_game.ui.hotspots import ElementKey
from nucleum_game.ui.rich_text import RichText, format_rich_text
from nucleum_game.ui.text import Icon
from rules.nucleum import energize, events
from rules.nucleum.component_index import MAIN_ACTIONS
from rules.nucleum.events import Event
from rules.nucleum.position import Position


def format_unresolved_subsidy() -> RichText:
    """Return the `short_text` of a Subsidy action whose resource is not known yet."""
    return [descriptions.get_action_name("thaler_or_worker")]


def create_log_action(state: Position, event: Event) -> LogAction | None:
    """Return the `LogAction` for `event`, or None if `event` does not represent a top-
    level action.
    """
    text: str | RichText
    keys: list[ElementKey] = []
    refill_keys: list[ElementKey] = []
    icon: str
    detail = ""
    match event:
        case events.ExperimentChosen(seat, detail):
            icon, text = "technology", _("chose Experiment {x}").format(x=detail)
        case events.RailwayLaid(seat, _tile, space):
            link_name = phrases.format_link_name(state.map.space[space].link)
            icon, text = "railway", _("laid a railway on {link}").format(link=link_name)
            keys = [("space", space)]
        case events.Built(seat, piece_id, site_id):
            piece, site = state.component_index.piece[piece_id], state.map.site[site_id]
            text = _("built {what}").format(what=phrases.format_piece_location(piece, site))
            icon, detail, keys = piece.kind, site.city.name, [("site", site_id)]
        case events.Energized(seat, site_id, fuel=fuel):
            site = state.map.site[site_id]
            building = phrases.format_piece_location(energize.get_building(state, site), site)
            icon, text = "energize", _("energized {what}").format(what=building)
            detail = site.city.name
            keys = [("coal", area.name) for area in state.map.coal if fuel.coal[area.index]]
            keys.append(("site", site_id))
        case events.TileTaken(seat):
            icon, text = "develop", _("took a tile")
        case events.ContractTaken(seat, contract_id, offer_index):
            name = phrases.format_contract_name(state.component_index.contract[contract_id])
            icon, text = "contract", _("took “{what}”").format(what=name)
            refill_keys = [("offer", offer_index)]
        case events.ContractFulfilled(seat, contract_id):
            name = phrases.format_contract_name(state.component_index.contract[contract_id])
            icon, text = "check", _("fulfilled “{what}”").format(what=name)
        case events.Unlocked(seat):
            icon, text = "technology", _("unlocked a technology")
        case events.Recharged(seat):
            icon, text = "recharge", _("recharged")
        case events.MarkerPlaced(seat, milestone):
            icon, text = "milestone", _("marked milestone {n}").format(n=milestone)
            detail, keys = str(milestone), [("milestone", milestone)]
        case events.NucleumPlaced(int(seat), detail):
            icon, text = "nucleum", _("brought the Nucleum to {city}").format(city=detail)
            keys = [("plant", detail)]
        case events.ActionBegan(seat, use) if use.action not in MAIN_ACTIONS:
            icon = descriptions.get_action_icon(use.action)
            text = format_rich_text(_("used {what}"), what=descriptions.get_action_name(use.action))
            if use.action == "thaler_or_worker":
                return LogAction(seat, text, format_unresolved_subsidy())
        case events.ThalerTaken(seat):
            icon, text = "thaler", _("took Thaler")
        case events.LastTurnBegan(seat):
            icon, text = "goal", _("had his last turn")
        case _:
            return None
    long_text: RichText = [text] if isinstance(text, str) else text
    return LogAction(seat, long_text, [Icon(icon), detail], tuple(keys), tuple(refill_keys))
