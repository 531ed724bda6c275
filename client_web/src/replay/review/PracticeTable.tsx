/** "Play from here": the real table, with the solver at hand. */

import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Action } from "../../game/rules";
import type { Board, Hint, RaceRecord } from "../../protocol";
import type { RemoteSolver } from "../../solver/remote";
import { EFFORT, type Verdict } from "../../solver/solver";
import type { Geometry } from "../../table/layout";
import { Table } from "../../table/Table";
import { Victory } from "../../table/Victory";
import { Choice } from "../../ui/fields";
import { Icon } from "../../ui/Icon";
import { HiddenToggle, Stock } from "../Hidden";
import { Practice } from "./practice";
import "./practice.css";

interface Props {
  record: RaceRecord;
  board: Board;
  solver: RemoteSolver;
  onLeave: () => void;
}

type Help = "off" | "verdict" | "way";

export function PracticeTable({ record, board, solver, onLeave }: Props) {
  const [practice] = useState(
    () => new Practice(record, { board: { ...board, can_undo: false }, previous: null }),
  );
  return <PracticeScreen {...{ practice, solver, onLeave }} note={t`It counts for nothing.`} />;
}

interface ScreenProps extends Pick<Props, "solver" | "onLeave"> {
  practice: Practice;
  /** What is said under the heading while the solver is off. */
  note: string;
  /** More buttons for the bar. */
  children?: ComponentChildren;
}

export function PracticeScreen({ practice, solver, note, onLeave, children }: ScreenProps) {
  const [help, setHelp] = useState<Help>("off");
  const [geometry, setGeometry] = useState<Geometry | null>(null);
  const board = practice.position.value;
  const outcome = useVerdict(solver, help === "off" || practice.won ? null : board);
  const next = help === "way" && outcome !== "failed" ? outcome?.line?.[0] : undefined;
  useEffect(() => {
    practice.hint.value = next ? arrow(board, next) : null;
  }, [practice, board, next]);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);

  const status = practice.won
    ? t`You won from here.`
    : help === "off"
      ? note
      : next
        ? advice(next)
        : said(outcome);
  return (
    <main class="practice on-felt">
      <header class="practice-bar">
        <button type="button" class="btn quiet small" onClick={onLeave}>
          <Icon name="back" /> {t`Back`}
        </button>
        <div class="practice-title">
          <h1 ref={heading} tabIndex={-1}>{t`Practice`}</h1>
          <p class="small muted" role="status">
            {status}
          </p>
        </div>
        {children}
        <Choice<Help>
          label={t`Solver`}
          value={help}
          options={[
            ["off", t`Solver off`],
            ["verdict", t`Can I win?`],
            ["way", t`Show the way`],
          ]}
          onChange={setHelp}
        />
        <HiddenToggle shown={practice.showsHidden} />
      </header>
      <div class="practice-table">
        <Table play={practice} labelsHints={false} onGeometry={setGeometry} />
      </div>
      {practice.showsHidden.value && (
        <Stock cards={practice.source.cards} board={board} geometry={geometry} />
      )}
      <Victory play={practice} />
    </main>
  );
}

type Outcome = Verdict | "failed" | undefined;

function said(outcome: Outcome): string {
  if (!outcome) return t`Looking for a win…`;
  if (outcome === "failed") return t`The solver could not run.`;
  if (outcome.line) return t`A win is still there.`;
  return outcome.proven ? t`There is no win without undoing.` : t`No win found. There may be one.`;
}

const advice = ({ type }: Action): string =>
  type === "deal" ? t`Deal: that keeps a win.` : t`The marked move keeps a win.`;

/** The table draws a hint as an arrow, which serves for the solver's move too. */
function arrow(board: Board, action: Action): Hint {
  const { from = null, count = null, to = null } = action.type === "move" ? action : {};
  const reason = advice(action);
  return { type: "hint", seq: board.moves, action: action.type, reason, from, count, to };
}

/** The verdict on a board, unset while it is sought. A new board ends the search for the last. */
function useVerdict(solver: RemoteSolver, board: Board | null): Outcome {
  const [latest, setLatest] = useState<{ board: Board; outcome: Outcome }>();
  // Not a plain effect, whose end may come after the review has the solver back.
  useLayoutEffect(() => {
    if (!board) return;
    let searching = true;
    solver.ask(board, EFFORT).then(
      (verdict) => {
        searching = false;
        setLatest({ board, outcome: verdict });
      },
      () => setLatest({ board, outcome: "failed" }),
    );
    return () => searching && solver.stop();
  }, [solver, board]);
  return latest?.board === board ? latest?.outcome : undefined;
}
