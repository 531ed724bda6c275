"""The decoder turns any frame into a message or a refusal, and nothing else."""

import tracemalloc
from typing import get_args, get_type_hints

import msgpack
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spider_protocol import Refused, decode_notice, encode, models, notices, requests
from spider_protocol.codec import Malformed, decode_request, type_of
from spider_protocol.limits import MAX_DEPTH, MAX_FRAME, MAX_ITEMS
from spider_race.facts.rules import Rules
from tests.protocol.fuzz_decoder import check
from tests.support.strategies import damaged, instances, near_requests, seeded, values

WHOLES = (notices.Ack, notices.Progress, notices.TournamentChanged)
MOVE = {"type": "move", "seq": 1, "from": 0, "count": 1, "to": 1}


def refusal_of(frame):
    with pytest.raises(Malformed) as refused:
        decode_request(frame if isinstance(frame, bytes) else msgpack.packb(frame))
    return refused.value.answer


@pytest.mark.parametrize("kind", get_args(requests.Request))
@seeded(20)
@given(data=st.data())
def test_a_request_survives_the_wire(kind, data):
    request = data.draw(instances(kind))
    assert decode_request(encode(request)) == request
    assert msgpack.unpackb(encode(request))["type"] == type_of(request)


@pytest.mark.parametrize("kind", [k for k in get_args(notices.Notice) if k not in WHOLES])
@seeded(10)
@given(data=st.data())
def test_a_notice_survives_the_wire(kind, data):
    notice = data.draw(instances(kind))
    assert decode_notice(encode(notice)) == notice


@seeded(1500)
@given(st.binary() | values.map(msgpack.packb) | near_requests.map(msgpack.packb) | damaged)
def test_any_frame_is_a_request_or_a_refusal_that_can_be_sent(frame):
    check(frame)


@pytest.mark.parametrize("count", [True, 1.0, "1", None, [1], 0, -1])
def test_a_count_is_a_positive_integer_and_nothing_like_one(count):
    answer = refusal_of({**MOVE, "count": count})
    assert (answer.code, answer.seq, answer.request) == ("bad_message", 1, "move")
    assert "count" in answer.message


@pytest.mark.parametrize(
    "frame",
    [
        b"",
        b"\xc1",
        msgpack.packb(MOVE)[:-1],
        msgpack.packb(MOVE) + b"\x00",
        msgpack.packb(["move"]),
        msgpack.packb({"seq": 1}),
        msgpack.packb({"type": ["move"]}),
        msgpack.packb({"type": "welcome"}),
        msgpack.packb({"type": "say", "text": "\ud800"}, unicode_errors="surrogatepass"),
    ],
)
def test_what_is_not_one_known_message_is_a_bad_message(frame):
    assert refusal_of(frame).code == "bad_message"


def test_unknown_fields_are_ignored():
    assert decode_request(msgpack.packb({**MOVE, "flair": 1})) == requests.Move(1, 0, 1, 1)
    pong = msgpack.packb({"type": "pong", "sent": 1, "now": 2, "flair": 1})
    assert decode_notice(pong) == notices.Pong(1, 2)


def test_a_client_ignores_an_unknown_type_and_tolerates_an_unknown_code():
    assert decode_notice(msgpack.packb({"type": "confetti"})) is None
    error = msgpack.packb({"type": "error", "code": "new", "message": "No."})
    assert decode_notice(error) == notices.Error("new", "No.")


def test_a_client_tolerates_an_unknown_tournament_format():
    assert msgspec.convert({"format": "swiss"}, models.Settings).format == "swiss"


def test_the_protocol_names_each_format_that_a_room_can_have():
    stored = get_args(get_type_hints(Rules)["format"])
    assert {"race", *get_args(models.TournamentFormat)} == set(stored)


@pytest.mark.parametrize("frame", [b"\xc1", b"\x01", msgpack.packb({"type": "ack"})])
def test_a_malformed_notice_is_refused(frame):
    with pytest.raises(Refused, match="malformed"):
        decode_notice(frame)


def test_a_later_version_is_told_so_whatever_its_join_looks_like():
    assert refusal_of({"type": "join", "protocol": 3, "room": 7}).code == "unsupported_protocol"


def test_nesting_is_allowed_up_to_the_limit():
    nested = []
    for _ in range(MAX_DEPTH - 2):
        nested = [nested]
    assert decode_request(msgpack.packb({"type": "start", "extra": nested})) == requests.Start()
    assert "nest" in refusal_of({"type": "start", "extra": [nested]}).message


def test_a_short_action_is_held_to_the_limits_too():
    nested = []
    for _ in range(MAX_DEPTH):
        nested = [nested]
    assert "nest" in refusal_of({"type": "deal", "seq": 1, "x": nested}).message


def test_items_are_allowed_up_to_the_limit():
    most = [0] * MAX_ITEMS
    assert decode_request(msgpack.packb({"type": "start", "extra": most})) == requests.Start()
    assert "limits" in refusal_of({"type": "start", "extra": [*most, 0]}).message


@pytest.mark.parametrize("header", [b"\xdc\x01\x00", b"\xdc\xff\x00"])
def test_a_frame_of_array_headers_allocates_little(header):
    tracemalloc.start()
    try:
        refusal_of(header * (MAX_FRAME // 3))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 4 * 2**20
