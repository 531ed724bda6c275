import { useComputed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { actionOf } from "../game/replay";
import type { RaceRecord, RecordedPlayer } from "../protocol";
import { BoardView } from "../table/BoardView";
import { actionDone } from "../table/words";
import { ordinal } from "../ui/format";
import { Icon } from "../ui/Icon";
import { RunMarks } from "../ui/RunMarks";
import { Playback } from "./playback";
import { Transport } from "./Transport";
import { actionsMade, type Track, timelineOf } from "./timeline";
import "./Viewer.css";

const MOST_BOARDS = 4;

/** A track's action, by its number from 1, in a sentence. */
function told({ player, boards }: Track, number: number): string {
  const [before, action] = [boards[number - 1], player.actions[number - 1]];
  return before && action ? actionDone(before, actionOf(action)) : "The opening position.";
}

/** Boards side by side on one timeline. It opens on the first two places. */
export function Viewer({ record }: { record: RaceRecord }) {
  const [playback] = useState(() => new Playback(timelineOf(record, record.players.slice(0, 2))));
  useEffect(() => playback.run(), [playback]);
  const timeline = playback.timeline.value;
  // The cursor moves on every frame, and the boards only when a step is made.
  const made = useComputed(() => playback.cursor.value.made).value;
  const counts = actionsMade(timeline, made);
  const shown = timeline.tracks.map(({ player }) => player);
  const others = record.players.filter((player) => !shown.includes(player));
  const show = (players: readonly RecordedPlayer[]) => playback.load(timelineOf(record, players));

  function swap(old: RecordedPlayer, id: string) {
    const wanted = record.players.find((player) => player.id === id) ?? old;
    show(shown.map((player) => (player === old ? wanted : player === wanted ? old : player)));
  }

  return (
    <>
      <div class="viewer">
        <div class="viewer-boards" data-boards={shown.length}>
          {timeline.tracks.map((track, n) => {
            const { player } = track;
            const count = counts[n] ?? 0;
            const board = track.boards[count] ?? null;
            return (
              <section key={n} class={`viewer-board on-felt track-${n}`} aria-label={player.name}>
                <div class="viewer-bar">
                  <select
                    aria-label={`Player on board ${n + 1}`}
                    value={player.id}
                    onChange={(event) => swap(player, event.currentTarget.value)}
                  >
                    {record.players.map(({ id, name, place }) => (
                      <option key={id} value={id}>
                        {ordinal(place)} · {name}
                      </option>
                    ))}
                  </select>
                  <RunMarks runs={board?.runs ?? 0} target={record.settings.target_runs} />
                  {shown.length > 1 && (
                    <button
                      type="button"
                      class="btn quiet small icon"
                      aria-label={`Remove ${player.name}'s board`}
                      onClick={() => show(shown.filter((other) => other !== player))}
                    >
                      <Icon name="close" />
                    </button>
                  )}
                </div>
                <div class="viewer-felt">
                  <BoardView key={player.id} board={board} label={`${player.name}'s board`} />
                </div>
                <p class="viewer-caption small num">
                  <span class="clip">{told(track, count)}</span>
                  <span class="muted">
                    {count} of {player.moves} · score {board?.score}
                  </span>
                </p>
              </section>
            );
          })}
        </div>
        <Transport playback={playback} />
      </div>
      <div class="spread small">
        <p class="viewer-legend muted">
          <i class="mark run" /> Run <i class="mark deal" /> Deal
          {shown.length > 1 && (
            <>
              <i class="mark fork" /> First difference
            </>
          )}
        </p>
        {shown.length < MOST_BOARDS && others.length > 0 && (
          <button
            type="button"
            class="btn small"
            onClick={() => show([...shown, ...others.slice(0, 1)])}
          >
            <Icon name="plus" /> Add a board
          </button>
        )}
      </div>
      <Forks playback={playback} />
    </>
  );
}

/** Where each player first parted from the one on the first board. */
function Forks({ playback }: { playback: Playback }) {
  const { tracks, forks, steps } = playback.timeline.value;
  const [first, ...rest] = tracks;
  if (!first) return null;
  const choice = (track: Track, number: number) => {
    const step = steps.findIndex((step) => tracks[step.track] === track && step.number === number);
    return (
      <button type="button" class="btn small" onClick={() => playback.stepTo(step + 1)}>
        <i class={`mark fork track-${tracks.indexOf(track)}`} />
        <bdi>{track.player.name}:</bdi> {told(track, number)}
      </button>
    );
  };
  return (
    <>
      {rest.map((track, n) => {
        const number = forks[n + 1];
        return (
          <p key={track.player.id} class="viewer-fork row small">
            <span>
              <bdi>{first.player.name}</bdi> and <bdi>{track.player.name}</bdi>{" "}
              {number ? `first differed at action ${number}.` : "never chose differently."}
            </span>
            {number && choice(first, number)}
            {number && choice(track, number)}
          </p>
        );
      })}
    </>
  );
}
