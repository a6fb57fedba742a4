"""The mapping from table hotspots to guide topics."""

from nucleum_game.ui.hotspots import ElementKey
from rules.powergrid.position import Position

_TOPIC_BY_KEY_KIND = {
    "basket": "fuel",
    "bid": "auction",
    "build": "building",
    "buy": "fuel",
    "clear": "building",
    "deck": "market",
    "drop": "auction",
    "fill": "fuel",
    "fuel": "fuel",
    "mix": "hybrids",
    "pass": "auction",
    "purse": "income",
    "raise": "auction",
    "region": "setup",
    "run": "power",
    "scrap": "scrapping",
    "seat": "order",
    "track": "income",
}
_TOPIC_BY_PHASE = {
    "auction": "auction",
    "resources": "fuel",
    "building": "building",
    "bureaucracy": "power",
}


def find_topic(state: Position, key: ElementKey) -> str | None:
    """Return the guide topic for the hotspot `key`, or None if it has none."""
    match key:
        case ("phase", str(phase)):
            return _TOPIC_BY_PHASE[phase]
        case ("done",):
            return _TOPIC_BY_PHASE.get(state.phase)
        case ("progress",):
            return "end" if state.step == 3 else f"step-{state.step + 1}"
        case ("city", _):
            return "building" if state.round else "setup"
        case ("own", _) if state.scrapping:
            return "scrapping"
        case ("own", _) if state.phase == "bureaucracy":
            return "power"
        case ("plant", int(number)) if state.component_index.plant[number] in state.future_market:
            return "market"
        case ("plant" | "own" | "owned" as kind, int(number)):
            plant = state.component_index.plant[number]
            if plant.fuel == "hybrid":
                return "hybrids"
            return "storage" if plant.amount and kind != "plant" else "plants"
        case _:
            return _TOPIC_BY_KEY_KIND.get(str(key[0]))
