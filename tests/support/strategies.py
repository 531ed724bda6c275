"""Hypothesis strategies for messages, sound and unsound."""

from typing import get_args

import msgpack
import msgspec
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from msgspec import inspect as shapes

from spider_protocol import encode, requests
from spider_protocol.limits import VERSION


def seeded(examples):
    """Run the same examples every time, however slow the machine."""
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def instances(kind):
    """Valid values of a protocol type."""
    if kind is requests.Join:
        joins = _of(shapes.type_info(kind))
        return joins.map(lambda join: msgspec.structs.replace(join, protocol=VERSION))
    return _of(shapes.type_info(kind))


def _of(shape):
    match shape:
        case shapes.StructType(cls=struct, fields=fields):
            return st.builds(struct, **{field.name: _of(field.type) for field in fields})
        case shapes.UnionType(types=options):
            return st.one_of(*map(_of, options))
        case shapes.LiteralType(values=options):
            return st.sampled_from(options)
        case shapes.VarTupleType(item_type=item, min_length=least):
            return st.lists(_of(item), min_size=least or 0, max_size=3).map(tuple)
        case shapes.TupleType(item_types=items):
            return st.tuples(*map(_of, items))
        case shapes.DictType(value_type=value):
            return st.dictionaries(st.text(), _of(value), max_size=3)
        case shapes.IntType(ge=low, le=high):
            return st.integers(-(2**63) if low is None else low, high or 2**64 - 1)
        case shapes.FloatType():
            return st.integers(-100, 100).map(lambda halves: halves / 2)
    return {
        shapes.AnyType: st.integers(0, 9) | st.text(),
        shapes.BoolType: st.booleans(),
        shapes.NoneType: st.none(),
        shapes.StrType: st.text(),
    }[type(shape)]


def _nested(leaves, keys):
    return st.recursive(
        leaves, lambda inner: st.lists(inner) | st.dictionaries(keys, inner), max_leaves=8
    )


_plain = st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text()
_extensions = st.builds(msgpack.ExtType, st.integers(0, 127), st.binary()) | st.builds(
    msgpack.Timestamp, st.integers(-(2**63), 2**63 - 1)
)

json_values = _nested(_plain | st.integers() | st.text(st.characters()), st.text(st.characters()))
"""Anything that Python writes as JSON, with NaN, huge integers and lone surrogates."""

values = _nested(_plain | st.binary() | _extensions, st.text() | st.binary() | st.integers(0, 9))
"""Anything that msgpack can hold."""

sound_frames = st.one_of(*map(instances, get_args(requests.Request))).map(encode)


@st.composite
def _near_requests(draw):
    fields = msgpack.unpackb(draw(sound_frames))
    fields[draw(st.sampled_from([*fields, "seq", "race"]))] = draw(values)
    return fields


@st.composite
def _damaged(draw):
    frame = draw(sound_frames)
    at = draw(st.integers(0, len(frame) - 1))
    return frame[:at] + draw(st.binary(max_size=3)) + frame[at + draw(st.integers(0, 3)) :]


near_requests = _near_requests()
"""Requests, as maps, with one field set to anything."""

damaged = _damaged()
"""Frames of requests with a few bytes changed."""
