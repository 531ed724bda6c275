import { t } from "@lingui/core/macro";
import { useMemo, useState } from "preact/hooks";
import { seeThrough } from "../game/deck";
import type { RaceRecord } from "../protocol";
import { BoardView } from "../table/BoardView";
import type { Geometry } from "../table/layout";
import { actionDone } from "../table/words";
import { Icon } from "../ui/Icon";
import { RunMarks } from "../ui/RunMarks";
import { ColumnNumbers, Stock } from "./Hidden";
import { PlayerOptions } from "./PlayerOptions";
import { Drawn } from "./review/Drawn";
import type { LastWinFinding } from "./review/review";
import { boardAt, colourOf, type Moment, type Track, trackOf } from "./track";

/** The action that led to a moment, in a sentence. */
export function told({ track: { player, boards, actions }, made }: Moment): string {
  const [before, action] = [boards[made - 1], actions[made - 1]];
  if (before && action) return actionDone(before, action);
  return player ? t`The opening position.` : t`The line starts here.`;
}

interface Props {
  record: RaceRecord;
  at: Moment;
  /** Its place among the boards, from 1. */
  number: number;
  showsHidden: boolean;
  lastWin: LastWinFinding | null;
  onSwap: (track: Track) => void;
  /** Left out for the only board. */
  onRemove?: () => void;
  onTakeOver: (moment: Moment) => void;
}

/** One of a replay's boards, with whose it is above and the latest action below. */
export function TrackBoard({
  record,
  at,
  number,
  showsHidden,
  lastWin,
  onSwap,
  onRemove,
  onTakeOver,
}: Props) {
  const { cards, players, settings } = record;
  const { track, made } = at;
  const { player, name } = track;
  const board = boardAt(at);
  const drawn = useMemo(
    () => (showsHidden ? seeThrough(cards, board) : board),
    [cards, board, showsHidden],
  );
  const [geometry, setGeometry] = useState<Geometry | null>(null);
  const atLastWin = lastWin?.at.track === track && lastWin.at.made === made;
  const [moves, score] = [track.actions.length, board.score];
  return (
    <section class="viewer-board on-felt" style={colourOf(record, track)} aria-label={name}>
      <div class="viewer-bar">
        {player ? (
          <select
            aria-label={t`Player on board ${number}`}
            value={player.id}
            onChange={({ currentTarget }) =>
              onSwap(trackOf(record, players[currentTarget.selectedIndex] ?? player))
            }
          >
            <PlayerOptions players={players} />
          </select>
        ) : (
          <b class="clip">{name}</b>
        )}
        <RunMarks runs={board.runs} target={settings.target_runs} />
        {board.runs < settings.target_runs && (
          <button type="button" class="btn quiet small" onClick={() => onTakeOver(at)}>
            {t`Play from here`}
          </button>
        )}
        {onRemove && (
          <button
            type="button"
            class="btn quiet small icon"
            aria-label={player ? t`Remove ${name}'s board` : t`Remove the winning line`}
            onClick={onRemove}
          >
            <Icon name="close" />
          </button>
        )}
      </div>
      <ColumnNumbers geometry={geometry} />
      <div class="viewer-felt">
        <BoardView
          runs={settings.target_runs}
          key={track}
          board={drawn}
          label={player ? t`${name}'s board` : name}
          onGeometry={setGeometry}
        />
        {geometry && atLastWin && <Drawn lastWin={lastWin} board={drawn} geometry={geometry} />}
      </div>
      {showsHidden && <Stock cards={cards} board={board} geometry={geometry} />}
      <p class="viewer-caption small num">
        <span class="clip">{told(at)}</span>
        <span class="muted">{t`${made} of ${moves} · score ${score}`}</span>
      </p>
    </section>
  );
}
