"""Position builders in which seat 0 has an exact count of one scored or required item."""

from tests.support.nucleum_positions import PositionBuilder

RED_SITES = ["Leipzig 3", "Plauen 1", "Dresden 5", "Grimma 2", "Görlitz 2", "Marienberg 2",
             "Freiberg 2", "Chemnitz 3", "Riesa 3"]  # fmt: skip
"""Red urban sites, each in a different city."""
BUILDINGS = [f"{kind} {n}" for n in (1, 2, 3) for kind in ("residence", "factory", "laboratory")]
CONSECUTIVE_LINKS = [
    "Leipzig-Grimma",
    "Grimma-Freiberg",
    "Freiberg-Marienberg",
    "Chemnitz-Marienberg",
    "Chemnitz-Zwickau",
    "Zwickau-Joachimsthal",
]
MULTI_SPACE_LINKS = ["Grimma-Chemnitz", "Riesa-Freiberg", "Riesa-Dresden", "Dresden-Marienberg",
              "Dresden-Glashütte", "Bautzen-Zittau", "Marienberg-Brüx", "Marienberg-Preßnitz",
              "Preßnitz-Praha", "Aussig-Praha"]  # fmt: skip
MINES = [(f"mine {n}", f"Brüx mine {n}") for n in (1, 2, 3, 4)]


def _pair_rows_with_sites(kind, sites=RED_SITES):
    return [(f"{kind} {row}", site) for row, site in enumerate(sites[:4], 1)]


def _assign_pieces_to_sites(*sites):
    """Return a `(piece, site)` pair for each of `sites`: a mine or turbine on a site of that kind,
    otherwise a residence or factory.
    """
    unused_rows = {kind: iter((1, 2, 3, 4)) for kind in ("mine", "turbine")}
    buildings = (building for building in BUILDINGS if "laboratory" not in building)
    kinds = [site.split()[1] for site in sites]
    pieces = [
        f"{kind} {next(unused_rows[kind])}" if kind in unused_rows else next(buildings)
        for kind in kinds
    ]
    return list(zip(pieces, sites, strict=True))


PLACEMENTS_BY_CATEGORY = {
    "residences": _pair_rows_with_sites("residence"),
    "factories": _pair_rows_with_sites("factory"),
    "laboratories": _pair_rows_with_sites("laboratory"),
    "mines": MINES,
    "turbines": _pair_rows_with_sites("turbine", [f"Glashütte turbine {n}" for n in (1, 2, 3, 4)]),
    "governments": [
        ("residence 4", "Riesa 3"),
        ("factory 4", "Praha 2"),
        ("laboratory 4", "Grimma 3"),
    ],
    "buildings": list(zip(BUILDINGS, RED_SITES, strict=True)),
    "in Praha": [("residence 1", "Praha 1")],
    "colours": [
        ("residence 1", "Leipzig 1"),
        ("residence 2", "Riesa 1"),
        ("residence 3", "Grimma 1"),
    ],
    "green": _assign_pieces_to_sites(
        "Brüx mine 1", "Görlitz 2", "Görlitz 3", "Riesa 3", "Marienberg 2", "Brüx mine 2"
    ),
    "purple": _assign_pieces_to_sites(
        "Zittau turbine 1",
        "Grimma 2",
        "Zwickau 4",
        "Preßnitz mine 1",
        "Karlsbad mine 1",
        "Grimma turbine 1",
    ),
    "white": _assign_pieces_to_sites(
        "Aussig mine 1",
        "Leipzig 3",
        "Plauen 1",
        "Glashütte turbine 1",
        "Leipzig 4",
        "Plauen turbine 1",
    ),
    "orange": _assign_pieces_to_sites(
        "Joachimsthal mine 1",
        "Dresden 5",
        "Freiberg 2",
        "Chemnitz 3",
        "Chemnitz mine 1",
        "Freiberg 3",
    ),
}


def create_builder_with_count(category, count, experiments="ABCD"):
    """Return a three-player builder in which seat 0 has exactly `count` of `category`.

    The energized categories also add one unenergized building, which must not be counted.
    """
    builder = PositionBuilder(3, experiments)
    match category:
        case "achievements":
            builder.configure_seat(0, achievements=count)
        case "tiles":
            builder.configure_seat(
                0, hand=[f"T{number}" for number in range(11, 6 + count)]
            ).add_lines(0, CONSECUTIVE_LINKS[0])
        case "railways":
            for link in MULTI_SPACE_LINKS[:count]:
                builder.add_railway(0, f"{link} 1")
        case "network":
            builder.add_lines(0, *CONSECUTIVE_LINKS[: count - 1], "Dresden-Bautzen")
        case "fulfilled":
            builder.configure_seat(0, fulfilled=[f"C{number}" for number in range(20, 20 + count)])
        case "uranium":
            for (mine, site), cubes in zip(MINES, (3, 2, count - 5), strict=False):
                builder.add_piece(0, mine, site, cubes=cubes)
        case "energized" | "energized in Praha":
            builder.add_piece(0, "factory 4", "Praha 2")
            for piece, site in PLACEMENTS_BY_CATEGORY[
                "buildings" if category == "energized" else "in Praha"
            ][:count]:
                builder.add_piece(0, piece, site, energized=True)
        case _:
            for piece, site in PLACEMENTS_BY_CATEGORY[category][:count]:
                builder.add_piece(0, piece, site)
    return builder
