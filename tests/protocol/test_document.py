"""PROTOCOL.md, the Python types and the TypeScript types say the same."""

import json
import re

import msgpack
import pytest

from protocol import generate
from spider_protocol import encode, requests
from spider_protocol.codec import decode_request
from spider_race.engine.cards import shuffle
from tests.support.markdown import anchors, blocks, read, section

DOCUMENT = read("protocol/PROTOCOL.md")
STALE = "Run python protocol/generate.py."


def test_the_typescript_is_what_the_python_types_give():
    assert read("client_web/src/protocol.ts") == generate.typescript(), STALE


def test_the_sentences_to_translate_are_the_servers():
    assert read("client_web/src/ui/sentences.ts") == generate.sentences(), STALE


def test_the_type_of_keys_lists_the_servers():
    assert read("server/spider_race/words/keys.py") == generate.keys(), STALE


def test_the_tables_are_what_the_python_types_give():
    assert generate.document(DOCUMENT) == DOCUMENT, STALE


def test_a_table_that_was_edited_is_written_back():
    edited = DOCUMENT.replace("| `count` |", "| `cards` |")
    assert edited != DOCUMENT
    assert generate.document(edited) == DOCUMENT


def annotated_frame():
    (frame,) = blocks(DOCUMENT, "frame")
    rows = [re.split(r" {2,}", line) for line in frame.splitlines()]
    return [(bytes.fromhex(digits), note) for digits, note in rows]


def test_the_annotated_frame_is_the_move_that_it_describes():
    frame = b"".join(piece for piece, _ in annotated_frame())
    move = requests.Move(seq=12, source=0, count=3, target=7, race=1)
    assert frame == encode(move)
    assert decode_request(frame) == move


def test_each_note_on_the_frame_says_what_its_bytes_mean():
    (header, note), *items = annotated_frame()
    assert header == msgpack.Packer().pack_map_header(len(items) // 2)
    assert note == f"a map of {len(items) // 2} entries"
    assert [msgpack.unpackb(piece) for piece, _ in items] == [json.loads(n) for _, n in items]


def test_the_diagram_sends_real_messages_in_the_right_direction():
    (diagram,) = blocks(DOCUMENT, "mermaid")
    sent = set(re.findall(r"->>S: ([a-z_]+)\b", diagram))
    received = set(re.findall(r"S-->>\w: ([a-z_]+)(?: \(|$)", diagram, re.MULTILINE))
    assert {"join", "move"} <= sent <= set(map(generate.tag_of, generate.REQUESTS))
    assert {"welcome", "ack"} <= received <= set(map(generate.tag_of, generate.NOTICES))


def test_every_link_within_the_document_has_one_heading():
    headings = anchors(DOCUMENT)
    assert len(set(headings)) == len(headings)
    assert set(re.findall(r"\]\(#(.*?)\)", DOCUMENT)) <= set(headings)


@pytest.mark.parametrize("row", range(3))
def test_the_published_shuffle_is_the_servers(row):
    text = section(DOCUMENT, "The shuffle")
    seed, suits, first_ten = re.findall(r"\| `(.+)` \| (\d) \| (.+) \|", text)[row]
    published = {}
    exec(blocks(text, "python")[0], published)
    cards = published["shuffle"](seed, int(suits))
    assert cards[:10] == first_ten.split()
    assert tuple(cards) == shuffle(seed, int(suits))
