import assert from "node:assert/strict";
import { test } from "node:test";
import { opening } from "../src/game/deck";
import { after, type Game, whyNot } from "../src/game/game";
import { OUT_OF_MOVES, Play, RETRY_MS, type Unsent } from "../src/game/play";
import { isDeadEnd, leadsNowhere, runIsClose } from "../src/game/prospects";
import { type Action, legalMoves } from "../src/game/rules";
import {
  type Board,
  DEFAULT_SETTINGS,
  MAX_ACTIONS,
  MAX_DEALS,
  MAX_PENDING,
  type Notice,
  type PlayerProgress,
  type Request,
  type Settings,
} from "../src/protocol";
import { DEAD_END, remark } from "../src/table/remark";
import { board, draw, GAMES, seeded } from "./games";

const START = "# 7S | 8S | 8H | 9S";
const move = (from: number, to: number, count = 1): Action => ({ type: "move", from, count, to });
const UNDO: Action = { type: "undo" };
const pausedAt = (paused_ms: number | null) => ({ settings: DEFAULT_SETTINGS, paused_ms });

function welcome(shown: Board | null, more: object = {}, settings: Partial<Settings> = {}): Notice {
  const room = { settings: { ...DEFAULT_SETTINGS, ...settings }, paused_ms: null };
  const seq = shown?.moves ?? 0;
  return {
    type: "welcome",
    you: "me",
    race: 3,
    seq,
    board: shown,
    room,
    progress: [],
    ended: null,
    ...more,
  } as unknown as Notice;
}

/** A player in race 3, and what they have sent since it was last asked. */
function seated(shown = board(START), settings: Partial<Settings> = {}) {
  const outbox: Request[] = [];
  const play = new Play((request) => outbox.push(request));
  play.receive(welcome(shown, {}, settings));
  return {
    play,
    sent: () => outbox.splice(0),
    shown: () => draw(play.board.value, 4),
    refuse: (seq: number, code: string) =>
      play.receive({ type: "error", code, message: code, seq }),
    ack: (text: string, moves: number, more: Partial<Board> = {}) =>
      play.accepted(board(text, { moves, can_undo: true, ...more })),
  };
}

const progress = (id: string, state: string) => [{ id, state } as PlayerProgress];

test("a move shows at once, and only the turned card waits for the ack", () => {
  const { play, sent, shown } = seated();
  play.act(move(0, 1));
  assert.equal(shown(), "?? | 8S 7S | 8H | 9S");
  assert.deepEqual(sent(), [{ ...move(0, 1), seq: 1, race: 3 }]);
  play.accepted(board("QD | 8S 7S | 8H | 9S", { moves: 1 }));
  assert.equal(shown(), "QD | 8S 7S | 8H | 9S");
  assert.equal(play.pending.value, 0);
});

test("an ack names a card without disturbing the moves made since", () => {
  const { play, shown, ack } = seated();
  play.act(move(0, 1));
  play.act(move(1, 3, 2));
  ack("QD | 8S 7S | 8H | 9S", 1);
  assert.equal(shown(), "QD |  | 8H | 9S 8S 7S");
});

test("a move made offline waits for the end of a pause that began meanwhile", () => {
  const { play, sent } = seated();
  play.disconnected();
  play.act(move(0, 1));
  play.receive(welcome(board(START), { room: pausedAt(1000) }));
  assert.deepEqual(sent(), []);
  play.receive({ type: "room", room: pausedAt(null) } as Notice);
  assert.deepEqual(sent(), [{ ...move(0, 1), seq: 1, race: 3 }]);
});

test("a move that crosses a pause on its way is sent again after it", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { play, sent } = seated();
  play.act(move(0, 1));
  const first = sent();
  play.receive({ type: "error", code: "not_racing", key: "paused", message: "", seq: 1 });
  play.receive({ type: "room", room: pausedAt(1000) } as Notice);
  t.mock.timers.tick(RETRY_MS);
  assert.deepEqual(sent(), []);
  play.receive({ type: "room", room: pausedAt(null) } as Notice);
  assert.deepEqual([sent(), play.lost.value], [first, null]);
});

test("an illegal move says why and is never sent", () => {
  const { play, sent } = seated();
  assert.equal(play.act(move(0, 3)), false);
  assert.match(play.refusal.value?.message ?? "", /only on an 8/);
  assert.deepEqual(sent(), []);
});

test("a refusal rolls back all behind it, and their own refusals do not touch later moves", () => {
  const { play, sent, shown, refuse, ack } = seated();
  play.act(move(0, 1));
  play.act(move(2, 3));
  assert.equal(refuse(1, "illegal_move"), true);
  assert.equal(shown(), START);
  assert.equal(play.refusal.value?.message, "illegal_move");

  sent();
  play.act(move(0, 2));
  play.act(move(1, 3));
  assert.deepEqual(sent(), [
    { ...move(0, 2), seq: 1, race: 3 },
    { ...move(1, 3), seq: 2, race: 3 },
  ]);
  refuse(2, "bad_seq");
  ack("QD | 8S | 8H 7S | 9S", 1);
  assert.equal(shown(), "QD |  | 8H 7S | 9S 8S");
});

test("rate-limited actions stay on the board, and go again in order after a pause", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { play, sent, shown, refuse } = seated();
  play.act(move(0, 1));
  play.act(move(2, 3));
  const first = sent();
  refuse(1, "rate_limited");
  refuse(2, "bad_seq");
  play.act(UNDO);
  assert.deepEqual(sent(), []);
  assert.equal(shown(), "?? | 8S 7S | 8H | 9S");
  t.mock.timers.tick(RETRY_MS);
  assert.deepEqual(sent(), [...first, { ...UNDO, seq: 3, race: 3 }]);
});

test("after a drop, exactly what was not applied is sent again, with the moves made offline", () => {
  const { play, sent, shown } = seated();
  play.act(move(0, 1));
  play.act(move(2, 3));
  sent();
  play.disconnected();
  play.act(move(1, 2, 2));
  assert.deepEqual(sent(), []);
  play.receive(welcome(board("QD | 8S 7S | 8H | 9S", { moves: 1 })));
  assert.deepEqual(sent(), [
    { ...move(2, 3), seq: 2, race: 3 },
    { ...move(1, 2, 2), seq: 3, race: 3 },
  ]);
  assert.equal(shown(), "QD |  | 8S 7S | 9S 8H");
});

for (const [when, notice] of [
  ["the next race has begun", welcome(board(START), { race: 4 })],
  ["the race has ended", welcome(board(START), { ended: {} })],
  ["the seat is another player's", welcome(board(START), { you: "other" })],
  ["another device has played further", welcome(board(START, { moves: 5 }))],
  ["another device has played differently", welcome(board("QD | 8S | 8H 7S | 9S", { moves: 1 }))],
] as const) {
  test(`pending actions are dropped when ${when}`, () => {
    const { play, sent } = seated();
    play.disconnected();
    play.act(move(0, 1));
    play.act(move(1, 3, 2));
    play.receive(notice);
    assert.deepEqual(sent(), []);
    assert.deepEqual(play.board.value, "board" in notice && notice.board);
  });
}

test("a replaced socket's pending actions are never sent", () => {
  const { play, sent, shown } = seated();
  play.act(move(0, 1));
  sent();
  play.abandon();
  assert.equal(play.playing.value, false);
  play.receive(welcome(board(START)));
  assert.deepEqual([sent(), shown()], [[], START]);
});

/** A page that makes two moves that get no answer, and the page that follows it. */
function reloaded(next: Notice, last: (play: Play) => void = () => {}) {
  let stored = "null";
  const store = {
    load: (): Unsent | null => JSON.parse(stored),
    save: (unsent?: Unsent) => (stored = JSON.stringify(unsent ?? null)),
  };
  const first = new Play(() => {}, store);
  first.receive(welcome(board(START)));
  first.act(move(2, 3));
  first.act(move(0, 1));
  last(first);
  const sent: Request[] = [];
  const play = new Play((request) => sent.push(request), store);
  play.receive(next);
  return { play, sent, store };
}

const AFTER_ONE = board("# 7S | 8S | | 9S 8H", { moves: 1 });

test("the next page sends what the server never got, and a resignation after it", () => {
  const { play, sent, store } = reloaded(welcome(AFTER_ONE), (first) => first.resign());
  assert.deepEqual(sent.splice(0), [{ ...move(0, 1), seq: 2, race: 3 }]);
  play.accepted(board("QD | 8S 7S | | 9S 8H", { moves: 2 }));
  assert.deepEqual(sent, [{ type: "resign", race: 3 }]);
  play.progressed(progress("me", "resigned"));
  assert.deepEqual([store.load(), play.lost.value], [null, null]);
});

for (const [why, count, next] of [
  ["late", 1, welcome(AFTER_ONE, { ended: {} })],
  ["elsewhere", 2, welcome(board("# 7S | | 8H | 9S 8S", { moves: 1 }))],
  ["unknown", 2, welcome(board(START), { race: 4 })],
] as const) {
  test(`kept moves that cannot be sent are owned up to: ${why}`, () => {
    const { play, sent, store } = reloaded(next);
    assert.deepEqual([sent, store.load(), play.lost.value], [[], null, { race: 3, count, why }]);
  });
}

test("moves that the end of the race overtakes are counted as late", () => {
  const { play, refuse } = seated();
  play.act(move(2, 3));
  play.act(move(0, 1));
  play.receive({ type: "race_ended" } as Notice);
  refuse(1, "not_racing");
  refuse(2, "not_racing");
  assert.deepEqual(play.lost.value, { race: 3, count: 2, why: "late" });
});

test("no more than MAX_PENDING actions wait", () => {
  const { play } = seated();
  play.disconnected();
  for (let n = 0; n < MAX_PENDING; n++) assert.ok(play.act(n % 2 ? UNDO : move(1, 3)));
  assert.equal(play.act(move(1, 3)), false);
  assert.match(play.refusal.value?.message ?? "", /Waiting for the server/);
});

test("an undo shows at once, and costs a point", () => {
  const { play, shown, ack } = seated();
  play.act(move(0, 1));
  ack("QD | 8S 7S | 8H | 9S", 1);
  play.act(UNDO);
  assert.equal(shown(), START);
  assert.deepEqual([play.board.value?.score, play.board.value?.can_undo], [498, false]);
});

test("after a refresh, moves wait for an undo whose outcome is not known here", () => {
  const { play, sent, shown, ack } = seated(
    board("QD | 8S 7S | 8H | 9S", { moves: 1, can_undo: true }),
  );
  play.act(UNDO);
  assert.equal(play.act(move(2, 3)), false);
  assert.equal(play.act(UNDO), false);
  assert.match(play.refusal.value?.message ?? "", /undo is waiting/);
  assert.deepEqual(sent(), [{ ...UNDO, seq: 2, race: 3 }]);
  ack(START, 2);
  assert.equal(shown(), START);
  assert.ok(play.act(move(2, 3)));
});

test("a resignation follows the moves before it, and survives a drop", () => {
  const { play, sent, ack } = seated();
  play.act(move(1, 3));
  play.resign();
  assert.equal(play.act(UNDO), false);
  assert.match(play.refusal.value?.message ?? "", /resignation is waiting/);
  assert.equal(sent().length, 1);
  ack("# 7S | | 8H | 9S 8S", 1);
  assert.deepEqual(sent(), [{ type: "resign", race: 3 }]);
  play.disconnected();
  play.receive(welcome(board("# 7S | | 8H | 9S 8S", { moves: 1 })));
  assert.deepEqual(sent(), [{ type: "resign", race: 3 }]);
});

test("only the player's own state ends their play", () => {
  const { play } = seated();
  play.progressed(progress("rival", "finished"));
  play.progressed(progress("me", "away"));
  assert.equal(play.playing.value, true);
  play.progressed(progress("me", "stuck"));
  assert.equal(play.act(move(0, 1)), false);
});

test("a finish waits for its ack, and nothing is played after it", () => {
  const { play, ack } = seated(board("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S | AS | 8H | 9S"), {
    target_runs: 1,
  });
  play.act(move(1, 0));
  assert.equal(play.act(move(2, 3)), false);
  play.progressed(progress("me", "finished"));
  assert.equal(play.finished.value, 0);
  ack(" | | 8H | 9S", 1, { runs: 1, completed: "S" });
  assert.equal(play.finished.value, 3);
});

test("a board is asked about once, and a hint for an earlier board is dropped", () => {
  const { play, sent } = seated();
  const hint = {
    type: "hint",
    seq: 0,
    action: "deal",
    reason: "",
    from: null,
    count: null,
    to: null,
  } as const;
  play.askHint();
  play.askHint();
  assert.deepEqual(sent(), [{ type: "ask_hint", race: 3 }]);
  play.receive(hint);
  assert.equal(play.hint.value, hint);
  play.act(move(0, 1));
  play.receive(hint);
  assert.equal(play.hint.value, null);
});

test("errors about other things are left to the caller", () => {
  const error = { type: "error", code: "forbidden", message: "No.", request: "start" } as const;
  assert.equal(seated().play.receive(error), false);
});

test("over a link that drops and throttles, every action is applied once, in order", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  for (const [seed, { cards }] of GAMES.entries()) {
    const random = seeded(seed);
    const [requests, answers, made, applied]: [Request[], (Notice | Board)[], Action[], Action[]] =
      [[], [], [], []];
    let game: Game = { board: opening(cards, 54), previous: null };
    let online = true;
    const play = new Play((request) => requests.push(request));
    play.receive(welcome(game.board));

    const serve = (throttled: boolean) => {
      const request = requests.shift();
      if (!request || !("seq" in request)) return;
      const { seq, race: _, ...action } = request;
      const wrong = seq !== game.board.moves + 1;
      if (throttled || wrong) {
        answers.push({
          type: "error",
          code: throttled ? "rate_limited" : "bad_seq",
          message: "",
          seq,
        });
        return;
      }
      assert(action.type !== "next" && action.type !== "restart");
      assert.equal(whyNot(game.board, action, "free"), null);
      game = after(game, action, "free", cards) ?? assert.fail();
      applied.push(action);
      answers.push(game.board);
    };
    const deliver = () =>
      answers
        .splice(0, 1)
        .map((answer) => ("type" in answer ? play.receive(answer) : play.accepted(answer)));
    const reconnect = () => {
      if (!online) play.receive(welcome(game.board));
      online = true;
    };

    for (let turn = 0; turn < 1500; turn++) {
      const roll = random();
      if (roll < 0.2) {
        const options = [
          ...legalMoves(play.board.value ?? assert.fail()),
          UNDO,
          { type: "deal" } as const,
        ];
        const action = options[Math.floor(random() * options.length)] ?? UNDO;
        if (play.act(action)) made.push(action);
      } else if (roll < 0.55) serve(random() < 0.05);
      else if (roll < 0.9) deliver();
      else if (roll < 0.94) t.mock.timers.tick(RETRY_MS);
      else if (roll < 0.99) reconnect();
      else {
        requests.length = answers.length = 0;
        online = false;
        play.disconnected();
      }
    }
    reconnect();
    for (let turn = 0; turn < 1000; turn++) {
      t.mock.timers.tick(RETRY_MS);
      serve(false);
      deliver();
    }
    assert.ok(made.length > 100);
    assert.deepEqual(applied, made);
    assert.deepEqual(play.board.value, game.board);
  }
});

test("one who is put back in the race plays on from where they were", () => {
  const { play, sent } = seated();
  play.progressed(progress("me", "removed"));
  play.progressed(progress("rival", "playing"));
  assert.equal(play.act(move(0, 1)), false);
  play.progressed(progress("me", "playing"));
  assert.equal(play.act(move(0, 1)), true);
  assert.deepEqual(sent(), [{ ...move(0, 1), seq: 1, race: 3 }]);
});

const [NEXT, RESTART]: [Action, Action] = [{ type: "next" }, { type: "restart" }];
const SECOND = "# 4S | 5S | 5H | 6S";
const RUSH = { rush: true };

/** A `welcome` to a rush, for one who kept so many runs from each deal that they left. */
const backIn = (shown: Board, ...kept: number[]) =>
  welcome(
    shown,
    { progress: [{ id: "me", state: "playing", moved_on: kept.map((runs) => [0, runs]) }] },
    RUSH,
  );

test("a restart shows at once, and leaves nothing to undo", () => {
  const { play, shown, ack } = seated();
  play.act(move(0, 1));
  ack("QD | 8S 7S | 8H | 9S", 1);
  play.act(move(2, 3));
  play.act(RESTART);
  assert.deepEqual([shown(), play.board.value?.moves], [START, 3]);
  assert.deepEqual([play.act(UNDO), play.act(RESTART)], [false, false]);
});

test("after a refresh, moves wait for the board that a restart brings", () => {
  const { play, ack } = seated(board("QD | 8S 7S | 8H | 9S", { moves: 1, can_undo: true }));
  assert.deepEqual([play.act(RESTART), play.act(move(2, 3))], [true, false]);
  ack(START, 2, { can_undo: false });
  assert.ok(play.act(move(2, 3)));
});

test("only free undo allows a restart", () => {
  const { play } = seated(board(START), { undo: "safe" });
  play.act(move(1, 3));
  assert.equal(play.act(RESTART), false);
});

test("nothing is played or asked between leaving a deal and seeing the next", () => {
  const { play, sent, shown, ack } = seated(board(START, { runs: 2, completed: "SS" }), RUSH);
  play.act(NEXT);
  play.askHint();
  assert.deepEqual([play.act(move(0, 1)), play.act(NEXT)], [false, false]);
  assert.deepEqual(sent(), [{ ...NEXT, seq: 1, race: 3 }]);
  ack(SECOND, 1, { can_undo: false });
  assert.deepEqual([shown(), play.deal.value, play.total.value], [SECOND, 2, 2]);
  play.act(move(1, 3));
  play.act(RESTART);
  assert.equal(shown(), SECOND);
});

test("a hint that crosses with leaving a deal is not shown on the next", () => {
  const { play, ack } = seated(board(START), RUSH);
  play.askHint();
  play.act(NEXT);
  play.receive({ type: "hint", seq: 0, action: "next" } as Notice);
  ack(SECOND, 1);
  assert.equal(play.hint.value, null);
});

for (const [when, back, resent, deal, lost] of [
  ["never arrived", backIn(board(START), 5), 2, 2, undefined],
  ["arrived in part", backIn(board("# 7S | | 8H | 9S 8S", { moves: 1 }), 5), 1, 2, undefined],
  ["arrived", backIn(board(SECOND, { moves: 2 }), 5, 0), 0, 3, undefined],
  ["was overtaken by moves elsewhere", backIn(board(START, { moves: 2 }), 5), 0, 2, 2],
  ["was overtaken by moving on elsewhere", backIn(board(SECOND, { moves: 1 }), 5, 0), 0, 3, 2],
] as const) {
  test(`a reload settles a change of deal that ${when}`, () => {
    let stored: Unsent | undefined;
    const store = { load: () => stored ?? null, save: (unsent?: Unsent) => (stored = unsent) };
    const first = new Play(() => {}, store);
    first.receive(backIn(board(START), 5));
    first.act(move(1, 3));
    first.act(NEXT);
    const sent: Request[] = [];
    const play = new Play((request) => sent.push(request), store);
    play.receive(back);
    assert.deepEqual(
      [sent.length, play.deal.value, play.total.value, play.lost.value?.count],
      [resent, deal, 5, lost],
    );
  });
}

test("a cleared table in a rush is no finish, and allows only the next deal", () => {
  const { play, ack } = seated(board(START), { rush: true, target_runs: 1 });
  play.act(move(0, 1));
  ack("", 1, { runs: 8, completed: "SSSSSSSS" });
  assert.deepEqual([play.finished.value, play.act(UNDO), play.act(NEXT)], [0, false, true]);
});

test("there is no next deal after the last deal, or after the last action", () => {
  const { play } = seated();
  play.receive(backIn(board(START), ...Array(MAX_DEALS - 1).fill(0)));
  assert.deepEqual([play.act(NEXT), play.act(move(0, 1))], [false, true]);
  play.receive(backIn(board(START, { moves: MAX_ACTIONS })));
  assert.equal(play.act(NEXT), false);
});

test("a deal leads nowhere when its moves only shift cards about", () => {
  const nowhere = (drawn: string, stock = 0) => leadsNowhere(board(drawn, { stock }));
  assert.equal(nowhere("# 8S 7S | # 8H | # KS"), true);
  assert.equal(nowhere("# 8S 7S | # 8H | # KS", 10), false);
  assert.equal(nowhere("# 8S 7H | # 8H | # 9S"), false);
  assert.equal(nowhere("?? | # 8H"), false);
});

test("a dead end has no move, no deal and no card that is still turning over", () => {
  const dead = (drawn: string, stock = 0) => isDeadEnd(board(drawn, { stock }));
  assert.deepEqual(
    [dead("# KS"), dead("# KS", 10), dead("# ??"), dead("# 8S 7S | # 8H"), dead("||", 10)],
    [true, false, false, false, true],
  );
});

test("a rush offers the next deal only at a sure dead end, and says when there is none to offer", () => {
  const said = (drawn: string, more: Partial<Board> = {}, deal = 1) => {
    const { play } = seated();
    play.receive(backIn(board(drawn, { stock: 0, moves: 9, ...more }), ...Array(deal - 1).fill(0)));
    return remark(play) ?? "";
  };
  assert.equal(said("# KS"), DEAD_END);
  assert.match(said("# 8S 7S | # 8H"), /^Stuck\?/);
  assert.equal(said("# 7S | # 8H"), "");
  assert.match(said("# KS", {}, MAX_DEALS), /^This is the last deal/);
  assert.match(said("|||||||||", { runs: 8 }, MAX_DEALS), /^That was the last deal/);
  assert.equal(said("# KS", { moves: MAX_ACTIONS }), OUT_OF_MOVES);
});

test("a run is close from nine cards in suit, even under another card", () => {
  assert.equal(runIsClose(board("KS QS JS TS 9S 8S 7S 6S 5S 9H")), true);
  assert.equal(runIsClose(board("KH QS JS TS 9S 8S 7S 6S 5S")), false);
});
