/** The solver's answers: whether the deal could be won, and until when. */

import { plural, t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import type { Action } from "../../game/rules";
import { clock } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { PlayerOptions } from "../PlayerOptions";
import { colourOf, type Moment, type Track, timeAt } from "../track";
import type { DealFinding, LastWinFinding, Review } from "./review";
import { actionName } from "./words";
import "./review.css";

interface Props {
  review: Review;
  racer: Track;
  onRacer: (id: string) => void;
  onShow: (moment: Moment, play?: boolean) => void;
  onTakeOver: (moment: Moment) => void;
}

export function Findings(props: Props) {
  const { review, racer, onRacer } = props;
  const { record } = review;
  const id = racer.player?.id ?? "";
  const [deal, lastWin] = [review.deal.value, review.lastWin.value];
  const name = racer.name;
  return (
    <section class="findings panel stack" aria-labelledby="review" style={colourOf(record, racer)}>
      <div class="findings-head">
        <h2 id="review">{t`Review`}</h2>
        <i class="player-dot" />
        <select
          aria-label={t`Player to review`}
          value={id}
          onChange={(event) => onRacer(event.currentTarget.value)}
        >
          <PlayerOptions players={record.players} />
        </select>
      </div>
      <div class="stack" aria-live="polite">
        {deal && <Deal {...props} deal={deal} />}
        {deal && review.reachedGoal(racer.player) && (
          <Answer mark="won" title={t`${name} reached the goal.`} />
        )}
        {lastWin && <LastWin {...props} lastWin={lastWin} />}
      </div>
      <Search review={review} />
    </section>
  );
}

interface AnswerProps {
  mark: "won" | "unwon" | "turning";
  title: string;
  children?: ComponentChildren;
}

function Answer({ mark, title, children }: AnswerProps) {
  return (
    <div class={`answer ${mark}`}>
      {mark === "turning" ? (
        <i class="mark turning" />
      ) : (
        <Icon name={mark === "won" ? "check" : "flag"} />
      )}
      <h3>{title}</h3>
      {children}
    </div>
  );
}

function Deal({ review, deal: { line, proven }, onShow }: Props & { deal: DealFinding }) {
  const runs = review.record.settings.target_runs;
  if (!line) {
    return proven ? (
      <Answer mark="unwon" title={t`This deal cannot be won.`}>
        <p class="muted small">{t`The solver ruled out every line.`}</p>
      </Answer>
    ) : (
      <Answer mark="unwon" title={t`No win was found for this deal.`}>
        <p class="muted small">{t`There may still be one: the solver did not try everything.`}</p>
      </Answer>
    );
  }
  const actions = line.actions.length;
  return (
    <Answer mark="won" title={t`This deal could be won.`}>
      <button
        type="button"
        class="link small"
        onClick={() => onShow({ track: line, made: 0 }, true)}
      >
        {t`Watch ${plural(runs, { one: "# run", other: "# runs" })} in ${plural(actions, { one: "# move", other: "# moves" })}`}
      </button>
    </Answer>
  );
}

function LastWin({ racer, lastWin, onShow, onTakeOver }: Props & { lastWin: LastWinFinding }) {
  const { at, line, proven } = lastWin;
  const [name, move, time] = [racer.name, at.made + 1, clock(timeAt(at))];
  const unsure = at.next && !proven;
  const choice = (kind: string, label: string, action: Action | undefined, after: Moment) =>
    action && (
      <button type="button" class={`choice-made small ${kind}`} onClick={() => onShow(after)}>
        <span class="eyebrow">{label}</span>
        {actionName(at.board, action)}
      </button>
    );
  return (
    <Answer
      mark={proven ? "turning" : unsure ? "unwon" : "won"}
      title={
        proven
          ? t`A win was still there before move ${move}.`
          : unsure
            ? t`The solver cannot tell where the win was lost, if it was.`
            : t`A win was still there at the end.`
      }
    >
      {unsure && (
        <p class="small">
          {t`It found one as late as before move ${move}. There may be a later one, so no move is marked.`}
        </p>
      )}
      <button type="button" class="link small" onClick={() => onShow(at)}>
        {t`Show the position at ${time}`}
      </button>
      <div class="answer-body">
        {proven && choice("made", t`${name} played`, at.next, { track: racer, made: move })}
        {choice("winning", proven ? t`This kept a win` : t`The win goes on`, line.actions[0], {
          track: line,
          made: 1,
        })}
        <div class="row">
          <button type="button" class="btn primary grow" onClick={() => onTakeOver(at)}>
            {t`Play from here`}
          </button>
          <button
            type="button"
            class="btn grow"
            onClick={() => onShow({ track: line, made: 0 }, true)}
          >
            <Icon name="play" /> {t`Watch the win`}
          </button>
        </div>
        <p class="muted small">
          {proven && t`After the move that was played, there is no win without undoing.`}{" "}
          {proven
            ? t`The solver sees the hidden cards and ${name} did not, so this need not have been a mistake.`
            : t`The solver sees the hidden cards, which ${name} did not.`}
        </p>
      </div>
    </Answer>
  );
}

/** The search's progress, and the way to stop it or take it further. */
function Search({ review }: { review: Review }) {
  const [state, deal, lastWin] = [review.state.value, review.deal.value, review.lastWin.value];
  const open = deal && (deal.line ? lastWin?.at.next && !lastWin.proven : !deal.proven);
  if (state === "done" && !(open && review.canGoHarder)) return null;
  const { text, label, act } = {
    searching: {
      text: deal?.line ? t`Looking for the turning point…` : t`Looking for a win…`,
      label: t`Stop`,
      act: () => review.stop(),
    },
    stopped: {
      text: t`The search was stopped.`,
      label: t`Search again`,
      act: () => review.again(),
    },
    failed: { text: t`The solver could not run.`, label: t`Try again`, act: () => review.again() },
    done: { text: "", label: t`Search harder`, act: () => review.again({ harder: true }) },
  }[state];
  return (
    <div class="search small">
      <p class="muted" role="status">
        {text}
      </p>
      <button type="button" class="btn small" onClick={act}>
        {label}
      </button>
      {state === "searching" && <progress aria-label={text} value={review.progress} />}
    </div>
  );
}
