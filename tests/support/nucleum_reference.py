"""Reference implementation of the engine's bitmask caches, using sets and the stored state."""


def find_connected_components(cities, edges):
    """Partition `cities` into the components connected by `edges`."""
    components = [{city} for city in cities]
    for edge in edges:
        adjacent_components = [component for component in components if component & edge]
        components = [component for component in components if not component & edge] + [
            edge.union(*adjacent_components)
        ]
    return components


def _build_mask(items_by_name, names):
    return sum(items_by_name[name].bit for name in names)


def _iter_links(map_index, data):
    """Yield each link's two city names, space ids and space owners (None for an empty space)."""
    for link in map_index.links:
        space_ids = [f"{link.id} {number + 1}" for number in range(len(link.spaces))]
        owners = [data["railways"].get(space, {}).get("owner") for space in space_ids]
        yield [city.name for city in link.cities], space_ids, owners


def _compute_player_caches(state, data, links, seat):
    map_index, component_index = state.map, state.component_index
    pieces = {
        piece["piece"]: site for site, piece in data["pieces"].items() if piece.get("owner") == seat
    }
    cities, lines = {map_index.site[site].city.name for site in pieces.values()}, []
    for ends, _, owners in links:
        if seat not in owners:
            continue
        if None not in owners:
            lines.append(set(ends))
        for city, row in zip(ends, (owners, owners[::-1]), strict=True):
            if row[0] == seat or (row[0] is not None and row[1:2] == [seat]):
                cities.add(city)
    networks = find_connected_components(cities, lines)
    network_cities = set().union(*networks)
    technologies = [
        component_index.technology[name] for name in data["players"][seat]["technologies"]
    ]
    return {
        "networks": tuple(sorted(_build_mask(map_index.city, network) for network in networks)),
        "network_sites": sum(
            site.bit for site in map_index.sites if site.city.name in network_cities
        ),
        "sites": _build_mask(map_index.site, pieces.values()),
        "built": _build_mask(component_index.piece, pieces),
        "mines": tuple(map_index.site.get(pieces.get(f"mine {row}")) for row in (1, 2, 3, 4)),
        "railways": sum(owners.count(seat) for _, _, owners in links),
        "effects": {
            technology.name: technology.effect
            for technology in technologies
            if technology.name and "_now" not in technology.name
        },
    }


def compute_caches(state, data):
    """Return the expected cached fields of `state` and of each player, keyed by attribute name."""
    map_index, links = state.map, list(_iter_links(state.map, data))
    connected = find_connected_components(
        map_index.city, [set(ends) for ends, _, owners in links if None not in owners]
    )
    open_spaces = []
    for _, space_ids, owners in links:
        row = ["city", *owners, "city"]
        neighbourhoods = zip(space_ids, row, owners, row[2:], strict=False)
        open_spaces += [
            space_id
            for space_id, previous_owner, owner, next_owner in neighbourhoods
            if owner is None and (previous_owner, next_owner) != (None, None)
        ]
    neutral_sites = [site for site, piece in data["pieces"].items() if "owner" not in piece]
    masks_by_city = {
        city: _build_mask(map_index.city, group) for group in connected for city in group
    }
    state_caches = {
        "connected_cities": tuple(masks_by_city[city] for city in map_index.city),
        "free_sites": _build_mask(
            map_index.site, map_index.site.keys() - {*data["pieces"], *data["rubble"]}
        ),
        "neutral_sites": _build_mask(map_index.site, neutral_sites),
        "occupied_spaces": _build_mask(map_index.space, data["railways"]),
        "open_spaces": _build_mask(map_index.space, open_spaces),
    }
    return state_caches, [
        _compute_player_caches(state, data, links, seat) for seat in range(len(state.players))
    ]
