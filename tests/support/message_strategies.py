"""Hypothesis strategies for all protocol messages, derived from their msgspec types."""

from hypothesis import strategies as st
from msgspec import inspect

from net.protocol.messages import Address, Message
from tools.lan import toy_game

plain_data = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=3,
)
_STRATEGIES_BY_PATTERN = {
    r"\A([0-9a-f]{64})?\Z": st.sampled_from(["", "a" * 64, "b" * 64]),
    r"\A[a-z0-9_]{0,32}\Z": st.sampled_from(["", "human", "bot", "red", "teal", "blue", "x"]),
}
_TOY_GAME_DATA = st.sampled_from(
    [
        {"players": 2},
        toy_game.standard_components(),
        *map(toy_game.encode_move, ("step", "pass", "one")),
    ]
)


def build_strategy(type_info):
    match type_info:
        case inspect.StructType(cls=cls) if cls is Address:
            return st.builds(Address, st.sampled_from(["10.0.0.2", "fd00::1"]), st.just(1000))
        case inspect.StructType(cls=cls, fields=fields):
            return st.builds(cls, **{field.name: build_strategy(field.type) for field in fields})
        case inspect.UnionType(types=types):
            return st.one_of(*map(build_strategy, types))
        case inspect.VarTupleType(item_type=item_type, min_length=minimum):
            return st.lists(build_strategy(item_type), min_size=minimum or 0, max_size=2).map(tuple)
        case inspect.TupleType(item_types=item_types):
            return st.tuples(*map(build_strategy, item_types))
        case inspect.StrType(pattern=None, max_length=maximum):
            return st.text(max_size=min(maximum, 8))
        case inspect.StrType(pattern=pattern, max_length=maximum):
            regex_strategy = st.from_regex(pattern).map(lambda text: text[:maximum])
            return _STRATEGIES_BY_PATTERN.get(pattern, regex_strategy)
        case inspect.IntType(ge=minimum, le=maximum, lt=exclusive_maximum):
            return st.integers(minimum, exclusive_maximum - 1 if maximum is None else maximum)
        case inspect.BytesType(max_length=maximum):
            return st.binary(max_size=maximum)
        case inspect.LiteralType(values=values):
            return st.sampled_from(values)
        case inspect.DictType():
            return _TOY_GAME_DATA | st.dictionaries(st.text(max_size=4), plain_data, max_size=2)
        case inspect.BoolType():
            return st.booleans()
        case inspect.NoneType():
            return st.none()
    raise NotImplementedError(type_info)


MESSAGE_STRATEGIES = {
    type_info.cls: build_strategy(type_info) for type_info in inspect.type_info(Message).types
}
messages = st.one_of(*MESSAGE_STRATEGIES.values())
