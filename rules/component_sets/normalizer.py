"""Schema validation of parsed files, with normalization of keys, keywords and names."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from msgspec import inspect

from rules.component_sets.errors import (
    MAX_ISSUES,
    KeyPath,
    ValidationIssue,
    find_closest_name,
    format_unknown_name,
    normalize_key,
    normalize_text,
    raise_on_issues,
    truncate_text,
)
from rules.game import Data
from rules.text import fold_case

type _NameNormalizer = Callable[[Hashable, str, KeyPath], str]
"""A function from a name's kind, text and key path to its canonical spelling."""


def normalize_components(data: Data, file_types: Mapping[str, Any], standard_set: Data) -> Data:
    """Return `data` with canonical keys and keywords, and a single spelling of each name.

    `file_types` maps each file stem to its type. A name takes its spelling from `standard_set`, or
    else from its declaration. Raises `InvalidComponentsError`.
    """
    schemas = {file: inspect.type_info(file_type) for file, file_type in file_types.items()}
    spellings: dict[tuple[Hashable, str], str] = {}

    def register_name(kind: Hashable, text: str, _key_path: KeyPath) -> str:
        return spellings.setdefault((kind, fold_case(text)), text)

    def register_declared_name(kind: Hashable, text: str, key_path: KeyPath) -> str:
        return register_name(kind, text, key_path) if key_path[-1] in ("name", "id") else text

    for source, normalize_name in (
        (standard_set, register_name),
        (data, register_declared_name),
        (data, register_name),
    ):
        visitor, result = _SchemaVisitor(normalize_name), {}
        with suppress(_IssueLimitReached):
            result = {
                file: visitor.visit_value(content, schemas[file], (file,), "")
                for file, content in source.items()
            }
        raise_on_issues(visitor.issues, source)
    return result


class _IssueLimitReached(Exception):
    """Raised to stop validation once `MAX_ISSUES` issues are recorded."""


class _SchemaVisitor:
    def __init__(self, normalize_name: _NameNormalizer) -> None:
        self.issues: list[ValidationIssue] = []
        self._normalize_name = normalize_name

    def _add_issue(self, key_path: KeyPath, cause: str) -> None:
        self.issues.append(ValidationIssue(key_path, cause))
        if len(self.issues) >= MAX_ISSUES:
            raise _IssueLimitReached

    def _add_type_issue(self, key_path: KeyPath, expected: str, value: object) -> None:
        self._add_issue(key_path, f"this must be {expected}, not {_describe_value(value)}")

    def visit_value(
        self, value: Any, schema: inspect.Type, key_path: KeyPath, kind: Hashable
    ) -> Any:
        """Return `value` normalized to `schema`, recording violations under `key_path` in `issues`.

        The result is valid only if no issue was recorded.
        """
        match schema:
            case inspect.Metadata(extra={"part_of": struct_type}):
                struct = inspect.type_info(struct_type)
                assert isinstance(struct, inspect.StructType)
                return self._visit_struct(value, struct, key_path, check_required=False)
            case inspect.Metadata():
                return self.visit_value(
                    value, schema.type, key_path, (schema.extra or {}).get("names", kind)
                )
            case inspect.UnionType():
                return self.visit_value(value, _flatten_union(schema), key_path, kind)
            case inspect.StructType():
                return self._visit_struct(value, schema, key_path)
            case inspect.DictType():
                return self._visit_dict(value, schema, key_path, kind)
            case inspect.TupleType() | inspect.VarTupleType():
                return self._visit_list(value, schema, key_path, kind)
            case inspect.LiteralType():
                return self._visit_keyword(value, list(map(str, schema.values)), key_path)
            case inspect.StrType():
                return self._visit_string(value, schema, key_path, kind)
            case inspect.IntType() | inspect.FloatType():
                self._visit_number(value, schema, key_path)
            case inspect.BoolType():
                if type(value) is not bool:
                    self._add_type_issue(key_path, "true or false", value)
            case _:
                raise TypeError(f"unsupported schema type at {key_path}: {schema}")
        return value

    def _visit_struct(
        self, value: Any, schema: inspect.StructType, key_path: KeyPath, check_required: bool = True
    ) -> Data:
        if not isinstance(value, dict):
            self._add_type_issue(key_path, "a table of keys and values", value)
            return {}
        fields = {normalize_key(field.encode_name): field for field in schema.fields}
        given_keys = set(map(normalize_key, value))
        missing_fields = {
            schema_field.encode_name: schema_field
            for normalized_key, schema_field in fields.items()
            if normalized_key not in given_keys
        }
        result: Data = {}
        for key, item in value.items():
            field = fields.get(normalize_key(key))
            if field is None:
                known_keys = [schema_field.encode_name for schema_field in schema.fields]
                suggestion = find_closest_name(key, missing_fields) or find_closest_name(
                    key, known_keys
                )
                missing_fields.pop(suggestion or "", None)
                self._add_issue(
                    key_path,
                    format_unknown_name("key", key, [suggestion] if suggestion else known_keys),
                )
            elif (name := field.encode_name) in result:
                self._add_issue(key_path, f'the key "{name}" is given twice')
            else:
                kind = (schema.cls, name)
                result[name] = self.visit_value(item, field.type, (*key_path, name), kind)
        for name, field in missing_fields.items():
            if field.required and check_required:
                self._add_issue(key_path, f'the key "{name}" is missing')
        return result

    def _visit_dict(
        self, value: Any, schema: inspect.DictType, key_path: KeyPath, kind: Hashable
    ) -> Data:
        if not isinstance(value, dict):
            self._add_type_issue(key_path, "a table of keys and values", value)
            return {}
        result: Data = {}
        if self._check_length(
            len(value), schema.min_length, schema.max_length, key_path, "entries"
        ):
            for key, item in value.items():
                name = self._visit_key(key, schema.key_type, key_path, (kind, "key"))
                if name in result:
                    self._add_issue(key_path, f'the key "{truncate_text(name)}" is given twice')
                result[name] = self.visit_value(item, schema.value_type, (*key_path, name), kind)
        return result

    def _visit_key(self, key: str, schema: inspect.Type, key_path: KeyPath, kind: Hashable) -> str:
        if not isinstance(schema, inspect.IntType):
            return str(self.visit_value(key, schema, key_path, kind))
        digits = normalize_text(key)
        if digits.isdecimal() and len(digits) < 10:
            self._visit_number(int(digits), schema, key_path)
            return str(int(digits))
        self._add_issue(key_path, f'the key "{truncate_text(key)}" must be a whole number')
        return key

    def _visit_list(
        self,
        value: Any,
        schema: inspect.TupleType | inspect.VarTupleType,
        key_path: KeyPath,
        kind: Hashable,
    ) -> list[Any]:
        if not isinstance(value, list):
            self._add_type_issue(key_path, "a list in [square brackets]", value)
            return []
        minimum: int | None
        maximum: int | None
        if isinstance(schema, inspect.TupleType):
            item_schemas = schema.item_types
            minimum = maximum = len(item_schemas)
        else:
            item_schemas = (schema.item_type,) * len(value)
            minimum = schema.min_length
            maximum = schema.max_length
        if not self._check_length(len(value), minimum, maximum, key_path, "entries"):
            return []
        pairs = enumerate(zip(value, item_schemas, strict=True))
        return [
            self.visit_value(item, item_schema, (*key_path, index), kind)
            for index, (item, item_schema) in pairs
        ]

    def _visit_keyword(self, value: Any, keywords: Iterable[str], key_path: KeyPath) -> Any:
        keywords_by_key = {normalize_key(keyword): keyword for keyword in keywords}
        if not isinstance(value, str):
            self._add_type_issue(
                key_path,
                f'a word in quotes, such as "{next(iter(keywords_by_key.values()))}"',
                value,
            )
        elif normalize_key(value) in keywords_by_key:
            return keywords_by_key[normalize_key(value)]
        else:
            self._add_issue(key_path, format_unknown_name("word", value, keywords_by_key.values()))
        return value

    def _visit_string(
        self, value: Any, schema: inspect.StrType, key_path: KeyPath, kind: Hashable
    ) -> Any:
        if not isinstance(value, str):
            self._add_type_issue(key_path, "text in quotes", value)
            return value
        text = normalize_text(value)
        if not text.isprintable():
            self._add_issue(
                key_path, f'"{truncate_text(text)}" holds a character that cannot be printed'
            )
        self._check_length(len(text), schema.min_length, schema.max_length, key_path, "characters")
        return self._normalize_name(kind, text, key_path)

    def _visit_number(
        self, value: Any, schema: inspect.IntType | inspect.FloatType, key_path: KeyPath
    ) -> None:
        is_integer = isinstance(schema, inspect.IntType)
        minimum = -(2**31) if schema.ge is None else schema.ge
        maximum = 2**31 if schema.le is None else schema.le
        if (
            type(value) not in ((int,) if is_integer else (int, float))
            or not minimum <= value <= maximum
        ):
            self._add_type_issue(
                key_path, f"a {'whole ' * is_integer}number from {minimum} to {maximum}", value
            )

    def _check_length(
        self, length: int, minimum: int | None, maximum: int | None, key_path: KeyPath, units: str
    ) -> bool:
        if minimum is not None and length < minimum:
            requirement = f"exactly {minimum}" if minimum == maximum else f"at least {minimum}"
            self._add_issue(
                key_path, f"too few {units}: there are {length}, and it needs {requirement}"
            )
        elif maximum is not None and length > maximum:
            requirement = (
                f"it needs exactly {maximum}" if minimum == maximum else f"the limit is {maximum}"
            )
            self._add_issue(key_path, f"too many {units}: there are {length}, and {requirement}")
        else:
            return True
        return False


def _flatten_union(union: inspect.UnionType) -> inspect.Type:
    """Reduce `union` to one merged literal type, or to its only type other than None.

    TOML has no null, so the schemas contain no other kind of union.
    """
    types = [member for member in union.types if not isinstance(member, inspect.NoneType)]
    keywords = [
        keyword
        for member in types
        if isinstance(member, inspect.LiteralType)
        for keyword in member.values
    ]
    return inspect.LiteralType(tuple(map(str, keywords))) if keywords else types[0]


def _describe_value(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case int() if abs(value) >= 10**20:
            return "a huge number"
        case int() | float():
            return str(value)
        case str():
            return f'the text "{truncate_text(value)}"'
        case list():
            return "a list"
        case dict():
            return "a table"
    return "a date or a time"
