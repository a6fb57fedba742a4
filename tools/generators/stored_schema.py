"""Rewrite `tests/nucleum_game/storage/stored_schema.txt`.

Usage: `python -m tools.generators.stored_schema`

The file describes every stored type by its encoded names, and contains no Python identifier.
"""

from collections import deque
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any, Final

import msgspec
from msgspec import inspect

from net.protocol import messages
from nucleum_game.cli import result
from nucleum_game.games.nucleum.solo import daily_attempts, high_scores
from nucleum_game.games.nucleum.tutorial import position as nucleum_lesson
from nucleum_game.games.powergrid.tutorial import position as powergrid_lesson
from nucleum_game.match.lan import credentials
from nucleum_game.storage import crash_report, settings
from nucleum_game.storage.saves import format as save_format
from nucleum_game.tutorial import course
from rules import nucleum, powergrid
from rules.nucleum import moves as nucleum_moves
from rules.nucleum import snapshot as nucleum_snapshot
from rules.powergrid import moves as powergrid_moves
from rules.powergrid import snapshot as powergrid_snapshot

SCHEMA_PATH: Final = Path(__file__).parents[2] / "tests/nucleum_game/storage/stored_schema.txt"

USER_DATA_TYPES: Final[dict[str, Any]] = {
    "save": save_format.SaveContent,
    "settings": settings.Settings,
    "record": high_scores.SoloResult,
    "daily_attempts": dict[date, daily_attempts.Attempt],
    "ticket": credentials._StoredCredential,
    "crash_report": crash_report.CrashReport,
    "json_result": result.GameResult,
    "handshake": messages.Probe | messages.ProbeResponse,
    "nucleum.options": nucleum._Options,
    "nucleum.move": nucleum_moves.Move,
    "nucleum.snapshot": nucleum_snapshot.Snapshot,
    "nucleum.components": nucleum.KIT.schema,
    "powergrid.options": powergrid._Options,
    "powergrid.move": powergrid_moves.Move,
    "powergrid.snapshot": powergrid_snapshot.Snapshot,
    "powergrid.components": powergrid.KIT.schema,
}
"""The root types of the data that one release writes and another reads, by label."""

_ROOT_TYPES: Final[dict[str, Any]] = USER_DATA_TYPES | {
    "save_envelope": save_format._Envelope,
    "save_summary": save_format.SaveHeader,
    "course": course._CourseFile,
    "lesson": course.Lesson,
    "nucleum.lesson_position": nucleum_lesson._PositionDescription,
    "powergrid.lesson_position": powergrid_lesson._PositionSpec,
}
_CONSTRAINTS: Final = ("gt", "ge", "lt", "le", "min_length", "max_length", "pattern")
_HEADER: Final = (
    "# Written by `python -m tools.generators.stored_schema`. See docs/development.md.\n"
)


class Schema:
    """The structs that are reachable from `root_types`, each labelled by its first path."""

    def __init__(self, root_types: dict[str, Any]) -> None:
        self.labels: dict[type[msgspec.Struct], str] = {}
        self.sections: list[str] = []
        self._queue: deque[inspect.StructType] = deque()
        for label, root_type in root_types.items():
            self._format_type(inspect.type_info(root_type), label)
            while self._queue:
                self.sections.append("\n".join(self._format_struct(self._queue.popleft())))

    def _format_struct(self, struct: inspect.StructType) -> Iterator[str]:
        label, config = self.labels[struct.cls], struct.cls.__struct_config__
        flags = {
            f"{struct.tag_field}={struct.tag}": struct.tag is not None,
            "array_like": config.array_like,
            "forbid_unknown_fields": config.forbid_unknown_fields,
            "omit_defaults": config.omit_defaults,
        }
        yield " ".join([f"<{label}>", *(flag for flag, is_set in flags.items() if is_set)])
        for field in struct.fields:
            name = field.encode_name
            line = f"  {name}: {self._format_type(field.type, f'{label}.{name}')}"
            yield line if field.required else f"{line} = {_format_json(get_default(field))}"

    def _format_type(self, info: inspect.Type, path: str) -> str:
        def format_types(*infos: inspect.Type) -> list[str]:
            return [self._format_type(each, path) for each in infos]

        match info:
            case inspect.Metadata():
                return self._format_type(info.type, path)
            case inspect.StructType():
                if info.cls not in self.labels:
                    self.labels[info.cls] = path if info.tag is None else f"{path}:{info.tag}"
                    self._queue.append(info)
                return f"<{self.labels[info.cls]}>"
            case inspect.UnionType():
                members = sorted(info.types, key=lambda member: str(getattr(member, "tag", "")))
                return " | ".join(format_types(*members))
            case inspect.LiteralType():
                return " | ".join(map(_format_json, info.values))
            case inspect.TupleType():
                text = f"[{', '.join(format_types(*info.item_types))}]"
            case inspect.CollectionType():
                text = f"[{self._format_type(info.item_type, path)}, ...]"
            case inspect.DictType():
                text = f"{{{': '.join(format_types(info.key_type, info.value_type))}}}"
            case _:
                text = type(info).__name__.removesuffix("Type").lower()
        constraints = [
            f"{name}={value}"
            for name in _CONSTRAINTS
            if (value := getattr(info, name, None)) is not None
        ]
        return f"{text}({', '.join(constraints)})" if constraints else text


def get_default(field: inspect.Field | msgspec.structs.FieldInfo) -> object:
    """Return the default value of `field`, or `msgspec.NODEFAULT` if it is required."""
    if field.default_factory is msgspec.NODEFAULT:
        return field.default
    return field.default_factory()


def _format_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def format_schema() -> str:
    """Return the text of the schema file for the current code."""
    return "\n".join([_HEADER, *Schema(_ROOT_TYPES).sections, ""])


if __name__ == "__main__":
    SCHEMA_PATH.write_text(format_schema(), "utf-8", newline="\n")
