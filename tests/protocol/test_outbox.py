"""Which actions the client sends, and what it tells whoever made them."""

from concurrent.futures import Future

import pytest

from spider_protocol import Board, notices, requests
from spider_protocol.client.outbox import Outbox
from spider_protocol.codec import decode_request
from spider_protocol.limits import MAX_PENDING

BOARD = Board((), stock=50, runs=0, moves=0, score=500)


@pytest.fixture
def outbox():
    outbox = Outbox()
    outbox.started(race=1)
    return outbox


def add(outbox, count):
    answers = [Future() for _ in range(count)]
    for answer in answers:
        outbox.add(requests.Deal(0), answer)
    return answers


def sent(outbox):
    return [decode_request(frame).seq for frame in iter(outbox.next_frame, None)]


def refuse(outbox, code, seq):
    return outbox.refused(notices.Error(code, "No.", seq))


def outcomes(answers):
    return [getattr(a.exception(), "code", "ack") if a.done() else "waiting" for a in answers]


def test_actions_carry_the_race_and_follow_on_from_the_welcome(outbox):
    outbox.welcomed(race=3, seq=7, board=BOARD)
    add(outbox, 1)
    assert decode_request(outbox.next_frame()) == requests.Deal(seq=8, race=3)


def test_a_new_socket_gets_exactly_what_was_not_applied(outbox):
    answers = add(outbox, 4)
    assert sent(outbox) == [1, 2, 3, 4]
    outbox.welcomed(race=1, seq=2, board=BOARD)
    assert outcomes(answers) == ["ack", "ack", "waiting", "waiting"]
    assert sent(outbox) == [3, 4]


def test_nothing_is_resent_into_another_race(outbox):
    answers = add(outbox, 2)
    outbox.welcomed(race=2, seq=0, board=BOARD)
    assert outcomes(answers) == ["wrong_race", "wrong_race"]
    assert sent(outbox) == []


def test_a_refusal_fails_the_actions_behind_it_and_frees_their_numbers(outbox):
    answers = add(outbox, 2)
    sent(outbox)
    refuse(outbox, "illegal_move", seq=1)
    assert outcomes(answers) == ["illegal_move", "bad_seq"]

    fresh = add(outbox, 2)
    assert sent(outbox) == [1, 2]
    refuse(outbox, "bad_seq", seq=2)
    assert outcomes(fresh) == ["waiting", "waiting"]
    outbox.acked(BOARD)
    assert outcomes(fresh) == ["ack", "waiting"]


def test_a_rate_limited_action_is_sent_again_with_those_behind_it(outbox):
    answers = add(outbox, 3)
    sent(outbox)
    outbox.acked(BOARD)
    assert refuse(outbox, "rate_limited", seq=2)
    assert not refuse(outbox, "bad_seq", seq=3)
    assert sent(outbox) == [2, 3]
    assert outcomes(answers) == ["ack", "waiting", "waiting"]


def test_only_so_many_actions_are_unanswered_at_once(outbox):
    add(outbox, MAX_PENDING + 5)
    assert len(sent(outbox)) == MAX_PENDING
    outbox.acked(BOARD)
    assert sent(outbox) == [MAX_PENDING + 1]


def test_an_action_still_counts_when_nobody_waits_for_it(outbox):
    first, second = add(outbox, 2)
    first.cancel()
    assert sent(outbox) == [1, 2]
    outbox.acked(BOARD)
    assert not second.done()
