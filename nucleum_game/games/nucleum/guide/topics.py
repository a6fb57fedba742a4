"""Mapping from the keys of table elements to guide topics."""

from nucleum_game.ui.hotspots import ElementKey
from rules.nucleum.baron.queue import STOPBLOCK
from rules.nucleum.component_index import MAIN_ACTIONS, Piece
from rules.nucleum.map_index import Site
from rules.nucleum.moves import Use
from rules.nucleum.position import Position

_TOPIC_BY_KIND = {
    "baron": "baron",
    "board": "play",
    "board_technology": "technologies",
    "choice_cards": "technologies",
    "city": "cities",
    "coal": "coal",
    "condition": "end",
    "convert": "resources",
    "counter": "resources",
    "end_turn": "turn",
    "energize": "energize",
    "held": "contract",
    "income": "income",
    "kings day": "kings-day",
    "market": "develop",
    "milestone": "milestones",
    "nucleum": "nucleums",
    "offer": "contract",
    "plan": "energize",
    "plant": "nucleums",
    "play": "play",
    "purple": "purple",
    "recharge": "recharge",
    "reward": "contract",
    "segment": "milestone-tiles",
    "skip": "turn",
    "slot": "play",
    "stack": "baron-building",
    "store": "mines",
    "take": "resources",
    "take_vp": "technologies",
    "track": "income",
}
_TOPIC_BY_KEY_PREFIX: dict[ElementKey, str] = {
    ("baron", "contracts"): "baron-market",
    ("baron", "forecast"): "baron-end",
    ("baron", "recharges"): "baron-recharge",
    ("fuel", "coal"): "coal",
    ("fuel", "mine"): "uranium",
    ("fuel", "turbine"): "uranium",
    ("overlay", "connected"): "connected",
    ("overlay", "networks"): "networks",
    ("tab", "buildings"): "buildings",
    ("tab", "income"): "income",
    ("tab", "industry"): "industrialize",
    ("tab", "technology"): "technologies",
}
_TOPIC_BY_GROUND = {"urban": "buildings", "mine": "mines", "turbine": "turbines"}


def get_experiment_topic(experiment_id: str) -> str:
    return f"experiment-{experiment_id}"


def find_topic(state: Position, key: ElementKey) -> str | None:
    """Return the guide topic that explains the element with `key`, or None."""
    component_index = state.component_index
    match key:
        case ("site", str(site_id)):
            return _get_site_topic(state, state.map.site[site_id])
        case ("space", str(name)):
            space = state.map.space[name]
            if state.railways[space.index] is None:
                return "railways"
            return "matches" if space.link.mask & ~state.occupied_spaces else "lines"
        case ("piece", _, str(piece_id)):
            return _get_piece_topic(component_index.piece[piece_id])
        case ("hand", _, str(tile_id)) | ("experiment", _, str(tile_id)):
            return "tiles" if component_index.tile[tile_id].colours else "directive"
        case ("use", Use(action=action), *_):
            return action if action in MAIN_ACTIONS else "subsidize"
        case ("choice_cards",) if not state.round:
            return "setup"
        case ("experiment", str(name)):
            return get_experiment_topic(name)
        case ("technology", str(technology_id)):
            return next(
                get_experiment_topic(name)
                for name, technologies in component_index.technologies.items()
                if component_index.technology[technology_id] in technologies
            )
        case ("held", int(seat), int(slot)) if state.players[seat].contracts[slot]:
            return "fulfil"
        case ("seat", int(seat)):
            return "baron" if state.players[seat].is_baron else "scoring"
        case ("queue", _, tile_id):
            return "baron-recharge" if tile_id == STOPBLOCK else "baron-turn"
        case _:
            return _TOPIC_BY_KEY_PREFIX.get(key[:2]) or _TOPIC_BY_KIND.get(str(key[0]))


def _get_piece_topic(piece: Piece) -> str:
    if not piece.bit:
        return "neutral"
    return "government" if "government" in piece.icons else _TOPIC_BY_GROUND[piece.ground]


def _get_site_topic(state: Position, site: Site) -> str:
    if placed_piece := state.pieces[site.index]:
        return _get_piece_topic(placed_piece.piece)
    if site.ground == "urban" or state.rubble & site.bit:
        return "sites"
    return _TOPIC_BY_GROUND[site.ground]
