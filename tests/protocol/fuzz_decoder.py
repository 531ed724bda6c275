"""Coverage-guided fuzzing of the decoder. After ``pip install atheris``:

    python tests/protocol/fuzz_decoder.py -max_total_time=60

The property tests hold the decoder to the same `check`.
"""

import inspect
import sys
import tempfile
from pathlib import Path
from typing import get_args

import msgpack
import msgspec

from spider_protocol import codec, notices, requests

SAMPLES = {
    "protocol": 2,
    "role": "player",
    "level": "easy",
    "settings": {"suits": 2, "round_suits": [1, 2]},
    "points": 0.5,
    "players": ["Red"],
    "names": ["Red"],
    **dict.fromkeys(["ready", "locked", "muted", "held"], True),
    **dict.fromkeys(["seq", "from", "count", "to", "race", "sent", "seconds", "at"], 1),
    **dict.fromkeys(["room", "name", "key", "token", "text", "player", "reason"], "Red"),
}


def check(frame):
    """A frame is a request that encodes to its like, or is refused with a short error."""
    try:
        outcome = codec.decode_request(frame)
    except codec.Malformed as refused:
        outcome = refused.answer
    again = codec.encode(outcome)
    if isinstance(outcome, notices.Error):
        assert outcome.code in ("bad_message", "unsupported_protocol")
        assert len(again) < 1024
        assert codec.decode_notice(again) == outcome
    # Settings may hold values that do not equal themselves, such as NaN; the room judges them.
    elif not isinstance(outcome, requests.Configure):
        assert codec.decode_request(again) == outcome


def write_corpus(folder):
    """Start from one frame of each type, as the fuzzer cannot see into the C decoders."""
    for kind in get_args(requests.Request):
        names = [field.encode_name for field in msgspec.structs.fields(kind)]
        tag = kind.__struct_config__.tag
        frame = msgpack.packb({"type": tag, **{name: SAMPLES.get(name) for name in names}})
        (folder / tag).write_bytes(frame)


if __name__ == "__main__":
    import atheris

    for _, function in inspect.getmembers(codec, inspect.isfunction):
        if function.__module__ == codec.__name__:
            atheris.instrument_func(function)
    with tempfile.TemporaryDirectory() as corpus:
        write_corpus(Path(corpus))
        atheris.Setup([*sys.argv, corpus], check)
        atheris.Fuzz()
